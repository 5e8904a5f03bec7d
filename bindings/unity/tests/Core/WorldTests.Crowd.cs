#nullable enable
using System;
using System.Linq;
using System.Numerics;
using Seeway.Core;
using static Seeway.Tests.Check;
using static Seeway.Tests.Shapes;

namespace Seeway.Tests
{
    // Agents and walls.
    internal sealed partial class WorldTests
    {
        public void AgentsHaveAVelocityInEveryFrameAndCrowdsAnEventAtEachStep()
        {
            world.Add(new WorldAgent { Agent = { Radius = 1 } });
            world.Add(new WorldCrowd());
            world.CrowdRate = 10;
            Frames(62);
            Equal((11, 62), (others.Count(line => line == "Stepped"), others.Count(line => line == "VelocityComputed")));
            Equal((false, true, false), (world.IsStepDue(Dt), world.IsStepDue(0.2f), world.IsStepDue(0)));
        }

        public void WallsThatShrinkOrLeaveNoLongerStopAnAgent()
        {
            var agent = new WorldAgent { Agent = { Radius = 0.3f, MaxSpeed = 2, PreferredVelocity = new Vector3(-2, 0, 0) } };
            var pen = new WorldWalls();
            Vector3[] corners = Corners.Select(corner => new Vector3(corner.X, 0, corner.Y)).ToArray();
            world.Add(agent);
            world.Add(pen);
            pen.SetOutline(corners, closed: true, 0);
            True(!Escapes());
            Equal(1, others.Count(line => line == "Blocked"));
            pen.Layers = 0;
            True(Escapes());
            pen.Layers = 4;
            True(!Escapes());
            pen.SetOutline(corners, closed: false, 0);
            True(Escapes());
            pen.SetOutline(corners, closed: true, 0);
            True(!Escapes());
            world.Remove(pen);
            True(Escapes());

            bool Escapes()
            {
                (agent.Agent.Position, agent.Agent.Velocity) = (default, default);
                for (int i = 0; i < 50; i++)
                {
                    world.Step(0.1f);
                    agent.Agent.Position += agent.Agent.Velocity * 0.1f;
                }
                Drain();
                return agent.Agent.Position.Length() > 2;
            }
        }
    }
}
