#nullable enable
namespace Seeway.Core
{
    /// <summary>What answers sight now.</summary>
    public readonly struct Info
    {
        internal Info(Backend backend, string adapter, string vectorPath) =>
            (Backend, Adapter, VectorPath) = (backend, adapter, vectorPath);

        public Backend Backend { get; }
        /// <summary>The GPU and its driver, or why none is in use.</summary>
        public string Adapter { get; }
        public string VectorPath { get; }
    }
}
