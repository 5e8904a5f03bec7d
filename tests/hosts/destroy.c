/* A context is destroyed while other threads wait on it, submit to it and step its crowd. */
#include "process.h"
#include "shapes.h"

static seeway_context context;
static seeway_crowd crowd;
static seeway_ticket last;
static atomic_int started;

static void *wait_for_last(void *unused) {
    ++started;
    seeway_status status = SEEWAY_OK;
    while (status == SEEWAY_OK) status = perception_wait(context, last, UINT32_MAX);
    ASSERT(status == SEEWAY_ERROR_HANDLE);
    return unused;
}

static void *step(void *unused) {
    ++started;
    seeway_status status = SEEWAY_OK;
    while (status == SEEWAY_OK) status = step_walkers(crowd);
    ASSERT(status == SEEWAY_ERROR_HANDLE);
    return unused;
}

static void *keep_submitting(void *unused) {
    ++started;
    const seeway_sight_batch batch = batch_of(ONE(eye));
    seeway_ticket ticket = 0;
    seeway_mesh mesh = 0;
    seeway_status status = SEEWAY_OK;
    while (status == SEEWAY_OK) {
        status = seeway_mesh_create_capsule(context, 1, 3, &mesh);
        if (status == SEEWAY_OK) status = perception_submit(context, &batch, &ticket);
        if (status == SEEWAY_OK) status = perception_cancel(context, ticket);
    }
    ASSERT(status == SEEWAY_ERROR_HANDLE);
    return unused;
}

int main(int count, char **arguments) {
    ASSERT(count == 2);
    enum { THREADS = 6 };
    void *(*const jobs[THREADS])(void *) = {wait_for_last, wait_for_last, step, step, keep_submitting, keep_submitting};
    const seeway_observer large = close_eye(128);
    for (unsigned round = 0; round < 10; ++round) {
        context = open_context(arguments[1]);
        place_door(context, door_source());
        OK(seeway_crowd_create(context, NULL, &crowd));
        for (int i = 0; i < 50; ++i) last = submit(context, batch_of(ONE(large)));
        started = 0;
        pthread_t threads[THREADS];
        for (int i = 0; i < THREADS; ++i) threads[i] = start_thread(jobs[i], NULL);
        while (started < THREADS) usleep(100);
        usleep(round * 500);
        close_context(context, arguments[1]);
        for (int i = 0; i < THREADS; ++i) pthread_join(threads[i], NULL);
    }
    return 0;
}
