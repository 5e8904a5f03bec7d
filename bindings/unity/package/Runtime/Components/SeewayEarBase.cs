#nullable enable
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;
using UnityEngine.Events;

namespace Seeway
{
    /// <summary>What 3D and 2D ears share. An ear hears the noises of <see cref="SeewayWorld.MakeNoise"/>, other than those of its own character.</summary>
    public abstract class SeewayEarBase<TEye, TPosition> : SeewayBehaviour where TEye : SeewayBehaviour
    {
        const float GizmoRadius = 0.2f;

        [Tooltip("Multiplies a noise's range."), Min(0)]
        public float Sensitivity = 1;
        [Tooltip("Occluders on none of these layers muffle nothing.")]
        public LayerMask OccluderMask = ~0;
        [Tooltip("The eye whose awareness it feeds. If this is empty, it is the nearest one on or above it, or else the first below its character.")]
        public TEye? Eye;

        [Header("Events")]
        [Tooltip("It has heard a noise. It gives the noise's position, its loudness from 1 at the noise to 0 at its range, and its source.")]
        public UnityEvent<TPosition, float, GameObject?> OnHeard = new UnityEvent<TPosition, float, GameObject?>();

        readonly WorldEar ear;

        private protected SeewayEarBase() => ear = new WorldEar(this);

        /// <summary>The noise's position, its loudness from 1 to 0, and its source, which is null if it had none or has been destroyed.</summary>
        public event Action<TPosition, float, GameObject?>? Heard;

        internal override Member Member => ear;

        internal override void BeforeLook()
        {
            if (!ear.World!.HasNoises) return;
            (ear.Position, ear.Sensitivity, ear.OccluderMask, ear.Eye) = (ToCore(transform.position), Sensitivity, OccluderMask.Bits(), FindEye(Eye));
            ear.Body = NearestBody;
        }

        internal override void Handle(in WorldEvent happened)
        {
            if (World is not SeewayWorld world) return;
            (TPosition position, GameObject? source) = (PositionOf(happened.Position.ToUnity()), world.NoiseSources.Find(happened.NoiseSource));
            try
            {
                Heard?.Invoke(position, happened.Amount, source);
            }
            finally
            {
                OnHeard?.Invoke(position, happened.Amount, source);
            }
        }

        internal override void AddWarnings(List<string> warnings)
        {
            if (Sensitivity <= 0) warnings.Add("It hears nothing until Sensitivity is above 0.");
        }

        private protected abstract TPosition PositionOf(Vector3 position);

        private protected void OnDrawGizmosSelected()
        {
            Gizmos.color = Color.cyan;
            Gizmos.DrawWireSphere(transform.position, GizmoRadius);
            if (FindEye(Eye)?.Owner is Component eye) Gizmos.DrawLine(transform.position, eye.transform.position);
        }
    }
}
