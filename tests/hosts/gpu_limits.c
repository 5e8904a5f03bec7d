/* Work past what a GPU can do at once, on the mock driver. The argument says which: "small", "huge", "long" or "casts". */
#include "shapes.h"

static void expect(seeway_context context, seeway_sight_batch batch, uint32_t backend, uint32_t visible) {
    seeway_sighting sightings[1];
    seeway_sight_results results = {.struct_size = sizeof results, .sightings = ROOM(sightings)};
    const seeway_ticket ticket = submit(context, batch);
    OK(perception_wait(context, ticket, 150000));
    OK(perception_poll(context, ticket, &results));
    ASSERT(results.backend == backend && sightings[0].visible_samples == visible);
}

static void depths_past_one_binding(seeway_context context) {
    static float depths[1 << 19];
    for (size_t i = 0; i < sizeof depths / sizeof depths[0]; ++i) depths[i] = 1;
    const seeway_depth_pair pair = {.environment = ALL(depths), .target = ALL(depths)};
    expect(context, (seeway_sight_batch){.struct_size = sizeof(seeway_sight_batch), .depth_pairs = ONE(pair)}, SEEWAY_BACKEND_CPU, 1 << 19);
}

/* Each posed instance in the way has its own copy of the triangles, which come to more than 1 GiB. */
static void scene_past_one_texture(seeway_context context) {
    enum { CORNERS = 3 * 250000, INSTANCES = 100 };
    static float positions[CORNERS][3], weights[CORNERS][4];
    static uint16_t joints[CORNERS][4];
    for (int i = 0; i < CORNERS; ++i) positions[i][0] = (float)i, positions[i][1] = (float)(i % 2), positions[i][2] = weights[i][0] = 1;
    const seeway_mesh_source source = {.struct_size = sizeof source, .positions = ALL(positions), .joints = ALL(joints), .weights = ALL(weights)};
    const float pose[1][12] = {{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1}};
    uint64_t ids[INSTANCES];
    seeway_instance clear = {.id = 1, .transform = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, -10}, .transparency = 1};
    OK(seeway_mesh_create(context, &source, &clear.mesh));
    for (int i = 0; i < INSTANCES; ++i) {
        ids[i] = ++clear.id;
        OK(seeway_instances_set(context, &ONE(clear)));
        OK(seeway_instance_pose(context, ids[i], &ALL(pose)));
    }
    expect(context, batch_of(ONE(eye)), SEEWAY_BACKEND_CPU, DOOR_PIXELS);
    OK(seeway_instances_remove(context, &ALL(ids)));
}

/* Each ray enters the box of all the triangles of a body, and meets only one. That one is tried at
 * several depths, so that in any order of search it comes late at least once. */
static void rays_past_the_longest_loop(seeway_context context) {
    enum { SHEETS = 200000 };
    static float corners[SHEETS][3][3];
    for (int thirds = 1; thirds <= 3; ++thirds) {
        for (int i = 0; i < SHEETS; ++i) {
            const float z = -1 - (float)i / SHEETS;
            const float aside[3][3] = {{-9, -9, z}, {-9, 30, z}, {9, 30, z}}, across[3][3] = {{-9, -9, z}, {9, -9, z}, {0, 30, z}};
            memcpy(corners[i], i == (SHEETS - 1) * thirds / 3 ? across : aside, sizeof aside);
        }
        place_door(context, (seeway_mesh_source){.struct_size = sizeof(seeway_mesh_source), .positions = {.data = corners, .count = 3 * SHEETS, .item_size = 12}});
        const seeway_observer coarse = {.forward = {0, 0, -1}, .width = 2, .height = 2};
        expect(context, batch_of(ONE(coarse)), SEEWAY_BACKEND_GPU, 4);
    }
}

/* The first and the last ray enter the boxes of more triangles than the GPU will follow. The first meets none of them,
 * and the last meets the wall behind them. The one between is an easy one. The map has their ends. */
static void casts_that_are_given_up(seeway_context context) {
    enum { SHEETS = 100000, WALL = 2 };
    static float corners[SHEETS + 1][3][3] = {[SHEETS] = {{4, -9, -3}, {9, -9, -3}, {4, 9, -3}}};
    for (int i = 0; i < SHEETS; ++i) {
        const float z = -1 - (float)i / SHEETS;
        memcpy(corners[i], (float[3][3]){{-9, -9, z}, {-9, 30, z}, {9, 30, z}}, sizeof corners[i]);
    }
    seeway_instance sheets = {.id = WALL};
    const seeway_mesh_source source = {.struct_size = sizeof source, .positions = {.data = corners, .count = 3 * (SHEETS + 1), .item_size = 12}};
    OK(seeway_mesh_create(context, &source, &sheets.mesh));
    OK(seeway_instances_set(context, &ONE(sheets)));
    const float heights[3] = {0, -90, 0};
    const seeway_ray rays[3] = {{.to = {0, 0, -6}}, {.to = {5, -90, -6}}, {.to = {10, 0, -6}}};
    const seeway_map map = {.origin = {0, 0, -6}, .column_step = {5, 0, 0}, .columns = 3, .rows = 1, .heights = ALL(heights)};
    const seeway_observer scout = {.forward = {0, 0, -1}, .fov_x = 7, .fov_y = 4, .rays_per_target = 1, .max_range = 200};
    const seeway_ticket ticket = submit(context, (seeway_sight_batch){sizeof(seeway_sight_batch), .observers = ONE(scout), .rays = ALL(rays), .maps = ONE(map)});
    seeway_sighting sightings[1];
    seeway_hit hits[3];
    uint8_t cells[3];
    seeway_sight_results results = {.struct_size = sizeof results, .sightings = ROOM(sightings), .hits = ROOM(hits), .cells = ROOM(cells)};
    OK(perception_wait(context, ticket, 150000));
    OK(perception_poll(context, ticket, &results));
    ASSERT(results.backend == SEEWAY_BACKEND_GPU && cells[0] == 255 && cells[1] == 255 && cells[2] == 0);
    ASSERT(!hits[0].blocked && hits[0].distance == 6 && hits[0].transmittance == 1 && !hits[1].blocked);
    ASSERT(hits[2].blocked && hits[2].instance == WALL && fabsf(hits[2].distance - hypotf(5, 3)) < 1e-3f);
    OK(seeway_instances_remove(context, &ONE(sheets.id)));
}

int main(int count, char **arguments) {
    ASSERT(count == 2);
    const seeway_context context = open_context("1");
    const seeway_mesh door = place_door(context, door_source());
    if (strcmp(arguments[1], "small") == 0) {
        depths_past_one_binding(context);
    } else if (strcmp(arguments[1], "huge") == 0) {
        scene_past_one_texture(context);
    } else if (strcmp(arguments[1], "casts") == 0) {
        casts_that_are_given_up(context);
    } else {
        rays_past_the_longest_loop(context);
        stretch_door(context, door, 1);
        const seeway_observer past_one_dispatch = close_eye(2100);
        expect(context, batch_of(ONE(past_one_dispatch)), SEEWAY_BACKEND_GPU, 2100 * 2100);
    }
    stretch_door(context, door, 1);
    expect(context, batch_of(ONE(eye)), SEEWAY_BACKEND_GPU, DOOR_PIXELS);
    close_context(context, "1");
    return 0;
}
