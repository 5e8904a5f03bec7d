#nullable enable
using System;
using Seeway.Core;
using UnityEngine;

namespace Seeway
{
    /// <summary>What is in the way of one ray.</summary>
    public readonly struct SeewayHit
    {
        internal SeewayHit(in SightRay ray, in SightHit row, SeewayBody? target)
        {
            (Blocked, Distance, Transmittance, Target) = (row.Blocked != 0, row.Distance, row.Transmittance, target);
            Point = (Blocked ? ray.From + System.Numerics.Vector3.Normalize(ray.To - ray.From) * row.Distance : ray.To).ToUnity();
        }

        /// <summary>Whether something opaque is in the way.</summary>
        public bool Blocked { get; }
        /// <summary>To the nearest such thing, or else the ray's whole length.</summary>
        public float Distance { get; }
        /// <summary>Where the ray stops.</summary>
        public Vector3 Point { get; }
        /// <summary>The share of sight that glass and smoke let through on the way there.</summary>
        public float Transmittance { get; }
        /// <summary>The SeewayTarget or SeewayTarget2D that blocks it; null if scenery does, or nothing.</summary>
        public SeewayBody? Target { get; }
    }

    internal sealed class RayRequest
    {
        readonly Action<SeewayHit[]> answered;

        public RayRequest(Action<SeewayHit[]> answered) => this.answered = answered ?? throw new ArgumentNullException(nameof(answered));

        /// <summary>A ray for each pair of ends, which the caller fills in.</summary>
        public static SightRay[] NewRays(int starts, int ends) =>
            starts == ends ? new SightRay[starts] : throw new ArgumentException($"there are {starts} starts and {ends} ends, and each ray needs one of each", "to");

        public void Answer(WorldRayQuery query)
        {
            var hits = new SeewayHit[query.Hits.Length];
            for (int i = 0; i < hits.Length; i++) hits[i] = new SeewayHit(query.Rays[i], query.Hits[i], (SeewayBody?)query.TargetAt(i)?.Owner);
            answered(hits);
        }
    }
}
