#nullable enable
using UnityEngine;

namespace Seeway
{
    internal enum RecipeKind
    {
        Meshes,
        Colliders,
        Mesh,
        Capsule,
    }

    /// <summary>The settings that decide which geometry a component takes.</summary>
    internal readonly struct Recipe
    {
        public readonly RecipeKind Kind;
        public readonly int LevelOfDetail, TerrainResolution;
        public readonly bool IgnoresVisibility;
        public readonly Mesh? Mesh;
        public readonly Texture2D? AlphaTexture;

        public Recipe(RecipeKind kind, int levelOfDetail = 0, int terrainResolution = 0, bool ignoresVisibility = false, Mesh? mesh = null, Texture2D? alphaTexture = null) =>
            (Kind, LevelOfDetail, TerrainResolution, IgnoresVisibility, Mesh, AlphaTexture) = (kind, levelOfDetail, terrainResolution, ignoresVisibility, mesh, alphaTexture);

        public Recipe OfKind(RecipeKind kind) => new Recipe(kind, LevelOfDetail, TerrainResolution, IgnoresVisibility, Mesh, AlphaTexture);

        public bool Matches(in Recipe other) =>
            Kind == other.Kind && LevelOfDetail == other.LevelOfDetail && TerrainResolution == other.TerrainResolution &&
            IgnoresVisibility == other.IgnoresVisibility && ReferenceEquals(Mesh, other.Mesh) && ReferenceEquals(AlphaTexture, other.AlphaTexture);
    }
}
