//go:build unix

/* Keeps the host's threads out of Go.
 *
 * Go would run a calling thread on a goroutine's stack, where the host's collector cannot scan it
 * and its signal handlers overflow. So each calling thread has a partner thread, which alone enters
 * Go, while the caller waits in plain C with its signals open. */
#define _GNU_SOURCE
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <time.h>

#include "call.h"
#include "spin.h"
#include "turn.h"

struct side {
    turn turn;
    _Atomic int core; /* Where it last ran. */
};

struct partner {
    struct side caller, server;
    struct call *call; /* NULL ends the partner. */
};

static pthread_key_t partner_key;
static const char *refusal;

static int64_t microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static int note_core(struct side *own) {
#ifdef __linux__
    const int core = sched_getcpu();
#else
    const int core = -1;
#endif
    if (own->core != core) own->core = core;
    return core;
}

static void take(struct side *own, const struct side *other, int spin) {
    for (const int64_t end = microseconds() + spin; microseconds() < end;) {
        const int core = note_core(own);
        if (core >= 0 && core == other->core) break;
        if (turn_try(&own->turn)) return;
    }
    turn_wait(&own->turn);
    note_core(own);
}

static void release(struct partner *partner) {
    turn_close(&partner->server.turn);
    turn_close(&partner->caller.turn);
    free(partner);
}

static void *serve(void *argument) {
    struct partner *partner = argument;
    for (;;) {
        take(&partner->server, &partner->caller, PARTNER_SPIN_MICROSECONDS);
        if (!partner->call) break;
        const enum function function = partner->call->function;
        goServe(partner->call);
        turn_give(&partner->caller.turn);
        if (function == PERCEPTION_SUBMIT) goStartWork();
    }
    release(partner);
    return NULL;
}

static void dismiss(void *argument) {
    struct partner *partner = argument;
    partner->call = NULL;
    turn_give(&partner->server.turn);
}

static struct partner *hire(void) {
    struct partner *partner = calloc(1, sizeof *partner);
    if (!partner) return NULL;
    pthread_t thread;
    if (!turn_open(&partner->server.turn) || !turn_open(&partner->caller.turn) || pthread_create(&thread, NULL, serve, partner) != 0) {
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
    turn_give(&partner->server.turn);
    take(&partner->caller, &partner->server, CALLER_SPIN_MICROSECONDS);
    pthread_setcancelstate(cancelling, NULL);
    return NULL;
}
