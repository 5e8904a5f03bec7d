/* What the header allows in every field of every struct. */
#ifndef RULES_H
#define RULES_H

#include <stdbool.h>
#include <stddef.h>

#include "seeway.h"

enum kind { CONTEXT, MESH, TICKET, AWARENESS, CROWD, WORLD, KINDS };

enum rule {
    ANY,
    OWN_SIZE,
    RESERVED,
    FLAGS,        /* Those of most. */
    INDEX,        /* Or a constant, up to most. */
    COUNT,        /* Up to limit, where there is one. */
    NUMBERS,      /* Finite, and likewise within limit; and up to 1, where most is. */
    SIZE,         /* The same, and not negative. */
    SHARE,        /* From 0 to 1. */
    AGENT_NUMBER, /* Makes only its row invalid. */
    SAVED,
    HANDLE,
    OWNED, /* A handle that must belong to the call's context. */
    NEW_HANDLE,
    WRITTEN,
    MEASURED,   /* Written, and not the same in every run. */
    POINTER,
    ROWS_IN,
    ROWS_OUT,
};

struct field {
    const char *name;
    size_t offset, size;
    enum rule rule;
    enum kind kind;
    const struct type *type; /* Of its rows, or of what it points to. */
    uint64_t most;
    double limit;
    seeway_status one_fewer; /* What the call gives when a row is missing. */
    uint32_t refused_as;     /* For a world's rows: the source of the event that a bad value gives in place of an error. */
    bool fails_call;         /* It gives an error even in such a row. */
    bool seeking, steered;   /* An agent's number that is read only with SEEKS, or only without. */
    bool partial;            /* An output takes the rows that fit, and the rest wait. */
    bool optional;           /* A pointer or a handle may be zero. */
    bool needed;             /* Numbers may not be all zero. */
};

enum { MOST_FIELDS = 24 };

struct type {
    size_t size;
    size_t first_size; /* In the first release that had it; 0 if it never grows. */
    struct field fields[MOST_FIELDS];
};

/* A field of the struct that T names. */
#define F(name, ...) {#name, offsetof(T, name), sizeof(((T *)0)->name), .rule = __VA_ARGS__}
#define IN(name, rows, most_rows, ...) F(name, ROWS_IN, .type = (rows), .limit = (most_rows), __VA_ARGS__)
#define OUT(name, rows) F(name, ROWS_OUT, .type = (rows))
#define GROWN(first, ...) {sizeof(T), first, {__VA_ARGS__}}
#define STRUCT(...) GROWN(sizeof(T), __VA_ARGS__)
/* A type that is one field, without a name. */
#define PLAIN(type_name, ...) (&(const struct type){sizeof(type_name), 0, {{"", 0, sizeof(type_name), .rule = __VA_ARGS__}}})

#define COORDINATES NUMBERS, .limit = SEEWAY_MAX_COORDINATE
#define AMOUNT SIZE, .limit = SEEWAY_MAX_COORDINATE
#define ALL_NEEDED .one_fewer = SEEWAY_ERROR_ARGUMENT
enum { LAST_CORNER = 3 }; /* Every example of a mesh has four positions. */

#define T seeway_options
static const struct type options_type = STRUCT(
    F(struct_size, OWN_SIZE), F(backend, INDEX, .most = SEEWAY_BACKEND_CPU), F(threads, ANY),
    F(axes, INDEX, .most = SEEWAY_AXES_Z_UP_LEFT_HANDED), F(units_per_meter, SIZE, .limit = 1e6), F(reserved, RESERVED));
#undef T
#define T seeway_info
static const struct type info_type = GROWN(152, F(struct_size, OWN_SIZE), F(backend, WRITTEN), F(adapter, WRITTEN), F(vector_path, WRITTEN), F(memory, MEASURED));
#undef T

#define T seeway_mesh_source
static const struct type mesh_source_type = STRUCT(
    F(struct_size, OWN_SIZE), F(mask_width, INDEX, .most = 4, .needed = true),
    IN(positions, PLAIN(float[3], COORDINATES), SEEWAY_MAX_POSITIONS, ALL_NEEDED),
    IN(indices, PLAIN(uint16_t, INDEX, .most = LAST_CORNER), 3.0 * SEEWAY_MAX_TRIANGLES, ALL_NEEDED),
    IN(uvs, PLAIN(float[2], COORDINATES), SEEWAY_MAX_POSITIONS, ALL_NEEDED),
    IN(mask, PLAIN(uint8_t, ANY), SEEWAY_MAX_MASK_TEXELS, ALL_NEEDED),
    IN(joints, PLAIN(uint16_t[4], ANY), SEEWAY_MAX_POSITIONS, ALL_NEEDED),
    IN(weights, PLAIN(float[4], SIZE), SEEWAY_MAX_POSITIONS, ALL_NEEDED));
#undef T
#define T seeway_outline
static const struct type outline_type = STRUCT(
    F(first_point, INDEX, .most = LAST_CORNER + 1), F(point_count, INDEX, .most = LAST_CORNER + 1), F(radius, AMOUNT),
    F(flags, FLAGS, .most = SEEWAY_OUTLINE_OPEN));
#undef T
#define T seeway_outline_source
static const struct type outline_source_type = STRUCT(
    F(struct_size, OWN_SIZE), F(reserved, RESERVED), IN(points, PLAIN(float[2], COORDINATES), SEEWAY_MAX_OUTLINE_POINTS, ALL_NEEDED),
    IN(outlines, &outline_type, SEEWAY_MAX_OUTLINE_POINTS));
#undef T
#define T seeway_instance
static const struct type instance_type = GROWN(96,
    F(id, ANY), F(mesh, OWNED, .kind = MESH), F(body, ANY), F(layers, ANY), F(transform, COORDINATES),
    F(transparency, SHARE), F(reserved, RESERVED), F(weight, AMOUNT), F(light, AMOUNT),
    F(flags, FLAGS, .most = SEEWAY_INSTANCE_NO_SHADOW | SEEWAY_INSTANCE_HIDES_NOTHING), F(reserved2, RESERVED));
#undef T
#define T seeway_pose
static const struct type pose_type = STRUCT(F(id, INDEX, .most = 100), F(first_joint, INDEX, .most = 0), F(joint_count, COUNT, .limit = SEEWAY_MAX_JOINTS));
#undef T

#define T seeway_observer
#define OBSERVER(farthest, side, rays) GROWN(104, \
    F(id, ANY), F(body, ANY), F(target_layers, ANY), F(ignored_layers, ANY), F(position, NUMBERS, .limit = (farthest)), \
    F(forward, NUMBERS, .needed = true), F(up, NUMBERS), F(fov_x, SIZE), F(fov_y, SIZE), F(min_range, SIZE), F(max_range, SIZE), \
    F(width, COUNT, .limit = (side)), F(height, COUNT, .limit = (side)), F(rays_per_target, COUNT, .limit = (rays)), \
    F(flags, FLAGS, .most = SEEWAY_OBSERVER_EXPLAINED | SEEWAY_OBSERVER_ADAPTIVE), F(alertness, SIZE), F(see_through_layers, ANY))
static const struct type observer_type = OBSERVER(SEEWAY_MAX_COORDINATE, SEEWAY_MAX_GRID_SIDE, SEEWAY_MAX_RAYS_PER_TARGET);
static const struct type served_type = OBSERVER(0, 0, 0); /* An awareness casts no rays. */
#undef T
#define T seeway_smoke
static const struct type smoke_type = STRUCT(F(center, COORDINATES), F(radius, AMOUNT), F(density, SIZE));
#undef T
#define T seeway_light
static const struct type light_type = GROWN(48,
    F(kind, INDEX, .most = SEEWAY_LIGHT_SUN), F(position, COORDINATES), F(direction, NUMBERS, .needed = true),
    F(intensity, AMOUNT), F(range, SIZE), F(angle, SIZE), F(body, ANY),
    F(fade, INDEX, .most = SEEWAY_FADE_SCALED), F(decay, NUMBERS), F(softness, SIZE), F(inner_angle, SIZE));
#undef T
#define T seeway_depth_pair
static const struct type depth_pair_type = STRUCT(
    F(observer, ANY), F(body, ANY), IN(environment, PLAIN(float, NUMBERS), SEEWAY_MAX_DEPTH_PIXELS, ALL_NEEDED),
    IN(target, PLAIN(float, NUMBERS), SEEWAY_MAX_DEPTH_PIXELS, ALL_NEEDED));
#undef T
#define T seeway_place
static const struct type place_type = STRUCT(
    F(id, ANY), F(body, ANY), F(layers, ANY), F(position, COORDINATES), F(radius, AMOUNT), F(height, AMOUNT), F(light, AMOUNT));
#undef T
#define T seeway_ray
static const struct type ray_type = GROWN(40,
    F(body, ANY), F(ignored_layers, ANY), F(from, COORDINATES), F(to, COORDINATES), F(flags, FLAGS, .most = SEEWAY_RAY_SCENERY_ONLY), F(reserved, RESERVED));
#undef T
#define T seeway_map
#define GRID \
    F(layers, ANY), F(origin, COORDINATES), F(column_step, COORDINATES), F(row_step, COORDINATES), \
    F(columns, COUNT, .limit = SEEWAY_MAX_MAP_POINTS), F(rows, COUNT, .limit = SEEWAY_MAX_MAP_POINTS), F(reserved, RESERVED), \
    IN(heights, PLAIN(float, COORDINATES), SEEWAY_MAX_MAP_POINTS, ALL_NEEDED)
static const struct type map_type = STRUCT(GRID);
#undef T
#define T seeway_sight_batch
static const struct type sight_batch_type = GROWN(144,
    F(struct_size, OWN_SIZE), F(ambient_light, AMOUNT), IN(observers, &observer_type, SEEWAY_MAX_OBSERVERS),
    IN(depth_pairs, &depth_pair_type, SEEWAY_MAX_DEPTH_PAIRS), IN(smoke, &smoke_type, SEEWAY_MAX_SMOKE),
    IN(lights, &light_type, SEEWAY_MAX_LIGHTS), IN(places, &place_type, SEEWAY_MAX_PLACES),
    F(awareness, OWNED, .kind = AWARENESS, .optional = true), F(max_rays, ANY), F(reserved, RESERVED),
    IN(rays, &ray_type, SEEWAY_MAX_RAYS), IN(maps, &map_type, SEEWAY_MAX_MAPS));
#undef T
#define T seeway_sighting
static const struct type sighting_type = STRUCT(
    F(observer, ANY), F(body, ANY), F(visible_samples, ANY), F(silhouette_samples, ANY), F(view_fraction, NUMBERS),
    F(visible_fraction, NUMBERS), F(point, NUMBERS), F(distance, NUMBERS), F(light, NUMBERS), F(reserved, RESERVED),
    F(center, NUMBERS), F(size, NUMBERS));
#undef T
#define T seeway_exposure
static const struct type exposure_type = STRUCT(
    F(place, WRITTEN), F(observer, WRITTEN), F(observers, WRITTEN), F(visible_fraction, WRITTEN), F(light, WRITTEN), F(reserved, WRITTEN));
#undef T
#define T seeway_hit
static const struct type hit_type = STRUCT(
    F(instance, WRITTEN), F(body, WRITTEN), F(distance, WRITTEN), F(transmittance, WRITTEN), F(blocked, WRITTEN), F(reserved, WRITTEN));
#undef T
#define T seeway_sight_results
static const struct type sight_results_type = GROWN(112,
    F(struct_size, OWN_SIZE), F(backend, WRITTEN), OUT(sightings, &sighting_type),
    F(served, ROWS_OUT, .type = &observer_type, .optional = true), F(exposures, ROWS_OUT, .type = &exposure_type, .optional = true),
    F(place_sightings, ROWS_OUT, .type = &sighting_type, .optional = true), F(rays, WRITTEN),
    F(hits, ROWS_OUT, .type = &hit_type, .optional = true), F(cells, ROWS_OUT, .type = PLAIN(uint8_t, WRITTEN), .optional = true));
#undef T
#define T seeway_sample
static const struct type sample_type = STRUCT(
    F(observer, WRITTEN), F(body, WRITTEN), F(instance, WRITTEN), F(blocker, WRITTEN), F(point, WRITTEN), F(blocker_distance, WRITTEN),
    F(transmittance, WRITTEN), F(light, WRITTEN), F(outcome, WRITTEN), F(reserved, WRITTEN));
#undef T

#define T seeway_awareness_options
static const struct type awareness_options_type = STRUCT(
    F(struct_size, OWN_SIZE), F(notice_time, SIZE), F(forget_time, SIZE), F(grace_time, SIZE), F(glimpse_level, SHARE),
    F(min_visible_fraction, SHARE), F(near_distance, SIZE), F(dark_rate, SHARE), F(edge_rate, SHARE), F(reserved, RESERVED));
#undef T
#define T seeway_memory
static const struct type memory_type = STRUCT(
    F(observer, WRITTEN), F(body, WRITTEN), F(time, WRITTEN), F(position, WRITTEN), F(velocity, WRITTEN), F(level, WRITTEN),
    F(state, WRITTEN), F(flags, WRITTEN), F(reserved, WRITTEN));
#undef T
#define T seeway_stimulus
static const struct type stimulus_type = STRUCT(F(observer, ANY), F(body, ANY), F(position, NUMBERS), F(level, NUMBERS));
#undef T
#define T seeway_update
static const struct type update_type = STRUCT(
    F(struct_size, OWN_SIZE), F(dt, SIZE), IN(served, &served_type, SEEWAY_MAX_OBSERVERS),
    IN(sightings, &sighting_type, SEEWAY_MAX_SIGHTINGS + SEEWAY_MAX_DEPTH_PAIRS), IN(stimuli, &stimulus_type, SEEWAY_MAX_MEMORIES));
#undef T
#define T seeway_update_results
static const struct type update_results_type = STRUCT(F(struct_size, OWN_SIZE), F(reserved, RESERVED), F(time, WRITTEN), OUT(events, &memory_type));
#undef T

#define T seeway_crowd_options
static const struct type crowd_options_type = STRUCT(F(struct_size, OWN_SIZE), F(sampler, INDEX, .most = SEEWAY_SAMPLER_GRID));
#undef T
#define T seeway_wall
static const struct type wall_type = GROWN(48,
    F(id, ANY), F(layers, ANY), F(from, NUMBERS), F(to, NUMBERS), F(height, SIZE),
    F(flags, FLAGS, .most = SEEWAY_WALL_STOPS_CENTER | SEEWAY_WALL_ONE_WAY | SEEWAY_WALL_SPARES_NAVIGATORS), F(velocity, NUMBERS), F(reserved, RESERVED));
#undef T
#define ON_EARTH NUMBERS, .limit = 1e6
#define T seeway_link
static const struct type link_type = STRUCT(
    F(id, ANY), F(layers, ANY), F(from, ON_EARTH), F(to, ON_EARTH), F(cost, SIZE), F(flags, FLAGS, .most = SEEWAY_LINK_ONE_WAY));
#undef T
#define T seeway_navmesh
static const struct type navmesh_type = GROWN(88,
    F(struct_size, OWN_SIZE), F(weld_distance, SIZE), IN(positions, PLAIN(float[3], NUMBERS), 3.0 * SEEWAY_MAX_NAVMESH_TRIANGLES, ALL_NEEDED),
    IN(indices, PLAIN(uint32_t, INDEX, .most = LAST_CORNER), 3.0 * SEEWAY_MAX_NAVMESH_TRIANGLES, ALL_NEEDED),
    F(first_id, ANY), F(layers, ANY), F(weld_height, SIZE), F(wall_depth, SIZE), F(wall_height, SIZE), F(reserved, RESERVED),
    IN(links, &link_type, SEEWAY_MAX_LINKS));
#undef T
#define T seeway_agent
static const struct type agent_type = GROWN(96,
    F(id, ANY), F(layers, ANY), F(ignored_layers, ANY), F(position, AGENT_NUMBER), F(velocity, AGENT_NUMBER),
    F(preferred_velocity, AGENT_NUMBER, .steered = true), F(radius, AGENT_NUMBER), F(height, AGENT_NUMBER), F(max_speed, AGENT_NUMBER),
    F(max_acceleration, AGENT_NUMBER), F(goal_distance, AGENT_NUMBER, .steered = true), F(priority, AGENT_NUMBER), F(max_samples, ANY),
    F(flags, FLAGS, .most = SEEWAY_AGENT_DRIVEN | SEEWAY_AGENT_HAS_GOAL | SEEWAY_AGENT_NAVIGATES | SEEWAY_AGENT_SEEKS | SEEWAY_AGENT_IDLE),
    F(reserved, RESERVED),
    F(goal, AGENT_NUMBER, .seeking = true), F(goal_radius, AGENT_NUMBER, .seeking = true),
    F(preferred_speed, AGENT_NUMBER, .seeking = true), F(time_gap, AGENT_NUMBER));
#undef T
#define T seeway_step
static const struct type step_type = STRUCT(F(struct_size, OWN_SIZE), F(dt, SIZE), IN(agents, &agent_type, SEEWAY_MAX_AGENTS));
static const struct type world_step_type = STRUCT(
    F(struct_size, OWN_SIZE), F(dt, SIZE), IN(agents, &agent_type, SEEWAY_MAX_AGENTS, .refused_as = SEEWAY_SOURCE_AGENT));
#undef T
#define T seeway_motion
static const struct type motion_type = STRUCT(F(id, WRITTEN), F(velocity, WRITTEN), F(position, WRITTEN), F(flags, WRITTEN), F(samples, WRITTEN));
#undef T
#define T seeway_step_results
static const struct type step_results_type = STRUCT(F(struct_size, OWN_SIZE), F(reserved, RESERVED), OUT(motions, &motion_type));
#undef T
#define T seeway_candidate
static const struct type candidate_type = STRUCT(F(velocity, WRITTEN), F(cost, WRITTEN), F(round, WRITTEN));
#undef T
#define T seeway_choice
static const struct type choice_type = STRUCT(
    F(struct_size, OWN_SIZE), F(intent, WRITTEN), F(winner, WRITTEN), F(velocity, WRITTEN), OUT(candidates, &candidate_type));
#undef T

#define T seeway_region
static const struct type region_type = STRUCT(
    F(struct_size, OWN_SIZE), F(cost, SIZE), F(id, ANY), F(layers, ANY),
    IN(positions, PLAIN(float[3], ON_EARTH), 3.0 * SEEWAY_MAX_NAVMESH_TRIANGLES, ALL_NEEDED),
    IN(indices, PLAIN(uint32_t, INDEX, .most = LAST_CORNER), 3.0 * SEEWAY_MAX_NAVMESH_TRIANGLES, ALL_NEEDED), F(weld_distance, SIZE), F(weld_height, SIZE));
#undef T
#define T seeway_corner
static const struct type corner_type = STRUCT(F(position, WRITTEN), F(flags, WRITTEN));
#undef T
#define T seeway_path
static const struct type path_type = STRUCT(
    F(struct_size, OWN_SIZE), F(flags, WRITTEN), F(length, WRITTEN), F(reserved, RESERVED), F(corners, ROWS_OUT, .type = &corner_type, .optional = true));
#undef T
#define T seeway_trip
static const struct type trip_type = STRUCT(F(struct_size, OWN_SIZE), F(reserved, RESERVED), F(ignored_layers, ANY), F(from, NUMBERS), F(to, NUMBERS));
#undef T
#define T seeway_probe
static const struct type probe_type = STRUCT(F(ignored_layers, ANY), F(position, NUMBERS), F(reserved, RESERVED));
#undef T
#define T seeway_spot
static const struct type spot_type = STRUCT(F(region, WRITTEN), F(position, WRITTEN), F(distance, WRITTEN));
#undef T

#define T seeway_world_options
static const struct type world_options_type = STRUCT(
    F(struct_size, OWN_SIZE), F(latency, COUNT, .limit = SEEWAY_MAX_LATENCY), F(crowd, HANDLE, .kind = CROWD, .optional = true),
    F(crowd_rate, SIZE), F(reserved, RESERVED));
#undef T
#define T seeway_eye
static const struct type eye_type = STRUCT(
    F(id, ANY), F(body, ANY), F(target_layers, ANY), F(ignored_layers, ANY), F(position, COORDINATES),
    F(forward, NUMBERS, .needed = true), F(up, NUMBERS), F(fov_x, SIZE), F(fov_y, SIZE), F(min_range, SIZE), F(max_range, SIZE),
    F(width, COUNT, .limit = SEEWAY_MAX_GRID_SIDE), F(height, COUNT, .limit = SEEWAY_MAX_GRID_SIDE),
    F(rays_per_target, COUNT, .limit = SEEWAY_MAX_RAYS_PER_TARGET),
    F(flags, FLAGS, .most = SEEWAY_EYE_EXPLAINED | SEEWAY_EYE_EXACT | SEEWAY_EYE_CLOSED | SEEWAY_EYE_PAUSED), F(alertness, SIZE),
    F(update_interval, SIZE), F(min_visibility, SHARE), F(lose_delay, SIZE), F(reserved, RESERVED, .fails_call = true),
    F(see_through_layers, ANY));
#undef T
#define T seeway_ear
static const struct type ear_type = STRUCT(F(id, ANY), F(body, ANY), F(eye, ANY), F(ignored_layers, ANY), F(position, NUMBERS), F(sensitivity, SIZE));
#undef T
#define T seeway_noise
static const struct type noise_type = STRUCT(
    F(source, ANY), F(body, ANY), F(layers, ANY), F(position, NUMBERS), F(range, SIZE), F(level, SIZE), F(muffling, SHARE));
#undef T
#define T seeway_cone
static const struct type cone_type = STRUCT(
    F(id, ANY), F(eye, ANY), F(height, COORDINATES), F(depth, COORDINATES), F(range, SIZE), F(reserved, RESERVED, .fails_call = true));
#undef T
#define T seeway_fog
static const struct type fog_type = STRUCT(F(struct_size, OWN_SIZE), F(update_interval, SIZE), F(id, ANY), GRID);
#undef T
#define T seeway_fog_cell
static const struct type fog_cell_type = GROWN(0, F(seen, WRITTEN), F(explored, WRITTEN));
#undef T
#define T seeway_frame
static const struct type frame_type = STRUCT(
    F(struct_size, OWN_SIZE), F(dt, SIZE), F(darkness, NUMBERS, .most = 1), F(max_rays, ANY),
    IN(eyes, &eye_type, SEEWAY_MAX_OBSERVERS, .refused_as = SEEWAY_SOURCE_EYE),
    IN(smoke, &smoke_type, SEEWAY_MAX_SMOKE, .refused_as = SEEWAY_SOURCE_SMOKE),
    IN(lights, &light_type, SEEWAY_MAX_LIGHTS, .refused_as = SEEWAY_SOURCE_LIGHT),
    IN(stimuli, &stimulus_type, SEEWAY_MAX_MEMORIES, .refused_as = SEEWAY_SOURCE_STIMULUS),
    IN(noises, &noise_type, SEEWAY_MAX_NOISES, .refused_as = SEEWAY_SOURCE_NOISE),
    IN(ears, &ear_type, SEEWAY_MAX_OBSERVERS, .refused_as = SEEWAY_SOURCE_EAR),
    IN(cones, &cone_type, SEEWAY_MAX_CONES, .refused_as = SEEWAY_SOURCE_CONE));
#undef T
#define T seeway_event
static const struct type event_type = STRUCT(
    F(subject, WRITTEN), F(body, WRITTEN), F(kind, WRITTEN), F(source, WRITTEN), F(position, WRITTEN), F(amount, WRITTEN), F(reason, WRITTEN));
#undef T
#define T seeway_world_state
static const struct type world_state_type = STRUCT(
    F(struct_size, OWN_SIZE), F(backend, WRITTEN), F(time, WRITTEN), F(batches, WRITTEN), F(rays, WRITTEN),
    IN(eyes, PLAIN(uint64_t, ANY), SEEWAY_MAX_IDS), F(sightings, ROWS_OUT, .type = &sighting_type, .optional = true),
    F(seen, ROWS_OUT, .type = &sighting_type, .optional = true), F(memories, ROWS_OUT, .type = &memory_type, .optional = true),
    F(samples, ROWS_OUT, .type = &sample_type, .optional = true));
#undef T
#define T seeway_query
#define QUERY(of_places, of_rays) STRUCT( \
    F(struct_size, OWN_SIZE), F(flags, FLAGS, .most = SEEWAY_QUERY_ALL_ROUND | SEEWAY_QUERY_LIGHT_ONLY), F(id, ANY), \
    F(places, of_places, .type = &place_type, .limit = SEEWAY_MAX_PLACES), IN(eyes, PLAIN(uint64_t, ANY), SEEWAY_MAX_OBSERVERS), \
    F(rays, of_rays, .type = &ray_type, .limit = SEEWAY_MAX_RAYS))
static const struct type query_type = QUERY(ROWS_IN, ANY), ray_query_type = QUERY(ANY, ROWS_IN);
#undef T
#define T seeway_saved_world
static const struct type saved_world_type = STRUCT(
    F(struct_size, OWN_SIZE), F(flags, FLAGS, .most = SEEWAY_LOAD_LISTED_ONLY),
    IN(bytes, PLAIN(uint8_t, SAVED), SEEWAY_MAX_SAVED_BYTES, .one_fewer = SEEWAY_ERROR_FORMAT),
    IN(eye_ids, PLAIN(uint64_t[2], ANY), SEEWAY_MAX_OBSERVERS), IN(body_ids, PLAIN(uint64_t[2], ANY), SEEWAY_MAX_INSTANCES),
    IN(fog_ids, PLAIN(uint64_t[2], ANY), SEEWAY_MAX_MAPS), IN(agent_ids, PLAIN(uint64_t[2], ANY), SEEWAY_MAX_AGENTS));
#undef T

#endif
