#nullable enable
namespace Seeway.Core
{
    /// <summary>A ball of smoke in a world.</summary>
    public sealed class WorldSmoke : Member
    {
        public Smoke Smoke;

        public WorldSmoke(object? owner = null) : base(owner) { }

        private protected override void OnEnter(World world) => world.Sight.Smoke.Add(this);

        private protected override void OnExit(World world) => world.Sight.Smoke.Remove(this);
    }
}
