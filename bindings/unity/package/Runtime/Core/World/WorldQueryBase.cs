#nullable enable
namespace Seeway.Core
{
    /// <summary>A question to a world. Add it, and it leaves with <see cref="EventKind.Answered"/>. If it was refused, its answer is empty.</summary>
    public abstract class WorldQueryBase : Member
    {
        private protected WorldQueryBase(object? owner) : base(owner) { }

        internal abstract Status TryAsk(World world);

        internal abstract void TakeAnswer(World world);

        internal void End(World world)
        {
            world.Remove(this);
            world.Events.Add(EventKind.Answered, this);
        }

        private protected abstract void DropAnswer();

        private protected override void OnEnter(World world)
        {
            DropAnswer();
            world.Queries.Add(this);
        }

        private protected override void OnExit(World world) => world.Queries.Remove(this);
    }
}
