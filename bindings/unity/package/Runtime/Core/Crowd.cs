#nullable enable
using System;

namespace Seeway.Core
{
    /// <summary>
    /// Agents that avoid each other and walls. A span that a method returns is good until the next such call,
    /// so let one thread use it at a time.
    /// </summary>
    public sealed unsafe partial class Crowd : Handle
    {
        readonly Rows<Candidate> candidates = new Rows<Candidate>();
        readonly Rows<byte> saved = new Rows<byte>();

        public Crowd(Context context, CrowdOptions options = default) : base(context)
        {
            if (context == null) throw new ArgumentNullException(nameof(context));
            options.StructSize = (uint)sizeof(CrowdOptions);
            ulong handle;
            Check(Native.seeway_crowd_create(context.Value, &options, &handle));
            Value = handle;
        }

        /// <summary>Adds walls, or replaces those with the same ids.</summary>
        public void SetWalls(ReadOnlySpan<Wall> walls) => Check(TrySetWalls(walls));

        public void RemoveWalls(ReadOnlySpan<ulong> ids) => Remove(ids, static (crowd, rows) => Native.seeway_walls_remove(crowd, &rows));

        /// <summary>Chooses the next velocity of the whole crowd, and writes a motion for each agent, in their order.</summary>
        public void Step(float dt, ReadOnlySpan<Agent> agents, Span<AgentMotion> motions)
        {
            fixed (Agent* agentData = agents)
            fixed (AgentMotion* motionData = motions)
            {
                var step = new RawStep { StructSize = (uint)sizeof(RawStep), Dt = dt, Agents = RawIn.Of(agentData, agents.Length) };
                var results = new RawStepResults { StructSize = (uint)sizeof(RawStepResults), Motions = RawOut.Of(motionData, motions.Length) };
                Check(Native.rvo_step(Value, &step, &results));
            }
        }

        /// <summary>Explains the last step for one of its agents.</summary>
        public Choice Explain(ulong id)
        {
            while (true)
            {
                fixed (Candidate* data = candidates.Items)
                {
                    var raw = new RawChoice { StructSize = (uint)sizeof(RawChoice), Candidates = RawOut.Of(data, candidates.Items.Length) };
                    if (!Filled(Native.seeway_crowd_explain(Value, id, &raw), raw.Candidates, candidates)) continue;
                    return new Choice { Intent = raw.Intent, Winner = raw.Winner, Velocity = raw.Velocity, Candidates = candidates.Span };
                }
            }
        }

        /// <summary>Its options, walls, regions, links and memory of its agents.</summary>
        public ReadOnlySpan<byte> Save() => Save(withWalls: true);

        /// <summary>The same without the walls, regions and links. Loading it keeps the crowd's own.</summary>
        public ReadOnlySpan<byte> SaveAgents() => Save(withWalls: false);

        public void Load(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* data = bytes)
            {
                var rows = RawIn.Of(data, bytes.Length);
                Check(Native.seeway_crowd_load(Value, &rows));
            }
        }

        internal Status TrySetWalls(ReadOnlySpan<Wall> walls)
        {
            fixed (Wall* data = walls)
            {
                var rows = RawIn.Of(data, walls.Length);
                return Native.seeway_walls_set(Value, &rows);
            }
        }

        private protected override void Destroy(ulong handle) => Native.seeway_crowd_destroy(handle);

        void Remove(ReadOnlySpan<ulong> ids, Func<ulong, RawIn, Status> remove)
        {
            fixed (ulong* data = ids) Check(remove(Value, RawIn.Of(data, ids.Length)));
        }

        ReadOnlySpan<byte> Save(bool withWalls)
        {
            while (true)
            {
                fixed (byte* data = saved.Items)
                {
                    var output = RawOut.Of(data, saved.Items.Length);
                    Status status = withWalls ? Native.seeway_crowd_save(Value, &output) : Native.seeway_crowd_save_agents(Value, &output);
                    if (Filled(status, output, saved)) return saved.Span;
                }
            }
        }
    }
}
