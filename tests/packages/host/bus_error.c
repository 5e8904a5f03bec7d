/* Linked with capi/signals_unix.c, it asks for a handler as Go does, and prints whether SIGBUS got it. */
#include <signal.h>
#include <stdio.h>

int __wrap_sigaction(int number, const struct sigaction *wanted, struct sigaction *old);

int __real_sigaction(int number, const struct sigaction *wanted, struct sigaction *old) { return sigaction(number, wanted, old); }

static void hosts(int number) { (void)number; }

static void gos(int number) { (void)number; }

int main(void) {
    struct sigaction action = {.sa_handler = hosts, .sa_flags = SA_NODEFER};
    sigaction(SIGBUS, &action, NULL);
    action = (struct sigaction){.sa_handler = gos};
    sigfillset(&action.sa_mask);
    __wrap_sigaction(SIGBUS, &action, NULL);
    sigaction(SIGBUS, NULL, &action);
    printf("%s handler, %s mask\n", action.sa_handler == gos ? "Go's" : "the host's",
           action.sa_flags & SA_NODEFER && !sigismember(&action.sa_mask, SIGALRM) ? "the host's" : "Go's");
    return 0;
}
