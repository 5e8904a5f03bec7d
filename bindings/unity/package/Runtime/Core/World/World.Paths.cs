#nullable enable
using System;
using System.Numerics;

namespace Seeway.Core
{
    public sealed partial class World
    {
        /// <summary>The path that an agent would take over the regions of the last step. It is good until the world is next asked for one.</summary>
        public Route FindPath(Vector3 from, Vector3 to, uint areaMask = uint.MaxValue) =>
            Steering.Crowd.FindPath(new Trip { From = from, To = to, IgnoredLayers = Masks.Unavoided(0, areaMask) });

        /// <summary>The nearest point of those regions. Its distance is infinite if there is none.</summary>
        public Spot FindNearest(Vector3 point, uint areaMask = uint.MaxValue)
        {
            Span<Spot> spot = stackalloc Spot[1];
            Steering.Crowd.Nearest(stackalloc[] { new Probe { Position = point, IgnoredLayers = Masks.Unavoided(0, areaMask) } }, spot);
            return spot[0];
        }
    }
}
