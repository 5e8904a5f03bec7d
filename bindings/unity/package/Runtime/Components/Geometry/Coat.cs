#nullable enable
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;
using UnityEngine.Rendering;

namespace Seeway
{
    /// <summary>A run of a source's submeshes whose materials let the same through, and so are one part.</summary>
    internal readonly struct Coat
    {
        static readonly List<Material> Materials = new List<Material>();

        public readonly int First, Count;
        public readonly Finish Finish;

        Coat(int first, int count, in Finish finish) => (First, Count, Finish) = (first, count, finish);

        /// <summary>A source that is no renderer has one, which is solid.</summary>
        public static List<Coat> AllOf(Component source, Texture? alphaTexture)
        {
            var coats = new List<Coat>();
            int submeshes = Math.Max(SubmeshesOf(source), 1);
            ReadMaterials(source);
            for (int i = 0; i < submeshes; i++)
            {
                Finish finish = FinishAt(i, alphaTexture);
                if (i > 0 && coats[coats.Count - 1] is var last && last.Finish.Matches(finish)) coats[coats.Count - 1] = new Coat(last.First, last.Count + 1, finish);
                else coats.Add(new Coat(i, 1, finish));
            }
            Materials.Clear();
            return coats;
        }

        /// <summary>Gives a part what the source now lets through. Returns false if that needs another mesh.</summary>
        public bool Apply(Part part, Component source, in Recipe recipe)
        {
            if (source is not Renderer renderer) return true;
            ReadMaterials(source);
            Finish now = FinishAt(First, recipe.AlphaTexture);
            bool holds = now.HasShapeOf(Finish);
            for (int i = First + 1; i < First + Count; i++) holds &= FinishAt(i, recipe.AlphaTexture).Matches(now);
            Materials.Clear();

            part.Transparency = recipe.IgnoresVisibility && !now.IsEffect ? 0 : now.Transparency;
            part.Flags = renderer.shadowCastingMode switch
            {
                ShadowCastingMode.Off => InstanceFlags.NoShadow,
                ShadowCastingMode.ShadowsOnly when !recipe.IgnoresVisibility => InstanceFlags.HidesNothing,
                _ => InstanceFlags.None,
            };
            return holds;
        }

        /// <summary>The mesh of a static batch has those of all its renderers.</summary>
        static int SubmeshesOf(Component source) =>
            source is Renderer { isPartOfStaticBatch: true } batched ? batched.sharedMaterials.Length : Sources.MeshOf(source) is Mesh mesh && mesh != null ? mesh.subMeshCount : 0;

        static void ReadMaterials(Component source)
        {
            if (source is MeshRenderer or SkinnedMeshRenderer) ((Renderer)source).GetSharedMaterials(Materials);
        }

        static Finish FinishAt(int submesh, Texture? alphaTexture) => Materials.Count == 0 ? default : Finish.Of(Materials[Math.Min(submesh, Materials.Count - 1)], alphaTexture);
    }
}
