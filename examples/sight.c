/* A guard watches a player who walks out from behind a wall.
 *
 *   cc -Iinclude examples/sight.c -Lbuild/lib -lseeway -Wl,-rpath,"$PWD/build/lib" -o sight
 */
#include <stdio.h>
#include <stdlib.h>

#include "seeway.h"

enum { WALL = 1, PLAYER = 2 };

static void check(seeway_status status) {
    if (status == SEEWAY_OK) return;
    (void)fprintf(stderr, "seeway: %s\n", status == SEEWAY_PENDING ? "no answer yet" : seeway_last_error());
    exit(1);
}

static void place(seeway_context context, seeway_instance instance) {
    check(seeway_instances_set(context, &(seeway_in){.data = &instance, .count = 1, .item_size = sizeof instance}));
}

int main(void) {
    seeway_context context;
    check(seeway_context_create(NULL, &context));

    const float corners[4][3] = {{-4, 0, -4}, {0, 0, -4}, {0, 3, -4}, {-4, 3, -4}};
    const uint16_t indices[6] = {0, 1, 2, 0, 2, 3};
    const seeway_mesh_source source = {
        .struct_size = sizeof source,
        .positions = {.data = corners, .count = 4, .item_size = sizeof corners[0]},
        .indices = {.data = indices, .count = 6, .item_size = sizeof indices[0]},
    };
    seeway_mesh wall, capsule;
    check(seeway_mesh_create(context, &source, &wall));
    check(seeway_mesh_create_capsule(context, 0.3f, 1.8f, &capsule));
    place(context, (seeway_instance){.id = WALL, .mesh = wall});

    const seeway_observer guard = {.position = {0, 1.6f, 0}, .forward = {0, 0, -1}};
    const seeway_sight_batch batch = {
        .struct_size = sizeof batch,
        .observers = {.data = &guard, .count = 1, .item_size = sizeof guard},
    };
    for (int frame = 0; frame < 3; ++frame) {
        const float x = (float)frame - 1;
        place(context, (seeway_instance){
            .id = PLAYER, .body = PLAYER, .mesh = capsule, .transform = {1, 0, 0, 0, 1, 0, 0, 0, 1, x, 0, -5},
        });
        seeway_ticket ticket;
        check(perception_submit(context, &batch, &ticket));

        /* A game would go on with its frame, and poll in the next. */
        check(perception_wait(context, ticket, 10000));
        seeway_sighting sightings[8];
        seeway_sight_results results = {
            .struct_size = sizeof results,
            .sightings = {.data = sightings, .capacity = 8, .item_size = sizeof sightings[0]},
        };
        check(perception_poll(context, ticket, &results));
        for (uint32_t i = 0; i < results.sightings.count; ++i) {
            printf("at x = %2.0f the guard sees %3.0f%% of the player\n", x, 100 * sightings[i].visible_fraction);
        }
    }
    check(seeway_context_destroy(context));
    return 0;
}
