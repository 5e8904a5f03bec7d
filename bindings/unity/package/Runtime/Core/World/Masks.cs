#nullable enable
namespace Seeway.Core
{
    /// <summary>
    /// From an engine's 32 layers, where an empty set means none, to the library's 64, where it means a default.
    /// In sight, targets take the low half and scenery the high, so that one layer can be looked for and yet not block.
    /// In a crowd, avoidance takes the low half and the areas of a navmesh the high.
    /// </summary>
    internal static class Masks
    {
        // That of area 1, which is not walkable, so that no navmesh has it.
        const ulong NoLayer = 1UL << 33;

        /// <summary>The layers of a noise or a fog, which eyes match with their target masks. No such mask has the high half.</summary>
        public static ulong Sought(uint layers) => layers == 0 ? NoLayer : layers;

        public static ulong OfBody(uint layers, bool isTarget) => isTarget ? layers : (ulong)layers << 32;

        public static ulong Unseen(uint targetMask, uint occluderMask) => (ulong)~occluderMask << 32 | ~(occluderMask | targetMask);

        public static ulong OfObstacle(uint layers) => Sought(layers);

        public static ulong OfArea(int area) => 1UL << (32 + (area & 31));

        public static ulong Unavoided(uint mask, uint areaMask) => NoLayer | ~((ulong)areaMask << 32 | mask);
    }
}
