/* With a context open and nothing to do, the library's threads stay asleep. With it destroyed, its memory goes back. */
#include "process.h"
#include "shapes.h"

/* How often threads have gone to sleep, and the microseconds that they have run. */
struct use {
    long sleeps, microseconds;
};

static struct use use_so_far(void) {
    struct rusage all;
    getrusage(RUSAGE_SELF, &all);
    return (struct use){all.ru_nvcsw, (all.ru_utime.tv_sec + all.ru_stime.tv_sec) * 1000000 + all.ru_utime.tv_usec + all.ru_stime.tv_usec};
}

/* Go goes on tidying its heap for a moment after the last call. */
static bool falls_asleep(void) {
    for (int tries = 0; tries < 40; ++tries) {
        const struct use before = use_so_far();
        usleep(400000);
        const struct use after = use_so_far();
        if (after.sleeps - before.sleeps == 1 && after.microseconds - before.microseconds < 2000) return true;
    }
    return false;
}

static bool shrinks_to(long kib) {
    for (int tries = 0; tries < 200 && resident_kib() > kib; ++tries) usleep(50000);
    return resident_kib() <= kib;
}

int main(int count, char **arguments) {
    ASSERT(count == 2);
    const seeway_context context = open_context(arguments[1]);
    place_door(context, door_source());
    seeway_crowd crowd = 0;
    OK(seeway_crowd_create(context, NULL, &crowd));
    OK(step_walkers(crowd));
    ASSERT(pixels_seen(context) == DOOR_PIXELS);
    submit(context, batch_of(ONE(eye))); /* It is never collected. */
    ASSERT(falls_asleep());

    const long small = resident_kib();
    create_fine_door(context, 400);
    const long large = resident_kib();
    close_context(context, arguments[1]);
    ASSERT(shrinks_to(small + (large - small) / 4));
    return 0;
}
