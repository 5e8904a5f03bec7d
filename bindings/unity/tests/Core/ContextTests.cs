#nullable enable
using System;
using System.Linq;
using System.Numerics;
using System.Threading;
using System.Threading.Tasks;
using Seeway.Core;
using static Seeway.Tests.Check;
using static Seeway.Tests.Shapes;

namespace Seeway.Tests
{
    /// <summary>Each safe class, against the real library.</summary>
    internal sealed class ContextTests : IDisposable
    {
        readonly Context context = new Context(new Options { Backend = Backend.Cpu });
        readonly SightResults results = new SightResults();

        void IDisposable.Dispose() => context.Dispose();

        public void HalfOfATargetShowsOverAWallOnBothBackends()
        {
            foreach (Backend backend in new[] { Backend.Cpu, Backend.Gpu })
            {
                using var own = new Context(new Options { Backend = backend });
                using var square = new SceneMesh(own, Square);
                own.SetInstances(new[] { new Instance { Id = 1, Mesh = square.Id, Body = 7, Transform = At(0, 0, 10) }, new Instance { Id = 2, Mesh = square.Id, Transform = At(0, -1, 5) } });
                Sighting half = Look(own, new SightBatch { Observers = new[] { Ahead } })[0];
                Equal((1UL, 7UL, backend, backend), (half.Observer, half.Body, results.Backend, own.GetInfo().Backend));
                Near(0.5, half.VisibleFraction, 0.04);
                True(own.GetInfo().Adapter.Length > 0 && own.GetInfo().VectorPath.Length > 0 && results.Rays >= half.SilhouetteSamples);

                own.RemoveInstances(new[] { 2UL });
                Near(1, Look(own, new SightBatch { Observers = new[] { Ahead } })[0].VisibleFraction, 1e-3);
            }
        }

        public void MasksPosesAndDeformsReachTheLibrary()
        {
            Place(1, new SceneMesh(context, Square), body: 1, At(0, 0, 10));
            MeshSource source = Square;
            source.Uvs = new[] { new Vector2(0, 0), new Vector2(1, 0), new Vector2(1, 1), new Vector2(0, 1) };
            source.Mask = new byte[] { 255, 0 };
            source.MaskWidth = 2;
            source.Joints = Enumerable.Repeat(new Joints { Y = 1 }, 4).ToArray();
            source.Weights = Enumerable.Repeat(Vector4.UnitY, 4).ToArray();
            var blind = new SceneMesh(context, source);
            Place(2, blind, body: 0, At(0, 0, 5));
            Near(0.5, Visible(), 0.04);
            context.PoseInstance(2, new[] { default, At(0, 1, 0) });
            Near(0.75, Visible(), 0.04);
            context.PoseInstances(new[] { new InstancePose { Id = 2, FirstJoint = 1, JointCount = 2 } }, new[] { At(0, 9, 0), default, default });
            Near(0.5, Visible(), 0.04);
            blind.Deform(Corners.Select(corner => corner + 9 * Vector3.UnitX).ToArray());
            Near(1, Visible(), 1e-3);

            float Visible() => Look(context, new SightBatch { Observers = new[] { Ahead } })[0].VisibleFraction;
        }

        public void EveryPartOfABatchIsAnsweredInBuffersThatGrow()
        {
            Place(1, SceneMesh.Capsule(context, 0.3f, 1.8f), body: 1, At(0, -0.9f, 20));
            Observer[] eyes = Enumerable.Range(1, 9).Select(id => { Observer eye = Ahead; eye.Id = (ulong)id; return eye; }).ToArray();
            float[] depths = { 0, 1, 3, 3, 2, 2, 2, 0 };
            Sighting[] all = Look(context, new SightBatch
            {
                AmbientLight = 0.25f,
                Observers = eyes,
                Smoke = new[] { new Smoke { Center = new Vector3(0, 0, 2), Radius = 1, Density = 0.5f } },
                Lights = new[] { new SceneLight { Kind = LightKind.Sun, Direction = -Vector3.UnitY, Intensity = 0.5f } },
                Places = new[] { new Place { Id = 5, Position = new Vector3(8, 0, 10) }, new Place { Id = 6, Position = new Vector3(0, 0, -10) } },
                DepthPairs = new[] { new DepthPair { Observer = 50, Body = 60, Environment = depths.AsMemory(0, 4), Target = depths.AsMemory(4) } },
            });
            Equal((10, 9, 2, 9), (all.Length, results.Served.Length, results.Exposures.Length, results.PlaceSightings.Length));
            Near(Math.Exp(-1), all[8].VisibleFraction, 0.01);
            Near(0.75, all[8].Light, 0.01);
            Equal((50UL, 60UL, 2U, 3U), (all[9].Observer, all[9].Body, all[9].VisibleSamples, all[9].SilhouetteSamples));
            Equal((5UL, 9U, 6UL, 0U), (results.Exposures[0].Place, results.Exposures[0].Observers, results.Exposures[1].Place, results.Exposures[1].Observers));

            using var awareness = new Awareness(context);
            Look(context, new SightBatch { Observers = eyes, Awareness = awareness, MaxRays = 100 });
            Equal(1, results.Served.Length);
        }

        public void ExplainedSamplesAddUpToTheSighting()
        {
            var square = new SceneMesh(context, Square);
            Place(1, square, body: 1, At(0, 0, 10));
            Place(2, square, body: 0, At(0, -1, 5));
            Observer eye = Ahead;
            eye.Flags = ObserverFlags.Explained;
            Ticket ticket = context.Submit(new SightBatch { Observers = new[] { eye } });
            True(context.Wait(ticket, Patience));
            Sample[] samples = context.Explain(ticket)!;
            True(context.Poll(ticket, results));
            Equal(results.Sightings[0].SilhouetteSamples, (uint)samples.Length);
            Equal(results.Sightings[0].VisibleSamples, (uint)samples.Count(sample => sample.Outcome == SampleOutcome.Visible));
            True(samples.Where(sample => sample.Outcome == SampleOutcome.Hidden).All(sample => sample.Blocker == 2 && sample.Point.Y <= 0.01f));
        }

        public void ABusyContextGivesNoTicketUntilOneIsCancelled()
        {
            Ticket[] tickets = Enumerable.Range(0, 65).Select(_ => context.Submit(default)).ToArray();
            Equal((false, true), (tickets[63].IsNone, tickets[64].IsNone));
            context.Cancel(tickets[0]);
            True(!context.Submit(default).IsNone);
            Equal(Status.ErrorHandle, Throws<SeewayException>(() => context.Poll(tickets[0], results)).Status);
        }

        public void ErrorsCarryTheLibrarysMessageOnEveryThread() => Parallel.For(0, 32, row =>
        {
            Observer[] eyes = Enumerable.Repeat(Ahead, 32).ToArray();
            eyes[row].Position.Y = float.NaN;
            Equal(Status.ErrorArgument, Throws<SeewayException>(() => context.Submit(new SightBatch { Observers = eyes }), $"observers[{row}].position").Status);
        });

        public void DisposingTwiceOrAfterTheContextDoesNothing()
        {
            var crowd = new Crowd(context);
            Handle[] children = { new SceneMesh(context, Square), new Awareness(context), crowd };
            ulong handle = HandleOf(context);
            context.Submit(default);
            context.Dispose();
            context.Dispose();
            True(!IsOpen(handle) && children.All(child => child.IsDisposed));
            Throws<ObjectDisposedException>(() => crowd.Save(), "Crowd");
            Throws<ObjectDisposedException>(() => new Awareness(context), "Context");
            foreach (Handle child in children.Concat(children)) child.Dispose();
        }

        public void ADisposedMeshIsGoneFromTheLibrary()
        {
            var square = new SceneMesh(context, Square);
            var instance = new Instance { Id = 1, Mesh = square.Id };
            square.Dispose();
            Equal(Status.ErrorHandle, Throws<SeewayException>(() => context.SetInstances(new[] { instance })).Status);
        }

        public void DisposeAllAndTheCollectorEndForgottenContexts()
        {
            // Mono scans stacks and registers conservatively, so it may keep a few.
            ulong[] forgotten = Array.Empty<ulong>();
            var maker = new Thread(() => forgotten = Enumerable.Range(0, 10).Select(_ => HandleOf(new Context(context.Options))).ToArray());
            maker.Start();
            maker.Join();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            True(forgotten.Count(IsOpen) < 5 && IsOpen(HandleOf(context)));

            ulong held = HandleOf(context);
            Context.DisposeAll();
            True(context.IsDisposed && !forgotten.Append(held).Any(IsOpen));
        }

        public void AwarenessRisesIsSavedAndIsRemoved()
        {
            using Awareness first = new Awareness(context, new AwarenessOptions { ForgetTime = 2, GraceTime = 0.1f }), second = new Awareness(context);
            Stimulus[] shouts = Enumerable.Range(1, 5).Select(id => new Stimulus { Observer = (ulong)id, Body = 9, Level = 1, Position = Vector3.One }).ToArray();
            Equal(5, first.Update(0.5f, stimuli: shouts).ToArray().Count(change => change.State == AwarenessState.Noticed));
            second.Load(first.Save());
            second.Update(1.1f);
            Near(1.6, second.Time, 1e-6);
            second.Remove(new[] { 1UL, 2UL });
            Equal((3, 3UL, Vector3.One), (second.Memories().Length, second.Memories()[0].Observer, second.Memories()[0].Position));
            Near(0.5, second.Memories()[0].Level, 0.01);
            Equal(Status.ErrorFormat, Throws<SeewayException>(() => second.Load(first.Save().Slice(1))).Status);
        }

        public void ACrowdStaysOnItsNavmeshExplainsItselfAndRollsBack()
        {
            Vector3[] floor = Corners.Select(corner => 3 * new Vector3(corner.X, 0, corner.Y)).ToArray();
            Wall[] border = context.NavmeshWalls(new Navmesh { Positions = floor, Indices = Square.Indices, FirstId = 10 });
            Equal((4, 10UL, WallFlags.StopsCenter | WallFlags.OneWay), (border.Length, border[0].Id, border[3].Flags));
            using Crowd crowd = new Crowd(context), copy = new Crowd(context, new CrowdOptions { Sampler = Sampler.Grid });
            crowd.SetWalls(border);
            var start = new Agent { Id = 1, Radius = 0.3f, MaxSpeed = 2, PreferredVelocity = new Vector3(2, 0, 0) };
            Agent stopped = Walk(crowd, start, 20);
            Choice choice = crowd.Explain(1);
            True(choice.Candidates.Length > 1 && choice.Velocity == stopped.Velocity);

            copy.Load(crowd.Save());
            byte[] agentsOnly = crowd.SaveAgents().ToArray();
            True(agentsOnly.Length < crowd.Save().Length);
            Vector3 end = Walk(crowd, stopped, 20).Position;
            True(end.X > 2 && end.X <= 3, $"{end}");
            Equal(end, Walk(copy, stopped, 20).Position);
            crowd.Load(agentsOnly);
            Equal(end, Walk(crowd, stopped, 20).Position);

            crowd.RemoveWalls(border.Select(wall => wall.Id).ToArray());
            True(Walk(crowd, stopped, 20).Position.X > 4);
            Equal(Status.ErrorCapacity, Throws<SeewayException>(() => crowd.Step(0.1f, new[] { start }, default)).Status);
        }

        static Agent Walk(Crowd crowd, Agent agent, int steps)
        {
            var motions = new AgentMotion[1];
            for (int i = 0; i < steps; i++)
            {
                crowd.Step(0.1f, new[] { agent }, motions);
                (agent.Position, agent.Velocity) = (motions[0].Position, motions[0].Velocity);
            }
            return agent;
        }

        void Place(ulong id, SceneMesh mesh, ulong body, Affine transform) =>
            context.SetInstances(new[] { new Instance { Id = id, Mesh = mesh.Id, Body = body, Transform = transform } });

        Sighting[] Look(Context own, in SightBatch batch)
        {
            Ticket ticket = own.Submit(batch);
            True(own.Wait(ticket, Patience) && own.Poll(ticket, results));
            return results.Sightings.ToArray();
        }
    }
}
