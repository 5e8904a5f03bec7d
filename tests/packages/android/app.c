/* A host that handles signals as an Android app does, by the rules of ART's libsigchain: it gives the process its
 * own sigaction, and keeps its fault handler in front of any other. The argument is the library's path. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "seeway.h"
#include "signals.h"

#define CALL(name, ...) ((__typeof__(name) *)dlsym(library, #name))(__VA_ARGS__)

enum { PAGE = 4096 };

static struct bionic_action chained;
static char *own_page;

static void require(bool holds, const char *otherwise) {
    if (holds) return;
    (void)fprintf(stderr, "%s\n", otherwise);
    exit(1);
}

int chain_action(int number, const struct bionic_action *wanted, struct bionic_action *old) __asm__("sigaction");

int chain_action(int number, const struct bionic_action *wanted, struct bionic_action *old) {
    if (number != SIGSEGV) return kernel_action(number, wanted, old);
    if (old) *old = chained;
    if (wanted) chained = *wanted;
    return 0;
}

static void on_fault(int number, siginfo_t *info, void *context) {
    if (info->si_addr == own_page) {
        mprotect(own_page, PAGE, PROT_WRITE);
    } else {
        chained.handler(number, info, context);
    }
}

static void on_profiler(int number, siginfo_t *info, void *context) { (void)number, (void)info, (void)context; }

static struct bionic_action action_of(int number) {
    struct bionic_action now;
    kernel_action(number, NULL, &now);
    return now;
}

/* ART has a thread that waits for these. One of the library's that took them would end the app. */
static void wait_for(int wanted) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, wanted);
    pthread_sigmask(SIG_BLOCK, &set, NULL);
    kill(getpid(), wanted);
    int number = 0;
    require(sigwait(&set, &number) == 0 && number == wanted && !action_of(wanted).handler, "the library took a signal of ART's");
}

static void *forbidden_page(void) { return mmap(NULL, PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); }

static void *tagged(void *pointer) { return (char *)pointer + ((uintptr_t)0xb4 << 56); }

int main(int count, char **arguments) {
    require(count == 2, "give the library's path");
    own_page = forbidden_page();
    kernel_action(SIGSEGV, &(struct bionic_action){.flags = SA_SIGINFO | SA_ONSTACK, .handler = on_fault}, NULL);
    kernel_action(PROFILER_SIGNAL, &(struct bionic_action){.flags = SA_SIGINFO, .handler = on_profiler}, NULL);
    void *library = dlopen(arguments[1], RTLD_NOW);
    require(library != NULL, dlerror());

    seeway_options options = {.struct_size = sizeof options, .backend = SEEWAY_BACKEND_CPU};
    seeway_context context = 0;
    seeway_crowd crowd = 0;
    require(CALL(seeway_context_create, tagged(&options), tagged(&context)) == SEEWAY_OK, "no context");
    require(CALL(seeway_crowd_create, context, NULL, &crowd) == SEEWAY_OK, "no crowd");
    seeway_agent agent = {.id = 1, .velocity = {1}, .preferred_velocity = {1}, .radius = 0.5f, .max_speed = 2};
    seeway_motion motion = {0};
    seeway_step step = {.struct_size = sizeof step, .dt = 0.25f, .agents = {.data = tagged(&agent), .count = 1, .item_size = sizeof agent}};
    seeway_step_results results = {.struct_size = sizeof results, .motions = {.data = tagged(&motion), .capacity = 1, .item_size = sizeof motion}};
    require(CALL(rvo_step, crowd, &step, &results) == SEEWAY_OK && motion.position[0] == 0.25f, "rows with a tag give a wrong step");

    require(action_of(SIGSEGV).handler == on_fault && chained.handler, "Go's fault handler went round the chain");
    require(CALL(seeway_context_info, context, forbidden_page()) == SEEWAY_ERROR_INTERNAL, "a bad pointer was not refused");
    *(volatile char *)own_page = 1;

    const struct bionic_action profiler = action_of(PROFILER_SIGNAL);
    require(profiler.handler == on_profiler && profiler.flags & SA_ONSTACK, "the profiler's handler could run on a goroutine's stack");
    wait_for(SIGQUIT);
    wait_for(SIGUSR1);
    require(CALL(seeway_context_destroy, context) == SEEWAY_OK, "the context did not end");
    return 0;
}
