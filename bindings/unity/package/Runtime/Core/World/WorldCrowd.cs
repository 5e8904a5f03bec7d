#nullable enable
using System;
using System.Numerics;

namespace Seeway.Core
{
    /// <summary>Many agents of one kind, in the game's own arrays. They and the world's other agents avoid each other.</summary>
    public sealed class WorldCrowd : Member
    {
        // An agent near its goal aims to cover what is left in this many seconds.
        const float ArrivalTime = 0.5f;

        /// <summary>The size, limits and priority that they share.</summary>
        public Agent Agent;

        readonly Rows<Agent> rows = new Rows<Agent>();
        readonly Rows<AgentMotion> motions = new Rows<AgentMotion>();
        bool stepped;

        public WorldCrowd(object? owner = null) : base(owner) { }

        public uint Layers { get; set; } = 1;
        /// <summary>The layers that they avoid.</summary>
        public uint Mask { get; set; } = uint.MaxValue;

        internal ReadOnlySpan<Agent> Rows => rows.Span;

        /// <summary>Before a step: where the agents are, and how they would like to move.</summary>
        public void Prefer(ReadOnlySpan<Vector3> positions, ReadOnlySpan<Vector3> velocities, ReadOnlySpan<Vector3> preferredVelocities)
        {
            CheckLength(positions.Length, preferredVelocities.Length, nameof(preferredVelocities));
            Fill(positions, velocities);
            for (int i = 0; i < positions.Length; i++) rows[i].PreferredVelocity = preferredVelocities[i];
        }

        /// <summary>Before a step: where the agents are, and the points that they head straight for.</summary>
        public void Seek(ReadOnlySpan<Vector3> positions, ReadOnlySpan<Vector3> velocities, ReadOnlySpan<Vector3> goals)
        {
            CheckLength(positions.Length, goals.Length, nameof(goals));
            Fill(positions, velocities);
            for (int i = 0; i < positions.Length; i++)
            {
                Vector3 way = goals[i] - positions[i];
                float distance = way.Length();
                rows[i].GoalDistance = distance;
                rows[i].PreferredVelocity = distance == 0 ? default : way * Math.Min(Agent.MaxSpeed / distance, 1 / ArrivalTime);
            }
        }

        /// <summary>In every frame, after the world's step: takes new velocities if there are any, and moves the agents by theirs.</summary>
        public void Move(float dt, Span<Vector3> positions, Span<Vector3> velocities)
        {
            CheckLength(positions.Length, velocities.Length, nameof(velocities));
            int fresh = stepped ? Math.Min(motions.Count, velocities.Length) : 0;
            stepped = false;
            for (int i = 0; i < fresh; i++) velocities[i] = motions[i].Velocity;
            for (int i = 0; i < positions.Length; i++) positions[i] += velocities[i] * dt;
        }

        public bool IsBlocked(int index) => (uint)index < motions.Count && (motions[index].Flags & MotionFlags.Blocked) != 0;

        internal void Take(World world, ReadOnlySpan<AgentMotion> result)
        {
            motions.Set(result);
            stepped = true;
            int invalid = 0;
            while (invalid < result.Length && (result[invalid].Flags & MotionFlags.Invalid) == 0) invalid++;
            if (invalid < result.Length && !Refused) world.Raise(EventKind.Refused, this, message: CrowdKeeper.Explain($"agent {invalid}", rows[invalid]));
            Refused = invalid < result.Length;
            world.Raise(EventKind.Stepped, this);
        }

        private protected override void OnEnter(World world) => world.Steering.Crowds.Add(this);

        private protected override void OnExit(World world)
        {
            rows.Clear();
            motions.Clear();
            world.Steering.Crowds.Remove(this);
        }

        static void CheckLength(int positions, int length, string name)
        {
            if (length != positions) throw new ArgumentException($"there are {length} {name} for {positions} positions", name);
        }

        void Fill(ReadOnlySpan<Vector3> positions, ReadOnlySpan<Vector3> velocities)
        {
            if (World == null) throw new InvalidOperationException("the crowd is in no world; add it to one first");
            CheckLength(positions.Length, velocities.Length, nameof(velocities));
            Agent row = Agent;
            (row.Layers, row.IgnoredLayers) = (Masks.OfObstacle(Layers), Masks.Unavoided(Mask));
            rows.Resize(positions.Length);
            for (int i = 0; i < positions.Length; i++)
            {
                (row.Id, row.Position, row.Velocity) = (Id << 32 | (uint)i, positions[i], velocities[i]);
                rows[i] = row;
            }
        }
    }
}
