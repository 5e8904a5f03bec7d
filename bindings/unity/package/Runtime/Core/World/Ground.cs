#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Seeway.Core
{
    /// <summary>
    /// A member's regions and links. A navmesh is cut into squares of each area, so that a change to it builds
    /// only the squares that differ. The high bits of an id are the member's.
    /// </summary>
    internal sealed class Ground
    {
        const float SquareSide = 32, WeldDistance = 0.05f;

        readonly Rows<Link> links = new Rows<Link>();
        readonly Rows<ulong> regionIds = new Rows<ulong>(), linkIds = new Rows<ulong>();
        readonly Dictionary<ulong, Rows<Vector3>> squares = new Dictionary<ulong, Rows<Vector3>>();
        readonly float[] costs = new float[32];
        bool squaresChanged, linksChanged;

        public void SetTriangles(in Navmesh navmesh, ReadOnlySpan<int> areas)
        {
            squares.Clear();
            squaresChanged = true;
            int count = (navmesh.Indices.IsEmpty ? navmesh.Positions.Length : navmesh.Indices.Length) / 3;
            for (int t = 0; t < count; t++)
            {
                Vector3 a = CornerOf(navmesh, 3 * t), b = CornerOf(navmesh, 3 * t + 1), c = CornerOf(navmesh, 3 * t + 2), middle = (a + b + c) / (3 * SquareSide);
                ulong key = (ulong)(ushort)(int)MathF.Floor(middle.X) << 21 | (ulong)(ushort)(int)MathF.Floor(middle.Z) << 5 | (uint)(t < areas.Length ? areas[t] & 31 : 0);
                if (!squares.TryGetValue(key, out Rows<Vector3>? square)) squares.Add(key, square = new Rows<Vector3>());
                square.Add(a);
                square.Add(b);
                square.Add(c);
            }
        }

        public void SetCost(int area, float cost) => (squaresChanged, costs[area]) = (squaresChanged || !Bits.Same(costs[area], cost), cost);

        /// <summary>A link's layers are its area.</summary>
        public void SetLinks(ReadOnlySpan<Link> rows)
        {
            if (Bits.Same(rows, links.Span)) return;
            links.Set(rows);
            linksChanged = true;
        }

        public void Send(World world, Member member, ref bool refused)
        {
            Crowd crowd = world.Steering.Crowd;
            if (squaresChanged)
            {
                for (int i = 0; i < regionIds.Count; i++)
                {
                    if (!squares.ContainsKey(regionIds[i] - (member.Id << 40))) crowd.RemoveRegions(regionIds.Span.Slice(i, 1));
                }
                regionIds.Clear();
                foreach ((ulong key, Rows<Vector3> square) in squares)
                {
                    int area = (int)(key & 31);
                    var region = new Region { Id = member.Id << 40 | key, Layers = Masks.OfArea(area), Cost = costs[area], Positions = square.Span, WeldDistance = WeldDistance };
                    world.Accepted(crowd.TrySetRegion(region), member, ref refused);
                    regionIds.Add(region.Id);
                }
            }
            if (linksChanged) SendLinks(world, member, ref refused);
            squaresChanged = linksChanged = false;
        }

        public void Withdraw(World world)
        {
            if (!world.IsDisposed)
            {
                world.Steering.Crowd.RemoveRegions(regionIds.Span);
                world.Steering.Crowd.RemoveLinks(linkIds.Span);
            }
            regionIds.Clear();
            linkIds.Clear();
            squaresChanged = linksChanged = true;
        }

        static Vector3 CornerOf(in Navmesh navmesh, int at) => navmesh.Positions[navmesh.Indices.IsEmpty ? at : navmesh.Indices[at]];

        void SendLinks(World world, Member member, ref bool refused)
        {
            Crowd crowd = world.Steering.Crowd;
            if (linkIds.Count > links.Count) crowd.RemoveLinks(linkIds.Span.Slice(links.Count));
            linkIds.Resize(links.Count);
            Span<Link> one = stackalloc Link[1]; // So that a bad one leaves the others in.
            for (int i = 0; i < links.Count; i++)
            {
                one[0] = links[i];
                (one[0].Id, one[0].Layers) = (linkIds[i] = member.Id << 40 | (uint)i, Masks.OfArea((int)links[i].Layers));
                if (!world.Accepted(crowd.TrySetLinks(one), member, ref refused)) crowd.RemoveLinks(linkIds.Span.Slice(i, 1));
            }
        }
    }
}
