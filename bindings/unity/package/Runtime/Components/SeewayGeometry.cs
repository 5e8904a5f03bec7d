#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Seeway
{
    /// <summary>What 3D occluders and targets share: geometry from renderers, terrains and colliders.</summary>
    [DisallowMultipleComponent]
    public abstract class SeewayGeometry : SeewayBody
    {
        [Tooltip("The one level that it takes of each LOD Group, or the group's last if it has fewer."), Range(0, 7)]
        public int LevelOfDetail;
        [Tooltip("It counts in full even while it is hidden or faded: an enemy under fog of war, or a wall that is cut away for the camera.")]
        public bool IgnoreVisibility;

        [SerializeField, HideInInspector] internal BakedGeometry? Baked;

        private protected SeewayGeometry(bool isTarget) : base(isTarget) { }

        internal SeewayGeometry? Above => transform.parent == null ? null : transform.parent.GetComponentInParent<SeewayGeometry>(true);

        private protected override SeewayBody? NextAbove => Above;

        internal override void AddWarnings(List<string> warnings)
        {
            base.AddWarnings(warnings);
            PieceMaker.AddWarnings(this, Recipe, warnings);
        }

        private protected override void MakePieces(in Recipe recipe, bool reread) => new PieceMaker(this, World!.Meshes, reread).Make(recipe, Pieces);

        /// <summary>A box around each renderer or collider that it takes.</summary>
        private protected void DrawSources(Color color)
        {
            Gizmos.color = color;
            Recipe recipe = Recipe;
            if (recipe.Kind == RecipeKind.Mesh && recipe.Mesh != null) Gizmos.DrawWireMesh(recipe.Mesh, transform.position, transform.rotation, transform.lossyScale);
            foreach (Component source in Sources.TakenBy(this, recipe, out _))
            {
                if (source is Renderer drawn) Gizmos.DrawWireCube(drawn.bounds.center, drawn.bounds.size);
                else if (source is Collider solid) Gizmos.DrawWireCube(solid.bounds.center, solid.bounds.size);
            }
        }
    }
}
