#nullable enable
using UnityEngine;

namespace Seeway
{
    /// <summary>Looks along +Z, and grows aware of the targets that it sees.</summary>
    [AddComponentMenu("Seeway/Seeway Eye")]
    public sealed class SeewayEye : SeewayEyeBase<SeewayTarget>
    {
        [Header("Up and down")]
        [Tooltip("The whole height of the view, in degrees."), Range(1, 180)]
        public float FovY = 100;

        /// <summary>Where the target's middle was when it was last seen or sensed; zero once the awareness is.</summary>
        public Vector3 LastKnownPositionOf(SeewayTarget? target) => MemoryOf(target).Position.ToUnity();

        public Vector3 LastKnownVelocityOf(SeewayTarget? target) => MemoryOf(target).Velocity.ToUnity();

        private protected override void Aim(out Vector3 position, out Vector3 forward, out Vector3 up, out float fovY)
        {
            transform.GetPositionAndRotation(out position, out Quaternion rotation);
            (forward, up, fovY) = (rotation * Vector3.forward, rotation * Vector3.up, FovY);
        }

        void OnDrawGizmosSelected() => Outlines.View(transform, FovX, FovY, MaxRange > 0 ? MaxRange : 100);
    }
}
