#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Seeway
{
    /// <summary>What a material lets through, by the properties that the shaders of Unity's three pipelines have.</summary>
    internal readonly struct Finish
    {
        static readonly int[] Colors = Ids("_BaseColor", "_Color"), Maps = Ids("_BaseMap", "_BaseColorMap", "_MainTex"), Cutoffs = Ids("_AlphaCutoff", "_Cutoff");
        static readonly int SourceBlend = Shader.PropertyToID("_SrcBlend"), DestinationBlend = Shader.PropertyToID("_DstBlend");
        static readonly string[] EffectWords = { "Unlit", "Particles/", "Sprites/", "UI/", "TextMeshPro/", "Additive" };
        // Reading a shader's name allocates.
        static readonly Dictionary<Shader, bool> DrawsEffects = new Dictionary<Shader, bool>();

        /// <summary>A glow, a marker or a vision cone: something that is drawn over the world, and is no thing in it.</summary>
        public readonly bool IsEffect;
        public readonly float Transparency;
        /// <summary>Sight passes where the texture has less alpha than the cutoff.</summary>
        public readonly (Texture? Texture, float Cutoff, Vector2 Scale, Vector2 Offset) Holes;

        Finish(bool isEffect, float transparency, (Texture?, float, Vector2, Vector2) holes) => (IsEffect, Transparency, Holes) = (isEffect, transparency, holes);

        /// <summary>An occluder's alpha texture is for the materials that are not opaque, and have no texture that can be found.</summary>
        public static Finish Of(Material? material, Texture? alphaTexture = null)
        {
            int queue = material == null ? 0 : material.renderQueue;
            if (queue < (int)RenderQueue.AlphaTest) return default;
            bool blends = queue > (int)RenderQueue.GeometryLast, clips = !blends || material!.IsKeywordEnabled("_ALPHATEST_ON");
            if (!clips && alphaTexture == null && IsOfEffects(material!)) return new Finish(true, 1, default);

            float alpha = Find(material!, Colors) is int color ? Math.Clamp(material!.GetColor(color).a, 0, 1) : 1, cutoff = 0.5f;
            if (clips && Find(material!, Cutoffs) is int level) cutoff = material!.GetFloat(level);
            if (clips && alpha < cutoff) return new Finish(false, 1, default);
            if (clips && alpha > 0) cutoff /= alpha;
            (Texture?, float, Vector2, Vector2) holes = default;
            if (Find(material!, Maps) is int map && material!.GetTexture(map) is Texture2D own && own != null) holes = (own, cutoff, material.GetTextureScale(map), material.GetTextureOffset(map));
            else if (alphaTexture != null) holes = (alphaTexture, cutoff, Vector2.one, default);
            return new Finish(false, blends ? 1 - alpha : 0, holes);
        }

        /// <summary>Whether one mesh of the library's can serve both.</summary>
        public bool HasShapeOf(in Finish other) => IsEffect == other.IsEffect && ReferenceEquals(Holes.Texture, other.Holes.Texture) &&
            Holes.Cutoff == other.Holes.Cutoff && Holes.Scale.Equals(other.Holes.Scale) && Holes.Offset.Equals(other.Holes.Offset);

        public bool Matches(in Finish other) => HasShapeOf(other) && Transparency == other.Transparency;

        static int[] Ids(params string[] names) => Array.ConvertAll(names, Shader.PropertyToID);

        static int? Find(Material material, int[] properties)
        {
            foreach (int property in properties)
            {
                if (material.HasProperty(property)) return property;
            }
            return null;
        }

        static bool IsOfEffects(Material material)
        {
            if (material.HasProperty(DestinationBlend) && material.GetFloat(DestinationBlend) == (int)BlendMode.One) return true;
            if (material.HasProperty(SourceBlend) && material.GetFloat(SourceBlend) == (int)BlendMode.DstColor) return true;
            Shader shader = material.shader;
            if (shader == null) return false;
            if (!DrawsEffects.TryGetValue(shader, out bool draws)) DrawsEffects[shader] = draws = Array.Exists(EffectWords, shader.name.Contains);
            return draws;
        }
    }
}
