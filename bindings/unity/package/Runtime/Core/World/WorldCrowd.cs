#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Seeway.Core
{
    /// <summary>Many agents of one kind, in the game's own arrays. They and the world's other agents avoid each other.</summary>
    public sealed class WorldCrowd : Member
    {
        /// <summary>The size, limits, priority and goal radius that they share.</summary>
        public Agent Agent;

        readonly Rows<Agent> rows = new Rows<Agent>();
        readonly Rows<AgentMotion> motions = new Rows<AgentMotion>();
        // What the library knows each agent by, so that one keeps its memory when its index changes.
        readonly Rows<uint> numbers = new Rows<uint>();
        uint nextNumber;
        bool stepped;

        public WorldCrowd(object? owner = null) : base(owner) { }

        public uint Layers { get; set; } = 1;
        /// <summary>The layers that they avoid.</summary>
        public uint Mask { get; set; } = uint.MaxValue;
        /// <summary>The areas that they may navigate on.</summary>
        public uint AreaMask { get; set; } = uint.MaxValue;
        /// <summary>A radius for each agent. Those past its end have the shared one.</summary>
        public List<float>? Radii { get; set; }
        /// <summary>A top speed for each agent, likewise.</summary>
        public List<float>? MaxSpeeds { get; set; }

        internal ReadOnlySpan<Agent> Rows => rows.Span;
        internal ReadOnlySpan<uint> Numbers => numbers.Span;

        /// <summary>Before a step: where the agents are, and how they would like to move.</summary>
        public void Prefer(ReadOnlySpan<Vector3> positions, ReadOnlySpan<Vector3> velocities, ReadOnlySpan<Vector3> preferredVelocities)
        {
            CheckLength(positions.Length, preferredVelocities.Length, nameof(preferredVelocities));
            Fill(positions, velocities);
            for (int i = 0; i < positions.Length; i++) rows[i].PreferredVelocity = preferredVelocities[i];
        }

        /// <summary>
        /// Before a step: where the agents are, and their goals. They head straight for those along the ground, unless
        /// the shared agent has <see cref="AgentFlags.Navigates"/>. An infinite goal is none.
        /// </summary>
        public void Seek(ReadOnlySpan<Vector3> positions, ReadOnlySpan<Vector3> velocities, ReadOnlySpan<Vector3> goals)
        {
            CheckLength(positions.Length, goals.Length, nameof(goals));
            Fill(positions, velocities);
            for (int i = 0; i < positions.Length; i++) rows[i].SetGoal(goals[i], AgentFlags.Seeks);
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

        /// <summary>Those of an agent's last motion.</summary>
        public MotionFlags FlagsOf(int index) => (uint)index < motions.Count ? motions[index].Flags : MotionFlags.None;

        public bool IsBlocked(int index) => (FlagsOf(index) & MotionFlags.Blocked) != 0;

        /// <summary>What is left of an agent's path. It is good until the world is next asked for one.</summary>
        public Route GetPath(int index) =>
            (uint)index < motions.Count && motions[index].Id != 0 && (FlagsOf(index) & MotionFlags.Invalid) == 0 ? World!.Steering.Crowd.PathOf(motions[index].Id) : default;

        /// <summary>For when the game has taken an agent out of its arrays, and moved those after it up by one.</summary>
        public void RemoveAt(int index)
        {
            numbers.RemoveAt(index);
            rows.RemoveAt(index);
            motions.RemoveAt(index);
        }

        /// <summary>After a load, each index stands for the agent that it stood for when the game was saved.</summary>
        internal void Renumber(ReadOnlySpan<uint> saved)
        {
            numbers.Set(saved);
            foreach (uint number in saved) nextNumber = Math.Max(nextNumber, number + 1);
        }

        /// <summary>After a load, the library need not know its agents until their next step.</summary>
        internal void DropMotions()
        {
            rows.Clear();
            motions.Clear();
        }

        internal int IndexOf(ulong id) => numbers.Span.IndexOf((uint)id);

        /// <summary>Returns the flags that any of its agents has.</summary>
        internal MotionFlags Take(ReadOnlySpan<AgentMotion> result)
        {
            motions.Set(result);
            stepped = true;
            MotionFlags any = MotionFlags.None;
            foreach (ref readonly AgentMotion motion in result) any |= motion.Flags;
            Refused &= (any & MotionFlags.Invalid) != 0;
            return any;
        }

        private protected override void OnEnter(World world) => world.Steering.Add(this);

        private protected override void OnExit(World world)
        {
            DropMotions();
            world.Steering.Remove(this);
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
            (row.Layers, row.IgnoredLayers) = (Masks.OfObstacle(Layers), Masks.Unavoided(Mask, AreaMask));
            rows.Resize(positions.Length);
            while (numbers.Count < positions.Length) numbers.Add(nextNumber++);
            numbers.Resize(positions.Length);
            for (int i = 0; i < positions.Length; i++)
            {
                (row.Id, row.Position, row.Velocity) = (Id << 32 | numbers[i], positions[i], velocities[i]);
                rows[i] = row;
            }
            for (int i = 0; i < Math.Min(Radii?.Count ?? 0, positions.Length); i++) rows[i].Radius = Radii![i];
            for (int i = 0; i < Math.Min(MaxSpeeds?.Count ?? 0, positions.Length); i++) rows[i].MaxSpeed = MaxSpeeds![i];
        }
    }
}
