#nullable enable
using System.Numerics;

namespace Seeway.Core
{
    /// <summary>
    /// The events that wait, oldest first. Every agent has one in every frame, so each is written field by field:
    /// Mono is slow to copy a whole struct that holds references.
    /// </summary>
    internal sealed class EventQueue
    {
        struct Entry
        {
            public Member? Source;
            public WorldBody? Target;
            public string? Message;
            public EventKind Kind;
            public Vector3 Position;
            public float Amount;
            public ulong NoiseSource;
        }

        readonly Rows<Entry> entries = new Rows<Entry>();
        int first;

        public int Count => entries.Count - first;

        public void Add(EventKind kind, Member? source, WorldBody? target = null, string? message = null, Vector3 position = default, float amount = 0, ulong noiseSource = 0)
        {
            if (first > Count) MoveToFront();
            entries.Resize(entries.Count + 1);
            ref Entry entry = ref entries[entries.Count - 1];
            entry.Kind = kind;
            entry.Source = source;
            entry.Position = position;
            entry.Amount = amount;
            entry.NoiseSource = noiseSource;
            if (target != null) entry.Target = target;
            if (message != null) entry.Message = message;
        }

        public bool TryTake(out WorldEvent next)
        {
            if (Count == 0)
            {
                next = default;
                return false;
            }
            ref Entry entry = ref entries[first++];
            next = new WorldEvent(entry.Kind, entry.Source, entry.Target, entry.Message, entry.Position, entry.Amount, entry.NoiseSource);
            entry = default;
            return true;
        }

        /// <summary>Drops those that say what an eye sees or knows, or an ear has heard.</summary>
        public void DropThoseOfTheSenses()
        {
            for (int left = Count; left > 0; left--)
            {
                TryTake(out WorldEvent next);
                if (next.Target == null && next.Kind != EventKind.Heard) Add(next.Kind, next.Source, null, next.Message, next.Position, next.Amount);
            }
        }

        /// <summary>Every entry outside the queue stays zeroed, which Add relies on.</summary>
        void MoveToFront()
        {
            int count = Count;
            entries.Span.Slice(first).CopyTo(entries.Span);
            entries.Span.Slice(first).Clear();
            entries.Resize(count);
            first = 0;
        }
    }
}
