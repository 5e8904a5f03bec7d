#nullable enable
using System;
using System.Buffers;

namespace Seeway.Core
{
    public sealed unsafe partial class Context
    {
        [ThreadStatic] static Rows<RawDepthPair>? depthPairs;
        [ThreadStatic] static Rows<RawMap>? rawMaps;
        [ThreadStatic] static Rows<MemoryHandle>? pins;

        /// <summary>Starts a batch on the scene as it is now. The ticket is none if 64 are open already.</summary>
        public Ticket Submit(in SightBatch batch)
        {
            Rows<RawDepthPair> pairs = depthPairs ??= new Rows<RawDepthPair>();
            Rows<RawMap> maps = rawMaps ??= new Rows<RawMap>();
            Rows<MemoryHandle> held = pins ??= new Rows<MemoryHandle>();
            try
            {
                foreach (ref readonly DepthPair pair in batch.DepthPairs)
                {
                    pairs.Add(new RawDepthPair
                    {
                        Observer = pair.Observer,
                        Body = pair.Body,
                        Environment = Pin(pair.Environment, held),
                        Target = Pin(pair.Target, held),
                    });
                }
                foreach (ref readonly SightMap map in batch.Maps)
                {
                    maps.Add(new RawMap
                    {
                        Layers = map.Layers,
                        Origin = map.Origin,
                        ColumnStep = map.ColumnStep,
                        RowStep = map.RowStep,
                        Columns = map.Columns,
                        Rows = map.Rows,
                        Heights = Pin(map.Heights, held),
                    });
                }
                fixed (Observer* observers = batch.Observers)
                fixed (RawDepthPair* depth = pairs.Items)
                fixed (Smoke* smoke = batch.Smoke)
                fixed (SceneLight* lights = batch.Lights)
                fixed (Place* places = batch.Places)
                fixed (SightRay* rays = batch.Rays)
                fixed (RawMap* mapData = maps.Items)
                {
                    var raw = new RawSightBatch
                    {
                        StructSize = (uint)sizeof(RawSightBatch),
                        AmbientLight = batch.AmbientLight,
                        Observers = RawIn.Of(observers, batch.Observers.Length),
                        DepthPairs = RawIn.Of(depth, pairs.Count),
                        Smoke = RawIn.Of(smoke, batch.Smoke.Length),
                        Lights = RawIn.Of(lights, batch.Lights.Length),
                        Places = RawIn.Of(places, batch.Places.Length),
                        Awareness = batch.Awareness?.Value ?? 0,
                        MaxRays = batch.MaxRays,
                        Rays = RawIn.Of(rays, batch.Rays.Length),
                        Maps = RawIn.Of(mapData, maps.Count),
                    };
                    ulong handle = 0;
                    Check(Native.perception_submit(Value, &raw, &handle));
                    return new Ticket(handle);
                }
            }
            finally
            {
                foreach (ref MemoryHandle pin in held.Span) pin.Dispose();
                held.Clear();
                pairs.Clear();
                maps.Clear();
            }
        }

        /// <summary>Never waits. If the batch is done, it fills the results, ends the ticket and returns true.</summary>
        public bool Poll(Ticket ticket, SightResults results)
        {
            if (results == null) throw new ArgumentNullException(nameof(results));
            while (true)
            {
                fixed (Sighting* sightings = results.SightingRows.Items, placeSightings = results.PlaceSightingRows.Items)
                fixed (Observer* served = results.ServedRows.Items)
                fixed (Exposure* exposures = results.ExposureRows.Items)
                fixed (SightHit* hits = results.HitRows.Items)
                fixed (byte* cells = results.CellRows.Items)
                {
                    var raw = new RawSightResults
                    {
                        StructSize = (uint)sizeof(RawSightResults),
                        Sightings = RawOut.Of(sightings, results.SightingRows.Items.Length),
                        Served = RawOut.Of(served, results.ServedRows.Items.Length),
                        Exposures = RawOut.Of(exposures, results.ExposureRows.Items.Length),
                        PlaceSightings = RawOut.Of(placeSightings, results.PlaceSightingRows.Items.Length),
                        Hits = RawOut.Of(hits, results.HitRows.Items.Length),
                        Cells = RawOut.Of(cells, results.CellRows.Items.Length),
                    };
                    Status status = Native.perception_poll(Value, ticket.Value, &raw);
                    if (status == Status.Pending) return false;
                    bool filled = Filled(status, raw.Sightings, results.SightingRows);
                    results.ServedRows.Resize((int)raw.Served.Count);
                    results.ExposureRows.Resize((int)raw.Exposures.Count);
                    results.PlaceSightingRows.Resize((int)raw.PlaceSightings.Count);
                    results.HitRows.Resize((int)raw.Hits.Count);
                    results.CellRows.Resize((int)raw.Cells.Count);
                    if (!filled) continue;
                    (results.Backend, results.Rays) = (raw.Backend, raw.Rays);
                    return true;
                }
            }
        }

        /// <summary>Returns true once a poll will find the batch done, or false when the time is up.</summary>
        public bool Wait(Ticket ticket, uint timeoutMs) => Check(Native.perception_wait(Value, ticket.Value, timeoutMs)) == Status.Ok;

        public void Cancel(Ticket ticket) => Check(Native.perception_cancel(Value, ticket.Value));

        /// <summary>The samples of the batch's explained observers, or null while it is pending. Call it before the poll that ends the ticket.</summary>
        public Sample[]? Explain(Ticket ticket)
        {
            var samples = new Rows<Sample>();
            while (true)
            {
                fixed (Sample* data = samples.Items)
                {
                    var output = RawOut.Of(data, samples.Items.Length);
                    Status status = Native.perception_explain(Value, ticket.Value, &output);
                    if (status == Status.Pending) return null;
                    if (Filled(status, output, samples)) return samples.Span.ToArray();
                }
            }
        }

        static RawIn Pin(ReadOnlyMemory<float> values, Rows<MemoryHandle> held)
        {
            MemoryHandle pin = values.Pin();
            held.Add(pin);
            return RawIn.Of((float*)pin.Pointer, values.Length);
        }
    }
}
