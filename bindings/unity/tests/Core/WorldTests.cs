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
    /// <summary>That members reach the library, and that its events reach them. The rules themselves are tested in Go, in world/.</summary>
    internal sealed partial class WorldTests : IDisposable
    {
        readonly World world = new World(new Options { Backend = Backend.Cpu });
        readonly WorldEye eye = new WorldEye("eye") { Observer = Ahead, MinVisibility = 0.05f };
        readonly List<string> sight = new List<string>(), minds = new List<string>(), refusals = new List<string>(), others = new List<string>();

        public WorldTests() => world.Add(eye);

        void IDisposable.Dispose()
        {
            world.Dispose();
            Took("", refusals);
        }

        public void EachChangeIsOneEventFromFirstSightToForgetting()
        {
            world.AwarenessOptions = new AwarenessOptions { NoticeTime = 0.2f, ForgetTime = 0.3f, GraceTime = 0.1f };
            (WorldBody target, Part part) = Add("thief", At(0, 0, 3));
            Frames(2);
            Took("TargetSeen thief", sight);
            True(eye.CanSee(target) && target.IsSeen);
            Frames(30);
            Took("TargetGlimpsed thief, TargetNoticed thief", minds);
            Equal((1f, AwarenessState.Noticed), (eye.MemoryOf(target).Level, eye.MemoryOf(target).State));

            part.Transform = At(0, 0, -3);
            Frames(12);
            Took("TargetLost thief", sight);
            Took("TargetEscaped thief", minds);
            Near(0, Vector3.Distance(new Vector3(0, 0, 3), eye.MemoryOf(target).Position), 0.01);
            Frames(30);
            Took("TargetForgotten thief", minds);
            True(sight.Count == 0 && !target.IsSeen && eye.MemoryOf(target).Level == 0);
        }

        public void ATargetThatLeavesIsLostAtOnceButRemembered()
        {
            WorldBody target = Add("thief", At(0, 0, 3)).Body;
            Frames(60);
            world.Remove(target);
            True(!eye.CanSee(target));
            Frames(60);
            Took("TargetSeen thief, TargetLost thief", sight);
            Took("TargetGlimpsed thief, TargetNoticed thief, TargetEscaped thief", minds);
            world.Add(target);
            Near(0.95, eye.MemoryOf(target).Level, 0.03);

            world.Remove(eye);
            world.Add(eye);
            Frames(1);
            Took("TargetForgotten thief", minds);
            Equal(0, eye.MemoryOf(target).Level);
        }

        public void ATargetThatIsForgottenIsNamedByNoLaterEvent()
        {
            WorldBody target = Add("thief", At(0, 0, 3)).Body;
            Frames(60);
            eye.Alert(target, 1, default);
            world.Remove(target);
            target.Forget();
            Equal((0f, false), (eye.MemoryOf(target).Level, target.IsSeen));
            Frames(60);
            Took("TargetSeen thief, TargetLost thief", sight);
            Took("TargetGlimpsed thief, TargetNoticed thief, TargetForgotten thief", minds);
        }

        public void AnEventSaysWhereAndHowMuch()
        {
            Add("thief", At(1, 0, 3));
            Add("glass", At(0, 0, 1), isTarget: false).Body.Transparency = 0.5f;
            Frames(1);
            world.Look(Dt);
            True(world.NextEvent(out WorldEvent seen) && seen.Kind == EventKind.TargetSeen && seen.Source == eye);
            Near(0.5, seen.Amount, 0.01);
            Near(0, Vector3.Distance(new Vector3(1, 0, 3), seen.Position), 0.01);
        }

        public void MoreEventsThanOneCallTakesAllComeInTheirFrame()
        {
            Add("thief", At(0, 0, 3));
            for (int i = 0; i < 599; i++) world.Add(new WorldEye { Observer = { Forward = Vector3.UnitZ, RaysPerTarget = 16 } });
            Frames(2);
            Equal(600, sight.Count);
        }

        public void EventsKeepTheirOrderWhenSomeAreLeftForALaterFrame()
        {
            for (int i = 0; i < 5; i++) world.Add(new WorldAgent(i) { Agent = { Radius = i == 0 ? -1 : 0.1f } });
            world.Step(Dt);
            True(world.NextEvent(out WorldEvent next) && next.Kind == EventKind.Refused);
            for (int taken = 0; taken < 100; taken++)
            {
                True(world.NextEvent(out next));
                Equal((EventKind.VelocityComputed, taken % 5, (string?)null), (next.Kind, (int)next.Source!.Owner!, next.Message));
                if (taken % 5 == 2) world.Step(Dt);
            }
        }

        public void AnEyesSettingsReachTheLibrary()
        {
            WorldBody glass = Add("glass", At(0, 0, 2), isTarget: false).Body;
            (WorldBody target, Part part) = Add("thief", At(0, 0, 10));
            glass.Transparency = 0.01f;
            Sees(false, () => { });
            Sees(true, () => eye.MinVisibility = 0);
            Sees(false, () => eye.Closed = true);
            Sees(true, () => eye.Closed = false);
            Sees(true, () => (eye.Paused, part.Visible) = (true, false));
            Sees(false, () => eye.Paused = false);
            Sees(true, () => (eye.LoseDelay, part.Visible) = (float.PositiveInfinity, true));
            Sees(true, () => part.Visible = false);
            Sees(false, () => eye.LoseDelay = 0);
            Sees(false, () => eye.UpdateInterval = 100);
            Sees(false, () => part.Visible = true);

            void Sees(bool expected, Action change, [System.Runtime.CompilerServices.CallerLineNumber] int line = 0)
            {
                change();
                Frames(3);
                Equal(expected, eye.CanSee(target), line);
            }
        }

        public void AnEyeSamplesAsItsObserverWould()
        {
            WorldBody target = Add("thief", At(0, 0, 4)).Body;
            eye.Observer = new Observer { Forward = Vector3.UnitZ };
            Frames(2);
            Equal(32U * 32, eye.SightingOf(target).SilhouetteSamples);

            Add("wall", At(0, 0, 1), isTarget: false);
            foreach (ObserverFlags flags in new[] { ObserverFlags.None, ObserverFlags.Adaptive })
            {
                (eye.Observer.RaysPerTarget, eye.Observer.Flags) = (128, flags);
                Frames(2);
                Equal(flags == ObserverFlags.None, eye.SightingOf(target).SilhouetteSamples > 0);
            }
        }

        public void LinksOfAnyLengthLeadToOneTargetAndALoopToNone()
        {
            WorldBody[] chain = Enumerable.Range(0, 20).Select(i => Add($"{i}", At(0, 0, i == 0 ? 3 : -3)).Body).ToArray();
            Frames(2);
            for (int i = 0; i < 19; i++) chain[i].PartOf = chain[i + 1];
            Frames(2);
            Took("TargetSeen 0, TargetLost 0, TargetSeen 19", sight);
            True(chain[7].IsSeen && eye.CanSee(chain[7]));
            world.Remove(chain[19]);
            Frames(2);
            Took("TargetLost 19", sight);
            world.Add(chain[19]);
            Frames(2);
            Took("TargetSeen 19", sight);
            chain[19].PartOf = chain[12];
            Frames(2);
            Took("TargetSeen 0, TargetLost 19", sight);
        }

        public void AwarenessKeepsItsMemoriesThroughAChangeOfOptions()
        {
            WorldBody target = Add("thief", At(0, 0, -3)).Body;
            eye.Alert(target, 1, default);
            Frames(1);
            world.AwarenessOptions = new AwarenessOptions { ForgetTime = 2, GraceTime = 1e-6f };
            Frames(60);
            Near(0.5, eye.MemoryOf(target).Level, 0.02);
        }

        public void AReadGivesEveryListForTheEyesThatAreNamed()
        {
            WorldBody target = Add("thief", At(0, 0, 3)).Body;
            var second = new WorldEye { Observer = Ahead };
            second.Observer.Flags = ObserverFlags.Explained;
            world.Add(second);
            Frames(3);
            var state = new WorldState();
            world.Read(state);
            Equal((2, 2, 2, Backend.Cpu, 2UL), (state.Sightings.Length, state.Seen.Length, state.Memories.Length, state.Backend, state.Batches));
            Equal(second.SightingOf(target).SilhouetteSamples, (uint)state.Samples.Length);
            Near(3 * Dt, state.Time, 1e-6);
            world.Read(state, new[] { eye.Id });
            Equal((1, 0, eye.Id, target.Id), (state.Seen.Length, state.Samples.Length, state.Memories[0].Observer, state.Memories[0].Body));
        }

        public void TheClockCountsTheFramesThatHadNoEye()
        {
            WorldBody target = Add("thief", At(0, 0, -3)).Body;
            world.Remove(eye);
            Frames(59);
            world.Add(eye);
            eye.Alert(target, 1, default);
            Frames(1);
            Near(1, eye.MemoryOf(target).Time, 1e-5);
        }

        public void ALoadRollsBackWithNoEventsAndDamagedBytesChangeNothing()
        {
            (WorldBody target, Part part) = Add("thief", At(0, 0, 3));
            Frames(60);
            byte[] saved = world.Save().ToArray();
            world.AwarenessOptions = new AwarenessOptions { GraceTime = 0.01f, ForgetTime = 0.01f };
            part.Visible = false;
            Frames(1);
            world.Look(1);
            Equal(Status.ErrorFormat, Throws<SeewayException>(() => world.Load(saved.AsSpan(1))).Status);
            True(!target.IsSeen);

            world.Load(saved);
            Equal((true, true, 1f, false), (target.IsSeen, eye.CanSee(target), eye.MemoryOf(target).Level, world.NextEvent(out _)));
            Frames(6);
            Took("TargetSeen thief, TargetLost thief", sight);
            Took("TargetGlimpsed thief, TargetNoticed thief, TargetEscaped thief, TargetForgotten thief", minds);
        }

        public void ALoadGoesToTheMembersThatAreNamedAndDropsTheRest()
        {
            WorldBody thief = Add("thief", At(-1, 0, 3)).Body;
            Add("extra", At(1, 0, 3));
            var guard = new WorldEye { Observer = Ahead };
            world.Add(guard);
            Frames(60);

            using var later = new World(world.Context.Options);
            (WorldBody newThief, WorldEye newGuard) = (new WorldBody(isTarget: true), new WorldEye { Observer = Ahead });
            later.Add(newThief);
            later.Add(newGuard);
            later.Load(world.Save(), new Dictionary<ulong, Member> { [thief.Id] = newThief, [guard.Id] = newGuard });
            var state = new WorldState();
            later.Read(state);
            Equal((1, 1, true), (state.Seen.Length, state.Memories.Length, newGuard.CanSee(newThief)));
            Near(-1, newGuard.MemoryOf(newThief).Position.X, 0.01);
        }

        public void EmptyLayersAndMasksMeanNone()
        {
            WorldBody target = Add("thief", At(0, 0, 10)).Body, fence = Add("fence", At(0, 0, 2), isTarget: false).Body;
            foreach ((uint targetLayers, uint fenceLayers, uint looksFor, uint blockedBy, bool seen) in new[]
            {
                (1u, 1u, ~0u, ~0u, false), (1u, 0u, ~0u, ~0u, true), (0u, 0u, ~0u, ~0u, false), (1u, 0u, 0u, ~0u, false), (1u, 0u, 2u, ~0u, false),
                (1u, 2u, ~0u, ~2u, true), (1u, 6u, ~0u, ~2u, false), (1u, 1u, 1u, 0u, true), (1u << 31, 1u << 31, 1u << 31, 1u, true),
            })
            {
                (target.Layers, fence.Layers, eye.TargetMask, eye.OccluderMask) = (targetLayers, fenceLayers, looksFor, blockedBy);
                Frames(2);
                True(eye.CanSee(target) == seen, $"{(targetLayers, fenceLayers, looksFor, blockedBy)}");
            }
        }

        public void EyesTakeTurnsUnderABudget()
        {
            WorldBody target = Add("thief", At(0, 0, 3)).Body;
            WorldEye[] eyes = Enumerable.Range(0, 9).Select(_ => new WorldEye { Observer = Ahead }).ToArray();
            foreach (WorldEye more in eyes) world.Add(more);
            world.MaxRays = 1024;
            Frames(3);
            True(eyes.Count(one => one.CanSee(target)) <= 2);
            Frames(20);
            True(eyes.All(one => one.CanSee(target)));
        }

        public void MoreQueriesThanTicketsAreAllAnswered()
        {
            eye.UpdateInterval = 100;
            WorldBody target = Add("thief", At(0, 0, 2)).Body;
            Place[] places = { new Place { Position = new Vector3(0, -1, 10) }, new Place { Position = new Vector3(0, 0, -10) } };
            WorldQuery[] queries = Enumerable.Range(0, 100).Select(i => new WorldQuery(places, i % 2 == 0 ? target : null)).ToArray();
            var bad = new WorldQuery(new[] { new Place { Radius = -1 } }, owner: "query");
            foreach (WorldQuery query in queries.Prepend(bad)) world.Add(query);
            Frames(1);
            world.Remove(queries[2]);
            Frames(10);
            Equal(100, others.Count(line => line == "Answered"));
            Equal((1U, 0U, eye, null), (queries[98].Exposures[0].Observers, queries[98].Exposures[1].Observers, queries[98].EyeAt(0), queries[98].EyeAt(1)));
            Equal((0U, 0, 0), (queries[99].Exposures[0].Observers, queries[2].Exposures.Length, bad.Exposures.Length));
            Equal(1, refusals.RemoveAll(line => line.StartsWith("query") && line.Contains("radius")));
        }

        public void AWarmFrameAllocatesNothing()
        {
            world.AwarenessOptions = new AwarenessOptions { NoticeTime = 0.05f, ForgetTime = 0.05f, GraceTime = 0.05f };
            (world.CrowdRate, world.MaxRays, eye.Observer.RaysPerTarget) = (30, 100_000, 16);
            (WorldBody Body, Part Part)[] people = Enumerable.Range(0, 8).Select(i => Add($"{i}", At(i, 0, 8))).ToArray();
            MeshSource skin = Square;
            skin.Joints = new Joints[4];
            skin.Weights = Enumerable.Repeat(Vector4.UnitX, 4).ToArray();
            Part posed = people[0].Body.AddPart(world.AddMesh("skin", skin)), capsule = people[1].Body.AddPart();
            var crowd = new WorldCrowd { Agent = { Radius = 0.3f, MaxSpeed = 1 } };
            var walls = new WorldWalls();
            foreach (Member member in new Member[] { crowd, walls, new WorldAgent { Agent = { Radius = 1 } }, new WorldSmoke { Smoke = { Radius = 1 } }, new WorldLight { Light = { Intensity = 1 } } })
            {
                world.Add(member);
            }
            Vector3[] positions = Enumerable.Range(0, 50).Select(i => new Vector3(i, 0, 0)).ToArray(), velocities = new Vector3[50], goals = new Vector3[50];
            var pose = new Affine[1];
            var seen = new List<WorldBody>();
            var counts = new int[Enum.GetValues(typeof(EventKind)).Length];
            Action cycles = () =>
            {
                for (int frame = 0; frame < 120; frame++)
                {
                    for (int i = 0; i < people.Length; i++) people[i].Part.Transform = At(2 * i - 7, frame % 3, frame % 40 < 20 ? 8 : -8);
                    pose[0] = At(0, frame % 5, -5);
                    posed.SetPose(pose);
                    capsule.SetCapsule(-Vector3.UnitZ, Vector3.UnitY, 0.3f, 1 + frame % 10 / 10f);
                    walls.SetOutline(Corners, true, frame % 4);
                    eye.Alert(people[2].Body, 0.001f, default);
                    crowd.Seek(positions, velocities, goals);
                    world.Step(Dt);
                    crowd.Move(Dt, positions, velocities);
                    world.Look(Dt);
                    world.Wait(Patience);
                    eye.GetSeenTargets(seen);
                    eye.MemoryOf(people[0].Body);
                    while (world.NextEvent(out WorldEvent next)) counts[(int)next.Kind]++;
                }
            };
            cycles();
            cycles();
            AllocatesNothing(cycles);
            Equal(0, counts[(int)EventKind.Refused]);
            True(new[] { EventKind.TargetLost, EventKind.TargetNoticed, EventKind.TargetForgotten, EventKind.Stepped }.All(kind => counts[(int)kind] > 10));
        }

        (WorldBody Body, Part Part) Add(string name, Affine transform, bool isTarget = true)
        {
            var body = new WorldBody(isTarget, name);
            world.Add(body);
            Part part = body.AddPart(world.FindMesh("square") ?? world.AddMesh("square", Square));
            part.Transform = transform;
            return (body, part);
        }

        void Frames(int count)
        {
            for (int i = 0; i < count; i++)
            {
                world.Step(Dt);
                world.Look(Dt);
                True(world.Wait(Patience));
                Drain();
            }
        }

        void Drain()
        {
            while (world.NextEvent(out WorldEvent next))
            {
                if (next.Kind == EventKind.Refused) refusals.Add($"{next.Source?.Owner}: {next.Message}");
                else if (next.Target == null) others.Add($"{next.Kind}");
                else (next.Kind is EventKind.TargetSeen or EventKind.TargetLost ? sight : minds).Add($"{next.Kind} {next.Target.Owner}");
            }
        }
    }
}
