// Stands between Mono and the library, so that a test can say which polls find their batch still pending.
#define _GNU_SOURCE
#include <dlfcn.h>

#include "seeway.h"

static int holding;

void hold_answers(int hold) { holding = hold; }

seeway_status perception_poll(seeway_context context, seeway_ticket ticket, seeway_sight_results *results) {
    __typeof__(perception_poll) *real = dlsym(RTLD_NEXT, "perception_poll");
    return holding ? SEEWAY_PENDING : real(context, ticket, results);
}
