/* answers crowd ROWS SAMPLER STEPS prints the hash of the crowd whose agents and walls the file ROWS holds.
 * It must be the same on every system. */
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

    const seeway_options options = {.struct_size = sizeof options, .backend = SEEWAY_BACKEND_CPU, .axes = SEEWAY_AXES_Z_UP_RIGHT_HANDED};
    seeway_context context = 0;
    check(seeway_context_create(&options, &context));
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
    require(count == 5 && strcmp(arguments[1], "crowd") == 0, "the arguments are wrong");
    crowd(arguments[2], number(arguments[3]), number(arguments[4]));
    return 0;
}
