#nullable enable
using System.Numerics;

namespace Seeway.Core
{
    /// <summary>One agent in a world. It has <see cref="EventKind.VelocityComputed"/> in every frame, at any rate of steps.</summary>
    public sealed class WorldAgent : Member
    {
        /// <summary>
        /// The world fills in the id and the layers. A step writes the velocity, which the game may correct before the next;
        /// that of a driven agent is measured from its positions.
        /// </summary>
        public Agent Agent;

        bool stepped;

        public WorldAgent(object? owner = null) : base(owner) { }

        public uint Layers { get; set; } = 1;
        /// <summary>The layers that it avoids.</summary>
        public uint Mask { get; set; } = uint.MaxValue;
        /// <summary>The areas that it may navigate on.</summary>
        public uint AreaMask { get; set; } = uint.MaxValue;
        /// <summary>Those of its last motion.</summary>
        public MotionFlags Flags { get; private set; }
        public bool IsBlocked => (Flags & MotionFlags.Blocked) != 0;

        /// <summary>What is left of its path. It is good until the world is next asked for one.</summary>
        public Route GetPath() => stepped ? World!.Steering.Crowd.PathOf(Id << 32) : default;

        /// <summary>For the frames between steps: takes a new upward part of its preferred velocity at once, so that a jump is not late.</summary>
        public void Rise(Vector3 preferredVelocity)
        {
            if (!stepped || (Agent.Flags & (AgentFlags.Driven | AgentFlags.Navigates | AgentFlags.Seeks)) != 0) return;
            bool zUp = World!.IsZUp;
            ref float velocity = ref zUp ? ref Agent.Velocity.Z : ref Agent.Velocity.Y, preferred = ref zUp ? ref Agent.PreferredVelocity.Z : ref Agent.PreferredVelocity.Y;
            float now = zUp ? preferredVelocity.Z : preferredVelocity.Y;
            if (now != preferred && float.IsFinite(now)) (velocity, preferred) = (now - (preferred - velocity), now);
        }

        internal void WriteRow(out Agent row)
        {
            row = Agent;
            (row.Id, row.Layers, row.IgnoredLayers) = (Id << 32, Masks.OfObstacle(Layers), Masks.Unavoided(Mask, AreaMask));
        }

        /// <summary>Returns the motion's flags.</summary>
        internal MotionFlags Take(in AgentMotion motion)
        {
            (Agent.Velocity, Flags, stepped) = (motion.Velocity, motion.Flags, motion.Id != 0 && (motion.Flags & MotionFlags.Invalid) == 0);
            return motion.Flags;
        }

        /// <summary>After a load, the library need not know it until its next step.</summary>
        internal void DropMotion() => (Flags, stepped) = (default, false);

        private protected override void OnEnter(World world) => world.Steering.Add(this);

        private protected override void OnExit(World world)
        {
            (Agent.Velocity, Flags, stepped) = (default, default, false);
            world.Steering.Remove(this);
        }
    }
}
