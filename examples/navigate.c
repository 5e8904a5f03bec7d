/* An agent is given a goal, and finds its way round the corner of an L-shaped navmesh. */
#include <stdio.h>
#include <stdlib.h>

#include "seeway.h"

#define ROWS(array) {.data = (array), .count = sizeof(array) / sizeof(array)[0], .item_size = sizeof(array)[0]}

static void check(seeway_status status) {
    if (status >= 0) return;
    (void)fprintf(stderr, "%s\n", seeway_last_error());
    exit(1);
}

int main(void) {
    const float positions[][3] = {{0, 0, 0}, {10, 0, 0}, {8, 0, 2}, {0, 0, 2}, {10, 0, 10}, {8, 0, 10}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 1, 4, 2, 2, 4, 5};
    seeway_context context;
    seeway_crowd crowd;
    check(seeway_context_create(NULL, &context));
    check(seeway_crowd_create(context, NULL, &crowd));
    check(seeway_region_set(crowd, &(seeway_region){.struct_size = sizeof(seeway_region), .positions = ROWS(positions), .indices = ROWS(indices)}));

    seeway_agent agents[] = {{.id = 1, .position = {1, 0, 1}, .radius = 0.3f, .max_speed = 3, .flags = SEEWAY_AGENT_NAVIGATES, .goal = {9, 0, 9}}};
    seeway_motion motion = {0};
    const seeway_step step = {.struct_size = sizeof step, .dt = 0.05f, .agents = ROWS(agents)};
    seeway_step_results results = {.struct_size = sizeof results, .motions = {.data = &motion, .capacity = 1, .item_size = sizeof motion}};
    int steps = 0;
    for (; steps < 200 && !(motion.flags & SEEWAY_MOTION_SETTLED); ++steps) {
        check(rvo_step(crowd, &step, &results));
        for (int axis = 0; axis < 3; ++axis) {
            agents[0].position[axis] = motion.position[axis];
            agents[0].velocity[axis] = motion.velocity[axis];
        }
    }
    printf("At %.0f, %.0f after %.0f s\n", motion.position[0], motion.position[2], (float)steps * step.dt);
    check(seeway_context_destroy(context));
    return 0;
}
