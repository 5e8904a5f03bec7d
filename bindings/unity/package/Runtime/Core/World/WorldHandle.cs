#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Seeway.Core
{
    /// <summary>A seeway_world, with one method for each call. Those that can fail on a game's bad value return their status, and the rest throw.</summary>
    internal sealed unsafe class WorldHandle : Handle
    {
        readonly Rows<byte> saved = new Rows<byte>();

        public WorldHandle(Context context, RawWorldOptions options) : base(context)
        {
            options.StructSize = (uint)sizeof(RawWorldOptions);
            ulong handle;
            Check(Native.seeway_world_create(context.Value, &options, &handle));
            Value = handle;
        }

        public Status TryConfigure(RawWorldOptions options)
        {
            options.StructSize = (uint)sizeof(RawWorldOptions);
            return Native.seeway_world_configure(Value, &options);
        }

        public Status TryConfigure(AwarenessOptions options)
        {
            options.StructSize = (uint)sizeof(AwarenessOptions);
            return Native.seeway_world_configure_awareness(Value, &options);
        }

        /// <summary>It fills in the frame's size and rows.</summary>
        public Status TryLook(RawFrame frame, ReadOnlySpan<RawEye> eyes, ReadOnlySpan<Smoke> smoke, ReadOnlySpan<SceneLight> lights, ReadOnlySpan<Stimulus> stimuli,
            ReadOnlySpan<Noise> noises, ReadOnlySpan<RawEar> ears, ReadOnlySpan<RawCone> cones)
        {
            fixed (RawEye* eyeData = eyes)
            fixed (Smoke* smokeData = smoke)
            fixed (SceneLight* lightData = lights)
            fixed (Stimulus* stimulusData = stimuli)
            fixed (Noise* noiseData = noises)
            fixed (RawEar* earData = ears)
            fixed (RawCone* coneData = cones)
            {
                frame.StructSize = (uint)sizeof(RawFrame);
                frame.Eyes = RawIn.Of(eyeData, eyes.Length);
                frame.Smoke = RawIn.Of(smokeData, smoke.Length);
                frame.Lights = RawIn.Of(lightData, lights.Length);
                frame.Stimuli = RawIn.Of(stimulusData, stimuli.Length);
                frame.Noises = RawIn.Of(noiseData, noises.Length);
                frame.Ears = RawIn.Of(earData, ears.Length);
                frame.Cones = RawIn.Of(coneData, cones.Length);
                return Native.seeway_world_look(Value, &frame);
            }
        }

        public bool IsStepDue(float dt) => Check(Native.seeway_world_step_due(Value, dt)) == Status.Ok;

        public Status TryStep(float dt, ReadOnlySpan<Agent> agents, Span<AgentMotion> motions)
        {
            fixed (Agent* agentData = agents)
            fixed (AgentMotion* motionData = motions)
            {
                var step = new RawStep { StructSize = (uint)sizeof(RawStep), Dt = dt, Agents = RawIn.Of(agentData, agents.Length) };
                var results = new RawStepResults { StructSize = (uint)sizeof(RawStepResults), Motions = RawOut.Of(motionData, motions.Length) };
                return Native.seeway_world_step(Value, &step, &results);
            }
        }

        /// <summary>Returns how many it has written. If that fills the span, more may wait.</summary>
        public int TakeEvents(Span<RawEvent> events)
        {
            fixed (RawEvent* data = events)
            {
                var output = RawOut.Of(data, events.Length);
                Check(Native.seeway_world_events(Value, &output));
                return (int)output.Count;
            }
        }

        /// <summary>The state's other lists stay as they were.</summary>
        public void Read(WorldState state, ReadOnlySpan<ulong> eyeIds, StateLists lists)
        {
            while (true)
            {
                fixed (ulong* ids = eyeIds)
                fixed (Sighting* sightings = state.SightingRows.Items, seen = state.SeenRows.Items)
                fixed (Memory* memories = state.MemoryRows.Items)
                fixed (Sample* samples = state.SampleRows.Items)
                {
                    var raw = new RawWorldState { StructSize = (uint)sizeof(RawWorldState), Eyes = RawIn.Of(ids, eyeIds.Length) };
                    if ((lists & StateLists.Sightings) != 0) raw.Sightings = RawOut.Of(sightings, state.SightingRows.Items.Length);
                    if ((lists & StateLists.Seen) != 0) raw.Seen = RawOut.Of(seen, state.SeenRows.Items.Length);
                    if ((lists & StateLists.Memories) != 0) raw.Memories = RawOut.Of(memories, state.MemoryRows.Items.Length);
                    if ((lists & StateLists.Samples) != 0) raw.Samples = RawOut.Of(samples, state.SampleRows.Items.Length);
                    Status status = Native.seeway_world_read(Value, &raw);
                    if (status != Status.ErrorCapacity) Check(status);
                    Fit(state.SightingRows, raw.Sightings);
                    Fit(state.SeenRows, raw.Seen);
                    Fit(state.MemoryRows, raw.Memories);
                    Fit(state.SampleRows, raw.Samples);
                    if (status == Status.ErrorCapacity) continue;
                    (state.Backend, state.Time, state.Batches, state.Rays) = (raw.Backend, raw.Time, raw.Batches, raw.Rays);
                    return;
                }
            }

            static void Fit<T>(Rows<T> rows, in RawOut output)
            {
                if (output.ItemSize != 0) rows.Resize((int)output.Count);
            }
        }

        public bool Wait(uint timeoutMs) => Check(Native.seeway_world_wait(Value, timeoutMs)) == Status.Ok;

        public void RemoveEyes(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* data = ids)
            {
                var rows = RawIn.Of(data, ids.Length);
                Check(Native.seeway_world_remove_eyes(Value, &rows));
            }
        }

        public void LoseBodies(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* data = ids)
            {
                var rows = RawIn.Of(data, ids.Length);
                Check(Native.seeway_world_lose_bodies(Value, &rows));
            }
        }

        public void ForgetBodies(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* data = ids)
            {
                var rows = RawIn.Of(data, ids.Length);
                Check(Native.seeway_world_forget_bodies(Value, &rows));
            }
        }

        public Status TryAsk(ulong id, ReadOnlySpan<Place> places, ReadOnlySpan<SightRay> rays, ReadOnlySpan<ulong> eyeIds, QueryFlags flags)
        {
            fixed (Place* data = places)
            fixed (SightRay* rayData = rays)
            fixed (ulong* eyes = eyeIds)
            {
                var query = new RawQuery { StructSize = (uint)sizeof(RawQuery), Flags = flags, Id = id };
                (query.Places, query.Rays, query.Eyes) = (RawIn.Of(data, places.Length), RawIn.Of(rayData, rays.Length), RawIn.Of(eyes, eyeIds.Length));
                return Native.seeway_world_ask(Value, &query);
            }
        }

        /// <summary>Ends a query that has been answered. The span has room for each of its places.</summary>
        public void TakeAnswer(ulong id, Span<Exposure> exposures)
        {
            fixed (Exposure* data = exposures)
            {
                var output = RawOut.Of(data, exposures.Length);
                Check(Native.seeway_world_answer(Value, id, &output));
            }
        }

        /// <summary>The same for a query of rays.</summary>
        public void TakeAnswer(ulong id, Span<SightHit> hits)
        {
            fixed (SightHit* data = hits)
            {
                var output = RawOut.Of(data, hits.Length);
                Check(Native.seeway_world_answer_rays(Value, id, &output));
            }
        }

        public void Cancel(ulong id) => Check(Native.seeway_world_cancel(Value, id));

        public void ReadCone(ulong id, Rows<Vector3> corners)
        {
            while (true)
            {
                fixed (Vector3* data = corners.Items)
                {
                    var output = RawOut.Of(data, corners.Items.Length);
                    if (Filled(Native.seeway_world_read_cone(Value, id, &output), output, corners)) return;
                }
            }
        }

        /// <summary>It fills in the fog's size and heights.</summary>
        public Status TrySetFog(RawFog fog, ReadOnlySpan<float> heights)
        {
            fixed (float* data = heights)
            {
                (fog.StructSize, fog.Heights) = ((uint)sizeof(RawFog), RawIn.Of(data, heights.Length));
                return Native.seeway_world_set_fog(Value, &fog);
            }
        }

        /// <summary>The span has room for each of its points.</summary>
        public void ReadFog(ulong id, Span<FogCell> cells)
        {
            fixed (FogCell* data = cells)
            {
                var output = RawOut.Of(data, cells.Length);
                Check(Native.seeway_world_read_fog(Value, id, &output));
            }
        }

        public void RemoveFog(ulong id)
        {
            var rows = RawIn.Of(&id, 1);
            Check(Native.seeway_world_remove_fogs(Value, &rows));
        }

        public ReadOnlySpan<byte> Save()
        {
            while (true)
            {
                fixed (byte* data = saved.Items)
                {
                    var output = RawOut.Of(data, saved.Items.Length);
                    if (Filled(Native.seeway_world_save(Value, &output), output, saved)) return saved.Span;
                }
            }
        }

        /// <summary>It drops whatever is not listed.</summary>
        public void Load(ReadOnlySpan<byte> bytes, IdChanges ids)
        {
            fixed (byte* data = bytes)
            fixed (IdChange* eyes = ids.Eyes.Items, bodies = ids.Bodies.Items, fogs = ids.Fogs.Items, agents = ids.Agents.Items)
            {
                var raw = new RawSavedWorld
                {
                    StructSize = (uint)sizeof(RawSavedWorld),
                    Flags = Native.LoadListedOnly,
                    Bytes = RawIn.Of(data, bytes.Length),
                    EyeIds = RawIn.Of(eyes, ids.Eyes.Count),
                    BodyIds = RawIn.Of(bodies, ids.Bodies.Count),
                    FogIds = RawIn.Of(fogs, ids.Fogs.Count),
                    AgentIds = RawIn.Of(agents, ids.Agents.Count),
                };
                Check(Native.seeway_world_load(Value, &raw));
            }
        }

        private protected override void Destroy(ulong handle) => Native.seeway_world_destroy(handle);
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct IdChange
    {
        public ulong Saved, Now;

        public IdChange(ulong saved, ulong now) => (Saved, Now) = (saved, now);
    }

    internal sealed class IdChanges
    {
        public readonly Rows<IdChange> Eyes = new Rows<IdChange>(), Bodies = new Rows<IdChange>(), Fogs = new Rows<IdChange>(), Agents = new Rows<IdChange>();
    }

    internal unsafe partial struct RawEvent
    {
        public string ReasonText()
        {
            fixed (byte* text = Reason) return Native.Text(text);
        }
    }
}
