#nullable enable
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;
using Seeway.Samples;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.InputSystem;
using UnityEngine.Rendering;
using static Seeway.Tests.Check;

namespace Seeway.Tests
{
    /// <summary>Plays the samples, and the code of docs/unity.md.</summary>
    internal sealed class SampleTests : Stage
    {
        public void ThePlayerIsNoticedStandingHiddenCrouchingAndSeenOnLeavingCover()
        {
            Make<GuardsSample>();
            Frames(80, 0.1f);
            True(North().Contains("alarmed"), North());
            Keyboard.current = new Keyboard { [Key.C] = { isPressed = true } };
            Frames(15, 0.1f);
            True(North().Contains("sees 0%") && North().Contains("searching"), North());
            Keyboard.current[Key.A].isPressed = true;
            Frames(30, 0.1f);
            True(North().Contains("sees 100%"), North());

            static string North() => Shown(() => Engine.SendAll("OnGUI")).Single(label => label.StartsWith("North"));
        }

        public void AGuardHearsAPlayerWhoWalksBehindHimAndNotOneWhoCrouches()
        {
            Make<GuardsSample>();
            Frames(1);
            SeewayTarget player = Object.FindAnyObjectByType<CharacterController>().GetComponent<SeewayTarget>();
            SeewayEye north = Object.FindAnyObjectByType<GuardsSampleGuard>().Eye;
            Keyboard.current = new Keyboard { [Key.D] = { isPressed = true } };
            foreach (bool crouching in new[] { true, false })
            {
                (player.transform.position, Keyboard.current[Key.C].isPressed) = (V(-1.5f, 0, 8), crouching);
                Frames(8, 0.1f);
                Equal((!crouching, false), (north.AwarenessOf(player) > 0, north.CanSee(player)));
            }
            Frames(30, 0.1f);
            True(north.CanSee(player));
            Equal(4, Object.FindObjectsByType<SeewayCone>(FindObjectsInactive.Exclude, FindObjectsSortMode.None).Count(cone => cone.Mesh.vertices.Length > 0));
        }

        public void TheCrowdsBlocksPassEachOtherAndAllAreDrawn()
        {
            Make<CrowdSample>().Count = Long ? 2000 : 400;
            Frames(1);
            SeewayCrowd crowd = Object.FindAnyObjectByType<SeewayCrowd>();
            SeewayWorld world = crowd.GetComponent<SeewayWorld>();
            Graphics.Drawn = 0;
            Frames(1);
            Equal(crowd.Count, Graphics.Drawn);
            var crossed = new bool[crowd.Count];
            for (int second = 0; second < 120 && crossed.Contains(false); second++)
            {
                Frames(20, 1 / world.CrowdRate);
                for (int i = 0; i < crossed.Length; i++) crossed[i] |= crowd.Positions[i].x * (i % 2 == 0 ? 1 : -1) < -5;
            }
            Equal(0, crossed.Count(done => !done));
        }

        public void TheDepthPairCountsWhatTheCamerasDrewWithEitherDepthOrder()
        {
            Shader.Sought.Clear();
            DepthPairSample sample = Make<DepthPairSample>();
            foreach ((bool reversed, int curtain) in new[] { (true, 1100), (false, 1300) })
            {
                // The target covers pixels 1,000 to 1,399. The curtain is before some of them, a wall behind others, and the sky behind the rest.
                SystemInfo.usesReversedZBuffer = reversed;
                AsyncGPUReadback.Depth = (camera, pixel) =>
                {
                    float far = camera.cullingMask > 0 ? (pixel is >= 1000 and < 1400 ? 0.95f : 1) : pixel < curtain ? 0.9f : pixel < 1350 ? 0.99f : 1;
                    return reversed ? 1 - far : far;
                };
                for (var clock = Stopwatch.StartNew(); sample.Visibility != (1400 - curtain) / 400f; Thread.Sleep(1))
                {
                    True(clock.ElapsedMilliseconds < Patience && Engine.Console.Count == 0, $"it sees {sample.Visibility}");
                    Frames(1);
                }
                sample.enabled = false;
                sample.enabled = true;
            }
            True(File.ReadAllText("bindings/unity/package/Samples~/DepthPair/Resources/SeewayCurtain.shader").Contains($"Shader \"{Shader.Sought.Single()}\""));
        }

        public void TheManualsGuardGivesChaseAndItsThiefFindsCover()
        {
            SeewayWorld world = NewWorld();
            var navigator = Make<UnityEngine.AI.NavMeshAgent>();
            Guard guard = navigator.gameObject.AddComponent<Guard>();
            guard.Eye = Make<SeewayEye>(V(0, 1.6f, 0), guard);
            SeewayTarget player = Board(V(0, 1, 6));
            Box(V(0, 2, 9), V(4, 4, 1)).gameObject.AddComponent<SeewayOccluder>();
            Thief thief = player.gameObject.AddComponent<Thief>();
            thief.World = world;
            thief.FindCover(new[] { V(6, 0, 6), V(0, 0, 12) });
            Frames();
            Equal(V(0, 0, 12), thief.Cover);
            Frames(90);
            True(navigator.hasPath && guard.transform.position.z > 1);
        }

        public void TheManualsSentryTurnsToAStoneAndItsFogHidesAnEnemy()
        {
            SeewayWorld world = NewWorld();
            Sentry sentry = Make<Sentry>();
            Frames(1);
            world.MakeNoise(V(-5, 0, 0), 10);
            Frames(3);
            Near(-1, sentry.transform.forward.x, 1e-3);

            Make<SeewayEye>(V(0, 1.6f, 0), sentry);
            SeewayFog fog = Make<SeewayFog>(V(0, 0.5f, 0));
            HiddenByFog[] enemies = new[] { -9, 9 }.Select(x => Box(V(x, 0, 0), Vector3.one).gameObject.AddComponent<HiddenByFog>()).ToArray();
            foreach (HiddenByFog enemy in enemies) enemy.Fog = fog;
            Frames(3);
            Equal((true, false), (enemies[0].GetComponent<Renderer>().enabled, enemies[1].GetComponent<Renderer>().enabled));
        }

        public void TheManualsWalkerAndHerdArrive()
        {
            NewWorld();
            Walker walker = Make<Walker>(V(-20, 0, 0));
            walker.Goal = V(-20, 0, 5);
            SeewayCrowd herd = Make<Herd>().GetComponent<SeewayCrowd>();
            Frames(50, 0.1f);
            Near(5, walker.transform.position.z, 0.2);
            True(herd.Positions[0].z > 5 && herd.Count == 1000);
        }

        public void TheManualsCourierGoesRoundACorner()
        {
            NewWorld();
            Vector3[] corners = { V(-1, 0, -1), V(6, 0, -1), V(4, 0, 1), V(-1, 0, 1), V(6, 0, 6), V(4, 0, 6) };
            NavMesh.Loaded = new NavMeshTriangulation { vertices = corners, indices = new[] { 0, 1, 2, 0, 2, 3, 1, 4, 2, 2, 4, 5 }, areas = new int[4] };
            Make<SeewayWalls>().Source = WallSource.NavMesh;
            Courier courier = Make<Courier>();
            courier.Goal = V(5, 0, 5);
            Frames(60, 0.1f);
            Near(0, (courier.transform.position - courier.Goal).magnitude, 0.3);
        }

        public void TheManualsCoreExampleSeesItsTarget() => Near(1, Server.Visibility(), 1e-3);
    }
}
