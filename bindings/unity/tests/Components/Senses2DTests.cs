#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using static Seeway.Tests.Check;
using Object = UnityEngine.Object;

namespace Seeway.Tests
{
    internal sealed class Senses2DTests : SensesStage
    {
        public void AnEyeSeesAlongXWithinItsRange()
        {
            SeewayEye2D eye = Guard2D();
            var seen = new List<SeewayTarget2D>();
            eye.TargetSeen += seen.Add;
            SeewayTarget2D[] people = { Person2D(V(6, 0)), Person2D(V(-6, 0)), Person2D(V(12, 12)) };
            Look();
            Equal("1 0 0", string.Join(" ", people.Select(person => Math.Round(eye.VisibilityOf(person), 1))));
            Near(0, ((Vector3)eye.LastKnownPositionOf(people[0]) - V(6, 0, 0)).magnitude, 0.01);
            (eye.transform.parent.rotation, eye.MaxRange) = (Quaternion.Euler(0, 0, 45), 25);
            Look();
            True(eye.VisibilityOf(people[2]) > 0.95f && seen.SequenceEqual(new[] { people[0], people[2] }) && people[2].IsSeen());
        }

        public void AnEyeTurnsWithAFlipAndTakesNoNoticeOfZ()
        {
            SeewayEye2D eye = Guard2D();
            Transform guard = eye.transform.parent;
            SeewayTarget2D behind = Person2D(V(-6, 0));
            (guard.position, behind.transform.position) = (V(0, 0, -20), V(-6, 0, 20));
            string found = "";
            foreach ((float scale, float turn) in new[] { (1f, 0f), (-1, 0), (0, 0), (1, 180), (-2, 180) })
            {
                (guard.localScale, guard.rotation) = (V(scale, 1, 1), Quaternion.Euler(0, turn, 0));
                Frames();
                found += eye.CanSee(behind) ? "Y" : "N";
            }
            Equal("NYYYN", found);
        }

        public void TheTwoDimensionsDoNotMeetAndThe2DSceneStartsOnlyWhenNeeded()
        {
            SeewayEye eye = Guard();
            (eye.FovX, eye.transform.position) = (360, default);
            SeewayTarget person = Person(V(6, -0.9f, 1));
            Frames();
            Equal(1, OpenContexts().Length);
            (SeewayEye2D flatEye, SeewayTarget2D flatPerson) = (Guard2D(), Person2D(V(0, 6)));
            flatEye.FovX = 360;
            Solid(V(0, 3, 0), V(2, 1, 2));
            Wall2D<BoxCollider2D>(V(3, 0)).size = V(1, 2);
            Frames();
            True(eye.VisibilityOf(person) > 0.95f && flatEye.VisibilityOf(flatPerson) > 0.95f && OpenContexts().Length == 2);
        }

        public void ATargetIsItsCollidersOrElseItsCircle()
        {
            SeewayEye2D eye = Guard2D();
            SeewayTarget2D bare = Make<SeewayTarget2D>(V(5, 3), World), solid = Person2D(V(5, -3), 1), trigger = Person2D(V(5, 0), 1);
            trigger.GetComponent<Collider2D>().isTrigger = true;
            Equal("4.7 4.0 4.7", Distances());
            (solid.Shape, solid.Radius, bare.transform.localScale) = (TargetShape2D.Circle, 0.5f, V(1, -2, 1));
            Equal("4.4 4.5 4.7", Distances());
            bare.PartOf = solid;
            Frames();
            True(eye.GetSeenTargets().ToHashSet().SetEquals(new[] { solid, trigger }));

            string Distances() => string.Join(" ", Cast(new[] { V(0, 3), V(0, -3), V(0, 0) }, new[] { V(9, 3), V(9, -3), V(9, 0) }).Select(hit => $"{hit.Distance:0.0}"));
        }

        public void AGuardBelowTheLevelIsNotBlindedByHisOwnCollider()
        {
            World.gameObject.AddComponent<SeewayOccluder2D>();
            SeewayEye2D[] eyes = { Guard2D(V(0, 2)), Guard2D(V(0, -2)) };
            foreach (SeewayEye2D eye in eyes) eye.transform.parent.gameObject.AddComponent<CircleCollider2D>();
            eyes[0].transform.parent.gameObject.AddComponent<Rigidbody2D>();
            eyes[1].transform.parent.gameObject.AddComponent<SeewayTarget2D>();
            SeewayTarget2D player = Person2D(V(6, 0));
            Frames();
            True(eyes.All(eye => eye.CanSee(player)));
        }

        public void AnEarHearsInThePlaneAndFeedsItsEye()
        {
            SeewayEye2D eye = Guard2D();
            var heard = Record(Below<SeewayEar2D>(eye));
            SeewayTarget2D player = Person2D(V(-3, 2));
            player.transform.position += V(0, 0, 50);
            Look();
            World.MakeNoise(player.transform.position, 12, player.gameObject);
            World.MakeNoise(V(0, 15), 12);
            Look();
            True(heard.Single().Position.Equals(V(-3, 2)) && heard[0].Source == player.gameObject && eye.AwarenessOf(player) > 0);
            Near(1 - Math.Sqrt(13) / 12, heard[0].Loudness, 1e-3);
        }

        public void AConeIsCutByAWallAndFacesTheCameraAtItsOwnDepth()
        {
            Wall2D<BoxCollider2D>(V(3, 0)).size = V(0.6f, 2);
            SeewayCone2D cone = Make<SeewayCone2D>(V(0, 0, -2), Guard2D());
            Look();
            Equal("YNYNN", Covered(cone, V(2, 0.2f), V(6, 0.2f), V(6, 4.5f), V(-3, 0.2f), V(9, 9)));
            True(TrianglesOf(cone).All(corners => Vector3.Cross(corners[1] - corners[0], corners[2] - corners[0]).z < 1e-4f && corners.All(corner => Math.Abs(corner.z + 2) < 1e-3f)));
        }

        public void FogIsRevealedBesideAWallAndNotBehindIt()
        {
            Wall2D<BoxCollider2D>(V(3, 0)).size = V(0.6f, 2);
            SeewayFog2D fog = Make<SeewayFog2D>(V(3, 0, 7), World);
            (fog.Size, fog.Resolution) = (V(31, 31), 100);
            SeewayEye2D eye = Guard2D();
            Vector3[] spots = { V(6, 4.5f), V(6, 0.1f), V(-6, 0.1f) };
            Look();
            Equal("V--", FogAt(fog, spots));
            eye.transform.rotation = Quaternion.Euler(0, 0, 180);
            Look();
            Equal("E-V", FogAt(fog, spots));
        }

        public void ADestroyedTargetIsLostAndForgottenAndTheSceneOutlastsAReload()
        {
            (SeewayEye2D eye, SeewayTarget2D player) = (Guard2D(), Person2D(V(3, 0)));
            Look();
            UnityEditor.AssemblyReloadEvents.Announce();
            Equal(0, OpenContexts().Length);
            Engine.ReloadScripts();
            var log = new List<string>();
            eye.TargetNoticed += _ => log.Add("noticed");
            eye.TargetLost += target => log.Add($"lost {target == null}");
            eye.TargetForgotten += _ => log.Add("forgotten");
            Wait(2);
            Object.Destroy(player.gameObject);
            Frames();
            Took("noticed, lost True, forgotten", log);
        }

        public void AWarmFrameOfEverySenseAllocatesNothing()
        {
            Screen();
            (SeewayEye eye, SeewayEye2D flatEye, SeewayTarget player, SeewayTarget2D flatPlayer) = (Guard(), Guard2D(), Person(V(4, 0, 4)), Person2D(V(4, 4)));
            int heard = 0;
            eye.transform.parent.gameObject.AddComponent<SeewayEar>().Heard += (_, _, _) => heard++;
            Below<SeewayEar2D>(flatEye).Heard += (_, _, _) => heard++;
            SeewayConeBase[] cones = { Below<SeewayCone>(eye), Below<SeewayCone2D>(flatEye) };
            SeewayFogBase[] fogs = { Make<SeewayFog>(V(0, 0.5f, 0), World), Below<SeewayFog2D>(World) };
            Texture2D[] textures = Array.ConvertAll(fogs, fog => fog.Texture);
            Wall2D<CapsuleCollider2D>(V(0, -3));
            Wall2D<PolygonCollider2D>(V(0, 3)).Paths = new[] { new[] { V(0, 0), V(1, 0), V(0, 1) } };
            Wall2D<UnityEngine.Tilemaps.TilemapCollider2D>().SolidTiles.Add((5, 0));
            (BoxCollider2D door, EdgeCollider2D fence) = (Wall2D<BoxCollider2D>(V(-3, 0)), Wall2D<EdgeCollider2D>(V(-5, 0)));
            fence.edgeRadius = 0.1f;
            Action turns = () =>
            {
                for (int frame = 0; frame < 60; frame++)
                {
                    eye.transform.rotation = Quaternion.Euler(0, 6 * frame, 0);
                    fence.transform.rotation = flatEye.transform.rotation = Quaternion.Euler(0, 0, 6 * frame);
                    door.size = V(1, 1 + frame / 60f);
                    World.MakeNoise(V(1, 1, 1), 10, frame % 2 == 0 ? player.gameObject : flatPlayer.gameObject);
                    Frames(1);
                    foreach (SeewayFogBase fog in fogs) fog.VisibilityAt(Vector3.one);
                }
            };
            turns();
            turns();
            (int Heard, int Writes, int Uploads) before = (heard, cones.Min(cone => cone.Mesh.Writes), textures.Min(texture => texture.Uploads));
            AllocatesNothing(turns);
            True(heard - before.Heard == 120 && cones.All(cone => cone.Mesh.Writes > before.Writes + 20) && textures.All(texture => texture.Uploads > before.Uploads + 4));
        }
    }
}
