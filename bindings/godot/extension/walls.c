#include <string.h>

#include "ground.h"
#include "native.h"

/* Returns how many there are, or an error. */
static int64_t set_walls(native *self, const seeway_wall *walls, uint32_t count) {
    const seeway_in in = {.data = walls, .count = count, .item_size = sizeof *walls};
    const seeway_status status = checked(self, seeway_walls_set(self->crowd, &in));
    return status < 0 ? (int64_t)status : (int64_t)count;
}

/* (first id, layers, height, both ends of each segment). Returns the number of walls. */
static int64_t set_segments(native *self, argument *a) {
    const float(*ends)[3] = (const float(*)[3])gd_read(&a[3].array);
    const size_t count = (size_t)a[3].array.count / 2;
    seeway_wall *walls = rows_reserve(&self->rows.scratch, count * sizeof *walls, 1);
    if (!walls) return out_of_memory(self);
    for (size_t i = 0; i < count; i++) {
        walls[i] = (seeway_wall){.id = (uint64_t)a[0].i + i, .layers = avoidance_layers(a[1].i), .height = a[2].f};
        memcpy(walls[i].from, ends[2 * i], sizeof *ends);
        memcpy(walls[i].to, ends[2 * i + 1], sizeof *ends);
    }
    return set_walls(self, walls, (uint32_t)count);
}

/* (first id, layers, height, weld_distance, triangles, both ends of each wall that is found).
 * Returns the number of walls. */
static int64_t set_navmesh(native *self, argument *a) {
    const seeway_navmesh navmesh = {
        .struct_size = sizeof navmesh,
        .first_id = (uint64_t)a[0].i,
        .layers = avoidance_layers(a[1].i),
        .wall_height = a[2].f,
        .weld_distance = a[3].f,
        .positions = array_in(&a[4].array, sizeof(float[3])),
    };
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
    float(*ends)[3] = gd_write(&a[5].array, 2 * (int64_t)out.count);
    for (size_t i = 0; ends && i < out.count; i++) {
        if (navmesh.wall_height == 0) walls[i].height = 0;
        memcpy(ends[2 * i], walls[i].from, sizeof *ends);
        memcpy(ends[2 * i + 1], walls[i].to, sizeof *ends);
    }
    return set_walls(self, walls, out.count);
}

/* (first id, count) */
static int64_t remove_walls(native *self, argument *a) {
    const seeway_in ids = id_range(self, a[0].i, a[1].i);
    return ids.data ? checked(self, seeway_walls_remove(self->crowd, &ids)) : out_of_memory(self);
}

const method wall_methods[] = {
    {"set_segments", "iifV", set_segments},
    {"set_navmesh", "iiffVV", set_navmesh},
    {"remove_walls", "ii", remove_walls},
    {0},
};
