/* Four threads call while the Boehm collector, which Unity's Mono uses, stops them with signals.
 * The collector starts "before" or "after" the library. */
#define GC_THREADS
#include <gc.h>

#include "process.h"

static void start_collector(void) { GC_INIT(); }

IF_BEFORE(start_collector);

static void *work(void *shared) {
    const seeway_context context = *(seeway_context *)shared;
    for (int frame = 0; frame < 40; ++frame) {
        int *kept = GC_MALLOC(4096); /* Only this thread's stack or registers keep it alive. */
        ASSERT(kept != NULL);
        kept[100] = frame + 1;
        for (int i = 0; i < 200; ++i) ASSERT(GC_MALLOC(4096) != NULL);
        if (frame % 10 == 0) GC_gcollect();
        ASSERT(pixels_seen(context) == DOOR_PIXELS && kept[100] == frame + 1);
    }
    return NULL;
}

int main(int count, char **arguments) {
    ASSERT(count == 3);
    seeway_context context = open_context(arguments[1]);
    start_collector();
    place_door(context, door_source());
    on_four_threads(work, &context);
    close_context(context, arguments[1]);
    return 0;
}
