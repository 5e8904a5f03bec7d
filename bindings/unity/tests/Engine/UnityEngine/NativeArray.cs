using System;
using UnityEngine;

namespace Unity.Collections
{
    public enum Allocator { Temp = 2, Persistent = 4 }

    public enum NativeArrayOptions { UninitializedMemory = 0, ClearMemory = 1 }

    /// <summary>As with the editor's safety checks, any copy of a disposed one throws.</summary>
    public struct NativeArray<T> : IDisposable where T : struct
    {
        T[][] shared;

        public NativeArray(int length, Allocator allocator, NativeArrayOptions options = NativeArrayOptions.ClearMemory) : this(new T[length]) => Engine.Unfreed++;

        internal NativeArray(T[] items) => (shared, Length) = (new[] { items }, items.Length);

        public int Length { get; }

        public T this[int index]
        {
            get => AsSpan()[index];
            set => AsSpan()[index] = value;
        }

        public readonly Span<T> AsSpan() => shared?[0] ?? throw new ObjectDisposedException(nameof(NativeArray<T>));
        public readonly ReadOnlySpan<T> AsReadOnlySpan() => AsSpan();

        public T[] ToArray() => AsSpan().ToArray();

        public void Dispose()
        {
            AsSpan();
            (shared[0], shared) = (null, null);
            Engine.Unfreed--;
        }
    }
}
