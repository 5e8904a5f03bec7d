/* Stands in for Android's C library, on glibc. Here are the functions that differ, each as bionic_NAME.
 * The test adds the exports, and sends each one that is not here straight to glibc. */
#define _GNU_SOURCE
#include <errno.h>
#include <fenv.h>
#include <linux/futex.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "signals.h"

FILE *bionic_stdout, *bionic_stderr;
const uint32_t bionic___fe_dfl_env[2];
__asm__(".symver bionic_stdout, stdout@LIBC\n.symver bionic_stderr, stderr@LIBC\n.symver bionic___fe_dfl_env, __fe_dfl_env@LIBC");

__attribute__((constructor)) static void start(void) {
    bionic_stdout = stdout;
    bionic_stderr = stderr;
    if (prctl(PR_SET_TAGGED_ADDR_CTRL, PR_TAGGED_ADDR_ENABLE, 0, 0, 0) != 0) abort();
}

void bionic___libc_init(long *stack, void *unused, int (*program)(int, char **)) { (void)unused, exit(program((int)stack[0], (char **)&stack[1])); }

int android_get_device_api_level(void) { return 29; }

/* A library that is quiet, and has no window, calls none of these. */
void __android_log_write(void) { abort(); }
void __android_log_vprint(void) { abort(); }
void ANativeWindow_setBuffersGeometry(void) { abort(); }

int *bionic___errno(void) { return &errno; }

int __xpg_strerror_r(int number, char *text, size_t size);
int bionic_strerror_r(int number, char *text, size_t size) { return __xpg_strerror_r(number, text, size); }

int bionic_fesetenv(const void *wanted) { return fesetenv(wanted == bionic___fe_dfl_env ? FE_DFL_ENV : wanted); }

/* Since Android 11, the top byte of a pointer to the heap is a tag. */
static const uintptr_t tag = (uintptr_t)0xb4 << 56;

static void *tagged(void *pointer) { return pointer ? (char *)pointer + tag : NULL; }

static void *untagged(void *pointer) {
    if (pointer && ((uintptr_t)pointer & tag) != tag) abort();
    return pointer ? (char *)pointer - tag : NULL;
}

void *bionic_malloc(size_t size) { return tagged(malloc(size)); }
void *bionic_calloc(size_t count, size_t size) { return tagged(calloc(count, size)); }
void *bionic_realloc(void *old, size_t size) { return tagged(realloc(untagged(old), size)); }
void bionic_free(void *old) { free(untagged(old)); }

int bionic_posix_memalign(void **memory, size_t alignment, size_t size) {
    const int error = posix_memalign(memory, alignment, size);
    if (!error) *memory = tagged(*memory);
    return error;
}

/* Signals. */

int bionic___libc_current_sigrtmin(void) { return FIRST_FREE_SIGNAL; }
int bionic_sigemptyset(uint64_t *set) { return *set = 0, 0; }
int bionic_sigfillset(uint64_t *set) { return *set = UINT64_MAX, 0; }
int bionic_sigaddset(uint64_t *set, int number) { return *set |= (uint64_t)1 << (number - 1), 0; }
int bionic_sigismember(const uint64_t *set, int number) { return (int)(*set >> (number - 1) & 1); }

int bionic_pthread_sigmask(int how, const uint64_t *wanted, uint64_t *old) {
    uint64_t set = wanted ? *wanted : 0;
    for (int number = 33; how != SIG_UNBLOCK && number < FIRST_FREE_SIGNAL; ++number) set &= ~((uint64_t)1 << (number - 1));
    return syscall(SYS_rt_sigprocmask, how, wanted ? &set : NULL, old, sizeof set) == 0 ? 0 : errno;
}

int bionic_sigaction(int number, const struct bionic_action *wanted, struct bionic_action *old) { return kernel_action(number, wanted, old); }

/* Threads. */

struct attributes {
    uint32_t detached;
    void *stack;
    size_t stack_size, unused[4];
};

int bionic_pthread_attr_init(struct attributes *a) { return *a = (struct attributes){.stack_size = (size_t)992 * 1024}, 0; }
int bionic_pthread_attr_destroy(struct attributes *a) { return (void)a, 0; }
int bionic_pthread_attr_setdetachstate(struct attributes *a, uint32_t state) { return a->detached = state, 0; }
int bionic_pthread_attr_getstacksize(const struct attributes *a, size_t *size) { return *size = a->stack_size, 0; }
int bionic_pthread_attr_getstack(const struct attributes *a, void **stack, size_t *size) { return *stack = a->stack, *size = a->stack_size, 0; }

int bionic_pthread_getattr_np(pthread_t thread, struct attributes *a) {
    pthread_attr_t own;
    return pthread_getattr_np(thread, &own) || pthread_attr_getstack(&own, &a->stack, &a->stack_size) || pthread_attr_destroy(&own);
}

int bionic_pthread_create(pthread_t *thread, const struct attributes *wanted, void *(*function)(void *), void *argument) {
    struct attributes usual;
    bionic_pthread_attr_init(&usual);
    if (!wanted) wanted = &usual;
    pthread_attr_t own;
    pthread_attr_init(&own);
    pthread_attr_setstacksize(&own, wanted->stack_size);
    pthread_attr_setdetachstate(&own, wanted->detached ? PTHREAD_CREATE_DETACHED : PTHREAD_CREATE_JOINABLE);
    const int error = pthread_create(thread, &own, function, argument);
    pthread_attr_destroy(&own);
    return error;
}

/* Android aligns its semaphores and conditions to 4 bytes, and glibc's need 8. So each is a plain counter. */

static void sleep_while(atomic_uint *counter, unsigned value) { syscall(SYS_futex, counter, FUTEX_WAIT_PRIVATE, value, NULL); }

static int count_up(atomic_uint *counter) {
    atomic_fetch_add(counter, 1);
    syscall(SYS_futex, counter, FUTEX_WAKE_PRIVATE, INT32_MAX);
    return 0;
}

int bionic_pthread_cond_broadcast(atomic_uint *condition) { return count_up(condition); }

int bionic_pthread_cond_wait(atomic_uint *condition, pthread_mutex_t *mutex) {
    const unsigned before = *condition;
    pthread_mutex_unlock(mutex);
    sleep_while(condition, before);
    return pthread_mutex_lock(mutex);
}

int bionic_sem_init(atomic_uint *count, int shared, unsigned value) { return (void)shared, *(unsigned *)count = value, 0; }
int bionic_sem_destroy(atomic_uint *count) { return (void)count, 0; }
int bionic_sem_post(atomic_uint *count) { return count_up(count); }

int bionic_sem_trywait(atomic_uint *count) {
    for (unsigned now = *count; now > 0;) {
        if (atomic_compare_exchange_weak(count, &now, now - 1)) return 0;
    }
    return errno = EAGAIN, -1;
}

int bionic_sem_wait(atomic_uint *count) {
    while (bionic_sem_trywait(count) != 0) sleep_while(count, 0);
    return 0;
}
