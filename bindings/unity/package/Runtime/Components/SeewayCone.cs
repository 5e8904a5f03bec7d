#nullable enable
using Seeway.Core;
using UnityEngine;

namespace Seeway
{
    /// <summary>Draws the area that an eye sees in a level plane, cut by the scenery.</summary>
    [AddComponentMenu("Seeway/Seeway Cone")]
    public sealed class SeewayCone : SeewayConeBase
    {
        [Tooltip("The eye that it shows. If this is empty, it is the nearest one on or above it, or else the first below its character.")]
        public SeewayEye? Eye;
        [Tooltip("Of its plane above the ground below the eye. It shows where something at that height would be seen."), Min(0)]
        public float Height = 0.1f;
        [Tooltip("How far below the eye the ground is taken to be, where no occluder is there."), Min(0)]
        public float Depth = 1.6f;

        private protected override WorldEye? FoundEye => FindEye(Eye);

        internal override void BeforeLook()
        {
            (Cone.Height, Cone.Depth) = (Height, Depth);
            base.BeforeLook();
        }
    }
}
