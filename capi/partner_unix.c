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
#include <unistd.h>
#ifdef __linux__
#include <sys/syscall.h>
#endif

#include "call.h"
#include "spin.h"
#include "turn.h"

struct side {
    turn turn;
    _Atomic int core; /* Where it last ran. */
};

struct partner {
    struct side caller, server;
    _Atomic unsigned answers_taken;
    bool steps_are_long;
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

/* Since Linux 6.12, a thread that asks for a short time slice takes a busy core as soon as it wakes.
 * Otherwise a call can wait for milliseconds behind a worker. Earlier kernels ignore the request. */
static void ask_for_short_slices(void) {
#ifdef __linux__
    enum { RESET_ON_FORK = 1, SHORTEST_NANOSECONDS = 100000 };
    struct {
        uint32_t size, policy;
        uint64_t flags;
        int32_t nice;
        uint32_t priority;
        uint64_t runtime, deadline, period;
    } attributes = {0};
    if (syscall(SYS_sched_getattr, 0, &attributes, sizeof attributes, 0) != 0 || attributes.policy != SCHED_OTHER) return;
    attributes.flags = RESET_ON_FORK; /* Go starts its workers from whichever thread it is on. */
    attributes.runtime = SHORTEST_NANOSECONDS;
    syscall(SYS_sched_setattr, 0, &attributes, 0);
#endif
}

/* Linux adds a running thread's time to its process only at a tick, or when the thread's own clock is
 * read. A host that times a step by the process's clock would miss up to a tick of it. */
static void report_processor_time(void) {
#ifdef __linux__
    struct timespec unused;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &unused);
#endif
}

/* Takes the turn if the next call comes at once. It yields, since the caller may be on this core. */
static bool take_soon(struct partner *partner) {
    for (const int64_t end = microseconds() + PARTNER_SPIN_MICROSECONDS; microseconds() < end; sched_yield()) {
        if (turn_try(&partner->server.turn)) return true;
    }
    return turn_try(&partner->server.turn);
}

static void *serve(void *argument) {
    struct partner *partner = argument;
    ask_for_short_slices();
    int calls_ahead = 0;
    for (bool has_turn = false;;) {
        if (!has_turn) take(&partner->server, &partner->caller, PARTNER_SPIN_MICROSECONDS);
        has_turn = false;
        if (!partner->call) break;
        goServe(partner->call);
        if (partner->call->stepped) report_processor_time();
        const bool left_work = partner->call->left_work;
        const bool more_may_follow = precedes_reads(partner->call);
        const unsigned taken = partner->answers_taken;
        turn_give(&partner->caller.turn);
        if (!left_work) continue;
        /* A caller that slept needs a core before the work does. */
        for (const int64_t end = microseconds() + CALLER_SPIN_MICROSECONDS; partner->answers_taken == taken && microseconds() < end;) sched_yield();
        has_turn = more_may_follow && ++calls_ahead <= CALLS_AHEAD_OF_WORK && take_soon(partner);
        if (has_turn && partner->call && reads_world(partner->call)) continue;
        calls_ahead = 0;
        goStartWork();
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

#ifdef __ANDROID__ /* It cannot cancel a thread. */
static int forbid_cancelling(void) { return 0; }

static void restore_cancelling(int before) { (void)before; }
#else
static int forbid_cancelling(void) {
    int before = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &before);
    return before;
}

static void restore_cancelling(int before) { pthread_setcancelstate(before, NULL); }
#endif

const char *enter_go(struct call *call) {
    if (refusal) return refusal;
    struct partner *partner = pthread_getspecific(partner_key);
    if (!partner) partner = hire();
    if (!partner) return "the system would not start another thread";

    /* The partner uses the caller's stack, so the caller must not be cancelled before it is done. */
    const int cancelling = forbid_cancelling();
    partner->call = call;
    const bool steps = call->function == RVO_STEP || call->function == WORLD_STEP;
    const int64_t began = microseconds();
    turn_give(&partner->server.turn);
    take(&partner->caller, &partner->server, waits(call) || (steps && partner->steps_are_long) ? 0 : CALLER_SPIN_MICROSECONDS);
    if (call->stepped) partner->steps_are_long = microseconds() - began > LONG_STEP_MICROSECONDS;
    ++partner->answers_taken;
    restore_cancelling(cancelling);
    return NULL;
}
