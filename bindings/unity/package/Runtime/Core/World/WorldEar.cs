#nullable enable
using System.Numerics;

namespace Seeway.Core
{
    /// <summary>Hears the noises of <see cref="World.MakeNoise"/>, each with <see cref="EventKind.Heard"/>. It is read only while the world <see cref="World.HasNoises"/>.</summary>
    public sealed class WorldEar : Member
    {
        public WorldEar(object? owner = null) : base(owner) { }

        public Vector3 Position { get; set; }
        /// <summary>Multiplies a noise's range. At 0 it is deaf.</summary>
        public float Sensitivity { get; set; } = 1;
        /// <summary>The eye whose awareness it feeds.</summary>
        public WorldEye? Eye { get; set; }
        /// <summary>Its own character, whose noises it does not hear. With none, that is its eye's.</summary>
        public WorldBody? Body { get; set; }
        /// <summary>Scenery on none of these layers muffles nothing.</summary>
        public uint OccluderMask { get; set; } = uint.MaxValue;

        internal RawEar RowIn(World world) => new RawEar
        {
            Id = Id,
            Body = (Body ?? Eye?.Body)?.BodyIn(world) ?? 0,
            // To the library, an eye with no target layers has all of them.
            Eye = Eye?.World == world && Eye.TargetMask != 0 ? Eye.Id : 0,
            IgnoredLayers = Masks.Unseen(0, OccluderMask),
            Position = Position,
            Sensitivity = Sensitivity,
        };

        private protected override void OnEnter(World world) => world.Hearing.Add(this);

        private protected override void OnExit(World world) => world.Hearing.Remove(this);
    }
}
