/* One batch at a time: its rows, its ticket and its results. */
#include <string.h>

#include "native.h"

/* (id, body, target layers, ignored layers, transform, fov_x, fov_y, min_range, max_range,
 * rays_per_target, alertness, explained, adaptive) */
static int64_t add_observer(native *self, argument *a) {
    seeway_observer row = {
        .id = (uint64_t)a[0].i,
        .body = (uint64_t)a[1].i,
        .target_layers = (uint64_t)a[2].i,
        .ignored_layers = (uint64_t)a[3].i,
        .fov_x = a[5].f,
        .fov_y = a[6].f,
        .min_range = a[7].f,
        .max_range = a[8].f,
        .rays_per_target = (uint32_t)a[9].i,
        .alertness = a[10].f,
        .flags = (a[11].i ? SEEWAY_OBSERVER_EXPLAINED : 0) | (a[12].i ? SEEWAY_OBSERVER_ADAPTIVE : 0),
    };
    const gd_transform *t = a[4].transform;
    for (int axis = 0; axis < 3; axis++) {
        row.position[axis] = t->origin[axis];
        row.forward[axis] = -t->rows[axis][2];
        row.up[axis] = t->rows[axis][1];
    }
    return rows_add(self, &self->rows.observers, &row, sizeof row);
}

/* (center, radius, density) */
static int64_t add_smoke(native *self, argument *a) {
    seeway_smoke row = {.radius = a[1].f, .density = a[2].f};
    memcpy(row.center, a[0].vector, sizeof row.center);
    return rows_add(self, &self->rows.smoke, &row, sizeof row);
}

/* (kind, body, position, direction, intensity, range, angle) */
static int64_t add_light(native *self, argument *a) {
    seeway_light row = {.kind = (uint32_t)a[0].i, .body = (uint64_t)a[1].i, .intensity = a[4].f, .range = a[5].f, .angle = a[6].f};
    memcpy(row.position, a[2].vector, sizeof row.position);
    memcpy(row.direction, a[3].vector, sizeof row.direction);
    return rows_add(self, &self->rows.lights, &row, sizeof row);
}

/* (body, layers, position, radius, height) */
static int64_t add_place(native *self, argument *a) {
    seeway_place row = {.id = self->rows.places.count, .body = (uint64_t)a[0].i, .layers = (uint64_t)a[1].i, .radius = a[3].f, .height = a[4].f};
    memcpy(row.position, a[2].vector, sizeof row.position);
    return rows_add(self, &self->rows.places, &row, sizeof row);
}

/* (ambient_light, max_rays), with the rows that were added since the last one. */
static int64_t submit(native *self, argument *a) {
    const seeway_sight_batch batch = {
        .struct_size = sizeof batch,
        .ambient_light = a[0].f,
        .observers = rows_in(&self->rows.observers, sizeof(seeway_observer)),
        .smoke = rows_in(&self->rows.smoke, sizeof(seeway_smoke)),
        .lights = rows_in(&self->rows.lights, sizeof(seeway_light)),
        .places = rows_in(&self->rows.places, sizeof(seeway_place)),
        .awareness = self->awareness,
        .max_rays = (uint32_t)a[1].i,
    };
    self->rows.observers.count = self->rows.smoke.count = self->rows.lights.count = self->rows.places.count = 0;
    if (self->ticket) return refuse(self, "a batch is still open");
    return checked(self, perception_submit(self->context, &batch, &self->ticket));
}

static seeway_status collect_samples(native *self) {
    seeway_out samples = rows_out(&self->rows.samples, sizeof(seeway_sample));
    seeway_status status = perception_explain(self->context, self->ticket, &samples);
    if (status == SEEWAY_ERROR_CAPACITY && rows_fit(&self->rows.samples, &samples)) {
        status = perception_explain(self->context, self->ticket, &samples);
    }
    if (status == SEEWAY_OK) self->rows.samples.count = samples.count;
    return status;
}

static seeway_status collect_results(native *self) {
    seeway_sight_results r = {
        .struct_size = sizeof r,
        .sightings = rows_out(&self->rows.sightings, sizeof(seeway_sighting)),
        .served = rows_out(&self->rows.served, sizeof(seeway_observer)),
        .exposures = rows_out(&self->rows.exposures, sizeof(seeway_exposure)),
    };
    self->rows.sightings.count = self->rows.served.count = self->rows.exposures.count = 0;
    seeway_status status = perception_poll(self->context, self->ticket, &r);
    if (status == SEEWAY_ERROR_CAPACITY && rows_fit(&self->rows.sightings, &r.sightings) && rows_fit(&self->rows.served, &r.served) &&
        rows_fit(&self->rows.exposures, &r.exposures)) {
        status = perception_poll(self->context, self->ticket, &r);
    }
    if (status != SEEWAY_OK) return status;
    self->rows.sightings.count = r.sightings.count;
    self->rows.served.count = r.served.count;
    self->rows.exposures.count = r.exposures.count;
    self->results_are_new = 1;
    return SEEWAY_OK;
}

/* (explained). Anything but SEEWAY_PENDING ends the batch. */
static int64_t poll_batch(native *self, argument *a) {
    seeway_status status = a[0].i ? collect_samples(self) : SEEWAY_OK;
    if (status == SEEWAY_OK) status = collect_results(self);
    if (checked(self, status) < 0) perception_cancel(self->context, self->ticket);
    if (status != SEEWAY_PENDING) self->ticket = 0;
    return status;
}

/* What read_sightings gives for each body, as internal/mind.gd reads it. */
typedef struct sighting_values {
    float visible_fraction, view_fraction, distance, light, size, point[3], center[3], visible_samples, silhouette_samples;
} sighting_values;

/* (observers, ends, bodies, values): those that were served, where each one's bodies end, and the
 * bodies of which something shows. */
static int64_t read_sightings(native *self, argument *a) {
    const seeway_observer *served = self->rows.served.data;
    const seeway_sighting *s = self->rows.sightings.data;
    const uint32_t observer_count = self->rows.served.count, count = self->rows.sightings.count;
    int64_t showing = 0;
    for (uint32_t i = 0; i < count; i++) showing += s[i].visible_fraction > 0;

    uint64_t *observers = gd_write(&a[0].array, observer_count);
    int32_t *ends = gd_write(&a[1].array, observer_count);
    uint64_t *bodies = gd_write(&a[2].array, showing);
    sighting_values *values = gd_write(&a[3].array, showing * (int64_t)(sizeof *values / sizeof(float)));
    if ((observer_count && (!observers || !ends)) || (showing && (!bodies || !values))) return out_of_memory(self);

    int32_t end = 0;
    for (uint32_t o = 0, i = 0; o < observer_count; o++) {
        for (; end < showing && i < count && s[i].observer == served[o].id; i++) {
            if (!(s[i].visible_fraction > 0)) continue;
            bodies[end] = s[i].body;
            values[end++] = (sighting_values){
                s[i].visible_fraction, s[i].view_fraction, s[i].distance, s[i].light, s[i].size,
                {s[i].point[0], s[i].point[1], s[i].point[2]},
                {s[i].center[0], s[i].center[1], s[i].center[2]},
                (float)s[i].visible_samples, (float)s[i].silhouette_samples,
            };
        }
        observers[o] = served[o].id;
        ends[o] = end;
    }
    return SEEWAY_OK;
}

/* (ids, values): for each place its observer and observers, and its visible_fraction and light. */
static int64_t read_exposures(native *self, argument *a) {
    const seeway_exposure *exposures = self->rows.exposures.data;
    const int64_t count = self->rows.exposures.count;
    uint64_t *ids = gd_write(&a[0].array, 2 * count);
    float *values = gd_write(&a[1].array, 2 * count);
    if (count && (!ids || !values)) return out_of_memory(self);
    for (int64_t i = 0; i < count; i++) {
        ids[2 * i] = exposures[i].observer;
        ids[2 * i + 1] = exposures[i].observers;
        values[2 * i] = exposures[i].visible_fraction;
        values[2 * i + 1] = exposures[i].light;
    }
    return SEEWAY_OK;
}

/* (outcome, points) */
static int64_t read_samples(native *self, argument *a) {
    const seeway_sample *samples = self->rows.samples.data;
    int64_t count = 0;
    for (uint32_t i = 0; i < self->rows.samples.count; i++) count += samples[i].outcome == a[0].i;
    float(*points)[3] = gd_write(&a[1].array, count);
    for (uint32_t i = 0; points && i < self->rows.samples.count; i++) {
        if (samples[i].outcome == a[0].i) memcpy(points++, samples[i].point, sizeof *points);
    }
    return SEEWAY_OK;
}

const method sight_methods[] = {
    {"add_observer", "iiiitffffifbb", add_observer},
    {"add_smoke", "vff", add_smoke},
    {"add_light", "iivvfff", add_light},
    {"add_place", "iivff", add_place},
    {"submit", "gi", submit},
    {"poll", "b", poll_batch},
    {"read_sightings", "LILF", read_sightings},
    {"read_exposures", "LF", read_exposures},
    {"read_samples", "iV", read_samples},
    {0},
};
