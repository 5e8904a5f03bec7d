#nullable enable
using System;
using System.Numerics;

namespace Seeway.Core
{
    /// <summary>A navmesh, whose tiles need not share their vertices.</summary>
    public ref struct Navmesh
    {
        public ReadOnlySpan<Vector3> Positions;
        public ReadOnlySpan<int> Indices;
        public ulong FirstId, Layers;
        public float WeldDistance, WeldHeight, WallDepth, WallHeight;
        /// <summary>The border is left open where one leads off the mesh.</summary>
        public ReadOnlySpan<Link> Links;
    }
}
