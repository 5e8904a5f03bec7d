/* Runs so many GPU batches and contexts, in ten rounds, each context on a thread of its own.
 * After each round it prints the resident KiB, the KiB from malloc, the threads and the open files. */
#include <malloc.h>

#include "process.h"
#include "shapes.h"

enum { ROUNDS = 10, IN_FLIGHT = 4 };

static void *brief_context(void *unused) {
    const seeway_context context = open_context("1");
    stretch_door(context, create_fine_door(context, 20), 1);
    seeway_crowd crowd = 0;
    OK(seeway_crowd_create(context, NULL, &crowd));
    OK(step_walkers(crowd));
    ASSERT(pixels_seen(context) == DOOR_PIXELS);
    submit(context, batch_of(ONE(eye)));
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

int main(int count, char **arguments) {
    ASSERT(count == 3);
    const long batches = strtol(arguments[1], NULL, 10), contexts = strtol(arguments[2], NULL, 10);
    const seeway_context context = open_context("1");
    const seeway_mesh door = place_door(context, door_source());
    for (int round = 0; round < ROUNDS; ++round) {
        for (long i = 0; i < contexts / ROUNDS; ++i) pthread_join(start_thread(brief_context, NULL), NULL);
        run_batches(context, door, batches / ROUNDS);
        const struct mallinfo2 heap = mallinfo2();
        printf("%ld %zu %ld %ld\n", resident_kib(), (heap.uordblks + heap.hblkhd) / 1024, entries_in("/proc/self/task"), entries_in("/proc/self/fd"));
    }
    close_context(context, "1");
    return 0;
}
