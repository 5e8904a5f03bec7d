#nullable enable
using System;
using System.Collections.Generic;

namespace Seeway.Core
{
    /// <summary>Geometry in a world: a target, which eyes report, or scenery, which only blocks.</summary>
    public sealed class WorldBody : Member
    {
        readonly List<Part> parts = new List<Part>();
        WorldBody? partOf;
        ulong wholeId;
        bool reported, isPart;
        uint layers = 1;
        float transparency, weight = 1, light;

        public WorldBody(bool isTarget, object? owner = null) : base(owner) => IsTarget = isTarget;

        public bool IsTarget { get; }
        /// <summary>Whether some eye sees it.</summary>
        public bool IsSeen
        {
            get
            {
                WorldBody whole = Whole;
                whole.Home?.Sight.SendDepartures();
                return whole.SeenBy > 0;
            }
        }
        /// <summary>On none, it is not there.</summary>
        public uint Layers { get => layers; set => Change(ref layers, value); }
        public float Transparency { get => transparency; set => Change(ref transparency, value); }
        /// <summary>What its samples count for, beside the other parts of the same target.</summary>
        public float Weight { get => weight; set => Change(ref weight, value); }
        public float Light { get => light; set => Change(ref light, value); }

        /// <summary>
        /// The target that this is reported as, such as the person that a head belongs to. That one may be part of another in turn.
        /// Links that lead into a loop count for nothing.
        /// </summary>
        public WorldBody? PartOf
        {
            get => partOf;
            set
            {
                if (partOf == value) return;
                partOf = value;
                isPart &= value != null;
                if (value != null) World?.Scene.Linked.Add(this);
                else World?.Scene.Linked.Remove(this);
                MarkParts();
            }
        }

        internal int SeenBy { get; set; }

        /// <summary>The end of its links. A second walker at half the speed is met only in a loop.</summary>
        internal WorldBody Whole
        {
            get
            {
                WorldBody end = this, slow = this;
                for (bool second = false; end.partOf != null; second = !second)
                {
                    end = end.partOf;
                    if (end == slow) return this;
                    if (second) slow = slow.partOf!;
                }
                return end;
            }
        }

        /// <summary>The world that gave it its id. Eyes there still remember it after it has been away.</summary>
        internal World? Home { get; private set; }

        /// <summary>Adds a mesh of this body's world, or with none, a part for <see cref="Part.SetCapsule"/>.</summary>
        public Part AddPart(SceneMesh? mesh = null)
        {
            var part = new Part(World ?? throw new InvalidOperationException("the body is in no world; add it to one first"), this, mesh);
            parts.Add(part);
            return part;
        }

        /// <summary>Leaving the world does this too.</summary>
        public void ClearParts()
        {
            foreach (Part part in parts) part.End();
            parts.Clear();
        }

        /// <summary>
        /// Makes every eye lose and forget it, so that no later event names it. Call it when the engine's object is destroyed.
        /// A target that is only removed from its world is lost, and fades from memory.
        /// </summary>
        public void Forget()
        {
            if (IsTarget) Home?.Sight.Forget(Id);
        }

        /// <summary>Its id as a body, which others may need before it has entered.</summary>
        internal ulong BodyIn(World world) => Whole.IsTarget ? Whole.IdIn(world) : 0;

        internal ulong OwnIdIn(World world) => IdIn(world);

        /// <summary>The parts of a target that is not in the world only block.</summary>
        internal bool IsReportedIn(World world) => Whole is { IsTarget: true } whole && whole.World == world;

        /// <summary>Any link on the way to its whole may change, and the whole may leave or change worlds, with no word to its parts.</summary>
        internal void FollowWhole(World world)
        {
            Change(ref wholeId, BodyIn(world));
            Change(ref reported, IsReportedIn(world));
            bool wasPart = isPart;
            isPart = Whole != this;
            if (IsTarget && isPart && !wasPart) world.Sight.Lose(Id);
        }

        private protected override ulong IdIn(World world)
        {
            if (Home == world) return Id;
            if (World != null && World != world) return 0;
            Forget();
            Home = world;
            return Id = world.NextId();
        }

        private protected override void OnEnter(World world)
        {
            if (IsTarget) world.Sight.Targets.Add(Id, this);
            if (partOf != null) world.Scene.Linked.Add(this);
        }

        private protected override void OnExit(World world)
        {
            ClearParts();
            world.Scene.Linked.Remove(this);
            if (!IsTarget) return;
            world.Sight.Targets.Remove(Id);
            world.Sight.Lose(Id);
        }

        void Change<T>(ref T field, T value) where T : struct, IEquatable<T>
        {
            if (field.Equals(value)) return;
            field = value;
            MarkParts();
        }

        void MarkParts()
        {
            foreach (Part part in parts) part.Mark();
        }
    }
}
