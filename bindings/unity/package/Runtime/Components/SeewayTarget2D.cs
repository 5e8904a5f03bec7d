#nullable enable
using UnityEngine;

namespace Seeway
{
    public enum TargetShape2D
    {
        Colliders = 0,
        Circle = 1,
    }

    /// <summary>Makes the 2D colliders on and below it one thing for 2D eyes to see. It also blocks their sight of others.</summary>
    [AddComponentMenu("Seeway/2D/Seeway Target 2D")]
    public sealed class SeewayTarget2D : SeewayGeometry2D
    {
        [Tooltip("The 2D colliders that are not triggers, or the circle below. One who has no such collider is seen as the circle.")]
        public TargetShape2D Shape;
        [Tooltip("The circle's radius, about the object's origin."), Min(0.01f)]
        public float Radius = 0.3f;
        [Tooltip("Eyes report it as this other target, such as the tank that a turret belongs to.")]
        public SeewayTarget2D? PartOf;
        [Tooltip("What it counts for beside the other parts of the same target."), Min(0)]
        public float Weight = 1;
        [Tooltip("Light that is on it besides the world's Ambient Light."), Min(0)]
        public float Light;

        public SeewayTarget2D() : base(isTarget: true) { }

        internal override Recipe Recipe => new Recipe(Shape == TargetShape2D.Circle ? RecipeKind.Capsule : RecipeKind.Colliders);

        private protected override SeewayBody? Link => PartOf;

        /// <summary>Whether some eye sees it.</summary>
        public bool IsSeen() => Body.IsSeen;

        internal override void BeforeLook()
        {
            (Body.Weight, Body.Light) = (Weight.Literal(), Light);
            base.BeforeLook();
        }

        private protected override void MakePieces(in Recipe recipe, bool reread)
        {
            base.MakePieces(recipe, reread);
            if (Shape == TargetShape2D.Circle || !Colliders2D.HasSolid(this)) Pieces.Add(new CirclePiece(this));
        }

        void OnDrawGizmosSelected()
        {
            Gizmos.color = IsSeen() ? Color.red : Color.green;
            if (Shape == TargetShape2D.Circle || !DrawColliders(Gizmos.color)) Gizmos.DrawWireSphere(transform.position, Radius * new Placement(transform.localToWorldMatrix).LargerScale);
        }
    }
}
