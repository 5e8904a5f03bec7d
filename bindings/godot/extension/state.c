/* What eyes see and know, read from the world only when the game asks. A call into the library wakes
 * another thread, which costs more than copying many rows, so one call reads all eyes for the frame. */
#include <stdlib.h>
#include <string.h>

#include "native.h"

static seeway_status read_state(native *self) {
    if (self->state_is_read) return SEEWAY_OK;
    rows *sightings = &self->rows.sightings, *seen = &self->rows.seen, *memories = &self->rows.memories;
    seeway_world_state state = {
        .struct_size = sizeof state,
        .sightings = rows_out(sightings, sizeof(seeway_sighting)),
        .seen = rows_out(seen, sizeof(seeway_sighting)),
        .memories = rows_out(memories, sizeof(seeway_memory)),
    };
    seeway_status status = seeway_world_read(self->world, &state);
    if (status == SEEWAY_ERROR_CAPACITY && rows_fit(sightings, &state.sightings) && rows_fit(seen, &state.seen) && rows_fit(memories, &state.memories)) {
        status = seeway_world_read(self->world, &state);
    }
    self->state_is_read = status == SEEWAY_OK;
    sightings->count = self->state_is_read ? state.sightings.count : 0;
    seen->count = self->state_is_read ? state.seen.count : 0;
    memories->count = self->state_is_read ? state.memories.count : 0;
    return checked(self, status);
}

/* Sightings and memories both start with an eye and a body, and are sorted by them. */
static int compare_ids(const void *left, const void *right) {
    const uint64_t *a = left, *b = right;
    if (a[0] != b[0]) return a[0] < b[0] ? -1 : 1;
    return (a[1] > b[1]) - (a[1] < b[1]);
}

static const void *find(const rows *list, size_t size, uint64_t eye, uint64_t body) {
    return list->count ? bsearch((const uint64_t[]){eye, body}, list->data, list->count, size, compare_ids) : NULL;
}

static seeway_status write_floats(native *self, gd_array *values, const void *floats, size_t size) {
    void *to = gd_write(values, (int64_t)(size / sizeof(float)));
    if (!to) return out_of_memory(self);
    memcpy(to, floats, size);
    return SEEWAY_OK;
}

/* These two are as internal/mind.gd reads them. */
typedef struct sighting_values {
    float visible_fraction, view_fraction, distance, light, size, point[3], center[3], visible_samples, silhouette_samples;
} sighting_values;

typedef struct memory_values {
    float level, position[3], velocity[3], state;
} memory_values;

/* It leaves values alone where nothing of the body shows. */
static int64_t read_sighting(native *self, arguments *in) {
    const uint64_t eye = next_id(in);
    const uint64_t body = next_id(in);
    gd_array values = next_array(in, GD_PACKED_FLOAT32_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    const seeway_status status = read_state(self);
    const seeway_sighting *s = find(&self->rows.sightings, sizeof *s, eye, body);
    if (!s || !(s->visible_fraction > 0)) return status;
    const sighting_values found = {
        s->visible_fraction, s->view_fraction, s->distance, s->light, s->size,
        {s->point[0], s->point[1], s->point[2]},
        {s->center[0], s->center[1], s->center[2]},
        (float)s->visible_samples, (float)s->silhouette_samples,
    };
    return write_floats(self, &values, &found, sizeof found);
}

/* It leaves values alone where the eye knows nothing of the body. */
static int64_t read_memory(native *self, arguments *in) {
    const uint64_t eye = next_id(in);
    const uint64_t body = next_id(in);
    gd_array values = next_array(in, GD_PACKED_FLOAT32_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    const seeway_status status = read_state(self);
    const seeway_memory *m = find(&self->rows.memories, sizeof *m, eye, body);
    if (!m) return status;
    const memory_values found = {m->level, {m->position[0], m->position[1], m->position[2]}, {m->velocity[0], m->velocity[1], m->velocity[2]}, (float)m->state};
    return write_floats(self, &values, &found, sizeof found);
}

/* The bodies of one eye's rows in a list. */
static int64_t read_bodies(native *self, arguments *in, const rows *list, size_t size) {
    const uint64_t eye = next_id(in);
    gd_array body_array = next_array(in, GD_PACKED_INT64_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    const seeway_status status = read_state(self);
    const uint64_t *ids = list->data;
    const size_t stride = size / sizeof *ids;
    uint32_t first = 0, end = list->count;
    while (first < end) {
        const uint32_t middle = first + (end - first) / 2;
        if (ids[middle * stride] < eye) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    while (end < list->count && ids[end * stride] == eye) end++;
    uint64_t *bodies = gd_write(&body_array, end - first);
    for (uint32_t i = first; bodies && i < end; i++) bodies[i - first] = ids[i * stride + 1];
    return status;
}

/* The bodies that an eye has memories of. */
static int64_t read_known(native *self, arguments *in) { return read_bodies(self, in, &self->rows.memories, sizeof(seeway_memory)); }

/* Those between its SEEN and LOST. */
static int64_t read_seen(native *self, arguments *in) { return read_bodies(self, in, &self->rows.seen, sizeof(seeway_sighting)); }

static void list_points(const rows *list, uint32_t outcome, gd_array *array) {
    const seeway_sample *samples = list->data;
    int64_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) count += samples[i].outcome == outcome;
    float(*points)[3] = gd_write(array, count);
    for (uint32_t i = 0; points && i < list->count; i++) {
        if (samples[i].outcome == outcome) memcpy(points++, samples[i].point, sizeof *points);
    }
}

/* The points of every explained eye's samples. */
static int64_t read_samples(native *self, arguments *in) {
    gd_array visible = next_array(in, GD_PACKED_VECTOR3_ARRAY);
    gd_array hidden = next_array(in, GD_PACKED_VECTOR3_ARRAY);
    gd_array out_of_view = next_array(in, GD_PACKED_VECTOR3_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    rows *samples = &self->rows.samples;
    seeway_world_state state = {.struct_size = sizeof state, .samples = rows_out(samples, sizeof(seeway_sample))};
    seeway_status status = seeway_world_read(self->world, &state);
    if (status == SEEWAY_ERROR_CAPACITY && rows_fit(samples, &state.samples)) status = seeway_world_read(self->world, &state);
    if (checked(self, status) < 0) return status;
    samples->count = state.samples.count;
    list_points(samples, SEEWAY_SAMPLE_VISIBLE, &visible);
    list_points(samples, SEEWAY_SAMPLE_HIDDEN, &hidden);
    list_points(samples, SEEWAY_SAMPLE_OUT_OF_VIEW, &out_of_view);
    return SEEWAY_OK;
}

const method state_methods[] = {
    {"read_sighting", read_sighting},
    {"read_memory", read_memory},
    {"read_known", read_known},
    {"read_seen", read_seen},
    {"read_samples", read_samples},
    {0},
};
