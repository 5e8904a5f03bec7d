#nullable enable
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;
using UnityEngine.Events;

namespace Seeway
{
    /// <summary>
    /// What 3D and 2D eyes share. An eye looks through its own character, and grows aware of what it sees. Each event is sent once for a change.
    /// A destroyed target is lost and forgotten in the world's next frame, when it already equals null. No later event names it.
    /// </summary>
    public abstract class SeewayEyeBase<TTarget> : SeewayBehaviour where TTarget : SeewayBody
    {
        [Tooltip("The whole width of the view, in degrees."), Range(1, 360)]
        public float FovX = 120;
        [Tooltip("Surfaces nearer than this are not there."), Min(0)]
        public float MinRange;
        [Tooltip("How far it sees; 0 is no limit."), Min(0)]
        public float MaxRange = 50;
        [Tooltip("It reports the targets whose Layers include one of these.")]
        public LayerMask TargetMask = ~0;
        [Tooltip("It sees through whatever is on none of these layers, unless that is a target that it reports.")]
        public LayerMask OccluderMask = ~0;
        [Tooltip("Targets on these layers hide nothing from it, as for a squad that sees past its own members. It may still report them.")]
        public LayerMask SeeThroughMask;
        [Tooltip("The share of a target that must show for it to be seen. It then stays seen with a little less."), Range(0, 1)]
        public float MinVisibility = 0.05f;
        [Tooltip("Seconds between two looks; 0 is every frame."), Min(0)]
        public float UpdateInterval;
        [Tooltip("Seconds that a target stays seen after it has stopped showing."), Min(0)]
        public float LoseDelay;
        [Tooltip("About how many rays fall on each target, however far away it is. Above 1,000, an adaptive eye is as exact and as slow as any other."), Range(1, 4096)]
        public int RaysPerTarget = 128;
        [Tooltip("Trades a little accuracy for a lot of speed. Turn it off for exact counts, and for sightings of targets that are fully hidden.")]
        public bool Adaptive = true;
        [Tooltip("Multiplies how fast its awareness rises."), Min(0)]
        public float Alertness = 1;
        [Tooltip("The target that it looks through and never reports. If this is empty, it is the nearest one on or above it.")]
        public TTarget? Character;

        [Header("Events")]
        [Tooltip("Enough of a target has come to show.")]
        public UnityEvent<TTarget> OnTargetSeen = new UnityEvent<TTarget>();
        [Tooltip("A target that was seen no longer is.")]
        public UnityEvent<TTarget> OnTargetLost = new UnityEvent<TTarget>();
        [Tooltip("Awareness of a target has reached the world's Glimpse Level.")]
        public UnityEvent<TTarget> OnTargetGlimpsed = new UnityEvent<TTarget>();
        [Tooltip("Awareness of a target has reached 1.")]
        public UnityEvent<TTarget> OnTargetNoticed = new UnityEvent<TTarget>();
        [Tooltip("A glimpsed or noticed target has been out of sight for the world's Grace Time.")]
        public UnityEvent<TTarget> OnTargetEscaped = new UnityEvent<TTarget>();
        [Tooltip("Awareness of a glimpsed or noticed target is back at 0.")]
        public UnityEvent<TTarget> OnTargetForgotten = new UnityEvent<TTarget>();

        static readonly List<WorldBody> Bodies = new List<WorldBody>();

        readonly WorldEye eye;

        private protected SeewayEyeBase() => eye = new WorldEye(this);

        public event Action<TTarget>? TargetSeen, TargetLost, TargetGlimpsed, TargetNoticed, TargetEscaped, TargetForgotten;

        internal override Member Member => eye;

        public bool CanSee(TTarget? target) => target is not null && eye.CanSee(target.Body);

        /// <summary>The share of a target that shows, from 0 to 1.</summary>
        public float VisibilityOf(TTarget? target) => SightingOf(target).VisibleFraction;

        public SeewaySighting SightingOf(TTarget? target) => target is null ? default : new SeewaySighting(eye.SightingOf(target.Body));

        /// <summary>Replaces the contents of the list, or of a new one, and returns it.</summary>
        public List<TTarget> GetSeenTargets(List<TTarget>? targets = null)
        {
            eye.GetSeenTargets(Bodies);
            return TakeBodies(targets);
        }

        /// <summary>The same for those that it has any awareness of, seen or not.</summary>
        public List<TTarget> GetKnownTargets(List<TTarget>? targets = null)
        {
            eye.GetKnownTargets(Bodies);
            return TakeBodies(targets);
        }

        /// <summary>From 0 to 1, at which the target is noticed.</summary>
        public float AwarenessOf(TTarget? target) => MemoryOf(target).Level;

        /// <summary>
        /// Adds to its awareness of a target, which it takes to be at the position, as after a noise. Below zero, it calms.
        /// A destroyed target is skipped.
        /// </summary>
        public void Alert(TTarget target, float level, Vector3 position)
        {
            if (target is null) throw new ArgumentNullException(nameof(target));
            if (target == null) return;
            JoinNow();
            eye.Alert(target.Body, level, ToCore(position));
        }

        internal override void BeforeLook()
        {
            Aim(out Vector3 position, out Vector3 forward, out Vector3 up, out float fovY);
            eye.Observer = new Observer
            {
                Position = ToCore(position),
                Forward = forward.ToCore(),
                Up = up.ToCore(),
                FovX = (FovX * Mathf.Deg2Rad).Literal(),
                FovY = (fovY * Mathf.Deg2Rad).Literal(),
                MinRange = MinRange,
                MaxRange = MaxRange,
                RaysPerTarget = (uint)Math.Max(RaysPerTarget, 1),
                Flags = Adaptive ? ObserverFlags.Adaptive : ObserverFlags.None,
                Alertness = Alertness.Literal(),
            };
            (eye.Body, eye.TargetMask, eye.OccluderMask) = (Character != null ? Character.Body : NearestBody, TargetMask.Bits(), OccluderMask.Bits());
            (eye.SeeThroughMask, eye.MinVisibility, eye.UpdateInterval, eye.LoseDelay) = (SeeThroughMask.Bits(), MinVisibility, UpdateInterval, LoseDelay);
            if (World!.DebugEnabled) DrawSightLines(position);
        }

        internal override void Handle(in WorldEvent happened)
        {
            (Action<TTarget>? handlers, UnityEvent<TTarget> listeners) = happened.Kind switch
            {
                EventKind.TargetSeen => (TargetSeen, OnTargetSeen),
                EventKind.TargetLost => (TargetLost, OnTargetLost),
                EventKind.TargetGlimpsed => (TargetGlimpsed, OnTargetGlimpsed),
                EventKind.TargetNoticed => (TargetNoticed, OnTargetNoticed),
                EventKind.TargetEscaped => (TargetEscaped, OnTargetEscaped),
                _ => (TargetForgotten, OnTargetForgotten),
            };
            Send(handlers, listeners, (TTarget)happened.Target!.Owner!);
        }

        internal override void AddWarnings(List<string> warnings)
        {
            if (TargetMask.value == 0) warnings.Add("Target Mask is empty, so it sees nobody.");
            if (MaxRange > 0 && MinRange >= MaxRange) warnings.Add("Min Range is not below Max Range, so it sees nothing.");
        }

        /// <summary>Where it is and how it faces, with the height of its view in degrees.</summary>
        private protected abstract void Aim(out Vector3 position, out Vector3 forward, out Vector3 up, out float fovY);

        private protected Memory MemoryOf(TTarget? target) => target is null ? default : eye.MemoryOf(target.Body);

        static List<TTarget> TakeBodies(List<TTarget>? targets)
        {
            targets ??= new List<TTarget>();
            targets.Clear();
            foreach (WorldBody body in Bodies) targets.Add((TTarget)body.Owner!);
            Bodies.Clear();
            return targets;
        }

        void DrawSightLines(Vector3 from)
        {
            eye.GetSeenTargets(Bodies);
            foreach (WorldBody body in Bodies)
            {
                Sighting sighting = eye.SightingOf(body);
                if (sighting.VisibleFraction > 0) Debug.DrawLine(from, sighting.Point.ToUnity(), Color.Lerp(Color.green, Color.red, eye.MemoryOf(body).Level));
            }
            Bodies.Clear();
        }
    }
}
