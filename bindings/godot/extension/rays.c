/* Queries of rays. Lengths come and go in the caller's unit, with a scale that makes them metres. */
#include "native.h"
#include "points.h"

static int64_t ask_rays(native *self, arguments *in) {
    seeway_query query = {.struct_size = sizeof query};
    query.id = next_id(in);
    const gd_array from_array = next_points(in);
    const gd_array to_array = next_points(in);
    const float scale = next_float(in);
    seeway_ray shared = {0};
    shared.body = next_id(in);
    shared.ignored_layers = next_id(in);
    if (!all_read(in)) return BAD_CALL;

    const points from = points_to_read(&from_array), to = points_to_read(&to_array);
    if (from.count > SEEWAY_MAX_RAYS) return refuse(self, "a query has more than 4194304 rays");
    seeway_ray *rays = rows_reserve(&self->rows.scratch, (size_t)from.count * sizeof *rays, 1);
    if (!rays) return out_of_memory(self);
    for (int64_t i = 0; i < from.count; i++) {
        rays[i] = shared;
        store_point(rays[i].from, point_at(&from, i), scale);
        store_point(rays[i].to, point_at(&to, i), scale);
    }
    query.rays = (seeway_in){.data = rays, .count = (uint32_t)from.count, .item_size = sizeof *rays};
    return checked(self, seeway_world_ask(self->world, &query));
}

/* Ends an answered query of count rays, and gives a value for each in every array. */
static int64_t answer_rays(native *self, arguments *in) {
    const uint64_t id = next_id(in);
    const uint32_t count = next_count(in);
    const float scale = next_float(in);
    gd_array blocked_array = next_array(in, GD_PACKED_BYTE_ARRAY);
    gd_array distance_array = next_array(in, GD_PACKED_FLOAT32_ARRAY);
    gd_array transmittance_array = next_array(in, GD_PACKED_FLOAT32_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    seeway_hit *hits = rows_reserve(&self->rows.scratch, count * sizeof *hits, 1);
    uint8_t *blocked = gd_write(&blocked_array, count);
    float *distances = gd_write(&distance_array, count), *transmittances = gd_write(&transmittance_array, count);
    if (!hits || !blocked || !distances || !transmittances) {
        seeway_world_cancel(self->world, id);
        return out_of_memory(self);
    }
    seeway_out out = {.data = hits, .capacity = count, .item_size = sizeof *hits};
    const seeway_status status = checked(self, seeway_world_answer_rays(self->world, id, &out));
    for (uint32_t i = 0; status == SEEWAY_OK && i < count && i < out.count; i++) {
        blocked[i] = (uint8_t)hits[i].blocked;
        distances[i] = hits[i].distance / scale;
        transmittances[i] = hits[i].transmittance;
    }
    return status;
}

static gd_variant key_of(const char *text) {
    gd_name name = gd_name_new(text);
    const gd_variant key = gd_variant_of(GD_STRING_NAME, &name);
    gd_name_free(&name);
    return key;
}

/* Writes the arrays of answer_rays into an Array of as many empty dictionaries. */
static int64_t fill_hits(native *self, arguments *in) {
    const gd_array blocked_array = next_array(in, GD_PACKED_BYTE_ARRAY);
    const gd_array distance_array = next_array(in, GD_PACKED_FLOAT32_ARRAY);
    const gd_array transmittance_array = next_array(in, GD_PACKED_FLOAT32_ARRAY);
    const gd_array hits = next_array(in, GD_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    if (hits.count != blocked_array.count || hits.count != distance_array.count || hits.count != transmittance_array.count) {
        return refuse(self, "the arrays of hits differ in size");
    }
    const uint8_t *all_blocked = gd_read(&blocked_array);
    const float *distances = gd_read(&distance_array), *transmittances = gd_read(&transmittance_array);
    const gd_constructor from_bool = gd.get_variant_from_type_constructor(GD_BOOL), from_float = gd.get_variant_from_type_constructor(GD_FLOAT);
    gd_variant keys[] = {key_of("blocked"), key_of("distance"), key_of("transmittance")};
    for (int64_t i = 0; i < hits.count; i++) {
        void *hit = gd_value(gd.array_operator_index_const(hits.self, i), GD_DICTIONARY);
        if (!hit) break;
        from_bool(gd.dictionary_operator_index(hit, &keys[0]), &(uint8_t){all_blocked[i]});
        from_float(gd.dictionary_operator_index(hit, &keys[1]), &(double){distances[i]});
        from_float(gd.dictionary_operator_index(hit, &keys[2]), &(double){transmittances[i]});
    }
    for (size_t k = 0; k < sizeof keys / sizeof *keys; k++) gd.variant_destroy(&keys[k]);
    return SEEWAY_OK;
}

const method ray_methods[] = {
    {"ask_rays", ask_rays},
    {"answer_rays", answer_rays},
    {"fill_hits", fill_hits},
    {0},
};
