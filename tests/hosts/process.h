/* What the hosts share that watch their own process on Linux. */
#ifndef PROCESS_H
#define PROCESS_H

#include <dirent.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "host.h"

/* Has a function run before any library starts if the second argument is "before". */
#define IF_BEFORE(function)                                              \
    static void early(int count, char **arguments) {                     \
        if (count > 2 && strcmp(arguments[2], "before") == 0) function(); \
    }                                                                    \
    __attribute__((section(".preinit_array"), used)) static void (*const run_early)(int, char **) = early

static inline double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline pthread_t start_thread(void *(*function)(void *), void *argument) {
    pthread_t thread = 0;
    ASSERT(pthread_create(&thread, NULL, function, argument) == 0);
    return thread;
}

static inline void on_four_threads(void *(*function)(void *), void *argument) {
    pthread_t threads[4];
    for (int i = 0; i < 4; ++i) threads[i] = start_thread(function, argument);
    for (int i = 0; i < 4; ++i) pthread_join(threads[i], NULL);
}

static inline long entries_in(const char *path) {
    DIR *folder = opendir(path);
    ASSERT(folder != NULL);
    long count = 0;
    while (readdir(folder)) ++count;
    closedir(folder);
    return count - 2;
}

static inline long resident_kib(void) {
    char text[128] = {0};
    FILE *file = fopen("/proc/self/statm", "r");
    ASSERT(file && fgets(text, sizeof text, file) && fclose(file) == 0);
    return strtol(strchr(text, ' '), NULL, 10) * (sysconf(_SC_PAGESIZE) / 1024);
}

#endif
