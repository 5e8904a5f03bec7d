#nullable enable
using System.Collections.Generic;

namespace Seeway.Core
{
    /// <summary>
    /// Gathers a world's agents and walls for each step, and hands out the motions.
    /// The high half of an agent's or a wall's id is its member's id, and the low half its number in that member.
    /// </summary>
    internal sealed class CrowdKeeper
    {
        readonly World world;
        readonly Roster<WorldAgent> agents = new Roster<WorldAgent>();
        readonly Roster<WorldCrowd> crowds = new Roster<WorldCrowd>();
        readonly Dictionary<ulong, Member> memberById = new Dictionary<ulong, Member>();
        readonly Rows<Agent> rows = new Rows<Agent>();
        readonly Rows<AgentMotion> motions = new Rows<AgentMotion>();
        // The library's answer for a frame of this dt. It holds until the next step or change of options.
        (float Dt, bool IsDue) asked;
        bool refused;

        public CrowdKeeper(World world) => (this.world, Crowd) = (world, new Crowd(world.Context));

        public Crowd Crowd { get; }
        public Roster<WorldWalls> Walls { get; } = new Roster<WorldWalls>();
        public Rows<ulong> WallRemovals { get; } = new Rows<ulong>();

        /// <summary>The last step had no agents. The next then has no velocities to hold, and needs no call unless it has some.</summary>
        bool IsEmpty => rows.Count == 0;

        public void Add(WorldAgent agent)
        {
            agents.Add(agent);
            memberById.Add(agent.Id, agent);
        }

        public void Add(WorldCrowd crowd)
        {
            crowds.Add(crowd);
            memberById.Add(crowd.Id, crowd);
        }

        public void Remove(WorldAgent agent)
        {
            agents.Remove(agent);
            memberById.Remove(agent.Id);
        }

        public void Remove(WorldCrowd crowd)
        {
            crowds.Remove(crowd);
            memberById.Remove(crowd.Id);
        }

        public void AskAgain() => asked = default;

        /// <summary>After a load.</summary>
        public void DropMotions()
        {
            foreach (WorldAgent agent in agents) agent.DropMotion();
            foreach (WorldCrowd crowd in crowds) crowd.DropMotions();
            AskAgain();
        }

        public bool IsDue(float dt)
        {
            if (!(dt > 0)) return false;
            if (memberById.Count == 0 && IsEmpty) return true;
            if (asked.Dt != dt) asked = (dt, world.Handle.IsStepDue(dt));
            return asked.IsDue;
        }

        public void Step(float dt)
        {
            if (dt == 0) return;
            if (IsDue(dt))
            {
                SendWalls();
                StepAgents(dt);
            }
            else
            {
                world.Accepted(world.Handle.TryStep(dt, default, default), null, ref refused);
            }
            AskAgain();
            foreach (WorldAgent agent in agents) world.Events.Add(EventKind.VelocityComputed, agent);
        }

        /// <summary>The agents of a crowd have no event of their own, and only the first bad one is named.</summary>
        public void HandleEvent(ref RawEvent happened)
        {
            if (!memberById.TryGetValue(happened.Subject >> 32, out Member? member)) return;
            if (member is WorldAgent agent)
            {
                if (happened.Kind == RawEventKind.Refused) Refuse(agent, "the agent", agent.Agent, ref happened);
                else world.Events.Add(KindOf(happened.Kind), agent, position: happened.Position);
            }
            else if (happened.Kind == RawEventKind.Refused && !member.Refused)
            {
                int index = ((WorldCrowd)member).IndexOf(happened.Subject);
                Refuse(member, $"agent {index}", ((WorldCrowd)member).Rows[index], ref happened);
                member.Refused = true;
            }
        }

        static EventKind KindOf(RawEventKind kind) => kind switch
        {
            RawEventKind.Settled => EventKind.Settled,
            RawEventKind.NoPath => EventKind.NoPath,
            _ => EventKind.Blocked,
        };

        void Refuse(Member member, string who, in Agent row, ref RawEvent happened) =>
            world.Refuse(member, $"{who}, at {row.Position} with radius {row.Radius}, is left out of the crowd: {happened.ReasonText()}");

        void SendWalls()
        {
            foreach (WorldWalls walls in Walls) walls.Send(world, Crowd);
            if (WallRemovals.Count > 0) Crowd.RemoveWalls(WallRemovals.Span);
            WallRemovals.Clear();
        }

        void StepAgents(float dt)
        {
            bool wasEmpty = IsEmpty;
            rows.Resize(agents.Count);
            for (int i = 0; i < agents.Count; i++) agents[i].WriteRow(out rows[i]);
            foreach (WorldCrowd crowd in crowds) rows.AddRange(crowd.Rows);
            if (wasEmpty && IsEmpty) return;
            motions.Resize(rows.Count);
            // If the whole step fails, everybody stops.
            if (!world.Accepted(world.Handle.TryStep(dt, rows.Span, motions.Span), null, ref refused)) motions.Span.Clear();

            int next = 0;
            MotionFlags any = MotionFlags.None;
            foreach (WorldAgent agent in agents) any |= agent.Take(motions[next++]);
            foreach (WorldCrowd crowd in crowds)
            {
                any |= crowd.Take(motions.Span.Slice(next, crowd.Rows.Length));
                next += crowd.Rows.Length;
            }
            // A step's events are all about motions with flags.
            if (any != MotionFlags.None) world.TakeEvents();
            foreach (WorldCrowd crowd in crowds) world.Events.Add(EventKind.Stepped, crowd);
        }
    }
}
