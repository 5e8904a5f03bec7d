/* One of each thing that has a handle, and a hash of all that the library can tell of them. */
#ifndef WORLD_H
#define WORLD_H

#include "examples.h"

struct world {
    seeway_context context; /* Stays, while a call that makes a context replaces the one in handles. */
    uint64_t handles[KINDS];
};

static void mix(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; ++i) *hash = (*hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3 + 1;
}

/* Room for the rows of up to four outputs. */
static seeway_out room(int which, size_t item_size) {
    static uint64_t words[4][4096];
    return (seeway_out){.data = words[which], .capacity = sizeof words[0] / item_size, .item_size = item_size};
}

static void mix_rows(uint64_t *hash, seeway_status status, const seeway_out *rows) {
    mix(hash, &status, sizeof status);
    if (status == SEEWAY_OK) mix(hash, rows->data, (size_t)rows->count * rows->item_size);
}

static void mix_results(uint64_t *hash, seeway_context context, seeway_ticket ticket) {
    seeway_sight_results results = {
        .struct_size = sizeof results, .sightings = room(0, sizeof(seeway_sighting)), .served = room(1, sizeof(seeway_observer)),
        .exposures = room(2, sizeof(seeway_exposure)), .place_sightings = room(3, sizeof(seeway_sighting))};
    seeway_status status = perception_wait(context, ticket, 60000);
    if (status == SEEWAY_OK) status = perception_poll(context, ticket, &results);
    mix_rows(hash, status, &results.sightings);
    mix_rows(hash, status, &results.served);
    mix_rows(hash, status, &results.exposures);
    mix_rows(hash, status, &results.place_sightings);
}

/* It changes nothing that a second look would show. A handle that has ended counts by its status. */
static uint64_t state_of(const struct world *world) {
    const uint64_t *h = world->handles;
    const seeway_instance probe = {.id = 9, .mesh = h[MESH], .body = 9, .transform = {1, 0, 0, 0, 1, 0, 0, 0, 1, -4, -3, -6}};
    const seeway_sight_batch look = batch_of(ONE(observers[1]));
    uint64_t hash = (uint64_t)seeway_instances_set(h[CONTEXT], &ONE(probe));
    seeway_ticket ticket = 0;
    if (perception_submit(h[CONTEXT], &look, &ticket) == SEEWAY_OK) mix_results(&hash, h[CONTEXT], ticket);

    seeway_out samples = room(0, sizeof(seeway_sample)), bytes = room(0, 1);
    seeway_choice choice = {.struct_size = sizeof choice, .candidates = room(0, sizeof(seeway_candidate))};
    hash += (uint64_t)perception_wait(h[CONTEXT], h[TICKET], 60000);
    mix_rows(&hash, perception_explain(h[CONTEXT], h[TICKET], &samples), &samples);
    mix_rows(&hash, seeway_awareness_save(h[AWARENESS], &bytes), &bytes);
    mix_rows(&hash, seeway_crowd_save(h[CROWD], &bytes), &bytes);
    mix_rows(&hash, seeway_crowd_explain(h[CROWD], 1, &choice), &choice.candidates);
    return hash;
}

static void update_with(seeway_awareness awareness, seeway_stimulus stimulus) {
    seeway_update_results results = {.struct_size = sizeof results, .events = room(0, sizeof(seeway_memory))};
    OK(seeway_awareness_update(awareness, &(seeway_update){.struct_size = sizeof update, .stimuli = ONE(stimulus)}, &results));
}

static struct world open_world(const char *backend) {
    struct world world = {open_context(backend), {0}};
    uint64_t *h = world.handles;
    h[CONTEXT] = world.context;

    seeway_mesh_source door = door_source();
    door.joints = source.joints;
    door.weights = source.weights;
    h[MESH] = place_door(h[CONTEXT], door);
    seeway_instance near = {.id = 1, .mesh = h[MESH], .body = 1, .transform = {1, 0, 0, 0, 0.5f, 0, 0, 0, 0.25f, 5, 0, -4}};
    OK(seeway_instances_set(h[CONTEXT], &ONE(near)));
    seeway_sight_batch first = batch;
    first.ambient_light = 1;
    OK(perception_submit(h[CONTEXT], &first, &h[TICKET]));
    OK(perception_wait(h[CONTEXT], h[TICKET], 60000));

    OK(seeway_awareness_create(h[CONTEXT], NULL, &h[AWARENESS]));
    update_with(h[AWARENESS], (seeway_stimulus){.observer = 1, .body = 1, .level = 0.5f});

    OK(seeway_crowd_create(h[CONTEXT], NULL, &h[CROWD]));
    OK(seeway_walls_set(h[CROWD], &ONE(((seeway_wall){.id = 1, .from = {-5, 0, 3}, .to = {5, 0, 3}}))));
    const seeway_agent met[2] = {agents[0], {.id = 3, .radius = 0.25f, .priority = 1}};
    seeway_step_results results = {.struct_size = sizeof results, .motions = room(0, sizeof(seeway_motion))};
    OK(rvo_step(h[CROWD], &(seeway_step){sizeof step, 0.125f, ALL(met)}, &results));
    return world;
}

/* Returns its last state, with the results of its ticket. */
static uint64_t close_world(struct world *world) {
    uint64_t hash = state_of(world);
    mix_results(&hash, world->handles[CONTEXT], world->handles[TICKET]);
    (void)seeway_context_destroy(world->handles[CONTEXT]); /* The call may have ended it. */
    (void)seeway_context_destroy(world->context);
    return hash;
}

#endif
