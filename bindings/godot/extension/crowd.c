/* Agents, one by one and in bulk. Lengths come in the node's own unit, with a scale that makes
 * them metres. A 2D point (x, y) is (x, 0, y). */
#include <math.h>
#include <string.h>

#include "ground.h"
#include "native.h"

/* An agent with a goal slows so as to cover the rest of the way in this many seconds. */
static const float arrival_time = 0.5F;
/* It turns to face the way that it walks with this time constant, once it has this share of its speed. */
static const float turning_time = 0.15F, turning_speed = 0.1F;

typedef struct point {
    float x, y, z;
} point;

typedef struct points {
    float *data;
    int64_t count;
    int flat;
} points;

static points points_to_read(const gd_array *array) {
    return (points){(float *)gd_read(array), array->count, array->type == GD_PACKED_VECTOR2_ARRAY};
}

static points points_to_write(gd_array *array, int64_t count) {
    float *data = gd_write(array, count);
    return (points){data, data ? count : 0, array->type == GD_PACKED_VECTOR2_ARRAY};
}

/* Past the end it is zero. */
static point point_at(const points *list, int64_t i) {
    if (i >= list->count) return (point){0, 0, 0};
    const float *p = list->data + i * (list->flat ? 2 : 3);
    return list->flat ? (point){p[0], 0, p[1]} : (point){p[0], p[1], p[2]};
}

static void set_point(const points *list, int64_t i, point value) {
    float *p = list->data + i * (list->flat ? 2 : 3);
    *p++ = value.x;
    if (!list->flat) *p++ = value.y;
    *p = value.z;
}

static point point_of(const float *p) { return (point){p[0], p[1], p[2]}; }

static void store(float to[3], point p, float scale) {
    to[0] = p.x * scale;
    to[1] = p.y * scale;
    to[2] = p.z * scale;
}

/* set_walker and add_agents start with: id, layers, mask, radius, height, max_speed,
 * max_acceleration, priority, max_samples, scale. */
static seeway_agent shared_fields(const argument *a) {
    const float scale = a[9].f;
    return (seeway_agent){
        .id = (uint64_t)a[0].i,
        .layers = avoidance_layers(a[1].i),
        .ignored_layers = ignored_layers(a[2].i),
        .radius = a[3].f * scale,
        .height = a[4].f * scale,
        .max_speed = a[5].f * scale,
        .max_acceleration = a[6].f * scale,
        .priority = a[7].f,
        .max_samples = a[8].i > 0 ? (uint32_t)a[8].i : 0,
    };
}

/* What seldom changes about an agent node. */
typedef struct walker {
    seeway_agent agent;
    float scale;
} walker;

/* (..., driven, index) */
static int64_t set_walker(native *self, argument *a) {
    rows *walkers = &self->rows.walkers;
    if (a[11].i < 0 || a[11].i > walkers->count) return refuse(self, "the walkers before it are not set");
    if (a[11].i == walkers->count && !rows_append(walkers, 1, sizeof(walker))) return out_of_memory(self);
    walker *row = (walker *)walkers->data + a[11].i;
    *row = (walker){shared_fields(a), a[9].f};
    row->agent.flags = a[10].i ? SEEWAY_AGENT_DRIVEN : 0;
    return SEEWAY_OK;
}

/* (positions, velocities, preferred_velocities, goal_distances) of the first so many walkers. */
static int64_t add_walkers(native *self, argument *a) {
    const points positions = points_to_read(&a[0].array), velocities = points_to_read(&a[1].array), preferred = points_to_read(&a[2].array);
    if (positions.count > self->rows.walkers.count || positions.count > a[3].array.count) return refuse(self, "a walker is not set");
    const walker *walkers = self->rows.walkers.data;
    const float *goal_distances = gd_read(&a[3].array);
    seeway_agent *agents = rows_append(&self->rows.agents, (size_t)positions.count, sizeof *agents);
    if (!agents) return out_of_memory(self);
    for (int64_t i = 0; i < positions.count; i++) {
        const float scale = walkers[i].scale;
        agents[i] = walkers[i].agent;
        store(agents[i].position, point_at(&positions, i), scale);
        store(agents[i].velocity, point_at(&velocities, i), scale);
        store(agents[i].preferred_velocity, point_at(&preferred, i), scale);
        agents[i].goal_distance = goal_distances[i] * scale;
    }
    return SEEWAY_OK;
}

static void head_for(seeway_agent *agent, point goal, float scale) {
    const float x = goal.x * scale - agent->position[0], z = goal.z * scale - agent->position[2];
    const float distance = sqrtf(x * x + z * z), pace = distance * (1 / arrival_time) > agent->max_speed ? agent->max_speed / distance : 1 / arrival_time;
    store(agent->preferred_velocity, (point){x, 0, z}, pace);
    agent->goal_distance = distance;
}

/* (..., positions, velocities, preferred_velocities, goals). A goal that is not finite is none. */
static int64_t add_agents(native *self, argument *a) {
    const seeway_agent shared = shared_fields(a);
    const float scale = a[9].f;
    const points positions = points_to_read(&a[10].array), velocities = points_to_read(&a[11].array);
    const points preferred = points_to_read(&a[12].array), goals = points_to_read(&a[13].array);
    seeway_agent *agents = rows_append(&self->rows.agents, (size_t)positions.count, sizeof *agents);
    if (!agents) return out_of_memory(self);
    for (int64_t i = 0; i < positions.count; i++) {
        agents[i] = shared;
        agents[i].id += (uint64_t)i;
        store(agents[i].position, point_at(&positions, i), scale);
        store(agents[i].velocity, point_at(&velocities, i), scale);
        const point goal = point_at(&goals, i);
        if (i < goals.count && isfinite(goal.x) && isfinite(goal.z)) {
            head_for(&agents[i], goal, scale);
        } else {
            store(agents[i].preferred_velocity, point_at(&preferred, i), scale);
        }
    }
    return SEEWAY_OK;
}

/* (dt), with the agents that were added since the last one. */
static int64_t step(native *self, argument *a) {
    const seeway_step step = {.struct_size = sizeof step, .dt = a[0].f, .agents = rows_in(&self->rows.agents, sizeof(seeway_agent))};
    self->rows.agents.count = self->rows.motions.count = 0;
    if (!rows_reserve(&self->rows.motions, step.agents.count, sizeof(seeway_motion))) return out_of_memory(self);
    seeway_step_results results = {.struct_size = sizeof results, .motions = rows_out(&self->rows.motions, sizeof(seeway_motion))};
    const seeway_status status = checked(self, rvo_step(self->crowd, &step, &results));
    if (status == SEEWAY_OK) self->rows.motions.count = results.motions.count;
    return status;
}

static void list_flagged(const seeway_motion *motions, int64_t count, uint32_t flag, gd_array *indices) {
    int64_t flagged = 0;
    for (int64_t i = 0; i < count; i++) flagged += (motions[i].flags & flag) != 0;
    int32_t *out = gd_write(indices, flagged);
    for (int32_t i = 0; out && i < count; i++) {
        if (motions[i].flags & flag) *out++ = i;
    }
}

/* (first row, count, scale, velocities, indices of the blocked, indices of the invalid) */
static int64_t read_motions(native *self, argument *a) {
    const int64_t first = a[0].i, count = a[1].i;
    if (first < 0 || count < 0 || count > self->rows.motions.count - first) return refuse(self, "the step had no such agents");
    const seeway_motion *motions = (const seeway_motion *)self->rows.motions.data + first;
    const points velocities = points_to_write(&a[3].array, count);
    for (int64_t i = 0; i < velocities.count; i++) {
        float v[3];
        store(v, point_of(motions[i].velocity), 1 / a[2].f);
        set_point(&velocities, i, point_of(v));
    }
    list_flagged(motions, count, SEEWAY_MOTION_BLOCKED, &a[4].array);
    list_flagged(motions, count, SEEWAY_MOTION_INVALID, &a[5].array);
    return SEEWAY_OK;
}

/* (dt, max_speed, velocities, positions, headings) moves agents on. A heading is a unit vector along
 * the ground, or zero until its agent first walks. */
static int64_t advance(native *self, argument *a) {
    const float dt = a[0].f, slow = a[1].f * turning_speed, share = dt / (dt + turning_time);
    const int64_t count = a[3].array.count;
    const points positions = points_to_write(&a[3].array, count), headings = points_to_write(&a[4].array, count);
    const points velocities = points_to_read(&a[2].array);
    if (positions.count != count || headings.count != count) return out_of_memory(self);
    for (int64_t i = 0; i < count; i++) {
        const point p = point_at(&positions, i), v = point_at(&velocities, i), h = point_at(&headings, i);
        set_point(&positions, i, (point){p.x + v.x * dt, p.y + v.y * dt, p.z + v.z * dt});
        const float speed = sqrtf(v.x * v.x + v.z * v.z);
        if (!(speed > slow) || !isfinite(speed)) continue;
        /* A heading that is straight against the walk would never turn, so it is nudged aside. */
        const float nudge = v.x * h.x + v.z * h.z < -0.9F * speed ? share : 0;
        const float x = h.x + (v.x / speed - h.x) * share + nudge * h.z, z = h.z + (v.z / speed - h.z) * share - nudge * h.x;
        const float length = sqrtf(x * x + z * z);
        if (length > 0) set_point(&headings, i, (point){x / length, 0, z / length});
    }
    return SEEWAY_OK;
}

/* (transform to the instances' space, positions, headings, whether the buffer is 2D, its stride, buffer)
 * writes a MultiMesh's transforms, and leaves its colours. A 3D mesh faces -Z, and a 2D one +X. */
static int64_t fill_multimesh(native *self, argument *a) {
    const gd_transform *t = a[0].transform;
    const int64_t flat = a[3].i, stride = a[4].i;
    if (stride < (flat ? 8 : 12) || a[1].array.count > a[5].array.count / stride) return refuse(self, "the MultiMesh is too small");
    float *out = gd_write(&a[5].array, a[5].array.count);
    const points positions = points_to_read(&a[1].array), headings = points_to_read(&a[2].array);
    for (int64_t i = 0; out && i < positions.count; i++, out += stride) {
        const point p = point_at(&positions, i), h = point_at(&headings, i);
        float at[3];
        for (int r = 0; r < 3; r++) at[r] = t->rows[r][0] * p.x + t->rows[r][1] * p.y + t->rows[r][2] * p.z + t->origin[r];
        float x = t->rows[0][0] * h.x + t->rows[0][2] * h.z, z = t->rows[2][0] * h.x + t->rows[2][2] * h.z;
        const float length = sqrtf(x * x + z * z);
        x = length > 0 ? x / length : flat ? 1.0F : 0.0F;
        z = length > 0 ? z / length : flat ? 0.0F : -1.0F;
        /* Godot complains in every frame of bounds that are not finite. */
        if (!isfinite(at[0] + at[1] + at[2])) {
            memset(out, 0, (flat ? 8 : 12) * sizeof *out);
        } else if (flat) {
            memcpy(out, (float[]){x, -z, 0, at[0], z, x, 0, at[2]}, sizeof(float[8]));
        } else {
            memcpy(out, (float[]){-z, 0, -x, at[0], 0, 1, 0, at[1], x, 0, -z, at[2]}, sizeof(float[12]));
        }
    }
    return SEEWAY_OK;
}

const method crowd_methods[] = {
    {"set_walker", "iiigggggigbi", set_walker},
    {"add_walkers", "VVVF", add_walkers},
    {"add_agents", "iiigggggigPPPP", add_agents},
    {"step", "g", step},
    {"read_motions", "iigPII", read_motions},
    {"advance", "fgPPU", advance},
    {"fill_multimesh", "tPUbiF", fill_multimesh},
    {0},
};
