#nullable enable
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;

namespace Seeway
{
    /// <summary>
    /// What occluders and targets share. Each takes the geometry on and below its object, down to the next of either,
    /// and follows it as it moves, hides or is destroyed.
    /// </summary>
    [DisallowMultipleComponent]
    public abstract class SeewayGeometry : SeewayBehaviour
    {
        [Tooltip("Its layers, for the masks of eyes. On none, it is not there.")]
        public LayerMask Layers = 1;
        [Tooltip("The one level that it takes of each LOD Group, or the group's last if it has fewer."), Range(0, 7)]
        public int LevelOfDetail;
        [Tooltip("It counts in full even while it is hidden or faded: an enemy under fog of war, or a wall that is cut away for the camera.")]
        public bool IgnoreVisibility;

        [SerializeField, HideInInspector] internal BakedGeometry? Baked;

        // A piece's materials are looked at once in so many frames, and one piece's in a frame at most.
        const int FramesBetweenInspections = 8;

        readonly List<Piece> pieces = new List<Piece>();
        // Objects below it that have lost their own occluder or target since the last look. Most went with it.
        readonly List<GameObject> released = new List<GameObject>();
        [NonSerialized] Recipe? collected;
        [NonSerialized] bool reread, claimed;
        [NonSerialized] int turn;

        private protected SeewayGeometry(bool isTarget) => Body = new WorldBody(isTarget, this);

        internal WorldBody Body { get; }
        internal override Member Member => Body;

        internal abstract Recipe Recipe { get; }
        private protected virtual bool IsStill => false;

        internal SeewayGeometry? Above => transform.parent == null ? null : transform.parent.GetComponentInParent<SeewayGeometry>(true);

        /// <summary>Reads its geometry again in this frame. Call it after editing a mesh or a terrain, or attaching or detaching a part below a child.</summary>
        public void Rebuild() => (collected, reread) = (null, true);

        internal override void BeforeLook()
        {
            Body.Layers = Layers.Bits();
            if (released.Exists(static below => below != null)) collected = null;
            released.Clear();
            Recipe recipe = Recipe;
            if (collected is Recipe last && last.Matches(recipe) && (IsStill || (Inspect(recipe) && Follow()))) return;

            collected = recipe;
            Body.ClearParts();
            pieces.Clear();
            new PieceMaker(this, World!.Meshes, reread).Make(recipe, pieces);
            reread = false;
            Follow();
        }

        internal override void AddWarnings(List<string> warnings)
        {
            if (Layers.value == 0) warnings.Add("Layers is empty, so it is not there for any eye.");
            PieceMaker.AddWarnings(this, Recipe, warnings);
        }

        private protected override void OnJoin()
        {
            (collected, turn) = (null, Slot);
            if (claimed) return;
            claimed = true;
            // One that is added in play takes over what the one above it had.
            if (Above is SeewayGeometry above && above.pieces.Exists(piece => piece.IsUnder(transform))) above.collected = null;
        }

        private protected override void OnLeave() => pieces.Clear();

        private protected void OnDestroy()
        {
            Body.Forget();
            if (Above is { World: not null } above) above.released.Add(gameObject);
        }

        private protected void OnTransformChildrenChanged()
        {
            if (!IsStill) collected = null;
        }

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

        bool Inspect(in Recipe recipe)
        {
            turn = (turn + 1) % Math.Max(pieces.Count, FramesBetweenInspections);
            return turn >= pieces.Count || pieces[turn].Inspect(recipe);
        }

        bool Follow()
        {
            bool current = true;
            foreach (Piece piece in pieces) current &= piece.Follow();
            return current;
        }
    }
}
