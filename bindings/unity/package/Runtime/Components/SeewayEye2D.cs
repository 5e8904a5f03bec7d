#nullable enable
using System;
using UnityEngine;

namespace Seeway
{
    /// <summary>Looks along +X in the plane of a 2D game, and grows aware of the 2D targets that it sees. It turns round with a character who is flipped by his scale.</summary>
    [AddComponentMenu("Seeway/2D/Seeway Eye 2D")]
    public sealed class SeewayEye2D : SeewayEyeBase<SeewayTarget2D>
    {
        [NonSerialized] Vector3 facing = Vector3.right;

        internal override bool Is2D => true;

        /// <summary>Halfway through a flip its axis has no length in the plane, and it faces as it did.</summary>
        Vector3 Facing
        {
            get
            {
                Vector3 axis = ((Vector3)transform.localToWorldMatrix.GetColumn(0)).Flat().normalized;
                return facing = axis.magnitude > 0 ? axis : facing;
            }
        }

        /// <summary>Where the target's middle was when it was last seen or sensed; zero once the awareness is.</summary>
        public Vector2 LastKnownPositionOf(SeewayTarget2D? target) => MemoryOf(target).Position.ToUnity();

        public Vector2 LastKnownVelocityOf(SeewayTarget2D? target) => MemoryOf(target).Velocity.ToUnity();

        private protected override void Aim(out Vector3 position, out Vector3 forward, out Vector3 up, out float fovY) =>
            (position, forward, up, fovY) = (transform.position, Facing, Vector3.forward, 180);

        void OnDrawGizmosSelected() => Outlines.Fan(transform.position, Facing, FovX, MaxRange > 0 ? MaxRange : 100);
    }
}
