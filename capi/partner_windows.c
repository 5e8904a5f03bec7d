/* Keeps the host's threads out of Go, as partner_unix.c does.
 *
 * Go would run a calling thread on a goroutine's stack, where a collector that suspends the thread
 * finds its stack pointer out of bounds, and it would suspend and redirect that thread itself. A new
 * thread also starts in the default floating-point mode, whatever its creator's is. */
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <windows.h>

#include "call.h"
#include "spin.h"

BOOLEAN NTAPI RtlDllShutdownInProgress(void);

/* The count is 1 once the turn is given, and -1 while its taker sleeps on the event. */
struct turn {
    atomic_int count;
    HANDLE event;
    _Atomic DWORD core; /* Where its taker last ran. */
};

struct partner {
    struct turn asked, answered;
    HANDLE caller, thread;
    struct call *call;
};

/* A partner belongs to a thread and not to a fiber, of which a job system has hundreds. */
static _Thread_local struct partner *own_partner;

static LONGLONG ticks(void) {
    LARGE_INTEGER now;
    QueryPerformanceCounter(&now);
    return now.QuadPart;
}

static LONGLONG ticks_after(int microseconds) {
    LARGE_INTEGER rate;
    QueryPerformanceFrequency(&rate);
    return ticks() + rate.QuadPart * microseconds / 1000000;
}

static void give(struct turn *turn) {
    if (atomic_fetch_add(&turn->count, 1) < 0) SetEvent(turn->event);
}

/* Returns false if the thread that would give the turn has ended. */
static bool take(struct turn *turn, const struct turn *other, HANDLE giver, int spin) {
    const DWORD core = GetCurrentProcessorNumber();
    turn->core = core;
    for (const LONGLONG end = ticks_after(spin); turn->count == 0 && other->core != core && ticks() < end;) {}
    if (atomic_fetch_sub(&turn->count, 1) > 0) return true;
    const bool given = WaitForMultipleObjects(2, (HANDLE[]){turn->event, giver}, FALSE, INFINITE) == WAIT_OBJECT_0;
    turn->core = GetCurrentProcessorNumber();
    return given;
}

static void release(struct partner *partner) {
    const HANDLE handles[] = {partner->asked.event, partner->answered.event, partner->caller, partner->thread};
    for (size_t i = 0; i < sizeof handles / sizeof handles[0]; ++i) {
        if (handles[i]) CloseHandle(handles[i]);
    }
    free(partner);
}

/* Whether the next call comes at once, and only reads a world. It yields, since the caller may be on this core. */
static bool read_follows(const struct partner *partner) {
    for (const LONGLONG end = ticks_after(PARTNER_SPIN_MICROSECONDS); partner->asked.count <= 0 && ticks() < end;) SwitchToThread();
    return partner->asked.count > 0 && reads_world(partner->call);
}

static DWORD WINAPI serve(void *argument) {
    struct partner *partner = argument;
    int calls_ahead = 0;
    while (take(&partner->asked, &partner->answered, partner->caller, PARTNER_SPIN_MICROSECONDS)) {
        goServe(partner->call);
        const bool left_work = partner->call->left_work, more_may_follow = precedes_reads(partner->call);
        give(&partner->answered);
        if (!left_work || (more_may_follow && ++calls_ahead <= CALLS_AHEAD_OF_WORK && read_follows(partner))) continue;
        calls_ahead = 0;
        goStartWork();
    }
    release(partner);
    return 0;
}

static struct partner *hire(void) {
    struct partner *partner = calloc(1, sizeof *partner);
    if (!partner) return NULL;
    partner->asked.event = CreateEventW(NULL, FALSE, FALSE, NULL);
    partner->answered.event = CreateEventW(NULL, FALSE, FALSE, NULL);
    partner->caller = OpenThread(SYNCHRONIZE, FALSE, GetCurrentThreadId());
    if (partner->asked.event && partner->answered.event && partner->caller) partner->thread = CreateThread(NULL, 0, serve, partner, 0, NULL);
    if (!partner->thread) {
        release(partner);
        return NULL;
    }
    SetThreadPriority(partner->thread, GetThreadPriority(GetCurrentThread()));
    return partner;
}

const char *enter_go(struct call *call) {
    /* The static destructors of a host's DLLs run when every other thread is gone. */
    if (RtlDllShutdownInProgress()) return "the process is exiting, and Seeway's threads have ended";
    if (!own_partner) own_partner = hire();
    if (!own_partner) return "the system would not start another thread";
    own_partner->call = call;
    give(&own_partner->asked);
    const int spin = waits(call) ? 0 : CALLER_SPIN_MICROSECONDS;
    const bool served = take(&own_partner->answered, &own_partner->asked, own_partner->thread, spin);
    return served ? NULL : "another library has ended Seeway's thread";
}
