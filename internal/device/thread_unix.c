//go:build unix

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "shim.h"

enum { LONGEST_EXIT_MILLISECONDS = 3000 };

static atomic_bool at_work, exiting;
static _Atomic pid_t process; /* The child of a fork has the handler, but not the thread. */

static void halt(void) {
    if (shim_on_thread() || getpid() != process || atomic_exchange(&exiting, true)) return;
    for (int waited = 0; at_work && waited < LONGEST_EXIT_MILLISECONDS; ++waited) usleep(1000);
}

void shim_guard_exit(void) {
    process = getpid();
    (void)atexit(halt);
}

void shim_set_working(bool working) { at_work = working; }

bool shim_exiting(void) { return exiting; }

void shim_nap(uint32_t microseconds) { usleep(microseconds); }
