using System;
using System.Collections.Generic;
using System.Linq;
using Unity.Collections;
using UnityEngine.Rendering;

namespace UnityEngine
{
    public enum MeshTopology { Triangles = 0, Quads = 2, Lines = 3 }

    public struct BoneWeight
    {
        public float weight0 { get; set; }
        public float weight1 { get; set; }
        public float weight2 { get; set; }
        public float weight3 { get; set; }
        public int boneIndex0 { get; set; }
        public int boneIndex1 { get; set; }
        public int boneIndex2 { get; set; }
        public int boneIndex3 { get; set; }
    }

    public sealed class Mesh : Object
    {
        internal readonly List<(MeshTopology Topology, int[] Indices)> Submeshes = new List<(MeshTopology, int[])>();
        internal Vector3[] Points = Array.Empty<Vector3>();
        internal Vector2[] Uvs = Array.Empty<Vector2>();
        internal int Reads, Writes;
        /// <summary>What a script has set. Like Unity's own memory, it costs no managed allocation once it has grown.</summary>
        internal readonly List<Vector3> SetPoints = new List<Vector3>();
        internal readonly List<int> SetIndices = new List<int>();
        BoneWeight[] bones = Array.Empty<BoneWeight>();
        readonly bool counted;

        public Mesh()
        {
            counted = true;
            Engine.Unfreed++;
        }

        /// <summary>An asset, which scripts need not free.</summary>
        internal Mesh(string name, Vector3[] points, params int[] triangles)
        {
            (this.name, Points) = (name, points);
            Submeshes.Add((MeshTopology.Triangles, triangles));
        }

        public bool isReadable { get; internal set; } = true;
        public int subMeshCount => Submeshes.Count;
        public IndexFormat indexFormat { get; set; }
        public Vector3[] vertices => Writes > 0 ? Live(SetPoints).ToArray() : Read(Points).ToArray();
        public Vector2[] uv => Checked(Uvs).ToArray();
        public Matrix4x4[] bindposes { get; set; } = Array.Empty<Matrix4x4>();

        /// <summary>A player drops them from a mesh without Read/Write, and says nothing.</summary>
        public BoneWeight[] boneWeights
        {
            get => isReadable || Engine.IsEditing ? bones : Array.Empty<BoneWeight>();
            set => bones = value;
        }

        internal Bounds Bounds
        {
            get
            {
                if (Points.Length == 0) return default;
                (System.Numerics.Vector3 low, System.Numerics.Vector3 high) = (Points[0].Plain, Points[0].Plain);
                foreach (Vector3 point in Points) (low, high) = (System.Numerics.Vector3.Min(low, point.Plain), System.Numerics.Vector3.Max(high, point.Plain));
                return new Bounds { center = Vector3.Of((low + high) / 2), size = Vector3.Of(high - low) };
            }
        }

        public MeshTopology GetTopology(int submesh) => Submeshes[submesh].Topology;
        public int[] GetIndices(int submesh) => Writes > 0 ? SetIndices.ToArray() : Checked(Submeshes[submesh].Indices).ToArray();

        public void GetVertices(List<Vector3> vertices)
        {
            vertices.Clear();
            vertices.AddRange(Read(Points));
        }

        public void MarkDynamic() => Live(0);
        public void RecalculateNormals() => Live(0);

        public void Clear()
        {
            Live(SetPoints).Clear();
            SetIndices.Clear();
        }

        public void SetVertices(List<Vector3> inVertices)
        {
            foreach (int index in Live(SetIndices))
            {
                if (index >= inVertices.Count) throw new ArgumentException("the triangles need more vertices");
            }
            SetPoints.Clear();
            foreach (Vector3 point in inVertices) SetPoints.Add(point);
        }

        public void SetTriangles(List<int> triangles, int submesh)
        {
            Writes++;
            Live(SetIndices).Clear();
            foreach (int index in triangles) SetIndices.Add(index < SetPoints.Count && (index < 65536 || indexFormat == IndexFormat.UInt32) ? index : throw new ArgumentException("an index is out of bounds"));
            if (SetPoints.Count > 0 && Submeshes.Count == 0) Submeshes.Add((MeshTopology.Triangles, Array.Empty<int>()));
        }

        internal override void End() => Engine.Unfreed -= counted ? 1 : 0;

        T Read<T>(T data)
        {
            Reads++;
            return Checked(data);
        }

        T Checked<T>(T data) => isReadable ? Live(data) : throw new InvalidOperationException($"the mesh '{name}' was read without Read/Write");

        public struct MeshDataArray : IDisposable
        {
            internal Mesh Of;

            public MeshData this[int index] => new MeshData { Of = Of };

            public void Dispose() => Engine.Unfreed--;
        }

        public struct MeshData
        {
            internal Mesh Of;

            public int vertexCount => Of.Points.Length;
            public int subMeshCount => Of.subMeshCount;

            public bool HasVertexAttribute(VertexAttribute attr) => Of.Uvs.Length > 0;
            public SubMeshDescriptor GetSubMesh(int index) => new SubMeshDescriptor { topology = Of.GetTopology(index), indexCount = Of.Submeshes[index].Indices.Length };
            public void GetVertices(NativeArray<Vector3> outVertices) => Of.Points.CopyTo(outVertices.AsSpan());
            public void GetIndices(NativeArray<int> outIndices, int submesh, bool applyBaseVertex = true) => Of.Submeshes[submesh].Indices.CopyTo(outIndices.AsSpan());

            public void GetUVs(int channel, NativeArray<Vector2> outUVs) =>
                (Of.Uvs.Length > 0 ? Of.Uvs : throw new InvalidOperationException("the mesh has no uvs")).CopyTo(outUVs.AsSpan());
        }
    }

    public sealed class MeshFilter : Component
    {
        public Mesh sharedMesh { get; set; }
    }

    public class Renderer : Component
    {
        /// <summary>For the tests that count what a frame asks of the engine.</summary>
        internal static int Checks;
        bool on = true;

        public bool enabled
        {
            get
            {
                Checks++;
                return Live(on);
            }
            set => on = value;
        }

        public bool isPartOfStaticBatch { get; internal set; }
        public int sortingOrder { get; set; }
        public bool forceRenderingOff { get; set; }
        public ShadowCastingMode shadowCastingMode { get; set; } = ShadowCastingMode.On;
        public virtual Bounds localBounds => GetComponent<MeshFilter>()?.sharedMesh?.Bounds ?? new Bounds { size = new Vector3(1, 1, 0.2f) };
        public Bounds bounds => new Bounds { center = transform.position, size = transform.lossyScale };
        public Matrix4x4 localToWorldMatrix => isPartOfStaticBatch ? Matrix4x4.identity : transform.localToWorldMatrix;
        public Material[] sharedMaterials { get; set; } = { new Material((Shader)null) };
        public Material material => sharedMaterial;

        public Material sharedMaterial
        {
            get => sharedMaterials[0];
            set => sharedMaterials[0] = value;
        }

        public void GetSharedMaterials(List<Material> m)
        {
            m.Clear();
            foreach (Material own in Live(sharedMaterials)) m.Add(own);
        }
    }

    public sealed class SpriteRenderer : Renderer { }

    public class MeshRenderer : Renderer
    {
        public int subMeshStartIndex { get; internal set; }
    }

    public class SkinnedMeshRenderer : Renderer
    {
        /// <summary>What blend shapes or an optimized rig have made of the vertices.</summary>
        internal Vector3 Shift { get; set; }

        public Mesh sharedMesh { get; set; }
        public override Bounds localBounds => sharedMesh?.Bounds ?? default;
        public Transform[] bones { get; set; } = Array.Empty<Transform>();

        public void BakeMesh(Mesh mesh)
        {
            Array.Resize(ref mesh.Points, sharedMesh.Points.Length);
            for (int i = 0; i < mesh.Points.Length; i++) mesh.Points[i] = Vector3.Scale(sharedMesh.Points[i] + Shift, transform.lossyScale);
        }
    }

    public struct LOD
    {
        public Renderer[] renderers;
    }

    public class LODGroup : Component
    {
        internal LOD[] Levels = Array.Empty<LOD>();

        public LOD[] GetLODs() => Levels;
    }

    /// <summary>Of the same sizes as Unity's.</summary>
    internal static class Primitives
    {
        static readonly Mesh Cube = Lathe("Cube", 4, (0, -0.5f), (MathF.Sqrt(0.5f), -0.5f), (MathF.Sqrt(0.5f), 0.5f), (0, 0.5f));
        static readonly Mesh Plane = Lathe("Plane", 4, (0, 0), (MathF.Sqrt(50), 0));
        static readonly Mesh Capsule = Lathe("Capsule", 16, (0, -1), (0.35f, -0.85f), (0.5f, -0.5f), (0.5f, 0.5f), (0.35f, 0.85f), (0, 1));

        public static Mesh Of(PrimitiveType type) => type == PrimitiveType.Cube ? Cube : type == PrimitiveType.Plane ? Plane : Capsule;

        static Mesh Lathe(string name, int sides, params (float Radius, float Y)[] profile)
        {
            Vector3[] points = profile.SelectMany(ring => Enumerable.Range(0, sides)
                .Select(side => Quaternion.Euler(0, 360 * (side + 0.5f) / sides, 0) * new Vector3(0, ring.Y, ring.Radius))).ToArray();
            return new Mesh(name, points, Enumerable.Range(0, points.Length - sides).SelectMany(i =>
            {
                int next = i / sides * sides + (i + 1) % sides;
                return new[] { i, next, next + sides, i, next + sides, i + sides };
            }).ToArray());
        }
    }
}
