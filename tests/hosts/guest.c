/* Loading the library, even again and again, leaves the host's handlers and floating-point mode alone.
 * This host does not link to it; the argument is its path. */
#include <dlfcn.h>
#include <fenv.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "seeway.h"

static sigjmp_buf recovery;

static void recover(int number) { siglongjmp(recovery, number); }

static void require(int holds, const char *what) {
    if (holds) return;
    puts(what);
    exit(1);
}

/* Returns where an agent that walks at 0.1 gets to in a step, which depends on how floats round. */
static float step_once(const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    require(library != NULL, "the library did not load");
#define CALL(name, ...) require(((__typeof__(name) *)dlsym(library, #name))(__VA_ARGS__) == SEEWAY_OK, #name)
    const seeway_options options = {.struct_size = sizeof options, .backend = SEEWAY_BACKEND_GPU};
    const seeway_agent agent = {.position = {1}, .velocity = {0.1f}, .radius = 1, .flags = SEEWAY_AGENT_DRIVEN};
    seeway_motion motion;
    const seeway_step step = {sizeof step, 1e-7f, {.data = &agent, .count = 1, .item_size = sizeof agent}};
    seeway_step_results results = {sizeof results, 0, {.data = &motion, .capacity = 1, .item_size = sizeof motion}};
    seeway_context context = 0;
    seeway_crowd crowd = 0;
    CALL(seeway_context_create, &options, &context);
    CALL(seeway_crowd_create, context, NULL, &crowd);
    CALL(rvo_step, crowd, &step, &results);
    CALL(seeway_context_destroy, context);
    dlclose(library);
    return motion.position[0];
}

int main(int count, char **arguments) {
    require(count == 2, "give the library's path");
    const int kept[] = {SIGBUS, SIGFPE, SIGPIPE, SIGUSR1, SIGALRM, SIGABRT, SIGINT, SIGSEGV};
    const int kept_count = (int)(sizeof kept / sizeof kept[0]);
    for (int i = 0; i < kept_count; ++i) sigaction(kept[i], &(struct sigaction){.sa_handler = recover}, NULL);

    fesetround(FE_UPWARD);
    for (int i = 0; i < 100; ++i) require(step_once(arguments[1]) == 1, "the library rounds in the host's mode");
    require(dlopen(arguments[1], RTLD_NOW | RTLD_NOLOAD) != NULL, "the library was unloaded from under its threads");
    require(fegetround() == FE_UPWARD, "the host's mode has changed");

    for (int i = 0; kept[i] != SIGSEGV; ++i) {
        struct sigaction now;
        sigaction(kept[i], NULL, &now);
        require(now.sa_handler == recover && !(now.sa_flags & SA_ONSTACK), "a handler has changed");
    }
    if (sigsetjmp(recovery, 1) == 0) {
        *(volatile char *)mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 1;
        require(0, "the fault did not reach the host's handler");
    }
    return 0;
}
