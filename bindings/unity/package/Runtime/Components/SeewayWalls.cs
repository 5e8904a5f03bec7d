#nullable enable
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;
using UnityEngine.AI;

namespace Seeway
{
    public enum WallSource
    {
        Outline = 0,
        NavMesh = 1,
    }

    /// <summary>Walls that agents stay out of. They do not block sight.</summary>
    [AddComponentMenu("Seeway/Seeway Walls")]
    public sealed class SeewayWalls : SeewayBehaviour
    {
        [Tooltip("An outline, which follows this object, or every loaded NavMesh: its border stops agents, and those with Navigate find their way on it.")]
        public WallSource Source;
        [Tooltip("The outline's corners, in this object's space.")]
        public Vector3[] Vertices = Array.Empty<Vector3>();
        [Tooltip("Joins the outline's last corner to its first.")]
        public bool Closed = true;
        [Tooltip("How far the outline reaches up; 0 blocks on every floor."), Min(0)]
        public float Height = 1.5f;
        [Tooltip("The layers on which agents avoid them.")]
        public LayerMask AvoidanceLayers = 1;

        readonly WorldWalls walls;
        readonly NavMeshWatch watch = new NavMeshWatch();
        [NonSerialized] Vector3[] corners = Array.Empty<Vector3>();
        [NonSerialized] bool hasNavMesh;

        public SeewayWalls() => walls = new WorldWalls(this);

        internal override Member Member => walls;
        internal override bool IsOfCrowd => true;

        /// <summary>Reads the NavMesh, its links and its obstacles again at the next step. Call it after baking or loading one.</summary>
        public void Rebuild() => hasNavMesh = false;

        internal override void BeforeStep()
        {
            walls.Layers = AvoidanceLayers.Bits();
            if (Source == WallSource.Outline) ReadOutline();
            else if (watch.Update(walls, !hasNavMesh)) ReadNavMesh();
        }

        internal override void AfterStep(float dt) => watch.Pass(dt);

        internal override void AddWarnings(List<string> warnings)
        {
            if (Source == WallSource.Outline && (Vertices == null || Vertices.Length < 2)) warnings.Add("An outline needs at least two Vertices.");
        }

        private protected override void OnJoin() => Rebuild();

        void ReadOutline()
        {
            hasNavMesh = false;
            walls.SetLinks(default);
            ReadOnlySpan<Vector3> local = Vertices;
            if (corners.Length != local.Length) corners = new Vector3[local.Length];
            Matrix4x4 toWorld = transform.localToWorldMatrix;
            for (int i = 0; i < local.Length; i++) corners[i] = toWorld.MultiplyPoint3x4(local[i]);
            walls.SetOutline(corners.AsSpan().ToCore(), Closed, Height);
        }

        void ReadNavMesh()
        {
            hasNavMesh = true;
            NavMeshTriangulation triangles = NavMesh.CalculateTriangulation();
            if (triangles.indices.Length > 0)
            {
                walls.SetNavmesh(new Navmesh { Positions = triangles.vertices.AsSpan().ToCore(), Indices = triangles.indices, Links = watch.Links }, triangles.areas);
                return;
            }
            walls.SetOutline(default, false, 0);
            Debug.LogWarning($"SeewayWalls on '{name}': no NavMesh is loaded. Call Rebuild() once one is.", this);
        }

        void OnDrawGizmosSelected()
        {
            if (Source == WallSource.Outline) ReadOutline();
            else if (walls.World == null) return;
            foreach (Wall wall in walls.Walls) Outlines.Wall(wall.From.ToUnity(), wall.To.ToUnity(), wall.Height);
        }
    }
}
