#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Seeway.Core
{
    /// <summary>Every function of seeway.h. Only numbers and pointers cross, so no runtime has anything to marshal.</summary>
    internal static unsafe class Native
    {
        internal const uint AbiVersion = 1;
        const string Library = "seeway";

        [DllImport(Library)] internal static extern uint seeway_abi_version();
        [DllImport(Library)] internal static extern byte* seeway_last_error();

        [DllImport(Library)] internal static extern Status seeway_context_create(Options* options, ulong* context);
        [DllImport(Library)] internal static extern Status seeway_context_destroy(ulong context);
        [DllImport(Library)] internal static extern Status seeway_context_info(ulong context, RawInfo* info);

        [DllImport(Library)] internal static extern Status seeway_mesh_create(ulong context, RawMeshSource* source, ulong* mesh);
        [DllImport(Library)] internal static extern Status seeway_mesh_create_capsule(ulong context, float radius, float height, ulong* mesh);
        [DllImport(Library)] internal static extern Status seeway_mesh_deform(ulong context, ulong mesh, RawIn* positions);
        [DllImport(Library)] internal static extern Status seeway_mesh_destroy(ulong context, ulong mesh);
        [DllImport(Library)] internal static extern Status seeway_instances_set(ulong context, RawIn* instances);
        [DllImport(Library)] internal static extern Status seeway_instances_remove(ulong context, RawIn* ids);
        [DllImport(Library)] internal static extern Status seeway_instance_pose(ulong context, ulong id, RawIn* jointTransforms);
        [DllImport(Library)] internal static extern Status seeway_instances_pose(ulong context, RawIn* poses, RawIn* jointTransforms);

        [DllImport(Library)] internal static extern Status perception_submit(ulong context, RawSightBatch* batch, ulong* ticket);
        [DllImport(Library)] internal static extern Status perception_poll(ulong context, ulong ticket, RawSightResults* results);
        [DllImport(Library)] internal static extern Status perception_wait(ulong context, ulong ticket, uint timeoutMs);
        [DllImport(Library)] internal static extern Status perception_cancel(ulong context, ulong ticket);
        [DllImport(Library)] internal static extern Status perception_explain(ulong context, ulong ticket, RawOut* samples);

        [DllImport(Library)] internal static extern Status seeway_awareness_create(ulong context, AwarenessOptions* options, ulong* awareness);
        [DllImport(Library)] internal static extern Status seeway_awareness_destroy(ulong awareness);
        [DllImport(Library)] internal static extern Status seeway_awareness_update(ulong awareness, RawUpdate* update, RawUpdateResults* results);
        [DllImport(Library)] internal static extern Status seeway_awareness_memories(ulong awareness, RawOut* memories);
        [DllImport(Library)] internal static extern Status seeway_awareness_remove(ulong awareness, RawIn* observerIds);
        [DllImport(Library)] internal static extern Status seeway_awareness_save(ulong awareness, RawOut* bytes);
        [DllImport(Library)] internal static extern Status seeway_awareness_load(ulong awareness, RawIn* bytes);

        [DllImport(Library)] internal static extern Status seeway_crowd_create(ulong context, CrowdOptions* options, ulong* crowd);
        [DllImport(Library)] internal static extern Status seeway_crowd_destroy(ulong crowd);
        [DllImport(Library)] internal static extern Status seeway_walls_set(ulong crowd, RawIn* walls);
        [DllImport(Library)] internal static extern Status seeway_walls_remove(ulong crowd, RawIn* ids);
        [DllImport(Library)] internal static extern Status seeway_navmesh_walls(ulong context, RawNavmesh* navmesh, RawOut* walls);
        [DllImport(Library)] internal static extern Status rvo_step(ulong crowd, RawStep* step, RawStepResults* results);
        [DllImport(Library)] internal static extern Status seeway_crowd_explain(ulong crowd, ulong id, RawChoice* choice);
        [DllImport(Library)] internal static extern Status seeway_crowd_save(ulong crowd, RawOut* bytes);
        [DllImport(Library)] internal static extern Status seeway_crowd_save_agents(ulong crowd, RawOut* bytes);
        [DllImport(Library)] internal static extern Status seeway_crowd_load(ulong crowd, RawIn* bytes);

        internal static string LastError => Text(seeway_last_error());

        internal static string Text(byte* utf8) => Marshal.PtrToStringUTF8((IntPtr)utf8) ?? "";
    }
}
