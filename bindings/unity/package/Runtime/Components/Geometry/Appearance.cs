#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Seeway
{
    /// <summary>Decides what a target whose shape is Meshes is seen by: the first that it has of meshes, colliders, sprites and effects.</summary>
    internal static class Appearance
    {
        // The meshes of a character who has a camera are only his hands and his gun if they have less than this share of his colliders' height.
        const float LeastBody = 0.5f;

        public static List<Component> Choose(Transform root, in Recipe recipe, out bool takesEffects)
        {
            takesEffects = false;
            List<Component> drawn = Sources.Find(root, recipe), sprites = drawn.FindAll(source => source is SpriteRenderer);
            List<Component> colliders = Sources.Find(root, recipe.OfKind(RecipeKind.Colliders)).FindAll(source => !((Collider)source).isTrigger);
            drawn.RemoveAll(sprites.Contains);
            List<Component> body = drawn.FindAll(source => Coat.AllOf(source, null).Exists(coat => !coat.Finish.IsEffect));
            if (body.Count > 0 && !IsFirstPerson(root, body, colliders)) return drawn;
            if (colliders.Count > 0) return colliders;
            takesEffects = true;
            return sprites.Count > 0 ? sprites : drawn;
        }

        static bool IsFirstPerson(Transform root, List<Component> body, List<Component> colliders) =>
            root.GetComponentInChildren<Camera>(true) != null && HeightOf(body.FindAll(source => !IsViewModel(source, root))) < LeastBody * HeightOf(colliders);

        static bool IsViewModel(Component source, Transform root) =>
            source.GetComponentInParent<Camera>(true) is Camera camera && camera != null && camera.transform != root && camera.transform.IsChildOf(root);

        static float HeightOf(List<Component> sources)
        {
            float low = float.PositiveInfinity, high = float.NegativeInfinity;
            foreach (Component source in sources)
            {
                if (source is Terrain || (source is Collider && !Piece.IsOn(source))) continue;
                // A renderer that is hidden has no bounds in the world.
                (Bounds box, Matrix4x4 m) = source is Renderer renderer ? (renderer.localBounds, renderer.localToWorldMatrix) : (((Collider)source).bounds, Matrix4x4.identity);
                float middle = m.MultiplyPoint3x4(box.center).y, reach = (Mathf.Abs(m.m10) * box.size.x + Mathf.Abs(m.m11) * box.size.y + Mathf.Abs(m.m12) * box.size.z) / 2;
                if (reach > 0) (low, high) = (Mathf.Min(low, middle - reach), Mathf.Max(high, middle + reach));
            }
            return Mathf.Max(high - low, 0);
        }
    }
}
