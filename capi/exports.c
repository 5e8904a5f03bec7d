/* The only functions that the library exports. Each packs its arguments and enters Go. */
#ifdef _WIN32
#define SEEWAY_API __declspec(dllexport)
#endif

#include <stdio.h>

#include "call.h"

static _Thread_local char last_error[MESSAGE_SIZE];

static seeway_status run(struct call call) {
    call.message = last_error;
    const char *refusal = enter_go(&call);
    if (!refusal) return call.status;
    (void)snprintf(last_error, sizeof last_error, "%s", refusal);
    return SEEWAY_ERROR_INTERNAL;
}

#define RUN(name, ...) run((struct call){.function = (name), __VA_ARGS__})

uint32_t seeway_abi_version(void) { return SEEWAY_ABI_VERSION; }

const char *seeway_last_error(void) { return last_error; }

seeway_status seeway_context_create(const seeway_options *options, seeway_context *context) {
    return RUN(CONTEXT_CREATE, .in = options, .out = context);
}

seeway_status seeway_context_destroy(seeway_context context) { return RUN(CONTEXT_DESTROY, .handle = context); }

seeway_status seeway_context_info(seeway_context context, seeway_info *info) {
    return RUN(CONTEXT_INFO, .handle = context, .out = info);
}

seeway_status seeway_mesh_create(seeway_context context, const seeway_mesh_source *source, seeway_mesh *mesh) {
    return RUN(MESH_CREATE, .handle = context, .in = source, .out = mesh);
}

seeway_status seeway_mesh_create_capsule(seeway_context context, float radius, float height, seeway_mesh *mesh) {
    return RUN(MESH_CREATE_CAPSULE, .handle = context, .radius = radius, .height = height, .out = mesh);
}

seeway_status seeway_mesh_deform(seeway_context context, seeway_mesh mesh, const seeway_in *positions) {
    return RUN(MESH_DEFORM, .handle = context, .subject = mesh, .in = positions);
}

seeway_status seeway_mesh_destroy(seeway_context context, seeway_mesh mesh) {
    return RUN(MESH_DESTROY, .handle = context, .subject = mesh);
}

seeway_status seeway_instances_set(seeway_context context, const seeway_in *instances) {
    return RUN(INSTANCES_SET, .handle = context, .in = instances);
}

seeway_status seeway_instances_remove(seeway_context context, const seeway_in *ids) {
    return RUN(INSTANCES_REMOVE, .handle = context, .in = ids);
}

seeway_status seeway_instance_pose(seeway_context context, uint64_t id, const seeway_in *joint_transforms) {
    return RUN(INSTANCE_POSE, .handle = context, .subject = id, .in = joint_transforms);
}

seeway_status seeway_instances_pose(seeway_context context, const seeway_in *poses, const seeway_in *joint_transforms) {
    return RUN(INSTANCES_POSE, .handle = context, .in = poses, .second_in = joint_transforms);
}

seeway_status perception_submit(seeway_context context, const seeway_sight_batch *batch, seeway_ticket *ticket) {
    return RUN(PERCEPTION_SUBMIT, .handle = context, .in = batch, .out = ticket);
}

seeway_status perception_poll(seeway_context context, seeway_ticket ticket, seeway_sight_results *results) {
    return RUN(PERCEPTION_POLL, .handle = context, .subject = ticket, .out = results);
}

seeway_status perception_wait(seeway_context context, seeway_ticket ticket, uint32_t timeout_ms) {
    return RUN(PERCEPTION_WAIT, .handle = context, .subject = ticket, .timeout_ms = timeout_ms);
}

seeway_status perception_cancel(seeway_context context, seeway_ticket ticket) {
    return RUN(PERCEPTION_CANCEL, .handle = context, .subject = ticket);
}

seeway_status perception_explain(seeway_context context, seeway_ticket ticket, seeway_out *samples) {
    return RUN(PERCEPTION_EXPLAIN, .handle = context, .subject = ticket, .out = samples);
}

seeway_status seeway_awareness_create(seeway_context context, const seeway_awareness_options *options, seeway_awareness *awareness) {
    return RUN(AWARENESS_CREATE, .handle = context, .in = options, .out = awareness);
}

seeway_status seeway_awareness_destroy(seeway_awareness awareness) {
    return RUN(AWARENESS_DESTROY, .handle = awareness);
}

seeway_status seeway_awareness_update(seeway_awareness awareness, const seeway_update *update, seeway_update_results *results) {
    return RUN(AWARENESS_UPDATE, .handle = awareness, .in = update, .out = results);
}

seeway_status seeway_awareness_memories(seeway_awareness awareness, seeway_out *memories) {
    return RUN(AWARENESS_MEMORIES, .handle = awareness, .out = memories);
}

seeway_status seeway_awareness_remove(seeway_awareness awareness, const seeway_in *observer_ids) {
    return RUN(AWARENESS_REMOVE, .handle = awareness, .in = observer_ids);
}

seeway_status seeway_awareness_save(seeway_awareness awareness, seeway_out *bytes) {
    return RUN(AWARENESS_SAVE, .handle = awareness, .out = bytes);
}

seeway_status seeway_awareness_load(seeway_awareness awareness, const seeway_in *bytes) {
    return RUN(AWARENESS_LOAD, .handle = awareness, .in = bytes);
}

seeway_status seeway_crowd_create(seeway_context context, const seeway_crowd_options *options, seeway_crowd *crowd) {
    return RUN(CROWD_CREATE, .handle = context, .in = options, .out = crowd);
}

seeway_status seeway_crowd_destroy(seeway_crowd crowd) { return RUN(CROWD_DESTROY, .handle = crowd); }

seeway_status seeway_walls_set(seeway_crowd crowd, const seeway_in *walls) {
    return RUN(WALLS_SET, .handle = crowd, .in = walls);
}

seeway_status seeway_walls_remove(seeway_crowd crowd, const seeway_in *ids) {
    return RUN(WALLS_REMOVE, .handle = crowd, .in = ids);
}

seeway_status seeway_navmesh_walls(seeway_context context, const seeway_navmesh *navmesh, seeway_out *walls) {
    return RUN(NAVMESH_WALLS, .handle = context, .in = navmesh, .out = walls);
}

seeway_status rvo_step(seeway_crowd crowd, const seeway_step *step, seeway_step_results *results) {
    return RUN(RVO_STEP, .handle = crowd, .in = step, .out = results);
}

seeway_status seeway_crowd_explain(seeway_crowd crowd, uint64_t id, seeway_choice *choice) {
    return RUN(CROWD_EXPLAIN, .handle = crowd, .subject = id, .out = choice);
}

seeway_status seeway_crowd_save(seeway_crowd crowd, seeway_out *bytes) {
    return RUN(CROWD_SAVE, .handle = crowd, .out = bytes);
}

seeway_status seeway_crowd_save_agents(seeway_crowd crowd, seeway_out *bytes) {
    return RUN(CROWD_SAVE_AGENTS, .handle = crowd, .out = bytes);
}

seeway_status seeway_crowd_load(seeway_crowd crowd, const seeway_in *bytes) {
    return RUN(CROWD_LOAD, .handle = crowd, .in = bytes);
}
