/* Random sequences of calls, right and wrong, against a model that is a few arrays. The arguments are
 * a backend, the first seed and the number of seeds. */
#include "model/awareness.h"
#include "model/crowd.h"
#include "model/navigation.h"
#include "model/sight.h"
#include "model/world.h"

enum { CALLS = 2500 };

static void create_context(void) {
    const seeway_options options = {.struct_size = sizeof options, .backend = one_in(8) ? 3 : backend};
    if (live_count(CONTEXT) > 1) return;
    uint64_t handle = 0;
    if (AGREE(seeway_context_create(&options, &handle), options.backend == 3 ? SEEWAY_ERROR_ARGUMENT : SEEWAY_OK)) make(CONTEXT, handle, NULL);
}

static void destroy_context(void) {
    struct thing *context = pick(CONTEXT, NULL);
    if (!AGREE(seeway_context_destroy(context->handle), status_of(context, CONTEXT, NULL))) return;
    for (struct thing *thing = things; thing < things + thing_count; ++thing) thing->live &= thing->owner != context;
    context->live = false;
}

static void context_info(void) {
    const struct thing *context = pick(CONTEXT, NULL);
    seeway_info info = {.struct_size = sizeof info};
    if (AGREE(seeway_context_info(context->handle, &info), status_of(context, CONTEXT, NULL))) ASSERT(info.backend == backend);
}

/* None, or one that is ample. */
static void set_budget(void) {
    const struct thing *context = pick(CONTEXT, NULL);
    const uint64_t bytes = (uint64_t)below(2) << 32;
    AGREE(seeway_context_set_budget(context->handle, bytes), status_of(context, CONTEXT, NULL));
}

static void run_out_of_tickets(void) { fill_up_tickets(look); }

static const struct {
    void (*act)(void);
    uint32_t weight;
} actions[] = {
    {create_context, 20}, {destroy_context, 2}, {context_info, 3}, {set_budget, 3},
    {create_mesh, 20}, {create_outline, 6}, {deform_mesh, 20}, {destroy_mesh, 10}, {set_instances, 80}, {remove_instances, 20}, {pose_instance, 50},
    {submit_batch, 70}, {run_out_of_tickets, 2}, {poll_ticket, 90}, {cancel_ticket, 20}, {submit_and_cancel, 30},
    {create_awareness, 8}, {destroy_awareness, 2}, {update_awareness, 40}, {remove_observer, 8}, {list_memories, 30},
    {save_awareness, 10}, {load_awareness, 10},
    {create_crowd, 8}, {destroy_crowd, 2}, {set_walls, 20}, {set_navmesh, 8}, {remove_walls, 20}, {step_crowd, 40}, {explain_agent, 20},
    {save_crowd, 15}, {load_crowd, 15},
    {set_region, 30}, {remove_region, 8}, {set_link, 20}, {remove_link, 8}, {find_nearest, 15}, {find_path, 20}, {read_path, 15},
    {create_world, 12}, {destroy_world, 2}, {configure_world, 10}, {configure_world_awareness, 4}, {look, 150}, {wait_for_world, 5},
    {take_events, 60}, {read_world, 40}, {remove_eye, 8}, {drop_body, 15}, {ask, 25}, {answer, 30}, {cancel_query, 8},
    {read_cone, 15}, {set_fog, 20}, {read_fog, 25}, {remove_fog, 8},
    {step_world, 25}, {ask_if_step_is_due, 5}, {save_world, 10}, {load_world, 10},
};
enum { ACTIONS = sizeof actions / sizeof actions[0] };

int main(int count, char **arguments) {
    ASSERT(count == 4);
    backend = (uint32_t)(arguments[1][0] - '0');
    uint32_t total = 0;
    for (size_t i = 0; i < ACTIONS; ++i) total += actions[i].weight;
    const uint64_t first = strtoull(arguments[2], NULL, 10), end = first + strtoull(arguments[3], NULL, 10);
    for (seed = first; seed < end; ++seed) {
        begin_sequence();
        for (call_number = 0; call_number < CALLS; ++call_number) {
            size_t i = 0;
            for (uint32_t lot = below(total); lot >= actions[i].weight; ++i) lot -= actions[i].weight;
            actions[i].act();
        }
        for (const struct thing *thing = things; thing < things + thing_count; ++thing) {
            if (thing->live && thing->kind == CONTEXT) OK(seeway_context_destroy(thing->handle));
        }
    }
    for (int i = 0; i < tally_count; ++i) printf("%.*s %d\n", (int)strcspn(tallies[i].call, "("), tallies[i].call, tallies[i].status);
    return 0;
}
