#nullable enable
using System;
using System.Numerics;

namespace Seeway.Core
{
    /// <summary>
    /// Fog of war: what the eyes see of a grid of points, and what they have ever seen. It has <see cref="EventKind.Redrawn"/> when that changes.
    /// While it is out of its world no eye reveals it, and the world keeps what was explored until <see cref="Forget"/>.
    /// </summary>
    public sealed class WorldFog : Member
    {
        readonly Rows<FogCell> cells = new Rows<FogCell>();
        readonly Rows<float> heights = new Rows<float>();
        // The last row that was sent, and the last that the library took, which is the grid of the cells.
        RawFog sent, taken;
        bool heightsChanged, wasAway;

        public WorldFog(object? owner = null) : base(owner) { }

        /// <summary>The eyes whose target masks have one of these reveal it.</summary>
        public uint Layers { get; set; } = 1;
        /// <summary>Point (column, row) is at Origin + column * ColumnStep + row * RowStep, raised by its height. The steps are level.</summary>
        public Vector3 Origin { get; set; }
        public Vector3 ColumnStep { get; set; }
        public Vector3 RowStep { get; set; }
        public uint Columns { get; set; }
        public uint Rows { get; set; }
        /// <summary>Seconds between its updates; 0 is 0.1.</summary>
        public float UpdateInterval { get; set; }
        /// <summary>One for each point of the grid of the last look, row by row. There are none before the first.</summary>
        public ReadOnlySpan<FogCell> Cells => cells.Span;
        /// <summary>How many of the cells make a row.</summary>
        public int CellsInARow => (int)taken.Columns;

        internal World? Home { get; private set; }

        /// <summary>One for each point, row by row, or none for a flat grid.</summary>
        public void SetHeights(ReadOnlySpan<float> values)
        {
            heightsChanged = heightsChanged || !Bits.Same(values, heights.Span);
            heights.Set(values);
        }

        /// <summary>The cell that a position is in, at any height; all zeros outside the grid.</summary>
        public FogCell CellAt(Vector3 position)
        {
            Vector3 offset = position - taken.Origin, across = Vector3.Cross(taken.ColumnStep, taken.RowStep);
            float column = Vector3.Dot(Vector3.Cross(offset, taken.RowStep), across) / across.LengthSquared() + 0.5f;
            float row = Vector3.Dot(Vector3.Cross(taken.ColumnStep, offset), across) / across.LengthSquared() + 0.5f;
            return column >= 0 && column < taken.Columns && row >= 0 && row < taken.Rows ? cells[(int)row * (int)taken.Columns + (int)column] : default;
        }

        /// <summary>Drops what was explored, and frees its memory. Call it when the engine's object is destroyed. In a world, it starts afresh at the next look.</summary>
        public void Forget()
        {
            if (Home is { IsDisposed: false }) Home.Handle.RemoveFog(Id);
            (sent, taken) = (default, default);
            cells.Resize(0);
        }

        internal ulong OwnIdIn(World world) => IdIn(world);

        internal void Send(World world)
        {
            var row = new RawFog
            {
                Id = Id,
                Layers = Masks.Sought(Layers),
                Origin = Origin,
                ColumnStep = ColumnStep,
                RowStep = RowStep,
                Columns = Columns,
                Rows = Rows,
                UpdateInterval = UpdateInterval,
            };
            if (!heightsChanged && Bits.Same(row, sent)) return;
            (sent, heightsChanged) = (row, false);
            if (!world.Accepted(world.Handle.TrySetFog(row, heights.Span), this, ref Refused)) return;
            taken = row;
            // It has missed the events of that time. For a new grid, this look has one.
            if (wasAway) Read(world);
            wasAway = false;
        }

        internal void Read(World world)
        {
            if (taken.Id == 0) return;
            cells.Resize((int)(taken.Columns * taken.Rows));
            world.Handle.ReadFog(Id, cells.Span);
            world.Events.Add(EventKind.Redrawn, this);
        }

        private protected override ulong IdIn(World world)
        {
            if (Home == world) return Id;
            if (World != null && World != world) return 0;
            Forget();
            Home = world;
            return Id = world.NextId();
        }

        private protected override void OnEnter(World world) => world.Drawings.Add(this);

        private protected override void OnExit(World world)
        {
            world.Drawings.Remove(this);
            foreach (ref FogCell cell in cells.Span) cell.Seen = 0;
            RawFog unseen = taken;
            (unseen.Layers, sent, wasAway) = (Masks.Sought(0), default, true);
            if (taken.Id != 0 && !world.IsDisposed) world.Accepted(world.Handle.TrySetFog(unseen, default), this, ref Refused);
        }
    }
}
