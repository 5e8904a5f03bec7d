/* One of each thing that has a handle, and a hash of all that the library can tell of them. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include "examples.h"

struct fixture {
    seeway_context context; /* Stays, while a call that makes a context replaces the one in handles. */
    uint64_t handles[KINDS];
};

static void mix(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; ++i) *hash = (*hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3 + 1;
}

enum { MOST_OUTPUTS = 6 }; /* Of one call. */

static seeway_out room(int which, size_t item_size) {
    static uint64_t words[MOST_OUTPUTS][4096];
    return (seeway_out){.data = words[which], .capacity = sizeof words[0] / item_size, .item_size = item_size};
}

static void mix_rows(uint64_t *hash, seeway_status status, const seeway_out *rows) {
    mix(hash, &status, sizeof status);
    if (status == SEEWAY_OK) mix(hash, rows->data, (size_t)rows->count * rows->item_size);
}

static void mix_results(uint64_t *hash, seeway_context context, seeway_ticket ticket) {
    seeway_sight_results results = {
        .struct_size = sizeof results, .sightings = room(0, sizeof(seeway_sighting)), .served = room(1, sizeof(seeway_observer)),
        .exposures = room(2, sizeof(seeway_exposure)), .place_sightings = room(3, sizeof(seeway_sighting)),
        .hits = room(4, sizeof(seeway_hit)), .cells = room(5, 1)};
    seeway_status status = perception_wait(context, ticket, 60000);
    if (status == SEEWAY_OK) status = perception_poll(context, ticket, &results);
    mix_rows(hash, status, &results.sightings);
    mix_rows(hash, status, &results.served);
    mix_rows(hash, status, &results.exposures);
    mix_rows(hash, status, &results.place_sightings);
    mix_rows(hash, status, &results.hits);
    mix_rows(hash, status, &results.cells);
}

/* A query that is answered says so by asking for more room, and stays open. */
static void mix_world(uint64_t *hash, seeway_world world) {
    seeway_out bytes = room(0, 1), cone = room(0, sizeof(float[3])), cells = room(0, sizeof(seeway_fog_cell));
    seeway_out no_room = {.item_size = sizeof(seeway_exposure)}, no_hits = {.item_size = sizeof(seeway_hit)};
    mix_rows(hash, seeway_world_save(world, &bytes), &bytes);
    mix_rows(hash, seeway_world_read_cone(world, cones[0].id, &cone), &cone);
    mix_rows(hash, seeway_world_read_fog(world, fog.id, &cells), &cells);
    const seeway_status statuses[] = {
        seeway_world_step_due(world, step.dt), seeway_world_answer(world, 1, &no_room), seeway_world_answer(world, query.id, &no_room),
        seeway_world_answer_rays(world, ANSWERED_RAYS, &no_hits)};
    mix(hash, statuses, sizeof statuses);
}

/* What shows only by using a world up: its waiting events, and what its open batches and queries come to. */
static void mix_future(uint64_t *hash, seeway_world world) {
    for (int i = 0; i < 3; ++i) {
        seeway_out events = room(0, sizeof(seeway_event));
        mix_rows(hash, seeway_world_events(world, &events), &events);
        (void)seeway_world_look(world, &(seeway_frame){.struct_size = sizeof frame});
    }
    seeway_out exposures = room(0, sizeof(seeway_exposure)), hits = room(0, sizeof(seeway_hit));
    mix_rows(hash, seeway_world_answer(world, query.id, &exposures), &exposures);
    mix_rows(hash, seeway_world_answer_rays(world, ray_query.id, &hits), &hits);
    mix_world(hash, world);
}

/* It changes nothing that a second look would show. A handle that has ended counts by its status. */
static uint64_t state_of(const struct fixture *fixture) {
    const uint64_t *h = fixture->handles;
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
    mix_world(&hash, h[WORLD]);
    return hash;
}

static void update_with(seeway_awareness awareness, seeway_stimulus stimulus) {
    seeway_update_results results = {.struct_size = sizeof results, .events = room(0, sizeof(seeway_memory))};
    OK(seeway_awareness_update(awareness, &(seeway_update){.struct_size = sizeof update, .stimuli = ONE(stimulus)}, &results));
}

/* Eye 1 sees and knows body 1, and cone 1 and fog 1 are drawn. Query 1 and one of rays are answered, events wait,
 * a batch is done, and no short step is due. */
static seeway_world open_world(seeway_context context) {
    seeway_world world = 0;
    OK(seeway_world_create(context, &(seeway_world_options){sizeof world_options, .latency = 1, .crowd_rate = 2}, &world));
    OK(seeway_world_ask(world, &(seeway_query){sizeof query, .id = 1, .places = ALL(places)}));
    OK(seeway_world_ask(world, &(seeway_query){sizeof query, .id = ANSWERED_RAYS, .rays = ALL(rays)}));
    OK(seeway_world_set_fog(world, &(seeway_fog){sizeof fog, .id = fog.id, SQUARE(3)}));
    const seeway_eye first = {.id = 1, .forward = {0, 0, -1}, .width = 24, .height = 16, .flags = SEEWAY_EYE_EXPLAINED | SEEWAY_EYE_EXACT};
    for (int i = 0; i < 3; ++i) OK(seeway_world_look(world, &(seeway_frame){sizeof frame, 0.125f, .eyes = ONE(first), .cones = ONE(cones[0])}));
    OK(seeway_world_wait(world, 60000));
    seeway_step_results results = {.struct_size = sizeof results, .motions = room(0, sizeof(seeway_motion))};
    OK(seeway_world_step(world, &(seeway_step){sizeof step, step.dt, ONE(agents[0])}, &results));
    return world;
}

static struct fixture open_fixture(const char *backend) {
    struct fixture fixture = {open_context(backend), {0}};
    uint64_t *h = fixture.handles;
    h[CONTEXT] = fixture.context;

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
    OK(seeway_region_set(h[CROWD], &(seeway_region){.struct_size = sizeof region, .id = 1, .positions = region.positions, .indices = region.indices}));
    OK(seeway_links_set(h[CROWD], &ONE(((seeway_link){.id = 1, .to = {0, 0, 2}}))));
    seeway_agent met[2] = {agents[0], {.id = 3, .radius = 0.25f, .priority = 1}};
    met[0].flags = SEEWAY_AGENT_NAVIGATES, met[0].goal[0] = 2;
    seeway_step_results results = {.struct_size = sizeof results, .motions = room(0, sizeof(seeway_motion))};
    OK(rvo_step(h[CROWD], &(seeway_step){sizeof step, 0.125f, ALL(met)}, &results));

    h[WORLD] = open_world(h[CONTEXT]);
    return fixture;
}

/* Returns its last state, with the results of its ticket and what its world goes on to do. */
static uint64_t close_fixture(struct fixture *fixture) {
    uint64_t hash = state_of(fixture);
    mix_results(&hash, fixture->handles[CONTEXT], fixture->handles[TICKET]);
    mix_future(&hash, fixture->handles[WORLD]);
    (void)seeway_context_destroy(fixture->handles[CONTEXT]); /* The call may have ended it. */
    (void)seeway_context_destroy(fixture->context);
    return hash;
}

#endif
