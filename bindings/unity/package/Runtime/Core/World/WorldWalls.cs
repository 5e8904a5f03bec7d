#nullable enable
using System;
using System.Numerics;

namespace Seeway.Core
{
    /// <summary>Walls in a world, from an outline or a navmesh. Setting an outline that has not changed costs only a comparison.</summary>
    public sealed class WorldWalls : Member
    {
        readonly Rows<Wall> walls = new Rows<Wall>();
        readonly Ground ground = new Ground();
        uint layers = 1;
        int sent;
        bool changed, hasRegions, groundRefused;

        public WorldWalls(object? owner = null) : base(owner) { }

        public uint Layers
        {
            get => layers;
            set => (changed, layers) = (changed || layers != value, value);
        }

        public ReadOnlySpan<Wall> Walls => walls.Span;

        /// <summary>A height of 0 blocks on every floor.</summary>
        public void SetOutline(ReadOnlySpan<Vector3> vertices, bool closed, float height)
        {
            int count = closed && vertices.Length > 2 ? vertices.Length : Math.Max(vertices.Length - 1, 0);
            changed |= count != walls.Count;
            if (hasRegions) ground.SetTriangles(default, default);
            hasRegions = false;
            walls.Resize(count);
            for (int i = 0; i < count; i++)
            {
                var wall = new Wall { Id = walls[i].Id, Layers = walls[i].Layers, From = vertices[i], To = vertices[(i + 1) % vertices.Length], Height = height };
                changed = changed || !Bits.Same(walls[i], wall);
                walls[i] = wall;
            }
        }

        /// <summary>
        /// Takes a navmesh, with the area of each triangle, from 0 to 31. Agents that navigate find their way on it, and its border
        /// stops the others. The world fills in the ids and the layers.
        /// </summary>
        public void SetNavmesh(in Navmesh navmesh, ReadOnlySpan<int> areas = default)
        {
            if (World == null) throw new InvalidOperationException("the walls are in no world; add them to one first");
            walls.Set(World.Context.NavmeshWalls(navmesh));
            foreach (ref Wall wall in walls.Span) wall.Flags |= WallFlags.SparesNavigators;
            ground.SetTriangles(navmesh, areas);
            changed = hasRegions = true;
        }

        /// <summary>It multiplies the length of a path across that area of the navmesh.</summary>
        public void SetAreaCost(int area, float cost) => ground.SetCost(area, cost);

        /// <summary>All of its links, each with the number of its area as its layers. The world fills in the ids.</summary>
        public void SetLinks(ReadOnlySpan<Link> links) => ground.SetLinks(links);

        internal void Send(World world, Crowd crowd)
        {
            ground.Send(world, this, ref groundRefused);
            if (!changed) return;
            changed = false;
            for (int i = 0; i < walls.Count; i++) (walls[i].Id, walls[i].Layers) = (Id << 32 | (uint)i, Masks.OfObstacle(layers));
            bool taken = world.Accepted(crowd.TrySetWalls(walls.Span), this, ref Refused);
            Keep(world, taken ? walls.Count : 0);
        }

        private protected override void OnEnter(World world)
        {
            changed = true;
            world.Steering.Walls.Add(this);
        }

        private protected override void OnExit(World world)
        {
            Keep(world, 0);
            ground.Withdraw(world);
            world.Steering.Walls.Remove(this);
        }

        void Keep(World world, int count)
        {
            for (int i = count; i < sent; i++) world.Steering.WallRemovals.Add(Id << 32 | (uint)i);
            sent = count;
        }
    }
}
