/* A guard by a wall hears a step, tests two lines of fire, and lifts the fog around him.
 *
 *   cc -Iinclude examples/senses.c -Lbuild/lib -lseeway -Wl,-rpath,"$PWD/build/lib" -o senses
 */
#include <stdio.h>
#include <stdlib.h>

#include "seeway.h"

#define ROWS(rows, number) {.data = (rows), .count = (number), .item_size = sizeof *(rows)}
#define ROOM(rows) {.data = (rows), .capacity = sizeof(rows) / sizeof *(rows), .item_size = sizeof *(rows)}

enum { GUARD = 1, PLAYER, SIDE = 32 };

static void check(seeway_status status) {
    if (status >= 0) return;
    (void)fprintf(stderr, "seeway: %s\n", seeway_last_error());
    exit(1);
}

static void build_wall(seeway_context context) {
    static const float corners[6][3] = {{-4, 0, -4}, {4, 0, -4}, {4, 3, -4}, {-4, 0, -4}, {4, 3, -4}, {-4, 3, -4}};
    seeway_instance wall = {.id = 1};
    check(seeway_mesh_create(context, &(seeway_mesh_source){.struct_size = sizeof(seeway_mesh_source), .positions = ROWS(corners, 6)}, &wall.mesh));
    check(seeway_instances_set(context, &(seeway_in)ROWS(&wall, 1)));
}

static void act_on(seeway_world world, const seeway_event *event) {
    if (event->kind == SEEWAY_EVENT_HEARD) printf("He hears a step, at a loudness of %.2f\n", event->amount);
    if (event->kind == SEEWAY_EVENT_GLIMPSED) printf("He turns to look at z = %.0f\n", event->position[2]);
    if (event->kind == SEEWAY_EVENT_ANSWERED) {
        seeway_hit hits[2];
        check(seeway_world_answer_rays(world, event->subject, &(seeway_out)ROOM(hits)));
        printf("He can shoot %.0f m ahead, and %.0f m aside\n", hits[0].distance, hits[1].distance);
    }
    if (event->kind == SEEWAY_EVENT_REDRAWN) {
        static seeway_fog_cell cells[SIDE * SIDE];
        int seen = 0;
        check(seeway_world_read_fog(world, event->subject, &(seeway_out)ROOM(cells)));
        for (int i = 0; i < SIDE * SIDE; ++i) seen += cells[i].seen > 127;
        printf("He sees %d points of the map\n", seen);
    }
}

int main(void) {
    seeway_context context;
    seeway_world world;
    check(seeway_context_create(NULL, &context));
    check(seeway_world_create(context, &(seeway_world_options){.struct_size = sizeof(seeway_world_options), .latency = 1}, &world));
    build_wall(context);

    const seeway_fog fog = {
        .struct_size = sizeof fog, .id = 1, .columns = SIDE, .rows = SIDE,
        .origin = {-15.5f, 0.5f, -15.5f}, .column_step = {1, 0, 0}, .row_step = {0, 0, 1},
    };
    check(seeway_world_set_fog(world, &fog));

    const seeway_ray shots[2] = {{.from = {0, 1.6f, 0}, .to = {0, 1.6f, -9}}, {.from = {0, 1.6f, 0}, .to = {9, 1.6f, 0}}};
    check(seeway_world_ask(world, &(seeway_query){.struct_size = sizeof(seeway_query), .id = 1, .rays = ROWS(shots, 2)}));

    const seeway_eye guard = {.id = GUARD, .position = {0, 1.6f, 0}, .forward = {0, 0, -1}, .fov_x = 7, .fov_y = 4};
    const seeway_ear ear = {.id = GUARD, .eye = GUARD, .position = {0, 1.6f, 0}};
    const seeway_noise step = {.source = PLAYER, .body = PLAYER, .position = {0, 0, 3}, .range = 12};
    for (uint32_t frame = 0; frame < 2; ++frame) {
        const seeway_frame senses = {.struct_size = sizeof senses, .dt = 1 / 60.0f, .eyes = ROWS(&guard, 1), .ears = ROWS(&ear, 1), .noises = ROWS(&step, frame == 0)};
        check(seeway_world_look(world, &senses));
        seeway_event events[8];
        seeway_out taken = ROOM(events);
        check(seeway_world_events(world, &taken));
        for (uint32_t i = 0; i < taken.count; ++i) act_on(world, &events[i]);
    }
    check(seeway_context_destroy(context));
    return 0;
}
