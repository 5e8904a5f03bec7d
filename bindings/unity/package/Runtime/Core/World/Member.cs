#nullable enable
using System.Collections.Generic;

namespace Seeway.Core
{
    /// <summary>Something that can be in a <see cref="Core.World"/>. It keeps its settings while it is in none.</summary>
    public abstract class Member
    {
        /// <summary>Its place among all of the world's members, and among those of its kind.</summary>
        internal readonly int[] Slots = new int[2];
        internal bool Refused;

        private protected Member(object? owner) => Owner = owner;

        /// <summary>The engine's object, for finding it from an event.</summary>
        public object? Owner { get; }
        public World? World { get; private set; }

        /// <summary>
        /// Its name in a <see cref="WorldState"/> and in saved bytes. A body or a fog keeps its id until it enters another world.
        /// Any other member gets a new one whenever it is added.
        /// </summary>
        public ulong Id { get; private protected set; }

        internal void Enter(World world)
        {
            (World, Refused) = (world, false);
            Id = IdIn(world);
            OnEnter(world);
        }

        internal void Exit(World world)
        {
            OnExit(world);
            World = null;
        }

        /// <summary>A new id cuts it off from what the library remembers, and from batches that are still open.</summary>
        private protected virtual ulong IdIn(World world) => world.NextId();

        private protected abstract void OnEnter(World world);

        private protected abstract void OnExit(World world);
    }

    /// <summary>Members that come and go in constant time.</summary>
    internal sealed class Roster<T> where T : Member
    {
        readonly List<T> rows = new List<T>();
        readonly int slot;

        public Roster(int slot = 1) => this.slot = slot;

        public int Count => rows.Count;
        public T this[int index] => rows[index];

        public List<T>.Enumerator GetEnumerator() => rows.GetEnumerator();

        public void Add(T member)
        {
            member.Slots[slot] = rows.Count;
            rows.Add(member);
        }

        public void Remove(T member)
        {
            int index = member.Slots[slot], last = rows.Count - 1;
            rows[index] = rows[last];
            rows[index].Slots[slot] = index;
            rows.RemoveAt(last);
        }
    }
}
