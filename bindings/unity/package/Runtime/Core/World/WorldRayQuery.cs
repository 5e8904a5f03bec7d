#nullable enable
using System;
using System.Collections.Generic;

namespace Seeway.Core
{
    /// <summary>Asks what is in the way of each of some rays.</summary>
    public sealed class WorldRayQuery : WorldQueryBase
    {
        readonly SightRay[] rays;
        readonly Dictionary<ulong, WorldBody?> targets = new Dictionary<ulong, WorldBody?>();
        SightHit[] hits = Array.Empty<SightHit>();

        /// <summary>The world fills in each ray's body and layers.</summary>
        public WorldRayQuery(ReadOnlySpan<SightRay> rays, WorldBody? body = null, object? owner = null) : base(owner) =>
            (this.rays, Body) = (rays.ToArray(), body);

        /// <summary>A target that the rays pass through, such as whoever shoots.</summary>
        public WorldBody? Body { get; }
        /// <summary>Scenery and targets on none of these layers are not in the way.</summary>
        public uint OccluderMask { get; set; } = uint.MaxValue;
        public ReadOnlySpan<SightRay> Rays => rays;
        /// <summary>One for each ray, once it is answered.</summary>
        public ReadOnlySpan<SightHit> Hits => hits;

        /// <summary>The target that blocks a ray, if one does and it was still in the world at the answer.</summary>
        public WorldBody? TargetAt(int index) => targets.GetValueOrDefault(hits[index].Body);

        internal override Status TryAsk(World world)
        {
            (ulong body, ulong ignored) = (Body?.BodyIn(world) ?? 0, Masks.Unseen(0, OccluderMask));
            for (int i = 0; i < rays.Length; i++) (rays[i].Body, rays[i].IgnoredLayers) = (body, ignored);
            return world.Handle.TryAsk(Id, default, rays, default, QueryFlags.None);
        }

        internal override void TakeAnswer(World world)
        {
            hits = new SightHit[rays.Length];
            world.Handle.TakeAnswer(Id, hits);
            foreach (SightHit hit in hits)
            {
                if (hit.Body != 0) targets[hit.Body] = world.Sight.Targets.GetValueOrDefault(hit.Body);
            }
        }

        private protected override void DropAnswer()
        {
            hits = Array.Empty<SightHit>();
            targets.Clear();
        }
    }
}
