#nullable enable
using System;
using System.Linq;
using Seeway.Core;
using UnityEngine;
using static Seeway.Tests.Check;
using Object = UnityEngine.Object;

namespace Seeway.Tests
{
    internal sealed class FogTests : SensesStage
    {
        public void FogShowsWhatIsSeenAndKeepsWhatWasExplored()
        {
            Screen();
            SeewayFog fog = Fog(V(10, 0.5f, 5), V(60, 40));
            fog.Resolution = 120;
            Texture2D texture = fog.Texture;
            Transform scout = Scout(default, 12).transform.parent;
            Vector3[] spots = { V(6.2f, 0, -4.2f), V(0.2f, 0, 8.2f), V(30.2f, 0, 0.2f), V(500, 0, 0), V(float.NaN, 0, 0) };
            Look();
            Equal("V----", FogAt(fog, spots));
            scout.position = V(28, 0, 0);
            Look();
            Equal(("E-V--", 120, 80, texture), (FogAt(fog, spots), texture.width, texture.height, fog.Texture));
        }

        public void EachTeamHasItsOwnAndPeopleHideNoGround()
        {
            SeewayFog[] fogs = { Fog(V(0, 0.5f, 0), V(60, 60)), Fog(V(0, 0.5f, 0), V(60, 60)), Fog(V(0, 0.5f, 0), V(60, 60)) };
            (fogs[1].Layers, fogs[2].Layers, Scout(V(-15, 0, 0), 10).TargetMask, Scout(V(15, 0, 0), 10).TargetMask) = (2, 0, 1, 2);
            for (int i = 0; i < 12; i++) Person(V(-15, 0, 0) + Quaternion.Euler(0, 30 * i, 0) * Vector3.right);
            Look();
            Equal("V- -V --", string.Join(" ", fogs.Select(fog => FogAt(fog, V(-10, 0, 0), V(10, 0, 0)))));
        }

        public void ItTurnsWithItsObjectAndStaysLevel()
        {
            SeewayFog fog = Fog(V(0, 0.5f, 0), V(40, 4));
            (fog.transform.rotation, fog.transform.localScale) = (Quaternion.Euler(90, 45, 0), V(9, 9, 9));
            Scout(default, 100);
            Look();
            Equal("VV--", FogAt(fog, V(10, 0, -10), V(-10, 7, 10), V(10, 0, 10), V(16, 0, -16)));
        }

        public void TheTextureIsUploadedOnlyWhenItChanges()
        {
            SeewayFog fog = Fog(V(0, 0.5f, 0), V(40, 40));
            SeewayEye scout = Scout(default, 5);
            Look();
            int uploads = fog.Texture.Uploads;
            Wait(1);
            Equal(uploads, fog.Texture.Uploads);
            scout.MaxRange = 8;
            Wait(1);
            Equal(uploads + 1, fog.Texture.Uploads);
        }

        public void WhatWasExploredOutlastsDisablingMovingAndResizingUntilItIsForgotten()
        {
            SeewayFog fog = Fog(V(0, 0.5f, 0), V(60, 60));
            Transform scout = Scout(V(-20, 0, 0), 6).transform.parent;
            Vector3[] spots = { V(-20, 0, 3), V(0.1f, 0, 3), V(20, 0, 3) };
            Look();
            (fog.enabled, scout.position) = (false, default);
            Look();
            Equal("E--", FogAt(fog, spots));
            scout.position = V(20, 0, 0);
            Look();
            fog.enabled = true;
            Look();
            Equal("E-V", FogAt(fog, spots));
            (fog.transform.position, fog.Size, fog.Resolution) = (V(5, 0.5f, 5), V(90, 50), 77);
            Look();
            Equal("E-V", FogAt(fog, spots));
            fog.Forget();
            Equal("---", FogAt(fog, spots));
            Look();
            Equal("--V", FogAt(fog, spots));
        }

        public void DestroyedFogsMakeRoomForOthers()
        {
            Scout(default, 5);
            for (int i = 0; i < Limits.MaxMaps + 2; i++)
            {
                SeewayFog brief = Fog(default, V(1, 1));
                brief.Resolution = 1;
                LateFrames();
                Object.DestroyImmediate(brief.gameObject);
            }
            SeewayFog last = Fog(V(0, 0.5f, 0), V(20, 20));
            Look();
            Equal("V", FogAt(last, V(0.1f, 0, 3)));
        }

        public void GroundHeightLiftsCellsOutOfAHill()
        {
            Solid(V(0, 0.5f, 8), V(8, 1, 8));
            SeewayFog fog = Fog(V(0, 0.2f, 0), V(30, 30));
            Scout(default, 20);
            Look();
            Equal("-V", FogAt(fog, V(0.1f, 0, 8), V(0.1f, 0, -8)));
            fog.GroundHeight = at => at.z > 4 ? 1 : 0;
            Look();
            Equal("VV", FogAt(fog, V(0.1f, 0, 8), V(0.1f, 0, -8)));
        }

        public void ABadFogIsNamedOnceAndKeepsWhatItHad()
        {
            SeewayFog fog = Fog(V(0, 0.5f, 0), V(20, 20));
            SeewayEye scout = Scout(default, 5);
            Look();
            (fog.Size, scout.enabled) = (V(float.NaN, 20), false);
            Look();
            Logged("SeewayFog");
            fog.Size = V(20, 20);
            Look();
            Equal("E", FogAt(fog, V(0.1f, 0, 3)));
        }

        SeewayFog Fog(Vector3 at, Vector2 size)
        {
            SeewayFog fog = Make<SeewayFog>(at, World);
            fog.Size = size;
            return fog;
        }

        SeewayEye Scout(Vector3 at, float range)
        {
            SeewayEye eye = Guard(at);
            (eye.FovX, eye.MaxRange) = (360, range);
            return eye;
        }
    }
}
