/* Keeps the host's threads out of Go.
 *
 * Go would run a calling thread on a goroutine's stack, where the host's collector cannot scan it
 * and its signal handlers overflow. So each calling thread has a partner thread, which alone enters
 * Go, while the caller waits in plain C with its signals open. */
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <time.h>

#include "call.h"

/* Each side looks for its turn this long before it sleeps. Waking costs about 15 us. */
enum { SPIN_NANOSECONDS = 20000 };

struct partner {
    sem_t asked, answered;
    struct call *call; /* NULL ends the partner. */
};

static pthread_key_t partner_key;
static const char *refusal;

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void take(sem_t *turn) {
    for (const int64_t end = nanoseconds() + SPIN_NANOSECONDS; nanoseconds() < end;) {
        if (sem_trywait(turn) == 0) return;
    }
    while (sem_wait(turn) != 0) {} /* A collector's signal interrupts it. */
}

static void *serve(void *argument) {
    struct partner *partner = argument;
    for (take(&partner->asked); partner->call; take(&partner->asked)) {
        goServe(partner->call);
        sem_post(&partner->answered);
    }
    free(partner);
    return NULL;
}

static void dismiss(void *argument) {
    struct partner *partner = argument;
    partner->call = NULL;
    sem_post(&partner->asked);
}

static struct partner *hire(void) {
    struct partner *partner = calloc(1, sizeof *partner);
    if (!partner) return NULL;
    sem_init(&partner->asked, 0, 0);
    sem_init(&partner->answered, 0, 0);
    pthread_t thread;
    if (pthread_create(&thread, NULL, serve, partner) != 0) {
        free(partner);
        return NULL;
    }
    pthread_detach(thread);
    if (pthread_setspecific(partner_key, partner) != 0) {
        dismiss(partner);
        return NULL;
    }
    return partner;
}

static void after_fork(void) { refusal = "Seeway's threads do not survive a fork; load it only after the fork"; }

__attribute__((constructor)) static void prepare(void) {
    if (pthread_key_create(&partner_key, dismiss) != 0 || pthread_atfork(NULL, NULL, after_fork) != 0) {
        refusal = "the process has no thread-local keys or memory left";
    }
}

const char *enter_go(struct call *call) {
    if (refusal) return refusal;
    struct partner *partner = pthread_getspecific(partner_key);
    if (!partner) partner = hire();
    if (!partner) return "the system would not start another thread";

    /* The partner uses the caller's stack, so the caller must not be cancelled before it is done. */
    int cancelling = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancelling);
    partner->call = call;
    sem_post(&partner->asked);
    take(&partner->answered);
    pthread_setcancelstate(cancelling, NULL);
    return NULL;
}
