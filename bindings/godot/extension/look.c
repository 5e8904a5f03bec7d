/* The rows of a frame of the senses: eyes, smoke, lights, stimuli, ears, noises and cones. */
#include <string.h>

#include "native.h"

/* What seldom changes about an eye, and the transform with which the world last had it. */
typedef struct eye_slot {
    seeway_eye settings;
    gd_transform transform;
    int is_sent;
} eye_slot;

static int64_t set_eye(native *self, arguments *in) {
    const uint32_t slot = next_count(in);
    seeway_eye eye = {0};
    eye.id = next_id(in);
    eye.body = next_id(in);
    eye.target_layers = next_id(in);
    eye.ignored_layers = next_id(in);
    eye.see_through_layers = next_id(in);
    eye.fov_x = next_float(in);
    eye.fov_y = next_float(in);
    eye.min_range = next_float(in);
    eye.max_range = next_float(in);
    eye.rays_per_target = next_count(in);
    eye.flags = next_count(in);
    eye.alertness = next_float(in);
    eye.update_interval = next_float(in);
    eye.min_visibility = next_float(in);
    eye.lose_delay = next_float(in);
    if (!all_read(in)) return BAD_CALL;

    rows *list = &self->rows.eye_slots;
    eye_slot *slots = rows_reserve(list, (size_t)slot + 1, sizeof *slots);
    if (!slots) return out_of_memory(self);
    while (list->count <= slot) slots[list->count++] = (eye_slot){0};
    slots[slot] = (eye_slot){.settings = eye};
    return SEEWAY_OK;
}

static int64_t add_smoke(native *self, arguments *in) {
    seeway_smoke smoke = {0};
    next_vector(in, smoke.center);
    smoke.radius = next_float(in);
    smoke.density = next_float(in);
    return all_read(in) ? rows_add(self, &self->rows.smoke, &smoke, sizeof smoke) : BAD_CALL;
}

static int64_t add_light(native *self, arguments *in) {
    seeway_light light = {.fade = SEEWAY_FADE_POWER};
    light.kind = next_count(in);
    light.body = next_id(in);
    next_vector(in, light.position);
    next_vector(in, light.direction);
    light.intensity = next_float(in);
    light.range = next_float(in);
    light.decay = next_float(in);
    light.angle = next_float(in);
    light.softness = next_float(in);
    return all_read(in) ? rows_add(self, &self->rows.lights, &light, sizeof light) : BAD_CALL;
}

static int64_t add_stimulus(native *self, arguments *in) {
    seeway_stimulus stimulus = {0};
    stimulus.observer = next_id(in);
    stimulus.body = next_id(in);
    next_vector(in, stimulus.position);
    stimulus.level = next_float(in);
    return all_read(in) ? rows_add(self, &self->rows.stimuli, &stimulus, sizeof stimulus) : BAD_CALL;
}

/* Ears are set from slot 0 up, and each drops those after it. */
static int64_t set_ear(native *self, arguments *in) {
    const uint32_t slot = next_count(in);
    seeway_ear ear = {0};
    ear.id = next_id(in);
    ear.body = next_id(in);
    ear.eye = next_id(in);
    ear.ignored_layers = next_id(in);
    ear.sensitivity = next_float(in);
    if (!all_read(in)) return BAD_CALL;

    if (slot > self->rows.ear_slots.count) return refuse(self, "the ears before it are not set");
    self->rows.ear_slots.count = slot;
    return rows_add(self, &self->rows.ear_slots, &ear, sizeof ear);
}

/* Adds a row for each transform, with the settings of its slot. */
static int64_t add_ears(native *self, arguments *in) {
    const gd_array transforms = next_array(in, GD_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    if (transforms.count > self->rows.ear_slots.count) return refuse(self, "an ear is not set");
    const seeway_ear *slots = self->rows.ear_slots.data;
    seeway_ear *ears = rows_append(&self->rows.ears, (size_t)transforms.count, sizeof *ears);
    if (!ears) return out_of_memory(self);
    for (int64_t i = 0; i < transforms.count; i++) {
        const gd_transform *transform = gd_value(gd.array_operator_index_const(transforms.self, i), GD_TRANSFORM3D);
        ears[i] = slots[i];
        if (transform) memcpy(ears[i].position, transform->origin, sizeof transform->origin);
    }
    return SEEWAY_OK;
}

static int64_t add_noise(native *self, arguments *in) {
    seeway_noise noise = {0};
    noise.source = next_id(in);
    noise.body = next_id(in);
    noise.layers = next_id(in);
    next_vector(in, noise.position);
    noise.range = next_float(in);
    noise.level = next_float(in);
    noise.muffling = next_float(in);
    return all_read(in) ? rows_add(self, &self->rows.noises, &noise, sizeof noise) : BAD_CALL;
}

static int64_t add_cone(native *self, arguments *in) {
    seeway_cone cone = {0};
    cone.id = next_id(in);
    cone.eye = next_id(in);
    cone.height = next_float(in);
    cone.depth = next_float(in);
    cone.range = next_float(in);
    return all_read(in) ? rows_add(self, &self->rows.cones, &cone, sizeof cone) : BAD_CALL;
}

/* An eye looks along -Z. One that has been scaled away has no direction, and sees nothing. */
static seeway_eye placed(const eye_slot *slot) {
    seeway_eye eye = slot->settings;
    for (int axis = 0; axis < 3; axis++) {
        eye.position[axis] = slot->transform.origin[axis];
        eye.forward[axis] = -slot->transform.rows[axis][2];
        eye.up[axis] = slot->transform.rows[axis][1];
    }
    if (eye.forward[0] == 0 && eye.forward[1] == 0 && eye.forward[2] == 0) {
        eye.forward[2] = -1;
        eye.flags |= SEEWAY_EYE_CLOSED;
    }
    return eye;
}

/* Adds a row for each eye that is new, has been set again or has moved. */
static seeway_status add_changed_eyes(native *self, const gd_array *transforms) {
    if (transforms->count > self->rows.eye_slots.count) return refuse(self, "an eye is not set");
    eye_slot *slots = self->rows.eye_slots.data;
    seeway_eye *eyes = rows_reserve(&self->rows.eyes, (size_t)transforms->count, sizeof *eyes);
    if (!eyes) return out_of_memory(self);
    for (int64_t i = 0; i < transforms->count; i++) {
        const void *transform = gd_value(gd.array_operator_index_const(transforms->self, i), GD_TRANSFORM3D);
        const void *last = &slots[i].transform;
        if (!transform || (slots[i].is_sent && memcmp(transform, last, sizeof(gd_transform)) == 0)) continue;
        memcpy(&slots[i].transform, transform, sizeof(gd_transform));
        slots[i].is_sent = 1;
        eyes[self->rows.eyes.count++] = placed(&slots[i]);
    }
    return SEEWAY_OK;
}

/* transforms has one for each slot that is in use. The other rows are those added since the last look. */
static int64_t look(native *self, arguments *in) {
    seeway_frame frame = {.struct_size = sizeof frame};
    frame.dt = next_float(in);
    frame.darkness = next_float(in);
    frame.max_rays = next_count(in);
    const gd_array transforms = next_array(in, GD_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    seeway_status status = add_changed_eyes(self, &transforms);
    frame.eyes = rows_take(&self->rows.eyes, sizeof(seeway_eye));
    frame.smoke = rows_take(&self->rows.smoke, sizeof(seeway_smoke));
    frame.lights = rows_take(&self->rows.lights, sizeof(seeway_light));
    frame.stimuli = rows_take(&self->rows.stimuli, sizeof(seeway_stimulus));
    frame.ears = rows_take(&self->rows.ears, sizeof(seeway_ear));
    frame.noises = rows_take(&self->rows.noises, sizeof(seeway_noise));
    frame.cones = rows_take(&self->rows.cones, sizeof(seeway_cone));
    self->state_is_read = 0;
    if (status == SEEWAY_OK) status = checked(self, seeway_world_look(self->world, &frame));

    /* A look that fails takes none of its eyes. */
    eye_slot *slots = self->rows.eye_slots.data;
    for (uint32_t i = 0; status < 0 && i < self->rows.eye_slots.count; i++) slots[i].is_sent = 0;
    return status;
}

const method look_methods[] = {
    {"set_eye", set_eye},
    {"add_smoke", add_smoke},
    {"add_light", add_light},
    {"add_stimulus", add_stimulus},
    {"set_ear", set_ear},
    {"add_ears", add_ears},
    {"add_noise", add_noise},
    {"add_cone", add_cone},
    {"look", look},
    {0},
};
