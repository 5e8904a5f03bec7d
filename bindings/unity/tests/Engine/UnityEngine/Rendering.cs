using System;
using System.Collections.Generic;
using Unity.Collections;

namespace UnityEngine
{
    public enum LightType { Spot = 0, Directional = 1, Point = 2, Disc = 4 }

    public enum LightShadows { None = 0, Soft = 2 }

    public enum CameraClearFlags { SolidColor = 2 }

    public enum RenderTextureFormat { Depth = 1, RFloat = 14 }

    public sealed class Light : Behaviour
    {
        public LightType type { get; set; } = LightType.Point;
        public LightShadows shadows { get; set; }
        public float intensity { get; set; } = 1;
        public float range { get; set; } = 10;
        public float spotAngle { get; set; } = 30;
        public float innerSpotAngle { get; set; } = 21.8f;
        public Color color { get; set; } = Color.white;
        public int cullingMask { get; set; } = ~0;
    }

    public sealed class Camera : Behaviour
    {
        RenderTexture output;

        public static Camera main => null;
        public int cullingMask { get; set; }
        public CameraClearFlags clearFlags { get; set; }
        public float fieldOfView { get; set; }
        public float nearClipPlane { get; set; }
        public float farClipPlane { get; set; }

        public RenderTexture targetTexture
        {
            get => output;
            set
            {
                output = value;
                if (value != null) value.DrawnBy = this;
            }
        }
    }

    public class RenderTexture : Texture
    {
        public RenderTexture(int width, int height, int depth, RenderTextureFormat format)
        {
            Pixels = width * height;
            Engine.Unfreed++;
        }

        internal override void End() => Engine.Unfreed--;
    }

    public sealed class SystemInfo
    {
        public static bool supportsAsyncGPUReadback => true;
        public static bool usesReversedZBuffer { get; internal set; }
    }

    public class Graphics
    {
        internal static int Drawn;

        public static void Blit(Texture source, RenderTexture dest) => dest.DrawnBy = source.DrawnBy;

        public static void DrawMeshInstanced(Mesh mesh, int submeshIndex, Material material, Matrix4x4[] matrices, int count) =>
            Drawn += material.enableInstancing && count <= 1023 ? count : throw new InvalidOperationException("too many instances, or a material without instancing");
    }

    public sealed class Gizmos
    {
        /// <summary>Where a test wants them. A shape counts as one line, from its middle.</summary>
        internal static List<(Vector3 From, Vector3 To)> Lines;

        public static Color color { get; set; }
        public static Matrix4x4 matrix { get; set; } = Matrix4x4.identity;

        public static void DrawLine(Vector3 from, Vector3 to) => Lines?.Add((matrix.MultiplyPoint3x4(from), matrix.MultiplyPoint3x4(to)));
        public static void DrawWireSphere(Vector3 center, float radius) => DrawLine(center, center + Vector3.up * radius);
        public static void DrawWireCube(Vector3 center, Vector3 size) => DrawLine(center, center + size / 2);
        public static void DrawWireMesh(Mesh mesh, Vector3 position, Quaternion rotation, Vector3 scale) => DrawLine(position, position + scale);
    }
}

namespace UnityEngine.Rendering
{
    public static class AsyncGPUReadback
    {
        /// <summary>What a camera left in a pixel of its depth buffer.</summary>
        internal static Func<Camera, int, float> Depth = (_, _) => 0;

        public static AsyncGPUReadbackRequest Request(Texture src, int mipIndex = 0, Action<AsyncGPUReadbackRequest> callback = null) =>
            new AsyncGPUReadbackRequest { Source = src, DoneFrame = Time.frameCount + 2 + src.DrawnBy.cullingMask % 2 };
    }

    /// <summary>Two requests may finish in different frames, and each has its data for only one.</summary>
    public struct AsyncGPUReadbackRequest
    {
        internal Texture Source;
        internal int DoneFrame;

        public bool done => Time.frameCount >= DoneFrame;
        public bool hasError => Time.frameCount > DoneFrame;

        public NativeArray<T> GetData<T>(int layer = 0) where T : struct
        {
            if (Time.frameCount != DoneFrame) throw new InvalidOperationException("the request has no data in this frame");
            var pixels = new float[Source.Pixels];
            for (int i = 0; i < pixels.Length; i++) pixels[i] = AsyncGPUReadback.Depth(Source.DrawnBy, i);
            return new NativeArray<T>((T[])(object)pixels);
        }
    }
}
