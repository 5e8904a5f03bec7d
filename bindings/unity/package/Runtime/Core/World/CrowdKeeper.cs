#nullable enable
using System;

namespace Seeway.Core
{
    /// <summary>Steps all of a world's agents as one crowd. An agent's or a wall's id is its member's, and then its index.</summary>
    internal sealed class CrowdKeeper
    {
        // However low the rate, no velocity is held for more seconds than this.
        const float LongestStep = 1;

        readonly World world;
        readonly Crowd crowd;
        readonly Rows<Agent> rows = new Rows<Agent>();
        readonly Rows<AgentMotion> motions = new Rows<AgentMotion>();
        float planned, elapsed;
        bool refused;

        public CrowdKeeper(World world) => (this.world, crowd) = (world, new Crowd(world.Context));

        public Roster<WorldAgent> Agents { get; } = new Roster<WorldAgent>();
        public Roster<WorldCrowd> Crowds { get; } = new Roster<WorldCrowd>();
        public Roster<WorldWalls> Walls { get; } = new Roster<WorldWalls>();
        public Rows<ulong> WallRemovals { get; } = new Rows<ulong>();

        public static string Explain(string who, in Agent row) =>
            $"{who} is left out of the crowd: its numbers must be finite, its radius above 0, and its sizes and limits not negative; it has " +
            $"position {row.Position}, velocity {row.Velocity}, preferred velocity {row.PreferredVelocity}, radius {row.Radius}, height {row.Height}, " +
            $"max speed {row.MaxSpeed}, max acceleration {row.MaxAcceleration}, goal distance {row.GoalDistance} and priority {row.Priority}";

        /// <summary>Velocities are safe only for the time that they were planned for, so a long frame brings the step forward.</summary>
        public bool IsDue(float dt) => dt > 0 && (planned - elapsed < dt / 2 || !(world.CrowdRate > 0));

        public void Step(float dt)
        {
            if (dt == 0) return;
            if (IsDue(dt))
            {
                float frames = world.CrowdRate > 0 ? MathF.Round(Math.Min(1 / world.CrowdRate, LongestStep) / dt) : 1;
                planned = Math.Max(frames, 1) * dt;
                SendWalls();
                StepAgents();
                elapsed = 0;
            }
            elapsed += dt;
            foreach (WorldAgent agent in Agents) world.Raise(EventKind.VelocityComputed, agent);
        }

        void SendWalls()
        {
            foreach (WorldWalls walls in Walls) walls.Send(world, crowd);
            if (WallRemovals.Count > 0) crowd.RemoveWalls(WallRemovals.Span);
            WallRemovals.Clear();
        }

        void StepAgents()
        {
            int before = rows.Count;
            rows.Resize(0);
            foreach (WorldAgent agent in Agents) rows.Add(agent.Row(elapsed));
            foreach (WorldCrowd group in Crowds)
            {
                int start = rows.Count;
                rows.Resize(start + group.Rows.Length);
                group.Rows.CopyTo(rows.Span.Slice(start));
            }
            if (rows.Count == 0 && before == 0) return;
            motions.Resize(rows.Count);
            // If the whole step fails, everybody stops.
            if (!world.Accepted(crowd.TryStep(planned, rows.Span, motions.Span), null, ref refused)) motions.Span.Clear();

            int next = 0;
            foreach (WorldAgent agent in Agents) agent.Take(world, motions[next++]);
            foreach (WorldCrowd group in Crowds)
            {
                group.Take(world, motions.Span.Slice(next, group.Rows.Length));
                next += group.Rows.Length;
            }
        }
    }
}
