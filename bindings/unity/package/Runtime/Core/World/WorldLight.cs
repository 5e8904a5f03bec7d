#nullable enable
namespace Seeway.Core
{
    /// <summary>A light in a world. At an intensity of 0 it costs nothing.</summary>
    public sealed class WorldLight : Member
    {
        /// <summary>The world fills in the body.</summary>
        public SceneLight Light;

        SceneLight lastRow;

        public WorldLight(object? owner = null) : base(owner) { }

        /// <summary>A target that it shines through, such as whoever carries it.</summary>
        public WorldBody? Body { get; set; }

        internal SceneLight RowIn(World world)
        {
            SceneLight row = Light;
            row.Body = Body?.BodyIn(world) ?? 0;
            Refused = Refused && Bits.Same(row, lastRow);
            return lastRow = row;
        }

        private protected override void OnEnter(World world) => world.Sight.Lights.Add(this);

        private protected override void OnExit(World world) => world.Sight.Lights.Remove(this);
    }
}
