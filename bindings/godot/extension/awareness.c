#include <stdlib.h>
#include <string.h>

#include "native.h"

/* The fields of seeway_awareness_options, in order. It replaces the last awareness. */
static int64_t create_awareness(native *self, argument *a) {
    const seeway_awareness_options options = {sizeof options, a[0].f, a[1].f, a[2].f, a[3].f, a[4].f, a[5].f, a[6].f, a[7].f, 0};
    seeway_awareness made = 0;
    const seeway_status status = checked(self, seeway_awareness_create(self->context, &options, &made));
    if (status < 0) return status;
    if (self->awareness) seeway_awareness_destroy(self->awareness);
    self->awareness = made;
    self->memories_are_old = 1;
    return SEEWAY_OK;
}

/* (observer, body, position, level) */
static int64_t add_stimulus(native *self, argument *a) {
    seeway_stimulus row = {.observer = (uint64_t)a[0].i, .body = (uint64_t)a[1].i, .level = a[3].f};
    memcpy(row.position, a[2].vector, sizeof row.position);
    return rows_add(self, &self->rows.stimuli, &row, sizeof row);
}

/* (dt, events): an observer, a body and a state for each. */
static int64_t update_awareness(native *self, argument *a) {
    seeway_update update = {.struct_size = sizeof update, .dt = a[0].f, .stimuli = rows_in(&self->rows.stimuli, sizeof(seeway_stimulus))};
    if (self->results_are_new) {
        update.served = rows_in(&self->rows.served, sizeof(seeway_observer));
        update.sightings = rows_in(&self->rows.sightings, sizeof(seeway_sighting));
    }
    self->rows.stimuli.count = 0;
    self->results_are_new = 0;
    self->memories_are_old = 1;

    seeway_update_results results = {.struct_size = sizeof results, .events = rows_out(&self->rows.events, sizeof(seeway_memory))};
    seeway_status status = seeway_awareness_update(self->awareness, &update, &results);
    if (status == SEEWAY_ERROR_CAPACITY && rows_fit(&self->rows.events, &results.events)) {
        status = seeway_awareness_update(self->awareness, &update, &results);
    }
    if (checked(self, status) < 0) return status;

    const seeway_memory *events = self->rows.events.data;
    uint64_t *out = gd_write(&a[1].array, 3 * (int64_t)results.events.count);
    for (uint32_t i = 0; out && i < results.events.count; i++) {
        *out++ = events[i].observer;
        *out++ = events[i].body;
        *out++ = events[i].state;
    }
    return SEEWAY_OK;
}

static int compare_memories(const void *left, const void *right) {
    const seeway_memory *a = left, *b = right;
    if (a->observer != b->observer) return a->observer < b->observer ? -1 : 1;
    return (a->body > b->body) - (a->body < b->body);
}

/* (observer, body, values): the level, position and velocity, or nothing. */
static int64_t read_memory(native *self, argument *a) {
    rows *memories = &self->rows.memories;
    if (self->memories_are_old) {
        seeway_out out = rows_out(memories, sizeof(seeway_memory));
        seeway_status status = seeway_awareness_memories(self->awareness, &out);
        if (status == SEEWAY_ERROR_CAPACITY && rows_fit(memories, &out)) status = seeway_awareness_memories(self->awareness, &out);
        if (checked(self, status) < 0) return status;
        memories->count = out.count;
        self->memories_are_old = 0;
    }
    const seeway_memory key = {.observer = (uint64_t)a[0].i, .body = (uint64_t)a[1].i};
    const seeway_memory *found = memories->count ? bsearch(&key, memories->data, memories->count, sizeof key, compare_memories) : NULL;
    float *values = gd_write(&a[2].array, found ? 7 : 0);
    if (!found || !values) return SEEWAY_OK;
    values[0] = found->level;
    memcpy(values + 1, found->position, sizeof found->position);
    memcpy(values + 4, found->velocity, sizeof found->velocity);
    return SEEWAY_OK;
}

/* (observers) */
static int64_t forget(native *self, argument *a) {
    const seeway_in ids = array_in(&a[0].array, sizeof(uint64_t));
    self->memories_are_old = 1;
    return checked(self, seeway_awareness_remove(self->awareness, &ids));
}

const method awareness_methods[] = {
    {"create_awareness", "gggggggg", create_awareness},
    {"add_stimulus", "iivf", add_stimulus},
    {"update_awareness", "fL", update_awareness},
    {"read_memory", "iiF", read_memory},
    {"forget", "L", forget},
    {0},
};
