#nullable enable
using System;
using System.Numerics;

namespace Seeway.Core
{
    public sealed unsafe partial class Crowd
    {
        readonly Rows<Corner> corners = new Rows<Corner>();

        /// <summary>Adds a region, or replaces the one with its id.</summary>
        public void SetRegion(in Region region) => Check(TrySetRegion(region));

        public void RemoveRegions(ReadOnlySpan<ulong> ids) => Remove(ids, static (crowd, rows) => Native.seeway_regions_remove(crowd, &rows));

        /// <summary>Adds links, or replaces those with the same ids.</summary>
        public void SetLinks(ReadOnlySpan<Link> links) => Check(TrySetLinks(links));

        public void RemoveLinks(ReadOnlySpan<ulong> ids) => Remove(ids, static (crowd, rows) => Native.seeway_links_remove(crowd, &rows));

        /// <summary>Writes the nearest point of the regions to each probe.</summary>
        public void Nearest(ReadOnlySpan<Probe> probes, Span<Spot> spots)
        {
            fixed (Probe* probeData = probes)
            fixed (Spot* spotData = spots)
            {
                var rows = RawIn.Of(probeData, probes.Length);
                var output = RawOut.Of(spotData, spots.Length);
                Check(Native.seeway_regions_nearest(Value, &rows, &output));
            }
        }

        /// <summary>The path that an agent would take, from the nearest point of the regions.</summary>
        public Route FindPath(Trip trip)
        {
            trip.StructSize = (uint)sizeof(Trip);
            return ReadPath(&trip, 0);
        }

        /// <summary>What is left of the path of one of the last step's agents.</summary>
        public Route PathOf(ulong id) => ReadPath(null, id);

        internal Status TrySetRegion(in Region region)
        {
            fixed (Vector3* positions = region.Positions)
            fixed (int* indices = region.Indices)
            {
                var raw = new RawRegion
                {
                    StructSize = (uint)sizeof(RawRegion), Id = region.Id, Layers = region.Layers, Cost = region.Cost,
                    Positions = RawIn.Of(positions, region.Positions.Length), Indices = RawIn.Of(indices, region.Indices.Length),
                    WeldDistance = region.WeldDistance, WeldHeight = region.WeldHeight,
                };
                return Native.seeway_region_set(Value, &raw);
            }
        }

        internal Status TrySetLinks(ReadOnlySpan<Link> links)
        {
            fixed (Link* data = links)
            {
                var rows = RawIn.Of(data, links.Length);
                return Native.seeway_links_set(Value, &rows);
            }
        }

        Route ReadPath(Trip* trip, ulong id)
        {
            while (true)
            {
                fixed (Corner* data = corners.Items)
                {
                    var raw = new RawPath { StructSize = (uint)sizeof(RawPath), Corners = RawOut.Of(data, corners.Items.Length) };
                    Status status = trip != null ? Native.seeway_path_find(Value, trip, &raw) : Native.seeway_crowd_path(Value, id, &raw);
                    if (Filled(status, raw.Corners, corners)) return new Route { Corners = corners.Span, Length = raw.Length, Flags = raw.Flags };
                }
            }
        }
    }
}
