#nullable enable
using System;
using System.Numerics;

namespace Seeway.Core
{
    /// <summary>A piece of navmesh that agents find their way on. Its fields are those of seeway_region.</summary>
    public ref struct Region
    {
        public ReadOnlySpan<Vector3> Positions;
        public ReadOnlySpan<int> Indices;
        public ulong Id, Layers;
        public float Cost, WeldDistance, WeldHeight;
    }
}
