#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Seeway
{
    /// <summary>Makes the 2D colliders on and below it block the sight of 2D eyes, and muffle noises. A tilemap needs a Tilemap Collider 2D.</summary>
    [AddComponentMenu("Seeway/2D/Seeway Occluder 2D")]
    public sealed class SeewayOccluder2D : SeewayGeometry2D
    {
        [Tooltip("The share of sight that passes through each of its colliders."), Range(0, 1)]
        public float Transparency;
        [Tooltip("Nothing below it moves or is switched off, so a frame need not check. Call Rebuild() if something does. Tilemaps and composite colliders are followed all the same.")]
        public bool Still;

        readonly List<Piece> restless = new List<Piece>();

        public SeewayOccluder2D() : base(isTarget: false) { }

        internal override Recipe Recipe => new Recipe(RecipeKind.Colliders);

        private protected override bool IsStill => Still;

        internal override void BeforeLook()
        {
            Body.Transparency = Transparency;
            base.BeforeLook();
            if (!Still) return;
            foreach (Piece piece in restless) piece.Follow();
        }

        internal override void AddWarnings(List<string> warnings)
        {
            base.AddWarnings(warnings);
            Colliders2D.AddWarnings(this, warnings);
        }

        private protected override void MakePieces(in Recipe recipe, bool reread)
        {
            base.MakePieces(recipe, reread);
            restless.Clear();
            restless.AddRange(Pieces.FindAll(piece => piece.IsRestless));
        }

        void OnDrawGizmosSelected() => DrawColliders(Color.gray);
    }
}
