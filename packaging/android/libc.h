/* What Seeway, Go's runtime and the WebGPU binding use of Android's C library on arm64, for a build with no NDK.
 * scripts/android.sh makes each standard header include this one. */
#ifndef SEEWAY_ANDROID_LIBC_H
#define SEEWAY_ANDROID_LIBC_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define __BIONIC__ 1

typedef long ssize_t, off_t, time_t;
typedef int pid_t, clockid_t;
typedef unsigned uid_t, gid_t, useconds_t;

/* Errors, text and memory. */
#define errno (*__errno())
#define EAGAIN 11
int *__errno(void);
char *strerror(int);

typedef struct FILE FILE;
extern FILE *stdout, *stderr;
int printf(const char *, ...);
int fprintf(FILE *, const char *, ...);
int vfprintf(FILE *, const char *, va_list);
int snprintf(char *, size_t, const char *, ...);
int fflush(FILE *);

void *malloc(size_t);
void *calloc(size_t, size_t);
void *realloc(void *, size_t);
void free(void *);
void *memcpy(void *, const void *, size_t);
void *memmove(void *, const void *, size_t);
void *memset(void *, int, size_t);
int memcmp(const void *, const void *, size_t);
size_t strlen(const char *);
int strcmp(const char *, const char *);
char *strstr(const char *, const char *);
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
void *bsearch(const void *, const void *, size_t, size_t, int (*)(const void *, const void *));

#define MAP_FAILED ((void *)-1)
void *mmap(void *, size_t, int, int, int, off_t);
int munmap(void *, size_t);

/* Numbers. */
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define isfinite(x) __builtin_isfinite(x)
#define isnan(x) __builtin_isnan(x)
float fabsf(float), roundf(float), sqrtf(float), log2f(float), exp2f(float), fminf(float, float), fmaxf(float, float);

typedef struct { uint32_t words[2]; } fenv_t;
extern const fenv_t __fe_dfl_env;
#define FE_DFL_ENV (&__fe_dfl_env)
int fesetenv(const fenv_t *);

/* The process. */
#define STDERR_FILENO 2
#define SYS_sched_setattr 274
#define SYS_sched_getattr 275
#define PR_SET_NAME 15
#define PR_SET_TIMERSLACK 29
#define PR_GET_TIMERSLACK 30
#define RTLD_LAZY 1
#define RTLD_NOW 2
__attribute__((noreturn)) void abort(void);
__attribute__((noreturn)) void exit(int);
int atexit(void (*)(void));
pid_t getpid(void);
long syscall(long, ...);
int prctl(int, ...);
int setenv(const char *, const char *, int), unsetenv(const char *), clearenv(void);
int setuid(uid_t), seteuid(uid_t), setreuid(uid_t, uid_t), setresuid(uid_t, uid_t, uid_t);
int setgid(gid_t), setegid(gid_t), setregid(gid_t, gid_t), setresgid(gid_t, gid_t, gid_t), setgroups(size_t, const gid_t *);
void *dlopen(const char *, int);
void *dlsym(void *, const char *);
int dlclose(void *);
char *dlerror(void);

enum { ANDROID_LOG_INFO = 4, ANDROID_LOG_WARN, ANDROID_LOG_ERROR, ANDROID_LOG_FATAL };
int __android_log_write(int, const char *, const char *);
int __android_log_vprint(int, const char *, const char *, va_list);

/* Time. */
#define CLOCK_MONOTONIC 1
#define CLOCK_THREAD_CPUTIME_ID 3
struct timespec {
    time_t tv_sec;
    long tv_nsec;
};
int clock_gettime(clockid_t, struct timespec *);
int nanosleep(const struct timespec *, struct timespec *);
int usleep(useconds_t);

/* Signals. */
#define SIGSEGV 11
#define SIGCHLD 17
#define SIGURG 23
#define SIGPROF 27
#define __SIGRTMIN 32
#define SIGRTMIN __libc_current_sigrtmin()
#define SIG_SETMASK 2
#define SA_SIGINFO 4
#define SA_NODEFER 0x40000000
#define SA_RESETHAND 0x80000000
typedef struct { uint64_t bits; } sigset_t;
typedef struct siginfo siginfo_t;
struct sigaction {
    int sa_flags;
    union {
        void (*sa_handler)(int);
        void (*sa_sigaction)(int, siginfo_t *, void *);
    };
    sigset_t sa_mask;
    void (*sa_restorer)(void);
};
int __libc_current_sigrtmin(void);
int sigaction(int, const struct sigaction *, struct sigaction *);
int sigemptyset(sigset_t *), sigfillset(sigset_t *), sigaddset(sigset_t *, int), sigismember(const sigset_t *, int);
int pthread_sigmask(int, const sigset_t *, sigset_t *);

/* Threads. */
#define SCHED_OTHER 0
#define PTHREAD_CREATE_DETACHED 1
#define PTHREAD_MUTEX_INITIALIZER {{0}}
#define PTHREAD_COND_INITIALIZER {{0}}
typedef long pthread_t;
typedef int pthread_key_t;
typedef struct { uint64_t words[7]; } pthread_attr_t;
typedef struct { uint64_t words[5]; } pthread_mutex_t;
typedef struct { uint64_t words[6]; } pthread_cond_t;
typedef struct { uint64_t words[2]; } sem_t;
int sched_getcpu(void), sched_yield(void);
int pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
int pthread_detach(pthread_t);
pthread_t pthread_self(void);
int pthread_atfork(void (*)(void), void (*)(void), void (*)(void));
int pthread_getattr_np(pthread_t, pthread_attr_t *);
int pthread_attr_init(pthread_attr_t *), pthread_attr_destroy(pthread_attr_t *), pthread_attr_setdetachstate(pthread_attr_t *, int);
int pthread_attr_getstack(const pthread_attr_t *, void **, size_t *), pthread_attr_getstacksize(const pthread_attr_t *, size_t *);
int pthread_key_create(pthread_key_t *, void (*)(void *)), pthread_setspecific(pthread_key_t, const void *);
void *pthread_getspecific(pthread_key_t);
int pthread_mutex_lock(pthread_mutex_t *), pthread_mutex_unlock(pthread_mutex_t *);
int pthread_cond_wait(pthread_cond_t *, pthread_mutex_t *), pthread_cond_broadcast(pthread_cond_t *);
int sem_init(sem_t *, int, unsigned), sem_destroy(sem_t *), sem_post(sem_t *), sem_wait(sem_t *), sem_trywait(sem_t *);

#endif
