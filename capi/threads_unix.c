//go:build unix

/* Sets up each of the library's threads. The linker sends its own calls of pthread_create here, the
 * Go runtime's among them. */
#include <errno.h>
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

/* Go's runtime starts on the library's first thread, whose first child is its monitor. */
enum role { ORDINARY, RUNTIME, MONITOR };

struct start {
    void *(*function)(void *);
    void *argument;
    enum role role;
};

static _Thread_local enum role next_child;

/* After each call from the host the monitor wakes every 20 us, for milliseconds, which costs more than
 * a frame's sight. Nothing here needs it sooner than every 5 ms. */
static void set_up(enum role role) {
#ifdef __linux__
    enum { MONITOR_NANOSECONDS = 5000000 };
    static _Atomic int hosts; /* A thread inherits the slack, and the monitor starts some. */
    prctl(PR_SET_NAME, role == MONITOR ? "seeway-monitor" : "seeway"); /* For profilers. */
    if (role == RUNTIME) hosts = prctl(PR_GET_TIMERSLACK);
    if (role == MONITOR || prctl(PR_GET_TIMERSLACK) == MONITOR_NANOSECONDS) {
        prctl(PR_SET_TIMERSLACK, (unsigned long)(role == MONITOR ? MONITOR_NANOSECONDS : hosts));
    }
#else
    (void)role;
#endif
}

/* A new thread takes none of the host's signals, and does not inherit its flush-to-zero mode. */
static void *start_clean(void *argument) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, NULL);
    fesetenv(FE_DFL_ENV);
    const struct start start = *(struct start *)argument;
    free(argument);
    set_up(start.role);
    next_child = start.role == RUNTIME ? MONITOR : ORDINARY;
    return start.function(start.argument);
}

int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *), void *argument);

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *), void *argument) {
    static atomic_bool started;
    struct start *start = malloc(sizeof *start);
    if (!start) return EAGAIN;
    *start = (struct start){function, argument, atomic_exchange(&started, true) ? next_child : RUNTIME};
    next_child = ORDINARY;
    const int error = __real_pthread_create(thread, attributes, start_clean, start);
    if (error) free(start);
    return error;
}
