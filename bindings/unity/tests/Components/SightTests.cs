#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Seeway.Core;
using UnityEngine;
using static Seeway.Tests.Check;
using Object = UnityEngine.Object;

namespace Seeway.Tests
{
    internal sealed class SightTests : Stage
    {
        readonly SeewayEye eye = Make<SeewayEye>();
        readonly SeewayTarget board = Board(V(0, 0, 4));
        readonly SeewayWorld world = NewWorld();

        public void EveryEventComesOnceBothWaysOnBothBackends()
        {
            List<string> handled = new List<string>(), listened = new List<string>();
            foreach (string name in new[] { "Seen", "Lost", "Glimpsed", "Noticed", "Escaped", "Forgotten" })
            {
                typeof(SeewayEye).GetEvent($"Target{name}")!.AddEventHandler(eye, (Action<SeewayTarget>)(target => handled.Add(target == board ? name : "other")));
                ((UnityEngine.Events.UnityEvent<SeewayTarget>)typeof(SeewayEye).GetField($"OnTarget{name}")!.GetValue(eye)).AddListener(_ => listened.Add(name));
            }
            foreach (Backend backend in new[] { Backend.Gpu, Backend.Cpu })
            {
                (world.Backend, world.ForgetTime, eye.transform.rotation) = (backend, 1, Quaternion.identity);
                Frames(12, 0.1f);
                Equal((backend, 1f), (world.GetInfo().Backend, eye.AwarenessOf(board)));
                eye.transform.rotation = Quaternion.Euler(0, 180, 0);
                Frames(20, 0.1f);
                Took("Seen, Glimpsed, Noticed, Lost, Escaped, Forgotten", handled);
                Took("Seen, Glimpsed, Noticed, Lost, Escaped, Forgotten", listened);
            }
        }

        public void TheViewIsInDegreesAboutPlusZAndEndsAtItsRange()
        {
            (eye.FovX, eye.FovY, eye.transform.rotation) = (100, 40, Quaternion.Euler(0, 90, 0));
            foreach ((float right, float up, float distance, bool seen) in new[] { (0f, 0f, 48f, true), (0, 0, 53, false), (45, 0, 30, true), (55, 0, 30, false), (0, 16, 30, true), (0, 24, 30, false) })
            {
                Quaternion way = Quaternion.Euler(-up, 90 + right, 0);
                board.transform.SetPositionAndRotation(way * V(0, 0, distance), way);
                Frames();
                True(eye.CanSee(board) == seen && board.IsSeen() == seen, $"{(right, up, distance)}");
                if (seen) Near(distance, eye.SightingOf(board).Distance, 0.2);
            }
        }

        public void AnEyeIgnoresItsOwnCharacterWhoeverThatIsNow()
        {
            SeewayTarget guard = Box(default, Vector3.one).gameObject.AddComponent<SeewayTarget>();
            Frames();
            Equal(guard, eye.GetSeenTargets().Single());
            eye.Character = guard;
            Frames();
            Equal(board, eye.GetSeenTargets().Single());
            eye.Character = null;
            eye.transform.SetParent(guard.transform, true);
            Frames();
            Equal(board, eye.GetSeenTargets().Single());
        }

        public void AnEyeAndALightBelongToTheNextTargetUpOnceTheirOwnIsDestroyed()
        {
            SeewayTarget guard = Box(default, Vector3.one).gameObject.AddComponent<SeewayTarget>(), head = Make<SeewayTarget>(default, guard);
            eye.transform.SetParent(head.transform, true);
            world.AmbientLight = 0;
            Make<SeewayLight>(default, head);
            Frames();
            Equal(guard, eye.GetSeenTargets().Single());
            Object.DestroyImmediate(head);
            Frames();
            Equal(board, eye.GetSeenTargets().Single());
            Near(0.2, eye.SightingOf(board).Light, 0.02);
        }

        public void ATargetThatBecomesTheEyesOwnIsLostInThatFrame() => LostForGood(() => eye.Character = board);

        public void ATargetThatBecomesPartOfAnotherIsLostInThatFrame() => LostForGood(() => board.PartOf = Board(V(0, 0, -4)), andMoved: true);

        public void ATargetThatRespawnsElsewhereIsNotSeenWhereItWas() => LostForGood(() =>
        {
            board.gameObject.SetActive(false);
            board.gameObject.SetActive(true);
        }, andMoved: true);

        public void APartFollowsItsWholeFromWorldToWorld()
        {
            SeewayTarget whole = board.PartOf = Board(V(0, 0, -4), NewWorld());
            Frames();
            Equal(0, eye.GetSeenTargets().Count);
            whole.transform.SetParent(world.transform, true);
            Frames();
            Equal(whole, eye.GetSeenTargets().Single());
        }

        public void ATargetTakesBackTheMeshesOfOneBelowItThatIsDestroyed()
        {
            SeewayTarget person = Make<SeewayTarget>();
            board.transform.SetParent(Empty("Neck", default, person).transform, true);
            Frames();
            Equal(board, eye.GetSeenTargets().Single());
            Object.DestroyImmediate(board);
            Frames();
            Equal(person, eye.GetSeenTargets().Single());
        }

        public void TheLastKnownPlaceAndVelocityStayWhenATargetIsDisabled()
        {
            for (int i = 0; i < 60; i++)
            {
                board.transform.position += V(Dt, 0, 0);
                Frames(1);
            }
            SeewayTarget? lost = null;
            eye.TargetLost += target => lost = target;
            board.gameObject.SetActive(false);
            Frames(10);
            True(ReferenceEquals(lost, board) && !eye.CanSee(board) && eye.AwarenessOf(null) == 0);
            Near(0, (eye.LastKnownPositionOf(board) - V(1, 0, 4)).magnitude, 0.05);
            Near(0, (eye.LastKnownVelocityOf(board) - V(1, 0, 0)).magnitude, 0.1);
        }

        public void ADestroyedTargetIsLostAndForgottenInTheNextFrameAndNeverNamedAgain()
        {
            var log = new List<string>();
            Frames(90);
            eye.TargetLost += target => log.Add(ReferenceEquals(target, board) ? "lost" : "other");
            eye.TargetForgotten += target => log.Add(ReferenceEquals(target, board) ? "forgotten" : "other");
            eye.TargetGlimpsed += _ => log.Add("glimpsed");
            eye.TargetEscaped += _ => log.Add("escaped");
            Object.DestroyImmediate(board.gameObject);
            Took("", log);
            LateFrames();
            Took("lost, forgotten", log);
            eye.Alert(board, 1, default);
            Frames(20, 1);
            Took("", log);
        }

        public void PartOfIsFollowedThroughAnyNumberOfDisabledTargetsAndEndsInALoop()
        {
            SeewayTarget last = board;
            for (int i = 0; i < 12; i++) (last = last.PartOf = Board(V(0, 0, -4))).enabled = i == 11;
            Frames();
            Equal(last, eye.GetSeenTargets().Single());
            last.PartOf = board.PartOf;
            Frames();
            Equal(board, eye.GetSeenTargets().Single());
        }

        public void WithALatencyATargetIsNoticedInTheSameFrameOfEveryRun()
        {
            int frame = 0, seenAt = 0, noticedAt = 0;
            eye.TargetSeen += _ => seenAt = frame;
            eye.TargetNoticed += _ => noticedAt = frame;
            // So many rays that a batch outlasts these frames, unless they wait for it.
            (world.Latency, eye.RaysPerTarget, eye.Adaptive) = (3, 1 << 16, false);
            var frames = new HashSet<int>();
            for (int run = 0; run < 6; run++)
            {
                for (frame = noticedAt = 0; noticedAt == 0 && frame < 600; frame++)
                {
                    board.transform.position = V(frame * Dt, 0, 4);
                    if (run % 2 == 1) True(world.Wait(Patience));
                    Engine.Frame(Dt);
                }
                Equal(3, seenAt);
                frames.Add(noticedAt);
                world.enabled = false;
                world.enabled = true;
            }
            True(frames.Count == 1 && frames.Single() > 3, string.Join(", ", frames));
        }

        public void ASightingCountsTheRaysThatCoverStops()
        {
            Box(V(0, -2, 2), V(4, 4, 0.1f)).gameObject.AddComponent<SeewayOccluder>();
            Frames();
            SeewaySighting sighting = eye.SightingOf(board);
            Near(eye.RaysPerTarget, sighting.SilhouetteSamples, eye.RaysPerTarget / 2);
            Near(0.5, (double)sighting.VisibleSamples / sighting.SilhouetteSamples, 0.06);
        }

        public void AnAlertWorksBeforeTheFirstFrameAndAnAlertnessOfZeroNoticesNothing()
        {
            SeewayTarget behind = Board(V(0, 0, -4));
            SeewayTarget? glimpsed = null;
            eye.TargetGlimpsed += target => glimpsed = target;
            eye.Alertness = 0;
            eye.Alert(behind, 0.5f, V(1, 2, 3));
            Frames(20);
            Equal((behind, V(1, 2, 3)), (glimpsed, eye.LastKnownPositionOf(behind)));
            Near(0.5, eye.AwarenessOf(behind), 0.05);
            Near(0, eye.AwarenessOf(board), 1e-3);
        }

        public void SmokeDimsByItsDepth()
        {
            board.transform.position = V(0, 0, 40);
            SeewaySmoke smoke = Make<SeewaySmoke>(V(0, 0, 3));
            (smoke.Radius, smoke.Density) = (1.5f, 0.4f);
            Frames();
            Near(Math.Exp(-1.2), eye.VisibilityOf(board), 0.01);
            smoke.enabled = false;
            Frames();
            Near(1, eye.VisibilityOf(board), 1e-3);
        }

        public void ALightIsItsUnityLight()
        {
            (world.AmbientLight, board.Light, board.transform.localScale) = (0.1f, 0.05f, V(0.1f, 0.1f, 0.01f));
            SeewayLight lamp = Make<SeewayLight>();
            Light light = lamp.GetComponent<Light>();
            lamp.Intensity = 2;
            Lit(2 / (1 + 25 * 0.4 * 0.4));
            (light.type, light.spotAngle, lamp.transform.rotation) = (LightType.Spot, 60, Quaternion.Euler(0, 25, 0));
            Lit(0.4);
            light.spotAngle = 40;
            Lit(0);
            light.type = LightType.Directional;
            Lit(2);
            light.intensity = 0.25f;
            Lit(0.5);
            light.enabled = false;
            Lit(0);

            void Lit(double by)
            {
                Frames();
                Near(0.15 + by, eye.SightingOf(board).Light, 0.01);
            }
        }

        public void AQueryNamesWhoWouldSeeEachPlace()
        {
            Box(V(0, -2, 2), V(2, 4, 0.1f)).gameObject.AddComponent<SeewayOccluder>();
            SeewayExposure[]? answer = null;
            world.QueryExposure(new[] { V(0, -0.9f, 8), V(0, 0, -8) }, exposures => answer = exposures, board);
            Frames();
            Equal((2, eye, 1, V(0, 0, -8), null), (answer!.Length, answer[0].Observer, answer[0].Observers, answer[1].Position, answer[1].Observer));
            Near(0.5, answer[0].VisibleFraction, 0.06);
        }

        public void AHandlerThatThrowsStopsNoOtherEvent()
        {
            SeewayEye second = Make<SeewayEye>();
            int heard = 0;
            eye.TargetSeen += _ => throw new InvalidOperationException("the game's own fault");
            eye.OnTargetSeen.AddListener(_ => heard++);
            second.TargetSeen += _ => heard++;
            Frames();
            Equal(2, heard);
            Logged("Exception", "the game's own fault");
        }

        public void ABadValueNamesItsObject()
        {
            SeewayEye bad = Empty("Cyclops").AddComponent<SeewayEye>();
            bad.MaxRange = -1;
            Frames(5);
            True(eye.CanSee(board));
            Logged("Error: SeewayEye on 'Cyclops'", "max_range");
        }

        /// <summary>Neither the delay nor a batch from before the change may keep the board seen, however late that batch is.</summary>
        void LostForGood(Action change, bool andMoved = false)
        {
            var log = new List<string>();
            eye.TargetSeen += _ => log.Add("seen");
            eye.TargetLost += _ => log.Add("lost");
            eye.LoseDelay = 10;
            Frames();
            Took("seen", log);
            change();
            if (andMoved) board.transform.position = V(0, 0, -8);
            LateFrames();
            Took("lost", log);
            LateFrames(3);
            Frames(3);
            Took("", log);
            True(eye.GetSeenTargets().Count == 0 && !board.IsSeen());
        }
    }
}
