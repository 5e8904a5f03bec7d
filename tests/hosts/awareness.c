/* Awareness: a guard's events from real batches, saved games, and wrong calls that change nothing. */
#include <stddef.h>

#include "host.h"

enum { MOST = 8, SAVED_ROOM = 1024 };

static const seeway_sighting whole = {.observer = 5, .body = 1, .visible_fraction = 1, .light = 1, .distance = 2,
                                      .point = {0, 0, -2}, .center = {0, 0, -2.25f}, .size = 0.25f};

static seeway_update frame_of(float dt, seeway_in served, seeway_in sightings) {
    return (seeway_update){.struct_size = sizeof(seeway_update), .dt = dt, .served = served, .sightings = sightings};
}

/* The states that an update enters, as decimal digits. */
static uint32_t states_after(seeway_awareness awareness, seeway_update update) {
    seeway_memory events[MOST];
    seeway_update_results results = {.struct_size = sizeof results, .events = ROOM(events)};
    OK(seeway_awareness_update(awareness, &update, &results));
    uint32_t states = 0;
    for (uint32_t i = 0; i < results.events.count; ++i) states = states * 10 + events[i].state;
    return states;
}

/* The only memory, or zeros. */
static seeway_memory memory_of(seeway_awareness awareness) {
    seeway_memory memories[1] = {{0}};
    seeway_out out = ROOM(memories);
    OK(seeway_awareness_memories(awareness, &out));
    ASSERT(out.count == (memories[0].body != 0));
    return memories[0];
}

static void a_removed_body_is_lost_and_forgotten(seeway_context context) {
    const seeway_awareness_options options = {.struct_size = sizeof options, .near_distance = 100};
    seeway_awareness awareness = 0;
    OK(seeway_awareness_create(context, &options, &awareness));
    place_door(context, door_source());
    seeway_sight_batch batch = batch_of(ONE(eye));
    batch.ambient_light = 1;
    const seeway_sighting door = collect(context, submit(context, batch));
    ASSERT(states_after(awareness, frame_of(0.2f, ONE(eye), ONE(door))) == SEEWAY_STATE_GLIMPSED);
    ASSERT(states_after(awareness, frame_of(0.25f, (seeway_in){0}, (seeway_in){0})) == 0);
    ASSERT(states_after(awareness, frame_of(0.1f, (seeway_in){0}, (seeway_in){0})) == SEEWAY_STATE_NOTICED);
    ASSERT(memory_of(awareness).flags == SEEWAY_MEMORY_IN_SIGHT);

    OK(seeway_instances_remove(context, &ONE(door.body)));
    ASSERT(collect(context, submit(context, batch)).body == 0);
    ASSERT(states_after(awareness, frame_of(1.5f, ONE(eye), (seeway_in){0})) == SEEWAY_STATE_LOST);
    const seeway_memory last = memory_of(awareness);
    ASSERT(last.observer == eye.id && last.flags == 0 && fabsf(last.level - 0.9f) < 1e-6f);
    ASSERT(fabsf(last.position[2] + 64) < 0.01f && fabs(last.time - 0.2) < 1e-6);
    ASSERT(states_after(awareness, frame_of(10, (seeway_in){0}, (seeway_in){0})) == SEEWAY_STATE_FORGOTTEN);
    ASSERT(memory_of(awareness).body == 0);
    OK(seeway_awareness_destroy(awareness));
}

/* docs/awareness.md quotes the body of this loop. */
static void the_manuals_frame_notices(seeway_context context) {
    const seeway_awareness_options options = {.struct_size = sizeof options, .near_distance = 100};
    seeway_awareness awareness = 0;
    OK(seeway_awareness_create(context, &options, &awareness));
    place_door(context, door_source());
    seeway_sight_batch batch = batch_of(ONE(eye));
    seeway_observer served[1];
    seeway_sighting sightings[1];
    seeway_memory events[MOST];
    seeway_sight_results results = {.struct_size = sizeof results, .sightings = ROOM(sightings), .served = ROOM(served)};
    seeway_update_results outcome = {.struct_size = sizeof outcome, .events = ROOM(events)};
    seeway_ticket ticket = 0;
    const float dt = 0.1f;
    uint32_t states = 0;
    for (int frame = 0; frame < 10; ++frame) {
        seeway_update update = {.struct_size = sizeof update, .dt = dt};
        if (ticket && perception_poll(context, ticket, &results) == SEEWAY_OK) {
            ticket = 0;
            update.served = (seeway_in){.data = served, .count = results.served.count, .item_size = sizeof *served};
            update.sightings = (seeway_in){.data = sightings, .count = results.sightings.count, .item_size = sizeof *sightings};
        }
        seeway_awareness_update(awareness, &update, &outcome); /* outcome.events has what changed. */

        batch.awareness = awareness;
        batch.max_rays = 20000;
        batch.ambient_light = 1; /* A batch with no light is dark, and guards are ten times slower. */
        if (!ticket) perception_submit(context, &batch, &ticket);

        for (uint32_t i = 0; i < outcome.events.count; ++i) states = states * 10 + events[i].state;
        OK(perception_wait(context, ticket, 60000));
    }
    ASSERT(states == SEEWAY_STATE_GLIMPSED * 10 + SEEWAY_STATE_NOTICED);
    OK(perception_cancel(context, ticket));
    OK(seeway_awareness_destroy(awareness));
}

static void an_alarmed_guard_goes_first(seeway_context context, const char *backend) {
    seeway_sight_batch batch = batch_of(ONE(eye));
    const seeway_context other = open_context(backend);
    seeway_ticket ticket = 0;
    OK(seeway_awareness_create(context, NULL, &batch.awareness));
    FAILS(perception_submit(other, &batch, &ticket), HANDLE, "another context");
    OK(seeway_context_destroy(other));

    seeway_observer eyes[3] = {eye, eye, eye}, served[3];
    for (uint64_t i = 0; i < 3; ++i) eyes[i].id = i;
    const seeway_stimulus shout = {.observer = 2, .body = 1, .level = 0.5f};
    const seeway_update update = {.struct_size = sizeof update, .stimuli = ONE(shout)};
    ASSERT(states_after(batch.awareness, update) == SEEWAY_STATE_GLIMPSED);
    place_door(context, door_source());
    batch.observers = ALL(eyes);
    batch.max_rays = DOOR_PIXELS;
    const uint64_t turns[4] = {2, 0, 2, 1};
    for (int i = 0; i < 4; ++i) {
        seeway_sighting sightings[3];
        seeway_sight_results results = {.struct_size = sizeof results, .sightings = ROOM(sightings), .served = ROOM(served)};
        ticket = submit(context, batch);
        if (i == 3) OK(seeway_awareness_destroy(batch.awareness)); /* The batch still has it. */
        OK(perception_wait(context, ticket, 60000));
        OK(perception_poll(context, ticket, &results));
        ASSERT(results.served.count == 1 && served[0].id == turns[i] && results.rays <= batch.max_rays);
    }
}

static void wrong_updates(seeway_awareness awareness) {
    seeway_observer eyes[2];
    seeway_sighting seen;
    seeway_stimulus noise;
    seeway_memory events[2] = {{0}};
    seeway_update u = frame_of(1, ONE(eye), ONE(whole));
    const seeway_update_results room = {.struct_size = sizeof room, .events = ROOM(events)};
    seeway_update_results r = room;
    FAILS(seeway_awareness_update(awareness, NULL, &r), ARGUMENT, "update is NULL");
    FAILS(seeway_awareness_update(awareness, &u, NULL), ARGUMENT, "results is NULL");
#define WITH(change, kind, text)                                                                                  \
    (eyes[0] = eyes[1] = eye, eyes[1].id = 6, seen = whole, noise = (seeway_stimulus){0}, r = room,               \
     u = frame_of(1, ALL(eyes), ONE(seen)), u.stimuli = ONE(noise), change,                                       \
     FAILS(seeway_awareness_update(awareness, &u, &r), kind, text))
    WITH(u.dt = -1, ARGUMENT, "update.dt");
    WITH(eyes[1].id = eye.id, ARGUMENT, "served[1].id");
    WITH(eyes[1].alertness = -1, ARGUMENT, "served[1].alertness");
    WITH(seen.light = NAN, ARGUMENT, "sightings[0].light");
    WITH(seen.reserved = 1, ARGUMENT, "sightings[0].reserved");
    WITH(noise.level = INFINITY, ARGUMENT, "stimuli[0].level");
    WITH(u.stimuli.count = SEEWAY_MAX_MEMORIES + 1, LIMIT, "stimuli.count");
    WITH(r.reserved = 1, ARGUMENT, "results.reserved");
    WITH(r.events.item_size = 8, ARGUMENT, "results.events.item_size");
    WITH(r.events.capacity = 1, CAPACITY, "results.events.capacity is 1");
    ASSERT(r.events.count == 2 && events[0].body == 0 && memory_of(awareness).body == 0);

    r = room;
    OK(seeway_awareness_update(awareness, &u, &r));
    ASSERT(r.time == 1 && r.events.count == 2 && events[0].state == SEEWAY_STATE_GLIMPSED && events[1].state == SEEWAY_STATE_NOTICED);
    ASSERT(events[1].position[2] == whole.center[2]);
}

static void saved_games(seeway_context context, seeway_awareness awareness) {
    uint8_t bytes[SAVED_ROOM], spaced[SAVED_ROOM][2];
    seeway_out none = {0}, out = ROOM(bytes), apart = {.data = spaced, .capacity = SAVED_ROOM, .item_size = 1, .stride = 2};
    FAILS(seeway_awareness_save(awareness, NULL), ARGUMENT, "bytes is NULL");
    FAILS(seeway_awareness_save(awareness, &none), CAPACITY, "bytes.capacity is 0");
    OK(seeway_awareness_save(awareness, &out));
    OK(seeway_awareness_save(awareness, &apart));
    ASSERT(out.count == none.count && apart.count == none.count);

    seeway_awareness loaded = 0;
    OK(seeway_awareness_create(context, NULL, &loaded));
    bytes[out.count / 2] ^= 1;
    FAILS(seeway_awareness_load(loaded, &(seeway_in){.data = bytes, .count = out.count, .item_size = 1}), FORMAT, "checksum");
    ASSERT(memory_of(loaded).body == 0);
    OK(seeway_awareness_load(loaded, &(seeway_in){.data = spaced, .count = apart.count, .item_size = 1, .stride = 2}));
    ASSERT(memory_of(loaded).state == SEEWAY_STATE_NOTICED && memory_of(loaded).time == 1);
}

int main(int count, char **arguments) {
    ASSERT(count == 2);
    const seeway_context context = open_context(arguments[1]);
    seeway_awareness awareness = 0;
    const seeway_awareness_options too_high = {.struct_size = sizeof too_high, .glimpse_level = 1};
    FAILS(seeway_awareness_create(context, &too_high, &awareness), ARGUMENT, "options.glimpse_level");
    FAILS(seeway_awareness_create(context, NULL, NULL), ARGUMENT, "awareness is NULL");
    OK(seeway_awareness_create(context, NULL, &awareness));

    a_removed_body_is_lost_and_forgotten(context);
    the_manuals_frame_notices(context);
    an_alarmed_guard_goes_first(context, arguments[1]);
    wrong_updates(awareness);
    saved_games(context, awareness);
    FAILS(seeway_awareness_memories(awareness, NULL), ARGUMENT, "memories is NULL");
    seeway_out none = {0};
    FAILS(seeway_awareness_memories(awareness, &none), CAPACITY, "memories.capacity is 0");
    ASSERT(none.count == 1);
    FAILS(seeway_awareness_remove(awareness, NULL), ARGUMENT, "observer_ids is NULL");
    OK(seeway_awareness_remove(awareness, &ONE(eye.id)));
    ASSERT(memory_of(awareness).body == 0);

    FAILS(seeway_awareness_destroy(context), HANDLE, "another kind");
    OK(seeway_context_destroy(context));
    FAILS(seeway_awareness_destroy(awareness), HANDLE, "awareness");
    return 0;
}
