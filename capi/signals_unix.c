//go:build unix

/* Keeps Go from changing the host's signal handling. The linker sends this library's own calls of
 * sigaction here, the Go runtime's among them. In an Android app they go on to ART's libsigchain,
 * which keeps ART's own fault handler in front. */
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

int __real_sigaction(int number, const struct sigaction *wanted, struct sigaction *old);

/* How a bad pointer is reported. Go handles its own faults, and passes on the host's. */
static bool is_fault(int number) {
#ifdef __APPLE__
    if (number == SIGBUS) return true; /* For a page that is mapped but protected. */
#endif
    return number == SIGSEGV;
}

/* These can land on Go's threads, whose stacks are small, so Go may move their handlers to a signal stack. */
static bool reaches_go(int number) {
#ifdef __ANDROID__
    if (number > __SIGRTMIN && number < SIGRTMIN) return true; /* The system's profilers and dumps, which no thread can block. */
#endif
    return number == SIGCHLD || number == SIGPROF;
}

/* Go also needs SIGURG, to preempt. */
int __wrap_sigaction(int number, const struct sigaction *wanted, struct sigaction *old) {
    const bool allowed = is_fault(number) || reaches_go(number) || number == SIGURG;
    if (!wanted || !allowed) return __real_sigaction(number, NULL, old);
    struct sigaction ours = *wanted;
    struct sigaction host;
    /* Go calls the host's handler from its own, which must therefore be entered as the host's was.
     * With Go's full mask, a thread of .NET stays blocked after a NullReferenceException, and a
     * crash reporter that expects to run once would run for ever. */
    if (is_fault(number) && __real_sigaction(number, NULL, &host) == 0) {
        ours.sa_mask = host.sa_mask;
        ours.sa_flags |= host.sa_flags & (int)(SA_NODEFER | SA_RESETHAND);
    }
    return __real_sigaction(number, &ours, old);
}
