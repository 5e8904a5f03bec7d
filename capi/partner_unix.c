//go:build unix

/* Keeps the host's threads out of Go.
 *
 * Go would run a calling thread on a goroutine's stack, where the host's collector cannot scan it
 * and its signal handlers overflow. So each calling thread has a partner thread, which alone enters
 * Go, while the caller waits in plain C with its signals open. */
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "call.h"
#include "turn.h"

/* Each side looks for its turn this long before it sleeps. Waking costs about 15 us. */
enum { SPIN_NANOSECONDS = 20000 };

struct partner {
    turn asked, answered;
    struct call *call; /* NULL ends the partner. */
};

static pthread_key_t partner_key;
static const char *refusal;

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void take(turn *t) {
    for (const int64_t end = nanoseconds() + SPIN_NANOSECONDS; nanoseconds() < end;) {
        if (turn_try(t)) return;
    }
    turn_wait(t);
}

static void release(struct partner *partner) {
    turn_close(&partner->asked);
    turn_close(&partner->answered);
    free(partner);
}

static void *serve(void *argument) {
    struct partner *partner = argument;
    for (take(&partner->asked); partner->call; take(&partner->asked)) {
        goServe(partner->call);
        turn_give(&partner->answered);
    }
    release(partner);
    return NULL;
}

static void dismiss(void *argument) {
    struct partner *partner = argument;
    partner->call = NULL;
    turn_give(&partner->asked);
}

static struct partner *hire(void) {
    struct partner *partner = calloc(1, sizeof *partner);
    if (!partner) return NULL;
    pthread_t thread;
    if (!turn_open(&partner->asked) || !turn_open(&partner->answered) || pthread_create(&thread, NULL, serve, partner) != 0) {
        release(partner);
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
    turn_give(&partner->asked);
    take(&partner->answered);
    pthread_setcancelstate(cancelling, NULL);
    return NULL;
}
