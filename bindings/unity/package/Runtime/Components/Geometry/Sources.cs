#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Seeway
{
    /// <summary>Finds the renderers, terrains and colliders that belong to an occluder or a target, hidden ones too.</summary>
    internal static class Sources
    {
        /// <summary>Effects count only for a target that has nothing else.</summary>
        public static List<Component> TakenBy(SeewayGeometry owner, in Recipe recipe, out bool takesEffects)
        {
            takesEffects = false;
            return owner is SeewayTarget && recipe.Kind == RecipeKind.Meshes ? Appearance.Choose(owner.transform, recipe, out takesEffects) : Find(owner.transform, recipe);
        }

        /// <summary>Of a terrain's tree with no LOD group, Unity draws only the root, and does not turn it.</summary>
        public static bool HasLevels(GameObject tree) => tree != null && tree.transform.TryGetComponent(out LODGroup _);

        public static List<Component> OfTree(GameObject tree, in Recipe recipe) => tree == null ? new List<Component>()
            : Find(tree.transform, recipe).FindAll(source => Piece.IsOn(source) && source.gameObject.activeSelf && (source.gameObject == tree || source is Collider || HasLevels(tree)));

        public static List<Component> Find(Transform root, in Recipe recipe)
        {
            var found = new List<Component>();
            if (recipe.Kind is not (RecipeKind.Meshes or RecipeKind.Colliders)) return found;

            // A guard that is placed under the level is no part of it, and must not be blinded by its own head.
            bool skipsCharacters = root.TryGetComponent(out SeewayOccluder _), takesSprites = root.TryGetComponent(out SeewayTarget _);
            var otherLevels = new HashSet<Component>();
            // The root's own renderers may be levels of a group above it.
            LODGroup above = root.GetComponentInParent<LODGroup>(true);
            if (above != null) AddOtherLevels(above, recipe.LevelOfDetail, otherLevels);
            foreach (Component component in Below(root, component => component is SeewayGeometry || (skipsCharacters && IsCharacter(component))))
            {
                if (component is LODGroup group) AddOtherLevels(group, recipe.LevelOfDetail, otherLevels);
                else if (recipe.Kind == RecipeKind.Meshes ? IsDrawn(component) || (takesSprites && component is SpriteRenderer) : IsSolid(component)) found.Add(component);
            }
            found.RemoveAll(otherLevels.Contains);
            return found;
        }

        /// <summary>The components on and below a root. A child that has one at which it ends is left out, with all below it.</summary>
        public static List<Component> Below(Transform root, Predicate<Component> endsAt)
        {
            List<Component> found = new List<Component>(), components = new List<Component>();
            var open = new Stack<Transform>();
            for (open.Push(root); open.TryPop(out Transform? next);)
            {
                next.GetComponents(components);
                if (next != root && components.Exists(endsAt)) continue;
                found.AddRange(components);
                for (int i = next.childCount - 1; i >= 0; i--) open.Push(next.GetChild(i));
            }
            return found;
        }

        public static Mesh? MeshOf(Component source) => source switch
        {
            SkinnedMeshRenderer skin => skin.sharedMesh,
            MeshCollider collider => collider.sharedMesh,
            MeshRenderer when source.TryGetComponent(out MeshFilter filter) => filter.sharedMesh,
            _ => null,
        };

        static bool IsCharacter(Component component) => component is CharacterController or NavMeshAgent or SeewayAgent or SeewayEye;

        static bool IsDrawn(Component component) =>
            component is SkinnedMeshRenderer or Terrain || (component is MeshRenderer && !component.TryGetComponent(out SeewayConeBase _));

        static bool IsSolid(Component component) =>
            component is BoxCollider or SphereCollider or CapsuleCollider or CharacterController or MeshCollider or TerrainCollider;

        static void AddOtherLevels(LODGroup group, int level, HashSet<Component> otherLevels)
        {
            // A level without a mesh, such as a tree's billboard, cannot stand for the group.
            LOD[] levels = Array.FindAll(group.GetLODs(), lod => Array.Exists(lod.renderers, renderer => renderer != null && IsDrawn(renderer)));
            if (levels.Length == 0) return;
            foreach (LOD lod in levels) otherLevels.UnionWith(lod.renderers);
            otherLevels.ExceptWith(levels[Mathf.Clamp(level, 0, levels.Length - 1)].renderers);
        }
    }
}
