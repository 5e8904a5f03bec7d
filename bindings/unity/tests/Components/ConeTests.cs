#nullable enable
using System;
using System.Linq;
using UnityEngine;
using static Seeway.Tests.Check;
using Object = UnityEngine.Object;

namespace Seeway.Tests
{
    internal sealed class ConeTests : SensesStage
    {
        public void AConeIsTheAreaOfTheViewAndTurnsWithTheGuard()
        {
            SeewayCone cone = ConeOnFloor(0.1f);
            Look();
            Near(Math.PI / 3 * (100 - 1.5 * 1.5), TrianglesOf(cone).Sum(corners => NormalOf(corners).y / 2), 3);
            True(TrianglesOf(cone).All(corners => NormalOf(corners).y > -1e-4f && corners.All(corner => Math.Abs(corner.y - 0.1f) < 1e-3f)));
            Equal("YNN", Covered(cone, V(0, 8), V(0, -8), V(8, 2)));
            cone.transform.parent.parent.rotation = Quaternion.Euler(0, 180, 0);
            Look();
            Equal("NY", Covered(cone, V(0, 8), V(0, -8)));
            cone.Range = 5;
            Look();
            Equal("YN", Covered(cone, V(0, -4), V(0, -6)));
        }

        public void ALowWallHidesTheFloorBehindItAndNotAHead()
        {
            Solid(V(0, 0.6f, 4), V(3, 1.2f, 0.2f));
            (SeewayCone low, SeewayCone high) = (ConeOnFloor(0.1f), ConeOnFloor(1.5f));
            Look();
            Vector2[] spots = { V(0, 3), V(0, 7), V(5, 7) };
            Equal(("YNY", "YYY"), (Covered(low, spots), Covered(high, spots)));
        }

        public void AConeBlocksNothingAndIsNoPartOfItsGuard()
        {
            SeewayCone cone = ConeOnFloor(1);
            cone.GetComponent<Renderer>().sharedMaterial = new Material(Shader.Find("Standard"));
            SeewayTarget guard = cone.transform.parent.parent.gameObject.AddComponent<SeewayTarget>(), player = Person(V(0, 0, 6));
            World.gameObject.AddComponent<SeewayOccluder>();
            SeewayEye other = Guard(V(2, 0, 0));
            Look();
            guard.Rebuild();
            Look();
            True(other.VisibilityOf(player) > 0.95f && !other.CanSee(guard) && Covered(cone, V(0, 6)) == "Y");
            Equal(0, cone.Mesh.Reads);
        }

        public void ItStaysInPlaceHoweverItsOwnObjectIsMovedOrMirrored()
        {
            SeewayCone cone = ConeOnFloor(0.1f);
            Look();
            (cone.transform.localPosition, cone.transform.localRotation, cone.transform.localScale) = (V(3, 1, 2), Quaternion.Euler(70, 20, 10), V(-2, 1, 0.5f));
            Frames(1);
            Equal("YNN", Covered(cone, V(0, 8), V(0, -8), V(8, 2)));
            // Unity draws the other side of a mirrored object's triangles.
            True(TrianglesOf(cone).All(corners => NormalOf(corners).y < 1e-3f && corners.All(corner => Math.Abs(corner.y - 0.1f) < 1e-3f)));
        }

        public void ItsMeshIsWrittenOnlyWhenItChanges()
        {
            SeewayCone cone = ConeOnFloor(0.1f);
            Look();
            int writes = cone.Mesh.Writes;
            Look();
            Equal(writes, cone.Mesh.Writes);
            Solid(V(0, 2, 4), V(3, 4, 0.2f));
            Look();
            Equal("YN", Covered(cone, V(0, 3), V(0, 7)));
        }

        public void ItIsEmptyWhileItOrItsEyeIsOffOrGone()
        {
            SeewayCone cone = ConeOnFloor(0.1f);
            SeewayEye eye = cone.GetComponentInParent<SeewayEye>(true);
            string found = "";
            foreach (Action change in new Action[]
            {
                () => { }, () => cone.enabled = false, () => cone.enabled = true, () => eye.enabled = false, () => eye.enabled = true,
                () => World.enabled = false, () => World.enabled = true, Engine.ReloadScripts, () => Object.DestroyImmediate(eye),
            })
            {
                change();
                Look();
                found += Covered(cone, V(0, 5));
            }
            Equal("YNYNYNYYN", found);
        }

        public void ItHasAFlatColourUnlessItIsGivenAMaterial()
        {
            (SeewayCone plain, SeewayCone painted) = (ConeOnFloor(0.1f), ConeOnFloor(0.1f));
            Material own = painted.GetComponent<Renderer>().sharedMaterial = Glass(0.7f);
            plain.Color = painted.Color = new Color(1, 0, 0, 0.2f);
            Frames(1);
            Material given = plain.GetComponent<Renderer>().sharedMaterial;
            Equal(("Sprites/Default", 0.2f, own, 0f), (given.shader.name, given.color.a, painted.GetComponent<Renderer>().sharedMaterial, own.color.a));
            // As Instantiate would leave a copy.
            Renderer copy = ConeOnFloor(0.1f).GetComponent<Renderer>();
            copy.sharedMaterial = given;
            Object.Destroy(plain.gameObject);
            Frames(2);
            True(given == null && copy.sharedMaterial != null);
        }

        static Vector3 NormalOf(Vector3[] corners) => Vector3.Cross(corners[1] - corners[0], corners[2] - corners[0]);

        SeewayCone ConeOnFloor(float height)
        {
            Solid(V(0, -0.5f, 0), V(60, 1, 60));
            SeewayEye eye = Guard();
            (eye.MaxRange, eye.FovY) = (10, 180);
            SeewayCone cone = Below<SeewayCone>(eye);
            cone.Height = height;
            return cone;
        }
    }
}
