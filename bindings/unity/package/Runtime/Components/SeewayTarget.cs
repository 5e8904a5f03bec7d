#nullable enable
using UnityEngine;

namespace Seeway
{
    public enum TargetShape
    {
        Meshes = 0,
        Capsule = 1,
        Colliders = 2,
    }

    /// <summary>Makes the geometry on and below it one thing for eyes to see. It also blocks their sight of others.</summary>
    [AddComponentMenu("Seeway/Seeway Target")]
    public sealed class SeewayTarget : SeewayGeometry
    {
        [Tooltip("Renderers, the capsule below, or colliders that are not triggers. With Meshes, one who has none or only a first-person gun is seen by his colliders, or else his sprites.")]
        public TargetShape Shape;
        [Tooltip("The capsule's radius."), Min(0.01f)]
        public float Radius = 0.3f;
        [Tooltip("The capsule's height, up from the object's origin."), Min(0.01f)]
        public float Height = 1.8f;
        [Tooltip("Eyes report it as this other target, such as the person that a head belongs to.")]
        public SeewayTarget? PartOf;
        [Tooltip("What it counts for beside the other parts of the same target."), Min(0)]
        public float Weight = 1;
        [Tooltip("Light that is on it besides the world's, such as baked light."), Min(0)]
        public float Light;

        public SeewayTarget() : base(isTarget: true) { }

        internal override Recipe Recipe => new Recipe(
            Shape switch { TargetShape.Colliders => RecipeKind.Colliders, TargetShape.Capsule => RecipeKind.Capsule, _ => RecipeKind.Meshes },
            LevelOfDetail, terrainResolution: 257, IgnoreVisibility);

        private protected override SeewayBody? Link => PartOf;

        /// <summary>Whether some eye sees it.</summary>
        public bool IsSeen() => Body.IsSeen;

        internal override void BeforeLook()
        {
            (Body.Weight, Body.Light) = (Weight.Literal(), Light);
            base.BeforeLook();
        }

        void OnDrawGizmosSelected()
        {
            Color color = IsSeen() ? Color.red : Color.green;
            if (Shape != TargetShape.Capsule)
            {
                DrawSources(color);
                return;
            }
            Gizmos.matrix = transform.localToWorldMatrix;
            Outlines.Cylinder(Vector3.zero, Radius, Height, color);
            Gizmos.matrix = Matrix4x4.identity;
        }
    }
}
