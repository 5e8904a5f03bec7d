// Here and in the other rows, a zeroed field means its default. seeway.h says what each one means.
#nullable enable
using System.Runtime.InteropServices;

namespace Seeway.Core
{
    public enum Backend
    {
        /// <summary>The CPU, and a hardware GPU for the batches on which that is measured to pay.</summary>
        Auto = 0,
        /// <summary>Any adapter, software ones too.</summary>
        Gpu = 1,
        /// <summary>Never touches a graphics driver.</summary>
        Cpu = 2,
    }

    public enum Axes
    {
        YUpRightHanded = 0,
        YUpLeftHanded = 1,
        ZUpRightHanded = 2,
        ZUpLeftHanded = 3,
    }

    /// <summary>The options of a <see cref="Context"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Options
    {
        internal uint StructSize;
        public Backend Backend;
        /// <summary>The most threads that compute a batch or a step; 0 is one for each core.</summary>
        public uint Threads;
        public Axes Axes;
        public float UnitsPerMeter;
        internal uint Reserved;
    }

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
