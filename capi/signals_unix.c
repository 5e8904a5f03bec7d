//go:build unix

/* Keeps Go from changing the host's signal handling. The linker sends this library's own calls of
 * sigaction here, the Go runtime's among them. */
#include <signal.h>
#include <stddef.h>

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
