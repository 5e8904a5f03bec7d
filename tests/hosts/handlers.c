/* Four threads call between faults of their own, under a fast timer.
 * The handlers are set "before" or "after" the library starts. */
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>

#include "process.h"

static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
static atomic_int alarms;
static _Thread_local sigjmp_buf recovery;

/* As .NET does, it leaves by a jump that does not restore the mask. */
static void on_fault(int number) { siglongjmp(recovery, number); }

/* It needs more stack than a goroutine or Go's signal stack has. */
static void on_alarm(int number) {
    volatile char room[48 * 1024];
    for (size_t i = 0; i < sizeof room; i += 64) room[i] = (char)number;
    ++alarms;
}

static void set_handlers(void) {
    for (int i = 0; i < 4; ++i) sigaction(faults[i], &(struct sigaction){.sa_handler = on_fault, .sa_flags = SA_NODEFER}, NULL);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_RESTART}, NULL);
}

IF_BEFORE(set_handlers);

static void fault(int number, volatile char *forbidden) {
    const int caught = sigsetjmp(recovery, 0);
    if (!caught && number == SIGSEGV) *forbidden = 1;
    if (!caught && number != SIGSEGV) ASSERT(raise(number) == 0);
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    ASSERT(caught == number && !sigismember(&blocked, SIGALRM));
}

static void *work(void *shared) {
    char *forbidden = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (int frame = 0; frame < 40; ++frame) {
        ASSERT(pixels_seen(*(seeway_context *)shared) == DOOR_PIXELS);
        fault(faults[frame % 4], forbidden);
    }
    return NULL;
}

/* A server blocks a signal and waits for it. A thread of the library that took it would end the process. */
static void wait_for_a_signal(void) {
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &wanted, NULL);
    kill(getpid(), SIGTERM);
    int number = 0;
    ASSERT(sigwait(&wanted, &number) == 0 && number == SIGTERM);
}

int main(int count, char **arguments) {
    ASSERT(count == 3);
    seeway_context context = open_context(arguments[1]);
    if (strcmp(arguments[2], "after") == 0) set_handlers();
    place_door(context, door_source());
    setitimer(ITIMER_REAL, &(struct itimerval){.it_interval = {.tv_usec = 500}, .it_value = {.tv_usec = 500}}, NULL);
    on_four_threads(work, &context);
    ASSERT(alarms > 0);
    wait_for_a_signal();

    struct sigaction now;
    sigaction(SIGALRM, NULL, &now);
    ASSERT(now.sa_handler == on_alarm && !(now.sa_flags & SA_ONSTACK));
    close_context(context, arguments[1]);
    return 0;
}
