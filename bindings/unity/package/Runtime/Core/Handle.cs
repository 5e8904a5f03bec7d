#nullable enable
using System;
using System.Threading;

namespace Seeway.Core
{
    /// <summary>Something that lives in the library. Disposing of it twice, or after its context, does nothing.</summary>
    public abstract class Handle : IDisposable
    {
        readonly Handle? parent;
        long value;

        private protected Handle(Handle? parent) => this.parent = parent;

        public bool IsDisposed => Volatile.Read(ref value) == 0 || (parent != null && parent.IsDisposed);

        internal ulong Value
        {
            get => IsDisposed ? throw new ObjectDisposedException(GetType().Name) : (ulong)value;
            private protected set => this.value = (long)value;
        }

        public void Dispose()
        {
            End();
            GC.SuppressFinalize(this);
        }

        private protected void End()
        {
            long ended = Interlocked.Exchange(ref value, 0);
            if (ended != 0) Destroy((ulong)ended);
        }

        /// <summary>It can fail only if the context has ended first, which leaves nothing to do.</summary>
        private protected abstract void Destroy(ulong handle);

        /// <summary>Follows every call, and so also keeps the context from being finalized during one.</summary>
        internal Status Check(Status status)
        {
            GC.KeepAlive(this);
            return status < 0 ? throw new SeewayException(status, Native.LastError) : status;
        }

        /// <summary>Takes the rows that a call has written, or makes room for them and returns false.</summary>
        internal bool Filled<T>(Status status, in RawOut output, Rows<T> rows)
        {
            if (status != Status.ErrorCapacity) Check(status);
            rows.Resize((int)output.Count);
            return status != Status.ErrorCapacity;
        }
    }
}
