#nullable enable
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;

namespace Seeway
{
    /// <summary>What eyes need of a mesh, as it is read in play or baked in the editor.</summary>
    [Serializable]
    internal sealed class MeshCopy
    {
        public Vector3[] Vertices = Array.Empty<Vector3>();
        public Vector2[] Uvs = Array.Empty<Vector2>();
        public BoneWeight[] Bones = Array.Empty<BoneWeight>();
        public Matrix4x4[] BindPoses = Array.Empty<Matrix4x4>();
        /// <summary>The triangles of all submeshes, and where those of each one end.</summary>
        public List<int> Triangles = new List<int>(), Ends = new List<int>();

        public static MeshCopy Of(Mesh mesh)
        {
            var copy = new MeshCopy { Vertices = mesh.vertices, Uvs = mesh.uv, Bones = mesh.boneWeights, BindPoses = mesh.bindposes };
            for (int i = 0; i < mesh.subMeshCount; i++) copy.AddSubmesh(mesh.GetTopology(i), mesh.GetIndices(i));
            return copy;
        }

        public void AddSubmesh(MeshTopology topology, int[] indices)
        {
            if (topology == MeshTopology.Triangles) Triangles.AddRange(indices);
            for (int i = 0; topology == MeshTopology.Quads && i + 3 < indices.Length; i += 4)
            {
                Triangles.AddRange(new[] { indices[i], indices[i + 1], indices[i + 2], indices[i], indices[i + 2], indices[i + 3] });
            }
            Ends.Add(Triangles.Count);
        }

        /// <summary>
        /// Some submeshes, with the four strongest bones of each vertex if they are to be posed. It has only the run of vertices that
        /// they use, unless it is to be deformed.
        /// </summary>
        public MeshSource Source(int first, int count, Motion motion, in Finish finish, AlphaCopy? alpha)
        {
            int start = StartOf(first);
            int[] indices = Triangles.GetRange(start, StartOf(first + count) - start).ToArray();
            if (indices.Length == 0) return default;
            int low = int.MaxValue, high = 0;
            foreach (int index in indices) (low, high) = (Math.Min(low, index), Math.Max(high, index));
            if (motion == Motion.Deformed) (low, high) = (0, Vertices.Length - 1);
            for (int i = 0; i < indices.Length; i++) indices[i] -= low;

            int length = high - low + 1;
            var source = new MeshSource { Positions = Vertices.AsSpan(low, length).ToCore(), Indices = indices };
            if (motion == Motion.Posed && Bones.Length == Vertices.Length) AddBones(ref source, Bones.AsSpan(low, length).ToArray());
            if (alpha is { Width: > 0 } && Uvs.Length == Vertices.Length) AddHoles(ref source, Uvs.AsSpan(low, length).ToArray(), finish, alpha);
            return source;
        }

        static void AddBones(ref MeshSource source, BoneWeight[] bones)
        {
            source.Joints = Array.ConvertAll(bones, b => new Joints { X = (ushort)b.boneIndex0, Y = (ushort)b.boneIndex1, Z = (ushort)b.boneIndex2, W = (ushort)b.boneIndex3 });
            source.Weights = Array.ConvertAll(bones, b => new System.Numerics.Vector4(b.weight0, b.weight1, b.weight2, b.weight3));
        }

        static void AddHoles(ref MeshSource source, Vector2[] uvs, in Finish finish, AlphaCopy alpha)
        {
            (_, float cutoff, Vector2 scale, Vector2 offset) = finish.Holes;
            source.Uvs = Array.ConvertAll(uvs, uv => new System.Numerics.Vector2(uv.x * scale.x + offset.x, uv.y * scale.y + offset.y));
            source.Mask = Array.ConvertAll(alpha.Texels, texel => texel >= 255 * cutoff ? byte.MaxValue : byte.MinValue);
            source.MaskWidth = (uint)alpha.Width;
        }

        int StartOf(int submesh) => submesh == 0 || Ends.Count == 0 ? 0 : Ends[Math.Min(submesh, Ends.Count) - 1];
    }

    /// <summary>What bends a mesh.</summary>
    internal enum Motion
    {
        Rigid,
        Posed,
        Deformed,
    }

    /// <summary>A texture's alpha, from the bottom row up. It has no width if the texture has no holes.</summary>
    [Serializable]
    internal sealed class AlphaCopy
    {
        const int MostSide = 1024;

        public int Width;
        public byte[] Texels = Array.Empty<byte>();

        public static AlphaCopy Of(Texture2D texture)
        {
            Color32[] pixels = texture.GetPixels32();
            (int fullWidth, int fullHeight) = (texture.width, texture.height);
            (int width, int height) = (Math.Min(fullWidth, MostSide), Math.Min(fullHeight, MostSide));
            var texels = new byte[width * height];
            for (int i = 0; i < texels.Length; i++) texels[i] = pixels[i / width * fullHeight / height * fullWidth + i % width * fullWidth / width].a;
            return Array.TrueForAll(texels, texel => texel == byte.MaxValue) ? new AlphaCopy() : new AlphaCopy { Width = width, Texels = texels };
        }
    }
}
