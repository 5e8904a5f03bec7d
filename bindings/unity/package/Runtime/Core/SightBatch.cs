#nullable enable
using System;
using System.Numerics;

namespace Seeway.Core
{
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
        public ReadOnlySpan<SightRay> Rays;
        public ReadOnlySpan<SightMap> Maps;
    }

    /// <summary>A grid of points that observers reveal. Point (column, row) is at Origin + column * ColumnStep + row * RowStep, raised by its height.</summary>
    public struct SightMap
    {
        /// <summary>It is revealed by the observers whose target layers include one of these.</summary>
        public ulong Layers;
        public Vector3 Origin, ColumnStep, RowStep;
        public uint Columns, Rows;
        /// <summary>Optional: one for each point, row by row.</summary>
        public ReadOnlyMemory<float> Heights;
    }

    /// <summary>Two depth images of one size, larger being farther. A depth below 0.00001 is empty.</summary>
    public struct DepthPair
    {
        public ulong Observer, Body;
        public ReadOnlyMemory<float> Environment, Target;
    }

    /// <summary>An open batch. The default is none.</summary>
    public readonly struct Ticket
    {
        internal readonly ulong Value;

        internal Ticket(ulong value) => Value = value;

        public bool IsNone => Value == 0;
    }
}
