#nullable enable
using Unity.Collections;
using UnityEngine;

namespace Seeway.Samples
{
    /// <summary>Add it to an object in an empty scene, and press Play. Two blocks of agents walk through each other, and back.</summary>
    public sealed class CrowdSample : MonoBehaviour
    {
        const int Columns = 50, MostPerDraw = 1023;
        const float Spacing = 1.8f, Half = 48;

        [Tooltip("Up to 2,400 fit in the square."), Range(2, 2400)]
        public int Count = 2000;

        readonly Matrix4x4[] matrices = new Matrix4x4[MostPerDraw];
        SeewayCrowd crowd = null!;
        Mesh mesh = null!;
        Material[] coats = null!;

        void Start()
        {
            gameObject.AddComponent<SeewayWorld>();
            gameObject.AddComponent<SeewayWalls>().Vertices = new[]
            {
                new Vector3(-Half, 0, -Half), new Vector3(Half, 0, -Half), new Vector3(Half, 0, Half), new Vector3(-Half, 0, Half),
            };
            crowd = gameObject.AddComponent<SeewayCrowd>();
            (crowd.Count, crowd.Radius, crowd.MaxSpeed, crowd.UseGoals) = (Count, 0.3f, 2, true);

            NativeArray<Vector3> positions = crowd.Positions, goals = crowd.Goals;
            for (int i = 0; i < Count; i++)
            {
                int place = i / 2;
                float x = (i % 2 == 0 ? 1 : -1) * (Half - 2 - place / Columns * Spacing), z = (place % Columns - (Columns - 1) / 2f) * Spacing;
                (positions[i], goals[i]) = (new Vector3(x, 0, z), new Vector3(-x, 0, z));
            }
            crowd.Stepped += TurnBack;
            BuildView();
        }

        void TurnBack()
        {
            NativeArray<Vector3> positions = crowd.Positions, goals = crowd.Goals;
            for (int i = 0; i < goals.Length; i++)
            {
                if ((goals[i] - positions[i]).magnitude < 1) goals[i] = new Vector3(-goals[i].x, 0, goals[i].z);
            }
        }

        void BuildView()
        {
            GameObject.CreatePrimitive(PrimitiveType.Plane).transform.localScale = Vector3.one * (Half / 5);
            // A primitive comes with the render pipeline's own material.
            GameObject model = GameObject.CreatePrimitive(PrimitiveType.Capsule);
            mesh = model.GetComponent<MeshFilter>().sharedMesh;
            Material plain = model.GetComponent<Renderer>().sharedMaterial;
            coats = new[] { new Material(plain) { color = Color.red, enableInstancing = true }, new Material(plain) { color = Color.cyan, enableInstancing = true } };
            Destroy(model);

            Light sun = new GameObject("Sun").AddComponent<Light>();
            sun.type = LightType.Directional;
            sun.transform.rotation = Quaternion.Euler(50, -30, 0);
            Camera view = Camera.main != null ? Camera.main : new GameObject("Camera").AddComponent<Camera>();
            view.transform.SetPositionAndRotation(new Vector3(0, 60, -55), Quaternion.Euler(52, 0, 0));
        }

        void LateUpdate()
        {
            NativeArray<Vector3> positions = crowd.Positions;
            for (int side = 0; side < 2; side++)
            {
                int count = 0;
                for (int i = side; i < positions.Length; i += 2)
                {
                    matrices[count++] = Matrix4x4.TRS(positions[i] + Vector3.up * 0.9f, Quaternion.identity, new Vector3(0.6f, 0.9f, 0.6f));
                    if (count < MostPerDraw && i + 2 < positions.Length) continue;
                    Graphics.DrawMeshInstanced(mesh, 0, coats[side], matrices, count);
                    count = 0;
                }
            }
        }

        void OnDestroy()
        {
            if (coats == null) return;
            foreach (Material coat in coats) Destroy(coat);
        }
    }
}
