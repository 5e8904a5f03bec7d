#nullable enable
using System.Collections.Generic;

namespace Seeway.Core
{
    /// <summary>Passes a world's queries to the library, and its answers back.</summary>
    internal sealed class QueryKeeper
    {
        readonly World world;
        // They are asked at the next look, since only then is it settled which body each one's target belongs to.
        readonly List<WorldQuery> unasked = new List<WorldQuery>(), asking = new List<WorldQuery>();
        readonly Dictionary<ulong, WorldQuery> open = new Dictionary<ulong, WorldQuery>();
        readonly Rows<Exposure> exposures = new Rows<Exposure>();

        public QueryKeeper(World world) => this.world = world;

        public bool AnyOpen => open.Count > 0;

        public void Add(WorldQuery query) => unasked.Add(query);

        public void Remove(WorldQuery query)
        {
            if (!open.Remove(query.Id)) unasked.Remove(query);
            else if (!world.IsDisposed) world.Handle.Cancel(query.Id);
        }

        public void Ask()
        {
            foreach (WorldQuery query in unasked) asking.Add(query);
            unasked.Clear();
            foreach (WorldQuery query in asking)
            {
                if (world.Accepted(world.Handle.TryAsk(query.Id, query.RowsIn(world), query.EyeIdsIn(world), query.Flags), query, ref query.Refused)) open.Add(query.Id, query);
                else query.Answer(world, default);
            }
            asking.Clear();
        }

        public void HandleEvent(ref RawEvent happened)
        {
            if (!open.Remove(happened.Subject, out WorldQuery? query)) return;
            bool refused = happened.Kind == RawEventKind.Refused;
            exposures.Resize(refused ? 0 : query.PlaceCount);
            if (refused) world.Refuse(query, happened.ReasonText());
            else world.Handle.TakeAnswer(query.Id, exposures.Span);
            query.Answer(world, exposures.Span);
        }
    }
}
