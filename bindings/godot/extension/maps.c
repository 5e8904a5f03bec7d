/* What the game draws of sight: cones and fog. */
#include "native.h"
#include "points.h"

/* The corners of its triangles, divided by scale. Each runs clockwise from above, which is Godot's front. */
static int64_t read_cone(native *self, arguments *in) {
    const uint64_t id = next_id(in);
    const float scale = next_float(in);
    gd_array corner_array = next_points(in);
    if (!all_read(in)) return BAD_CALL;

    rows *list = &self->rows.corners;
    seeway_out out = rows_out(list, sizeof(point));
    seeway_status status = seeway_world_read_cone(self->world, id, &out);
    if (status == SEEWAY_ERROR_CAPACITY && rows_fit(list, &out)) status = seeway_world_read_cone(self->world, id, &out);
    if (checked(self, status) < 0) return status;

    const points corners = points_to_write(&corner_array, out.count);
    for (int64_t i = 0; i + 2 < corners.count; i += 3) {
        const point *p = (const point *)list->data + i;
        const int is_clockwise = (p[1].x - p[0].x) * (p[2].z - p[0].z) > (p[1].z - p[0].z) * (p[2].x - p[0].x);
        for (int k = 0; k < 3; k++) {
            const point corner = p[is_clockwise ? k : 2 - k];
            set_point(&corners, i + k, (point){corner.x / scale, corner.y / scale, corner.z / scale});
        }
    }
    return SEEWAY_OK;
}

static int64_t set_fog(native *self, arguments *in) {
    seeway_fog fog = {.struct_size = sizeof fog};
    fog.id = next_id(in);
    fog.layers = next_id(in);
    fog.update_interval = next_float(in);
    next_vector(in, fog.origin);
    next_vector(in, fog.column_step);
    next_vector(in, fog.row_step);
    fog.columns = next_count(in);
    fog.rows = next_count(in);
    const gd_array heights = next_array(in, GD_PACKED_FLOAT32_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    fog.heights = array_in(&heights, sizeof(float));
    return checked(self, seeway_world_set_fog(self->world, &fog));
}

/* cells has two bytes for each point already. */
static int64_t read_fog(native *self, arguments *in) {
    const uint64_t id = next_id(in);
    gd_array cells = next_array(in, GD_PACKED_BYTE_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    seeway_out out = {.data = gd_write(&cells, cells.count), .capacity = (uint32_t)(cells.count / 2), .item_size = sizeof(seeway_fog_cell)};
    return checked(self, seeway_world_read_fog(self->world, id, &out));
}

const method map_methods[] = {
    {"read_cone", read_cone},
    {"set_fog", set_fog},
    {"read_fog", read_fog},
    {0},
};
