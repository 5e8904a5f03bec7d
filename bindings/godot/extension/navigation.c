/* Regions, links and paths, in metres. */
#include <math.h>
#include <string.h>

#include "ground.h"
#include "native.h"

/* Godot lets a way cost nothing, where 0 would be the library's default. */
static float next_cost(arguments *in) { return fmaxf(next_float(in), 1e-3F); }

static int64_t set_region(native *self, arguments *in) {
    seeway_region region = {.struct_size = sizeof region};
    region.id = next_id(in);
    region.layers = navigation_layers(next_int(in));
    region.cost = next_cost(in);
    region.weld_distance = next_float(in);
    const gd_array triangles = next_array(in, GD_PACKED_VECTOR3_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    region.positions = array_in(&triangles, sizeof(float[3]));
    return checked(self, seeway_region_set(self->crowd, &region));
}

static int64_t set_link(native *self, arguments *in) {
    seeway_link link = {0};
    link.id = next_id(in);
    link.layers = navigation_layers(next_int(in));
    link.cost = next_cost(in);
    next_vector(in, link.from);
    next_vector(in, link.to);
    link.flags = next_bool(in) ? 0 : SEEWAY_LINK_ONE_WAY;
    if (!all_read(in)) return BAD_CALL;

    return checked(self, seeway_links_set(self->crowd, &(seeway_in){.data = &link, .count = 1, .item_size = sizeof link}));
}

static int64_t remove_with(native *self, arguments *in, seeway_status (*remove)(seeway_crowd, const seeway_in *)) {
    const uint64_t id = next_id(in);
    return all_read(in) ? checked(self, remove(self->crowd, &(seeway_in){.data = &id, .count = 1, .item_size = sizeof id})) : BAD_CALL;
}

static int64_t remove_region(native *self, arguments *in) { return remove_with(self, in, seeway_regions_remove); }
static int64_t remove_link(native *self, arguments *in) { return remove_with(self, in, seeway_links_remove); }

/* That of the trip, or with none that of the agent. Room for a usual path saves a second search. */
static seeway_status read_path(native *self, const seeway_trip *trip, uint64_t agent, gd_array *points) {
    seeway_path path = {.struct_size = sizeof path, .corners = {.item_size = sizeof(seeway_corner), .count = 256}};
    seeway_status status = SEEWAY_ERROR_CAPACITY;
    for (int attempt = 0; attempt < 2 && status == SEEWAY_ERROR_CAPACITY; attempt++) {
        path.corners.capacity = path.corners.count;
        path.corners.data = rows_reserve(&self->rows.scratch, path.corners.capacity * sizeof(seeway_corner), 1);
        if (!path.corners.data) return out_of_memory(self);
        status = trip ? seeway_path_find(self->crowd, trip, &path) : seeway_crowd_path(self->crowd, agent, &path);
    }
    if (status < 0) return trip ? checked(self, status) : SEEWAY_OK; /* An agent that has had no step has no path. */

    const seeway_corner *corners = path.corners.data;
    float(*out)[3] = gd_write(points, path.corners.count);
    for (size_t i = 0; out && i < path.corners.count; i++) memcpy(out[i], corners[i].position, sizeof *out);
    return SEEWAY_OK;
}

static int64_t find_path(native *self, arguments *in) {
    seeway_trip trip = {.struct_size = sizeof trip};
    next_vector(in, trip.from);
    next_vector(in, trip.to);
    trip.ignored_layers = ignored_layers(0, next_int(in));
    gd_array points = next_array(in, GD_PACKED_VECTOR3_ARRAY);
    return all_read(in) ? read_path(self, &trip, 0, &points) : BAD_CALL;
}

static int64_t agent_path(native *self, arguments *in) {
    const uint64_t id = next_id(in);
    gd_array points = next_array(in, GD_PACKED_VECTOR3_ARRAY);
    return all_read(in) ? read_path(self, NULL, id, &points) : BAD_CALL;
}

/* points gets one, or none if there is no region to use. */
static int64_t nearest_point(native *self, arguments *in) {
    seeway_probe probe = {0};
    next_vector(in, probe.position);
    probe.ignored_layers = ignored_layers(0, next_int(in));
    gd_array points = next_array(in, GD_PACKED_VECTOR3_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    seeway_spot spot = {0};
    seeway_out out = {.data = &spot, .capacity = 1, .item_size = sizeof spot};
    const seeway_status status = checked(self, seeway_regions_nearest(self->crowd, &(seeway_in){.data = &probe, .count = 1, .item_size = sizeof probe}, &out));
    float *point = status == SEEWAY_OK && isfinite(spot.distance) ? gd_write(&points, 1) : NULL;
    if (point) memcpy(point, spot.position, sizeof spot.position);
    return status;
}

const method navigation_methods[] = {
    {"set_region", set_region},
    {"remove_region", remove_region},
    {"set_link", set_link},
    {"remove_link", remove_link},
    {"find_path", find_path},
    {"agent_path", agent_path},
    {"nearest_point", nearest_point},
    {0},
};
