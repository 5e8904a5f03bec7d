/* seeway-selftest LIBRARY loads a Seeway library as an engine does, and asks it what has a known answer. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "seeway.h"

#ifdef _WIN32
#include <windows.h>

static void *open_library(const char *path) { return LoadLibraryA(path); }

static void *find_function(void *library, const char *name) { return (void *)GetProcAddress(library, name); }

static const char *loading_error(void) {
    static char text[256] = "it is not a library for this system";
    FormatMessageA(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, GetLastError(), 0, text, sizeof text, NULL);
    return text;
}
#else
#include <dlfcn.h>

static void *open_library(const char *path) { return dlopen(path, RTLD_NOW); }

static void *find_function(void *library, const char *name) { return dlsym(library, name); }

static const char *loading_error(void) { return dlerror(); }
#endif

#define ROWS(rows, number) ((seeway_in){.data = (rows), .count = (number), .item_size = sizeof *(rows)})
#define ROOM(rows, number) ((seeway_out){.data = (rows), .capacity = (number), .item_size = sizeof *(rows)})
#define CALL(name, ...) ((__typeof__(name) *)function(#name))(__VA_ARGS__)
#define MUST(name, ...) check(CALL(name, __VA_ARGS__))

static void *library;

__attribute__((noreturn)) static void fail(const char *why) {
    printf("FAILED: %s\n", why);
    exit(1);
}

static void *function(const char *name) {
    void *found = find_function(library, name);
    if (!found) fail("it is not Seeway's library");
    return found;
}

static const char *last_error(void) { return ((__typeof__(seeway_last_error) *)function("seeway_last_error"))(); }

static void check(seeway_status status) {
    if (status != SEEWAY_OK) fail(status < 0 ? last_error() : "an answer did not come in time");
}

static seeway_info info_of(seeway_context context) {
    seeway_info info = {.struct_size = sizeof info};
    MUST(seeway_context_info, context, &info);
    return info;
}

static void place_panel(seeway_context context, uint64_t body, float left, float right, float distance) {
    const float corners[4][3] = {{left, -20, -distance}, {right, -20, -distance}, {right, 20, -distance}, {left, 20, -distance}};
    const uint16_t indices[6] = {0, 1, 2, 0, 2, 3};
    const seeway_mesh_source source = {.struct_size = sizeof source, .positions = ROWS(corners, 4), .indices = ROWS(indices, 6)};
    seeway_instance panel = {.id = body + 1, .body = body};
    MUST(seeway_mesh_create, context, &source, &panel.mesh);
    MUST(seeway_instances_set, context, &ROWS(&panel, 1));
}

/* A pixel is one unit wide at 64 units. So the body is 20 x 40 pixels, and the wall leaves 6 x 40. */
static void sight(seeway_context context, uint32_t backend) {
    enum { PATIENCE_MILLISECONDS = 600000 };
    place_panel(context, 1, -10, 10, 64);
    place_panel(context, 0, -20, 2, 32);
    const seeway_observer eye = {.forward = {0, 0, -1}};
    const seeway_sight_batch batch = {.struct_size = sizeof batch, .observers = ROWS(&eye, 1)};
    seeway_sighting sighting = {0};
    seeway_sight_results results = {.struct_size = sizeof results, .sightings = ROOM(&sighting, 1)};
    seeway_ticket ticket = 0;
    MUST(perception_submit, context, &batch, &ticket);
    MUST(perception_wait, context, ticket, PATIENCE_MILLISECONDS);
    MUST(perception_poll, context, ticket, &results);
    const seeway_info info = info_of(context);
    if (results.backend != backend) fail(info.adapter);
    const bool gpu = backend == SEEWAY_BACKEND_GPU;
    printf("%s: %u of %u samples, by %s\n", gpu ? "GPU" : "CPU", (unsigned)sighting.visible_samples, (unsigned)sighting.silhouette_samples,
           gpu ? info.adapter : info.vector_path);
    if (sighting.visible_samples != 6 * 40 || sighting.silhouette_samples != 20 * 40) fail("it should be 240 of 800");
}

enum { AGENTS = 16, STEPS = 400 };

static float squared_distance(const float a[3], const float b[3]) { return (a[0] - b[0]) * (a[0] - b[0]) + (a[2] - b[2]) * (a[2] - b[2]); }

/* Two rows that face each other change places. */
static void crowd(seeway_context context) {
    const float radius = 0.3f, least_distance = 0.95f * 2 * radius, arrived = 0.5f;
    seeway_agent agents[AGENTS];
    seeway_motion motions[AGENTS];
    for (int i = 0; i < AGENTS; ++i) {
        const float x = i % 2 ? 4 : -4, z = (float)(i - i % 2);
        agents[i] = (seeway_agent){
            .id = (uint64_t)i + 1, .position = {x, 0, z}, .goal = {-x, 0, z}, .radius = radius, .max_speed = 1.5f, .flags = SEEWAY_AGENT_SEEKS};
    }
    seeway_crowd people = 0;
    MUST(seeway_crowd_create, context, NULL, &people);
    for (int done = 0; done < STEPS; ++done) {
        const seeway_step step = {.struct_size = sizeof step, .dt = 0.05f, .agents = ROWS(agents, AGENTS)};
        seeway_step_results results = {.struct_size = sizeof results, .motions = ROOM(motions, AGENTS)};
        MUST(rvo_step, people, &step, &results);
        for (int i = 0; i < AGENTS; ++i) {
            for (int axis = 0; axis < 3; ++axis) {
                agents[i].position[axis] = motions[i].position[axis];
                agents[i].velocity[axis] = motions[i].velocity[axis];
            }
            for (int other = 0; other < i; ++other) {
                if (squared_distance(agents[i].position, agents[other].position) < least_distance * least_distance) fail("two agents overlap");
            }
        }
    }
    for (int i = 0; i < AGENTS; ++i) {
        if (!(squared_distance(agents[i].position, agents[i].goal) < arrived * arrived)) fail("an agent did not reach its goal");
    }
    printf("Crowd: %d agents passed each other, and arrived\n", AGENTS);
}

int main(int count, char **arguments) {
    if (count != 2 || arguments[1][0] == '-') {
        (void)fprintf(stderr, "Usage: seeway-selftest LIBRARY\nGive the path of the library's file, such as lib/libseeway.so.\n");
        return 2;
    }
    library = open_library(arguments[1]);
    if (!library) fail(loading_error());

    seeway_context context = 0;
    MUST(seeway_context_create, NULL, &context);
    sight(context, SEEWAY_BACKEND_CPU); /* AUTO starts there. */
    crowd(context);
    MUST(seeway_context_destroy, context);
    (void)fflush(stdout); /* A driver can take long to start. */

    const seeway_options options = {.struct_size = sizeof options, .backend = SEEWAY_BACKEND_GPU};
    const seeway_status status = CALL(seeway_context_create, &options, &context);
    if (status == SEEWAY_ERROR_NO_GPU) {
        printf("GPU: none, so games will use the CPU (%s)\n", last_error());
    } else {
        check(status);
        sight(context, options.backend);
        MUST(seeway_context_destroy, context);
    }
    printf("PASSED\n");
    return 0;
}
