/* Android's struct sigaction on arm64, and the way from it to the kernel. */
#ifndef ANDROID_SIGNALS_H
#define ANDROID_SIGNALS_H

#include <signal.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PROFILER_SIGNAL = 36, FIRST_FREE_SIGNAL = 42 };

typedef void (*signal_handler)(int, siginfo_t *, void *);

struct bionic_action {
    int flags;
    signal_handler handler;
    uint64_t mask;
    void (*restorer)(void);
};

static inline int kernel_action(int number, const struct bionic_action *wanted, struct bionic_action *old) {
    struct {
        signal_handler handler;
        unsigned long flags;
        void (*restorer)(void);
        uint64_t mask;
    } in = {0}, out = {0};
    if (wanted) in = (__typeof__(in)){wanted->handler, (unsigned)wanted->flags, wanted->restorer, wanted->mask};
    const long result = syscall(SYS_rt_sigaction, number, wanted ? &in : NULL, &out, sizeof in.mask);
    if (old) *old = (struct bionic_action){(int)out.flags, out.handler, out.mask, out.restorer};
    return (int)result;
}

#endif
