#nullable enable
using Seeway.Core;
using UnityEngine;

namespace Seeway
{
    /// <summary>What an eye sees of a target. Out of view, all of it is zero.</summary>
    public readonly struct SeewaySighting
    {
        readonly Sighting row;

        internal SeewaySighting(in Sighting row) => this.row = row;

        /// <summary>The share of the target that shows, dimmed by glass and smoke.</summary>
        public float VisibleFraction => row.VisibleFraction;
        /// <summary>The share of the view that the visible part fills.</summary>
        public float ViewFraction => row.ViewFraction;
        /// <summary>A visible point of the target, to look or aim at.</summary>
        public Vector3 Point => row.Point.ToUnity();
        /// <summary>From the eye to the point.</summary>
        public float Distance => row.Distance;
        /// <summary>The mean light on the visible part.</summary>
        public float Light => row.Light;
        /// <summary>The middle of the target's bounds.</summary>
        public Vector3 Center => row.Center.ToUnity();
        /// <summary>The solid angle of the visible part, in steradians.</summary>
        public float Size => row.Size;
        /// <summary>The rays that reach the target.</summary>
        public int VisibleSamples => (int)row.VisibleSamples;
        /// <summary>The rays that would reach it if nothing were in the way.</summary>
        public int SilhouetteSamples => (int)row.SilhouetteSamples;
    }
}
