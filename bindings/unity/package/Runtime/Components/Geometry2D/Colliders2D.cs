#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Seeway
{
    /// <summary>Finds the 2D colliders that belong to an occluder or a target. A project without the Physics 2D module has none.</summary>
    internal static class Colliders2D
    {
#if SEEWAY_PHYSICS_2D
        public static void AddPieces(SeewayGeometry2D owner, List<Piece> pieces)
        {
            foreach (Collider2D collider in TakenBy(owner))
            {
                pieces.Add(collider is BoxCollider2D or CircleCollider2D or CapsuleCollider2D or PolygonCollider2D or EdgeCollider2D
                    ? new PlainPiece2D(owner, collider)
                    : (Piece)new ShapesPiece2D(owner, collider));
            }
        }

        public static bool HasSolid(SeewayGeometry2D owner) => TakenBy(owner).Exists(collider => !collider.isTrigger);

        public static List<Bounds> BoundsOf(SeewayGeometry2D owner) => TakenBy(owner).FindAll(collider => !collider.isTrigger).ConvertAll(collider => collider.bounds);

        public static void AddWarnings(SeewayGeometry2D owner, List<string> warnings)
        {
            if (!HasSolid(owner)) warnings.Add("There is no 2D collider on or below this object, other than triggers. A tilemap needs a Tilemap Collider 2D.");
        }

        /// <summary>The composite collider that has taken over its shapes, if one has.</summary>
        public static CompositeCollider2D? CompositeOf(Collider2D collider)
        {
#if UNITY_2023_1_OR_NEWER
            bool isMerged = collider.compositeOperation != Collider2D.CompositeOperation.None;
#else
            bool isMerged = collider.usedByComposite;
#endif
            return isMerged && collider.composite is CompositeCollider2D composite && composite != null ? composite : null;
        }

        static List<Collider2D> TakenBy(SeewayGeometry2D owner)
        {
            var taken = new List<Collider2D>();
            var composites = new HashSet<Collider2D>();
            foreach (Component component in Sources.Below(owner.transform, below => below is SeewayGeometry2D || (owner is SeewayOccluder2D && IsCharacter(below))))
            {
                if (component is not Collider2D collider || (collider is CompositeCollider2D && !composites.Add(collider))) continue;
                taken.Add(collider);
                // Only the composite has a merged collider's shapes, and it may be on an object above the owner.
                if (CompositeOf(collider) is CompositeCollider2D composite && composites.Add(composite)) taken.Add(composite);
            }
            return taken;
        }

        /// <summary>A guard that is placed under the level is no part of it, and must not be blinded by its own collider.</summary>
        static bool IsCharacter(Component component) =>
            component is SeewayEye2D || (component is Rigidbody2D { bodyType: not RigidbodyType2D.Static } && component.GetComponentInChildren<SeewayEye2D>(true) != null);
#else
        const string NoModule = "it needs Unity's Physics 2D module, which the Package Manager lists under Built-in";

        public static void AddPieces(SeewayGeometry2D owner, List<Piece> pieces)
        {
            if (owner is SeewayOccluder2D) SeewayWorld.Report(owner, NoModule);
        }

        public static bool HasSolid(SeewayGeometry2D owner) => false;

        public static List<Bounds> BoundsOf(SeewayGeometry2D owner) => new List<Bounds>();

        public static void AddWarnings(SeewayGeometry2D owner, List<string> warnings) => warnings.Add($"It blocks nothing: {NoModule}.");
#endif
    }
}
