#nullable enable
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;
using UnityEngine.Rendering;

namespace Seeway
{
    /// <summary>
    /// What 3D and 2D cones share. A cone gives the Mesh Filter beside it the area that an eye sees, and blocks nothing.
    /// The Mesh Renderer draws it with its own material, or in a flat colour if it has none.
    /// </summary>
    [DisallowMultipleComponent, RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
    public abstract class SeewayConeBase : SeewayBehaviour
    {
        [Tooltip("It goes no farther than this; 0 is as far as the eye sees, or 30 m if that has no limit."), Min(0)]
        public float Range;
        [Tooltip("Its colour, if the Mesh Renderer has no material of your own.")]
        public Color Color = new Color(1, 0.85f, 0.2f, 0.3f);

        const string AssetName = "Seeway Cone (made in play)";

        static readonly List<Vector3> Vertices = new List<Vector3>();
        static readonly List<int> Indices = new List<int>();

        // Unity carries these two over a script reload, so that they are still destroyed with it.
        Mesh? mesh;
        Material? paint;
        // The transform for which the mesh was made. The corners are in the world, so the mesh must change whenever that does.
        [NonSerialized] Matrix4x4 drawnFor;
        [NonSerialized] bool isFilled;

        private protected SeewayConeBase() => Cone = new WorldCone(this);

        /// <summary>Triangles in this object's space, which face up, or the camera of a 2D game. It stays the same object, and is empty while the cone is disabled.</summary>
        public Mesh Mesh
        {
            get
            {
                if (mesh != null) return mesh;
                mesh = new Mesh { name = AssetName, indexFormat = IndexFormat.UInt32 };
                mesh.MarkDynamic();
                return mesh;
            }
        }

        internal override Member Member => Cone;

        private protected WorldCone Cone { get; }
        private protected abstract WorldEye? FoundEye { get; }

        internal override void BeforeLook()
        {
            (Cone.Eye, Cone.Range) = (FoundEye, Range);
            if (paint != null) paint.color = Color;
            if (isFilled && !transform.localToWorldMatrix.Equals(drawnFor)) Fill();
        }

        internal override void Handle(in WorldEvent happened) => Fill();

        internal override void AddWarnings(List<string> warnings)
        {
            if (FoundEye == null) warnings.Add("It has no eye to show. Put it below one, or set its Eye.");
            if (TryGetComponent(out MeshFilter filter) && filter.sharedMesh != null && filter.sharedMesh != mesh)
            {
                warnings.Add("It replaces the mesh of this Mesh Filter. Put it on an object of its own.");
            }
        }

        private protected override void OnJoin()
        {
            if (TryGetComponent(out MeshFilter filter)) filter.sharedMesh = Mesh;
            if (!TryGetComponent(out MeshRenderer drawn)) return;
            drawn.shadowCastingMode = ShadowCastingMode.Off;
            // The copy of a guard in play has the original's paint, which has the original's colour and ends with it.
            if (drawn.sharedMaterial != null && drawn.sharedMaterial.name != AssetName) return;
            // This shader draws in every pipeline, and a new project includes it in each build.
            if (Shader.Find("Sprites/Default") is not Shader shader || shader == null) return;
            if (paint == null) paint = new Material(shader) { name = AssetName };
            drawn.sharedMaterial = paint;
        }

        private protected override void OnLeave()
        {
            if (mesh != null) mesh.Clear();
            isFilled = false;
        }

        private protected void OnDestroy()
        {
            if (mesh != null) Destroy(mesh);
            if (paint != null) Destroy(paint);
        }

        private protected void OnDrawGizmosSelected()
        {
            Gizmos.color = Color;
            if (FoundEye?.Owner is Component eye) Gizmos.DrawLine(transform.position, eye.transform.position);
        }

        void Fill()
        {
            ReadOnlySpan<System.Numerics.Vector3> corners = Cone.Corners;
            (drawnFor, isFilled) = (transform.localToWorldMatrix, !corners.IsEmpty);
            Matrix4x4 toLocal = transform.worldToLocalMatrix;
            Vector3 front = toLocal.MultiplyVector(Is2D ? Vector3.back : Vector3.up), lift = Is2D ? Vector3.forward * drawnFor.m23 : Vector3.zero;
            Vertices.Clear();
            Indices.Clear();
            foreach (System.Numerics.Vector3 corner in corners) Vertices.Add(toLocal.MultiplyPoint3x4(corner.ToUnity() + lift));
            for (int first = 0; first < Vertices.Count; first += 3)
            {
                bool facesFront = Vector3.Dot(Vector3.Cross(Vertices[first + 1] - Vertices[first], Vertices[first + 2] - Vertices[first]), front) >= 0;
                for (int i = 0; i < 3; i++) Indices.Add(first + (facesFront ? i : 2 - i));
            }
            Mesh target = Mesh;
            target.Clear();
            target.SetVertices(Vertices);
            target.SetTriangles(Indices, 0);
            target.RecalculateNormals();
        }
    }
}
