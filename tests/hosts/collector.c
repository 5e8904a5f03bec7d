/* Four threads call while the Boehm collector, which Unity's Mono uses, stops them with signals. */
#define GC_THREADS
#include <gc.h>

#include "host.h"

static void *work(void *shared) {
    const seeway_context context = *(seeway_context *)shared;
    for (int frame = 0; frame < 100; ++frame) {
        for (int i = 0; i < 200; ++i) ASSERT(GC_MALLOC(4096) != NULL);
        if (frame % 10 == 0) GC_gcollect();
        ASSERT(pixels_seen(context) == DOOR_PIXELS);
    }
    return NULL;
}

int main(int count, char **arguments) {
    ASSERT(count == 2);
    GC_INIT();
    seeway_context context = open_context(arguments[1]);
    place_door(context, door_source());
    pthread_t threads[4];
    for (int i = 0; i < 4; ++i) ASSERT(pthread_create(&threads[i], NULL, work, &context) == 0);
    for (int i = 0; i < 4; ++i) pthread_join(threads[i], NULL);
    OK(seeway_context_destroy(context));
    return 0;
}
