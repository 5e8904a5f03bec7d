#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Unity.AI.Navigation;
using UnityEngine;
using UnityEngine.AI;
using static Seeway.Tests.Check;

namespace Seeway.Tests
{
    /// <summary>The ground is squares of 2 m. A digit is a square's area, and # is a hole.</summary>
    internal sealed class NavigationTests : Stage
    {
        static readonly Vector3 Goal = V(10, 0, 0);

        readonly SeewayWorld world = NewWorld();

        public NavigationTests() => Make<SeewayWalls>().Source = WallSource.NavMesh;

        public void AnAgentFindsItsWayAndSettlesOnceForEachGoal()
        {
            Load("000#00", "0###00", "000000");
            SeewayAgent agent = Traveller();
            int settled = 0;
            agent.Settled += () => settled++;
            Equal(0, agent.GetCurrentPath().Count);
            Frames(20);
            Vector3[] corners = { V(1, 0, 3), V(7, 0, 3), Goal };
            True(agent.GetCurrentPath().Skip(1).SequenceEqual(corners) && world.FindPath(default, Goal).Skip(1).SequenceEqual(corners));
            True(world.FindNearestPoint(V(4, 1, 1.5f), out Vector3 nearest) && nearest.Equals(V(4, 0, 1)) && !world.FindNearestPoint(default, out _, 8));
            Frames(400);
            True((agent.transform.position - Goal).magnitude < 0.3f && agent.IsSettled() && settled == 1, $"{agent.transform.position}");
            agent.Goal = Vector3.positiveInfinity;
            Frames(30);
            True(!agent.IsSettled() && settled == 1 && agent.Velocity.magnitude == 0);
        }

        public void AreasCountByTheirCostsAndMasks()
        {
            Load("003300", "003300", "000000");
            Frames();
            Equal((2, 4), (world.FindPath(default, Goal).Count, world.FindPath(default, Goal, ~8).Count));
            NavMesh.SetAreaCost(3, 5);
            Frames(4);
            List<Vector3> path = world.FindPath(default, Goal);
            Near(4 + 2 * Math.Sqrt(18), path.Zip(path.Skip(1), (from, to) => (to - from).magnitude).Sum(), 0.02);
        }

        public void BothKindsOfLinkAreCrossedWhileTheyAreActive()
        {
            Load("00##00");
            SeewayAgent agent = Traveller();
            int lost = 0;
            agent.NoPath += () => lost++;
            Frames(120);
            True(agent.HasNoPath() && lost == 1);
            NavMeshLink link = Make<NavMeshLink>(V(5, 0, 0));
            (link.startPoint, link.endPoint, link.bidirectional) = (V(-2.5f, 0, 0), V(2.5f, 0, 0), false);
            Frames(100);
            True(agent.IsOnLink());
            Frames(200);
            True(agent.IsSettled() && !agent.HasNoPath() && world.FindPath(Goal, default).Last().x == 7);

            OffMeshLink back = Make<OffMeshLink>();
            (back.startTransform, back.endTransform) = (Empty("start", V(2, 0, 0)).transform, Empty("end", V(8, 0, 0)).transform);
            Frames(70);
            Equal(0f, world.FindPath(Goal, default).Last().x);
            back.activated = false;
            Frames(4);
            Equal(7f, world.FindPath(Goal, default).Last().x);
        }

        public void ACarvingDoorLeavesNoWallOnceItHasOpenedAndIsOneAgainOnceItHasShut()
        {
            Load("000000");
            NavMeshObstacle door = Make<NavMeshObstacle>(V(4, 0, 0));
            (door.carving, door.size) = (true, V(1, 2, 2));
            foreach (bool navigates in new[] { true, false })
            {
                SeewayAgent agent = Traveller();
                (agent.Navigate, agent.PreferredVelocity) = (navigates, V(3, 0, 0));
                Frames(180);
                Near(3, agent.transform.position.x, 0.2);
                door.transform.position += V(0, 0, 5);
                Frames(240);
                Near(10.5, agent.transform.position.x, 0.7);
                door.transform.position = V(4, 0, 0);
                UnityEngine.Object.Destroy(agent.gameObject);
            }
        }

        public void AnObstacleThatDoesNotCarveIsAvoided()
        {
            Load("000000", "000000");
            foreach (NavMeshObstacleShape shape in new[] { NavMeshObstacleShape.Capsule, NavMeshObstacleShape.Box })
            {
                NavMeshObstacle obstacle = Make<NavMeshObstacle>(V(5, 0.5f, -0.1f));
                obstacle.shape = shape;
                Frames(61);
                SeewayAgent agent = Traveller();
                float nearest = 9;
                agent.VelocityComputed += _ => nearest = Math.Min(nearest, (agent.transform.position - V(5, 0, -0.1f)).magnitude);
                Frames(480);
                True(nearest > 0.75f && agent.IsSettled(), $"it passes a {shape} at {nearest}, and ends at {agent.transform.position}");
                UnityEngine.Object.Destroy(agent.gameObject);
                UnityEngine.Object.Destroy(obstacle.gameObject);
            }
        }

        public void ASteeredAgentLeavesTheMeshByALinkAndNeitherClimbsNorJumpsLate()
        {
            Load("00##00");
            SeewayAgent agent = Traveller();
            (agent.Navigate, agent.PreferredVelocity) = (false, V(3, 0.3f, 0));
            Frames(480);
            True(agent.transform.position is { x: <= 3, y: < 0.5f }, $"{agent.transform.position}");
            agent.PreferredVelocity.y = 0;
            Frames(6);
            for (agent.PreferredVelocity.y = 2; agent.PreferredVelocity.y > -2.1f; agent.PreferredVelocity.y -= 0.16f)
            {
                Frames(1);
                Near(agent.PreferredVelocity.y, agent.Velocity.y, 1e-5);
            }
            agent.PreferredVelocity.y = 0;
            NavMeshLink link = Make<NavMeshLink>(V(5, 0, 0));
            (link.startPoint, link.endPoint) = (V(-2.5f, 0, 0), V(2.5f, 0, 0));
            Frames(300);
            Near(11, agent.transform.position.x, 0.1);
        }

        public void ACrowdNavigatesAndKeepsEachAgentWholeWhenOneIsRemoved()
        {
            Load("000#00", "0###00", "000000");
            SeewayCrowd crowd = Make<SeewayCrowd>();
            (crowd.Count, crowd.Navigate, crowd.MaxSpeeds) = (3, true, new List<float> { 1, 3, 0.5f });
            new[] { V(4, 0, 0), default, V(0, 0, 4) }.CopyTo(crowd.Positions.AsSpan());
            new[] { V(4, 0, 0), Goal, V(8, 0, 4) }.CopyTo(crowd.Goals.AsSpan());
            Frames(30);
            Equal(0, crowd.GetSettled().Single());
            crowd.RemoveAgent(0);
            True(crowd.Count == 2 && crowd.GetSettled().Count == 0 && crowd.GetCurrentPath(0).Last().Equals(Goal));
            Frames(420);
            Equal(0, crowd.GetSettled().Single());
            Near(0.5, crowd.Velocities[1].magnitude, 0.01);
        }

        static void Load(params string[] rows)
        {
            var (corners, areas) = (new List<Vector3>(), new List<int>());
            for (int i = 0; i < rows.Length * rows[0].Length; i++)
            {
                (int x, int z) = (i % rows[0].Length, i / rows[0].Length);
                if (rows[z][x] == '#') continue;
                corners.AddRange(new[] { V(-1, 0, -1), V(-1, 0, 1), V(1, 0, 1), V(-1, 0, -1), V(1, 0, 1), V(1, 0, -1) }.Select(corner => corner + V(2 * x, 0, 2 * z)));
                areas.AddRange(Enumerable.Repeat(rows[z][x] - '0', 2));
            }
            NavMesh.Loaded = new NavMeshTriangulation { vertices = corners.ToArray(), indices = Enumerable.Range(0, corners.Count).ToArray(), areas = areas.ToArray() };
        }

        static SeewayAgent Traveller()
        {
            SeewayAgent agent = Make<SeewayAgent>();
            (agent.Navigate, agent.Goal) = (true, Goal);
            agent.VelocityComputed += velocity => agent.transform.position += velocity * Dt;
            return agent;
        }
    }
}
