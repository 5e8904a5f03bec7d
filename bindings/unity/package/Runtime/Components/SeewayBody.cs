#nullable enable
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;

namespace Seeway
{
    /// <summary>
    /// What occluders and targets share, in 3D and in 2D. Each takes the geometry on and below its object, down to the next of either,
    /// and follows it as it moves, hides or is destroyed.
    /// </summary>
    public abstract class SeewayBody : SeewayBehaviour
    {
        [Tooltip("Its layers, for the masks of eyes. On none, it is not there.")]
        public LayerMask Layers = 1;

        // What is dear to ask of a piece is asked once in so many frames, and of one piece in a frame at most.
        internal const int FramesBetweenInspections = 8;

        // Objects below it that have lost their own occluder or target since the last look. Most went with it.
        readonly List<GameObject> released = new List<GameObject>();
        [NonSerialized] Recipe? collected;
        [NonSerialized] bool reread, claimed;
        [NonSerialized] int turn, linkedInFrame = -1;

        private protected SeewayBody(bool isTarget) => Body = new WorldBody(isTarget, this);

        internal WorldBody Body { get; }
        internal override Member Member => Body;
        internal abstract Recipe Recipe { get; }

        private protected List<Piece> Pieces { get; } = new List<Piece>();
        /// <summary>The nearest occluder or target above it, of its own dimensions.</summary>
        private protected abstract SeewayBody? NextAbove { get; }
        private protected virtual bool IsStill => false;
        /// <summary>The target that it is part of.</summary>
        private protected virtual SeewayBody? Link => null;

        /// <summary>Reads its geometry again in this frame. Call it after editing a mesh or a terrain, adding a collider, or attaching or detaching a part below a child.</summary>
        public void Rebuild() => (collected, reread) = (null, true);

        internal override void BeforeLook()
        {
            // A disabled target on the way is still a link, and gets no call of its own.
            for (SeewayBody? next = CopyLink(); next is not null && next.linkedInFrame != Time.frameCount; next = next.CopyLink())
            {
                next.linkedInFrame = Time.frameCount;
            }
            Body.Layers = Layers.Bits();
            if (released.Exists(static below => below != null)) collected = null;
            released.Clear();
            Recipe recipe = Recipe;
            if (collected is Recipe last && last.Matches(recipe) && (IsStill || (Inspect(recipe) && Follow()))) return;

            collected = recipe;
            Body.ClearParts();
            Pieces.Clear();
            MakePieces(recipe, reread);
            reread = false;
            Follow();
        }

        internal override void AddWarnings(List<string> warnings)
        {
            if (Layers.value == 0) warnings.Add("Layers is empty, so it is not there for any eye.");
        }

        private protected abstract void MakePieces(in Recipe recipe, bool reread);

        private protected override void OnJoin()
        {
            (collected, turn) = (null, Slot);
            if (claimed) return;
            claimed = true;
            // One that is added in play takes over what the one above it had.
            if (NextAbove is SeewayBody above && above.Pieces.Exists(piece => piece.IsUnder(transform))) above.collected = null;
        }

        private protected override void OnLeave() => Pieces.Clear();

        private protected void OnDestroy()
        {
            Body.Forget();
            if (NextAbove is { World: not null } above) above.released.Add(gameObject);
        }

        private protected void OnTransformChildrenChanged()
        {
            if (!IsStill) collected = null;
        }

        /// <summary>Gives its body the same link, and returns the target at the other end.</summary>
        SeewayBody? CopyLink()
        {
            SeewayBody? next = Link != null ? Link : null;
            Body.PartOf = next?.Body;
            return next;
        }

        bool Inspect(in Recipe recipe)
        {
            turn = (turn + 1) % Math.Max(Pieces.Count, FramesBetweenInspections);
            return turn >= Pieces.Count || Pieces[turn].Inspect(recipe);
        }

        bool Follow()
        {
            bool current = true;
            foreach (Piece piece in Pieces) current &= piece.Follow();
            return current;
        }
    }
}
