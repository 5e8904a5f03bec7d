#nullable enable
using System;
using System.Collections.Generic;

namespace Seeway.Core
{
    public sealed partial class World
    {
        /// <summary>
        /// What its eyes see and know, what its fogs have explored, and its memory of agents. The bytes are good until the next save.
        /// They name members by <see cref="Member.Id"/>, which suits a rollback. <see cref="SavedGame"/> has names that outlast the program.
        /// </summary>
        public ReadOnlySpan<byte> Save()
        {
            Sight.SendDepartures();
            return Handle.Save();
        }

        /// <summary>
        /// Makes its eyes see and know what was saved. Its only events are Redrawn, and it drops those of eyes and ears that were waiting.
        /// The settings of the world and its members stay as they are now. Damaged bytes throw, and change nothing.
        /// </summary>
        /// <param name="bytes">What <see cref="Save"/> gave, in this release or an earlier one.</param>
        /// <param name="membersBySavedId">
        /// The eye, target, fog, agent or crowd that now stands for each saved id; what was saved of any other is dropped. Without it,
        /// each member that is in the world stands for its own id, which suits a rollback.
        /// </param>
        public void Load(ReadOnlySpan<byte> bytes, IReadOnlyDictionary<ulong, Member>? membersBySavedId = null) =>
            Load(bytes, membersBySavedId ?? MembersById(), new Dictionary<ulong, uint[]>());

        /// <summary>A crowd whose saved id has no numbers keeps its own.</summary>
        internal void Load(ReadOnlySpan<byte> bytes, IReadOnlyDictionary<ulong, Member> membersBySavedId, Dictionary<ulong, uint[]> numbersBySavedId)
        {
            ThrowIfDisposed();
            var ids = new IdChanges();
            var bodies = new Dictionary<ulong, WorldBody>();
            foreach ((ulong savedId, Member member) in membersBySavedId)
            {
                switch (member)
                {
                    case WorldEye when member.World == this:
                        ids.Eyes.Add(new IdChange(savedId, member.Id));
                        break;
                    case WorldBody { IsTarget: true } body when body.OwnIdIn(this) != 0:
                        ids.Bodies.Add(new IdChange(savedId, body.Id));
                        bodies[body.Id] = body;
                        break;
                    case WorldFog fog when fog.OwnIdIn(this) != 0:
                        ids.Fogs.Add(new IdChange(savedId, fog.Id));
                        break;
                    case WorldAgent when member.World == this:
                        ids.Agents.Add(new IdChange(savedId << 32, member.Id << 32));
                        break;
                    case WorldCrowd crowd when member.World == this:
                        foreach (uint number in numbersBySavedId.GetValueOrDefault(savedId) ?? crowd.Numbers) ids.Agents.Add(new IdChange(savedId << 32 | number, crowd.Id << 32 | number));
                        break;
                }
            }
            Sight.SendDepartures();
            Handle.Load(bytes, ids);

            Events.DropThoseOfTheSenses();
            sentAwareness = null;
            Sight.Restore(bodies);
            Hearing.DropNoises();
            Steering.DropMotions();
            foreach ((ulong savedId, uint[] numbers) in numbersBySavedId)
            {
                if (membersBySavedId[savedId] is WorldCrowd crowd) crowd.Renumber(numbers);
            }
            TakeEvents();
        }

        Dictionary<ulong, Member> MembersById()
        {
            var byId = new Dictionary<ulong, Member>();
            foreach (Member member in members) byId.Add(member.Id, member);
            return byId;
        }
    }
}
