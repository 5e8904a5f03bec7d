//go:build unix

/* Keeps Go from changing the host's signal handling. The linker sends this library's own calls of
 * sigaction and pthread_create here, the Go runtime's among them. */
#include <errno.h>
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

int __real_sigaction(int number, const struct sigaction *wanted, struct sigaction *old);

/* Go needs SIGSEGV for its own faults, and passes on the host's, and SIGURG to preempt. It unblocks
 * SIGCHLD and SIGPROF on its threads, so it may move the host's handlers of those to a signal stack. */
int __wrap_sigaction(int number, const struct sigaction *wanted, struct sigaction *old) {
    const int allowed = number == SIGSEGV || number == SIGURG || number == SIGCHLD || number == SIGPROF;
    if (!wanted || !allowed) return __real_sigaction(number, NULL, old);
    struct sigaction ours = *wanted;
    struct sigaction host;
    /* Go calls the host's handler from its own, which must therefore be entered as the host's was.
     * With Go's full mask, a thread of .NET stays blocked after a NullReferenceException, and a
     * crash reporter that expects to run once would run for ever. */
    if (number == SIGSEGV && __real_sigaction(number, NULL, &host) == 0) {
        ours.sa_mask = host.sa_mask;
        ours.sa_flags |= host.sa_flags & (int)(SA_NODEFER | SA_RESETHAND);
    }
    return __real_sigaction(number, &ours, old);
}

struct start {
    void *(*function)(void *);
    void *argument;
};

/* A new thread takes none of the host's signals, and does not inherit its flush-to-zero mode. */
static void *start_clean(void *argument) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, NULL);
    fesetenv(FE_DFL_ENV);
    const struct start start = *(struct start *)argument;
    free(argument);
    return start.function(start.argument);
}

int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *), void *argument);

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *), void *argument) {
    struct start *start = malloc(sizeof *start);
    if (!start) return EAGAIN;
    *start = (struct start){function, argument};
    const int error = __real_pthread_create(thread, attributes, start_clean, start);
    if (error) free(start);
    return error;
}
