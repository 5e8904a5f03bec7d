// The structs of seeway.h that hold pointers. They live only for the length of a call.
#nullable enable
using System.Numerics;
using System.Runtime.InteropServices;

namespace Seeway.Core
{
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawIn
    {
        public void* Data;
        public uint Count, ItemSize, Stride, Reserved;

        public static RawIn Of<T>(T* data, int count) where T : unmanaged =>
            new RawIn { Data = data, Count = (uint)count, ItemSize = (uint)sizeof(T) };
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawOut
    {
        public void* Data;
        public uint Capacity, ItemSize, Stride, Count;

        public static RawOut Of<T>(T* data, int capacity) where T : unmanaged =>
            new RawOut { Data = data, Capacity = (uint)capacity, ItemSize = (uint)sizeof(T) };
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawInfo
    {
        public uint StructSize;
        public Backend Backend;
        public fixed byte Adapter[128];
        public fixed byte VectorPath[16];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawMeshSource
    {
        public uint StructSize, MaskWidth;
        public RawIn Positions, Indices, Uvs, Mask, Joints, Weights;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawDepthPair
    {
        public ulong Observer, Body;
        public RawIn Environment, Target;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawSightBatch
    {
        public uint StructSize;
        public float AmbientLight;
        public RawIn Observers, DepthPairs, Smoke, Lights, Places;
        public ulong Awareness;
        public uint MaxRays, Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawSightResults
    {
        public uint StructSize;
        public Backend Backend;
        public RawOut Sightings, Served, Exposures, PlaceSightings;
        public ulong Rays;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawUpdate
    {
        public uint StructSize;
        public float Dt;
        public RawIn Served, Sightings, Stimuli;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawUpdateResults
    {
        public uint StructSize, Reserved;
        public double Time;
        public RawOut Events;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawNavmesh
    {
        public uint StructSize;
        public float WeldDistance;
        public RawIn Positions, Indices;
        public ulong FirstId, Layers;
        public float WeldHeight, WallDepth, WallHeight;
        public uint Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawStep
    {
        public uint StructSize;
        public float Dt;
        public RawIn Agents;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawStepResults
    {
        public uint StructSize, Reserved;
        public RawOut Motions;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawChoice
    {
        public uint StructSize;
        public Vector3 Intent, Winner, Velocity;
        public RawOut Candidates;
    }
}
