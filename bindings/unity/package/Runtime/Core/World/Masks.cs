#nullable enable
namespace Seeway.Core
{
    /// <summary>
    /// From an engine's 32 layers, where an empty set means none, to the library's 64, where it means a default.
    /// In sight, targets take the low half and scenery the high, so that one layer can be looked for and yet not block.
    /// </summary>
    internal static class Masks
    {
        const ulong High = 0xFFFFFFFF00000000;

        public static ulong OfBody(uint layers, bool isTarget) => isTarget ? layers : (ulong)layers << 32;

        public static ulong Unseen(uint targetMask, uint occluderMask) => (ulong)~occluderMask << 32 | ~(occluderMask | targetMask);

        /// <summary>Nobody avoids the high half.</summary>
        public static ulong OfObstacle(uint layers) => layers == 0 ? High : layers;

        public static ulong Unavoided(uint mask) => High | ~mask;
    }
}
