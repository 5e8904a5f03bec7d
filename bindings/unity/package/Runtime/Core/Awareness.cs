#nullable enable
using System;

namespace Seeway.Core
{
    /// <summary>
    /// What observers make of their sightings. A span that a method returns is good until that method is called again,
    /// so let one thread use it at a time.
    /// </summary>
    public sealed unsafe class Awareness : Handle
    {
        readonly Rows<Memory> events = new Rows<Memory>(), memories = new Rows<Memory>();
        readonly Rows<byte> saved = new Rows<byte>();

        public Awareness(Context context, AwarenessOptions options = default) : base(context)
        {
            if (context == null) throw new ArgumentNullException(nameof(context));
            options.StructSize = (uint)sizeof(AwarenessOptions);
            ulong handle;
            Check(Native.seeway_awareness_create(context.Value, &options, &handle));
            Value = handle;
        }

        /// <summary>The clock of <see cref="Memory.Time"/>, as of the last update.</summary>
        public double Time { get; private set; }

        /// <summary>Call it each frame, with the results of a batch where one has come in. It returns the events.</summary>
        public ReadOnlySpan<Memory> Update(float dt, ReadOnlySpan<Observer> served = default,
            ReadOnlySpan<Sighting> sightings = default, ReadOnlySpan<Stimulus> stimuli = default)
        {
            fixed (Observer* servedData = served)
            fixed (Sighting* sightingData = sightings)
            fixed (Stimulus* stimulusData = stimuli)
            {
                var update = new RawUpdate
                {
                    StructSize = (uint)sizeof(RawUpdate),
                    Dt = dt,
                    Served = RawIn.Of(servedData, served.Length),
                    Sightings = RawIn.Of(sightingData, sightings.Length),
                    Stimuli = RawIn.Of(stimulusData, stimuli.Length),
                };
                while (true)
                {
                    fixed (Memory* data = events.Items)
                    {
                        var results = new RawUpdateResults { StructSize = (uint)sizeof(RawUpdateResults), Events = RawOut.Of(data, events.Items.Length) };
                        if (!Filled(Native.seeway_awareness_update(Value, &update, &results), results.Events, events)) continue;
                        Time = results.Time;
                        return events.Span;
                    }
                }
            }
        }

        /// <summary>Every memory, by rising observer and then body.</summary>
        public ReadOnlySpan<Memory> Memories()
        {
            while (true)
            {
                fixed (Memory* data = memories.Items)
                {
                    var output = RawOut.Of(data, memories.Items.Length);
                    if (Filled(Native.seeway_awareness_memories(Value, &output), output, memories)) return memories.Span;
                }
            }
        }

        /// <summary>Drops all that these observers know, without events.</summary>
        public void Remove(ReadOnlySpan<ulong> observerIds)
        {
            fixed (ulong* data = observerIds)
            {
                var rows = RawIn.Of(data, observerIds.Length);
                Check(Native.seeway_awareness_remove(Value, &rows));
            }
        }

        /// <summary>Its options, time and memories.</summary>
        public ReadOnlySpan<byte> Save()
        {
            while (true)
            {
                fixed (byte* data = saved.Items)
                {
                    var output = RawOut.Of(data, saved.Items.Length);
                    if (Filled(Native.seeway_awareness_save(Value, &output), output, saved)) return saved.Span;
                }
            }
        }

        public void Load(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* data = bytes)
            {
                var rows = RawIn.Of(data, bytes.Length);
                Check(Native.seeway_awareness_load(Value, &rows));
            }
        }

        private protected override void Destroy(ulong handle) => Native.seeway_awareness_destroy(handle);
    }
}
