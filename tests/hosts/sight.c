/* Batches and tickets. */
#include "host.h"

static void every_field_arrives(seeway_context context) {
    const seeway_observer sideways = {
        .id = 11, .body = 2, .target_layers = 1, .ignored_layers = 2,
        .position = {0, 0, -32}, .forward = {0, 0, -3}, .up = {1, 0, 0},
        .fov_x = 2 * atanf(0.5f), .fov_y = 2 * atanf(0.625f), .min_range = 31, .max_range = 99, .width = 16, .height = 8,
    };
    seeway_sight_batch batch = batch_of(ONE(sideways));
    batch.ambient_light = 0.5f;
    const seeway_sighting s = collect(context, submit(context, batch));
    ASSERT(s.observer == 11 && s.body == 1 && s.visible_samples == 64 && s.silhouette_samples == 64);
    ASSERT(s.view_fraction == 0.5f && s.visible_fraction == 1 && s.light == 0.5f && s.reserved == 0);
    ASSERT(fabsf(s.point[2] + 64) < 1e-3f && fabsf(s.distance - sqrtf(32 * 32 + 1 + 2.5f * 2.5f)) < 1e-3f);

    const float depths[4][2] = {{2, 1}, {1, 2}, {0, 2}, {1, 0}}; /* Environment and target, interleaved. */
    const seeway_depth_pair pair = {
        .observer = 3, .body = 4,
        .environment = {.data = &depths[0][0], .count = 4, .item_size = 4, .stride = 8},
        .target = {.data = &depths[0][1], .count = 4, .item_size = 4, .stride = 8},
    };
    const seeway_sighting counted = collect(context, submit(context, (seeway_sight_batch){.struct_size = sizeof batch, .depth_pairs = ONE(pair)}));
    ASSERT(counted.observer == 3 && counted.body == 4 && counted.visible_samples == 2 && counted.silhouette_samples == 3);
}

static void polling(seeway_context context) {
    const seeway_observer eyes[2] = {eye, eye};
    const seeway_ticket ticket = submit(context, batch_of(ALL(eyes)));
    struct {
        seeway_sighting known;
        uint64_t later, hosts_own;
    } rows[2] = {{.later = 1, .hosts_own = 1}, {.later = 1, .hosts_own = 1}};
    seeway_sight_results results = {.struct_size = sizeof results};
    seeway_status status = SEEWAY_PENDING;
    while (status == SEEWAY_PENDING) status = perception_poll(context, ticket, &results);
    ASSERT(status == SEEWAY_ERROR_CAPACITY && results.sightings.count == 2);
    OK(perception_wait(context, ticket, 0));

    results.sightings = (seeway_out){.data = rows, .capacity = 1, .item_size = sizeof(seeway_sighting) + 8, .stride = sizeof rows[0]};
    FAILS(perception_poll(context, ticket, &results), CAPACITY, "results.sightings.capacity is 1");
    FAILS(perception_poll(context, ticket, NULL), ARGUMENT, "results is NULL");
    ASSERT(rows[0].known.body == 0);
    results.sightings.capacity = 2;
    OK(perception_poll(context, ticket, &results));
    ASSERT(results.sightings.count == 2 && rows[1].known.visible_samples == DOOR_PIXELS && rows[1].later == 0 && rows[1].hosts_own == 1);
    FAILS(perception_poll(context, ticket, &results), HANDLE, "ticket");
    FAILS(perception_wait(context, ticket, 0), HANDLE, "ticket");
    FAILS(perception_cancel(context, ticket), HANDLE, "ticket");
}

static void sixty_four_tickets(seeway_context context) {
    const seeway_sight_batch batch = batch_of(ONE(eye));
    seeway_ticket tickets[64], extra = 7;
    for (int i = 0; i < 64; ++i) tickets[i] = submit(context, batch);
    ASSERT(perception_submit(context, &batch, &extra) == SEEWAY_BUSY && extra == 7);
    OK(perception_cancel(context, tickets[9]));
    tickets[9] = submit(context, batch);
    for (int i = 63; i >= 0; --i) ASSERT(collect(context, tickets[i]).visible_samples == DOOR_PIXELS);
}

int main(int count, char **arguments) {
    ASSERT(count == 2);
    const seeway_context context = open_context(arguments[1]), other = open_context(arguments[1]);
    place_door(context, door_source());
    every_field_arrives(context);
    polling(context);
    sixty_four_tickets(context);

    const seeway_ticket open = submit(context, batch_of(ONE(eye)));
    FAILS(perception_cancel(other, open), HANDLE, "another context");
    OK(seeway_context_destroy(context));
    FAILS(perception_wait(context, open, 0), HANDLE, "context");
    OK(seeway_context_destroy(other));
    return 0;
}
