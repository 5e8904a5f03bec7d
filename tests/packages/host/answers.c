/* Prints answers that must be the same on every system.
 *
 *   answers sight BACKEND             the backend that answered, and the visible and silhouette samples
 *   answers crowd ROWS SAMPLER STEPS  the hash of the crowd whose agents and walls the file ROWS holds */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "seeway.h"

#define ROWS(rows, number) ((seeway_in){.data = (rows), .count = (number), .item_size = sizeof *(rows)})
#define ROOM(rows, number) ((seeway_out){.data = (rows), .capacity = (number), .item_size = sizeof *(rows)})

static void require(int holds, const char *complaint) {
    if (holds) return;
    (void)fprintf(stderr, "%s\n", complaint);
    exit(1);
}

static void check(seeway_status status) { require(status == SEEWAY_OK, seeway_last_error()); }

static uint32_t number(const char *text) { return (uint32_t)strtoul(text, NULL, 10); }

static seeway_context open_context(uint32_t backend, uint32_t axes) {
    const seeway_options options = {.struct_size = sizeof options, .backend = backend, .axes = axes};
    seeway_context context = 0;
    check(seeway_context_create(&options, &context));
    return context;
}

static void place_panel(seeway_context context, uint64_t body, float left, float right, float distance) {
    const float corners[4][3] = {{left, -20, -distance}, {right, -20, -distance}, {right, 20, -distance}, {left, 20, -distance}};
    const uint16_t indices[6] = {0, 1, 2, 0, 2, 3};
    const seeway_mesh_source source = {.struct_size = sizeof source, .positions = ROWS(corners, 4), .indices = ROWS(indices, 6)};
    seeway_instance panel = {.id = body + 1, .body = body};
    check(seeway_mesh_create(context, &source, &panel.mesh));
    check(seeway_instances_set(context, &ROWS(&panel, 1)));
}

/* A pixel is one unit wide at 64 units. So the body is 20 x 40 pixels, and the wall leaves 6 x 40. */
static void sight(uint32_t backend) {
    const seeway_context context = open_context(backend, SEEWAY_AXES_Y_UP_RIGHT_HANDED);
    place_panel(context, 1, -10, 10, 64);
    place_panel(context, 0, -20, 2, 32);
    const seeway_observer eye = {.forward = {0, 0, -1}};
    const seeway_sight_batch batch = {.struct_size = sizeof batch, .observers = ROWS(&eye, 1)};
    seeway_sighting sighting = {0};
    seeway_sight_results results = {.struct_size = sizeof results, .sightings = ROOM(&sighting, 1)};
    seeway_ticket ticket = 0;
    check(perception_submit(context, &batch, &ticket));
    check(perception_wait(context, ticket, 600000));
    check(perception_poll(context, ticket, &results));
    printf("%s: %" PRIu32 " of %" PRIu32 "\n", results.backend == SEEWAY_BACKEND_GPU ? "GPU" : "CPU", sighting.visible_samples,
           sighting.silhouette_samples);
    check(seeway_context_destroy(context));
}

/* The file gives a count, and then the rows. */
static void *read_rows(FILE *file, size_t size, uint32_t *count) {
    require(fread(count, sizeof *count, 1, file) == 1, "the file has no count");
    void *rows = calloc(*count, size);
    require(rows && fread(rows, size, *count, file) == *count, "the file is cut short");
    return rows;
}

static uint64_t fnv1a(const void *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; ++i) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
    return hash;
}

/* It plays as bazaarHash does, in avoid/determinism_test.go. */
static void crowd(const char *path, uint32_t sampler, uint32_t steps) {
    FILE *file = fopen(path, "rb");
    require(file != NULL, "the file does not open");
    uint32_t agent_count = 0, wall_count = 0;
    seeway_agent *agents = read_rows(file, sizeof *agents, &agent_count);
    seeway_wall *walls = read_rows(file, sizeof *walls, &wall_count);
    (void)fclose(file);
    seeway_motion *motions = calloc(agent_count, sizeof *motions);
    require(motions != NULL, "out of memory");

    const seeway_context context = open_context(SEEWAY_BACKEND_CPU, SEEWAY_AXES_Z_UP_RIGHT_HANDED);
    seeway_crowd people = 0;
    check(seeway_crowd_create(context, &(seeway_crowd_options){sizeof(seeway_crowd_options), sampler}, &people));
    check(seeway_walls_set(people, &ROWS(walls, wall_count)));
    uint64_t sum = 0;
    for (uint32_t done = 0; done < steps; ++done) {
        const seeway_step step = {sizeof step, (float[]){0.05f, 0.2f, 0.01f}[done % 3], ROWS(agents, agent_count)};
        seeway_step_results results = {.struct_size = sizeof results, .motions = ROOM(motions, agent_count)};
        check(rvo_step(people, &step, &results));
        sum *= 31;
        for (uint32_t i = 0; i < agent_count; ++i) {
            sum += fnv1a(&motions[i], sizeof motions[i]);
            memcpy(agents[i].position, motions[i].position, sizeof agents[i].position);
            memcpy(agents[i].velocity, motions[i].velocity, sizeof agents[i].velocity);
        }
    }
    printf("%#" PRIx64 "\n", sum);
    check(seeway_context_destroy(context));
    free(motions);
    free(walls);
    free(agents);
}

int main(int count, char **arguments) {
    if (count == 3 && strcmp(arguments[1], "sight") == 0) {
        sight(number(arguments[2]));
    } else {
        require(count == 5 && strcmp(arguments[1], "crowd") == 0, "the arguments are wrong");
        crowd(arguments[2], number(arguments[3]), number(arguments[4]));
    }
    return 0;
}
