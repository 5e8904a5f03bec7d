#nullable enable
using System;
using System.Linq;
using Unity.Collections;
using UnityEngine;
using UnityEngine.AI;
using static Seeway.Tests.Check;

namespace Seeway.Tests
{
    internal sealed class CrowdTests : Stage
    {
        readonly SeewayWorld world = NewWorld();

        public void TwoAgentsPassAtAnyRateUnlessTheirMasksSayNot()
        {
            foreach ((float rate, int mask) in new[] { (0f, ~0), (5f, 1), (20f, 2), (20f, 0) })
            {
                SeewayAgent east = Walker(V(-3, 0, 0), V(2, 0, 0)), west = Walker(V(3, 0, 0), V(-2, 0, 0));
                (world.CrowdRate, east.AvoidanceMask, west.AvoidanceMask) = (rate, mask, mask);
                int heard = 0;
                east.OnVelocityComputed.AddListener(_ => heard++);
                float nearest = Nearest(240, east, west);
                True((mask & 1) != 0 ? nearest > 0.57f : nearest < 0.1f, $"{nearest} at {rate} Hz");
                True(east.transform.position.x > 3 && heard == 240);
                east.enabled = west.enabled = false;
            }
        }

        public void ADrivenAgentIsAvoidedByItsMeasuredVelocityOfWhichATeleportIsNoPart()
        {
            SeewayAgent car = Make<SeewayAgent>(V(-6, 0, 0)), idler = Walker(V(0, 0, 0.1f), default);
            car.Driven = true;
            car.VelocityComputed += _ => car.transform.position += V(3 * Dt, 0, 0);
            True(Nearest(240, car, idler) > 0.55f);
            Near(3, car.Velocity.x, 0.01);
            car.transform.position += V(0, 0, 100);
            for (int i = 0; i < 6; i++)
            {
                Frames(1);
                Near(3, car.Velocity.magnitude, 0.01);
            }
        }

        public void NavMeshAgentsAreSteeredByTheirOwnSizeAndPriority()
        {
            NavMeshAgent first = Navigator(V(-4, 1, 0), V(4, 1, 0)), second = Navigator(V(4, 0, 0), V(-4, 0, 0));
            (first.baseOffset, first.height, second.height, first.avoidancePriority, second.KnowsDistance) = (1, 0.5f, 0.5f, 10, false);
            float firstSwerve = 0, secondSwerve = 0, nearest = float.MaxValue;
            for (int i = 0; i < 360; i++)
            {
                Frames(1);
                Vector3 a = first.transform.position - Vector3.up, b = second.transform.position;
                (firstSwerve, secondSwerve, nearest) = (Math.Max(firstSwerve, Math.Abs(a.z)), Math.Max(secondSwerve, Math.Abs(b.z)), Math.Min(nearest, (a - b).magnitude));
            }
            True(nearest > 0.95f && secondSwerve > 2 * firstSwerve, $"{(nearest, firstSwerve, secondSwerve)}");
            True(first.remainingDistance < 0.5f && second.transform.position.x < -3.5f);
            Equal(ObstacleAvoidanceType.NoObstacleAvoidance, first.obstacleAvoidanceType);
            first.GetComponent<SeewayAgent>().enabled = false;
            Equal(ObstacleAvoidanceType.HighQualityObstacleAvoidance, first.obstacleAvoidanceType);
        }

        public void ANavMeshAgentOnALinkOrOffTheMeshIsLeftAlone()
        {
            NavMeshAgent jumper = Navigator(default, V(20, 0, 0));
            Navigator(V(0, 0, 5), V(20, 0, 5)).Placed = false;
            jumper.OnLink = true;
            Frames(1);
            Equal(V(3.5f, 0, 0), jumper.velocity);
        }

        public void WallsFollowTheirObjectAndBlockedIsSentOnce()
        {
            SeewayWalls walls = Make<SeewayWalls>(V(3, 0, 0));
            (walls.Vertices, walls.transform.rotation) = (new[] { V(-30, 0, 0), V(30, 0, 0) }, Quaternion.Euler(0, 90, 0));
            SeewayAgent agent = Walker(default, V(2, 0, 0));
            int blocked = 0;
            agent.Blocked += () => blocked++;
            agent.OnBlocked.AddListener(() => blocked += 10);
            Frames(400);
            True(agent.transform.position.x < 2.72f && agent.IsBlocked() && blocked == 11, $"{agent.transform.position}, {blocked}");
            walls.transform.position += V(0, 5, 0);
            Frames(120);
            True(agent.transform.position.x > 4 && !agent.IsBlocked());
        }

        public void ANavMeshsBorderHoldsCentresAndItsSeamsAreOpen()
        {
            SeewayWalls walls = Make<SeewayWalls>();
            walls.Source = WallSource.NavMesh;
            Frames(10);
            Logged("Warning", "no NavMesh", "Rebuild");
            NavMesh.Loaded = new NavMeshTriangulation
            {
                vertices = new[] { -2, 2 }.SelectMany(x => new[] { V(x, 0.1f, -30), V(x + 4, 0.1f, -30), V(x + 4, 0.1f, 30), V(x, 0.1f, 30) }).ToArray(),
                indices = new[] { 0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7 },
            };
            walls.Rebuild();
            SeewayAgent agent = Walker(default, V(2, 0, 0));
            Frames(600);
            Near(5.85, agent.transform.position.x, 0.15);
        }

        public void ACrowdReachesItsGoalsAroundAnAgent()
        {
            SeewayAgent post = Make<SeewayAgent>();
            (post.Radius, post.MaxSpeed) = (1, 0);
            SeewayCrowd crowd = Make<SeewayCrowd>();
            (crowd.Count, crowd.UseGoals) = (12, true);
            NativeArray<Vector3> positions = crowd.Positions, goals = crowd.Goals;
            for (int i = 0; i < 12; i++) (positions[i], goals[i]) = (Quaternion.Euler(0, 30 * i, 0) * V(0, 0, 5), Quaternion.Euler(0, 30 * i, 0) * V(0, 0, -5));
            int steps = 0;
            crowd.OnStepped.AddListener(() => steps++);
            for (int frame = 0; frame < 900; frame++)
            {
                Frames(1);
                for (int i = 0; i < 12; i++) True(positions[i].magnitude > 1.25f && (positions[i] - positions[(i + 1) % 12]).magnitude > 0.57f);
            }
            Equal((300, 0), (steps, crowd.GetBlocked().Count));
            for (int i = 0; i < 12; i++) Near(0, (positions[i] - goals[i]).magnitude, 0.3);
        }

        public void ACrowdKeepsItsAgentsThroughResizingDisablingPausingAndReloading()
        {
            SeewayCrowd crowd = Make<SeewayCrowd>(V(0, 0, 9));
            crowd.Count = 1;
            crowd.Positions.AsSpan()[0] = default;
            crowd.PreferredVelocities.AsSpan()[0] = V(1, 0, 0);
            Frames(60);
            Vector3 reached = crowd.Positions[0];
            Near(0.9, reached.x, 0.1);
            crowd.Count = 2;
            Frames(3, dt: 0);
            crowd.enabled = false;
            Throws<InvalidOperationException>(() => _ = crowd.Positions, "enabled");
            crowd.enabled = true;
            Engine.ReloadScripts();
            Equal((reached, V(0, 0, 9)), (crowd.Positions[0], crowd.Positions[1]));

            crowd.Count = int.MaxValue;
            Frames(60);
            Logged("Count is 2147483647", "stays at 2");
            Near(reached.x + 1, crowd.Positions[0].x, 0.05);
            crowd.Count = 3;
            crowd.PreferredVelocities.AsSpan().Slice(1).Fill(V(float.NaN, 0, 0));
            Frames(10);
            Logged("agent 1", "NaN");
        }

        static SeewayAgent Walker(Vector3 at, Vector3 preferred)
        {
            SeewayAgent agent = Make<SeewayAgent>(at);
            agent.PreferredVelocity = preferred;
            agent.VelocityComputed += velocity => agent.transform.position += velocity * Time.deltaTime;
            return agent;
        }

        static NavMeshAgent Navigator(Vector3 at, Vector3 goal)
        {
            NavMeshAgent navigator = Make<SeewayAgent>(at).gameObject.AddComponent<NavMeshAgent>();
            navigator.SetDestination(goal);
            return navigator;
        }

        static float Nearest(int frames, Component a, Component b) => Enumerable.Range(0, frames).Min(_ =>
        {
            Frames(1);
            return (a.transform.position - b.transform.position).magnitude;
        });
    }
}
