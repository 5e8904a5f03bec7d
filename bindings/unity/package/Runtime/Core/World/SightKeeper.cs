#nullable enable
using System;
using System.Collections.Generic;

namespace Seeway.Core
{
    /// <summary>Gathers a world's eyes, smoke, lights and alerts for each look, and finds the members that its events name.</summary>
    internal sealed class SightKeeper
    {
        readonly World world;
        readonly Dictionary<ulong, WorldEye> eyeById = new Dictionary<ulong, WorldEye>();
        readonly Rows<RawEye> eyeRows = new Rows<RawEye>();
        readonly Rows<Smoke> smokeRows = new Rows<Smoke>();
        readonly Rows<SceneLight> lightRows = new Rows<SceneLight>();
        // The light of each row.
        readonly Rows<WorldLight> shining = new Rows<WorldLight>();
        readonly Rows<Stimulus> stimuli = new Rows<Stimulus>();
        // The bodies of the stimuli, which need not be in the world.
        readonly Dictionary<ulong, WorldBody> sensed = new Dictionary<ulong, WorldBody>();
        // Bodies wait here until somebody could tell, so that a whole squad leaves in one call.
        readonly Rows<ulong> lost = new Rows<ulong>(), forgotten = new Rows<ulong>();
        readonly WorldState state = new WorldState();
        // The lists of the state that are up to date, and those that the game has asked for since the last look.
        StateLists fresh, wanted;
        // Seconds. A world with no senses makes no call, and its clock catches up at the next.
        double unsentTime;
        bool refused;

        public SightKeeper(World world) => this.world = world;

        public Roster<WorldEye> Eyes { get; } = new Roster<WorldEye>();
        public Roster<WorldSmoke> Smoke { get; } = new Roster<WorldSmoke>();
        public Roster<WorldLight> Lights { get; } = new Roster<WorldLight>();
        public Dictionary<ulong, WorldBody> Targets { get; } = new Dictionary<ulong, WorldBody>();

        /// <summary>A list is read once after each change, and only while the game asks for it.</summary>
        public WorldState StateWith(StateLists list)
        {
            SendDepartures();
            Read(list);
            wanted |= list;
            return state;
        }

        public WorldEye? FindEye(ulong id) => eyeById.TryGetValue(id, out WorldEye? eye) ? eye : null;

        /// <summary>One that is in the world, or that an alert or a noise may have named since it left.</summary>
        public WorldBody? FindTarget(ulong id) =>
            Targets.TryGetValue(id, out WorldBody? target) || sensed.TryGetValue(id, out target) || world.Hearing.Noisy.TryGetValue(id, out target) ? target : null;

        public void Add(WorldEye eye)
        {
            Eyes.Add(eye);
            eyeById.Add(eye.Id, eye);
        }

        public void Remove(WorldEye eye)
        {
            if (world.IsDisposed)
            {
                eye.RaiseLastEvents(world);
            }
            else
            {
                world.Handle.RemoveEyes(stackalloc[] { eye.Id });
                world.TakeEvents();
            }
            Eyes.Remove(eye);
            eyeById.Remove(eye.Id);
        }

        public void Alert(WorldBody target, in Stimulus stimulus)
        {
            stimuli.Add(stimulus);
            sensed[stimulus.Body] = target;
        }

        public void Lose(ulong body) => lost.Add(body);

        public void Forget(ulong body)
        {
            forgotten.Add(body);
            world.Hearing.Forget(body);
            if (!sensed.Remove(body)) return;
            int kept = 0;
            foreach (Stimulus stimulus in stimuli.Span)
            {
                if (stimulus.Body != body) stimuli[kept++] = stimulus;
            }
            stimuli.Resize(kept);
        }

        /// <summary>Tells the library of the bodies that are to be lost or forgotten. It comes before anything that shows what eyes see.</summary>
        public void SendDepartures()
        {
            if (lost.Count + forgotten.Count == 0) return;
            if (world.IsDisposed)
            {
                foreach (WorldEye eye in Eyes) eye.RaiseLastEvents(world);
            }
            else if (Eyes.Count > 0)
            {
                if (lost.Count > 0) world.Handle.LoseBodies(lost.Span);
                if (forgotten.Count > 0) world.Handle.ForgetBodies(forgotten.Span);
                fresh = StateLists.None;
                world.TakeEvents();
            }
            lost.Clear();
            forgotten.Clear();
        }

        public void Look(float dt)
        {
            SendDepartures();
            unsentTime = Math.Min(unsentTime + dt, float.MaxValue);
            if (Eyes.Count > 0 || world.Queries.AnyOpen || world.Hearing.HasEars || world.Drawings.Any)
            {
                GatherRows();
                world.Hearing.GatherRows();
                world.Drawings.GatherRows();
                var frame = new RawFrame { Dt = (float)unsentTime, Darkness = 1 - world.AmbientLight, MaxRays = world.MaxRays };
                bool failed = world.Handle.TryLook(frame, eyeRows.Span, smokeRows.Span, lightRows.Span, stimuli.Span,
                    world.Hearing.Noises.Span, world.Hearing.EarRows.Span, world.Drawings.ConeRows.Span) < 0;
                if (failed && !refused) world.Refuse(null, $"the eyes cannot look, in an ambient_light of {world.AmbientLight}: {Native.LastError}");
                if (!failed) unsentTime = 0;
                (refused, fresh) = (failed, StateLists.None);
                world.TakeEvents();
                shining.Clear();
                // A game that asked in the last frame will ask again. Later on, the call would wait for a core beside the new batch.
                Read(wanted);
                wanted = StateLists.None;
            }
            stimuli.Clear();
            sensed.Clear();
            world.Hearing.DropNoises();
        }

        public void HandleEyeEvent(ref RawEvent happened)
        {
            if (FindEye(happened.Subject) is not WorldEye eye) return;
            if (happened.Kind == RawEventKind.Refused)
            {
                world.Refuse(eye, happened.ReasonText());
                return;
            }
            if ((eye.Recall(happened.Body) ?? FindTarget(happened.Body)) is not WorldBody target) return;
            EventKind kind = happened.Kind switch
            {
                RawEventKind.Seen => EventKind.TargetSeen,
                RawEventKind.Lost => EventKind.TargetLost,
                RawEventKind.Glimpsed => EventKind.TargetGlimpsed,
                RawEventKind.Noticed => EventKind.TargetNoticed,
                RawEventKind.Escaped => EventKind.TargetEscaped,
                _ => EventKind.TargetForgotten,
            };
            eye.Note(kind, happened.Body, target);
            world.Events.Add(kind, eye, target, position: happened.Position, amount: happened.Amount);
        }

        /// <summary>A bad light's row moves whenever one before it goes on or off, and the library then takes it for a new one.</summary>
        public void RefuseLight(int row, string reason)
        {
            if (!shining[row].Refused) world.Refuse(shining[row], reason);
            shining[row].Refused = true;
        }

        /// <summary>After a load, which gives no events, makes the eyes' notes agree with the library. The bodies are those that it kept, by id.</summary>
        public void Restore(Dictionary<ulong, WorldBody> bodies)
        {
            foreach (WorldEye eye in Eyes) eye.ClearNotes();
            stimuli.Clear();
            sensed.Clear();
            (unsentTime, fresh) = (0, StateLists.None);
            Read(StateLists.Seen | StateLists.Memories);
            foreach (ref readonly Sighting row in state.Seen) eyeById[row.Observer].Note(EventKind.TargetSeen, row.Body, bodies[row.Body]);
            foreach (ref readonly Memory row in state.Memories)
            {
                if (row.State != AwarenessState.Unaware) eyeById[row.Observer].Note(EventKind.TargetGlimpsed, row.Body, bodies[row.Body]);
            }
            foreach (WorldBody body in bodies.Values)
            {
                if (body.World != world || body.Whole != body) Lose(body.Id);
            }
        }

        void Read(StateLists lists)
        {
            if ((lists & ~fresh) != 0) world.Handle.Read(state, default, lists & ~fresh);
            fresh |= lists;
        }

        void GatherRows()
        {
            eyeRows.Resize(Eyes.Count);
            for (int i = 0; i < Eyes.Count; i++) Eyes[i].WriteRow(world, ref eyeRows[i]);
            smokeRows.Resize(Smoke.Count);
            for (int i = 0; i < Smoke.Count; i++) smokeRows[i] = Smoke[i].Smoke;
            lightRows.Resize(0);
            foreach (WorldLight light in Lights)
            {
                if (light.Light.Intensity == 0) continue;
                lightRows.Add(light.RowIn(world));
                shining.Add(light);
            }
        }
    }
}
