/* The rows of a frame of the crowd: agent nodes, called walkers here, and the agents of crowd nodes.
 * Lengths come in the node's own unit, with a scale that makes them metres. */
#include <math.h>

#include "ground.h"
#include "native.h"
#include "points.h"

/* What seldom changes about an agent. */
typedef struct agent_settings {
    seeway_agent agent;
    float scale;
} agent_settings;

static agent_settings next_settings(arguments *in) {
    const float scale = next_float(in);
    seeway_agent agent = {0};
    agent.id = next_id(in);
    agent.layers = avoidance_layers(next_int(in));
    const int64_t avoidance_mask = next_int(in);
    agent.ignored_layers = ignored_layers(avoidance_mask, next_int(in));
    agent.radius = next_float(in) * scale;
    agent.height = next_float(in) * scale;
    agent.max_speed = next_float(in) * scale;
    agent.max_acceleration = next_float(in) * scale;
    agent.priority = next_float(in);
    agent.max_samples = next_count(in);
    agent.goal_radius = next_float(in) * scale;
    agent.time_gap = next_float(in);
    agent.flags = next_bool(in) ? SEEWAY_AGENT_NAVIGATES : 0;
    return (agent_settings){agent, scale};
}

/* A goal that is not finite is none. With one, an agent that does not navigate gets the flag that is given. */
static void give_goal(seeway_agent *agent, const points *goals, int64_t i, float scale, uint32_t flag) {
    const point goal = point_at(goals, i);
    const int navigates = (agent->flags & SEEWAY_AGENT_NAVIGATES) != 0;
    if (i < goals->count && isfinite(goal.x) && isfinite(goal.y) && isfinite(goal.z)) {
        store_point(agent->goal, goal, scale);
        agent->flags |= navigates ? 0 : flag;
    } else if (navigates) {
        agent->flags |= SEEWAY_AGENT_IDLE;
    }
}

static int64_t set_walker(native *self, arguments *in) {
    agent_settings settings = next_settings(in);
    if (next_bool(in)) settings.agent.flags = SEEWAY_AGENT_DRIVEN;
    const uint32_t slot = next_count(in);
    if (!all_read(in)) return BAD_CALL;

    rows *walkers = &self->rows.walkers;
    if (slot > walkers->count) return refuse(self, "the walkers before it are not set");
    if (slot == walkers->count && !rows_append(walkers, 1, sizeof settings)) return out_of_memory(self);
    ((agent_settings *)walkers->data)[slot] = settings;
    return SEEWAY_OK;
}

/* Each array has an item for each slot that is in use. */
static int64_t add_walkers(native *self, arguments *in) {
    const gd_array position_array = next_points(in);
    const gd_array velocity_array = next_points(in);
    const gd_array preferred_array = next_points(in);
    const gd_array goal_array = next_points(in);
    const gd_array distance_array = next_array(in, GD_PACKED_FLOAT32_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    const points positions = points_to_read(&position_array), velocities = points_to_read(&velocity_array);
    const points preferred = points_to_read(&preferred_array), goals = points_to_read(&goal_array);
    if (positions.count > self->rows.walkers.count || positions.count > distance_array.count) return refuse(self, "a walker is not set");
    const agent_settings *walkers = self->rows.walkers.data;
    const float *goal_distances = gd_read(&distance_array);
    seeway_agent *agents = rows_append(&self->rows.agents, (size_t)positions.count, sizeof *agents);
    if (!agents) return out_of_memory(self);
    for (int64_t i = 0; i < positions.count; i++) {
        const float scale = walkers[i].scale;
        agents[i] = walkers[i].agent;
        store_point(agents[i].position, point_at(&positions, i), scale);
        store_point(agents[i].velocity, point_at(&velocities, i), scale);
        store_point(agents[i].preferred_velocity, point_at(&preferred, i), scale);
        agents[i].goal_distance = goal_distances[i] * scale;
        give_goal(&agents[i], &goals, i, scale, SEEWAY_AGENT_HAS_GOAL);
    }
    return SEEWAY_OK;
}

/* Agents with the same settings, but for those that have a radius or a top speed of their own. Each number is added to the settings' id. */
static int64_t add_agents(native *self, arguments *in) {
    const agent_settings shared = next_settings(in);
    const gd_array position_array = next_points(in);
    const gd_array velocity_array = next_points(in);
    const gd_array preferred_array = next_points(in);
    const gd_array goal_array = next_points(in);
    const gd_array radius_array = next_array(in, GD_PACKED_FLOAT32_ARRAY);
    const gd_array speed_array = next_array(in, GD_PACKED_FLOAT32_ARRAY);
    const gd_array number_array = next_array(in, GD_PACKED_INT32_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    const points positions = points_to_read(&position_array), velocities = points_to_read(&velocity_array);
    const points preferred = points_to_read(&preferred_array), goals = points_to_read(&goal_array);
    if (number_array.count < positions.count) return refuse(self, "an agent has no number");
    const float *radii = gd_read(&radius_array), *max_speeds = gd_read(&speed_array);
    const uint32_t *numbers = gd_read(&number_array);
    seeway_agent *agents = rows_append(&self->rows.agents, (size_t)positions.count, sizeof *agents);
    if (!agents) return out_of_memory(self);
    for (int64_t i = 0; i < positions.count; i++) {
        agents[i] = shared.agent;
        agents[i].id += numbers[i];
        if (i < radius_array.count) agents[i].radius = radii[i] * shared.scale;
        if (i < speed_array.count) agents[i].max_speed = max_speeds[i] * shared.scale;
        store_point(agents[i].position, point_at(&positions, i), shared.scale);
        store_point(agents[i].velocity, point_at(&velocities, i), shared.scale);
        store_point(agents[i].preferred_velocity, point_at(&preferred, i), shared.scale);
        give_goal(&agents[i], &goals, i, shared.scale, SEEWAY_AGENT_SEEKS);
    }
    return SEEWAY_OK;
}

/* A round obstacle, in metres. It is an agent that the game moves. */
static int64_t add_obstacle(native *self, arguments *in) {
    seeway_agent agent = {.flags = SEEWAY_AGENT_DRIVEN};
    agent.id = next_id(in);
    agent.layers = avoidance_layers(next_int(in));
    agent.radius = next_float(in);
    agent.height = next_float(in);
    next_vector(in, agent.position);
    return all_read(in) ? rows_add(self, &self->rows.agents, &agent, sizeof agent) : BAD_CALL;
}

static int64_t step_due(native *self, arguments *in) {
    const float dt = next_float(in);
    return all_read(in) ? checked(self, seeway_world_step_due(self->world, dt)) : BAD_CALL;
}

/* With the agents that were added since the last one. */
static int64_t step(native *self, arguments *in) {
    seeway_step frame = {.struct_size = sizeof frame};
    frame.dt = next_float(in);
    if (!all_read(in)) return BAD_CALL;

    frame.agents = rows_take(&self->rows.agents, sizeof(seeway_agent));
    self->rows.motions.count = 0;
    if (!rows_reserve(&self->rows.motions, frame.agents.count, sizeof(seeway_motion))) return out_of_memory(self);
    seeway_step_results results = {.struct_size = sizeof results, .motions = rows_out(&self->rows.motions, sizeof(seeway_motion))};
    const seeway_status status = checked(self, seeway_world_step(self->world, &frame, &results));
    if (status == SEEWAY_OK) self->rows.motions.count = results.motions.count;
    return status;
}

/* flags gets a byte for each, with its motion's. */
static int64_t read_motions(native *self, arguments *in) {
    const int64_t first_row = next_count(in);
    const int64_t count = next_count(in);
    const float scale = next_float(in);
    gd_array velocity_array = next_points(in);
    gd_array flag_array = next_array(in, GD_PACKED_BYTE_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    if (first_row + count > self->rows.motions.count) return refuse(self, "the step had no such agents");
    const seeway_motion *motions = (const seeway_motion *)self->rows.motions.data + first_row;
    const points velocities = points_to_write(&velocity_array, count);
    const float units_per_metre = 1 / scale;
    for (int64_t i = 0; i < velocities.count; i++) {
        const float *v = motions[i].velocity;
        set_point(&velocities, i, (point){v[0] * units_per_metre, v[1] * units_per_metre, v[2] * units_per_metre});
    }
    uint8_t *flags = gd_write(&flag_array, count);
    for (int64_t i = 0; flags && i < count; i++) flags[i] = (uint8_t)motions[i].flags;
    return SEEWAY_OK;
}

const method step_methods[] = {
    {"set_walker", set_walker},
    {"add_walkers", add_walkers},
    {"add_agents", add_agents},
    {"add_obstacle", add_obstacle},
    {"step_due", step_due},
    {"step", step},
    {"read_motions", read_motions},
    {0},
};
