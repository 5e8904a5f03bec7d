/* A host that its own fault ends, as ever. It has set a crash reporter "before" the library started,
 * or "never" does; and then a fault inside the library is only an error. */
#include <signal.h>
#include <sys/mman.h>

#include "process.h"
#include "shapes.h"

static void report(int number) {
    static bool reported;
    if (reported || write(STDOUT_FILENO, "reported\n", 9) < 0) _exit(number);
    reported = true;
}

static void set_reporter(void) { sigaction(SIGSEGV, &(struct sigaction){.sa_handler = report, .sa_flags = SA_RESETHAND}, NULL); }

IF_BEFORE(set_reporter);

/* The rows run off the end of their memory, by when the pool's helpers have joined in. */
static void step_past_the_end(seeway_context context) {
    enum { AGENTS = 1 << 17 };
    seeway_crowd crowd = 0;
    OK(seeway_crowd_create(context, NULL, &crowd));
    const size_t size = AGENTS * sizeof(seeway_agent);
    seeway_agent *agents = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (int i = 0; i < AGENTS; ++i) agents[i] = (seeway_agent){.id = (uint64_t)i, .position = {(float)i}, .radius = 0.1f};
    ASSERT(mprotect(agents + AGENTS / 2, size / 2, PROT_NONE) == 0);
    static seeway_motion motions[AGENTS];
    const seeway_step step = {.struct_size = sizeof step, .dt = 0.1f, .agents = {.data = agents, .count = AGENTS, .item_size = sizeof *agents}};
    seeway_step_results results = {.struct_size = sizeof results, .motions = ROOM(motions)};
    for (int i = 0; i < 20; ++i) FAILS(rvo_step(crowd, &step, &results), INTERNAL, "address");
    OK(step_walkers(crowd));
}

int main(int count, char **arguments) {
    ASSERT(count == 3 && setrlimit(RLIMIT_CORE, &(struct rlimit){0}) == 0);
    const seeway_context context = open_context(arguments[1]);
    place_door(context, door_source());
    char *forbidden = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (strcmp(arguments[2], "never") == 0) {
        FAILS(seeway_instances_set(context, &(seeway_in){.data = forbidden, .count = 1, .item_size = sizeof(seeway_instance)}), INTERNAL, "address");
        FAILS(seeway_mesh_create_capsule(context, 1, 2, (seeway_mesh *)forbidden), INTERNAL, "address");
        step_past_the_end(context);
    }
    ASSERT(pixels_seen(context) == DOOR_PIXELS);
    ASSERT(puts("alive") >= 0 && fflush(stdout) == 0);
    *(volatile char *)forbidden = 1;
    return 0;
}
