#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Seeway.Core
{
    /// <summary>Triangles. Only the positions are required.</summary>
    public ref struct MeshSource
    {
        public ReadOnlySpan<Vector3> Positions;
        /// <summary>Three to a triangle; none takes the positions in order.</summary>
        public ReadOnlySpan<int> Indices;
        public ReadOnlySpan<Vector2> Uvs;
        /// <summary>Alpha, row by row: sight passes where the nearest texel is below 128.</summary>
        public ReadOnlySpan<byte> Mask;
        public uint MaskWidth;
        public ReadOnlySpan<Joints> Joints;
        public ReadOnlySpan<Vector4> Weights;
    }

    /// <summary>The shapes of a 2D game, which become walls across its plane.</summary>
    public ref struct OutlineSource
    {
        public ReadOnlySpan<Vector2> Points;
        public ReadOnlySpan<SceneOutline> Outlines;
    }

    /// <summary>The four joints that move one position.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Joints
    {
        public ushort X, Y, Z, W;
    }
}
