#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Seeway.Core;
using UnityEngine;
using UnityEngine.AI;
using static Seeway.Tests.Check;
using Object = UnityEngine.Object;

namespace Seeway.Tests
{
    internal sealed class HearingTests : SensesStage
    {
        public void ANoiseIsFainterWithDistanceAndNamesItsSource()
        {
            SeewayEar ear = Below<SeewayEar>(World);
            var heard = Record(ear);
            int invoked = 0;
            ear.OnHeard.AddListener((_, _, _) => invoked++);
            GameObject stone = Empty("Stone");
            World.MakeNoise(V(1, 0, 0), 10, stone);
            Look();
            World.MakeNoise(V(0, 0, 9), 10);
            World.MakeNoise(V(-11, 0, 0), 10);
            Look();
            Equal((2, 2), (heard.Count, invoked));
            True(heard[0].Position.Equals(V(1, 0, 0)) && heard[0].Source == stone && heard[1].Source is null);
            Near(0.9, heard[0].Loudness, 1e-4);
            Near(0.1, heard[1].Loudness, 1e-4);
        }

        public void SensitivityMultipliesTheRangeAndADisabledEarIsDeaf()
        {
            SeewayEar[] ears = Enumerable.Range(0, 5).Select(_ => Below<SeewayEar>(World)).ToArray();
            (ears[1].Sensitivity, ears[2].Sensitivity, ears[3].enabled, ears[4].Sensitivity) = (2, 0.5f, false, 0);
            var heard = ears.Select(Record).ToList();
            foreach (float distance in new[] { 3, 8, 15 }) World.MakeNoise(V(distance, 0, 0), 10);
            Look();
            Equal("2 3 1 0 0", string.Join(" ", heard.Select(list => list.Count)));
        }

        public void AnEarFeedsTheEyeOfItsCharacterAndNoOther()
        {
            SeewayTarget player = Person(V(0, 0, -20));
            SeewayEye[] eyes = Enumerable.Range(0, 7).Select(_ => Guard()).ToArray();
            Below<SeewayEar>(eyes[0]);
            eyes[1].transform.parent.gameObject.AddComponent<SeewayEar>();
            Below<SeewayEar>(eyes[2].transform.parent.gameObject.AddComponent<SeewayTarget>());
            Below<SeewayEar>(World).Eye = eyes[3];
            Below<SeewayEar>(World);
            // The fifth has no ear, and the last two do not look for him.
            foreach (SeewayEye eye in eyes.Skip(5)) Below<SeewayEar>(eye);
            (eyes[5].TargetMask, eyes[6].TargetMask) = (2, 0);
            Look();
            World.MakeNoise(V(2, 0, -2), 20, Empty("Foot", default, player));
            Look();
            Equal("YYYYNNN", string.Concat(eyes.Select(eye => eye.AwarenessOf(player) > 0 ? "Y" : "N")));
            True(eyes.Take(4).All(eye => (eye.LastKnownPositionOf(player) - V(2, 0, -2)).magnitude < 0.01f));
        }

        public void AGuardDoesNotHearHisOwnSteps()
        {
            SeewayEye eye = Guard();
            SeewayTarget guard = eye.transform.parent.gameObject.AddComponent<SeewayTarget>();
            (var own, var other) = (Record(Below<SeewayEar>(eye)), Record(Below<SeewayEar>(Guard())));
            World.MakeNoise(default, 10, guard.gameObject);
            Look();
            Equal((0, 1), (own.Count, other.Count));
        }

        public void ASourceThatIsDestroyedAtAnyMomentIsStillHeardAndGivesNobodyAway()
        {
            SeewayEye eye = Guard();
            var heard = Record(Below<SeewayEar>(eye));
            var named = new List<SeewayTarget>();
            eye.TargetGlimpsed += named.Add;
            foreach (int lateFrames in new[] { 0, 1, 2 })
            {
                SeewayTarget grenade = Person(V(3, 0, -3));
                Frames();
                World.MakeNoise(V(3, 0, -3), 100, grenade.gameObject, level: 1);
                LateFrames(lateFrames);
                Object.DestroyImmediate(grenade.gameObject);
                Look();
                True(heard.Count == 1 && heard[0].Source is null && named.Count == 0 && eye.GetKnownTargets().Count == 0, $"after {lateFrames} frames");
                heard.Clear();
            }
        }

        public void ATargetThatIsDisabledAsItIsHeardIsGlimpsedAndForgottenOnce()
        {
            (SeewayEye eye, SeewayTarget player) = (Guard(), Person(V(0, 0, -5)));
            Below<SeewayEar>(eye);
            var log = new List<string>();
            eye.TargetGlimpsed += target => log.Add($"glimpsed {target.name}");
            eye.TargetForgotten += target => log.Add($"forgotten {target.name}");
            Frames();
            World.MakeNoise(V(0, 0, -1), 20, player.gameObject);
            player.enabled = false;
            Look();
            Equal(player, eye.GetKnownTargets().Single());
            Wait(12);
            Took("glimpsed Person, forgotten Person", log);
        }

        public void HandlersMayDestroyEarsAndMakeNoises()
        {
            (SeewayEar first, SeewayEar second) = (Below<SeewayEar>(World), Below<SeewayEar>(World));
            var heard = Record(Make<SeewayEar>(V(30, 0, 0), World));
            int calls = 0;
            foreach (SeewayEar ear in new[] { first, second })
            {
                ear.Heard += (_, _, _) =>
                {
                    calls++;
                    Object.DestroyImmediate(first);
                    Object.DestroyImmediate(second.gameObject);
                    World.MakeNoise(V(29, 0, 0), 5);
                };
            }
            World.MakeNoise(default, 5);
            Look();
            Equal((1, 1), (calls, heard.Count));
        }

        /// <summary>The wall stops all sound. The way round its end is 2 * sqrt(2 * 2 + 4 * 4) + 2 m long.</summary>
        public void ANoiseGoesRoundACornerByTheLengthOfTheWayOverTheNavMesh()
        {
            Solid(V(3, 2, 0.5f), V(1, 4, 6));
            var heard = Record(Make<SeewayEar>(V(0, 0.01f, 0), World));
            World.MakeNoise(V(6, 0.01f, 0), 20, muffling: 1);
            Look();
            Equal(0, heard.Count);

            Vector3[] corners = { V(-2, 0, -2), V(2, 0, -2), V(2, 0, 4), V(-2, 0, 6), V(8, 0, 6), V(4, 0, 4), V(4, 0, -2), V(8, 0, -2) };
            NavMesh.Loaded = new NavMeshTriangulation { vertices = corners, indices = new[] { 0, 1, 2, 0, 2, 3, 2, 5, 4, 2, 4, 3, 5, 6, 7, 5, 7, 4 }, areas = new int[6] };
            Below<SeewayWalls>(World).Source = WallSource.NavMesh;
            Look();
            World.MakeNoise(V(6, 0.01f, 0), 20, muffling: 1);
            World.MakeNoise(V(6, 0.01f, 0), 10, muffling: 1);
            Look();
            Near(1 - (2 * Math.Sqrt(20) + 2) / 20, heard.Single().Loudness, 0.02);
        }

        public void AWallMufflesUnlessTheEarsMaskLeavesItOut()
        {
            Screen().Layers = 4;
            (SeewayEar plain, SeewayEar masked) = (Make<SeewayEar>(V(0, 1, 0), World), Make<SeewayEar>(V(0, 1, 0), World));
            masked.OccluderMask = ~4;
            (var muffled, var clear) = (Record(plain), Record(masked));
            World.MakeNoise(V(0, 1, 4), 20);
            Look();
            Near(1 - 4 / 8.0, muffled.Single().Loudness, 0.01);
            Near(1 - 4 / 20.0, clear.Single().Loudness, 0.01);
        }

        public void ABadNoiseOrEarIsNamedAndTheOthersGoOn()
        {
            var heard = Record(Below<SeewayEar>(World));
            World.MakeNoise(default, float.NaN);
            World.MakeNoise(default, 5);
            Look();
            Logged("SeewayWorld", "a noise at", "range");
            Below<SeewayEar>(World).Sensitivity = -1;
            for (int i = 0; i < 2; i++)
            {
                World.MakeNoise(default, 5);
                Look();
            }
            Logged("SeewayEar", "sensitivity");
            Equal(3, heard.Count);
            for (int i = 0; i < Limits.MaxNoises; i++) World.MakeNoise(V(99, 0, 0), 1);
            Throws<InvalidOperationException>(() => World.MakeNoise(default, 1), "at most 4096");
        }

        public void ANoiseInAWorldThatIsNotRunningIsDropped()
        {
            var heard = Record(Below<SeewayEar>(World));
            World.enabled = false;
            World.MakeNoise(default, 5);
            World.enabled = true;
            Look();
            Equal(0, heard.Count);
        }

        public void EachOfManyShortLivedSourcesIsNamedRightly()
        {
            var heard = Record(Below<SeewayEar>(World));
            GameObject[] sources = Enumerable.Range(0, 300).Select(i => Empty($"{i}")).ToArray();
            for (int i = 0; i < sources.Length; i++)
            {
                World.MakeNoise(V(i, 0, 0), 1000, sources[i]);
                if (i % 3 > 0) Object.DestroyImmediate(sources[i]);
            }
            Look();
            Equal(300, heard.Count(one => ReferenceEquals(one.Source, one.Position.x % 3 == 0 ? sources[(int)one.Position.x] : null)));
        }
    }
}
