using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine.AI
{
    public enum ObstacleAvoidanceType { NoObstacleAvoidance = 0, HighQualityObstacleAvoidance = 4 }

    public enum NavMeshObstacleShape { Capsule = 0, Box = 1 }

    public struct NavMeshTriangulation
    {
        public Vector3[] vertices;
        public int[] indices, areas;
    }

    public static class NavMesh
    {
        internal static NavMeshTriangulation? Loaded;
        internal static readonly float[] Costs = new float[32];

        /// <summary>An obstacle carves away the triangles whose middles are in its box.</summary>
        public static NavMeshTriangulation CalculateTriangulation()
        {
            if (Loaded is not NavMeshTriangulation all) return new NavMeshTriangulation { vertices = Array.Empty<Vector3>(), indices = Array.Empty<int>(), areas = Array.Empty<int>() };
            IEnumerable<int> Corners(int triangle) => all.indices.Skip(3 * triangle).Take(3);
            int[] kept = Enumerable.Range(0, all.indices.Length / 3)
                .Where(t => !Engine.Obstacles.Exists(obstacle => obstacle.HasCarved(Corners(t).Aggregate(Vector3.zero, (sum, i) => sum + all.vertices[i]) / 3))).ToArray();
            return new NavMeshTriangulation { vertices = all.vertices, indices = kept.SelectMany(Corners).ToArray(), areas = kept.Select(t => all.areas?[t] ?? 0).ToArray() };
        }

        public static float GetAreaCost(int areaIndex) => Math.Max(Costs[areaIndex], 1);

        public static void SetAreaCost(int areaIndex, float cost) => Costs[areaIndex] = cost;
    }

    /// <summary>Its hole comes and goes a frame late, and by default comes only once it has stood still for a while.</summary>
    public sealed class NavMeshObstacle : Behaviour
    {
        Matrix4x4? toHole;
        Vector3? last;
        float stood = float.PositiveInfinity;

        public NavMeshObstacle() => Engine.Obstacles.Add(this);

        public NavMeshObstacleShape shape { get; set; } = NavMeshObstacleShape.Box;
        public bool carving { get; set; }
        public bool carveOnlyStationary { get; set; } = true;
        public float carvingTimeToStationary { get; set; } = 0.5f;
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = Vector3.one;

        internal bool HasCarved(Vector3 point) =>
            toHole?.MultiplyPoint3x4(point) is Vector3 inside && Math.Max(Math.Abs(inside.x), Math.Max(Math.Abs(inside.y), Math.Abs(inside.z))) <= 0.5f;

        internal void Carve(float dt)
        {
            toHole = null;
            if (Destroyed || !isActiveAndEnabled || !carving) return;
            (stood, last) = (transform.position.Equals(last ?? transform.position) ? stood + dt : 0, transform.position);
            if (!carveOnlyStationary || stood >= carvingTimeToStationary) toHole = (transform.localToWorldMatrix * Matrix4x4.TRS(center, Quaternion.identity, size)).Inverse;
        }
    }

    public sealed class OffMeshLink : Behaviour
    {
        public bool activated { get; set; } = true;
        public bool biDirectional { get; set; } = true;
        public int area { get; set; }
        public float costOverride { get; set; } = -1;
        public Transform startTransform { get; set; }
        public Transform endTransform { get; set; }
    }

    /// <summary>Its path is a straight line, and it avoids nobody. It walks at the velocity that it was given in this frame, if it was given one.</summary>
    public sealed class NavMeshAgent : Behaviour
    {
        internal bool Placed = true, OnLink, KnowsDistance = true;
        Vector3? goal, ordered;
        Vector3 walking;

        public NavMeshAgent() => Engine.Navigators.Add(this);

        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 2;
        public float baseOffset { get; set; }
        public float speed { get; set; } = 3.5f;
        public float acceleration { get; set; } = 8;
        public int avoidancePriority { get; set; } = 50;
        public ObstacleAvoidanceType obstacleAvoidanceType { get; set; } = ObstacleAvoidanceType.HighQualityObstacleAvoidance;
        public bool isOnNavMesh => enabled && Placed;
        public bool isOnOffMeshLink => OnLink;
        public bool hasPath => goal != null;
        public Vector3 desiredVelocity => Way.normalized * Math.Min(speed, 2 * Way.magnitude);

        public float remainingDistance =>
            !isOnNavMesh ? throw new InvalidOperationException("remainingDistance was read off the NavMesh") : KnowsDistance ? Way.magnitude : float.PositiveInfinity;

        public Vector3 velocity
        {
            get => walking;
            set => ordered = value;
        }

        Vector3 Way => (goal ?? transform.position) - transform.position;

        public bool SetDestination(Vector3 target) => (goal = target) != null;

        internal void Walk(float dt)
        {
            if (Destroyed || !isOnNavMesh) return;
            (walking, ordered) = (ordered ?? desiredVelocity, null);
            transform.position += walking * dt;
        }
    }
}

namespace Unity.AI.Navigation
{
    /// <summary>That of version 2 of the AI Navigation package.</summary>
    public class NavMeshLink : UnityEngine.MonoBehaviour
    {
        public bool activated { get; set; } = true;
        public bool bidirectional { get; set; } = true;
        public int area { get; set; }
        public float costModifier { get; set; } = -1;
        public UnityEngine.Vector3 startPoint { get; set; }
        public UnityEngine.Vector3 endPoint { get; set; }
        public UnityEngine.Transform startTransform { get; set; }
        public UnityEngine.Transform endTransform { get; set; }
    }
}
