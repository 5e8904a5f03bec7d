/* A right call of every function. The first row of an array changes something, and the last is the
 * one that will be made wrong. Sizes, handles and outputs are filled in when a call is laid out. */
#ifndef EXAMPLES_H
#define EXAMPLES_H

#include "../host.h"
#include "rules.h"

#define ROWS(array) {.data = (array), .count = sizeof(array) / sizeof((array)[0]), .item_size = sizeof((array)[0])}

static const seeway_options options = {.backend = SEEWAY_BACKEND_CPU, .threads = 1, .axes = SEEWAY_AXES_Z_UP_LEFT_HANDED, .units_per_meter = 100};

static const float corners[4][3] = {{-2, 0, 0}, {2, 0, 0}, {2, 5, 0}, {-2, 4, 0}};
static const float uvs[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
static const uint8_t mask[4] = {255, 255, 0, 255};
static const uint16_t joints[4][4] = {{0}, {0}, {1}, {0, 1}};
static const float weights[4][4] = {{1}, {1}, {1}, {1, 2}};
static const seeway_mesh_source source = {
    sizeof source, 2, ROWS(corners), ROWS(door_indices), ROWS(uvs), ROWS(mask), ROWS(joints), ROWS(weights)};
static const seeway_outline outlines[2] = {{0, 2, 0.5f, SEEWAY_OUTLINE_OPEN}, {0, 4, 0, 0}};
static const seeway_outline_source outline_source = {.points = ROWS(uvs), .outlines = ROWS(outlines)};
static const float pose[2][12] = {{0}, {0.5f, 0, 0, 0, 0.5f, 0, 0, 0, 1, 0, 0, 0}};
static const seeway_pose poses[2] = {{1, 0, 2}, {1, 0, 2}};
static const seeway_in all_joints = ROWS(pose);
static const uint64_t ids[2] = {1, 77};
static const seeway_instance instances[2] = {
    {.id = 1, .body = 1, .transform = {1, 0, 0, 0, 1, 0, 0, 0, 1, 1, -1, -6}, .transparency = 0.25f, .weight = 2, .light = 0.125f},
    {.id = 2, .body = 2, .layers = 3, .transform = {1, 0, 0, 0, 1, 0, 0, 0, 1, 3, -1, -7}, .weight = 3, .light = 0.25f}};

static const seeway_observer observers[2] = {
    {.id = 1, .forward = {0, 0, -1}, .width = 24, .height = 16, .flags = SEEWAY_OBSERVER_EXPLAINED},
    {.id = 2, .position = {1, 1, 0}, .forward = {0, 0, -1}, .fov_x = 2, .fov_y = 2, .width = 16, .height = 16, .alertness = 2}};
static const float far_depths[3] = {2, 0, 1}, near_depths[3] = {1, 1, 2};
static const seeway_depth_pair depth_pairs[2] = {{3, 4, ROWS(far_depths), ROWS(near_depths)}, {3, 5, ROWS(near_depths), ROWS(far_depths)}};
static const seeway_smoke smoke[2] = {{{0, 0, -3}, 1, 0.25f}, {{1, 1, -3}, 2, 0.125f}};
static const seeway_light lights[2] = {
    {.kind = SEEWAY_LIGHT_POINT, .position = {0, 3, 0}, .intensity = 0.25f, .body = 1},
    {.kind = SEEWAY_LIGHT_SPOT, .direction = {0, 0, -1}, .intensity = 0.5f, .range = 30, .angle = 2, .body = 2, .fade = SEEWAY_FADE_POWER, .softness = 1}};
static const seeway_place places[2] = {{.id = 1, .position = {-1, -1, -3}}, {.id = 2, .position = {1, -1, -2}, .radius = 0.5f, .height = 2}};
static const seeway_ray rays[2] = {{.to = {0, 0, -30}}, {.body = 2, .from = {1, 1, 0}, .to = {1, 1, -30}, .flags = SEEWAY_RAY_SCENERY_ONLY}};
static const float heights[4] = {0, 1, -40, 2};
#define SQUARE(depth) .origin = {-1, 0, -(depth)}, .column_step = {1, 0, 0}, .row_step = {0, 0, -1}, .columns = 2, .rows = 2, .heights = ROWS(heights)
static const seeway_map maps[2] = {{SQUARE(3)}, {.layers = 2, SQUARE(5)}};
static const seeway_sight_batch batch = {
    sizeof batch, 0.125f, ROWS(observers), ROWS(depth_pairs), ROWS(smoke), ROWS(lights), ROWS(places), .max_rays = 100000,
    .rays = ROWS(rays), .maps = ROWS(maps)};

static const seeway_awareness_options awareness_options = {0, 1, 2, 3, 0.5f, 0.25f, 4, 0.125f, 0.75f, 0};
static const seeway_sighting sightings[2] = {
    {1, 7, 9, 9, 0.25f, 1, {0, 0, -2}, 2, 1, .center = {0, 1, -2}, .size = 0.25f},
    {2, 7, 4, 8, 0.125f, 0.5f, {0, 0, -2}, 2, 1, .center = {0, 1, -2}, .size = 0.125f}};
static const seeway_stimulus stimuli[2] = {{1, 8, {1, 2, 3}, 1}, {2, 9, {4, 5, 6}, 1}};
static const seeway_update update = {sizeof update, 0.25f, ROWS(observers), ROWS(sightings), ROWS(stimuli)};

static const seeway_crowd_options crowd_options = {.sampler = SEEWAY_SAMPLER_GRID};
static const seeway_wall walls[2] = {{.id = 1, .from = {-5, 0, 1}, .to = {5, 0, 1}}, {.id = 2, .from = {-5, 0, -1}, .to = {5, 0, -1}, .height = 2}};
static const float floor_corners[4][3] = {{0, 0, 0}, {3, 0, 0}, {3, 0, 2}, {0, 0, 2}};
static const uint32_t floor_indices[6] = {0, 1, 2, 0, 2, 3};
static const seeway_link links[2] = {{.id = 1, .from = {1, 0, 1}, .to = {2, 0, 1}}, {.id = 2, .to = {3, 0, 2}, .flags = SEEWAY_LINK_ONE_WAY}};
static const seeway_navmesh navmesh = {
    .positions = ROWS(floor_corners), .indices = ROWS(floor_indices), .first_id = 9, .layers = 2, .wall_height = 1, .links = ROWS(links)};
static const seeway_region region = {.cost = 2, .id = 2, .positions = ROWS(floor_corners), .indices = ROWS(floor_indices), .weld_height = 1};
static const seeway_trip trip = {.from = {1, 0, 1}, .to = {2, 0, 1}};
static const seeway_probe probes[2] = {{.position = {1, 1, 1}}, {.position = {9, 0, 0}}};
static const seeway_agent agents[3] = {
    {.id = 1, .position = {-1, 0, -0.125f}, .velocity = {1, 0, 0}, .preferred_velocity = {1, 0, 0}, .radius = 0.25f, .max_speed = 2},
    {.id = 4, .position = {-1, 0, -50}, .radius = 0.25f, .max_speed = 2, .flags = SEEWAY_AGENT_SEEKS, .goal = {0, 0, -50}, .goal_radius = 0.75f},
    {.id = 2, .position = {1, 0, 0.125f}, .velocity = {-1, 0, 0}, .preferred_velocity = {-1, 0, 0}, .radius = 0.25f, .max_speed = 2}};
static const seeway_step step = {sizeof step, 0.125f, ROWS(agents)};

static const seeway_world_options world_options = {.latency = 2, .crowd_rate = 8};
static const seeway_eye eyes[2] = {
    {.id = 1, .position = {0, 1, 0}, .forward = {0, 0, -1}, .flags = SEEWAY_EYE_EXPLAINED, .min_visibility = 0.25f, .lose_delay = 1},
    {.id = 2, .position = {1, 1, 0}, .forward = {0, 0, -1}, .width = 16, .height = 16, .flags = SEEWAY_EYE_EXACT, .update_interval = 0.5f}};
static const seeway_noise noises[2] = {{.source = 3, .body = 3, .position = {0, 0, 2}, .range = 8}, {4, 4, 1, {1, 0, 3}, 9, 0.25f, 0.5f}};
static const seeway_ear ears[2] = {{.id = 5, .eye = 1, .position = {0, 1, 0}}, {.id = 6, .body = 3, .position = {1, 1, 0}, .sensitivity = 2}};
static const seeway_cone cones[2] = {{.id = 1, .eye = 1, .range = 3}, {.id = 7, .eye = 2, .height = 0.5f, .depth = 1, .range = 4}};
static const seeway_frame frame = {
    sizeof frame, 0.25f, 0.5f, 100000, ROWS(eyes), ROWS(smoke), ROWS(lights), ROWS(stimuli), ROWS(noises), ROWS(ears), ROWS(cones)};
static const seeway_fog fog = {.struct_size = sizeof fog, .update_interval = 0.5f, .id = 1, SQUARE(4)};
/* It is long enough for a step to be due. */
static const seeway_step world_step = {sizeof world_step, 1, ROWS(agents)};
static const seeway_world_state world_state = {.eyes = ROWS(ids)};
static const seeway_query query = {.id = 2, .places = ROWS(places), .eyes = ROWS(ids)};
static const seeway_query ray_query = {.id = 2, .eyes = ROWS(ids), .rays = ROWS(rays)};
static const uint64_t eye_pairs[2][2] = {{1, 5}, {77, 78}}, body_pairs[2][2] = {{1, 6}, {77, 78}};
static const uint64_t fog_pairs[2][2] = {{1, 7}, {77, 78}}, agent_pairs[2][2] = {{1, 8}, {77, 78}};
enum { ANSWERED_RAYS = 3 }; /* The id of a fixture's query of rays. */

/* What the awareness, the crowd and the world of another fixture have saved. */
static seeway_in saved[KINDS];
static seeway_saved_world saved_world = {
    .flags = SEEWAY_LOAD_LISTED_ONLY, .eye_ids = ROWS(eye_pairs), .body_ids = ROWS(body_pairs), .fog_ids = ROWS(fog_pairs), .agent_ids = ROWS(agent_pairs)};

/* The arguments of any function. */
struct arguments {
    uint64_t handle, subject;
    float radius, height, dt;
    const void *in;
    void *out;
};

#define ARGUMENT(name, slot, ...) {name, offsetof(struct arguments, slot), sizeof(((struct arguments *)0)->slot), .rule = __VA_ARGS__}
#define A_CONTEXT ARGUMENT("context", handle, HANDLE, .kind = CONTEXT)
#define AN_AWARENESS ARGUMENT("awareness", handle, HANDLE, .kind = AWARENESS)
#define A_CROWD ARGUMENT("crowd", handle, HANDLE, .kind = CROWD)
#define A_WORLD ARGUMENT("world", handle, HANDLE, .kind = WORLD)
#define A_MESH A_CONTEXT, ARGUMENT("mesh", subject, OWNED, .kind = MESH)
#define A_TICKET A_CONTEXT, ARGUMENT("ticket", subject, OWNED, .kind = TICKET)
#define AN_ID ARGUMENT("id", subject, INDEX, .most = 100)
#define TAKES(name, pointee, ...) ARGUMENT(name, in, POINTER, .type = (pointee), __VA_ARGS__)
#define FILLS(name, pointee) ARGUMENT(name, out, POINTER, .type = (pointee))
#define TAKES_ROWS(name, rows, most_rows, ...) TAKES(name, PLAIN(seeway_in, ROWS_IN, .type = (rows), .limit = (most_rows), __VA_ARGS__))
#define TAKES_IDS(name) TAKES_ROWS(name, PLAIN(uint64_t, ANY), SEEWAY_MAX_IDS)
#define TAKES_SAVED TAKES_ROWS("bytes", PLAIN(uint8_t, SAVED), SEEWAY_MAX_SAVED_BYTES, .one_fewer = SEEWAY_ERROR_FORMAT)
#define FILLS_ROWS(name, rows, ...) FILLS(name, PLAIN(seeway_out, ROWS_OUT, .type = (rows), __VA_ARGS__))
#define FILLS_BYTES FILLS_ROWS("bytes", PLAIN(uint8_t, WRITTEN))
#define MAKES(name, made) FILLS(name, PLAIN(uint64_t, NEW_HANDLE, .kind = (made)))
#define OF(array) (&(const seeway_in)ROWS(array))

/* A row of the table has one input. */
#define seeway_instances_pose_by_its_joints seeway_instances_pose
#define seeway_world_ask_about_rays seeway_world_ask

enum effect { READS, CHANGES };

/* Each function, what it does to the fixture, its example, how it is called, and its arguments. */
#define FUNCTIONS(X) \
    X(seeway_context_create, CHANGES, &options, (a->in, a->out), TAKES("options", &options_type, .optional = true), MAKES("context", CONTEXT)) \
    X(seeway_context_destroy, CHANGES, NULL, (a->handle), A_CONTEXT) \
    X(seeway_context_info, READS, NULL, (a->handle, a->out), A_CONTEXT, FILLS("info", &info_type)) \
    X(seeway_context_set_budget, READS, NULL, (a->handle, UINT64_MAX), A_CONTEXT) \
    X(seeway_mesh_create, CHANGES, &source, (a->handle, a->in, a->out), A_CONTEXT, TAKES("source", &mesh_source_type), MAKES("mesh", MESH)) \
    X(seeway_mesh_create_capsule, CHANGES, NULL, (a->handle, a->radius, a->height, a->out), A_CONTEXT, MAKES("mesh", MESH), \
      ARGUMENT("radius", radius, AMOUNT, .needed = true), \
      ARGUMENT("height", height, AMOUNT, .needed = true)) \
    X(seeway_mesh_create_outlines, CHANGES, &outline_source, (a->handle, a->in, a->out), A_CONTEXT, TAKES("source", &outline_source_type), \
      MAKES("mesh", MESH)) \
    X(seeway_mesh_deform, CHANGES, OF(corners), (a->handle, a->subject, a->in), A_MESH, \
      TAKES_ROWS("positions", PLAIN(float[3], COORDINATES), SEEWAY_MAX_POSITIONS, ALL_NEEDED)) \
    X(seeway_mesh_destroy, CHANGES, NULL, (a->handle, a->subject), A_MESH) \
    X(seeway_instances_set, CHANGES, OF(instances), (a->handle, a->in), A_CONTEXT, TAKES_ROWS("instances", &instance_type, SEEWAY_MAX_INSTANCES)) \
    X(seeway_instances_remove, CHANGES, OF(ids), (a->handle, a->in), A_CONTEXT, TAKES_IDS("ids")) \
    X(seeway_instance_pose, CHANGES, OF(pose), (a->handle, a->subject, a->in), A_CONTEXT, AN_ID, \
      TAKES_ROWS("joint_transforms", PLAIN(float[12], COORDINATES), SEEWAY_MAX_JOINTS, ALL_NEEDED)) \
    X(seeway_instances_pose, CHANGES, OF(poses), (a->handle, a->in, &all_joints), A_CONTEXT, TAKES_ROWS("poses", &pose_type, SEEWAY_MAX_INSTANCES)) \
    X(seeway_instances_pose_by_its_joints, CHANGES, OF(pose), (a->handle, OF(poses), a->in), A_CONTEXT, \
      TAKES_ROWS("joint_transforms", PLAIN(float[12], COORDINATES), SEEWAY_MAX_JOINT_TRANSFORMS, ALL_NEEDED)) \
    X(perception_submit, CHANGES, &batch, (a->handle, a->in, a->out), A_CONTEXT, TAKES("batch", &sight_batch_type), MAKES("ticket", TICKET)) \
    X(perception_poll, CHANGES, NULL, (a->handle, a->subject, a->out), A_TICKET, FILLS("results", &sight_results_type)) \
    X(perception_wait, READS, NULL, (a->handle, a->subject, 0), A_TICKET) \
    X(perception_cancel, CHANGES, NULL, (a->handle, a->subject), A_TICKET) \
    X(perception_explain, READS, NULL, (a->handle, a->subject, a->out), A_TICKET, FILLS_ROWS("samples", &sample_type)) \
    X(seeway_awareness_create, CHANGES, &awareness_options, (a->handle, a->in, a->out), A_CONTEXT, \
      TAKES("options", &awareness_options_type, .optional = true), MAKES("awareness", AWARENESS)) \
    X(seeway_awareness_destroy, CHANGES, NULL, (a->handle), AN_AWARENESS) \
    X(seeway_awareness_update, CHANGES, &update, (a->handle, a->in, a->out), AN_AWARENESS, TAKES("update", &update_type), \
      FILLS("results", &update_results_type)) \
    X(seeway_awareness_memories, READS, NULL, (a->handle, a->out), AN_AWARENESS, FILLS_ROWS("memories", &memory_type)) \
    X(seeway_awareness_remove, CHANGES, OF(ids), (a->handle, a->in), AN_AWARENESS, TAKES_IDS("observer_ids")) \
    X(seeway_awareness_save, READS, NULL, (a->handle, a->out), AN_AWARENESS, FILLS_BYTES) \
    X(seeway_awareness_load, CHANGES, &saved[AWARENESS], (a->handle, a->in), AN_AWARENESS, TAKES_SAVED) \
    X(seeway_crowd_create, CHANGES, &crowd_options, (a->handle, a->in, a->out), A_CONTEXT, \
      TAKES("options", &crowd_options_type, .optional = true), MAKES("crowd", CROWD)) \
    X(seeway_crowd_destroy, CHANGES, NULL, (a->handle), A_CROWD) \
    X(seeway_walls_set, CHANGES, OF(walls), (a->handle, a->in), A_CROWD, TAKES_ROWS("walls", &wall_type, SEEWAY_MAX_WALLS)) \
    X(seeway_walls_remove, CHANGES, OF(ids), (a->handle, a->in), A_CROWD, TAKES_IDS("ids")) \
    X(seeway_navmesh_walls, READS, &navmesh, (a->handle, a->in, a->out), A_CONTEXT, TAKES("navmesh", &navmesh_type), FILLS_ROWS("walls", &wall_type)) \
    X(seeway_region_set, CHANGES, &region, (a->handle, a->in), A_CROWD, TAKES("region", &region_type)) \
    X(seeway_regions_remove, CHANGES, OF(ids), (a->handle, a->in), A_CROWD, TAKES_IDS("ids")) \
    X(seeway_links_set, CHANGES, OF(links), (a->handle, a->in), A_CROWD, TAKES_ROWS("links", &link_type, SEEWAY_MAX_LINKS)) \
    X(seeway_links_remove, CHANGES, OF(ids), (a->handle, a->in), A_CROWD, TAKES_IDS("ids")) \
    X(seeway_regions_nearest, READS, OF(probes), (a->handle, a->in, a->out), A_CROWD, TAKES_ROWS("probes", &probe_type, SEEWAY_MAX_AGENTS), \
      FILLS_ROWS("spots", &spot_type)) \
    X(seeway_path_find, READS, &trip, (a->handle, a->in, a->out), A_CROWD, TAKES("trip", &trip_type), FILLS("path", &path_type)) \
    X(seeway_crowd_path, READS, NULL, (a->handle, a->subject, a->out), A_CROWD, AN_ID, FILLS("path", &path_type)) \
    X(rvo_step, CHANGES, &step, (a->handle, a->in, a->out), A_CROWD, TAKES("step", &step_type), FILLS("results", &step_results_type)) \
    X(seeway_crowd_explain, READS, NULL, (a->handle, a->subject, a->out), A_CROWD, AN_ID, FILLS("choice", &choice_type)) \
    X(seeway_crowd_save, READS, NULL, (a->handle, a->out), A_CROWD, FILLS_BYTES) \
    X(seeway_crowd_save_agents, READS, NULL, (a->handle, a->out), A_CROWD, FILLS_BYTES) \
    X(seeway_crowd_load, CHANGES, &saved[CROWD], (a->handle, a->in), A_CROWD, TAKES_SAVED) \
    X(seeway_world_create, CHANGES, &world_options, (a->handle, a->in, a->out), A_CONTEXT, \
      TAKES("options", &world_options_type, .optional = true), MAKES("world", WORLD)) \
    X(seeway_world_destroy, CHANGES, NULL, (a->handle), A_WORLD) \
    X(seeway_world_configure, CHANGES, &world_options, (a->handle, a->in), A_WORLD, TAKES("options", &world_options_type, .optional = true)) \
    X(seeway_world_configure_awareness, CHANGES, &awareness_options, (a->handle, a->in), A_WORLD, \
      TAKES("options", &awareness_options_type, .optional = true)) \
    X(seeway_world_look, CHANGES, &frame, (a->handle, a->in), A_WORLD, TAKES("frame", &frame_type)) \
    X(seeway_world_step, CHANGES, &world_step, (a->handle, a->in, a->out), A_WORLD, TAKES("step", &world_step_type), FILLS("results", &step_results_type)) \
    X(seeway_world_step_due, READS, NULL, (a->handle, a->dt), A_WORLD, ARGUMENT("dt", dt, SIZE)) \
    X(seeway_world_events, CHANGES, NULL, (a->handle, a->out), A_WORLD, FILLS_ROWS("events", &event_type, .partial = true)) \
    X(seeway_world_read, READS, &world_state, (a->handle, (seeway_world_state *)a->in), A_WORLD, TAKES("state", &world_state_type)) \
    X(seeway_world_wait, READS, NULL, (a->handle, 0), A_WORLD) \
    X(seeway_world_remove_eyes, CHANGES, OF(ids), (a->handle, a->in), A_WORLD, TAKES_IDS("ids")) \
    X(seeway_world_lose_bodies, CHANGES, OF(ids), (a->handle, a->in), A_WORLD, TAKES_IDS("bodies")) \
    X(seeway_world_forget_bodies, CHANGES, OF(ids), (a->handle, a->in), A_WORLD, TAKES_IDS("bodies")) \
    X(seeway_world_ask, CHANGES, &query, (a->handle, a->in), A_WORLD, TAKES("query", &query_type)) \
    X(seeway_world_answer, CHANGES, NULL, (a->handle, a->subject, a->out), A_WORLD, AN_ID, FILLS_ROWS("exposures", &exposure_type)) \
    X(seeway_world_ask_about_rays, CHANGES, &ray_query, (a->handle, a->in), A_WORLD, TAKES("query", &ray_query_type)) \
    X(seeway_world_answer_rays, CHANGES, NULL, (a->handle, a->subject * ANSWERED_RAYS, a->out), A_WORLD, AN_ID, FILLS_ROWS("hits", &hit_type)) \
    X(seeway_world_read_cone, READS, NULL, (a->handle, a->subject, a->out), A_WORLD, ARGUMENT("id", subject, ANY), \
      FILLS_ROWS("corners", PLAIN(float[3], WRITTEN))) \
    X(seeway_world_set_fog, CHANGES, &fog, (a->handle, a->in), A_WORLD, TAKES("fog", &fog_type)) \
    X(seeway_world_read_fog, READS, NULL, (a->handle, a->subject, a->out), A_WORLD, AN_ID, FILLS_ROWS("cells", &fog_cell_type)) \
    X(seeway_world_remove_fogs, CHANGES, OF(ids), (a->handle, a->in), A_WORLD, TAKES_IDS("ids")) \
    X(seeway_world_cancel, CHANGES, NULL, (a->handle, a->subject), A_WORLD, ARGUMENT("id", subject, ANY)) \
    X(seeway_world_save, READS, NULL, (a->handle, a->out), A_WORLD, FILLS_BYTES) \
    X(seeway_world_load, CHANGES, &saved_world, (a->handle, a->in), A_WORLD, TAKES("saved", &saved_world_type))

#define DEFINE_CALL(name, effect, example, passed, ...) \
    static seeway_status call_##name(const struct arguments *a) { return name passed; }
FUNCTIONS(DEFINE_CALL)

struct function {
    const char *name;
    seeway_status (*call)(const struct arguments *);
    enum effect effect;
    struct arguments example;
    struct type arguments;
};

#define DESCRIBE(name, effect, example, passed, ...) \
    {#name, call_##name, effect, {.subject = 1, .radius = 1, .height = 3, .dt = 1, .in = (example)}, {sizeof(struct arguments), 0, {__VA_ARGS__}}},
static const struct function functions[] = {FUNCTIONS(DESCRIBE)};

#endif
