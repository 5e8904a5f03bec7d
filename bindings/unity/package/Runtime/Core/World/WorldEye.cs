#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Seeway.Core
{
    /// <summary>An observer in a world, with what it sees and knows. When it leaves, it loses and forgets all of that.</summary>
    public sealed class WorldEye : Member
    {
        // The library takes 0 for a default. Here, a MinVisibility of 0 means any share, and a grid's side of 0 is an observer's.
        const float AnyShare = 1e-30f;
        const uint GridSide = 128;

        /// <summary>The world fills in the id, the body and the layers.</summary>
        public Observer Observer;

        // What its events have said so far, by body. They name targets that have since left, and answer CanSee with no call.
        readonly SortedList<ulong, WorldBody> seen = new SortedList<ulong, WorldBody>(), known = new SortedList<ulong, WorldBody>();

        public WorldEye(object? owner = null) : base(owner) { }

        /// <summary>Its own character, which neither blocks it nor is reported to it.</summary>
        public WorldBody? Body { get; set; }
        public uint TargetMask { get; set; } = uint.MaxValue;
        /// <summary>What is on none of these layers does not block it, unless it is a target that it looks for.</summary>
        public uint OccluderMask { get; set; } = uint.MaxValue;
        /// <summary>Targets on any of these layers hide nothing from it, though it may report them.</summary>
        public uint SeeThroughMask { get; set; }
        /// <summary>The share of a target that must show for it to be seen. It then stays seen with a little less.</summary>
        public float MinVisibility { get; set; }
        public float UpdateInterval { get; set; }
        /// <summary>How long a target stays seen after it has stopped showing.</summary>
        public float LoseDelay { get; set; }
        /// <summary>It sees nothing, and what it knows fades as usual.</summary>
        public bool Closed { get; set; }
        /// <summary>It takes no turn, and what it last saw holds.</summary>
        public bool Paused { get; set; }

        public bool CanSee(WorldBody target)
        {
            World?.Sight.SendDepartures();
            return target.Whole.Home == World && seen.ContainsKey(target.Whole.Id);
        }

        /// <summary>The latest sighting of a target; all zeros if it is out of view.</summary>
        public Sighting SightingOf(WorldBody target) => StateFor(target, StateLists.Sightings)?.SightingOf(Id, target.Whole.Id) ?? default;

        /// <summary>Replaces the list's contents.</summary>
        public void GetSeenTargets(List<WorldBody> targets)
        {
            World?.Sight.SendDepartures();
            targets.Clear();
            for (int i = 0; i < seen.Count; i++) targets.Add(seen.Values[i]);
        }

        /// <summary>The targets that it has any awareness of, seen or not. It replaces the list's contents.</summary>
        public void GetKnownTargets(List<WorldBody> targets)
        {
            targets.Clear();
            if (World is not { IsDisposed: false } world) return;
            foreach (ref readonly Memory memory in world.Sight.StateWith(StateLists.Memories).MemoriesOf(Id))
            {
                if ((Recall(memory.Body) ?? world.Sight.FindTarget(memory.Body)) is WorldBody target) targets.Add(target);
            }
        }

        /// <summary>What it knows of a target; all zeros if nothing.</summary>
        public Memory MemoryOf(WorldBody target) => StateFor(target, StateLists.Memories)?.MemoryOf(Id, target.Whole.Id) ?? default;

        /// <summary>Adds to its awareness of a target at the next look, as a noise would. Below zero, it calms.</summary>
        public void Alert(WorldBody target, float level, Vector3 position)
        {
            if (!target.Whole.IsTarget) throw new ArgumentException("scenery is not a target", nameof(target));
            if (World == null || target.BodyIn(World) is not (> 0 and ulong body)) return;
            if (!float.IsFinite(level) || !(position.Length() <= Limits.MaxCoordinate))
            {
                throw new ArgumentException($"an alert has the level {level} and the position {position}; both must be finite, and the position within {Limits.MaxCoordinate}");
            }
            World.Sight.Alert(target.Whole, new Stimulus { Observer = Id, Body = body, Level = level, Position = position });
        }

        internal void WriteRow(World world, ref RawEye row)
        {
            row.Id = Id;
            row.Body = Body?.BodyIn(world) ?? 0;
            row.TargetLayers = TargetMask;
            row.IgnoredLayers = Masks.Unseen(TargetMask, OccluderMask);
            row.SeeThroughLayers = SeeThroughMask;
            row.Position = Observer.Position;
            row.Forward = Observer.Forward;
            row.Up = Observer.Up;
            row.FovX = Observer.FovX;
            row.FovY = Observer.FovY;
            row.MinRange = Observer.MinRange;
            row.MaxRange = Observer.MaxRange;
            row.Width = Observer.RaysPerTarget == 0 && Observer.Width == 0 ? GridSide : Observer.Width;
            row.Height = Observer.Height;
            row.RaysPerTarget = Observer.RaysPerTarget;
            row.Alertness = Observer.Alertness;
            row.UpdateInterval = Finite(UpdateInterval);
            row.MinVisibility = MinVisibility == 0 ? AnyShare : MinVisibility;
            row.LoseDelay = Finite(LoseDelay);
            row.Flags = Paused ? RawEyeFlags.Paused : RawEyeFlags.None;
            // To the library, no target layers are all of them.
            if (Closed || TargetMask == 0) row.Flags |= RawEyeFlags.Closed;
            if ((Observer.Flags & ObserverFlags.Explained) != 0) row.Flags |= RawEyeFlags.Explained;
            if ((Observer.Flags & ObserverFlags.Adaptive) == 0) row.Flags |= RawEyeFlags.Exact;
        }

        /// <summary>The target with this id, if it is seen or known.</summary>
        internal WorldBody? Recall(ulong body) => seen.TryGetValue(body, out WorldBody? target) || known.TryGetValue(body, out target) ? target : null;

        /// <summary>Takes note of one of its events.</summary>
        internal void Note(EventKind kind, ulong body, WorldBody target)
        {
            switch (kind)
            {
                case EventKind.TargetSeen:
                    seen[body] = target;
                    target.SeenBy++;
                    break;
                case EventKind.TargetLost:
                    if (seen.Remove(body)) target.SeenBy--;
                    break;
                case EventKind.TargetForgotten:
                    known.Remove(body);
                    break;
                default:
                    known[body] = target;
                    break;
            }
        }

        /// <summary>Gives the last events that the library cannot, because its context has ended.</summary>
        internal void RaiseLastEvents(World world)
        {
            for (int i = 0; i < seen.Count; i++) world.Events.Add(EventKind.TargetLost, this, seen.Values[i]);
            for (int i = 0; i < known.Count; i++) world.Events.Add(EventKind.TargetForgotten, this, known.Values[i]);
            ClearNotes();
        }

        internal void ClearNotes()
        {
            for (int i = 0; i < seen.Count; i++) seen.Values[i].SeenBy--;
            seen.Clear();
            known.Clear();
        }

        private protected override void OnEnter(World world) => world.Sight.Add(this);

        private protected override void OnExit(World world) => world.Sight.Remove(this);

        /// <summary>A game may mean "for ever", but the library takes only finite times.</summary>
        static float Finite(float seconds) => seconds > float.MaxValue ? float.MaxValue : seconds;

        WorldState? StateFor(WorldBody target, StateLists list) => World is { IsDisposed: false } && target.Whole.Home == World ? World.Sight.StateWith(list) : null;
    }
}
