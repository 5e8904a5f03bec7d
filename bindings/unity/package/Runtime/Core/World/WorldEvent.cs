#nullable enable
using System.Numerics;

namespace Seeway.Core
{
    public enum EventKind
    {
        /// <summary>The library would not take the member as it is, so the world goes on without it until it is put right.</summary>
        Refused,
        TargetSeen,
        TargetLost,
        TargetGlimpsed,
        TargetNoticed,
        /// <summary>Awareness has entered <see cref="AwarenessState.Lost"/>.</summary>
        TargetEscaped,
        TargetForgotten,
        /// <summary>A query has its answer, or was refused and has none. It has left the world.</summary>
        Answered,
        VelocityComputed,
        Blocked,
        Stepped,
        /// <summary>An agent has come to rest at its goal. It comes once for each arrival.</summary>
        Settled,
        NoPath,
        /// <summary>An ear has heard a noise.</summary>
        Heard,
        /// <summary>A cone has new corners, or a fog new cells.</summary>
        Redrawn,
    }

    public readonly struct WorldEvent
    {
        internal WorldEvent(EventKind kind, Member? source, WorldBody? target, string? message, Vector3 position, float amount, ulong noiseSource)
        {
            Kind = kind;
            Source = source;
            Target = target;
            Message = message;
            Position = position;
            Amount = amount;
            NoiseSource = noiseSource;
        }

        public EventKind Kind { get; }
        /// <summary>Whose event it is; null if it is the world's own.</summary>
        public Member? Source { get; }
        public WorldBody? Target { get; }
        /// <summary>Why something was refused.</summary>
        public string? Message { get; }
        /// <summary>Where the eye last knew the target's middle to be, or where the agent or the noise is. It is zero once the world has ended.</summary>
        public Vector3 Position { get; }
        /// <summary>The share that shows of a target that is seen or lost, the level for the events of awareness, or a noise's loudness.</summary>
        public float Amount { get; }
        /// <summary>The <see cref="Noise.Source"/> of the noise that was heard.</summary>
        public ulong NoiseSource { get; }
    }
}
