#nullable enable
using System;
using System.Collections.Generic;
using Unity.Collections;
using UnityEditor;
using UnityEngine;
using UnityEngine.Experimental.Rendering;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

namespace Seeway
{
    /// <summary>Copies the meshes and textures that occluders and targets could not read in play. The editor can read them all.</summary>
    internal sealed class Baker
    {
        readonly BakedGeometry baked = ScriptableObject.CreateInstance<BakedGeometry>();
        readonly bool mayBatch;

        Baker(bool mayBatch) => this.mayBatch = mayBatch;

        /// <summary>The assets whose import settings or contents decide what was baked.</summary>
        public HashSet<Object> Inputs { get; } = new HashSet<Object>();

        /// <summary>Null if nothing had to be copied.</summary>
        public BakedGeometry? Result => baked != null ? baked : null;

        /// <summary>Gives all the occluders and targets below some roots one bake. Only a scene's objects are statically batched.</summary>
        public static Baker Bake(IEnumerable<GameObject> roots, bool isScene)
        {
            var baker = new Baker(isScene);
            var owners = new List<SeewayGeometry>();
            foreach (GameObject root in roots) owners.AddRange(root.transform.GetComponentsInChildren<SeewayGeometry>(true));
            foreach (SeewayGeometry owner in owners) baker.Add(owner);
            if (baker.baked.IsEmpty) Object.DestroyImmediate(baker.baked);
            foreach (SeewayGeometry owner in owners) owner.Baked = baker.Result;
            return baker;
        }

        void Add(SeewayGeometry owner)
        {
            Recipe recipe = owner.Recipe;
            if (recipe.Kind == RecipeKind.Mesh) Add(recipe.Mesh, evenIfReadable: false);
            // A target may come to be seen by either its meshes or its colliders.
            List<Component> sources = Sources.Find(owner.transform, recipe);
            if (owner is SeewayTarget && recipe.Kind == RecipeKind.Meshes) sources.AddRange(Sources.Find(owner.transform, recipe.OfKind(RecipeKind.Colliders)));
            foreach (Component source in sources)
            {
                if (source is not (Terrain or TerrainCollider)) Add(source, recipe);
                else if (TerrainPiece.DataOf(source) is TerrainData data && data != null) AddTrees(data, recipe);
            }
        }

        void AddTrees(TerrainData data, in Recipe recipe)
        {
            Inputs.Add(data);
            foreach (TreePrototype prototype in data.treePrototypes)
            {
                foreach (Component source in Sources.OfTree(prototype.prefab, recipe)) Add(source, recipe);
            }
        }

        void Add(Component source, in Recipe recipe)
        {
            Mesh? mesh = Sources.MeshOf(source);
            bool batches = mayBatch && source is MeshRenderer && GameObjectUtility.AreStaticEditorFlagsSet(source.gameObject, StaticEditorFlags.BatchingStatic);
            Add(mesh, batches);
            if (batches && mesh != null) baked.Add((Renderer)source, mesh);
            if (source is Renderer renderer) Inputs.UnionWith(renderer.sharedMaterials);
            foreach (Coat coat in Coat.AllOf(source, recipe.AlphaTexture))
            {
                if (coat.Finish.Holes.Texture is Texture2D texture && Inputs.Add(texture) && !texture.isReadable) baked.Add(texture, AlphaOf(texture));
            }
        }

        void Add(Mesh? mesh, bool evenIfReadable)
        {
            if (mesh == null) return;
            Inputs.Add(mesh);
            if ((evenIfReadable || !mesh.isReadable) && baked.FindMesh(mesh) == null) baked.Add(mesh, CopyOf(mesh));
        }

        /// <summary>A scene that is loaded in play is baked within the game's loop, where only this way of reading is allowed.</summary>
        static MeshCopy CopyOf(Mesh mesh)
        {
            using Mesh.MeshDataArray all = MeshUtility.AcquireReadOnlyMeshData(mesh);
            Mesh.MeshData data = all[0];
            var copy = new MeshCopy { Bones = mesh.boneWeights, BindPoses = mesh.bindposes };
            if (data.vertexCount == 0) return copy;
            copy.Vertices = Filled<Vector3>(data.vertexCount, data.GetVertices);
            if (data.HasVertexAttribute(VertexAttribute.TexCoord0)) copy.Uvs = Filled<Vector2>(data.vertexCount, uvs => data.GetUVs(0, uvs));
            for (int i = 0; i < data.subMeshCount; i++)
            {
                SubMeshDescriptor submesh = data.GetSubMesh(i);
                copy.AddSubmesh(submesh.topology, Filled<int>(submesh.indexCount, indices => data.GetIndices(indices, i)));
            }
            return copy;
        }

        static T[] Filled<T>(int count, Action<NativeArray<T>> fill) where T : struct
        {
            using var items = new NativeArray<T>(count, Allocator.Temp);
            fill(items);
            return items.ToArray();
        }

        /// <summary>By way of a readable twin, which needs no graphics device, so that a build machine can do it too.</summary>
        static AlphaCopy AlphaOf(Texture2D texture)
        {
            var twin = new Texture2D(texture.width, texture.height, texture.graphicsFormat, texture.mipmapCount, TextureCreationFlags.None);
            try
            {
                twin.LoadRawTextureData(texture.GetRawTextureData());
                return AlphaCopy.Of(twin);
            }
            catch (Exception failure) when (failure is ArgumentException or UnityException)
            {
                Debug.LogWarning($"Seeway: the holes in '{texture.name}' will block sight, since it cannot be read. Turn off its crunch compression. Unity said: {failure.Message}", texture);
                return new AlphaCopy();
            }
            finally
            {
                Object.DestroyImmediate(twin);
            }
        }
    }
}
