#nullable enable
using System;

namespace Seeway.Core
{
    /// <summary>Receives the answers to a batch. Keep one and poll into it again, and it allocates nothing.</summary>
    public sealed class SightResults
    {
        internal readonly Rows<Sighting> SightingRows = new Rows<Sighting>(), PlaceSightingRows = new Rows<Sighting>();
        internal readonly Rows<Observer> ServedRows = new Rows<Observer>();
        internal readonly Rows<Exposure> ExposureRows = new Rows<Exposure>();
        internal readonly Rows<SightHit> HitRows = new Rows<SightHit>();
        internal readonly Rows<byte> CellRows = new Rows<byte>();

        public Backend Backend { get; internal set; }
        public ulong Rays { get; internal set; }
        /// <summary>By observer as submitted and then by rising body; then one for each depth pair.</summary>
        public ReadOnlySpan<Sighting> Sightings => SightingRows.Span;
        public ReadOnlySpan<Observer> Served => ServedRows.Span;
        public ReadOnlySpan<Exposure> Exposures => ExposureRows.Span;
        public ReadOnlySpan<Sighting> PlaceSightings => PlaceSightingRows.Span;
        /// <summary>One for each of the batch's rays, as submitted.</summary>
        public ReadOnlySpan<SightHit> Hits => HitRows.Span;
        /// <summary>Each map's points in turn, row by row, from 0 for hidden to 255 for in plain view.</summary>
        public ReadOnlySpan<byte> Cells => CellRows.Span;
    }
}
