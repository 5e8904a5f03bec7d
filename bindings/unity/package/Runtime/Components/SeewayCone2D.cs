#nullable enable
using Seeway.Core;
using UnityEngine;

namespace Seeway
{
    /// <summary>Draws the area that a 2D eye sees, cut by the scenery, at this object's z.</summary>
    [AddComponentMenu("Seeway/2D/Seeway Cone 2D")]
    public sealed class SeewayCone2D : SeewayConeBase
    {
        [Tooltip("The eye that it shows. If this is empty, it is the nearest one on or above it, or else the first below its character.")]
        public SeewayEye2D? Eye;
        [Tooltip("The Mesh Renderer's order in its sorting layer, which its own inspector may not show.")]
        public int SortingOrder = 1;

        internal override bool Is2D => true;

        private protected override WorldEye? FoundEye => FindEye(Eye);

        internal override void BeforeLook()
        {
            if (TryGetComponent(out MeshRenderer drawn)) drawn.sortingOrder = SortingOrder;
            base.BeforeLook();
        }
    }
}
