/* The limit on open files is the host's at every moment of the library's start, which goes on after
 * dlopen has returned. This host does not link to it; the argument is its path. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "seeway.h"

enum { BEFORE = 200, AFTER = 300, ROUNDS = 8, MICROSECONDS_A_ROUND = 400 };

static atomic_bool started;

static void require(bool holds, const char *what) {
    if (holds) return;
    puts(what);
    exit(1);
}

static struct rlimit limits(void) {
    struct rlimit both;
    require(getrlimit(RLIMIT_NOFILE, &both) == 0, "the limit cannot be read");
    return both;
}

static void set_limit(rlim_t files) {
    require(setrlimit(RLIMIT_NOFILE, &(struct rlimit){files, limits().rlim_max}) == 0, "the limit cannot be set");
}

static void *watch(void *unused) {
    while (!started) {
        const rlim_t now = limits().rlim_cur;
        require(now == BEFORE || now == AFTER, "another thread saw a limit that the host never set");
    }
    return unused;
}

/* Each round but the first sets a limit of its own, a little later in the start than the last. */
static void load(const char *path, unsigned round) {
    pthread_t watcher;
    require(pthread_create(&watcher, NULL, watch, NULL) == 0, "no thread");
    void *library = dlopen(path, RTLD_NOW);
    require(library != NULL, "the library did not load");
    if (round > 0) {
        usleep((round - 1) * MICROSECONDS_A_ROUND);
        set_limit(AFTER);
    }
    const seeway_options options = {.struct_size = sizeof options, .backend = SEEWAY_BACKEND_CPU};
    seeway_context context = 0;
    require(((__typeof__(seeway_context_create) *)dlsym(library, "seeway_context_create"))(&options, &context) == SEEWAY_OK, "no context");
    started = true;
    pthread_join(watcher, NULL);
    require(limits().rlim_cur == (round > 0 ? AFTER : BEFORE), "the limit has changed");
}

int main(int count, char **arguments) {
    require(count == 2, "give the library's path");
    require(limits().rlim_max > AFTER + 1, "the hard limit leaves nothing to raise");
    set_limit(BEFORE);
    for (unsigned round = 0; round < ROUNDS; ++round) {
        const pid_t child = fork();
        if (child == 0) {
            load(arguments[1], round);
            return 0;
        }
        int status = 1;
        require(child > 0 && waitpid(child, &status, 0) == child && status == 0, "a round failed");
    }
    return 0;
}
