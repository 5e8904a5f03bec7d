#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Seeway.Core;
using UnityEngine;
using static Seeway.Tests.Check;
using Object = UnityEngine.Object;

namespace Seeway.Tests
{
    internal sealed class SavedGameTests : SensesStage
    {
        // What SaveEverything gave in format version 1. It must load for ever, so it is never made again.
        const string Fixture = "bindings/unity/tests/saved-game-1.bin";

        public void ALevelThatIsMadeAgainInAnotherOrderGetsWhatItsGuardsKnew()
        {
            byte[] bytes = SavedSearch();
            NewLevel();
            (SeewayEye far, SeewayEye near, SeewayTarget player) = (Guard(V(0, 0, 40), "Far"), Guard(default, "Near"), Person(V(0, 0, -6), "Player"));
            var log = new List<string>();
            near.TargetNoticed += _ => log.Add("noticed");
            near.TargetForgotten += _ => log.Add("forgotten");
            Look();
            World.LoadState(bytes);
            Wait(0.1f);
            True(far.AwarenessOf(player) == 0 && near.AwarenessOf(player) > 0.7f && (near.LastKnownPositionOf(player) - V(0, 0.9f, 6)).magnitude < 0.1f);
            Wait(12);
            Took("forgotten", log);
        }

        public void ItLoadsInTheFrameInWhichTheLevelIsMadeWithAGuardMissing()
        {
            byte[] bytes = SavedSearch();
            NewLevel();
            (SeewayEye near, SeewayEye stranger, SeewayTarget player) = (Guard(default, "Near"), Guard(default, "New"), Person(V(0, 0, -6), "Player"));
            World.LoadState(bytes);
            True(near.AwarenessOf(player) > 0.7f);
            Look();
            True(near.AwarenessOf(player) > 0.7f && stranger.AwarenessOf(player) == 0);
        }

        public void AChangeOfBackendKeepsWhatGuardsKnow()
        {
            NewLevel();
            (SeewayEye eye, SeewayTarget player) = (Guard(), Person(V(0, 0, -6)));
            eye.Alert(player, 0.8f, default);
            Frames(1);
            World.Backend = World.Backend == Backend.Cpu ? Backend.Auto : Backend.Cpu;
            Look();
            Near(0.8, eye.AwarenessOf(player), 0.05);
        }

        public void NamesakesAreMatchedInTheOrderOfTheHierarchyWithOrWithoutAWorldAboveThem()
        {
            foreach (bool isBelow in new[] { true, false })
            {
                (SeewayEye[] eyes, SeewayTarget player) = Squad(isBelow);
                for (int i = 0; i < eyes.Length; i++) eyes[i].Alert(player, 0.1f * (i + 1), default);
                eyes[1].enabled = false;
                Frames(1);
                byte[] bytes = World.SaveState();
                foreach (SeewayEye eye in eyes) Object.DestroyImmediate(eye.transform.parent.gameObject);
                (eyes, player) = Squad(isBelow);
                World.LoadState(bytes);
                Equal("0.1 0.0 0.3 0.4 0.5 0.6", string.Join(" ", eyes.Select(eye => $"{eye.AwarenessOf(player):0.0}")));
            }

            (SeewayEye[], SeewayTarget) Squad(bool isBelow)
            {
                NewLevel();
                SeewayEye[] eyes = Enumerable.Range(0, 6).Select(_ => Guard()).ToArray();
                foreach (SeewayEye eye in isBelow ? Array.Empty<SeewayEye>() : eyes) eye.transform.parent.SetParent(null, true);
                return (eyes, Person(V(0, 0, -6)));
            }
        }

        public void EveryDamagedByteAndEveryCutIsRefusedAndChangesNothing()
        {
            byte[] bytes = SavedSearch();
            Wait(2);
            byte[] before = World.SaveState();
            for (int i = 0; i < bytes.Length; i++)
            {
                byte[] damaged = bytes.ToArray();
                damaged[i] ^= (byte)(1 << i % 8);
                Equal(Status.ErrorFormat, Throws<SeewayException>(() => World.LoadState(damaged), i < 4 ? "not one that Seeway saved" : i < 8 ? "format version" : "damaged").Status);
                Throws<SeewayException>(() => World.LoadState(bytes.AsSpan(0, i)), "the saved game was not loaded");
            }
            Throws<SeewayException>(() => World.LoadState(null), "0 bytes");
            True(World.SaveState().SequenceEqual(before) && !before.SequenceEqual(bytes));
        }

        public void ALoadDropsTheNoisesThatWereOnTheirWay()
        {
            var heard = Record(Below<SeewayEar>(World));
            byte[] bytes = World.SaveState();
            World.MakeNoise(default, 5);
            LateFrames();
            World.MakeNoise(default, 5);
            World.LoadState(bytes);
            Look();
            Equal(0, heard.Count);
        }

        public void AGameThatWasSavedWithNo2DPartLeaves2DEyesKnowingNothing()
        {
            byte[] bytes = World.SaveState();
            (SeewayEye2D eye, SeewayTarget2D player) = (Guard2D(), Person2D(V(-5, 0)));
            eye.Alert(player, 1, default);
            Frames(1);
            Equal(1, eye.AwarenessOf(player));
            World.LoadState(bytes);
            Equal(0, eye.AwarenessOf(player));
        }

        public void EverythingLoadsBeforeOrAfterTheFirstFrame()
        {
            byte[] bytes = SaveEverything();
            foreach (int frames in new[] { 0, 12 }) LoadEverything(bytes, frames);
        }

        public void AGameOfFormatVersion1Loads() => LoadEverything(File.ReadAllBytes(Fixture), 0);

        public void ATargetAndAFogThatAreDisabledKeepWhatWasSavedOfThem()
        {
            byte[] bytes = SaveEverything();
            var level = new Level(this);
            (level.Player.enabled, level.Fog.enabled) = (false, false);
            World.LoadState(bytes);
            Look();
            bytes = World.SaveState();
            LoadEverything(bytes, 0);
        }

        /// <summary>One of two guards has noticed the player, who has then slipped away.</summary>
        byte[] SavedSearch()
        {
            SeewayTarget player = Person(V(0, 0, 6), "Player");
            Guard(default, "Near");
            Guard(V(0, 0, 40), "Far");
            Wait(2);
            player.transform.position = V(0, 0, -6);
            Look();
            return World.SaveState();
        }

        /// <summary>The guards have seen the players, and turned away. Of those who walk into a wall, the first has left and the next is blocked.</summary>
        byte[] SaveEverything()
        {
            var level = new Level(this);
            level.Crowd.Count = 3;
            level.Crowd.Positions.AsSpan()[0] = V(50, 0, 9);
            level.Crowd.PreferredVelocities.AsSpan()[0] = default;
            level.Crowd.Positions.AsSpan()[1] = V(50, 0, 3);
            level.Crowd.Positions.AsSpan()[2] = V(40, 0, 6);
            level.Crowd.PreferredVelocities.AsSpan()[1] = Vector3.right;
            (level.Eye.transform.rotation, level.Eye2D.transform.rotation) = (Quaternion.identity, Quaternion.identity);
            Wait(4);
            level.Crowd.RemoveAgent(0);
            level.TurnAway();
            Look();
            True(level.Agent.IsBlocked() && level.Crowd.GetBlocked().SequenceEqual(new[] { 0 }));
            return World.SaveState();
        }

        void LoadEverything(byte[] bytes, int frames)
        {
            var level = new Level(this);
            Frames(frames);
            True(!level.Agent.IsBlocked() && level.Crowd.GetBlocked().Count == 0);
            World.LoadState(bytes);
            Look();
            True(level.Eye.AwarenessOf(level.Player) > 0.7f && level.Eye2D.AwarenessOf(level.Player2D) > 0.7f, "awareness");
            Equal(("EV-", "EV-"), (FogAt(level.Fog, V(0.1f, 0, 8), V(0.1f, 0, -8), V(8, 0, 0.1f)), FogAt(level.Fog2D, V(8, 0.1f), V(-8, 0.1f), V(0.1f, 8))));
            True(level.Agent.IsBlocked() && level.Crowd.GetBlocked().SequenceEqual(new[] { 0 }), "the crowd's memory");
        }

        /// <summary>Something of each kind that is saved. The fixture names these, so they keep their paths.</summary>
        sealed class Level
        {
            public Level(SavedGameTests stage)
            {
                stage.NewLevel();
                SeewayWorld world = stage.World;
                (Eye, Player, Eye2D, Player2D) = (stage.Guard(), stage.Person(V(0, 0, 3)), stage.Guard2D(), stage.Person2D(V(3, 0)));
                (Fog, Fog2D) = (Make<SeewayFog>(V(0, 0.5f, 0), world), Below<SeewayFog2D>(world));
                (Fog.Size, Fog.Resolution, Fog2D.Size, Fog2D.Resolution) = (V(21, 21), 20, V(21, 21), 20);
                Below<SeewayWalls>(world).Vertices = new[] { V(50.3f, 0, -20), V(50.3f, 0, 20) };
                (Agent, Crowd) = (Make<SeewayAgent>(V(50, 0, 0), world), Below<SeewayCrowd>(world));
                Agent.PreferredVelocity = Vector3.right;
                Crowd.Count = 2;
                Crowd.Positions.AsSpan()[0] = V(50, 0, 3);
                Crowd.Positions.AsSpan()[1] = V(40, 0, 6);
                Crowd.PreferredVelocities.AsSpan()[0] = Vector3.right;
                TurnAway();
            }

            public SeewayEye Eye { get; }
            public SeewayTarget Player { get; }
            public SeewayEye2D Eye2D { get; }
            public SeewayTarget2D Player2D { get; }
            public SeewayFog Fog { get; }
            public SeewayFog2D Fog2D { get; }
            public SeewayAgent Agent { get; }
            public SeewayCrowd Crowd { get; }

            public void TurnAway() => Eye.transform.rotation = Eye2D.transform.rotation = Quaternion.Euler(0, 180, 0);
        }
    }
}
