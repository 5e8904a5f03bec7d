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
        uint layers = 1;
        float transparency, weight = 1, light;

        public WorldBody(bool isTarget, object? owner = null) : base(owner) => IsTarget = isTarget;

        public bool IsTarget { get; }
        /// <summary>Whether some eye sees it.</summary>
        public bool IsSeen => Whole.SeenBy > 0;
        /// <summary>On none, it is not there.</summary>
        public uint Layers { get => layers; set => Change(ref layers, value); }
        public float Transparency { get => transparency; set => Change(ref transparency, value); }
        /// <summary>What its samples count for, beside the other parts of the same target.</summary>
        public float Weight { get => weight; set => Change(ref weight, value); }
        public float Light { get => light; set => Change(ref light, value); }

        /// <summary>The target that this is reported as, such as the person that a head belongs to.</summary>
        public WorldBody? PartOf
        {
            get => partOf;
            set
            {
                if (partOf == value) return;
                partOf = value;
                if (value != null) World?.Scene.Linked.Add(this);
                else World?.Scene.Linked.Remove(this);
                MarkParts();
            }
        }

        internal int SeenBy { get; set; }
        internal WorldBody Whole => partOf ?? this;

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

        /// <summary>Its id as a body, which others may need before it has entered.</summary>
        internal ulong BodyIn(World world) => Whole.IsTarget ? Whole.IdIn(world) : 0;

        /// <summary>Its whole gets another id when that changes worlds.</summary>
        internal void FollowWhole(World world) => Change(ref wholeId, BodyIn(world));

        private protected override ulong IdIn(World world)
        {
            if (Home == world) return Id;
            if (World != null && World != world) return 0;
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
            if (IsTarget) world.Sight.Remove(this);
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
