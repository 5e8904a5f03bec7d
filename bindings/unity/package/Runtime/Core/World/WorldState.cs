#nullable enable
using System;

namespace Seeway.Core
{
    /// <summary>
    /// Receives what a world's eyes see and know. Each list is by rising eye and then body, which it names by <see cref="Member.Id"/>.
    /// Keep one and read into it again, and it allocates nothing.
    /// </summary>
    public sealed class WorldState
    {
        internal readonly Rows<Sighting> SightingRows = new Rows<Sighting>(), SeenRows = new Rows<Sighting>();
        internal readonly Rows<Memory> MemoryRows = new Rows<Memory>();
        internal readonly Rows<Sample> SampleRows = new Rows<Sample>();

        /// <summary>What answered the eyes' last batch; Auto before the first.</summary>
        public Backend Backend { get; internal set; }
        /// <summary>The clock of <see cref="Memory.Time"/>: the sum of every look's dt, up to the last look that had an eye, an ear, a cone, a fog or a query.</summary>
        public double Time { get; internal set; }
        /// <summary>How many of the eyes' batches have been answered.</summary>
        public ulong Batches { get; internal set; }
        /// <summary>Those of the last batch, as <see cref="World.MaxRays"/> counts them.</summary>
        public ulong Rays { get; internal set; }
        /// <summary>Those of each eye's last turn.</summary>
        public ReadOnlySpan<Sighting> Sightings => SightingRows.Span;
        /// <summary>The targets that have been seen and not yet lost.</summary>
        public ReadOnlySpan<Sighting> Seen => SeenRows.Span;
        public ReadOnlySpan<Memory> Memories => MemoryRows.Span;
        /// <summary>Those of the last turn of each eye that is <see cref="ObserverFlags.Explained"/>.</summary>
        public ReadOnlySpan<Sample> Samples => SampleRows.Span;

        internal Sighting SightingOf(ulong eye, ulong body) => Find(SightingRows, eye, body);

        internal Memory MemoryOf(ulong eye, ulong body) => Find(MemoryRows, eye, body);

        internal ReadOnlySpan<Memory> MemoriesOf(ulong eye)
        {
            int first = FirstFrom(MemoryRows, eye, 0);
            return Memories.Slice(first, FirstFrom(MemoryRows, eye + 1, 0) - first);
        }

        static T Find<T>(Rows<T> rows, ulong eye, ulong body) where T : unmanaged
        {
            int at = FirstFrom(rows, eye, body);
            return at < rows.Count && IdsAt(rows, at) == (eye, body) ? rows[at] : default;
        }

        /// <summary>For rows that begin with the ids of an eye and a body, and are sorted by them.</summary>
        static int FirstFrom<T>(Rows<T> rows, ulong eye, ulong body) where T : unmanaged
        {
            int low = 0;
            for (int high = rows.Count; low < high;)
            {
                int middle = (low + high) / 2;
                (ulong itsEye, ulong itsBody) = IdsAt(rows, middle);
                if (itsEye < eye || (itsEye == eye && itsBody < body)) low = middle + 1;
                else high = middle;
            }
            return low;
        }

        static unsafe (ulong Eye, ulong Body) IdsAt<T>(Rows<T> rows, int index) where T : unmanaged
        {
            fixed (T* row = &rows.Items[index]) return (((ulong*)row)[0], ((ulong*)row)[1]);
        }
    }

    [Flags]
    internal enum StateLists
    {
        None = 0,
        Sightings = 1,
        Seen = 2,
        Memories = 4,
        Samples = 8,
        All = Sightings | Seen | Memories | Samples,
    }
}
