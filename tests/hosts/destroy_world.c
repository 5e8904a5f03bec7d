/* A world, or its context, is destroyed while other threads look, wait, step, and change the world's crowd.
 * Every call succeeds until then, and every thread is told that it has ended. */
#include "process.h"
#include "shapes.h"

static seeway_context context;
static seeway_world world;
static seeway_crowd crowds[2];
static atomic_int warm, seen, destroyed;
static atomic_bool may_destroy;

static seeway_status look(void) {
    const seeway_eye close = {.id = 1, .position = {0, 0, -60}, .forward = {0, 0, -1}, .width = 128, .height = 128};
    return seeway_world_look(world, &(seeway_frame){sizeof(seeway_frame), 0.01f, .eyes = ONE(close)});
}

static seeway_status wait_for_batch(void) { return seeway_world_wait(world, UINT32_MAX); }

static seeway_status take_events(void) {
    seeway_event events[4];
    seeway_out out = ROOM(events);
    const seeway_status status = seeway_world_events(world, &out);
    for (uint32_t i = 0; status == SEEWAY_OK && i < out.count; ++i) seen += events[i].kind == SEEWAY_EVENT_SEEN;
    return status;
}

static seeway_status step(void) {
    const seeway_agent agent = {.velocity = {1}, .preferred_velocity = {1}, .radius = 0.5f, .max_speed = 2};
    seeway_motion motions[1];
    seeway_step_results results = {.struct_size = sizeof results, .motions = ROOM(motions)};
    const seeway_status status = seeway_world_step(world, &(seeway_step){sizeof(seeway_step), 0.1f, ONE(agent)}, &results);
    ASSERT(status != SEEWAY_OK || fabsf(motions[0].velocity[0] - 1) < 1e-3f);
    return status;
}

/* It also takes the latency in turns: with one, a look waits while it holds the world. */
static seeway_status change_crowd(void) {
    static uint32_t turn;
    ++turn;
    const seeway_status status = step_walkers(crowds[turn % 2]);
    if (status != SEEWAY_OK) return status;
    return seeway_world_configure(world, &(seeway_world_options){sizeof(seeway_world_options), .latency = turn / 2 % 2, .crowd = crowds[turn % 2]});
}

static seeway_status (*const calls[])(void) = {look, look, wait_for_batch, wait_for_batch, take_events, step, change_crowd};
enum { CALLERS = sizeof calls / sizeof calls[0], DESTROYERS = 2 };

static void *repeat(void *which) {
    seeway_status (*const call)(void) = *(seeway_status(*const *)(void))which;
    seeway_status status = call();
    OK(status);
    for (++warm; status == SEEWAY_OK; status = call()) sched_yield();
    ASSERT(status == SEEWAY_ERROR_HANDLE);
    return NULL;
}

static void *destroy(void *unused) {
    while (!may_destroy) usleep(100);
    const seeway_status status = seeway_world_destroy(world);
    ASSERT(status == SEEWAY_OK || status == SEEWAY_ERROR_HANDLE);
    destroyed += status == SEEWAY_OK;
    return unused;
}

static void run_round(const char *backend, unsigned round) {
    context = open_context(backend);
    place_door(context, door_source());
    for (int i = 0; i < 2; ++i) OK(seeway_crowd_create(context, NULL, &crowds[i]));
    OK(seeway_world_create(context, NULL, &world));
    warm = seen = destroyed = 0;
    may_destroy = false;

    pthread_t threads[CALLERS + DESTROYERS];
    for (int i = 0; i < CALLERS; ++i) threads[i] = start_thread(repeat, (void *)&calls[i]);
    for (int i = 0; i < DESTROYERS; ++i) threads[CALLERS + i] = start_thread(destroy, NULL);
    while (warm < CALLERS || seen == 0) usleep(100);
    usleep(round * 500);

    const bool by_context = round % 2;
    if (by_context) close_context(context, backend);
    may_destroy = true;
    for (int i = 0; i < CALLERS + DESTROYERS; ++i) pthread_join(threads[i], NULL);
    ASSERT(seen == 1 && destroyed == !by_context);
    if (by_context) return;
    ASSERT(pixels_seen(context) == DOOR_PIXELS);
    close_context(context, backend);
}

int main(int count, char **arguments) {
    ASSERT(count == 2);
    for (unsigned round = 0; round < 10; ++round) run_round(arguments[1], round);
    return 0;
}
