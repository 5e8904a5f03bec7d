/* Crowds: walls, steps, and wrong calls that change nothing. */
#include <stddef.h>

#include "host.h"

static const seeway_agent walker = {.id = 8, .preferred_velocity = {1, 0, 0}, .radius = 0.5f, .max_speed = 1};

static seeway_step step_of(seeway_in agents) { return (seeway_step){.struct_size = sizeof(seeway_step), .dt = 0.1f, .agents = agents}; }

/* How far along x the walker gets in five seconds. */
static float walk(seeway_crowd crowd) {
    seeway_agent agent = walker;
    seeway_motion motions[1];
    const seeway_step step = step_of(ONE(agent));
    seeway_step_results results = {.struct_size = sizeof results, .motions = ROOM(motions)};
    for (int i = 0; i < 50; ++i) {
        OK(rvo_step(crowd, &step, &results));
        ASSERT(results.motions.count == 1 && motions[0].id == walker.id);
        memcpy(agent.position, motions[0].position, sizeof agent.position);
        memcpy(agent.velocity, motions[0].velocity, sizeof agent.velocity);
    }
    return agent.position[0];
}

static void walls(seeway_crowd crowd) {
    seeway_wall rows[2] = {{.id = 1, .from = {2, 0, -50}, .to = {2, 0, 50}}, {.id = 2, .flags = 64}};
    FAILS(seeway_walls_set(crowd, &ALL(rows)), ARGUMENT, "walls[1].flags");
    FAILS(seeway_walls_set(crowd, NULL), ARGUMENT, "walls is NULL");
    ASSERT(walk(crowd) > 4.5f);
    OK(seeway_walls_set(crowd, &ONE(rows[0])));
    FAILS(seeway_walls_remove(crowd, NULL), ARGUMENT, "ids is NULL");
    ASSERT(walk(crowd) <= 1.501f);
    OK(seeway_walls_remove(crowd, &ONE(rows[0].id)));
    ASSERT(walk(crowd) > 4.5f);
}

static void wrong_steps(seeway_crowd crowd) {
    seeway_agent agents[2] = {walker, walker};
    seeway_motion motions[2] = {{0}};
    seeway_step s = step_of(ALL(agents));
    const seeway_step_results room = {.struct_size = sizeof room, .motions = ROOM(motions)};
    seeway_step_results r = room;
    FAILS(rvo_step(crowd, NULL, &r), ARGUMENT, "step is NULL");
    FAILS(rvo_step(crowd, &s, NULL), ARGUMENT, "results is NULL");
#define WITH(change, kind, text) \
    (agents[1] = walker, agents[1].id = 9, s = step_of(ALL(agents)), r = room, change, FAILS(rvo_step(crowd, &s, &r), kind, text))
    WITH(s.dt = -1, ARGUMENT, "dt");
    WITH(s.agents.count = SEEWAY_MAX_AGENTS + 1, LIMIT, "agents.count");
    WITH(agents[1].id = walker.id, ARGUMENT, "id");
    WITH(agents[1].flags = 64, ARGUMENT, "agents[1].flags");
    WITH(agents[1].reserved = 1, ARGUMENT, "agents[1].reserved");
    WITH(r.reserved = 1, ARGUMENT, "results.reserved");
    WITH(r.motions.item_size = 8, ARGUMENT, "results.motions.item_size");
    WITH(r.motions.capacity = 1, CAPACITY, "results.motions.capacity is 1");
    ASSERT(r.motions.count == 2 && motions[0].id == 0);
}

static void explain(seeway_crowd crowd) {
    seeway_candidate candidates[40];
    seeway_choice choice = {.struct_size = sizeof choice};
    walk(crowd);
    FAILS(seeway_crowd_explain(crowd, walker.id, NULL), ARGUMENT, "choice is NULL");
    FAILS(seeway_crowd_explain(crowd, 99, &choice), ARGUMENT, "id is 99");
    FAILS(seeway_crowd_explain(crowd, walker.id, &choice), CAPACITY, "choice.candidates");
    ASSERT(choice.candidates.count == 1 && choice.velocity[0] == 0);
    choice.candidates = ROOM(candidates);
    OK(seeway_crowd_explain(crowd, walker.id, &choice));
    ASSERT(choice.candidates.count == 1 && candidates[0].velocity[0] == 1 && candidates[0].round == 0);
    ASSERT(choice.intent[0] == 1 && choice.winner[0] == 1 && choice.velocity[0] == 1);
}

/* Leaves the crowd with the walls of a floor that ends at x = 3. */
static void navmesh(seeway_context context, seeway_crowd crowd) {
    const float corners[4][3] = {{-3, 0, -90}, {3, 0, -90}, {3, 0, 90}, {-3, 0, 90}};
    seeway_navmesh mesh = {.struct_size = sizeof mesh, .positions = ALL(corners), .indices = ALL(door_indices), .first_id = 70};
    seeway_wall rows[4];
    seeway_out out = {0};
    FAILS(seeway_navmesh_walls(context, NULL, &out), ARGUMENT, "navmesh is NULL");
    FAILS(seeway_navmesh_walls(context, &mesh, NULL), ARGUMENT, "walls is NULL");
    FAILS(seeway_navmesh_walls(context, &mesh, &out), CAPACITY, "walls.capacity");
    ASSERT(out.count == 4);
    out = ROOM(rows);
    OK(seeway_navmesh_walls(context, &mesh, &out));
    ASSERT(out.count == 4 && rows[3].id == 73 && rows[3].flags == (SEEWAY_WALL_STOPS_CENTER | SEEWAY_WALL_ONE_WAY));
    mesh.positions.count = 3;
    FAILS(seeway_navmesh_walls(context, &mesh, &out), ARGUMENT, "navmesh.indices[5] is 3");
    OK(seeway_walls_set(crowd, &ALL(rows)));
    const float x = walk(crowd);
    ASSERT(x > 2.8f && x < 3);
}

static void save_and_load(seeway_context context, seeway_crowd crowd) {
    uint8_t whole[1024];
    uint8_t agents[1024];
    seeway_out size = {0};
    seeway_out whole_out = ROOM(whole);
    seeway_out agents_out = ROOM(agents);
    FAILS(seeway_crowd_save(crowd, NULL), ARGUMENT, "bytes is NULL");
    FAILS(seeway_crowd_save(crowd, &size), CAPACITY, "bytes.capacity");
    OK(seeway_crowd_save(crowd, &whole_out));
    OK(seeway_crowd_save_agents(crowd, &agents_out));
    ASSERT(whole_out.count == size.count && whole_out.count - agents_out.count >= 4 * offsetof(seeway_wall, reserved));

    seeway_crowd other = 0;
    OK(seeway_crowd_create(context, NULL, &other));
    FAILS(seeway_crowd_load(other, NULL), ARGUMENT, "bytes is NULL");
    FAILS(seeway_crowd_load(other, &(seeway_in){.data = whole, .count = whole_out.count - 1, .item_size = 1}), FORMAT, "damaged");
    OK(seeway_crowd_load(other, &(seeway_in){.data = agents, .count = agents_out.count, .item_size = 1}));
    ASSERT(walk(other) > 4.5f);
    OK(seeway_crowd_load(other, &(seeway_in){.data = whole, .count = whole_out.count, .item_size = 1}));
    ASSERT(walk(other) == walk(crowd));
    OK(seeway_crowd_destroy(other));
}

int main(int count, char **arguments) {
    ASSERT(count == 2);
    const seeway_context context = open_context(arguments[1]);
    seeway_crowd crowd = 0;
    FAILS(seeway_crowd_create(context, &(seeway_crowd_options){.struct_size = 8, .sampler = 2}, &crowd), ARGUMENT, "sampler");
    FAILS(seeway_crowd_create(context, NULL, NULL), ARGUMENT, "crowd is NULL");
    OK(seeway_crowd_create(context, NULL, &crowd));
    walls(crowd);
    wrong_steps(crowd);
    explain(crowd);
    navmesh(context, crowd);
    save_and_load(context, crowd);
    FAILS(seeway_crowd_destroy(context), HANDLE, "another kind");
    OK(seeway_crowd_destroy(crowd));
    FAILS(seeway_walls_set(crowd, &(seeway_in){0}), HANDLE, "crowd");
    OK(seeway_context_destroy(context));
    return 0;
}
