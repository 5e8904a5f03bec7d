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
        public readonly Mesh? Mesh;

        public Recipe(RecipeKind kind, int levelOfDetail, int terrainResolution, Mesh? mesh) =>
            (Kind, LevelOfDetail, TerrainResolution, Mesh) = (kind, levelOfDetail, terrainResolution, mesh);

        public bool Matches(in Recipe other) =>
            Kind == other.Kind && LevelOfDetail == other.LevelOfDetail && TerrainResolution == other.TerrainResolution && ReferenceEquals(Mesh, other.Mesh);
    }
}
