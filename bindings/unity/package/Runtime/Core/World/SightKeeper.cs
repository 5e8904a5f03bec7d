#nullable enable
using System;
using System.Collections.Generic;

namespace Seeway.Core
{
    /// <summary>Keeps one batch open for a world's eyes and one for each query, and hands out their answers.</summary>
    internal sealed class SightKeeper
    {
        // Half of the context's tickets, so that the eyes always get theirs.
        const int MostOpenQueries = 32;

        readonly World world;
        readonly Dictionary<ulong, WorldEye> eyeById = new Dictionary<ulong, WorldEye>();
        readonly SightResults results = new SightResults();
        readonly Rows<Observer> served = new Rows<Observer>();
        readonly Rows<Sighting> sightings = new Rows<Sighting>();
        readonly Rows<Stimulus> stimuli = new Rows<Stimulus>();
        // The bodies of the stimuli, which need not be in the world.
        readonly Dictionary<ulong, WorldBody> sensed = new Dictionary<ulong, WorldBody>();
        readonly Rows<ulong> forgetful = new Rows<ulong>();
        // Targets that have left since the open batch began. One that is back may be anywhere.
        readonly HashSet<ulong> departed = new HashSet<ulong>();
        Awareness awareness;
        AwarenessOptions options;
        Ticket ticket;
        double now, began;
        bool memoriesRead, refused;

        public SightKeeper(World world) => (this.world, Batch, awareness) = (world, new BatchBuilder(world), new Awareness(world.Context));

        public BatchBuilder Batch { get; }
        public Roster<WorldEye> Eyes { get; } = new Roster<WorldEye>();
        public Dictionary<ulong, WorldBody> Targets { get; } = new Dictionary<ulong, WorldBody>();
        public List<WorldQuery> Queries { get; } = new List<WorldQuery>();

        public void Add(WorldEye eye)
        {
            Eyes.Add(eye);
            eyeById.Add(eye.Id, eye);
        }

        public void Remove(WorldEye eye)
        {
            Eyes.Remove(eye);
            eyeById.Remove(eye.Id);
            forgetful.Add(eye.Id);
        }

        public void Remove(WorldBody target)
        {
            Targets.Remove(target.Id);
            departed.Add(target.Id);
            foreach (WorldEye eye in Eyes) eye.Drop(target);
        }

        /// <summary>Otherwise an eye that cannot be served would go on seeing what it last saw.</summary>
        public void Blind(WorldEye eye)
        {
            eye.LoseAll();
            eye.ForgetAll();
            forgetful.Add(eye.Id);
        }

        public WorldEye? FindEye(ulong id) => eyeById.TryGetValue(id, out WorldEye? eye) ? eye : null;

        public void Alert(WorldEye eye, WorldBody target, in Stimulus stimulus)
        {
            // Checked here, where the caller can be told: in an update it would fail the others too.
            if (!float.IsFinite(stimulus.Level) || !(stimulus.Position.Length() <= 1e12f))
            {
                throw new ArgumentException($"an alert has the level {stimulus.Level} and the position {stimulus.Position}; both must be finite, and the position within 1e12");
            }
            if (eye.Refused) return;
            stimuli.Add(stimulus);
            sensed[stimulus.Body] = target;
        }

        public Memory MemoryOf(ulong observer, ulong body)
        {
            if (world.IsDisposed) return default;
            ReadOnlySpan<Memory> memories = memoriesRead ? awareness.LastMemories : awareness.Memories();
            memoriesRead = true;
            int low = 0, high = memories.Length;
            while (low < high)
            {
                int middle = (low + high) / 2;
                if (memories[middle].Observer < observer || (memories[middle].Observer == observer && memories[middle].Body < body)) low = middle + 1;
                else high = middle;
            }
            return low < memories.Length && memories[low].Observer == observer && memories[low].Body == body ? memories[low] : default;
        }

        public bool Wait(uint timeoutMs)
        {
            foreach (WorldQuery query in Queries)
            {
                if (!query.Ticket.IsNone && !world.Context.Wait(query.Ticket, timeoutMs)) return false;
            }
            return ticket.IsNone || world.Context.Wait(ticket, timeoutMs);
        }

        public void Look(float dt)
        {
            now += dt;
            if (!Bits.Same(options, world.AwarenessOptions)) RestartAwareness();
            served.Clear();
            sightings.Clear();
            if (!ticket.IsNone && Poll(ref ticket, null, ref refused)) Serve();
            foreach (WorldEye eye in Eyes) eye.LoseHidden(now);
            UpdateAwareness(dt);
            if (ticket.IsNone)
            {
                // Half a frame early is nearer to the eye's interval than half a frame late.
                (ticket, began) = (Batch.SubmitEyes(now + dt / 2, awareness), now);
                departed.Clear();
            }
            ServeQueries();
        }

        /// <summary>Returns whether there are results. The ticket is none once it has ended, with results or without.</summary>
        bool Poll(ref Ticket open, Member? source, ref bool wasRefused)
        {
            try
            {
                if (!world.Context.Poll(open, results)) return false;
                wasRefused = false;
            }
            catch (SeewayException failure)
            {
                world.Accepted(failure.Status, source, ref wasRefused);
                world.Context.Cancel(open);
            }
            open = default;
            return !wasRefused;
        }

        /// <summary>Eyes and targets may have left or changed since the batch began.</summary>
        void Serve()
        {
            ReadOnlySpan<Sighting> all = results.Sightings;
            int next = 0;
            foreach (ref readonly Observer row in results.Served)
            {
                WorldEye? eye = FindEye(row.Id);
                int first = sightings.Count;
                for (; next < all.Length && all[next].Observer == row.Id; next++)
                {
                    ulong body = all[next].Body;
                    if (eye != null && !departed.Contains(body) && Targets.TryGetValue(body, out WorldBody? target) && eye.Reports(target)) sightings.Add(all[next]);
                }
                if (eye == null || eye.Refused) continue;
                served.Add(row);
                eye.Serve(sightings.Span.Slice(first), began, now);
            }
        }

        void UpdateAwareness(float dt)
        {
            int kept = 0;
            foreach (Stimulus stimulus in stimuli.Span)
            {
                if (eyeById.ContainsKey(stimulus.Observer)) stimuli[kept++] = stimulus;
            }
            ReadOnlySpan<Stimulus> live = stimuli.Span.Slice(0, kept);
            stimuli.Resize(0);
            if (forgetful.Count > 0) awareness.Remove(forgetful.Span);
            forgetful.Clear();
            memoriesRead = false;
            foreach (ref readonly Memory change in awareness.Update(dt, served.Span, sightings.Span, live))
            {
                if (!Targets.TryGetValue(change.Body, out WorldBody? target)) sensed.TryGetValue(change.Body, out target);
                FindEye(change.Observer)?.Remember(change, target);
            }
            sensed.Clear();
        }

        void RestartAwareness()
        {
            options = world.AwarenessOptions;
            try
            {
                var next = new Awareness(world.Context, options);
                awareness.Dispose();
                awareness = next;
                foreach (WorldEye eye in Eyes) eye.ForgetAll();
            }
            catch (SeewayException failure)
            {
                world.Raise(EventKind.Refused, null, message: failure.Message);
            }
        }

        void ServeQueries()
        {
            for (int i = 0; i < Math.Min(Queries.Count, MostOpenQueries); i++)
            {
                WorldQuery query = Queries[i];
                bool answered = query.Ticket.IsNone ? !Batch.Submit(query) : Poll(ref query.Ticket, query, ref query.Refused) || query.Refused;
                if (!answered) continue;
                query.Answer(world, query.Refused ? default : results.Exposures);
                i--;
            }
        }
    }
}
