#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Seeway
{
    /// <summary>Reads Unity's meshes and textures for one world, or finds their baked copies.</summary>
    internal sealed class MeshReader
    {
        const string WhyUnbaked = "Put it under an occluder or a target in its scene or prefab, where the editor bakes it";

        readonly HashSet<object> readThisFrame = new HashSet<object>();
        readonly HashSet<object> reported = new HashSet<object>();
        readonly List<Vector3> baked = new List<Vector3>();
        Vector3[] bakedArray = Array.Empty<Vector3>();
        Mesh? scratch;
        // The renderers of a static batch share one large mesh.
        (Mesh Mesh, MeshCopy Copy)? latest;

        /// <summary>
        /// What stands for a source's mesh: its baked copy, or the mesh itself if that can be read. It is null for neither, and says so
        /// once for each mesh.
        /// </summary>
        public object? Find(Mesh mesh, Component user, SeewayGeometry owner)
        {
            bool isBatched = user is Renderer { isPartOfStaticBatch: true };
            if (mesh.isReadable && !isBatched) return mesh;
            for (SeewayGeometry? next = owner; next != null; next = next.Above)
            {
                if (next.Baked != null && next.Baked.FindMesh(isBatched ? (UnityEngine.Object)user : mesh) is MeshCopy copy) return copy;
            }
            if (mesh.isReadable) return mesh;
            Complain(owner, mesh, isBatched
                ? $"Static batching has merged '{user.name}' into a mesh that cannot be read, so eyes see through it. {WhyUnbaked}, or clear Batching Static."
                : $"The mesh '{mesh.name}' of '{user.name}' cannot be read, so eyes see through it. {WhyUnbaked}, or enable Read/Write in its import settings.");
            return null;
        }

        /// <summary>Takes what Find gave.</summary>
        public MeshCopy Read(object found)
        {
            if (found is not Mesh mesh) return (MeshCopy)found;
            if (latest?.Mesh != mesh) latest = (mesh, MeshCopy.Of(mesh));
            return latest!.Value.Copy;
        }

        public AlphaCopy? ReadAlpha(Texture? texture, SeewayGeometry owner)
        {
            if (texture is not Texture2D image || image == null) return null;
            for (SeewayGeometry? next = owner; next != null && !image.isReadable; next = next.Above)
            {
                if (next.Baked != null && next.Baked.FindAlpha(image) is AlphaCopy copy) return copy;
            }
            if (image.isReadable) return AlphaCopy.Of(image);
            Complain(owner, image, $"The texture '{image.name}' cannot be read, so its holes block sight. {WhyUnbaked}, or enable Read/Write in its import settings.");
            return null;
        }

        /// <summary>True the first time in a frame, so that a rebuild reads a shared mesh once.</summary>
        public bool MarkRead(object key) => readThisFrame.Add(key);

        /// <summary>The vertices as they are drawn now, scaled but neither turned nor moved. They are good until the next call.</summary>
        public Span<Vector3> Bake(SkinnedMeshRenderer skin)
        {
            if (scratch == null) scratch = new Mesh { hideFlags = HideFlags.HideAndDontSave };
            skin.BakeMesh(scratch);
            scratch.GetVertices(baked);
            if (bakedArray.Length < baked.Count) bakedArray = new Vector3[baked.Count];
            baked.CopyTo(bakedArray);
            return bakedArray.AsSpan(0, baked.Count);
        }

        public void EndFrame()
        {
            readThisFrame.Clear();
            latest = null;
        }

        public void End()
        {
            EndFrame();
            reported.Clear();
            // A deferred Destroy would not run before a script reload.
            if (scratch != null) UnityEngine.Object.DestroyImmediate(scratch);
        }

        void Complain(Component owner, object subject, string message)
        {
            if (reported.Add(subject)) SeewayWorld.Report(owner, message);
        }
    }
}
