/* A world's saved bytes. */
#include "native.h"

static int64_t save(native *self, arguments *in) {
    gd_array bytes = next_array(in, GD_PACKED_BYTE_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    seeway_out out = {.item_size = 1};
    const seeway_status status = seeway_world_save(self->world, &out);
    if (status != SEEWAY_ERROR_CAPACITY) return checked(self, status);
    out.capacity = out.count;
    out.data = gd_write(&bytes, out.count);
    return out.data ? checked(self, seeway_world_save(self->world, &out)) : out_of_memory(self);
}

static seeway_in next_pairs(arguments *in) {
    gd_array ids = next_array(in, GD_PACKED_INT64_ARRAY);
    ids.count /= 2;
    return array_in(&ids, sizeof(uint64_t[2]));
}

/* Each list has a saved id and then its new one, and what it lacks is left out. */
static int64_t load(native *self, arguments *in) {
    seeway_saved_world saved = {.struct_size = sizeof saved, .flags = SEEWAY_LOAD_LISTED_ONLY};
    const gd_array bytes = next_array(in, GD_PACKED_BYTE_ARRAY);
    saved.eye_ids = next_pairs(in);
    saved.body_ids = next_pairs(in);
    saved.fog_ids = next_pairs(in);
    saved.agent_ids = next_pairs(in);
    if (!all_read(in)) return BAD_CALL;

    saved.bytes = array_in(&bytes, 1);
    self->state_is_read = 0;
    return checked(self, seeway_world_load(self->world, &saved));
}

/* Loads the bytes into a world that is then thrown away, so that a game of two worlds is loaded whole or not at all. */
static int64_t try_load(native *self, arguments *in) {
    const gd_array bytes = next_array(in, GD_PACKED_BYTE_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    const seeway_saved_world saved = {.struct_size = sizeof saved, .bytes = array_in(&bytes, 1)};
    seeway_world trial = 0;
    seeway_status status = checked(self, seeway_world_create(self->context, NULL, &trial));
    if (status < 0) return status;
    status = checked(self, seeway_world_load(trial, &saved));
    seeway_world_destroy(trial);
    return status;
}

const method saved_methods[] = {
    {"save", save},
    {"load", load},
    {"try_load", try_load},
    {0},
};
