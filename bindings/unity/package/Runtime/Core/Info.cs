#nullable enable
namespace Seeway.Core
{
    /// <summary>What answers sight now, and what the context holds.</summary>
    public readonly struct Info
    {
        internal Info(Backend backend, string adapter, string vectorPath, ulong memory) =>
            (Backend, Adapter, VectorPath, Memory) = (backend, adapter, vectorPath, memory);

        public Backend Backend { get; }
        /// <summary>The GPU and its driver, or why none is in use.</summary>
        public string Adapter { get; }
        public string VectorPath { get; }
        /// <summary>About how many bytes the context holds.</summary>
        public ulong Memory { get; }
    }
}
