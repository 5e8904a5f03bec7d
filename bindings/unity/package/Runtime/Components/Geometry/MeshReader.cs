#nullable enable
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;
using Vector4 = System.Numerics.Vector4;

namespace Seeway
{
    /// <summary>Reads Unity's meshes for one world.</summary>
    internal sealed class MeshReader
    {
        readonly HashSet<object> readThisFrame = new HashSet<object>();
        readonly HashSet<Mesh> reported = new HashSet<Mesh>();
        readonly List<Vector3> baked = new List<Vector3>();
        Vector3[] bakedArray = Array.Empty<Vector3>();
        Mesh? scratch;
        // The renderers of a static batch share one large mesh.
        (Mesh Mesh, Vector3[] Vertices)? latest;

        public static string WhyUnreadable(Mesh mesh, Component user) => user is Renderer { isPartOfStaticBatch: true }
            ? $"Static batching has merged '{user.name}' into a mesh that cannot be read. Clear Batching Static on it, or take its colliders."
            : $"The mesh '{mesh.name}' of '{user.name}' cannot be read. Enable Read/Write in its model's import settings, or use a simpler shape such as a box collider.";

        /// <summary>Says so once for each mesh that cannot be read.</summary>
        public bool CanRead(Mesh mesh, Component user, Component owner)
        {
            if (!mesh.isReadable && reported.Add(mesh)) SeewayWorld.Report(owner, WhyUnreadable(mesh, user) + " Until then, eyes see through it.");
            return mesh.isReadable;
        }

        /// <summary>True the first time in a frame, so that a rebuild reads a shared mesh once.</summary>
        public bool MarkRead(object key) => readThisFrame.Add(key);

        /// <summary>The triangles of some submeshes, with only the run of vertices that they use.</summary>
        public MeshSource Rigid(Mesh mesh, int firstSubmesh, int submeshes)
        {
            int[] indices = Triangles(mesh, firstSubmesh, submeshes);
            if (indices.Length == 0) return default;
            int low = int.MaxValue, high = 0;
            foreach (int index in indices) (low, high) = (Math.Min(low, index), Math.Max(high, index));
            for (int i = 0; i < indices.Length; i++) indices[i] -= low;
            if (latest?.Mesh != mesh) latest = (mesh, mesh.vertices);
            return new MeshSource { Positions = latest!.Value.Vertices.AsSpan(low, high - low + 1).ToCore(), Indices = indices };
        }

        /// <summary>The whole mesh, and the four strongest bones of each vertex if it is to be posed.</summary>
        public static MeshSource Skinned(Mesh mesh, bool posed)
        {
            BoneWeight[] bones = posed ? mesh.boneWeights : Array.Empty<BoneWeight>();
            var joints = new Joints[bones.Length];
            var weights = new Vector4[bones.Length];
            for (int i = 0; i < bones.Length; i++)
            {
                BoneWeight b = bones[i];
                joints[i] = new Joints { X = (ushort)b.boneIndex0, Y = (ushort)b.boneIndex1, Z = (ushort)b.boneIndex2, W = (ushort)b.boneIndex3 };
                weights[i] = new Vector4(b.weight0, b.weight1, b.weight2, b.weight3);
            }
            return new MeshSource { Positions = mesh.vertices.AsSpan().ToCore(), Indices = Triangles(mesh, 0, mesh.subMeshCount), Joints = joints, Weights = weights };
        }

        /// <summary>The vertices as they are drawn now, scaled but neither turned nor moved. They are good until the next call.</summary>
        public Span<Vector3> Bake(SkinnedMeshRenderer skin)
        {
            if (scratch == null) scratch = new Mesh { hideFlags = HideFlags.HideAndDontSave };
            skin.BakeMesh(scratch);
            scratch.GetVertices(baked);
            if (bakedArray.Length < baked.Count) bakedArray = new Vector3[baked.Count];
            baked.CopyTo(bakedArray);
            return bakedArray.AsSpan(0, baked.Count);
        }

        public void EndFrame()
        {
            readThisFrame.Clear();
            latest = null;
        }

        public void End()
        {
            EndFrame();
            reported.Clear();
            // A deferred Destroy would not run before a script reload.
            if (scratch != null) UnityEngine.Object.DestroyImmediate(scratch);
        }

        static int[] Triangles(Mesh mesh, int firstSubmesh, int submeshes)
        {
            var triangles = new List<int>();
            for (int submesh = firstSubmesh; submesh < Math.Min(firstSubmesh + submeshes, mesh.subMeshCount); submesh++)
            {
                MeshTopology topology = mesh.GetTopology(submesh);
                if (topology == MeshTopology.Triangles) triangles.AddRange(mesh.GetIndices(submesh));
                if (topology != MeshTopology.Quads) continue;
                int[] quads = mesh.GetIndices(submesh);
                for (int i = 0; i + 3 < quads.Length; i += 4) triangles.AddRange(new[] { quads[i], quads[i + 1], quads[i + 2], quads[i], quads[i + 2], quads[i + 3] });
            }
            return triangles.ToArray();
        }
    }
}
