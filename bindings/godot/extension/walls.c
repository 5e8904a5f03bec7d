/* Walls, in metres. */
#include <string.h>

#include "ground.h"
#include "native.h"

/* Returns how many there are, or an error. */
static int64_t set_walls(native *self, const seeway_wall *walls, uint32_t count) {
    const seeway_in in = {.data = walls, .count = count, .item_size = sizeof *walls};
    const seeway_status status = checked(self, seeway_walls_set(self->crowd, &in));
    return status < 0 ? (int64_t)status : (int64_t)count;
}

/* segments has both ends of each wall. Returns the number of walls. */
static int64_t set_segments(native *self, arguments *in) {
    const uint64_t first_id = next_id(in);
    const uint64_t layers = avoidance_layers(next_int(in));
    const float height = next_float(in);
    const gd_array segments = next_array(in, GD_PACKED_VECTOR3_ARRAY);
    float velocity[3];
    next_vector(in, velocity);
    if (!all_read(in)) return BAD_CALL;

    const float(*ends)[3] = (const float(*)[3])gd_read(&segments);
    const size_t count = (size_t)segments.count / 2;
    seeway_wall *walls = rows_reserve(&self->rows.scratch, count * sizeof *walls, 1);
    if (!walls) return out_of_memory(self);
    for (size_t i = 0; i < count; i++) {
        walls[i] = (seeway_wall){.id = first_id + i, .layers = layers, .height = height};
        memcpy(walls[i].from, ends[2 * i], sizeof *ends);
        memcpy(walls[i].to, ends[2 * i + 1], sizeof *ends);
        memcpy(walls[i].velocity, velocity, sizeof velocity);
    }
    return set_walls(self, walls, (uint32_t)count);
}

/* The walls stop the agents that do not navigate, and have one of some bits in place of navigation layers.
 * crossings has both ends of each way that a link leads. segments gets those of each wall that is found. Returns the number of walls. */
static int64_t set_navmesh(native *self, arguments *in) {
    seeway_navmesh navmesh = {.struct_size = sizeof navmesh};
    navmesh.first_id = next_id(in);
    navmesh.layers = navigation_layers(next_int(in));
    navmesh.wall_height = next_float(in);
    navmesh.weld_distance = next_float(in);
    const gd_array triangles = next_array(in, GD_PACKED_VECTOR3_ARRAY);
    const gd_array crossings = next_array(in, GD_PACKED_VECTOR3_ARRAY);
    gd_array segments = next_array(in, GD_PACKED_VECTOR3_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    const float(*link_ends)[3] = (const float(*)[3])gd_read(&crossings);
    seeway_link *links = rows_append(&self->rows.links, (size_t)crossings.count / 2, sizeof *links);
    if (!links) return out_of_memory(self);
    for (int64_t i = 0; i < crossings.count / 2; i++) {
        links[i] = (seeway_link){.flags = SEEWAY_LINK_ONE_WAY};
        memcpy(links[i].from, link_ends[2 * i], sizeof *link_ends);
        memcpy(links[i].to, link_ends[2 * i + 1], sizeof *link_ends);
    }
    navmesh.links = rows_take(&self->rows.links, sizeof *links);
    navmesh.positions = array_in(&triangles, sizeof(float[3]));
    /* Room for a wall on every edge nearly always saves a second search. */
    seeway_out out = {.item_size = sizeof(seeway_wall), .count = navmesh.positions.count};
    seeway_status status = SEEWAY_ERROR_CAPACITY;
    for (int attempt = 0; attempt < 2 && status == SEEWAY_ERROR_CAPACITY; attempt++) {
        out.capacity = out.count;
        out.data = rows_reserve(&self->rows.scratch, out.capacity * sizeof(seeway_wall), 1);
        if (!out.data) return out_of_memory(self);
        status = checked(self, seeway_navmesh_walls(self->context, &navmesh, &out));
    }
    if (status < 0) return status;

    seeway_wall *walls = out.data;
    float(*ends)[3] = gd_write(&segments, 2 * (int64_t)out.count);
    for (size_t i = 0; ends && i < out.count; i++) {
        if (navmesh.wall_height == 0) walls[i].height = 0;
        walls[i].flags |= SEEWAY_WALL_SPARES_NAVIGATORS;
        memcpy(ends[2 * i], walls[i].from, sizeof *ends);
        memcpy(ends[2 * i + 1], walls[i].to, sizeof *ends);
    }
    return set_walls(self, walls, out.count);
}

static int64_t remove_walls(native *self, arguments *in) {
    const int64_t first_id = next_int(in);
    const int64_t count = next_int(in);
    if (!all_read(in)) return BAD_CALL;

    const seeway_in ids = id_range(self, first_id, count);
    return ids.data ? checked(self, seeway_walls_remove(self->crowd, &ids)) : out_of_memory(self);
}

const method wall_methods[] = {
    {"set_segments", set_segments},
    {"set_navmesh", set_navmesh},
    {"remove_walls", remove_walls},
    {0},
};
