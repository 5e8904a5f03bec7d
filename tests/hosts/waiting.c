/* A thread that waits for a batch, or builds a large mesh, holds up no other call and no collector. */
#define GC_THREADS
#include <gc.h>

#include "process.h"
#include "shapes.h"

static seeway_context context;
static seeway_ticket last;
static atomic_bool started, ended;

static void *wait_for_last(void *unused) {
    started = true;
    FAILS(perception_wait(context, last, UINT32_MAX), HANDLE, "ticket"); /* It is cancelled long before its turn. */
    return unused;
}

static void *build(void *unused) {
    started = true;
    create_fine_door(context, 500);
    ended = true;
    return unused;
}

static pthread_t start(void *(*function)(void *)) {
    started = false;
    const pthread_t thread = start_thread(function, NULL);
    while (!started) usleep(100);
    return thread;
}

static void frame(seeway_mesh door, seeway_crowd crowd) {
    stretch_door(context, door, 1);
    OK(perception_cancel(context, submit(context, batch_of(ONE(eye)))));
    OK(step_walkers(crowd));
    GC_gcollect();
    usleep(1000);
}

int main(int count, char **arguments) {
    ASSERT(count == 2);
    GC_INIT();
    context = open_context(arguments[1]);
    const seeway_mesh door = place_door(context, door_source());
    seeway_crowd crowd = 0;
    OK(seeway_crowd_create(context, NULL, &crowd));

    /* The bar is a share of the build's own time, so a slow machine moves both. */
    pthread_t thread = start(build);
    const double first = seconds();
    double longest = 0;
    while (!ended) {
        const double before = seconds();
        frame(door, crowd);
        longest = fmax(longest, seconds() - before);
    }
    ASSERT(longest < (seconds() - first) / 2);
    pthread_join(thread, NULL);

    enum { BATCHES = 60, EYES = 64 };
    seeway_observer eyes[EYES];
    for (int i = 0; i < EYES; ++i) eyes[i] = close_eye(arguments[1][0] == '0' + SEEWAY_BACKEND_GPU ? 64 : 1024);
    for (int i = 0; i < BATCHES; ++i) last = submit(context, batch_of(ALL(eyes)));
    thread = start(wait_for_last);
    for (int i = 0; i < 5; ++i) frame(door, crowd);
    OK(perception_cancel(context, last));
    pthread_join(thread, NULL);
    close_context(context, arguments[1]);
    return 0;
}
