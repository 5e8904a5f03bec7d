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

        Vector3? lastPosition;

        public WorldAgent(object? owner = null) : base(owner) { }

        public uint Layers { get; set; } = 1;
        /// <summary>The layers that it avoids.</summary>
        public uint Mask { get; set; } = uint.MaxValue;
        public bool IsBlocked { get; private set; }

        internal Agent Row(float sinceLastStep)
        {
            Agent row = Agent;
            (row.Id, row.Layers, row.IgnoredLayers) = (Id << 32, Masks.OfObstacle(Layers), Masks.Unavoided(Mask));
            if ((row.Flags & AgentFlags.Driven) != 0 && lastPosition is Vector3 last) row.Velocity = (row.Position - last) / sinceLastStep;
            lastPosition = row.Position;
            return row;
        }

        internal void Take(World world, in AgentMotion motion)
        {
            Agent.Velocity = motion.Velocity;
            bool blocked = (motion.Flags & MotionFlags.Blocked) != 0;
            if (blocked && !IsBlocked) world.Raise(EventKind.Blocked, this);
            IsBlocked = blocked;
            bool invalid = (motion.Flags & MotionFlags.Invalid) != 0;
            if (invalid && !Refused) world.Raise(EventKind.Refused, this, message: CrowdKeeper.Explain("the agent", Agent));
            Refused = invalid;
        }

        private protected override void OnEnter(World world) => world.Steering.Agents.Add(this);

        private protected override void OnExit(World world)
        {
            (lastPosition, Agent.Velocity, IsBlocked) = (null, default, false);
            world.Steering.Agents.Remove(this);
        }
    }
}
