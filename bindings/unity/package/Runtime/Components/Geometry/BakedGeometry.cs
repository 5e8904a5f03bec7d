#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Seeway
{
    /// <summary>
    /// Copies of what a scene's or a prefab's occluders and targets could not read in play. The editor makes it as it builds
    /// that scene or imports that prefab, so it is in no file of the project's.
    /// </summary>
    internal sealed class BakedGeometry : ScriptableObject
    {
        // Unity serializes no dictionaries. A key is a mesh, or a renderer that static batching may take the mesh from.
        [SerializeField] List<UnityEngine.Object> meshKeys = new List<UnityEngine.Object>(), textures = new List<UnityEngine.Object>();
        [SerializeField] List<int> meshOfKey = new List<int>();
        [SerializeField] List<MeshCopy> meshes = new List<MeshCopy>();
        [SerializeField] List<AlphaCopy> alphas = new List<AlphaCopy>();

        [NonSerialized] Dictionary<UnityEngine.Object, int>? indices;

        public bool IsEmpty => meshes.Count + alphas.Count == 0;

        Dictionary<UnityEngine.Object, int> Indices
        {
            get
            {
                if (indices != null) return indices;
                indices = new Dictionary<UnityEngine.Object, int>();
                for (int i = 0; i < meshKeys.Count; i++) Note(meshKeys[i], meshOfKey[i]);
                for (int i = 0; i < textures.Count; i++) Note(textures[i], i);
                return indices;
            }
        }

        public MeshCopy? FindMesh(UnityEngine.Object key) => Indices.TryGetValue(key, out int index) ? meshes[index] : null;

        public AlphaCopy? FindAlpha(Texture texture) => Indices.TryGetValue(texture, out int index) ? alphas[index] : null;

        public void Add(Mesh mesh, MeshCopy copy)
        {
            AddKey(mesh, meshes.Count);
            meshes.Add(copy);
        }

        /// <summary>Follows the mesh's own Add.</summary>
        public void Add(Renderer renderer, Mesh mesh) => AddKey(renderer, Indices[mesh]);

        public void Add(Texture texture, AlphaCopy copy)
        {
            Note(texture, alphas.Count);
            textures.Add(texture);
            alphas.Add(copy);
        }

        void AddKey(UnityEngine.Object key, int index)
        {
            Note(key, index);
            meshKeys.Add(key);
            meshOfKey.Add(index);
        }

        void Note(UnityEngine.Object key, int index)
        {
            if (key != null) Indices[key] = index;
        }
    }
}
