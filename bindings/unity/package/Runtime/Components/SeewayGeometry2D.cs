#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Seeway
{
    /// <summary>What 2D occluders and targets share: geometry from 2D colliders, a tilemap's too. It counts whether or not anything is drawn there.</summary>
    [DisallowMultipleComponent]
    public abstract class SeewayGeometry2D : SeewayBody
    {
        private protected SeewayGeometry2D(bool isTarget) : base(isTarget) { }

        internal override bool Is2D => true;

        private protected override SeewayBody? NextAbove => transform.parent == null ? null : transform.parent.GetComponentInParent<SeewayGeometry2D>(true);

        private protected override void MakePieces(in Recipe recipe, bool reread)
        {
            if (recipe.Kind == RecipeKind.Colliders) Colliders2D.AddPieces(this, Pieces);
        }

        /// <summary>A box around each collider that it takes. It returns whether there are any.</summary>
        private protected bool DrawColliders(Color color)
        {
            Gizmos.color = color;
            List<Bounds> boxes = Colliders2D.BoundsOf(this);
            foreach (Bounds box in boxes) Gizmos.DrawWireCube(box.center, box.size);
            return boxes.Count > 0;
        }
    }
}
