#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Seeway.Core
{
    /// <summary>How fast awareness rises and falls.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct AwarenessOptions
    {
        internal uint StructSize;
        public float NoticeTime, ForgetTime, GraceTime, GlimpseLevel, MinVisibleFraction, NearDistance, DarkRate, EdgeRate;
        internal uint Reserved;
    }

    public enum AwarenessState
    {
        Unaware = 0,
        Glimpsed = 1,
        Noticed = 2,
        Lost = 3,
        /// <summary>Only an event.</summary>
        Forgotten = 4,
    }

    [Flags]
    public enum MemoryFlags
    {
        None = 0,
        InSight = 1,
    }

    /// <summary>What one observer knows of one body. As an event, it has just entered its state.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Memory
    {
        public ulong Observer, Body;
        public double Time;
        public Vector3 Position, Velocity;
        public float Level;
        public AwarenessState State;
        public MemoryFlags Flags;
        internal uint Reserved;
    }

    /// <summary>Something that the game makes an observer sense, such as a noise.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Stimulus
    {
        public ulong Observer, Body;
        public Vector3 Position;
        public float Level;
    }
}
