#nullable enable
using System;
using System.Linq;
using System.Numerics;
using Seeway.Core;
using static Seeway.Tests.Check;
using static Seeway.Tests.Shapes;

namespace Seeway.Tests
{
    // Parts and their meshes.
    internal sealed partial class WorldTests
    {
        public void ABadPoseStopsNoOtherPart()
        {
            MeshSource skin = Square;
            skin.Joints = new Joints[4];
            skin.Weights = Enumerable.Repeat(Vector4.UnitX, 4).ToArray();
            SceneMesh mesh = world.AddMesh("skin", skin);
            WorldBody[] bodies = Enumerable.Range(0, 3).Select(i => Add($"{i}", At(0, 0, -9)).Body).ToArray();
            Part[] parts = bodies.Select(body => body.AddPart(mesh)).ToArray();
            float depth = 9;
            foreach ((float middle, string expected) in new[] { (0f, "TargetSeen 0, TargetSeen 1, TargetSeen 2"), (float.NaN, "TargetLost 1"), (float.NaN, ""), (0f, "TargetSeen 1") })
            {
                depth++;
                for (int i = 0; i < 3; i++) parts[i].SetPose(new[] { At(i == 1 ? middle : 3 * i - 3, 0, depth) });
                Frames(2);
                Took(expected, sight);
                Near(depth, eye.SightingOf(bodies[2]).Point.Z, 0.01);
            }
            Equal(1, refusals.RemoveAll(line => line.StartsWith("1:")));
        }

        public void APartShrunkToNothingAtTheOriginIsNotTheIdentity()
        {
            eye.Observer.Position.Z = -5;
            WorldBody target = Add("thief", At(0, 0, 1)).Body;
            Part door = Add("door", At(0, 0, 0), isTarget: false).Part;
            Frames(2);
            True(!eye.CanSee(target));
            door.Transform = default;
            Frames(2);
            True(eye.CanSee(target));
        }

        public void CapsulesHaveTheirTrueSizeAlongAnyAxisInAnyHost()
        {
            foreach (Axes axes in new[] { Axes.YUpLeftHanded, Axes.ZUpRightHanded })
            {
                using var own = new World(new Options { Backend = Backend.Cpu, Axes = axes });
                var body = new WorldBody(isTarget: true);
                var far = new WorldEye { Observer = Ahead };
                own.Add(body);
                own.Add(far);
                Part part = body.AddPart();
                foreach ((Vector3 axis, float height, double length) in new[] { (Vector3.UnitY, 1.83f, 0.83), (Vector3.UnitX, 3f, 2), (Vector3.UnitY, 0f, 0), (Vector3.UnitZ, 2f, 0) })
                {
                    part.SetCapsule(new Vector3(0, 0, 100), axis, 0.5f, height);
                    for (int i = 0; i < 2; i++)
                    {
                        own.Look(Dt);
                        True(own.Wait(Patience));
                    }
                    Near(1, far.SightingOf(body).Size * 100 * 100 / (Math.PI / 4 + length), 0.07);
                    Near(0, Vector3.Distance(far.SightingOf(body).Center, new Vector3(0, 0, 100)), 0.02);
                }
            }
        }

        public void MeshesAreSharedAndEndWithTheirLastPart()
        {
            WorldBody first = Add("a", At(0, 0, 3)).Body, second = Add("b", At(0, 0, 4)).Body;
            SceneMesh mesh = world.FindMesh("square")!;
            world.Remove(first);
            Frames(2);
            True(!mesh.IsDisposed && eye.CanSee(second));
            second.ClearParts();
            Frames(2);
            True(mesh.IsDisposed && world.FindMesh("square") == null && !eye.CanSee(second));
        }
    }
}
