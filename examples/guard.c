/* A guard notices a player who walks into view. The game never waits for sight.
 *
 *   cc -Iinclude examples/guard.c -Lbuild/lib -lseeway -Wl,-rpath,"$PWD/build/lib" -o guard
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "seeway.h"

#define ROW(row) {.data = &(row), .count = 1, .item_size = sizeof(row)}

static void check(seeway_status status) {
    if (status >= 0) return;
    (void)fprintf(stderr, "seeway: %s\n", seeway_last_error());
    exit(1);
}

/* Stands for the rest of a game's frame. */
static void draw(void) {
    for (const clock_t end = clock() + CLOCKS_PER_SEC / 100; clock() < end;) {}
}

int main(void) {
    seeway_context context;
    seeway_world world;
    seeway_instance player = {.id = 1, .body = 1, .transform = {1, 0, 0, 0, 1, 0, 0, 0, 1, -8, 0, -5}};
    const seeway_eye guard = {.id = 1, .position = {0, 1.6f, 0}, .forward = {0, 0, -1}};
    check(seeway_context_create(NULL, &context));
    check(seeway_world_create(context, NULL, &world));
    check(seeway_mesh_create_capsule(context, 0.3f, 1.8f, &player.mesh));

    for (int noticed = 0; !noticed; draw()) {
        const float dt = 1 / 60.0f;
        if (player.transform[9] < 0) player.transform[9] += 3 * dt;
        check(seeway_instances_set(context, &(seeway_in)ROW(player)));
        check(seeway_world_look(world, &(seeway_frame){.struct_size = sizeof(seeway_frame), .dt = dt, .eyes = ROW(guard)}));

        seeway_event event;
        seeway_out events = {.data = &event, .capacity = 1, .item_size = sizeof event};
        while (seeway_world_events(world, &events) == SEEWAY_OK && events.count > 0) {
            if (event.kind == SEEWAY_EVENT_GLIMPSED) puts("Who is there?");
            if (event.kind == SEEWAY_EVENT_NOTICED) noticed = 1;
            if (event.kind == SEEWAY_EVENT_REFUSED) puts(event.reason);
        }
    }
    puts("Halt!");
    check(seeway_context_destroy(context));
    return 0;
}
