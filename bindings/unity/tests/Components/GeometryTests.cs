#nullable enable
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using UnityEngine;
using UnityEngine.AI;
using static Seeway.Tests.Check;
using Object = UnityEngine.Object;

namespace Seeway.Tests
{
    /// <summary>Each kind of geometry, as it moves, changes, hides and is destroyed.</summary>
    internal sealed class GeometryTests : WindowStage
    {
        public void RenderersAreFollowedAsTheyMoveHideChangeAndGo()
        {
            GameObject hinge = Empty("hinge", Window, level);
            Transform door = Box(V(1, 0, 0), V(2, 4, 0.01f), hinge.transform);
            Hides(0.5);
            hinge.transform.localRotation = Quaternion.Euler(0, 90, 0);
            Hides(0);
            hinge.transform.SetPositionAndRotation(V(0.25f, 0, 5), Quaternion.Euler(0, 180, 0));
            Hides(0.75);
            True(eye.SightingOf(board).Point.x > 0.4f);
            foreach (Action<bool> show in new Action<bool>[] { hinge.SetActive, on => door.GetComponent<Renderer>().enabled = on, on => level.enabled = on })
            {
                show(false);
                Hides(0);
                show(true);
                Hides(0.75);
            }
            level.Transparency = 0.5f;
            Hides(0.375);
            door.GetComponent<MeshFilter>().sharedMesh = Flat(-0.5f, 0, 0.5f, 1);
            Hides(0.1875);
            Object.DestroyImmediate(door.GetComponent<MeshFilter>().sharedMesh);
            Hides(0);
            door.GetComponent<MeshFilter>().sharedMesh = Flat(-0.5f, 0, 0.5f, 1);
            Hides(0.1875);
            Object.Destroy(door.gameObject);
            Frames(1);
            Hides(0);
        }

        public void ANewChildIsTakenAndADeeperOneAfterARebuild()
        {
            Hides(0);
            Transform left = Box(V(-1.25f, 0, 5), V(2, 2, 0.01f), level);
            Hides(0.25);
            Box(V(1.25f, 0, 0), Vector3.one, left);
            Hides(0.25);
            level.Rebuild();
            Hides(0.5);
        }

        public void AMeshIsReadOnceForAllAndAgainOnRebuild()
        {
            Mesh mesh = Flat(0, 0, 1, 1);
            for (int i = 0; i < 5; i++) Drawn(mesh, Window, i < 3 ? level : Make<SeewayOccluder>(V(50, 0, 0)));
            Hides(0.25);
            Equal(1, mesh.Reads);
            mesh.Points = Flat(0, -1, 1, 1).Points;
            level.Rebuild();
            Hides(0.5);
            Equal(2, mesh.Reads);
        }

        public void QuadsAndEverySubmeshCountButLinesDoNot()
        {
            Mesh mesh = Flat(0, 0, 1, 1);
            mesh.Points = mesh.Points.Concat(Flat(-1, -1, 0, 0).Points).ToArray();
            mesh.Submeshes.Add((MeshTopology.Lines, new[] { 1, 5, 4, 2, 7, 3 }));
            mesh.Submeshes.Add((MeshTopology.Quads, new[] { 4, 5, 6, 7 }));
            (level.Source, level.Mesh, level.transform.position) = (OccluderSource.Mesh, mesh, Window);
            Hides(0.5);
        }

        public void AStaticBatchGivesEachRendererItsOwnPartInWorldSpace()
        {
            Mesh batch = Flat(-1, -1, 0, 1);
            batch.Points = batch.Points.Concat(Flat(0, 0, 1, 1).Points).Select(point => point + Window).ToArray();
            batch.Submeshes.Add((MeshTopology.Triangles, new[] { 4, 5, 6, 4, 6, 7 }));
            MeshRenderer[] halves = { Drawn(batch, V(7, 7, 7), level), Drawn(batch, V(9, 9, 9), level) };
            for (int i = 0; i < 2; i++) (halves[i].isPartOfStaticBatch, halves[i].subMeshStartIndex) = (true, i);
            Hides(0.75);
            Equal(1, batch.Reads);
            halves[0].enabled = false;
            Hides(0.25);

            batch.isReadable = false;
            level.Rebuild();
            Hides(0);
            Logged("Error: SeewayOccluder on", "Static batching", "Batching Static");
        }

        public void AMeshThatCannotBeReadIsNamedOnceAndTheRestStillBlock()
        {
            Mesh mesh = Flat(-1, -1, 0, 1);
            (mesh.name, mesh.isReadable) = ("Statue", false);
            Drawn(mesh, Window, level).gameObject.name = "Plinth";
            Drawn(mesh, Window, level);
            Drawn(Flat(0, 0, 1, 1), Window, level);
            Hides(0.25);
            Frames(5);
            Logged("'Statue' of 'Plinth'", "Read/Write");
        }

        public void AMeshThatTheLibraryRefusesIsNamedToo()
        {
            Drawn(Flat(float.NaN, 0, 1, 1), Window, level).gameObject.name = "Rubble";
            Drawn(Flat(0, 0, 1, 1), Window, level);
            Hides(0.25);
            Logged("'Rubble'", "positions[0]");
        }

        public void EachColliderHasItsPhysicalShape()
        {
            level.Source = OccluderSource.Colliders;
            level.transform.position = Window;
            level.transform.localScale = V(0.25f, 0.5f, 0.1f);
            Try<BoxCollider>(box => (box.center, box.size) = (V(2, 0, 0), V(4, 1, 0.1f)), 0.5 * 0.5);
            Try<SphereCollider>(ball => ball.radius = 0.8f, Math.PI * 0.4 * 0.4);
            Try<CapsuleCollider>(capsule => (capsule.direction, capsule.radius, capsule.height) = (0, 0.4f, 3.6f), Math.PI * 0.2 * 0.2 + 0.4 * 0.5);
            Try<CharacterController>(person => (person.center, person.radius, person.height) = (V(0, -2, 0), 1, 4), Math.PI * 0.25 * 0.25 / 2 + 0.5 * 0.25);
            Try<MeshCollider>(solid => solid.sharedMesh = Flat(0, 0, 9, 9), 0.25);

            void Try<T>(Action<T> shape, double area, [CallerLineNumber] int line = 0) where T : Collider
            {
                T collider = level.gameObject.AddComponent<T>();
                shape(collider);
                level.Rebuild();
                Hides(area, line);
                collider.isTrigger = true;
                Hides(0, line);
                (collider.isTrigger, collider.enabled) = (false, false);
                Hides(0, line);
                Object.DestroyImmediate(collider);
            }
        }

        public void ACapsuleTargetCrouchesBehindAWall()
        {
            Box(V(0, -2, 3), V(4, 4, 0.1f), level);
            SeewayTarget person = Make<SeewayTarget>(V(0, -0.9f, 6));
            person.Shape = TargetShape.Capsule;
            Frames();
            Near(0.5, eye.VisibilityOf(person), 0.03);
            person.Height = 0.85f;
            Frames();
            Equal(0, eye.VisibilityOf(person));

            CharacterController controller = person.gameObject.AddComponent<CharacterController>();
            (person.Shape, controller.center) = (TargetShape.Colliders, V(0, 0.9f, 0));
            Frames();
            Near(0.5, eye.VisibilityOf(person), 0.03);
            controller.center = V(0, 2, 0);
            Frames();
            Near(1, eye.VisibilityOf(person), 0.01);
        }

        public void ASkinFollowsItsBonesAndNotItsRenderer()
        {
            Transform[] bones = { Empty("left", V(-1, 0, 5), level).transform, Empty("right", V(0, 0, 5), level).transform };
            SkinnedMeshRenderer skin = Make<SkinnedMeshRenderer>(V(30, 20, 10), level);
            (skin.transform.localRotation, skin.transform.localScale) = (Quaternion.Euler(10, 20, 30), V(3, 0, 2));
            (skin.bones, skin.sharedMesh) = (bones, Flat(0, -1, 1, 1));
            skin.sharedMesh.bindposes = new[] { Matrix4x4.identity, Matrix4x4.Translate(V(-1, 0, 0)) };
            skin.sharedMesh.boneWeights = new[] { 0, 1, 1, 0 }.Select(bone => new BoneWeight { boneIndex1 = bone, weight1 = 1 }).ToArray();
            Hides(0.5);
            bones[1].localPosition = V(0.25f, 0, 5);
            Hides(0.75);
            skin.enabled = false;
            Hides(0);
            skin.enabled = true;
            Hides(0.75);
            Object.DestroyImmediate(bones[1].gameObject);
            Frames();
        }

        public void ASkinWithoutBonesIsBakedAndScaledOnce()
        {
            SkinnedMeshRenderer skin = Make<SkinnedMeshRenderer>(Window, level);
            (skin.sharedMesh, skin.transform.localScale) = (Flat(0, 0, 1, 1), V(0.25f, 0.5f, 1));
            Hides(0.125);
            skin.Shift = V(0, 0.5f, 0);
            Hides(0.0625);
        }

        public void OnlyOneLevelOfAGroupCounts()
        {
            LODGroup group = Make<LODGroup>(Window, level);
            Renderer both = Drawn(Flat(-1, -1, 0, 0), default, group), fine = Drawn(Flat(0, 0, 1, 1), default, group), coarse = Drawn(Flat(0, -0.25f, 1, 0), default, group);
            Renderer billboard = group.gameObject.AddComponent<Renderer>();
            group.Levels = new[] { new LOD { renderers = new[] { both, fine, null! } }, new LOD { renderers = new[] { both, coarse } }, new LOD { renderers = new[] { billboard } } };
            Hides(0.5);
            level.LevelOfDetail = 7;
            Hides(0.375);
        }

        public void TerrainHasItsHeightsHolesAndTreesTheRightWayRound()
        {
            // A ridge along x at z = 5, whose top is level with the eye. The terrain's own rotation does not count.
            var data = new TerrainData { heightmapResolution = 129, size = V(16, 4, 8), Height = (_, z) => z == 64 ? 0.5f : 0 };
            Terrain terrain = Make<Terrain>(V(-4, -2, 1), level);
            (terrain.terrainData, terrain.transform.localRotation) = (data, Quaternion.Euler(0, 45, 0));
            Hides(0.5);
            data.IsHole = (x, z) => x >= 32 && z > 56 && z < 72;
            level.Rebuild();
            Hides(0.25);
            level.TerrainResolution = 33;
            Hides(0.25);

            LODGroup prefab = Make<LODGroup>(V(100, 100, 100));
            prefab.transform.localScale = V(0.5f, 1, 0.5f);
            prefab.Levels = new[] { Flat(0, 0, 1, 1), Flat(-9, -9, 9, 9) }.Select(mesh => new LOD { renderers = new Renderer[] { Drawn(mesh, default, prefab) } }).ToArray();
            BoxCollider trunk = prefab.gameObject.AddComponent<BoxCollider>();
            (trunk.center, trunk.size) = (V(1, 0.5f, 0), V(2, 1, 0.01f));
            data.treePrototypes = new[] { new TreePrototype(), new TreePrototype { prefab = prefab.gameObject } };
            data.treeInstances = new[] { new TreeInstance { prototypeIndex = 1, position = V(0.25f, 0.5f, 0.5f), widthScale = 0.5f, heightScale = 0.4f }, default };
            level.Rebuild();
            Hides(0.25 + 0.25 * 0.4);

            terrain.gameObject.AddComponent<TerrainCollider>().terrainData = data;
            level.Source = OccluderSource.Colliders;
            Hides(0.25 + 0.5 * 0.4);
            terrain.transform.position += V(0, -10, 0);
            Hides(0);
        }

        public void ANestedTargetOrCharacterIsNoPartOfTheLevel()
        {
            Transform crate = Box(Window, V(0.5f, 0.5f, 0.01f), Empty("props", default, level).transform);
            Hides(0.25);
            SeewayTarget loot = crate.gameObject.AddComponent<SeewayTarget>();
            Hides(0.25);
            True(eye.CanSee(loot));
            loot.enabled = false;
            Hides(0);

            Transform guard = Box(default, Vector3.one, level);
            guard.gameObject.AddComponent<NavMeshAgent>();
            Hides(0);
        }

        public void PartsOfATargetAreOneSightingWithTheirWeights()
        {
            SeewayTarget head = Board(V(0, 2, 10));
            (head.PartOf, head.Weight) = (board, 3);
            Box(V(0, -1.5f, 5), V(4, 4, 0.01f), level);
            Frames();
            Near(0.74, eye.VisibilityOf(board), 0.03);
            Equal((board, true, true), (eye.GetSeenTargets().Single(), eye.CanSee(head), head.IsSeen()));
        }

        public void AStillOccluderAsksNothingOfTheEngineInAFrame()
        {
            level.Still = true;
            for (int i = 0; i < 100; i++) Box(V(0, -1, 5), V(2, 2, 0.01f), level);
            Hides(0.5);
            Renderer.Checks = 0;
            Frames(1);
            Equal(1, Renderer.Checks);
        }
    }
}
