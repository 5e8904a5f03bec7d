#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;
using static Seeway.Tests.Check;
using Object = UnityEngine.Object;

namespace Seeway.Tests
{
    internal sealed class Collider2DTests : SensesStage
    {
        static readonly Vector2[] Square = { V(-0.5f, -0.5f), V(0.5f, -0.5f), V(0.5f, 0.5f), V(-0.5f, 0.5f) };

        public void EachKindOfWallHidesOneHalfOfAPerson()
        {
            foreach (Action build in new Action[]
            {
                () => Wall2D<BoxCollider2D>(V(3.5f, 0.5f)),
                () => Wall2D<CircleCollider2D>(V(3.5f, 0.5f)),
                () => Wall2D<CapsuleCollider2D>(V(3.5f, 0.5f)),
                () => Wall2D<PolygonCollider2D>(V(3.5f, 0.5f)).Paths = new[] { Square },
                () => Wall2D<EdgeCollider2D>().points = new[] { V(3, 0), V(3, 1) },
                () => Wall2D<TilemapCollider2D>().SolidTiles.Add((3, 0)),
                () => Make<BoxCollider2D>(V(3.5f, 0.5f), Wall2D<CompositeCollider2D>()).usedByComposite = true,
            })
            {
                NewLevel();
                build();
                (SeewayEye2D eye, SeewayTarget2D player) = (Guard2D(), Person2D(V(6, 0)));
                Frames();
                Near(0.5, eye.VisibilityOf(player), 0.1);
            }
        }

        /// <summary>Rays come from all round, and each must stop where the distance to the collider, worked out here, is zero.</summary>
        public void ScaledFlippedAndTurnedCollidersAreWhereUnityHasThem()
        {
            var random = new Random(1);
            for (int round = 0; round < 120; round++)
            {
                Transform root = Make<SeewayOccluder2D>(V(Any(-9, 9), Any(-9, 9), Any(-9, 9)), World).transform;
                Vector2 offset = V(Any(-1, 1), Any(-1, 1)), size = V(Any(0.5f, 2), Any(0.5f, 2));
                (float sx, float sy, float radius) = (Any(0.5f, 3), Any(0.5f, 3), round / 6 % 2 * Any(0.1f, 0.4f));
                Collider2D collider = Build(root.gameObject, round % 6, size, radius);
                collider.offset = offset;
                // It is placed after it has been read, as a game would.
                Frames(1);
                root.localScale = V(random.Next(2) == 0 ? sx : -sx, random.Next(2) == 0 ? sy : -sy, 1);
                root.rotation = Quaternion.Euler(0, 180 * random.Next(2), Any(0, 360));

                Vector3 At(float x, float y) => (Vector2)root.localToWorldMatrix.MultiplyPoint3x4(V(offset.x + x, offset.y + y));
                (Vector3[] spine, float thickness) = collider switch
                {
                    CircleCollider2D => (new[] { At(0, 0) }, size.x * Math.Max(sx, sy)),
                    CapsuleCollider2D { direction: CapsuleDirection2D.Vertical } =>
                        (new[] { -1, 1 }.Select(end => At(0, end * Math.Max(size.y * sy - size.x * sx, 0) / 2 / sy)).ToArray(), size.x * sx / 2),
                    CapsuleCollider2D => (new[] { -1, 1 }.Select(end => At(end * Math.Max(size.x * sx - size.y * sy, 0) / 2 / sx, 0)).ToArray(), size.y * sy / 2),
                    _ => (Square.Append(Square[0]).Select(corner => At(corner.x * size.x, corner.y * size.y)).ToArray(), collider is PolygonCollider2D ? 0 : radius),
                };
                Vector2[] from = Enumerable.Range(0, 16).Select(i => (Vector2)(At(0, 0) + Quaternion.Euler(0, 0, 22.5f * i + 1) * V(20, 0, 0))).ToArray();
                foreach (SeewayHit hit in Cast(from, Enumerable.Repeat((Vector2)At(0, 0), 16).ToArray()))
                {
                    float away = Enumerable.Range(0, spine.Length).Min(i => Distance(hit.Point, spine[i], spine[Math.Min(i + 1, spine.Length - 1)]));
                    True(hit.Blocked && Math.Abs(away - thickness) < 0.002f + 0.04f * thickness, $"round {round}: {collider.GetType().Name} is met at {away}, and not {thickness}");
                }
                Object.DestroyImmediate(root.gameObject);
            }

            float Any(float low, float high) => low + (high - low) * (float)random.NextDouble();
        }

        public void AnEdgeIsOpenAndAPolygonHasItsHoles()
        {
            Wall2D<EdgeCollider2D>().points = Square;
            Wall2D<PolygonCollider2D>(V(10, 0)).Paths = new[] { Array.ConvertAll(Square, corner => V(4 * corner.x, 4 * corner.y)), Array.Empty<Vector2>(), Square };
            Equal("clear 0.5 0.5 1.0", Describe(Cast(new[] { V(0, 0), V(0, 0), V(10, 0), V(10, 3) }, new[] { V(-3, 0), V(3, 0), V(10, 3), V(10, 0) })));
        }

        public void ATilemapIsFollowedAsItIsDugEvenIfItIsStill()
        {
            TilemapCollider2D tiles = Wall2D<TilemapCollider2D>();
            tiles.GetComponent<SeewayOccluder2D>().Still = true;
            Equal("clear", Ahead());
            foreach ((int[] columns, string expected) in new[] { (new[] { 3, 5 }, "3.0"), (new[] { 5 }, "5.0"), (new[] { 2 }, "2.0"), (new int[0], "clear") })
            {
                tiles.SolidTiles.Clear();
                tiles.SolidTiles.UnionWith(columns.Select(column => (column, 0)));
                tiles.Edited = true;
                Frames(8);
                Equal(expected, Ahead());
            }
        }

        public void ATilemapFollowsItsRigidbodyOrItsTransform()
        {
            foreach (bool hasBody in new[] { false, true })
            {
                NewLevel();
                TilemapCollider2D tiles = Wall2D<TilemapCollider2D>();
                if (hasBody) tiles.gameObject.AddComponent<Rigidbody2D>();
                tiles.SolidTiles.Add((0, 2));
                Equal("clear", Ahead());
                (tiles.transform.position, tiles.transform.rotation, tiles.transform.localScale) = (V(1, 0, 0), Quaternion.Euler(0, 0, -90), V(-1, 2, 1));
                Frames(8);
                Equal("5.0", Ahead());
            }
        }

        /// <summary>The glass would dim twice as much if a merged collider also counted by itself.</summary>
        public void AMergedColliderCountsOnceThroughItsCompositeWhereverThatIs()
        {
            float? alone = null;
            foreach (string layout in new[] { "alone", "outlines", "polygons", "above" })
            {
                NewLevel();
                Transform root = Empty("Root", default, World).transform;
                BoxCollider2D box = Make<BoxCollider2D>(V(3, 0.5f), root);
                box.usedByComposite = true;
                if (layout != "alone") root.gameObject.AddComponent<CompositeCollider2D>().geometryType = (CompositeCollider2D.GeometryType)(layout == "polygons" ? 1 : 0);
                (layout == "above" ? box.gameObject : root.gameObject).AddComponent<SeewayOccluder2D>().Transparency = 0.5f;
                float through = Cast(new[] { V(0, 0.5f) }, new[] { V(9, 0.5f) })[0].Transmittance;
                Near(alone ??= through, through, 1e-3);
            }
            True(alone is > 0.2f and < 0.6f);
        }

        public void ACollidersChangesAreFollowed()
        {
            PolygonCollider2D door = Below<PolygonCollider2D>(Below<SeewayOccluder2D>(World));
            door.Paths = new[] { Square };
            var found = new List<string>();
            foreach (Action change in new Action[]
            {
                () => door.transform.position = V(3, 0.5f), () => door.enabled = false, () => door.enabled = true, () => door.isTrigger = true, () => door.isTrigger = false,
                () => door.gameObject.SetActive(false), () => door.gameObject.SetActive(true), () => door.transform.localScale = default, () => door.transform.localScale = Vector3.one,
                () => door.Paths = new[] { Array.ConvertAll(Square, corner => V(2 * corner.x, corner.y)) }, () => Object.DestroyImmediate(door),
            })
            {
                change();
                Frames(8);
                found.Add(Ahead());
            }
            Took("2.5, clear, 2.5, clear, 2.5, clear, 2.5, clear, 2.5, 2.0, clear", found);
        }

        public void ABadColliderIsNamedOnceAndTheOthersGoOn()
        {
            PolygonCollider2D bad = Wall2D<PolygonCollider2D>();
            bad.Paths = new[] { new[] { V(0, 0), V(float.NaN, 0), V(0, 1) } };
            Make<BoxCollider2D>(V(3, 0.5f), bad);
            Frames(30);
            Logged("SeewayOccluder2D", "was refused");
            Equal("2.5", Ahead());
        }

        static Collider2D Build(GameObject on, int kind, Vector2 size, float radius)
        {
            Vector2[] corners = Array.ConvertAll(Square, corner => V(corner.x * size.x, corner.y * size.y));
            switch (kind)
            {
                case 0:
                    on.AddComponent<CircleCollider2D>().radius = size.x;
                    break;
                case 1 or 2:
                    CapsuleCollider2D capsule = on.AddComponent<CapsuleCollider2D>();
                    (capsule.size, capsule.direction) = (size, (CapsuleDirection2D)(kind - 1));
                    break;
                case 3:
                    BoxCollider2D box = on.AddComponent<BoxCollider2D>();
                    (box.size, box.edgeRadius) = (size, radius);
                    break;
                case 4:
                    on.AddComponent<PolygonCollider2D>().Paths = new[] { corners };
                    break;
                default:
                    EdgeCollider2D edge = on.AddComponent<EdgeCollider2D>();
                    (edge.points, edge.edgeRadius) = (corners.Append(corners[0]).ToArray(), radius);
                    break;
            }
            return on.GetComponent<Collider2D>();
        }

        static float Distance(Vector3 point, Vector3 from, Vector3 to) =>
            (point - from - (to - from).normalized * Math.Clamp(Vector3.Dot(point - from, (to - from).normalized), 0, (to - from).magnitude)).magnitude;

        static string Describe(SeewayHit[] hits) => string.Join(" ", hits.Select(hit => hit.Blocked ? $"{hit.Distance:0.0}" : "clear"));

        string Ahead() => Describe(Cast(new[] { V(0, 0.4f) }, new[] { V(9, 0.4f) }));
    }
}
