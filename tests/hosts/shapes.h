/* Scenes and steps that take some work, and whose answers are known. */
#ifndef SHAPES_H
#define SHAPES_H

#include "host.h"

/* The door, cut into 2 x side x side triangles. */
static inline seeway_mesh create_fine_door(seeway_context context, uint32_t side) {
    const uint32_t corners = (side + 1) * (side + 1), index_count = 6 * side * side;
    float(*positions)[3] = malloc(corners * sizeof *positions);
    uint32_t *indices = malloc(index_count * sizeof *indices), *next = indices;
    ASSERT(positions && indices);
    for (uint32_t i = 0; i < corners; ++i) {
        const uint32_t x = i % (side + 1), y = i / (side + 1), quad[6] = {i, i + 1, i + side + 2, i, i + side + 2, i + side + 1};
        memcpy(positions[i], (float[3]){20 * (float)x / (float)side - 10, 40 * (float)y / (float)side - 20, -64}, sizeof *positions);
        if (x < side && y < side) next = (uint32_t *)memcpy(next, quad, sizeof quad) + 6;
    }
    const seeway_mesh_source source = {
        .struct_size = sizeof source,
        .positions = {.data = positions, .count = corners, .item_size = sizeof *positions},
        .indices = {.data = indices, .count = index_count, .item_size = sizeof *indices},
    };
    seeway_mesh mesh = 0;
    OK(seeway_mesh_create(context, &source, &mesh));
    free(positions);
    free(indices);
    return mesh;
}

/* Makes a door instance 1 and body 1, stretched to so many times its width. */
static inline void stretch_door(seeway_context context, seeway_mesh door, int times) {
    const seeway_instance instance = {.id = 1, .body = 1, .mesh = door, .transform = {(float)times, 0, 0, 0, 1, 0, 0, 0, 1}};
    OK(seeway_instances_set(context, &ONE(instance)));
}

/* The door fills this eye's whole image. */
static inline seeway_observer close_eye(uint32_t side) {
    return (seeway_observer){.position = {0, 0, -60}, .forward = {0, 0, -1}, .width = side, .height = side};
}

/* One step of a row of walkers who are too far apart to meet. */
static inline seeway_status step_walkers(seeway_crowd crowd) {
    enum { WALKERS = 200 };
    seeway_agent agents[WALKERS];
    seeway_motion motions[WALKERS];
    for (int i = 0; i < WALKERS; ++i) {
        agents[i] = (seeway_agent){.id = (uint64_t)i, .position = {0, 0, 50 * (float)i}, .velocity = {1}, .preferred_velocity = {1}, .radius = 0.5f, .max_speed = 2};
    }
    const seeway_step step = {.struct_size = sizeof step, .dt = 0.1f, .agents = ALL(agents)};
    seeway_step_results results = {.struct_size = sizeof results, .motions = ROOM(motions)};
    const seeway_status status = rvo_step(crowd, &step, &results);
    ASSERT(status != SEEWAY_OK || fabsf(motions[WALKERS - 1].velocity[0] - 1) < 1e-3f);
    return status;
}

#endif
