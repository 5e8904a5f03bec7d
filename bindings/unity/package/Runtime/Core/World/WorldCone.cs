#nullable enable
using System;
using System.Numerics;

namespace Seeway.Core
{
    /// <summary>The area of a level plane that an eye sees, for the game to draw. It has <see cref="EventKind.Redrawn"/> when that changes.</summary>
    public sealed class WorldCone : Member
    {
        readonly Rows<Vector3> corners = new Rows<Vector3>();

        public WorldCone(object? owner = null) : base(owner) { }

        /// <summary>The cone is empty while this is not in its world.</summary>
        public WorldEye? Eye { get; set; }
        /// <summary>Of the plane above the ground below the eye.</summary>
        public float Height { get; set; }
        /// <summary>How far below the eye the ground is taken to be where there is none.</summary>
        public float Depth { get; set; }
        /// <summary>It goes no farther than this; 0 is as far as the eye sees, or 30 m if that has no limit.</summary>
        public float Range { get; set; }
        /// <summary>In the world, three to a triangle.</summary>
        public ReadOnlySpan<Vector3> Corners => corners.Span;

        internal RawCone RowIn(World world) => new RawCone { Id = Id, Eye = Eye?.World == world ? Eye.Id : 0, Height = Height, Depth = Depth, Range = Range };

        internal void Read(World world)
        {
            world.Handle.ReadCone(Id, corners);
            world.Events.Add(EventKind.Redrawn, this);
        }

        private protected override void OnEnter(World world) => world.Drawings.Add(this);

        private protected override void OnExit(World world)
        {
            corners.Resize(0);
            world.Drawings.Remove(this);
        }
    }
}
