/* Each agent has a lane of its own, far from the others, and starts every step in the same place. It
 * goes a metre, unless a wall or a pen from a navmesh is just ahead. */
#ifndef MODEL_CROWD_H
#define MODEL_CROWD_H

#include "things.h"

enum { LANE = 100, PEN_WALLS = 3 };

static void create_crowd(void) {
    struct thing *context = pick(CONTEXT, NULL);
    uint64_t handle = 0;
    if (live_count(CROWD) > 2) return;
    if (AGREE(seeway_crowd_create(context->handle, NULL, &handle), status_of(context, CONTEXT, NULL))) make(CROWD, handle, context);
}

static void destroy_crowd(void) {
    struct thing *crowd = pick(CROWD, NULL);
    if (AGREE(seeway_crowd_destroy(crowd->handle), status_of(crowd, CROWD, NULL))) crowd->live = false;
}

/* A wall that is set behind its agent replaces the one ahead. */
static void set_walls(void) {
    struct thing *crowd = pick(CROWD, NULL);
    seeway_wall rows[2];
    for (int i = 0; i < 2; ++i) {
        const uint32_t id = below(IDS);
        const float x = one_in(3) ? -20 : 0.75f, z = (float)(id * LANE);
        rows[i] = (seeway_wall){.id = id, .from = {x, 0, z - 20}, .to = {x, 0, z + 20}};
    }
    rows[1].flags = one_in(8) ? 8 : 0;
    if (!AGREE(seeway_walls_set(crowd->handle, &ALL(rows)), or_else(status_of(crowd, CROWD, NULL), rows[1].flags, SEEWAY_ERROR_ARGUMENT))) return;
    for (int i = 0; i < 2; ++i) crowd->lanes.wall[rows[i].id] = rows[i].from[0] > 0;
}

static void set_navmesh(void) {
    struct thing *context = pick(CONTEXT, NULL), *crowd = pick(CROWD, NULL);
    const uint32_t id = below(IDS);
    const float z = (float)(id * LANE), corners[3][3] = {{0.25f, 0, z - 20}, {0.25f, 0, z + 20}, {-20, 0, z}};
    const seeway_navmesh navmesh = {.struct_size = sizeof navmesh, .positions = ALL(corners), .first_id = IDS + id * PEN_WALLS};
    seeway_wall rows[PEN_WALLS];
    seeway_status status = status_of(context, CONTEXT, NULL);
    seeway_out out = room_for(rows, sizeof rows[0], PEN_WALLS, &status);
    if (!AGREE(seeway_navmesh_walls(context->handle, &navmesh, &out), status)) return;
    if (AGREE(seeway_walls_set(crowd->handle, &ALL(rows)), status_of(crowd, CROWD, NULL))) crowd->lanes.pen[id] = true;
}

static void remove_walls(void) {
    struct thing *crowd = pick(CROWD, NULL);
    const uint64_t wall = below(IDS), pen = below(IDS), first = IDS + pen * PEN_WALLS, ids[] = {wall, first, first + 1, first + 2};
    if (AGREE(seeway_walls_remove(crowd->handle, &ALL(ids)), status_of(crowd, CROWD, NULL))) crowd->lanes.wall[wall] = crowd->lanes.pen[pen] = false;
}

/* It is told its velocity, or else seeks a goal far along its lane. */
static seeway_agent agent_in_lane(uint32_t id) {
    const float z = (float)(id * LANE);
    seeway_agent agent = {id, .position = {0, 0, z}, {1}, {1}, .radius = 0.5f, .max_speed = 1, .goal = {10, 0, z}, .goal_radius = 1};
    if (one_in(2)) agent.flags = SEEWAY_AGENT_SEEKS, agent.preferred_velocity[0] = -1;
    return agent;
}

static void check_motions(struct lanes *lanes, const seeway_agent *rows, const seeway_motion *motions, uint32_t count) {
    memset(lanes->agent, 0, sizeof lanes->agent);
    for (uint32_t i = 0; i < count; ++i) {
        const bool stopped = lanes->wall[rows[i].id] || lanes->pen[rows[i].id];
        HOLDS(motions[i].id == rows[i].id && (stopped ? motions[i].position[0] < 0.26f : motions[i].position[0] > 0.5f));
        lanes->agent[rows[i].id] = true;
    }
}

static void step_crowd(void) {
    struct thing *crowd = pick(CROWD, NULL);
    seeway_agent rows[IDS];
    seeway_step step = {sizeof step, 1, {.data = rows, .count = below(IDS), .item_size = sizeof rows[0]}};
    bool present[IDS] = {false}, twice = false;
    for (uint32_t i = 0; i < step.agents.count; ++i) {
        uint32_t id = below(IDS);
        while (present[id] && !one_in(16)) id = below(IDS);
        twice |= present[id], present[id] = true;
        rows[i] = agent_in_lane(id);
    }
    seeway_motion motions[IDS];
    seeway_status status = or_else(status_of(crowd, CROWD, NULL), twice, SEEWAY_ERROR_ARGUMENT);
    seeway_step_results results = {.struct_size = sizeof results, .motions = ROOM(motions)};
    if (!twice) results.motions = room_for(motions, sizeof motions[0], step.agents.count, &status);
    if (!AGREE(rvo_step(crowd->handle, &step, &results), status)) return;
    HOLDS(results.motions.count == step.agents.count);
    check_motions(&crowd->lanes, rows, motions, step.agents.count);
}

static void explain_agent(void) {
    const struct thing *crowd = pick(CROWD, NULL);
    const uint32_t id = below(IDS);
    seeway_candidate candidates[64];
    seeway_choice choice = {.struct_size = sizeof choice, .candidates = ROOM(candidates)};
    seeway_status status = status_of(crowd, CROWD, NULL);
    if (status == SEEWAY_OK && !crowd->lanes.agent[id]) status = SEEWAY_ERROR_ARGUMENT;
    AGREE(seeway_crowd_explain(crowd->handle, id, &choice), status);
}

static void save_crowd(void) {
    const struct thing *crowd = pick(CROWD, NULL);
    seeway_out out = ROOM(saves[CROWD].bytes);
    const seeway_status status = status_of(crowd, CROWD, NULL);
    const bool agents_only = one_in(3);
    if (agents_only ? AGREE(seeway_crowd_save_agents(crowd->handle, &out), status) : AGREE(seeway_crowd_save(crowd->handle, &out), status)) {
        saves[CROWD].count = out.count, saves[CROWD].model = *crowd, saves[CROWD].agents_only = agents_only;
    }
}

/* A crowd that has been loaded has no last step to explain. */
static void load_crowd(void) {
    struct thing *crowd = pick(CROWD, NULL);
    seeway_status status = status_of(crowd, CROWD, NULL);
    const seeway_in bytes = bytes_to_load(CROWD, &status);
    if (!AGREE(seeway_crowd_load(crowd->handle, &bytes), status)) return;
    if (!saves[CROWD].agents_only) crowd->lanes = saves[CROWD].model.lanes;
    memset(crowd->lanes.agent, 0, sizeof crowd->lanes.agent);
}

#endif
