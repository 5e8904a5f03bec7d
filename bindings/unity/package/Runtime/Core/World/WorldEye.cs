#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Seeway.Core
{
    /// <summary>An observer in a world, with what it sees and knows. When it leaves, it loses and forgets all of that.</summary>
    public sealed class WorldEye : Member
    {
        // A sampled fraction wavers by less than this, so a target at MinVisibility is not seen and lost by turns.
        const float SamplingMargin = 0.05f;

        /// <summary>The world fills in the id, the body and the layers.</summary>
        public Observer Observer;

        struct View
        {
            public WorldBody Target;
            public Sighting Sighting;
            public bool Shows, Seen;
            public double HiddenSince;
        }

        // Both by rising body, as the sightings come.
        Rows<View> views = new Rows<View>(), merged = new Rows<View>();
        // Those that it has glimpsed and not yet forgotten. They may have left the world.
        readonly Dictionary<ulong, WorldBody> known = new Dictionary<ulong, WorldBody>();
        bool servedBefore;

        public WorldEye(object? owner = null) : base(owner) { }

        /// <summary>Its own character, which neither blocks it nor is reported to it.</summary>
        public WorldBody? Body { get; set; }
        public uint TargetMask { get; set; } = uint.MaxValue;
        /// <summary>What is on none of these layers does not block it, unless it is a target that it looks for.</summary>
        public uint OccluderMask { get; set; } = uint.MaxValue;
        /// <summary>The share of a target that must show for it to be seen. It then stays seen with a little less.</summary>
        public float MinVisibility { get; set; }
        public float UpdateInterval { get; set; }
        /// <summary>How long a target stays seen after it has stopped showing.</summary>
        public float LoseDelay { get; set; }

        internal double DueAt { get; private set; }

        public bool CanSee(WorldBody target) => IndexOf(target) is >= 0 and int index && views[index].Seen;

        /// <summary>The latest sighting of a target; all zeros if it is out of view.</summary>
        public Sighting SightingOf(WorldBody target) => IndexOf(target) is >= 0 and int index ? views[index].Sighting : default;

        /// <summary>Replaces the list's contents.</summary>
        public void GetSeenTargets(List<WorldBody> targets)
        {
            targets.Clear();
            foreach (ref View view in views.Span)
            {
                if (view.Seen) targets.Add(view.Target);
            }
        }

        /// <summary>What it knows of a target; all zeros if nothing.</summary>
        public Memory MemoryOf(WorldBody target) =>
            World != null && target.Whole.Home == World ? World.Sight.MemoryOf(Id, target.Whole.Id) : default;

        /// <summary>Adds to its awareness of a target at the next look, as a noise would. Below zero, it calms.</summary>
        public void Alert(WorldBody target, float level, Vector3 position)
        {
            if (!target.Whole.IsTarget) throw new ArgumentException("scenery is not a target", nameof(target));
            if (World == null || target.Whole.BodyIn(World) is not (> 0 and ulong body)) return;
            World.Sight.Alert(this, target.Whole, new Stimulus { Observer = Id, Body = body, Level = level, Position = position });
        }

        internal Observer RowIn(World world)
        {
            Observer row = Observer;
            (row.Id, row.Body) = (Id, Body?.BodyIn(world) ?? 0);
            (row.TargetLayers, row.IgnoredLayers) = (Masks.Targets(TargetMask), Masks.Unseen(TargetMask, OccluderMask));
            return row;
        }

        /// <summary>Takes its sightings from a batch that began at a time. All are of targets that it still reports.</summary>
        internal void Serve(ReadOnlySpan<Sighting> sightings, double began, double now)
        {
            // Eyes that start together take their turns apart, by the golden ratio.
            DueAt = began + UpdateInterval * (servedBefore ? 1 : Id * 0.6180339887 % 1);
            servedBefore = true;

            int old = 0;
            foreach (ref readonly Sighting sighting in sightings)
            {
                for (; old < views.Count && views[old].Target.Id < sighting.Body; old++) Merge(views[old], default, now);
                bool had = old < views.Count && views[old].Target.Id == sighting.Body;
                Merge(had ? views[old++] : new View { Target = World!.Sight.Targets[sighting.Body] }, sighting, now);
            }
            for (; old < views.Count; old++) Merge(views[old], default, now);
            (views, merged) = (merged, views);
            merged.Clear();
        }

        /// <summary>A target may have become its own, or a part of another, since a batch saw it.</summary>
        internal bool Reports(WorldBody target) => target.Whole == target && target != Body?.Whole;

        internal void LoseHidden(double now)
        {
            for (int i = views.Count - 1; i >= 0; i--)
            {
                if (!Reports(views[i].Target)) Drop(views[i].Target);
            }
            foreach (ref View view in views.Span)
            {
                if (view.Seen && !view.Shows && !(now - view.HiddenSince < LoseDelay)) SetSeen(ref view, false);
            }
        }

        /// <summary>Loses a target without any delay.</summary>
        internal void Drop(WorldBody target)
        {
            int index = Find(target);
            if (index < 0) return;
            SetSeen(ref views[index], false);
            views.Span.Slice(index + 1).CopyTo(views.Span.Slice(index));
            views[views.Count - 1] = default;
            views.Resize(views.Count - 1);
            // Awareness holds what was last seen until the eye is served again.
            DueAt = 0;
        }

        internal void Remember(in Memory change, WorldBody? candidate)
        {
            if (!known.TryGetValue(change.Body, out WorldBody? target))
            {
                if (candidate == null || change.State == AwarenessState.Forgotten) return;
                known.Add(change.Body, target = candidate);
            }
            if (change.State == AwarenessState.Forgotten) known.Remove(change.Body);
            EventKind kind = change.State switch
            {
                AwarenessState.Glimpsed => EventKind.TargetGlimpsed,
                AwarenessState.Noticed => EventKind.TargetNoticed,
                AwarenessState.Lost => EventKind.TargetEscaped,
                _ => EventKind.TargetForgotten,
            };
            World!.Raise(kind, this, target);
        }

        internal void LoseAll()
        {
            foreach (ref View view in views.Span) SetSeen(ref view, false);
            views.Clear();
        }

        internal void ForgetAll()
        {
            foreach (KeyValuePair<ulong, WorldBody> entry in known) World!.Raise(EventKind.TargetForgotten, this, entry.Value);
            known.Clear();
        }

        private protected override void OnEnter(World world)
        {
            (DueAt, servedBefore) = (0, false);
            world.Sight.Add(this);
        }

        private protected override void OnExit(World world)
        {
            LoseAll();
            ForgetAll();
            world.Sight.Remove(this);
        }

        void Merge(View view, in Sighting sighting, double now)
        {
            float least = view.Seen ? MinVisibility - Math.Min(MinVisibility / 2, SamplingMargin) : MinVisibility;
            bool shows = sighting.VisibleFraction > 0 && sighting.VisibleFraction >= least;
            if (view.Shows && !shows) view.HiddenSince = now;
            (view.Sighting, view.Shows) = (sighting, shows);
            if (shows) SetSeen(ref view, true);
            if (view.Seen || sighting.SilhouetteSamples > 0) merged.Add(view);
        }

        void SetSeen(ref View view, bool seen)
        {
            if (view.Seen == seen) return;
            view.Seen = seen;
            view.Target.SeenBy += seen ? 1 : -1;
            World!.Raise(seen ? EventKind.TargetSeen : EventKind.TargetLost, this, view.Target);
        }

        int IndexOf(WorldBody target) => Find(target.Whole);

        int Find(WorldBody target)
        {
            int low = 0, high = views.Count;
            while (low < high)
            {
                int middle = (low + high) / 2;
                if (views[middle].Target.Id < target.Id) low = middle + 1;
                else high = middle;
            }
            return low < views.Count && views[low].Target == target ? low : -1;
        }
    }
}
