#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Seeway.Core
{
    /// <summary>A list that can be pinned or taken as a span. It never shrinks, so a warm one allocates nothing.</summary>
    internal sealed class Rows<T>
    {
        T[] items = new T[1];

        public T[] Items => items;
        public int Count { get; private set; }
        public Span<T> Span => new Span<T>(items, 0, Count);
        public ref T this[int index] => ref items[index];

        public void Add(in T item)
        {
            Resize(Count + 1);
            items[Count - 1] = item;
        }

        public void AddRange(ReadOnlySpan<T> source)
        {
            int start = Count;
            Resize(start + source.Length);
            source.CopyTo(Span.Slice(start));
        }

        /// <summary>It does nothing past the end.</summary>
        public void RemoveAt(int index)
        {
            if ((uint)index < Count) Array.Copy(items, index + 1, items, index, --Count - index);
        }

        public void Resize(int count)
        {
            if (count > items.Length) Array.Resize(ref items, Math.Max(count, 2 * items.Length));
            Count = count;
        }

        public void Clear()
        {
            Array.Clear(items, 0, Count);
            Count = 0;
        }

        public void Set(ReadOnlySpan<T> source)
        {
            Resize(source.Length);
            source.CopyTo(items);
        }
    }

    internal static class Bits
    {
        /// <summary>Compares bytes, so that a NaN that stays is no change.</summary>
        public static bool Same<T>(ReadOnlySpan<T> a, ReadOnlySpan<T> b) where T : unmanaged =>
            MemoryMarshal.AsBytes(a).SequenceEqual(MemoryMarshal.AsBytes(b));

        public static unsafe bool Same<T>(T a, T b) where T : unmanaged =>
            new ReadOnlySpan<byte>(&a, sizeof(T)).SequenceEqual(new ReadOnlySpan<byte>(&b, sizeof(T)));
    }
}
