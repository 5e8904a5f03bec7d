#nullable enable
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;
using UnityEngine.Events;

namespace Seeway
{
    /// <summary>
    /// A component that a <see cref="SeewayWorld"/> serves while both are enabled: the nearest one above it, or else the first in
    /// the loaded scenes. It joins at that world's next frame, so the two may be made and set up in any order.
    /// </summary>
    public abstract class SeewayBehaviour : MonoBehaviour
    {
        static readonly HashSet<SeewayBehaviour> Waiting = new HashSet<SeewayBehaviour>();
        static readonly List<SeewayBehaviour> Admitted = new List<SeewayBehaviour>(), Unserved = new List<SeewayBehaviour>();

        [NonSerialized] internal int Slot;
        [NonSerialized] SeewayWorld? world;

        private protected SeewayBehaviour() { }

        internal abstract Member Member { get; }

        /// <summary>Whether it gets BeforeStep and AfterStep, in place of BeforeLook.</summary>
        internal virtual bool IsOfCrowd => false;

        /// <summary>A world keeps 2D components in a scene of their own, in which z is up.</summary>
        internal virtual bool Is2D => false;

        private protected SeewayWorld? World => world;

        /// <summary>The body of the nearest target on or above it. It is not kept, since Unity does not announce every change to that.</summary>
        private protected WorldBody? NearestBody => TargetOf(transform, Is2D)?.Body;

        internal static SeewayBody? TargetOf(Transform part, bool is2D) =>
            is2D ? part.GetComponentInParent<SeewayTarget2D>(true) : (SeewayBody)part.GetComponentInParent<SeewayTarget>(true);

        internal static void Admit(SeewayWorld into)
        {
            if (Waiting.Count == 0) return;
            foreach (SeewayBehaviour behaviour in Waiting)
            {
                if (behaviour.FindWorld() == into && into.StartsFor(behaviour)) Admitted.Add(behaviour);
            }
            foreach (SeewayBehaviour behaviour in Admitted)
            {
                Waiting.Remove(behaviour);
                behaviour.world = into;
                into.Add(behaviour);
                behaviour.OnJoin();
            }
            Admitted.Clear();
        }

        /// <summary>The list is good until the next call.</summary>
        internal static List<SeewayBehaviour> WaitingFor(SeewayWorld world)
        {
            Unserved.Clear();
            foreach (SeewayBehaviour behaviour in Waiting)
            {
                if (behaviour.IsOfCrowd && behaviour.FindWorld() == world) Unserved.Add(behaviour);
            }
            return Unserved;
        }

        internal SeewayWorld? FindWorld()
        {
            SeewayWorld above = GetComponentInParent<SeewayWorld>(true);
            return above != null ? above : SeewayWorld.First;
        }

        internal void LeaveAndWait()
        {
            Leave();
            Waiting.Add(this);
        }

        internal void LeaveIfMisplaced()
        {
            if (world is not null && FindWorld() != world) LeaveAndWait();
        }

        internal virtual void BeforeLook() { }

        internal virtual void BeforeStep() { }

        internal virtual void AfterStep(float dt) { }

        /// <summary>In place of a step, where the world could not start, so that the game can still be played. Agents then avoid nothing.</summary>
        internal virtual void PassThrough(float dt) { }

        internal virtual void Handle(in WorldEvent happened) { }

        /// <summary>What the inspector warns of.</summary>
        internal virtual void AddWarnings(List<string> warnings) { }

        /// <summary>Sends an event both ways, even if a C# handler throws.</summary>
        private protected static void Send<T>(Action<T>? handlers, UnityEvent<T>? listeners, T value)
        {
            try
            {
                handlers?.Invoke(value);
            }
            finally
            {
                listeners?.Invoke(value);
            }
        }

        private protected static void Send(Action? handlers, UnityEvent? listeners)
        {
            try
            {
                handlers?.Invoke();
            }
            finally
            {
                listeners?.Invoke();
            }
        }

        /// <summary>For PassThrough: the velocity that heads straight for a goal along the ground.</summary>
        private protected static Vector3 Toward(Vector3 way, float goalRadius, float speed, float dt)
        {
            way.y = 0;
            return float.IsFinite(way.magnitude) && dt > 0 ? way.normalized * Mathf.Max(Mathf.Min((way.magnitude - goalRadius) / dt, speed), 0) : Vector3.zero;
        }

        private protected System.Numerics.Vector3 ToCore(Vector3 position) => (Is2D ? position.Flat() : position).ToCore();

        /// <summary>The eye that is given; or else the nearest on or above it; or else the first below its character, or below itself if it has none.</summary>
        private protected WorldEye? FindEye<TEye>(TEye? given) where TEye : SeewayBehaviour
        {
            TEye? eye = given != null ? given : GetComponentInParent<TEye>(true);
            if (eye == null) eye = (TargetOf(transform, Is2D) is SeewayBody character && character != null ? character : (Component)this).GetComponentInChildren<TEye>(true);
            return eye != null ? (WorldEye)eye.Member : null;
        }

        private protected virtual void OnJoin() { }

        private protected virtual void OnLeave() { }

        /// <summary>For calls that come before the world's next frame.</summary>
        private protected void JoinNow()
        {
            if (Waiting.Contains(this) && FindWorld() is SeewayWorld found) found.Prepare();
        }

        private protected virtual void OnEnable() => Waiting.Add(this);

        private protected virtual void OnDisable()
        {
            Leave();
            Waiting.Remove(this);
        }

        private protected void Start()
        {
            if (FindWorld() is null) Debug.LogWarning($"Seeway: '{name}' does nothing until a SeewayWorld is in the scene and enabled.", this);
        }

        private protected void OnTransformParentChanged() => LeaveIfMisplaced();

        void Leave()
        {
            if (world is null) return;
            world.Remove(this);
            world = null;
            OnLeave();
        }
    }
}
