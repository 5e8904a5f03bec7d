#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Seeway.Core;
using static Seeway.Tests.Check;
using static Seeway.Tests.Shapes;

namespace Seeway.Tests
{
    internal sealed partial class WorldTests
    {
        public void AnEarHearsANoiseAndItsEyeTakesTheMakerToBeThere()
        {
            WorldBody thief = Add("thief", At(0, 0, -30)).Body;
            var ear = new WorldEar { Eye = eye };
            world.Add(ear);
            True(!world.HasNoises);
            world.MakeNoise(new Noise { Source = 77, Position = new Vector3(2, 0, 0), Range = 8 }, thief);
            True(world.HasNoises);
            WorldEvent heard = EventsOf(world, 3).Single(happened => happened.Kind == EventKind.Heard);
            Equal((ear, 77ul, new Vector3(2, 0, 0), 0.75f), (heard.Source, heard.NoiseSource, heard.Position, heard.Amount));
            Equal((false, new Vector3(2, 0, 0)), (world.HasNoises, eye.MemoryOf(thief).Position));
        }

        public void AConeAndAFogAreCutByAWallWithEitherAxisUp()
        {
            foreach (Axes axes in new[] { Axes.YUpLeftHanded, Axes.ZUpRightHanded })
            {
                (Vector3 side, Vector3 up) = axes == Axes.YUpLeftHanded ? (Vector3.UnitZ, Vector3.UnitY) : (Vector3.UnitY, Vector3.UnitZ);
                using var flat = new World(new Options { Backend = Backend.Cpu, Axes = axes });
                var guard = new WorldEye { Observer = new Observer { Forward = Vector3.UnitX, Up = up, FovX = 1, FovY = MathF.PI, MaxRange = 10, RaysPerTarget = 16 } };
                (var wall, var cone) = (new WorldBody(isTarget: false), new WorldCone { Eye = guard });
                var fog = new WorldFog { Origin = Vector3.UnitX - side, ColumnStep = 2 * Vector3.UnitX, RowStep = side / 2, Columns = 4, Rows = 3 };
                var query = new WorldRayQuery(new[] { new SightRay { To = 9 * Vector3.UnitX } });
                foreach (Member member in new Member[] { guard, wall, cone, fog, query }) flat.Add(member);
                var line = new OutlineSource { Points = new[] { -Vector2.UnitX, Vector2.UnitX }, Outlines = new[] { new SceneOutline { PointCount = 2, Flags = OutlineFlags.Open } } };
                wall.AddPart(flat.AddOutlines("line", line)).SetFlatTransform(new Vector2(0, 9), new Vector2(-1, 0), new Vector2(4, 0));

                True(EventsOf(flat, 4).Select(happened => happened.Source).ToHashSet().SetEquals(new Member[] { cone, fog, query }));
                Near(4, cone.Corners.ToArray().Max(corner => corner.X), 0.05);
                Near(4, query.Hits[0].Distance, 1e-3);
                Equal("0 255 0 0 255 255 0 0 255 255 0 0", string.Join(" ", fog.Cells.ToArray().Select(cell => cell.Seen)));
                Equal((255, 0, 0), (fog.CellAt(3.9f * Vector3.UnitX + 5 * up).Explored, fog.CellAt(4.1f * Vector3.UnitX).Explored, fog.CellAt(3 * Vector3.UnitX + side).Explored));
            }
        }

        public void ABatchHasRaysAndMaps()
        {
            Add("wall", At(0, 0, 2), isTarget: false);
            Frames(1);
            var map = new SightMap { Origin = new Vector3(0, 0, 1), RowStep = new Vector3(0, 0, 3), ColumnStep = new Vector3(0.1f, 0, 0), Columns = 1, Rows = 3, Heights = new[] { 0f, 0, 4 } };
            SightRay[] rays = { new SightRay { To = new Vector3(0, 0, 5) }, new SightRay { To = new Vector3(0, 0, -5) } };
            Observer wide = Ahead;
            (wide.FovX, wide.FovY) = (3, 3);
            Ticket ticket = world.Context.Submit(new SightBatch { Observers = new[] { wide }, Rays = rays, Maps = new[] { map } });
            var results = new SightResults();
            True(world.Context.Wait(ticket, Patience) && world.Context.Poll(ticket, results));
            Equal("1 2.0, 0 5.0", string.Join(", ", results.Hits.ToArray().Select(hit => $"{hit.Blocked} {hit.Distance:0.0}")));
            Equal("255 0 255", string.Join(" ", results.Cells.ToArray()));
        }

        /// <summary>The second world has other axes, which only the library can tell.</summary>
        public void ASavedGameGoesByNamesAndChangesNoWorldIfOneIsRefused()
        {
            WorldBody thief = Add("thief", At(0, 0, 3)).Body;
            Frames(60);
            var none = new Dictionary<string, Member>();
            byte[] bytes = SavedGame.Save((world, new Dictionary<string, Member> { ["guard"] = eye, ["thief"] = thief }), (world, none));

            using World later = new World(world.Context.Options), turned = new World(new Options { Backend = Backend.Cpu, Axes = Axes.ZUpLeftHanded });
            (var newThief, var newGuard) = (new WorldBody(isTarget: true), new WorldEye { Observer = Ahead });
            later.Add(newThief);
            later.Add(newGuard);
            var names = new Dictionary<string, Member> { ["guard"] = newGuard, ["thief"] = newThief };
            Throws<SeewayException>(() => SavedGame.Load(bytes, (later, names), (turned, none)), "axes");
            Throws<SeewayException>(() => SavedGame.Load(bytes, (later, names)), "it has 2 worlds, and 1");
            Equal(0, newGuard.MemoryOf(newThief).Level);
            SavedGame.Load(bytes, (later, names), (null, none));
            Equal(1, newGuard.MemoryOf(newThief).Level);
        }

        static List<WorldEvent> EventsOf(World running, int looks)
        {
            var events = new List<WorldEvent>();
            for (int i = 0; i < looks; i++)
            {
                True(running.Wait(Patience));
                running.Look(Dt);
                while (running.NextEvent(out WorldEvent next)) events.Add(next);
            }
            return events;
        }
    }
}
