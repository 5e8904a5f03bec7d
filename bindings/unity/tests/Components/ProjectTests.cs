#nullable enable
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using static Seeway.Tests.Check;

namespace Seeway.Tests
{
    /// <summary>What real projects have: meshes that cannot be read, materials, shadows, first-person players and sprites.</summary>
    internal sealed class ProjectTests : WindowStage
    {
        public void ABuiltLevelBlocksThoughItIsBatchedAndHasNoReadWrite()
        {
            Mesh quarter = Unreadable(Flat(0, 0, 0.5f, 0.5f));
            Drawn(quarter, Window, level).gameObject.isStatic = true;
            Drawn(Flat(0, 0, 0.5f, 0.5f), V(-0.5f, 0, 5), level).gameObject.isStatic = true;
            Transform door = Drawn(quarter, V(0, -0.5f, 5), level).transform;
            SeewayOccluder solids = Make<SeewayOccluder>(V(-0.5f, -0.5f, 5));
            (solids.Source, solids.gameObject.AddComponent<MeshCollider>().sharedMesh) = (OccluderSource.Colliders, Unreadable(Flat(0, 0, 0.25f, 0.5f)));
            Pipeline.BuildScene(EditorAssembly);
            Hides(0.875);
            door.position += V(0.25f, 0, 0);
            Hides(0.75);
        }

        public void ASpawnedCharacterIsPosedThoughItHasNoReadWrite()
        {
            SeewayTarget spawned = Make<SeewayTarget>();
            Transform bone = Empty("bone", Window, spawned).transform;
            SkinnedMeshRenderer skin = Make<SkinnedMeshRenderer>(default, spawned);
            (skin.bones, skin.sharedMesh) = (new[] { bone }, Unreadable(Flat(0, -1, 1, 1)));
            (skin.sharedMesh.bindposes, skin.sharedMesh.boneWeights) = (new[] { Matrix4x4.identity }, Enumerable.Repeat(new BoneWeight { weight0 = 1 }, 4).ToArray());
            Equal("Assets/Flat", Pipeline.ImportPrefab(EditorAssembly, spawned.gameObject).Single());
            Hides(0.5);
            bone.position += V(0.25f, 0, 0);
            Hides(0.25);
        }

        public void GlassDimsAndEffectsBlockNothing()
        {
            MeshRenderer pane = Drawn(Flat(-1, -1, 1, 1), Window, level);
            foreach ((Material material, double share) in new[]
            {
                (Painted("Standard", 2000, 0.25f), 1.0), (Painted("Standard", 3000, 0.25f), 0.25), (Painted("Standard", 3000, 0.75f), 0.75),
                (Painted("Universal Render Pipeline/Unlit", 2000, 1), 1), (Painted("Universal Render Pipeline/Unlit", 3000, 1), 0),
                (Painted("Universal Render Pipeline/Lit", 3000, 1, BlendMode.One), 0), (new Material(Shader.Find("Water")) { renderQueue = 3000 }, 1),
            })
            {
                pane.sharedMaterial = material;
                Frames(8);
                Hides(share);
            }
        }

        public void SightPassesThroughTheHolesOfOnlyTheSubmeshThatHasThem()
        {
            Mesh tree = Flat(-0.5f, 0, 0.5f, 0.5f);
            (tree.Points, tree.Uvs) = (tree.Points.Concat(Flat(-0.5f, -0.5f, 0.5f, 0).Points).ToArray(), tree.Uvs.Concat(tree.Uvs).ToArray());
            tree.Submeshes.Add((MeshTopology.Quads, new[] { 4, 5, 6, 7 }));
            var texture = new Texture2D(4, 255, 150, 50, 0) { name = "Leaves" };
            Material leaves = Painted("Standard", 2450, 1);
            (leaves["_MainTex"], leaves["_Cutoff"]) = (texture, 0.7f);
            Drawn(tree, Window, level).sharedMaterials = new[] { leaves, Painted("Standard", 2000, 1) };
            Hides(1);
            Logged("'Leaves'", "Read/Write");

            Pipeline.BuildScene(EditorAssembly);
            level.Rebuild();
            Hides(0.625);
            leaves.Tiling = new Vector2(0.5f, 1);
            Frames(8);
            Hides(0.75);
            (leaves["_MainTex"], level.AlphaTexture) = (null, new Texture2D(2, 0, 0) { isReadable = true });
            Hides(0.5);
        }

        public void ShadowsAndSightAreBlockedApart()
        {
            world.AmbientLight = 0;
            Light sun = Make<SeewayLight>().GetComponent<Light>();
            sun.type = LightType.Directional;
            MeshRenderer screen = Drawn(Flat(-2, -2, 2, 2), Window, level);
            foreach ((ShadowCastingMode mode, int hidden, int light) in new[] { (ShadowCastingMode.On, 1, 0), (ShadowCastingMode.Off, 1, 1), (ShadowCastingMode.ShadowsOnly, 0, 0) })
            {
                screen.shadowCastingMode = mode;
                Frames(8);
                Hides(hidden);
                Lit(V(0, -1, 8), light);
            }
            screen.forceRenderingOff = true;
            Frames(8);
            Lit(V(0, -1, 8), 1);
            sun.color = Color.gray;
            Lit(V(0, -1, 8), 0.214);
        }

        public void ALampFadesAsItsPipelineDrawsIt()
        {
            world.AmbientLight = 0;
            Light lamp = Make<SeewayLight>().GetComponent<Light>();
            Lit(V(0, 0, 5), 1 / (1 + 25 * 0.25));
            GraphicsSettings.currentRenderPipeline = new RenderPipelineAsset();
            Lit(V(0, 0, 5), Math.Pow(1 - Math.Pow(0.5, 4), 2) / 25);
            (lamp.type, lamp.spotAngle, lamp.innerSpotAngle, lamp.intensity, lamp.transform.rotation) = (LightType.Spot, 120, 0, 10, Quaternion.Euler(0, 45, 0));
            Lit(V(0, 0, 5), 10 * Math.Pow(1 - Math.Pow(0.5, 4), 2) / 25 * Math.Pow((Math.Sqrt(0.5) - 0.5) / 0.5, 2));
        }

        public void AFirstPersonPlayerIsSeenAsAPersonAndASpriteAsItsRectangle()
        {
            SeewayTarget player = Make<SeewayTarget>(V(4, 0, 10));
            player.gameObject.AddComponent<CharacterController>();
            Camera camera = Make<Camera>(V(0, 0.7f, 0), player);
            Box(default, V(0.1f, 0.2f, 0.6f), camera);
            Box(V(0, 0.5f, 0), V(0.1f, 0.2f, 0.6f), player);
            Shows(player, 1 + Math.PI / 4);
            Transform body = Box(default, V(2, 2, 0.01f), player);
            Shows(player, 4 * Math.Cos(Math.Atan(0.4)));
            body.GetComponent<Renderer>().enabled = false;
            camera.gameObject.SetActive(false);
            player.Rebuild();
            Shows(player, 0.06);

            SeewayTarget sprite = Make<SeewayTarget>(V(0, 3, 10));
            sprite.gameObject.AddComponent<SpriteRenderer>();
            Shows(sprite, 1);
        }

        public void WhatIgnoresVisibilityCountsWhileItIsHiddenOrFaded()
        {
            (board.IgnoreVisibility, board.GetComponent<Renderer>().enabled) = (true, false);
            MeshRenderer wall = Drawn(Flat(0, -1, 1, 1), Window, level);
            wall.sharedMaterial = Painted("Standard", 3000, 0.2f);
            Hides(0.1);
            level.IgnoreVisibility = true;
            Hides(0.5);
            wall.gameObject.SetActive(false);
            Hides(0.5);
        }

        public void AnEyeSeesThroughChosenTargetsAndListsThoseItKnows()
        {
            SeewayTarget ally = Board(Window);
            ally.Layers = 6;
            Hides(1);
            Equal(ally, eye.GetKnownTargets().Single());
            eye.SeeThroughMask = 2;
            Hides(0);
            Frames(30);
            board.transform.position = V(0, 0, -10);
            Frames();
            True(eye.GetSeenTargets().Single() == ally && eye.GetKnownTargets().ToHashSet().SetEquals(new[] { ally, board }));
        }

        public void CoverHoldsWhicheverWayTheChosenEyesFace()
        {
            Make<SeewayEye>(V(1, 0, 0));
            foreach ((SeewayEye[]? eyes, int count) in new[] { (new[] { eye }, 1), (null, 2), (Array.Empty<SeewayEye>(), 0) })
            {
                int observers = -1;
                world.QueryCover(new[] { V(0, 0, -5) }, eyes, answers => observers = answers[0].Observers);
                Frames(3);
                Equal(count, observers);
            }
        }

        public void ATreeWithNoLevelsIsOnlyItsRootAndIsNotTurned()
        {
            MeshRenderer tree = Drawn(Unreadable(Flat(0, 0, 1, 1)), V(50, 0, 0), Make<Camera>());
            Drawn(Flat(-1, -1, 0, 0), default, tree);
            var data = new TerrainData { size = V(2, 1, 2), treePrototypes = new[] { new TreePrototype { prefab = tree.gameObject } } };
            data.treeInstances = new[] { new TreeInstance { position = V(0.5f, 0, 0.5f), widthScale = 1, heightScale = 1, rotation = MathF.PI / 2 } };
            Terrain terrain = Make<Terrain>(V(-1, 0, 4), level);
            (terrain.terrainData, terrain.drawHeightmap) = (data, false);
            Pipeline.BuildScene(EditorAssembly);
            Hides(0.25);
        }

        static Mesh Unreadable(Mesh mesh)
        {
            mesh.isReadable = false;
            return mesh;
        }

        static Material Painted(string shader, int queue, float alpha, BlendMode behind = BlendMode.OneMinusSrcAlpha) =>
            new Material(Shader.Find(shader)) { renderQueue = queue, ["_Color"] = new Color(1, 1, 1, alpha), ["_DstBlend"] = (float)behind };

        void Lit(Vector3 at, double expected, [CallerLineNumber] int line = 0)
        {
            float light = -1;
            world.QueryLight(new[] { at }, lights => light = lights[0], null, 0.01f, 0.02f);
            Frames(3);
            Near(expected, light, 0.002, line);
        }

        void Shows(SeewayTarget target, double area, [CallerLineNumber] int line = 0)
        {
            Frames();
            Near(area, eye.SightingOf(target).Size * Math.Pow(target.transform.position.magnitude, 2), 0.06 + 0.04 * area, line);
        }
    }
}
