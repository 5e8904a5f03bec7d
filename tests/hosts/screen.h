/* Rays and a map whose answers are known. Both go from an eye that looks along -z to a square of points,
 * before which stands a screen of scenery. It is behind the door, and no body is in their way. */
#ifndef SCREEN_H
#define SCREEN_H

#include "host.h"

enum { SCREEN = 2, MOST_SIDE = 128, MOST_POINTS = MOST_SIDE * MOST_SIDE };

struct screen {
    float eye_z;
    uint32_t side; /* Of the square, in points: a power of two from 32 on. */
    int stretch;   /* Its shadow is so many times 80 wide, and 160 tall. */
};

static inline void place_screen(seeway_context context, seeway_mesh door, struct screen s) {
    const seeway_instance screen = {.id = SCREEN, .mesh = door, .transform = {2 * (float)s.stretch, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, s.eye_z}};
    OK(seeway_instances_set(context, &ONE(screen)));
}

static inline seeway_ray ray_to_point(struct screen s, uint32_t point) {
    const uint32_t column = point % s.side, row = point / s.side;
    const float step = 256 / (float)s.side, first = step / 2 - 128;
    return (seeway_ray){.from = {0, 0, s.eye_z}, .to = {first + step * (float)column, first + step * (float)row, s.eye_z - 256}, .flags = SEEWAY_RAY_SCENERY_ONLY};
}

static inline seeway_in rays_at(struct screen s) {
    static seeway_ray rays[MOST_POINTS];
    for (uint32_t i = 0; i < s.side * s.side; ++i) rays[i] = ray_to_point(s, i);
    return (seeway_in){.data = rays, .count = s.side * s.side, .item_size = sizeof rays[0]};
}

/* It has heights, so that the CPU too needs a ray for each point. */
static inline seeway_in map_behind(struct screen s) {
    static float heights[MOST_POINTS];
    static seeway_map map;
    const seeway_ray first = ray_to_point(s, 0);
    for (uint32_t i = 0; i < s.side * s.side; ++i) heights[i] = ray_to_point(s, i).to[1];
    map = (seeway_map){
        .origin = {first.to[0], 0, first.to[2]}, .column_step = {256 / (float)s.side}, .columns = s.side, .rows = s.side,
        .heights = {.data = heights, .count = s.side * s.side, .item_size = sizeof heights[0]}};
    return ONE(map);
}

static inline void make_room_for_casts(seeway_sight_results *results) {
    static seeway_hit hits[MOST_POINTS];
    static uint8_t cells[MOST_POINTS];
    results->hits = ROOM(hits), results->cells = ROOM(cells);
}

static inline void check_casts(const seeway_sight_results *results, struct screen s) {
    ASSERT(results->hits.count + results->cells.count >= s.side * s.side);
    for (uint32_t i = 0; i < s.side * s.side; ++i) {
        const seeway_ray ray = ray_to_point(s, i);
        const uint32_t hidden = fabsf(ray.to[0]) < 40 * (float)s.stretch && fabsf(ray.to[1]) < 80;
        const seeway_hit *hit = (const seeway_hit *)results->hits.data + i;
        ASSERT(results->hits.count == 0 || (hit->blocked == hidden && hit->instance == hidden * (uint64_t)SCREEN && hit->transmittance == 1));
        ASSERT(results->cells.count == 0 || ((const uint8_t *)results->cells.data)[i] == (hidden ? 0 : 255));
    }
}

#endif
