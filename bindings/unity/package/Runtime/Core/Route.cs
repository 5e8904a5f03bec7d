#nullable enable
using System;

namespace Seeway.Core
{
    /// <summary>A path over the regions. It has no corners if there is none.</summary>
    public ref struct Route
    {
        public ReadOnlySpan<Corner> Corners;
        public float Length;
        public PathFlags Flags;
    }
}
