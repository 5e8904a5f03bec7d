#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Seeway.Core
{
    [Flags]
    public enum ObserverFlags
    {
        None = 0,
        /// <summary>Its samples are kept for <see cref="Context.Explain"/>.</summary>
        Explained = 1,
        /// <summary>A focused eye trades a little accuracy for a lot of speed, and has no sighting of a body that is fully hidden.</summary>
        Adaptive = 2,
    }

    /// <summary>An eye: focused if it has <see cref="RaysPerTarget"/>, and else a grid of pixels. Angles are in radians.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Observer
    {
        public ulong Id, Body, TargetLayers, IgnoredLayers;
        public Vector3 Position, Forward, Up;
        public float FovX, FovY, MinRange, MaxRange;
        public uint Width, Height, RaysPerTarget;
        public ObserverFlags Flags;
        public float Alertness;
    }

    /// <summary>A ball of smoke: exp(-density * length inside) of sight passes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Smoke
    {
        public Vector3 Center;
        public float Radius, Density;
    }

    public enum LightKind
    {
        Point = 0,
        Spot = 1,
        Sun = 2,
    }

    /// <summary>seeway_light, under a name that engines have not taken.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct SceneLight
    {
        public LightKind Kind;
        public Vector3 Position, Direction;
        public float Intensity, Range, Angle;
        public ulong Body;
    }

    /// <summary>Two depth images of one size, larger being farther. A depth below 0.00001 is empty.</summary>
    public struct DepthPair
    {
        public ulong Observer, Body;
        public ReadOnlyMemory<float> Environment, Target;
    }

    /// <summary>An imagined person, standing at a position.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Place
    {
        public ulong Id, Body, Layers;
        public Vector3 Position;
        public float Radius, Height, Light;
    }

    /// <summary>All that one ticket asks.</summary>
    public ref struct SightBatch
    {
        public float AmbientLight;
        public ReadOnlySpan<Observer> Observers;
        public ReadOnlySpan<DepthPair> DepthPairs;
        public ReadOnlySpan<Smoke> Smoke;
        public ReadOnlySpan<SceneLight> Lights;
        public ReadOnlySpan<Place> Places;
        /// <summary>Says whose turn it is under <see cref="MaxRays"/>.</summary>
        public Awareness? Awareness;
        public uint MaxRays;
    }

    /// <summary>What one observer sees of one body.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Sighting
    {
        public ulong Observer, Body;
        public uint VisibleSamples, SilhouetteSamples;
        public float ViewFraction, VisibleFraction;
        public Vector3 Point;
        public float Distance, Light;
        internal uint Reserved;
        public Vector3 Center;
        public float Size;
    }

    /// <summary>What a person at one place is exposed to.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Exposure
    {
        public ulong Place, Observer;
        public uint Observers;
        public float VisibleFraction, Light;
        internal uint Reserved;
    }

    public enum SampleOutcome
    {
        Visible = 0,
        Hidden = 1,
        OutOfView = 2,
    }

    /// <summary>One of the samples that a sighting counts in its silhouette.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Sample
    {
        public ulong Observer, Body, Instance, Blocker;
        public Vector3 Point;
        public float BlockerDistance, Transmittance, Light;
        public SampleOutcome Outcome;
        internal uint Reserved;
    }

    /// <summary>An open batch. The default is none.</summary>
    public readonly struct Ticket
    {
        internal readonly ulong Value;

        internal Ticket(ulong value) => Value = value;

        public bool IsNone => Value == 0;
    }

    /// <summary>Receives the answers to a batch. Keep one and poll into it again, and it allocates nothing.</summary>
    public sealed class SightResults
    {
        internal readonly Rows<Sighting> SightingRows = new Rows<Sighting>(), PlaceSightingRows = new Rows<Sighting>();
        internal readonly Rows<Observer> ServedRows = new Rows<Observer>();
        internal readonly Rows<Exposure> ExposureRows = new Rows<Exposure>();

        public Backend Backend { get; internal set; }
        public ulong Rays { get; internal set; }
        /// <summary>By observer as submitted and then by rising body; then one for each depth pair.</summary>
        public ReadOnlySpan<Sighting> Sightings => SightingRows.Span;
        public ReadOnlySpan<Observer> Served => ServedRows.Span;
        public ReadOnlySpan<Exposure> Exposures => ExposureRows.Span;
        public ReadOnlySpan<Sighting> PlaceSightings => PlaceSightingRows.Span;
    }
}
