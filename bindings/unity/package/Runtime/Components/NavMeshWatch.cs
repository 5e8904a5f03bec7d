#nullable enable
#pragma warning disable CS0618 // OffMeshLink is obsolete in later versions of Unity, but still works there.
using System;
using System.Collections.Generic;
using Seeway.Core;
using UnityEngine;
using UnityEngine.AI;
#if SEEWAY_LINKS
using Unity.AI.Navigation;
#endif

namespace Seeway
{
    /// <summary>Follows the scene's links, area costs and carving obstacles, none of which Unity reports changes of.</summary>
    internal sealed class NavMeshWatch
    {
        // Seconds. Unity carves in the frame after a change, and reading the whole NavMesh is dear.
        const float CarveDelay = 0.1f, LeastGap = 0.5f;

        readonly List<Carver> carvers = new List<Carver>();
        OffMeshLink[] offMeshLinks = Array.Empty<OffMeshLink>();
#if SEEWAY_LINKS
        NavMeshLink[] navMeshLinks = Array.Empty<NavMeshLink>();
#endif
        Link[] rows = Array.Empty<Link>();
        int linkCount;
        float sinceSearch, sinceRead, untilFirstCarve = float.PositiveInfinity, untilLastCarve = float.PositiveInfinity;

        /// <summary>Those that were active at the last update.</summary>
        public ReadOnlySpan<Link> Links => rows.AsSpan(0, linkCount);

        public void Pass(float dt) => (sinceSearch, sinceRead, untilFirstCarve, untilLastCarve) = (sinceSearch + dt, sinceRead + dt, untilFirstCarve - dt, untilLastCarve - dt);

        /// <summary>Gives the walls their links and costs, and returns whether the NavMesh has to be read.</summary>
        public bool Update(WorldWalls walls, bool isAsked)
        {
            if (isAsked || sinceSearch >= SceneSearch.Gap) Search();
            for (int area = 0; area < 32; area++) walls.SetAreaCost(area, NavMesh.GetAreaCost(area));
            int linksBefore = Links.Length;
            walls.SetLinks(ReadLinks());
            // The border has a gate at each link.
            if (Links.Length != linksBefore) untilFirstCarve = 0;
            for (int i = carvers.Count - 1; i >= 0; i--)
            {
                if (!carvers[i].HasChanged()) continue;
                // An obstacle that moves leaves its hole at once, and may carve again only once it has stood for a while.
                untilFirstCarve = Math.Min(untilFirstCarve, CarveDelay);
                untilLastCarve = Math.Max(float.IsFinite(untilLastCarve) ? untilLastCarve : 0, CarveDelay + carvers[i].Patience);
            }
            if (!isAsked && (Math.Min(untilFirstCarve, untilLastCarve) > 0 || sinceRead < LeastGap)) return false;
            if (untilFirstCarve <= 0) untilFirstCarve = float.PositiveInfinity;
            if (untilLastCarve <= 0) untilLastCarve = float.PositiveInfinity;
            sinceRead = 0;
            return true;
        }

        void Search()
        {
            sinceSearch = 0;
            offMeshLinks = SceneSearch.All<OffMeshLink>();
            int count = offMeshLinks.Length;
#if SEEWAY_LINKS
            navMeshLinks = SceneSearch.All<NavMeshLink>();
            count += navMeshLinks.Length;
#endif
            if (rows.Length < count) rows = new Link[count];
            carvers.RemoveAll(static carver => carver.Obstacle == null && !carver.Carves);
            NavMeshObstacle[] obstacles = SceneSearch.All<NavMeshObstacle>();
            if (obstacles.Length == 0) return;
            var known = new HashSet<NavMeshObstacle>(carvers.ConvertAll(carver => carver.Obstacle));
            foreach (NavMeshObstacle obstacle in obstacles)
            {
                if (!known.Contains(obstacle)) carvers.Add(new Carver(obstacle));
            }
        }

        ReadOnlySpan<Link> ReadLinks()
        {
            int count = 0;
            foreach (OffMeshLink link in offMeshLinks)
            {
                if (link == null || !link.isActiveAndEnabled || !link.activated || link.startTransform == null || link.endTransform == null) continue;
                rows[count++] = Row(link.startTransform.position, link.endTransform.position, link.area, link.costOverride, link.biDirectional);
            }
#if SEEWAY_LINKS
            foreach (NavMeshLink link in navMeshLinks)
            {
                if (link == null || !link.isActiveAndEnabled) continue;
                link.transform.GetPositionAndRotation(out Vector3 origin, out Quaternion turn); // Its scale does not count.
                (Vector3 start, Vector3 end) = (origin + turn * link.startPoint, origin + turn * link.endPoint);
#if SEEWAY_LINKS_2
                if (!link.activated) continue;
                if (link.startTransform != null) start = link.startTransform.position;
                if (link.endTransform != null) end = link.endTransform.position;
#endif
                rows[count++] = Row(start, end, link.area, link.costModifier, link.bidirectional);
            }
#endif
            return rows.AsSpan(0, linkCount = count);
        }

        static Link Row(Vector3 start, Vector3 end, int area, float cost, bool bothWays) => new Link
        {
            From = start.ToCore(), To = end.ToCore(), Layers = (ulong)area,
            Cost = cost < 0 ? NavMesh.GetAreaCost(area) : cost.Literal(), Flags = bothWays ? LinkFlags.None : LinkFlags.OneWay,
        };

        sealed class Carver
        {
            (bool Carves, Affine Place, System.Numerics.Vector3 Center, System.Numerics.Vector3 Size) last;

            public Carver(NavMeshObstacle obstacle) => Obstacle = obstacle;

            public NavMeshObstacle Obstacle { get; }
            public bool Carves => last.Carves;
            public float Patience => Obstacle != null && Obstacle.carveOnlyStationary ? Obstacle.carvingTimeToStationary : 0;

            public bool HasChanged()
            {
                var before = last;
                last = Obstacle != null && Obstacle.isActiveAndEnabled && Obstacle.carving
                    ? (true, Obstacle.transform.localToWorldMatrix.ToCore(), Obstacle.center.ToCore(), Obstacle.size.ToCore())
                    : default;
                return last.Carves != before.Carves || !last.Center.Equals(before.Center) || !last.Size.Equals(before.Size) || !Same(last.Place, before.Place);
            }

            static bool Same(in Affine a, in Affine b) => a.X.Equals(b.X) && a.Y.Equals(b.Y) && a.Z.Equals(b.Z) && a.Origin.Equals(b.Origin);
        }
    }
}
