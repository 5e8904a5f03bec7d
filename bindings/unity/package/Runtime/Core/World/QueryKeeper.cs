#nullable enable
using System.Collections.Generic;

namespace Seeway.Core
{
    /// <summary>Passes a world's queries to the library, and its answers back.</summary>
    internal sealed class QueryKeeper
    {
        readonly World world;
        // They are asked at the next look, since only then is it settled which body each one's target belongs to.
        readonly List<WorldQueryBase> unasked = new List<WorldQueryBase>(), asking = new List<WorldQueryBase>();
        readonly Dictionary<ulong, WorldQueryBase> open = new Dictionary<ulong, WorldQueryBase>();

        public QueryKeeper(World world) => this.world = world;

        public bool AnyOpen => open.Count > 0;

        public void Add(WorldQueryBase query) => unasked.Add(query);

        public void Remove(WorldQueryBase query)
        {
            if (!open.Remove(query.Id)) unasked.Remove(query);
            else if (!world.IsDisposed) world.Handle.Cancel(query.Id);
        }

        public void Ask()
        {
            foreach (WorldQueryBase query in unasked) asking.Add(query);
            unasked.Clear();
            foreach (WorldQueryBase query in asking)
            {
                if (world.Accepted(query.TryAsk(world), query, ref query.Refused)) open.Add(query.Id, query);
                else query.End(world);
            }
            asking.Clear();
        }

        public void HandleEvent(ref RawEvent happened)
        {
            if (!open.Remove(happened.Subject, out WorldQueryBase? query)) return;
            if (happened.Kind == RawEventKind.Refused) world.Refuse(query, happened.ReasonText());
            else query.TakeAnswer(world);
            query.End(world);
        }
    }
}
