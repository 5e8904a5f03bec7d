//go:build unix

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <sys/syscall.h>
#endif

#include "shim.h"

enum { LONGEST_EXIT_MILLISECONDS = 3000 };

static atomic_bool at_work, exiting;
static _Atomic pid_t process; /* The child of a fork has the handler, but not the thread. */

static void halt(void) {
    if (shim_on_thread() || getpid() != process || atomic_exchange(&exiting, true)) return;
    for (int waited = 0; at_work && waited < LONGEST_EXIT_MILLISECONDS; ++waited) usleep(1000);
}

#ifdef __GLIBC__
int __cxa_thread_atexit_impl(void (*handler)(void *), void *argument, void *library);
extern void *__dso_handle;

static void halt_first(void *unused) { (void)unused, halt(); }

/* A driver that starts in the background adds exit handlers, which would run before ours and while it is
 * at work. What the main thread has registered as its own runs before all of those. */
__attribute__((constructor)) static void guard_main_thread(void) {
    if (syscall(SYS_gettid) == getpid()) __cxa_thread_atexit_impl(halt_first, NULL, (void *)&__dso_handle);
}
#endif

void shim_guard_exit(void) {
    process = getpid();
    (void)atexit(halt);
}

void shim_set_working(bool working) { at_work = working; }

bool shim_exiting(void) { return exiting; }

void shim_nap(uint32_t microseconds) { usleep(microseconds); }
