/* Apple's linker has no --wrap. It prefers a definition of the library's own to the system's, to
 * the same effect, and other libraries do not see that definition. */
#define _GNU_SOURCE /* Only so that Linux can check this file. */
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>

__typeof__(sigaction) __wrap_sigaction;
__typeof__(pthread_create) __wrap_pthread_create;

int sigaction(int number, const struct sigaction *wanted, struct sigaction *old) { return __wrap_sigaction(number, wanted, old); }

int __real_sigaction(int number, const struct sigaction *wanted, struct sigaction *old) {
    static __typeof__(sigaction) *_Atomic real; /* Later calls may come from a signal handler, where dlsym is not safe. */
    if (!real) real = (__typeof__(sigaction) *)dlsym(RTLD_NEXT, "sigaction");
    return real(number, wanted, old);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *), void *argument) {
    return __wrap_pthread_create(thread, attributes, function, argument);
}

int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *), void *argument) {
    return ((__typeof__(pthread_create) *)dlsym(RTLD_NEXT, "pthread_create"))(thread, attributes, function, argument);
}
