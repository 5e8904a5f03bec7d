#nullable enable
using System;
using System.Linq;
using System.Numerics;
using Seeway.Core;
using static Seeway.Tests.Check;
using static Seeway.Tests.Shapes;

namespace Seeway.Tests
{
    // What a world refuses, and how it says so.
    internal sealed partial class WorldTests
    {
        public void ABadLightIsNamedOnceBesideOneThatFlickers()
        {
            var flickering = new WorldLight();
            world.Add(flickering);
            world.Add(new WorldLight("lamp") { Light = { Intensity = -1 } });
            for (int i = 0; i < 6; i++)
            {
                flickering.Light.Intensity = i % 2;
                Frames(1);
            }
            Equal(1, refusals.RemoveAll(line => line.StartsWith("lamp")));
        }

        public void ABadMemberIsNamedOnceStopsNobodyElseAndComesBack()
        {
            WorldBody target = Add("thief", At(0, 0, 3)).Body;
            (WorldBody stray, Part part) = Add("stray", At(2, 0, 3));
            var second = new WorldEye("second") { Observer = Ahead };
            var smoke = new WorldSmoke("smoke") { Smoke = { Radius = -1 } };
            var lamp = new WorldLight("lamp") { Light = { Intensity = float.NaN } };
            var agent = new WorldAgent("agent") { Agent = { Radius = -1 } };
            var walls = new WorldWalls("walls");
            walls.SetOutline(new[] { Vector3.Zero, new Vector3(float.NaN) }, false, 0);
            world.Add(second);
            Frames(2);
            foreach (Member member in new Member[] { smoke, lamp, agent, walls }) world.Add(member);
            second.Observer.Forward = Vector3.Zero;
            for (int i = 0; i < 5; i++)
            {
                part.Transform = At(float.NaN, i, 3);
                Frames(1);
            }
            True(eye.CanSee(target) && !eye.CanSee(stray) && !second.CanSee(target));
            Equal(6, refusals.Count);
            foreach ((string owner, string cause) in new[] { ("stray", "transform"), ("second", "forward"), ("smoke", "radius"), ("lamp", "intensity"), ("agent", "radius -1"), ("walls", "to") })
            {
                True(refusals.RemoveAll(line => line.StartsWith(owner) && line.Contains(cause)) == 1, string.Join("; ", refusals));
            }

            (part.Transform, second.Observer, smoke.Smoke.Radius, lamp.Light.Intensity) = (At(2, 0, 3), Ahead, 1, 2);
            Frames(2);
            True(second.CanSee(target) && second.CanSee(stray));
            Near(3, second.SightingOf(target).Light, 0.01);
        }

        public void BadSettingsOfTheWorldAreNamedOnceAndCanBePutRight()
        {
            WorldBody target = Add("thief", At(0, 0, 3)).Body;
            (world.Latency, world.AmbientLight, world.AwarenessOptions) = (Limits.MaxLatency + 1, float.NaN, new AwarenessOptions { GlimpseLevel = 2 });
            Frames(5);
            foreach (string cause in new[] { "latency", "glimpse_level", "ambient_light" }) Equal(1, refusals.RemoveAll(line => line.Contains(cause)));
            world.AmbientLight = 1;
            Throws<ArgumentOutOfRangeException>(() => world.Look(float.NaN));
            Throws<ArgumentException>(() => eye.Alert(target, float.NaN, default), "finite");
            Throws<InvalidOperationException>(() => world.Add(eye), "already");
            Frames(60);
            Equal(1, eye.MemoryOf(target).Level);
        }

        public void ABatchThatIsPastALimitIsTheWorldsOwnRefusal()
        {
            for (int i = 0; i < 5000; i++) Add("extra", At(0, 0, 3));
            eye.Observer.RaysPerTarget = Limits.MaxRaysPerTarget;
            Frames(2);
            Equal(1, refusals.RemoveAll(line => line.StartsWith(":") && line.Contains($"{Limits.MaxSamples}")));
        }
    }
}
