#nullable enable
using System;
using Seeway.Core;
using UnityEngine;
using UnityEngine.Rendering;

namespace Seeway.Samples
{
    /// <summary>
    /// Add it to an object in an empty scene, and press Play. A shader lifts a curtain, which rays at its mesh would never notice.
    /// So two cameras at the eye draw the target and all else, and Seeway compares their depths. Nothing here waits.
    /// </summary>
    public sealed class DepthPairSample : MonoBehaviour
    {
        const int Side = 128, TargetLayer = 30;

        readonly DepthPair[] pair = new DepthPair[1];
        readonly SightResults results = new SightResults();
        Context? context;
        DepthCamera? environment, target;
        Material? cloth;
        Ticket ticket;

        /// <summary>The share of the target that shows.</summary>
        public float Visibility { get; private set; }

        void Start()
        {
            GameObject.CreatePrimitive(PrimitiveType.Plane).transform.localScale = Vector3.one * 2;
            GameObject person = GameObject.CreatePrimitive(PrimitiveType.Capsule);
            (person.layer, person.transform.position) = (TargetLayer, new Vector3(0, 1, 3));

            GameObject curtain = GameObject.CreatePrimitive(PrimitiveType.Plane);
            curtain.transform.SetPositionAndRotation(new Vector3(0, 1.5f, 1), Quaternion.Euler(-90, 0, 0));
            curtain.transform.localScale = Vector3.one * 0.3f;
            curtain.GetComponent<Renderer>().sharedMaterial = cloth = new Material(Shader.Find("Seeway Samples/Curtain"));

            Light sun = new GameObject("Sun").AddComponent<Light>();
            sun.type = LightType.Directional;
            sun.transform.rotation = Quaternion.Euler(50, -30, 0);
            Camera view = Camera.main != null ? Camera.main : new GameObject("Camera").AddComponent<Camera>();
            view.transform.SetPositionAndRotation(new Vector3(3, 2.5f, -4), Quaternion.Euler(12, -25, 0));
        }

        void OnEnable()
        {
            if (!SystemInfo.supportsAsyncGPUReadback)
            {
                Debug.LogError("This sample needs asynchronous GPU readback, which this graphics API lacks.", this);
                return;
            }
            context = new Context(new Options { Axes = Axes.YUpLeftHanded });
            environment = new DepthCamera("Environment depth", ~(1 << TargetLayer));
            target = new DepthCamera("Target depth", 1 << TargetLayer);
        }

        void OnDisable()
        {
            environment?.Dispose();
            target?.Dispose();
            context?.Dispose();
            (context, environment, target, ticket) = (null, null, null, default);
        }

        void OnDestroy() => Destroy(cloth);

        void Update()
        {
            if (context == null || environment == null || target == null) return;
            if (!ticket.IsNone && context.Poll(ticket, results)) (Visibility, ticket) = (results.Sightings[0].VisibleFraction, default);

            environment.Collect();
            target.Collect();
            if (environment.IsReading || target.IsReading || !ticket.IsNone) return;
            if (environment.HasDepths && target.HasDepths)
            {
                pair[0] = new DepthPair { Observer = 1, Body = 1, Environment = environment.Depths, Target = target.Depths };
                ticket = context.Submit(new SightBatch { DepthPairs = pair });
            }
            // Both are asked for together, so they are of one frame.
            environment.Request();
            target.Request();
        }

        void OnGUI() => GUILayout.Label($"The eye in front of the curtain sees {Visibility:0%} of the target.");

        /// <summary>A camera that draws only depth in each frame, and reads it back on request.</summary>
        sealed class DepthCamera : IDisposable
        {
            readonly Camera camera;
            readonly RenderTexture depth = new RenderTexture(Side, Side, 24, RenderTextureFormat.Depth);
            // A depth buffer cannot be read back itself, so it is copied here first.
            readonly RenderTexture readable = new RenderTexture(Side, Side, 0, RenderTextureFormat.RFloat);
            readonly int firstFrame = Time.frameCount;
            AsyncGPUReadbackRequest request;

            public DepthCamera(string name, int layers)
            {
                camera = new GameObject(name).AddComponent<Camera>();
                camera.transform.position = new Vector3(0, 1.6f, -3);
                (camera.cullingMask, camera.clearFlags, camera.targetTexture) = (layers, CameraClearFlags.SolidColor, depth);
                (camera.fieldOfView, camera.nearClipPlane, camera.farClipPlane) = (40, 0.3f, 50);
            }

            public float[] Depths { get; } = new float[Side * Side];
            public bool IsReading { get; private set; }
            public bool HasDepths { get; private set; }

            public void Request()
            {
                if (Time.frameCount <= firstFrame + 1) return;
                Graphics.Blit(depth, readable);
                (request, IsReading, HasDepths) = (AsyncGPUReadback.Request(readable), true, false);
            }

            /// <summary>A request's data is there only in the frame in which it is done.</summary>
            public void Collect()
            {
                if (!IsReading || !request.done) return;
                (IsReading, HasDepths) = (false, !request.hasError);
                if (!HasDepths) return;
                ReadOnlySpan<float> raw = request.GetData<float>().AsReadOnlySpan();
                bool reversed = SystemInfo.usesReversedZBuffer;
                for (int i = 0; i < raw.Length; i++)
                {
                    // Seeway wants larger to be farther, and 0 where nothing was drawn.
                    float far = reversed ? 1 - raw[i] : raw[i];
                    Depths[i] = far < 1 ? far : 0;
                }
            }

            public void Dispose()
            {
                if (camera != null)
                {
                    camera.targetTexture = null;
                    camera.enabled = false;
                    Destroy(camera.gameObject);
                }
                Destroy(depth);
                Destroy(readable);
            }
        }
    }
}
