/* Runs so many GPU batches and contexts, and worlds in both, in ten rounds, each context on a thread of its own.
 * After each round it prints the resident KiB, the KiB from malloc, the threads and the open files. */
#include <malloc.h>

#include "process.h"
#include "shapes.h"

enum { ROUNDS = 10, IN_FLIGHT = 4 };

/* An eye, a body, an agent and a query come, each with a new id, and those of two frames ago go.
 * Returns how many bodies were newly seen. */
static int play_frame(seeway_world world, uint64_t id) {
    const seeway_eye guard = {.id = id, .forward = {0, 0, -1}, .width = 16, .height = 16};
    const seeway_stimulus noise = {.observer = id, .body = id, .level = 1};
    const seeway_place place = {.position = {0, 0, -10}};
    const uint64_t old = id - 2;
    OK(seeway_world_remove_eyes(world, &ONE(old)));
    OK(seeway_world_forget_bodies(world, &ONE(old)));
    OK(seeway_world_cancel(world, old));
    if (id % 8 == 1) OK(seeway_world_ask(world, &(seeway_query){sizeof(seeway_query), .id = id, .places = ONE(place)}));
    OK(seeway_world_look(world, &(seeway_frame){sizeof(seeway_frame), 0.1f, .eyes = ONE(guard), .stimuli = ONE(noise)}));

    const seeway_agent agent = {.id = id, .radius = 0.5f, .max_speed = 2, .flags = SEEWAY_AGENT_SEEKS, .goal = {9}};
    seeway_motion motions[1];
    OK(seeway_world_step(world, &(seeway_step){sizeof(seeway_step), 0.1f, ONE(agent)}, &(seeway_step_results){sizeof(seeway_step_results), .motions = ROOM(motions)}));

    seeway_event events[16];
    seeway_out out = ROOM(events);
    OK(seeway_world_events(world, &out));
    int seen = 0;
    for (uint32_t i = 0; i < out.count; ++i) {
        ASSERT(events[i].kind != SEEWAY_EVENT_REFUSED);
        seen += events[i].kind == SEEWAY_EVENT_SEEN;
    }
    return seen;
}

static void *brief_context(void *unused) {
    const seeway_context context = open_context("1");
    stretch_door(context, create_fine_door(context, 20), 1);
    seeway_crowd crowd = 0;
    OK(seeway_crowd_create(context, NULL, &crowd));
    OK(step_walkers(crowd));
    ASSERT(pixels_seen(context) == DOOR_PIXELS);
    submit(context, batch_of(ONE(eye)));
    seeway_world world = 0;
    OK(seeway_world_create(context, &(seeway_world_options){sizeof(seeway_world_options), .crowd = crowd}, &world));
    play_frame(world, 1);
    close_context(context, "1");
    return unused;
}

static void run_batches(seeway_context context, seeway_mesh door, long count) {
    const seeway_observer coarse = {.forward = {0, 0, -1}, .width = 32, .height = 32};
    const uint32_t pixels[IN_FLIGHT] = {10 * 10, 20 * 10, 30 * 10, 32 * 10};
    for (long done = 0; done < count; done += IN_FLIGHT) {
        seeway_ticket tickets[IN_FLIGHT];
        for (int i = 0; i < IN_FLIGHT; ++i) {
            stretch_door(context, door, 2 * (i + 1));
            tickets[i] = submit(context, batch_of(ONE(coarse)));
        }
        for (int i = 0; i < IN_FLIGHT; ++i) ASSERT(collect(context, tickets[i]).visible_samples == pixels[i]);
    }
}

/* Each eye sees the door in its second frame. The world's saved size shows what it keeps of those that have gone. */
static void run_frames(seeway_world world, long count) {
    static uint64_t id = 10;
    static uint32_t first_size;
    for (long i = 0; i < count; ++i) ASSERT(play_frame(world, ++id) == 1 || id == 11);
    seeway_out bytes = {.item_size = 1};
    FAILS(seeway_world_save(world, &bytes), CAPACITY, "bytes");
    if (first_size == 0) first_size = bytes.count;
    ASSERT(bytes.count == first_size);
}

int main(int count, char **arguments) {
    ASSERT(count == 3);
    const long batches = strtol(arguments[1], NULL, 10), contexts = strtol(arguments[2], NULL, 10);
    const seeway_context context = open_context("1");
    const seeway_mesh door = place_door(context, door_source());
    seeway_world world = 0;
    OK(seeway_world_create(context, &(seeway_world_options){sizeof(seeway_world_options), .latency = 1}, &world));
    for (int round = 0; round < ROUNDS; ++round) {
        for (long i = 0; i < contexts / ROUNDS; ++i) pthread_join(start_thread(brief_context, NULL), NULL);
        run_batches(context, door, batches / ROUNDS);
        run_frames(world, batches / ROUNDS / IN_FLIGHT);
        const struct mallinfo2 heap = mallinfo2();
        printf("%ld %zu %ld %ld\n", resident_kib(), (heap.uordblks + heap.hblkhd) / 1024, entries_in("/proc/self/task"), entries_in("/proc/self/fd"));
    }
    close_context(context, "1");
    return 0;
}
