#nullable enable
using System;
using System.Collections.Generic;

namespace Seeway.Core
{
    /// <summary>Asks how exposed places are to a world's eyes.</summary>
    public sealed class WorldQuery : WorldQueryBase
    {
        readonly Place[] places;
        Exposure[] exposures = Array.Empty<Exposure>();
        WorldEye?[] eyes = Array.Empty<WorldEye?>();

        /// <summary>The world fills in each place's id, which is its index plus 1, and its body.</summary>
        public WorldQuery(ReadOnlySpan<Place> places, WorldBody? body = null, object? owner = null) : base(owner) =>
            (this.places, Body) = (places.ToArray(), body);

        /// <summary>The target that would stand there. It neither hides the places nor sees them.</summary>
        public WorldBody? Body { get; }
        public QueryFlags Flags { get; set; }
        /// <summary>The eyes to ask; null is all of them.</summary>
        public IReadOnlyList<WorldEye>? Eyes { get; set; }
        /// <summary>One for each place, once it is answered.</summary>
        public ReadOnlySpan<Exposure> Exposures => exposures;

        /// <summary>The eye that sees the most of a place, if any sees some.</summary>
        public WorldEye? EyeAt(int index) => eyes[index];

        internal override Status TryAsk(World world)
        {
            for (int i = 0; i < places.Length; i++) (places[i].Id, places[i].Body) = ((ulong)i + 1, Body?.BodyIn(world) ?? 0);
            return world.Handle.TryAsk(Id, places, default, EyeIdsIn(world), Flags);
        }

        internal override void TakeAnswer(World world)
        {
            (exposures, eyes) = (new Exposure[places.Length], new WorldEye?[places.Length]);
            world.Handle.TakeAnswer(Id, exposures);
            for (int i = 0; i < places.Length; i++) eyes[i] = world.Sight.FindEye(exposures[i].Observer);
        }

        private protected override void DropAnswer() => (exposures, eyes) = (Array.Empty<Exposure>(), Array.Empty<WorldEye?>());

        /// <summary>To the library an empty list is all eyes, so the id that no eye has comes first.</summary>
        ReadOnlySpan<ulong> EyeIdsIn(World world)
        {
            if (Eyes == null) return default;
            var ids = new ulong[Eyes.Count + 1];
            for (int i = 0; i < Eyes.Count; i++) ids[i + 1] = Eyes[i].World == world ? Eyes[i].Id : 0;
            return ids;
        }
    }
}
