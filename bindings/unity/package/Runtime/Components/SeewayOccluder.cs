#nullable enable
using UnityEngine;

namespace Seeway
{
    public enum OccluderSource
    {
        Meshes = 0,
        Colliders = 1,
        Mesh = 2,
    }

    /// <summary>Makes the geometry on and below it block sight and light.</summary>
    [AddComponentMenu("Seeway/Seeway Occluder")]
    public sealed class SeewayOccluder : SeewayGeometry
    {
        [Tooltip("Renderers and terrain, colliders that are not triggers, or the one Mesh below.")]
        public OccluderSource Source;
        [Tooltip("What stands for it when Source is Mesh.")]
        public Mesh? Mesh;
        [Tooltip("The share of sight that passes through each of its meshes."), Range(0, 1)]
        public float Transparency;
        [Tooltip("Nothing below it moves or hides, so a frame need not check. Call Rebuild() if something does.")]
        public bool Still;
        [Tooltip("The most heights that it takes along a side of a terrain."), Range(33, 4097)]
        public int TerrainResolution = 1025;
        [Tooltip("For leaves with a shader of your own: sight passes where this has little alpha. It is for the materials that are not opaque, and have no main texture.")]
        public Texture2D? AlphaTexture;

        public SeewayOccluder() : base(isTarget: false) { }

        private protected override bool IsStill => Still;

        internal override Recipe Recipe => new Recipe(
            Source switch { OccluderSource.Colliders => RecipeKind.Colliders, OccluderSource.Mesh => RecipeKind.Mesh, _ => RecipeKind.Meshes },
            LevelOfDetail, TerrainResolution, IgnoreVisibility, Mesh, AlphaTexture);

        internal override void BeforeLook()
        {
            Body.Transparency = Transparency;
            base.BeforeLook();
        }

        void OnDrawGizmosSelected() => DrawSources(Color.gray);
    }
}
