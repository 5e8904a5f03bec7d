#nullable enable
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;

namespace Seeway
{
    /// <summary>Makes the pieces of an occluder or a target, sharing each mesh with all others that use it.</summary>
    internal sealed class PieceMaker
    {
        const int MostWarnings = 5;

        readonly SeewayGeometry owner;
        readonly MeshReader reader;
        readonly bool reread;

        public PieceMaker(SeewayGeometry owner, MeshReader reader, bool reread) => (this.owner, this.reader, this.reread) = (owner, reader, reread);

        delegate MeshSource Read();

        public static void AddWarnings(Transform root, in Recipe recipe, List<string> warnings)
        {
            if (recipe.Kind == RecipeKind.Capsule) return;
            if (recipe.Kind == RecipeKind.Mesh)
            {
                if (recipe.Mesh == null) warnings.Add("Source is Mesh, and no Mesh is given.");
                else if (!recipe.Mesh.isReadable) warnings.Add(MeshReader.WhyUnreadable(recipe.Mesh, root));
                return;
            }
            List<Component> sources = Sources.Find(root, recipe);
            if (sources.Count == 0) warnings.Add($"There is no {(recipe.Kind == RecipeKind.Meshes ? "mesh renderer or terrain" : "collider")} on or below this object.");
            var unreadable = new HashSet<Mesh>();
            foreach (Component source in sources)
            {
                Mesh? mesh = Sources.MeshOf(source);
                if (mesh != null && !mesh.isReadable && unreadable.Add(mesh) && unreadable.Count <= MostWarnings) warnings.Add(MeshReader.WhyUnreadable(mesh, source));
            }
            if (unreadable.Count > MostWarnings) warnings.Add($"{unreadable.Count - MostWarnings} more meshes cannot be read.");
            // Unity merges these only when the game runs, which is too late to warn.
            if (sources.Find(source => source is MeshRenderer && source.gameObject.isStatic) is Component still)
            {
                warnings.Add($"'{still.name}' is Static. If static batching merges it, its mesh cannot be read in play: clear Batching Static, or take colliders.");
            }
        }

        public void Make(in Recipe recipe, List<Piece> pieces)
        {
            if (recipe.Kind == RecipeKind.Capsule) pieces.Add(new RigidPiece(owner, owner.Body.AddPart()));
            if (recipe.Kind == RecipeKind.Mesh && Rigid(recipe.Mesh, owner) is SceneMesh given) pieces.Add(new RigidPiece(owner, owner.Body.AddPart(given)));
            foreach (Component source in Sources.Find(owner.transform, recipe))
            {
                pieces.Add(source switch
                {
                    Terrain or TerrainCollider => Land(source, recipe),
                    SkinnedMeshRenderer skin => Skin(skin),
                    _ => new RigidPiece(source, owner.Body.AddPart(MeshFor(source))),
                });
            }
        }

        SceneMesh? MeshFor(Component source) => source is BoxCollider ? Share(nameof(Solids.Cube), source, Solids.Cube) : Rigid(Sources.MeshOf(source), source);

        SceneMesh? Rigid(Mesh? mesh, Component user)
        {
            if (mesh == null || !reader.CanRead(mesh, user, owner)) return null;
            (int first, int count) = user is MeshRenderer { isPartOfStaticBatch: true } batched
                ? (batched.subMeshStartIndex, batched.sharedMaterials.Length)
                : (0, mesh.subMeshCount);
            return Share((mesh, first, count), user, () => reader.Rigid(mesh, first, count));
        }

        Piece Skin(SkinnedMeshRenderer skin)
        {
            Mesh mesh = skin.sharedMesh;
            if (mesh != null && reader.CanRead(mesh, skin, owner))
            {
                bool posed = mesh.bindposes.Length > 0 && skin.bones.Length >= mesh.bindposes.Length;
                if (Share(posed ? (object)mesh : (skin, mesh), skin, () => MeshReader.Skinned(mesh, posed)) is SceneMesh copy)
                {
                    Part part = owner.Body.AddPart(copy);
                    return posed ? new PosedPiece(skin, part) : (Piece)new BakedPiece(skin, part, copy, reader);
                }
            }
            // It shows nothing, and watches for another mesh.
            return new RigidPiece(skin, owner.Body.AddPart());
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

            var kinds = new List<List<(Component Source, SceneMesh? Mesh, Matrix4x4 Local)>>();
            foreach (TreePrototype prototype in data.treePrototypes) kinds.Add(TreeParts(prototype.prefab, recipe));
            Vector3 size = data.size;
            foreach (TreeInstance tree in data.treeInstances)
            {
                if ((uint)tree.prototypeIndex >= kinds.Count) continue;
                Matrix4x4 standing = Matrix4x4.TRS(Vector3.Scale(tree.position, size), Quaternion.Euler(0, tree.rotation * Mathf.Rad2Deg, 0),
                    new Vector3(tree.widthScale, tree.heightScale, tree.widthScale));
                foreach ((Component of, SceneMesh? mesh, Matrix4x4 local) in kinds[tree.prototypeIndex]) piece.Parts.Add((owner.Body.AddPart(mesh), of, standing * local));
            }
            return piece;
        }

        /// <summary>A tree takes the scale of its prefab's root, but not its position or rotation.</summary>
        List<(Component, SceneMesh?, Matrix4x4)> TreeParts(GameObject prefab, in Recipe recipe)
        {
            var parts = new List<(Component, SceneMesh?, Matrix4x4)>();
            if (prefab == null) return parts;
            Matrix4x4 toTree = Matrix4x4.Scale(prefab.transform.localScale) * prefab.transform.worldToLocalMatrix;
            foreach (Component source in Sources.Find(prefab.transform, recipe))
            {
                if (Piece.IsOn(source) && source.gameObject.activeSelf) parts.Add((source, MeshFor(source), toTree * source.transform.localToWorldMatrix));
            }
            return parts;
        }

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
            catch (SeewayException failure)
            {
                SeewayWorld.Report(owner, $"the geometry of '{user.name}' was refused: {failure.Message}");
                return null;
            }
        }
    }
}
