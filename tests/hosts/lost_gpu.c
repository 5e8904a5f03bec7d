/* The mock driver fails while tickets are open. The first argument is the file that sets it off.
 * With a second, the driver has failed from the start. It runs on Windows too. */
#include "screen.h"
#include "shapes.h"

enum { TICKETS = 6 };

static struct screen screen_of(int ticket) { return (struct screen){.side = 32, .stretch = 1 + ticket % 3}; }

/* Each batch has other answers for its eye, its rays and its map, and a larger scene than the last round's, which needs new memory. */
static int round_of_batches(seeway_context context, uint32_t door_side) {
    const seeway_mesh door = create_fine_door(context, door_side);
    seeway_ticket tickets[TICKETS];
    for (int i = 0; i < TICKETS; ++i) {
        stretch_door(context, door, i + 1);
        place_screen(context, door, screen_of(i));
        seeway_sight_batch batch = batch_of(ONE(eye));
        batch.rays = rays_at(screen_of(i)), batch.maps = map_behind(screen_of(i));
        tickets[i] = submit(context, batch);
    }
    int on_the_cpu = 0;
    for (int i = 0; i < TICKETS; ++i) {
        seeway_sighting sightings[1];
        seeway_sight_results results = {.struct_size = sizeof results, .sightings = ROOM(sightings)};
        make_room_for_casts(&results);
        OK(perception_wait(context, tickets[i], 150000));
        OK(perception_poll(context, tickets[i], &results));
        ASSERT(results.sightings.count == 1 && sightings[0].visible_samples == (uint32_t)(i + 1) * DOOR_PIXELS);
        ASSERT(results.hits.count == results.cells.count);
        check_casts(&results, screen_of(i));
        on_the_cpu += results.backend == SEEWAY_BACKEND_CPU;
    }
    OK(seeway_mesh_destroy(context, door));
    return on_the_cpu;
}

static void set_off(const char *path) {
    FILE *file = fopen(path, "w");
    ASSERT(file && fclose(file) == 0);
}

static void lose_in_mid_batch(const char *trigger) {
    const seeway_context context = open_context("1"), bystander = open_context("1");
    const seeway_info before = info_of(context);
    ASSERT(strstr(before.adapter, "llvmpipe") || strstr(before.adapter, "Mesa"));
    ASSERT(!strstr(before.adapter, "0x") && round_of_batches(context, 1) == 0 && round_of_batches(bystander, 1) == 0);

    set_off(trigger);
    for (uint32_t side = 16; round_of_batches(context, side) == 0; side *= 2) ASSERT(side < 512);
    const seeway_info after = info_of(context);
    ASSERT(after.backend == SEEWAY_BACKEND_CPU && strstr(after.adapter, "lost"));
    ASSERT(round_of_batches(context, 2) == TICKETS && round_of_batches(bystander, 2) == TICKETS);
    OK(seeway_context_destroy(context));
    OK(seeway_context_destroy(bystander));
}

int main(int count, char **arguments) {
    ASSERT(count == 2 || count == 3);
    (count == 2 ? lose_in_mid_batch : set_off)(arguments[1]);

    seeway_context context = 0;
    FAILS(seeway_context_create(&(seeway_options){.struct_size = sizeof(seeway_options), .backend = SEEWAY_BACKEND_GPU}, &context), NO_GPU, "GPU");
    OK(seeway_context_create(NULL, &context));
    const seeway_info info = info_of(context);
    ASSERT(info.backend == SEEWAY_BACKEND_CPU && strstr(info.adapter, "none: ") && round_of_batches(context, 2) == TICKETS);
    OK(seeway_context_destroy(context));
    return 0;
}
