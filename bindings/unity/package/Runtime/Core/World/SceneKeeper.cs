#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Seeway.Core
{
    /// <summary>Shares meshes between parts, and sends the library only the parts that changed.</summary>
    internal sealed class SceneKeeper
    {
        // Capsules share meshes whose proportions are this many steps to a doubling, so a cap is stretched by at most 2.2%.
        const float CapsuleSteps = 16;
        const int MostCapsuleSteps = 160;

        readonly World world;
        readonly Dictionary<object, SceneMesh> meshByKey = new Dictionary<object, SceneMesh>();
        readonly List<(object Key, SceneMesh Mesh)> meshes = new List<(object, SceneMesh)>();
        readonly SceneMesh?[] capsules = new SceneMesh?[MostCapsuleSteps + 1], flatCapsules = new SceneMesh?[MostCapsuleSteps + 1];
        readonly Rows<Instance> rows = new Rows<Instance>();
        readonly Rows<InstancePose> poses = new Rows<InstancePose>();
        readonly Rows<Affine> joints = new Rows<Affine>();
        readonly Rows<ulong> removals = new Rows<ulong>();

        public SceneKeeper(World world) => this.world = world;

        public List<Part> Changed { get; } = new List<Part>();
        /// <summary>The bodies that are part of another.</summary>
        public HashSet<WorldBody> Linked { get; } = new HashSet<WorldBody>();
        public bool MayHaveUnusedMeshes { get; set; }

        public SceneMesh? FindMesh(object key) => meshByKey.TryGetValue(key, out SceneMesh? mesh) ? mesh : null;

        public SceneMesh Keep(object key, SceneMesh mesh)
        {
            meshByKey[key] = mesh;
            meshes.Add((key, mesh));
            MayHaveUnusedMeshes = true;
            return mesh;
        }

        /// <summary>A capsule of radius 1 that is about this many times as tall as it is wide.</summary>
        public SceneMesh UnitCapsule(float proportion, out float height)
        {
            int step = StepOf(proportion, out height);
            return capsules[step] ??= SceneMesh.Capsule(world.Context, 1, height);
        }

        /// <summary>The same as a 2D outline, which lies along x with its middle at the origin.</summary>
        public SceneMesh UnitFlatCapsule(float proportion, out float length)
        {
            int step = StepOf(proportion, out length);
            return flatCapsules[step] ??= SceneMesh.Outlines(world.Context, new OutlineSource
            {
                Points = new[] { new Vector2(1 - length / 2, 0), new Vector2(length / 2 - 1, 0) },
                Outlines = new[] { new SceneOutline { PointCount = step == 0 ? 1u : 2u, Radius = 1 } },
            });
        }

        public void Flush()
        {
            foreach (WorldBody body in Linked) body.FollowWhole(world);
            if (Changed.Count > 0) SendChanges();
            if (MayHaveUnusedMeshes) DropUnusedMeshes();
        }

        static int StepOf(float proportion, out float length)
        {
            int step = proportion > 1 ? (int)Math.Min(MathF.Round(CapsuleSteps * MathF.Log(proportion, 2)), MostCapsuleSteps) : 0;
            length = 2 * MathF.Pow(2, step / CapsuleSteps);
            return step;
        }

        void SendChanges()
        {
            rows.Resize(0);
            poses.Resize(0);
            joints.Resize(0);
            removals.Resize(0);
            foreach (Part part in Changed)
            {
                if (!part.IsShown || part.Refused) continue;
                rows.Add(part.Row);
                if (!part.NeedsPose || part.PoseRefused) continue;
                poses.Add(new InstancePose { Id = part.Id, FirstJoint = (uint)joints.Count, JointCount = (uint)part.Pose.Length });
                joints.AddRange(part.Pose);
            }
            bool allSet = rows.Count == 0 || world.Context.TrySetInstances(rows.Span) == Status.Ok;
            bool allPosed = allSet && (poses.Count == 0 || world.Context.TryPoseInstances(poses.Span, joints.Span) == Status.Ok);

            foreach (Part part in Changed)
            {
                bool posed = allPosed && !part.Refused && !part.PoseRefused;
                bool inScene = part.IsShown && ((allSet && !part.Refused) || SetAlone(part));
                if (inScene && part.NeedsPose && !posed)
                {
                    inScene = world.Accepted(world.Context.TryPoseInstance(part.Id, part.Pose), part.Body, ref part.PoseRefused);
                    part.InScene = true;
                }
                if (part.InScene && !inScene) removals.Add(part.Id);
                (part.InScene, part.Marked, part.PoseChanged) = (inScene, false, false);
            }
            Changed.Clear();
            if (removals.Count > 0) world.Context.RemoveInstances(removals.Span);
        }

        /// <summary>One bad row fails a whole call. Sent alone, it fails only itself.</summary>
        bool SetAlone(Part part)
        {
            ReadOnlySpan<Instance> row = stackalloc[] { part.Row };
            return world.Accepted(world.Context.TrySetInstances(row), part.Body, ref part.Refused);
        }

        void DropUnusedMeshes()
        {
            int kept = 0;
            for (int i = 0; i < meshes.Count; i++)
            {
                (object key, SceneMesh mesh) = meshes[i];
                if (mesh.Users > 0)
                {
                    meshes[kept++] = meshes[i];
                    continue;
                }
                if (FindMesh(key) == mesh) meshByKey.Remove(key);
                mesh.Dispose();
            }
            meshes.RemoveRange(kept, meshes.Count - kept);
            MayHaveUnusedMeshes = false;
        }
    }
}
