#nullable enable
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;

namespace Seeway
{
    /// <summary>Makes the pieces of an occluder or a target, sharing each mesh with all others that use it.</summary>
    internal sealed class PieceMaker
    {
        readonly SeewayGeometry owner;
        readonly MeshReader reader;
        readonly bool reread;

        public PieceMaker(SeewayGeometry owner, MeshReader reader, bool reread) => (this.owner, this.reader, this.reread) = (owner, reader, reread);

        delegate MeshSource Read();

        public static void AddWarnings(SeewayGeometry owner, in Recipe recipe, List<string> warnings)
        {
            if (recipe.Kind == RecipeKind.Mesh && recipe.Mesh == null) warnings.Add("Source is Mesh, and no Mesh is given.");
            if (recipe.Kind is RecipeKind.Meshes or RecipeKind.Colliders && Sources.TakenBy(owner, recipe, out _).Count == 0)
            {
                warnings.Add($"There is no {(recipe.Kind == RecipeKind.Meshes ? "mesh renderer or terrain" : "collider")} on or below this object.");
            }
        }

        public void Make(in Recipe recipe, List<Piece> pieces)
        {
            if (recipe.Kind == RecipeKind.Capsule) pieces.Add(new RigidPiece(owner, owner.Body.AddPart()));
            if (recipe.Kind == RecipeKind.Mesh && recipe.Mesh != null && reader.Find(recipe.Mesh, owner, owner) is object given)
            {
                pieces.Add(new RigidPiece(owner, owner.Body.AddPart(Share(given, owner, 0, recipe.Mesh.subMeshCount, Motion.Rigid, default))));
            }
            foreach (Component source in Sources.TakenBy(owner, recipe, out bool takesEffects))
            {
                if (source is Terrain or TerrainCollider)
                {
                    pieces.Add(Land(source, recipe));
                    continue;
                }
                foreach (Coat coat in Coat.AllOf(source, recipe.AlphaTexture))
                {
                    // One that is left out shows nothing, and watches for another mesh or material.
                    (Piece piece, Part part) = Wear(source, coat, coat.Finish.IsEffect && !takesEffects);
                    piece.Wears = (part, coat);
                    piece.Inspect(recipe);
                    pieces.Add(piece);
                }
            }
            foreach (Piece piece in pieces) piece.IgnoresVisibility = recipe.IgnoresVisibility;
        }

        (Piece, Part) Wear(Component source, in Coat coat, bool isLeftOut)
        {
            object? found = isLeftOut ? null : Find(source);
            if (source is not SkinnedMeshRenderer skin || found == null)
            {
                Part rigid = owner.Body.AddPart(isLeftOut ? null : Rigid(source, found, coat));
                return (new RigidPiece(source, rigid, found is MeshCopy), rigid);
            }
            Matrix4x4[] bindPoses = found is MeshCopy baked ? baked.BindPoses : skin.sharedMesh.bindposes;
            Motion motion = bindPoses.Length > 0 && skin.bones.Length >= bindPoses.Length ? Motion.Posed : Motion.Deformed;
            SceneMesh? mesh = Share(found, skin, coat.First, coat.Count, motion, coat.Finish);
            Part part = owner.Body.AddPart(mesh);
            return (mesh == null ? new RigidPiece(skin, part) : motion == Motion.Posed ? new PosedPiece(skin, part, bindPoses) : (Piece)new DeformedPiece(skin, part, mesh, reader), part);
        }

        object? Find(Component source) => Sources.MeshOf(source) is Mesh mesh && mesh != null ? reader.Find(mesh, source, owner) : null;

        SceneMesh? Rigid(Component source, object? found, in Coat coat)
        {
            if (source is BoxCollider or SpriteRenderer) return Share(nameof(Solids.Cube), source, Solids.Cube);
            int batchStart = found is Mesh && source is MeshRenderer { isPartOfStaticBatch: true } batched ? batched.subMeshStartIndex : 0;
            return found == null ? null : Share(found, source, batchStart + coat.First, coat.Count, Motion.Rigid, coat.Finish);
        }

        Piece Land(Component source, in Recipe recipe)
        {
            var piece = new TerrainPiece(source);
            TerrainData? data = TerrainPiece.DataOf(source);
            if (data == null) return piece;
            int resolution = recipe.TerrainResolution;
            if (source is not Terrain { drawHeightmap: false })
            {
                piece.Parts.Add((owner.Body.AddPart(Share((data, resolution), source, () => Solids.Ground(data, resolution))), source, Matrix4x4.identity));
            }
            if (source is Terrain { drawTreesAndFoliage: false }) return piece;

            var kinds = new List<(bool Turns, List<(Component, Coat, SceneMesh?, Matrix4x4)> Parts)>();
            foreach (TreePrototype prototype in data.treePrototypes) kinds.Add((Sources.HasLevels(prototype.prefab), TreeParts(prototype.prefab, recipe)));
            Vector3 size = data.size;
            foreach (TreeInstance tree in data.treeInstances)
            {
                if ((uint)tree.prototypeIndex >= kinds.Count) continue;
                (bool turns, List<(Component, Coat, SceneMesh?, Matrix4x4)> parts) = kinds[tree.prototypeIndex];
                Matrix4x4 standing = Matrix4x4.TRS(Vector3.Scale(tree.position, size), Quaternion.Euler(0, turns ? tree.rotation * Mathf.Rad2Deg : 0, 0),
                    new Vector3(tree.widthScale, tree.heightScale, tree.widthScale));
                foreach ((Component of, Coat coat, SceneMesh? mesh, Matrix4x4 local) in parts)
                {
                    Part part = owner.Body.AddPart(mesh);
                    coat.Apply(part, of, recipe);
                    piece.Parts.Add((part, of, standing * local));
                }
            }
            return piece;
        }

        /// <summary>A tree takes the scale of its prefab's root, but not its position or rotation.</summary>
        List<(Component, Coat, SceneMesh?, Matrix4x4)> TreeParts(GameObject prefab, in Recipe recipe)
        {
            var parts = new List<(Component, Coat, SceneMesh?, Matrix4x4)>();
            if (prefab == null) return parts;
            Matrix4x4 toTree = Matrix4x4.Scale(prefab.transform.localScale) * prefab.transform.worldToLocalMatrix;
            foreach (Component source in Sources.OfTree(prefab, recipe))
            {
                foreach (Coat coat in Coat.AllOf(source, recipe.AlphaTexture))
                {
                    if (!coat.Finish.IsEffect) parts.Add((source, coat, Rigid(source, Find(source), coat), toTree * source.transform.localToWorldMatrix));
                }
            }
            return parts;
        }

        SceneMesh? Share(object found, Component user, int first, int count, Motion motion, Finish finish) =>
            Share((found, first, count, motion, finish.Holes, motion == Motion.Deformed ? user : null), user,
                () => reader.Read(found).Source(first, count, motion, finish, reader.ReadAlpha(finish.Holes.Texture, owner)));

        SceneMesh? Share(object key, Component user, Read read)
        {
            World world = owner.Body.World!;
            if (world.FindMesh(key) is SceneMesh shared && !(reread && reader.MarkRead(key))) return shared;
            reader.MarkRead(key);
            try
            {
                MeshSource source = read();
                return source.Indices.IsEmpty ? null : world.AddMesh(key, source);
            }
            catch (Exception failure) when (failure is SeewayException or ArgumentException or UnityException)
            {
                SeewayWorld.Report(owner, $"the geometry of '{user.name}' was refused: {failure.Message}");
                return null;
            }
        }
    }
}
