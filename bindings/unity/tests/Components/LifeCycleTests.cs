#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Seeway.Core;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;
using static Seeway.Tests.Check;
using Object = UnityEngine.Object;

namespace Seeway.Tests
{
    internal sealed class LifeCycleTests : Stage
    {
        public void ComponentsWaitForAWorldAndPreferTheOneAboveThem()
        {
            SeewayEye eye = Make<SeewayEye>();
            Frames();
            Logged("Warning", "'SeewayEye' does nothing until a SeewayWorld");
            SeewayWorld first = NewWorld(), second = NewWorld();
            SeewayTarget near = Board(V(0, 0, 4)), far = Board(V(0, 0, 8), second);
            Frames();
            Equal(near, eye.GetSeenTargets().Single());
            eye.transform.SetParent(second.transform, true);
            Frames();
            Equal(far, eye.GetSeenTargets().Single());
            first.enabled = false;
            Frames();
            Equal(near, eye.GetSeenTargets().Single());
            Throws<InvalidOperationException>(() => first.GetInfo(), "disabled");
        }

        public void AWorldThatCannotStartSaysSoOnceAndStartsWhenPutRight()
        {
            SeewayWorld world = NewWorld((Backend)9);
            (SeewayEye eye, SeewayTarget board) = (Make<SeewayEye>(), Board(V(0, 0, 4)));
            Frames(5);
            Logged("could not start", "backend");
            world.Backend = Backend.Cpu;
            Frames();
            True(eye.CanSee(board));
        }

        public void AgentsGoStraightOnInAWorldThatCannotStart()
        {
            NewWorld((Backend)9);
            (SeewayAgent agent, SeewayCrowd crowd) = (Make<SeewayAgent>(), Make<SeewayCrowd>());
            agent.VelocityComputed += velocity => agent.transform.position += velocity * Dt;
            (agent.PreferredVelocity, crowd.Count, crowd.UseGoals) = (V(1, 0, 0), 1, true);
            crowd.Goals.AsSpan()[0] = V(0, 0, 1);
            Frames(60);
            Logged("could not start");
            Near(0, (agent.transform.position - V(1, 0, 0)).magnitude + (crowd.Positions[0] - V(0, 0, 1)).magnitude, 0.02);
        }

        public void AReloadInPlayEndsEveryContextAndTheSceneGoesOn()
        {
            NewWorld();
            (SeewayEye eye, SeewayTarget board) = (Make<SeewayEye>(), Board(V(0, 0, 4)));
            NavMeshAgent navigator = Make<SeewayAgent>().gameObject.AddComponent<NavMeshAgent>();
            var scripts = new Context(new Options { Backend = Backend.Cpu });
            Frames(3);
            ulong[] before = OpenContexts();
            AssemblyReloadEvents.Announce();
            True(before.Length == 2 && !before.Any(IsOpen) && scripts.IsDisposed);
            Engine.ReloadScripts();
            True(!eye.CanSee(board) && navigator.obstacleAvoidanceType != ObstacleAvoidanceType.NoObstacleAvoidance);
            Frames();
            True(eye.CanSee(board) && OpenContexts().Length == 1);
        }

        /// <summary>With neither domain nor scene reload, the same objects and statics play again.</summary>
        public void EachPlayStartsAfreshWithoutAReload()
        {
            SeewayWorld world = NewWorld();
            SeewayEye eye = Make<SeewayEye>(default, world);
            SeewayTarget board = Board(V(0, 0, 4), world);
            var log = new List<string>();
            eye.TargetSeen += _ => log.Add("seen");
            eye.TargetLost += _ => log.Add("lost");
            for (int play = 0; play < 3; play++)
            {
                world.gameObject.SetActive(true);
                var forgotten = new Context(new Options { Backend = Backend.Cpu });
                Frames(1);
                Equal(0, eye.AwarenessOf(board));
                Frames(6);
                Took("seen", log);
                ulong[] contexts = OpenContexts();
                EditorApplication.Announce(PlayModeStateChange.ExitingPlayMode);
                world.gameObject.SetActive(false);
                Equal(HandleOf(forgotten), contexts.Single(IsOpen));
                EditorApplication.Announce(PlayModeStateChange.EnteredEditMode);
                True(!contexts.Any(IsOpen));
            }
        }

        /// <summary>
        /// Makes, toggles, moves and destroys everything at random, also from inside handlers and with batches open. No error may be
        /// logged, events must come in pairs, and once things rest each eye must see what plain reasoning says.
        /// </summary>
        public void AnyOrderOfAnything()
        {
            int sightings = 0;
            for (int seed = 0; seed < (Long ? 150 : 25); seed++)
            {
                var chaos = new Chaos(seed);
                for (int round = 0; round < 6; round++)
                {
                    for (int i = 0; i < 25; i++) chaos.Act();
                    sightings += chaos.Verify();
                }
                Dispose();
            }
            True(sightings > 100, $"only {sightings} sightings were checked");
        }

        public void AWarmFrameAllocatesNothing()
        {
            SeewayWorld world = NewWorld();
            (world.NoticeTime, world.GraceTime, world.ForgetTime, world.DebugEnabled) = (0.05f, 0.05f, 0.05f, true);
            SeewayEye eye = Make<SeewayEye>();
            SeewayTarget board = Board(V(0, 0, 4));
            Make<SeewayTarget>(V(3, 0, 4)).Shape = TargetShape.Capsule;
            SeewayOccluder level = Make<SeewayOccluder>(V(0, -9, 0));
            Make<Terrain>(default, level).terrainData = new TerrainData { size = Vector3.one };
            Make<SkinnedMeshRenderer>(default, level).sharedMesh = Primitives.Of(PrimitiveType.Cube);
            Box(V(0, 9, 0), Vector3.one).gameObject.AddComponent<SeewayOccluder>().Source = OccluderSource.Colliders;
            Make<SeewaySmoke>().Density = 0.1f;
            Make<SeewayLight>();
            Make<SeewayWalls>().Vertices = new[] { V(5, 0, 5), V(6, 0, 6) };
            Make<SeewayAgent>().gameObject.AddComponent<NavMeshAgent>();
            Make<SeewayAgent>(V(0, 0, -3));
            Make<SeewayCrowd>(V(9, 0, 9)).Count = 20;
            int events = 0;
            eye.TargetForgotten += _ => events++;
            var seen = new List<SeewayTarget>();
            Action turns = () =>
            {
                for (int frame = 0; frame < 80; frame++)
                {
                    board.transform.position = V(0, 0, frame % 40 < 20 ? 4 : -4);
                    Frames(1);
                    eye.GetSeenTargets(seen);
                    eye.AwarenessOf(board);
                }
            };
            turns();
            turns();
            AllocatesNothing(turns);
            Equal(6, events);
        }

        sealed class Chaos
        {
            readonly int seed;
            readonly Random random;
            readonly List<Behaviour> made = new List<Behaviour>();
            readonly Dictionary<SeewayEye, HashSet<SeewayTarget>> told = new Dictionary<SeewayEye, HashSet<SeewayTarget>>();
            bool resting;

            public Chaos(int seed) => (this.seed, random) = (seed, new Random(seed));

            public void Act()
            {
                int choice = random.Next(20);
                if (choice < 6) Add();
                else if (choice < 8) LateFrames(1, random.Next(3) * Dt);
                else if (choice < 10) Frames(1, random.Next(3) * Dt);
                else if (choice < 11) Frames(2);
                else if (choice < 12) Context.DisposeAll();
                else Meddle();
            }

            public int Verify()
            {
                foreach (Behaviour behaviour in made.Where(one => one != null && random.Next(2) == 0).ToList())
                {
                    behaviour.enabled = true;
                    behaviour.gameObject.SetActive(true);
                }
                // The first frame ends what is doomed. The last events need a world to deliver them.
                resting = true;
                Frames(1);
                if (!made.Exists(one => one is SeewayWorld && IsOn(one))) made.Add(NewWorld());
                Frames(4);
                resting = false;
                Engine.Console.RemoveAll(line => line.Contains("does nothing until a SeewayWorld"));
                True(Engine.Console.Count == 0, $"seed {seed}: {Engine.Console.FirstOrDefault()}");

                int sightings = 0;
                foreach (SeewayEye eye in told.Keys.Where(one => one != null))
                {
                    HashSet<SeewayTarget> seen = eye.GetSeenTargets().ToHashSet();
                    True(seen.SetEquals(told[eye]), $"seed {seed}: the events and the list differ");
                    foreach (SeewayTarget target in made.OfType<SeewayTarget>())
                    {
                        if (!IsOn(eye) || !IsOn(target) || eye.GetComponentInParent<SeewayTarget>(true) == target) True(!seen.Contains(target), $"seed {seed}: seen though off");
                        else if (made.Count(one => one is SeewayWorld && IsOn(one)) == 1 && IsServed(eye) && IsServed(target))
                        {
                            True(seen.Contains(target), $"seed {seed}: not seen");
                            sightings++;
                        }
                    }
                }
                return sightings;
            }

            static bool IsOn(Behaviour behaviour) => behaviour != null && behaviour.enabled && behaviour.gameObject.activeInHierarchy;

            static bool IsServed(Component component) => component.GetComponentInParent<SeewayWorld>(true) is not SeewayWorld above || IsOn(above);

            /// <summary>Eyes stay at the origin, each target has a bearing of its own, and all else is underground.</summary>
            void Add()
            {
                switch (random.Next(15))
                {
                    case 0:
                        made.Add(NewWorld());
                        break;
                    case < 4:
                        made.Add(Eye());
                        break;
                    case < 7:
                        SeewayTarget target = Make<SeewayTarget>(Quaternion.Euler(0, 5 * made.Count, 0) * V(0, 0, 20));
                        target.Shape = TargetShape.Capsule;
                        made.Add(target);
                        break;
                    case 7:
                        made.Add(Make<SeewayOccluder>());
                        Box(V(0, -9, 0), Vector3.one, made.Last());
                        break;
                    case 8:
                        SeewayAgent agent = Make<SeewayAgent>();
                        agent.VelocityComputed += _ => Sometimes();
                        made.Add(agent);
                        break;
                    case 9:
                        SeewayCrowd crowd = Make<SeewayCrowd>();
                        crowd.Count = 3;
                        crowd.Stepped += () =>
                        {
                            crowd.Count = random.Next(5);
                            Sometimes();
                        };
                        made.Add(crowd);
                        break;
                    case 10:
                        SeewayWalls walls = Make<SeewayWalls>();
                        walls.Vertices = new[] { V(1, 0, 1), V(2, 0, 1), V(2, 0, 2) };
                        made.Add(walls);
                        break;
                    case > 11:
                        AddSense();
                        break;
                    default:
                        made.Add(random.Next(2) == 0 ? Make<SeewaySmoke>(V(0, -9, 0)) : (Behaviour)Make<SeewayLight>());
                        break;
                }
            }

            /// <summary>None of these changes what a 3D eye sees.</summary>
            void AddSense()
            {
                Type[] kinds =
                {
                    typeof(SeewayEar), typeof(SeewayCone), typeof(SeewayFog), typeof(SeewayEar2D), typeof(SeewayCone2D), typeof(SeewayFog2D),
                    typeof(SeewayEye2D), typeof(SeewayTarget2D), typeof(SeewayOccluder2D),
                };
                var sense = (Behaviour)Empty("Sense", V(random.Next(3), 0, 0)).Add(kinds[random.Next(kinds.Length)]);
                if (sense is SeewayEar ear) ear.Heard += (_, _, _) => Sometimes();
                if (sense is SeewayCone cone) cone.Eye = told.Keys.LastOrDefault();
                if (sense is SeewayEye2D eye) eye.TargetSeen += _ => Sometimes();
                if (sense is SeewayFogBase fog) True(fog.Texture != null);
                if (sense is SeewayGeometry2D) sense.gameObject.AddComponent<BoxCollider2D>();
                made.Add(sense);
            }

            SeewayEye Eye()
            {
                SeewayEye eye = Make<SeewayEye>();
                (eye.FovX, eye.RaysPerTarget, eye.Alertness) = (360, 16, 100);
                var seen = told[eye] = new HashSet<SeewayTarget>();
                eye.TargetSeen += target => True(seen.Add(target), "seen twice");
                eye.TargetLost += target => True(seen.Remove(target), "lost unseen");
                eye.OnTargetSeen.AddListener(_ => Sometimes());
                eye.OnTargetLost.AddListener(_ => Sometimes());
                eye.OnTargetNoticed.AddListener(_ => Sometimes());
                return eye;
            }

            void Sometimes()
            {
                if (!resting && random.Next(6) == 0) Meddle();
            }

            void Meddle()
            {
                List<Behaviour> alive = made.FindAll(one => one != null);
                if (alive.Count == 0) return;
                Behaviour one = alive[random.Next(alive.Count)], other = alive[random.Next(alive.Count)];
                switch (random.Next(10))
                {
                    case < 3:
                        one.enabled = !one.enabled;
                        break;
                    case < 5:
                        one.gameObject.SetActive(!one.gameObject.activeSelf);
                        break;
                    case 5:
                        Object.Destroy(one.gameObject);
                        break;
                    case 6:
                        Object.DestroyImmediate(one);
                        break;
                    case 7 when one is SeewayEye eye && alive.OfType<SeewayTarget>().LastOrDefault() is SeewayTarget target:
                        eye.Alert(target, 1, default);
                        break;
                    case 7 when one is SeewayWorld world && IsOn(world):
                        world.QueryExposure(new[] { Vector3.one }, _ => Sometimes());
                        world.QueryRays(new Vector2[1], new[] { Vector2.one }, _ => Sometimes());
                        world.SaveState();
                        break;
                    case 7:
                        alive.OfType<SeewayWorld>().FirstOrDefault()?.MakeNoise(default, 10, other.gameObject);
                        break;
                    default:
                        if (!other.transform.IsChildOf(one.transform)) one.transform.SetParent(other.transform, true);
                        break;
                }
            }
        }
    }
}
