#nullable enable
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
        /// <summary>A query has its exposures, or was refused and has none. It has left the world.</summary>
        Answered,
        VelocityComputed,
        Blocked,
        Stepped,
    }

    public readonly struct WorldEvent
    {
        internal WorldEvent(EventKind kind, Member? source, WorldBody? target, string? message) =>
            (Kind, Source, Target, Message) = (kind, source, target, message);

        public EventKind Kind { get; }
        /// <summary>Whose event it is; null if it is the world's own.</summary>
        public Member? Source { get; }
        public WorldBody? Target { get; }
        /// <summary>Why something was refused.</summary>
        public string? Message { get; }
    }
}
