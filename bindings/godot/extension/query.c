/* Queries for exposure. */
#include <string.h>

#include "native.h"

static int64_t ask(native *self, arguments *in) {
    seeway_query query = {.struct_size = sizeof query};
    query.id = next_id(in);
    const gd_array positions = next_array(in, GD_PACKED_VECTOR3_ARRAY);
    seeway_place person = {0};
    person.body = next_id(in);
    person.layers = next_id(in);
    person.radius = next_float(in);
    person.height = next_float(in);
    query.flags = next_count(in);
    const gd_array eyes = next_array(in, GD_PACKED_INT64_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    query.eyes = array_in(&eyes, sizeof(uint64_t));
    const float(*feet)[3] = (const float(*)[3])gd_read(&positions);
    seeway_place *places = rows_append(&self->rows.places, (size_t)positions.count, sizeof *places);
    if (!places) return out_of_memory(self);
    for (int64_t i = 0; i < positions.count; i++) {
        places[i] = person;
        places[i].id = (uint64_t)i;
        memcpy(places[i].position, feet[i], sizeof *feet);
    }
    query.places = rows_take(&self->rows.places, sizeof *places);
    return checked(self, seeway_world_ask(self->world, &query));
}

/* Ends an answered query of count places, and gives a value for each in every array. */
static int64_t answer(native *self, arguments *in) {
    const uint64_t id = next_id(in);
    const uint32_t count = next_count(in);
    gd_array best_eye_array = next_array(in, GD_PACKED_INT64_ARRAY);
    gd_array eye_count_array = next_array(in, GD_PACKED_INT32_ARRAY);
    gd_array fraction_array = next_array(in, GD_PACKED_FLOAT32_ARRAY);
    gd_array light_array = next_array(in, GD_PACKED_FLOAT32_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    seeway_exposure *exposures = rows_reserve(&self->rows.scratch, count * sizeof *exposures, 1);
    uint64_t *best_eyes = gd_write(&best_eye_array, count);
    uint32_t *eye_counts = gd_write(&eye_count_array, count);
    float *fractions = gd_write(&fraction_array, count), *lights = gd_write(&light_array, count);
    if (!exposures || (count && (!best_eyes || !eye_counts || !fractions || !lights))) {
        seeway_world_cancel(self->world, id);
        return out_of_memory(self);
    }
    seeway_out out = {.data = exposures, .capacity = count, .item_size = sizeof *exposures};
    const seeway_status status = checked(self, seeway_world_answer(self->world, id, &out));
    for (uint32_t i = 0; status == SEEWAY_OK && i < count && i < out.count; i++) {
        best_eyes[i] = exposures[i].observer;
        eye_counts[i] = exposures[i].observers;
        fractions[i] = exposures[i].visible_fraction;
        lights[i] = exposures[i].light;
    }
    return status;
}

const method query_methods[] = {
    {"ask", ask},
    {"answer", answer},
    {0},
};
