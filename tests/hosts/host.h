/* What the test hosts share. Each takes a backend's number as its argument, and prints only failures. */
#ifndef HOST_H
#define HOST_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "seeway.h"

#define ONE(row) ((seeway_in){.data = &(row), .count = 1, .item_size = sizeof(row)})
#define ALL(rows) ((seeway_in){.data = (rows), .count = sizeof(rows) / sizeof((rows)[0]), .item_size = sizeof((rows)[0])})
#define ROOM(rows) ((seeway_out){.data = (rows), .capacity = sizeof(rows) / sizeof((rows)[0]), .item_size = sizeof((rows)[0])})

#define ASSERT(holds) assert_at(holds, #holds, __FILE__, __LINE__)
#define OK(call) ASSERT((call) == SEEWAY_OK)
/* The call gives SEEWAY_ERROR_kind, with a message that contains the text. */
#define FAILS(call, kind, text) ASSERT((call) == SEEWAY_ERROR_##kind && strstr(seeway_last_error(), text))

static inline void assert_at(int holds, const char *what, const char *file, int line) {
    if (holds) return;
    (void)fprintf(stderr, "%s:%d: %s\n  last error: %s\n", file, line, what, seeway_last_error());
    abort();
}

static inline seeway_context open_context(const char *backend) {
    const seeway_options options = {.struct_size = sizeof options, .backend = (uint32_t)(backend[0] - '0')};
    seeway_context context = 0;
    OK(seeway_context_create(&options, &context));
    return context;
}

static inline seeway_info info_of(seeway_context context) {
    seeway_info info = {.struct_size = sizeof info};
    OK(seeway_context_info(context, &info));
    return info;
}

/* A GPU that was lost on the way is a failure, though the CPU's answers were right. */
static inline void close_context(seeway_context context, const char *backend) {
    const seeway_info info = info_of(context);
    assert_at(info.backend == (uint32_t)(backend[0] - '0'), info.adapter, __FILE__, __LINE__);
    OK(seeway_context_destroy(context));
}

/* To this eye, the door is 20 x 40 pixels. */
static const seeway_observer eye = {.id = 5, .forward = {0, 0, -1}};
static const float door_corners[4][3] = {{-10, -20, -64}, {10, -20, -64}, {10, 20, -64}, {-10, 20, -64}};
static const uint16_t door_indices[6] = {0, 1, 2, 0, 2, 3};
enum { DOOR_PIXELS = 800 };

static inline seeway_mesh_source door_source(void) {
    return (seeway_mesh_source){.struct_size = sizeof(seeway_mesh_source), .positions = ALL(door_corners), .indices = ALL(door_indices)};
}

/* The door becomes instance 1 and body 1. */
static inline seeway_mesh place_door(seeway_context context, seeway_mesh_source source) {
    seeway_instance door = {.id = 1, .body = 1};
    OK(seeway_mesh_create(context, &source, &door.mesh));
    OK(seeway_instances_set(context, &ONE(door)));
    return door.mesh;
}

static inline seeway_sight_batch batch_of(seeway_in observers) {
    return (seeway_sight_batch){.struct_size = sizeof(seeway_sight_batch), .observers = observers};
}

static inline seeway_ticket submit(seeway_context context, seeway_sight_batch batch) {
    seeway_ticket ticket = 0;
    OK(perception_submit(context, &batch, &ticket));
    return ticket;
}

/* The only sighting of a batch, or zeros if it has none. */
static inline seeway_sighting collect(seeway_context context, seeway_ticket ticket) {
    seeway_sighting sightings[1] = {{0}};
    seeway_sight_results results = {.struct_size = sizeof results, .sightings = ROOM(sightings)};
    OK(perception_wait(context, ticket, 60000));
    OK(perception_poll(context, ticket, &results));
    ASSERT(results.backend == info_of(context).backend);
    return sightings[0];
}

static inline uint32_t pixels_seen(seeway_context context) {
    return collect(context, submit(context, batch_of(ONE(eye)))).visible_samples;
}

#endif
