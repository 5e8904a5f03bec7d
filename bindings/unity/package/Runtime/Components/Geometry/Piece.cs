#nullable enable
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;

namespace Seeway
{
    /// <summary>Keeps the parts that stand for one renderer, collider or terrain in step with it.</summary>
    internal abstract class Piece
    {
        readonly GameObject gameObject;
        bool isForcedOff;

        protected Piece(Component source) => (Source, Transform, gameObject) = (source, source.transform, source.gameObject);

        protected Component Source { get; }
        protected Transform Transform { get; }

        /// <summary>Of a renderer that is one of several parts, or has a material.</summary>
        public (Part Part, Coat Coat)? Wears { get; set; }
        /// <summary>It counts even while it is hidden. A collider that is off is not hidden, but gone.</summary>
        public bool IgnoresVisibility { get; set; }

        /// <summary>Unity may finish its geometry some frames after a script's change, so it is followed even below an occluder that is still.</summary>
        public virtual bool IsRestless => false;

        protected bool IsShown => Source != null && (IgnoresVisibility && Source is not Collider || gameObject.activeInHierarchy && !isForcedOff && IsOn(Source));

        public static bool IsOn(Component source) => source switch
        {
            Renderer renderer => renderer.enabled,
            Collider collider => collider.enabled && !collider.isTrigger,
            _ => ((Behaviour)source).enabled,
        };

        public bool IsUnder(Transform root) => Source != null && Transform.IsChildOf(root);

        /// <summary>Returns false if the source has been given another mesh, and the piece must be made again.</summary>
        public abstract bool Follow();

        /// <summary>The same for its materials and shadows, which are dearer to ask for, and seldom change.</summary>
        public virtual bool Inspect(in Recipe recipe)
        {
            if (Source == null || Wears is not var (part, coat)) return true;
            isForcedOff = Source is Renderer { forceRenderingOff: true };
            return coat.Apply(part, Source, recipe);
        }
    }

    internal sealed class RigidPiece : Piece
    {
        readonly Part part;
        readonly Mesh? mesh;
        readonly MeshFilter? filter;
        readonly Renderer? batched;
        readonly bool hadMesh;

        /// <summary>A baked mesh is in its own space, even where its renderer is in a static batch.</summary>
        public RigidPiece(Component source, Part part, bool isBaked = false) : base(source)
        {
            (this.part, mesh) = (part, Sources.MeshOf(source));
            hadMesh = mesh != null;
            if (source is MeshRenderer) source.TryGetComponent(out filter);
            if (source is Renderer { isPartOfStaticBatch: true } renderer && !isBaked) batched = renderer;
        }

        public override bool Follow()
        {
            part.Visible = IsShown;
            if (!part.Visible) return true;
            // A static batch's vertices are in the batch's space, which only the renderer's own matrix gives.
            Solids.Place(part, Source, batched is null ? Transform.localToWorldMatrix : batched.localToWorldMatrix);
            Mesh? now = filter != null ? filter.sharedMesh : Sources.MeshOf(Source);
            return now == null ? !hadMesh : now == mesh;
        }
    }

    /// <summary>The library does the skinning, from the bones.</summary>
    internal sealed class PosedPiece : Piece
    {
        readonly Part part;
        readonly Mesh mesh;
        readonly Transform[] bones;
        readonly Matrix4x4[] bindPoses;
        readonly Affine[] pose;

        public PosedPiece(SkinnedMeshRenderer skin, Part part, Matrix4x4[] bindPoses) : base(skin)
        {
            (this.part, mesh, bones, this.bindPoses) = (part, skin.sharedMesh, skin.bones, bindPoses);
            pose = new Affine[bindPoses.Length];
        }

        public override bool Follow()
        {
            part.Visible = IsShown;
            if (!part.Visible) return true;
            // Only bones place a skinned mesh. Measuring them from the renderer keeps the numbers small.
            System.Numerics.Vector3 origin = Transform.position.ToCore();
            for (int i = 0; i < pose.Length; i++)
            {
                pose[i] = ((bones[i] != null ? bones[i] : Transform).localToWorldMatrix * bindPoses[i]).ToCore();
                pose[i].Origin -= origin;
            }
            part.Transform = Affine.At(origin);
            part.SetPose(pose);
            return mesh != null && ((SkinnedMeshRenderer)Source).sharedMesh == mesh;
        }
    }

    /// <summary>Unity does the skinning, for a renderer that shows no bones: an optimized rig, cloth, or blend shapes alone.</summary>
    internal sealed class DeformedPiece : Piece
    {
        readonly Part part;
        readonly Mesh mesh;
        readonly SceneMesh copy;
        readonly MeshReader reader;

        public DeformedPiece(SkinnedMeshRenderer skin, Part part, SceneMesh copy, MeshReader reader) : base(skin) =>
            (this.part, mesh, this.copy, this.reader) = (part, skin.sharedMesh, copy, reader);

        public override bool Follow()
        {
            part.Visible = IsShown;
            if (!part.Visible) return true;
            var skin = (SkinnedMeshRenderer)Source;
            if (mesh == null || skin.sharedMesh != mesh) return false;
            copy.Deform(reader.Bake(skin).ToCore());
            part.Transform = Matrix4x4.TRS(Transform.position, Transform.rotation, Vector3.one).ToCore();
            return true;
        }
    }

    /// <summary>The ground and its trees, which follow only the terrain's position.</summary>
    internal sealed class TerrainPiece : Piece
    {
        readonly TerrainData? data;
        (bool Shown, Vector3 Position)? followed;

        public TerrainPiece(Component source) : base(source) => data = DataOf(source);

        public List<(Part Part, Component Source, Matrix4x4 Local)> Parts { get; } = new List<(Part, Component, Matrix4x4)>();

        public static TerrainData? DataOf(Component source) => source is Terrain terrain ? terrain.terrainData : ((TerrainCollider)source).terrainData;

        public override bool Follow()
        {
            bool shown = IsShown;
            Vector3 position = shown ? Transform.position : default;
            if (followed is not var (wasShown, was) || wasShown != shown || !was.Equals(position))
            {
                followed = (shown, position);
                foreach ((Part part, Component source, Matrix4x4 local) in Parts)
                {
                    part.Visible = shown && source != null;
                    if (part.Visible) Solids.Place(part, source!, Matrix4x4.Translate(position) * local);
                }
            }
            return !shown || DataOf(Source) == data;
        }
    }
}
