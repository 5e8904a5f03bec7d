/* Three recipes in one yard: a guard that notices by degrees, a security camera, and finding cover.
 *
 *   cc -Iinclude examples/stealth.c -Lbuild/lib -lseeway -Wl,-rpath,"$PWD/build/lib" -o stealth
 */
#include <stdio.h>
#include <stdlib.h>

#include "seeway.h"

#define ROWS(array, n) {.data = (array), .count = (n), .item_size = sizeof *(array)}
#define ROOM(array) {.data = (array), .capacity = sizeof(array) / sizeof *(array), .item_size = sizeof *(array)}

enum { WALL = 1, PLAYER, GUARD, CAMERA };
enum { SCENERY = 1, INTRUDERS = 2, STAFF = 4 };

static seeway_context context;

static void check(seeway_status status) {
    if (status == SEEWAY_OK) return;
    (void)fprintf(stderr, "seeway: %s\n", status == SEEWAY_PENDING ? "no answer yet" : seeway_last_error());
    exit(1);
}

/* A game would go on with its frame, and poll in the next. */
static void ask(const seeway_sight_batch *batch, seeway_sight_results *results) {
    seeway_ticket ticket;
    check(perception_submit(context, batch, &ticket));
    check(perception_wait(context, ticket, 10000));
    check(perception_poll(context, ticket, results));
}

/* A wall 1.2 m high, and the player standing behind it. */
static void build_the_yard(void) {
    const float corners[6][3] = {{-4, 0, -6}, {1, 0, -6}, {1, 1.2f, -6}, {-4, 0, -6}, {1, 1.2f, -6}, {-4, 1.2f, -6}};
    const seeway_mesh_source source = {.struct_size = sizeof source, .positions = ROWS(corners, 6)};
    seeway_instance yard[2] = {
        {.id = WALL, .layers = SCENERY},
        {.id = PLAYER, .body = PLAYER, .layers = INTRUDERS, .transform = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, -7}},
    };
    check(seeway_mesh_create(context, &source, &yard[0].mesh));
    check(seeway_mesh_create_capsule(context, 0.3f, 1.8f, &yard[1].mesh));
    check(seeway_instances_set(context, &(seeway_in)ROWS(yard, 2)));
}

static const seeway_observer guard = {
    .id = GUARD, .body = GUARD, .target_layers = INTRUDERS, .ignored_layers = STAFF,
    .position = {0, 1.6f, 0}, .forward = {0, 0, -1}, .fov_x = 2.8f, .fov_y = 1.6f,
    .max_range = 30, .rays_per_target = 512,
};

static const seeway_observer camera = {
    .id = CAMERA, .target_layers = INTRUDERS,
    .position = {6, 4, -7}, .forward = {-2, -1, 0}, .fov_x = 1.0f, .fov_y = 0.75f,
    .width = 160, .height = 120,
};

static void keep_watch(void) {
    const seeway_light lamp = {.position = {2, 3, -5}, .intensity = 1.5f, .range = 10};
    seeway_awareness awareness;
    check(seeway_awareness_create(context, NULL, &awareness));
    for (int frame = 0; frame < 100; ++frame) {
        const seeway_sight_batch batch = {
            .struct_size = sizeof batch, .observers = ROWS(&guard, 1),
            .ambient_light = 0.1f, .lights = ROWS(&lamp, 1), .awareness = awareness, .max_rays = 20000,
        };
        seeway_sighting sightings[16];
        seeway_observer served[16];
        seeway_sight_results seen = {.struct_size = sizeof seen, .sightings = ROOM(sightings), .served = ROOM(served)};
        ask(&batch, &seen);

        const seeway_update update = {
            .struct_size = sizeof update, .dt = 0.1f,
            .served = ROWS(served, seen.served.count), .sightings = ROWS(sightings, seen.sightings.count),
        };
        seeway_memory events[16];
        seeway_update_results told = {.struct_size = sizeof told, .events = ROOM(events)};
        check(seeway_awareness_update(awareness, &update, &told));
        for (uint32_t i = 0; i < told.events.count; ++i) {
            if (events[i].state == SEEWAY_STATE_GLIMPSED) puts("guard: who is there?");
            if (events[i].state == SEEWAY_STATE_NOTICED) puts("guard: halt!");
        }
    }
}

static void watch_the_screen(void) {
    const seeway_sight_batch batch = {.struct_size = sizeof batch, .observers = ROWS(&camera, 1)};
    seeway_sighting sightings[16];
    seeway_sight_results seen = {.struct_size = sizeof seen, .sightings = ROOM(sightings)};
    ask(&batch, &seen);
    for (uint32_t i = 0; i < seen.sightings.count; ++i) {
        if (sightings[i].visible_samples >= 100) puts("camera: someone is on the screen");
    }
}

static void find_cover(void) {
    const seeway_observer watchers[2] = {guard, camera};
    const seeway_place places[3] = {
        {.id = 1, .body = PLAYER, .layers = INTRUDERS, .position = {-1, 0, -6.5f}, .height = 1},
        {.id = 2, .body = PLAYER, .layers = INTRUDERS, .position = {-3, 0, -6.5f}, .height = 1.8f},
        {.id = 3, .body = PLAYER, .layers = INTRUDERS, .position = {8, 0, 3}, .height = 1},
    };
    const seeway_sight_batch batch = {.struct_size = sizeof batch, .observers = ROWS(watchers, 2), .places = ROWS(places, 3)};
    seeway_sighting sightings[16];
    seeway_exposure exposures[3];
    seeway_sight_results seen = {.struct_size = sizeof seen, .sightings = ROOM(sightings), .exposures = ROOM(exposures)};
    ask(&batch, &seen);
    for (int i = 0; i < 3; ++i) printf("place %d is seen by %u\n", i + 1, (unsigned)exposures[i].observers);
}

int main(void) {
    check(seeway_context_create(NULL, &context));
    build_the_yard();
    keep_watch();
    watch_the_screen();
    find_cover();
    check(seeway_context_destroy(context));
    return 0;
}
