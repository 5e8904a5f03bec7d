#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Seeway.Core
{
    /// <summary>One scene, and its batches. Any thread may call. Disposing of it ends its meshes, tickets, awareness, crowds and worlds.</summary>
    public sealed unsafe partial class Context : Handle
    {
        static readonly Dictionary<ulong, WeakReference<Context>> Open = new Dictionary<ulong, WeakReference<Context>>();

        public Context(Options options = default) : base(null)
        {
            uint version = Native.seeway_abi_version();
            if (version != Native.AbiVersion)
            {
                throw new SeewayException(Status.ErrorInternal,
                    $"the loaded Seeway library has ABI version {version}, and these scripts need {Native.AbiVersion}; restart the program after updating");
            }
            options.StructSize = (uint)sizeof(Options);
            ulong handle;
            Check(Native.seeway_context_create(&options, &handle));
            Value = handle;
            Options = options;
            lock (Open) Open.Add(handle, new WeakReference<Context>(this));
        }

        ~Context() => End();

        public Options Options { get; }

        /// <summary>Ends every context that this assembly has made. An editor calls it before it reloads scripts.</summary>
        public static void DisposeAll()
        {
            List<KeyValuePair<ulong, WeakReference<Context>>> all;
            lock (Open) all = new List<KeyValuePair<ulong, WeakReference<Context>>>(Open);
            foreach (KeyValuePair<ulong, WeakReference<Context>> entry in all)
            {
                if (entry.Value.TryGetTarget(out Context? context)) context.Dispose();
                else Close(entry.Key);
            }
        }

        public Info GetInfo()
        {
            var info = new RawInfo { StructSize = (uint)sizeof(RawInfo) };
            Check(Native.seeway_context_info(Value, &info));
            return new Info(info.Backend, Native.Text(info.Adapter), Native.Text(info.VectorPath), info.Memory);
        }

        /// <summary>Sets the most bytes that it may hold, with its crowds and worlds; 0 is no limit. Work that would take more is refused.</summary>
        public void SetBudget(ulong bytes) => Check(Native.seeway_context_set_budget(Value, bytes));

        /// <summary>Adds instances, or replaces those with the same ids.</summary>
        public void SetInstances(ReadOnlySpan<Instance> instances) => Check(TrySetInstances(instances));

        public void RemoveInstances(ReadOnlySpan<ulong> ids)
        {
            fixed (ulong* data = ids)
            {
                var rows = RawIn.Of(data, ids.Length);
                Check(Native.seeway_instances_remove(Value, &rows));
            }
        }

        /// <summary>One transform for each joint, from the mesh as created to the instance's own space.</summary>
        public void PoseInstance(ulong id, ReadOnlySpan<Affine> jointTransforms) => Check(TryPoseInstance(id, jointTransforms));

        /// <summary><see cref="PoseInstance"/> for many instances in one call.</summary>
        public void PoseInstances(ReadOnlySpan<InstancePose> poses, ReadOnlySpan<Affine> jointTransforms) => Check(TryPoseInstances(poses, jointTransforms));

        /// <summary>The walls along a navmesh's border, for <see cref="Crowd.SetWalls"/>.</summary>
        public Wall[] NavmeshWalls(in Navmesh navmesh)
        {
            var walls = new Rows<Wall>();
            // Room for every edge of a small navmesh, and for the usual border of a large one, saves a second call.
            walls.Resize(Math.Min(Math.Max(navmesh.Indices.Length, navmesh.Positions.Length), 1 << 16));
            fixed (Vector3* positions = navmesh.Positions)
            fixed (int* indices = navmesh.Indices)
            fixed (Link* links = navmesh.Links)
            {
                var raw = new RawNavmesh
                {
                    StructSize = (uint)sizeof(RawNavmesh),
                    Positions = RawIn.Of(positions, navmesh.Positions.Length),
                    Indices = RawIn.Of(indices, navmesh.Indices.Length),
                    FirstId = navmesh.FirstId,
                    Layers = navmesh.Layers,
                    WeldDistance = navmesh.WeldDistance,
                    WeldHeight = navmesh.WeldHeight,
                    WallDepth = navmesh.WallDepth,
                    WallHeight = navmesh.WallHeight,
                    Links = RawIn.Of(links, navmesh.Links.Length),
                };
                while (true)
                {
                    fixed (Wall* data = walls.Items)
                    {
                        var output = RawOut.Of(data, walls.Items.Length);
                        if (Filled(Native.seeway_navmesh_walls(Value, &raw, &output), output, walls)) return walls.Span.ToArray();
                    }
                }
            }
        }

        internal Status TrySetInstances(ReadOnlySpan<Instance> instances)
        {
            fixed (Instance* data = instances)
            {
                var rows = RawIn.Of(data, instances.Length);
                return Native.seeway_instances_set(Value, &rows);
            }
        }

        internal Status TryPoseInstance(ulong id, ReadOnlySpan<Affine> jointTransforms)
        {
            fixed (Affine* data = jointTransforms)
            {
                var rows = RawIn.Of(data, jointTransforms.Length);
                return Native.seeway_instance_pose(Value, id, &rows);
            }
        }

        internal Status TryPoseInstances(ReadOnlySpan<InstancePose> poses, ReadOnlySpan<Affine> jointTransforms)
        {
            fixed (InstancePose* poseData = poses)
            fixed (Affine* jointData = jointTransforms)
            {
                RawIn poseRows = RawIn.Of(poseData, poses.Length), jointRows = RawIn.Of(jointData, jointTransforms.Length);
                return Native.seeway_instances_pose(Value, &poseRows, &jointRows);
            }
        }

        private protected override void Destroy(ulong handle) => Close(handle);

        static void Close(ulong handle)
        {
            lock (Open) Open.Remove(handle);
            Native.seeway_context_destroy(handle);
        }
    }
}
