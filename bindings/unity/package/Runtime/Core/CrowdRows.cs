#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Seeway.Core
{
    public enum Sampler
    {
        Adaptive = 0,
        /// <summary>The brute-force reference.</summary>
        Grid = 1,
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct CrowdOptions
    {
        internal uint StructSize;
        public Sampler Sampler;
    }

    [Flags]
    public enum WallFlags
    {
        None = 0,
        /// <summary>For a navmesh's border, which already allows for the radius.</summary>
        StopsCenter = 1,
    }

    /// <summary>A segment on the ground that stops an agent's disc, from both sides.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Wall
    {
        public ulong Id, Layers;
        public Vector3 From, To;
        public float Height;
        public WallFlags Flags;
    }

    /// <summary>A navmesh, whose tiles need not share their vertices.</summary>
    public ref struct Navmesh
    {
        public ReadOnlySpan<Vector3> Positions;
        public ReadOnlySpan<int> Indices;
        public ulong FirstId, Layers;
        public float WeldDistance, WeldHeight, WallDepth, WallHeight;
    }

    [Flags]
    public enum AgentFlags
    {
        None = 0,
        /// <summary>The game moves it, and the others avoid it.</summary>
        Driven = 1,
    }

    /// <summary>One agent in one step. Its position is at the feet.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Agent
    {
        public ulong Id, Layers, IgnoredLayers;
        public Vector3 Position, Velocity, PreferredVelocity;
        public float Radius, Height, MaxSpeed, MaxAcceleration, GoalDistance, Priority;
        public uint MaxSamples;
        public AgentFlags Flags;
        internal uint Reserved;
    }

    [Flags]
    public enum MotionFlags
    {
        None = 0,
        Blocked = 1,
        Invalid = 2,
    }

    /// <summary>seeway_motion, under a name that engines have not taken.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct AgentMotion
    {
        public ulong Id;
        public Vector3 Velocity, Position;
        public MotionFlags Flags;
        public uint Samples;
    }

    /// <summary>A velocity that was scored for an agent. The lowest cost wins.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Candidate
    {
        public Vector3 Velocity;
        public float Cost;
        public uint Round;
    }

    /// <summary>How an agent came to its velocity.</summary>
    public ref struct Choice
    {
        public Vector3 Intent, Winner, Velocity;
        public ReadOnlySpan<Candidate> Candidates;
    }
}
