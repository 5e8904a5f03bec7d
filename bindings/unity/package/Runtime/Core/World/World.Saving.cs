#nullable enable
using System;
using System.Collections.Generic;

namespace Seeway.Core
{
    public sealed partial class World
    {
        /// <summary>
        /// What its eyes see and know, and its memory of agents. The bytes are good until the next save.
        /// To load them into other members, store the <see cref="Member.Id"/> of each eye and target beside them.
        /// </summary>
        public ReadOnlySpan<byte> Save()
        {
            Sight.SendDepartures();
            return Handle.Save();
        }

        /// <summary>
        /// Makes its eyes see and know what was saved. It gives no events for that, and drops those of eyes that were waiting.
        /// The settings of the world and its members stay as they are now. Damaged bytes throw, and change nothing.
        /// </summary>
        /// <param name="bytes">What <see cref="Save"/> gave, in this release or an earlier one.</param>
        /// <param name="membersBySavedId">
        /// The eye or target that now stands for each saved id; what was saved of any other is dropped. Without it,
        /// each member that is in the world stands for its own id, which suits a rollback. Agents always stand for their own ids.
        /// </param>
        public void Load(ReadOnlySpan<byte> bytes, IReadOnlyDictionary<ulong, Member>? membersBySavedId = null)
        {
            ThrowIfDisposed();
            Rows<IdChange> eyeIds = new Rows<IdChange>(), bodyIds = new Rows<IdChange>();
            var bodies = new Dictionary<ulong, WorldBody>();
            foreach ((ulong savedId, Member member) in membersBySavedId ?? MembersById())
            {
                if (member is WorldEye && member.World == this) eyeIds.Add(new IdChange { Saved = savedId, Now = member.Id });
                if (member is not WorldBody { IsTarget: true } body || body.OwnIdIn(this) == 0) continue;
                bodyIds.Add(new IdChange { Saved = savedId, Now = body.Id });
                bodies[body.Id] = body;
            }
            Sight.SendDepartures();
            Handle.Load(bytes, eyeIds.Span, bodyIds.Span);

            Events.DropThoseWithTargets();
            sentAwareness = null;
            Sight.Restore(bodies);
            Steering.AskAgain();
        }

        Dictionary<ulong, Member> MembersById()
        {
            var byId = new Dictionary<ulong, Member>();
            foreach (Member member in members) byId.Add(member.Id, member);
            return byId;
        }
    }
}
