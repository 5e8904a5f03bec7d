/* Moves and draws the agents of a crowd node, which have no nodes to do that for them. */
#include <math.h>
#include <string.h>

#include "native.h"
#include "points.h"

/* An agent turns to face the way that it walks with this time constant, once it has this share of its speed. */
static const float turning_time = 0.15F, turning_speed = 0.1F;

/* A heading is a unit vector along the ground, or zero until its agent first walks. */
static int64_t advance(native *self, arguments *in) {
    const float dt = next_float(in);
    const float max_speed = next_float(in);
    const gd_array velocity_array = next_points(in);
    gd_array position_array = next_points(in);
    gd_array heading_array = next_array(in, GD_PACKED_VECTOR2_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    const float slow = max_speed * turning_speed, share = dt / (dt + turning_time);
    const int64_t count = position_array.count;
    const points positions = points_to_write(&position_array, count), headings = points_to_write(&heading_array, count);
    const points velocities = points_to_read(&velocity_array);
    if (positions.count != count || headings.count != count) return out_of_memory(self);
    for (int64_t i = 0; i < count; i++) {
        const point p = point_at(&positions, i), v = point_at(&velocities, i), h = point_at(&headings, i);
        set_point(&positions, i, (point){p.x + v.x * dt, p.y + v.y * dt, p.z + v.z * dt});
        const float speed = sqrtf(v.x * v.x + v.z * v.z);
        if (!(speed > slow) || !isfinite(speed)) continue;
        /* A heading that is straight against the walk would never turn, so it is nudged aside. */
        const float nudge = v.x * h.x + v.z * h.z < -0.9F * speed ? share : 0;
        const float x = h.x + (v.x / speed - h.x) * share + nudge * h.z, z = h.z + (v.z / speed - h.z) * share - nudge * h.x;
        const float length = sqrtf(x * x + z * z);
        if (length > 0) set_point(&headings, i, (point){x / length, 0, z / length});
    }
    return SEEWAY_OK;
}

/* Writes a MultiMesh's transforms, and leaves its colours. A 3D mesh faces -Z, and a 2D one +X. */
static int64_t fill_multimesh(native *self, arguments *in) {
    const gd_transform *to_instances = next_transform(in);
    const gd_array position_array = next_points(in);
    const gd_array heading_array = next_array(in, GD_PACKED_VECTOR2_ARRAY);
    const int flat = next_bool(in);
    const int64_t stride = next_int(in);
    gd_array buffer = next_array(in, GD_PACKED_FLOAT32_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    if (stride < (flat ? 8 : 12) || position_array.count > buffer.count / stride) return refuse(self, "the MultiMesh is too small");
    float *out = gd_write(&buffer, buffer.count);
    const points positions = points_to_read(&position_array), headings = points_to_read(&heading_array);
    const float(*basis)[3] = to_instances->rows;
    for (int64_t i = 0; out && i < positions.count; i++, out += stride) {
        const point p = point_at(&positions, i), h = point_at(&headings, i);
        float at[3];
        for (int r = 0; r < 3; r++) at[r] = basis[r][0] * p.x + basis[r][1] * p.y + basis[r][2] * p.z + to_instances->origin[r];
        float x = basis[0][0] * h.x + basis[0][2] * h.z, z = basis[2][0] * h.x + basis[2][2] * h.z;
        const float length = sqrtf(x * x + z * z);
        x = length > 0 ? x / length : flat ? 1.0F : 0.0F;
        z = length > 0 ? z / length : flat ? 0.0F : -1.0F;
        /* Godot complains in every frame of bounds that are not finite. */
        if (!isfinite(at[0] + at[1] + at[2])) {
            memset(out, 0, (flat ? 8 : 12) * sizeof *out);
        } else if (flat) {
            memcpy(out, (float[]){x, -z, 0, at[0], z, x, 0, at[2]}, sizeof(float[8]));
        } else {
            memcpy(out, (float[]){-z, 0, -x, at[0], 0, 1, 0, at[1], x, 0, -z, at[2]}, sizeof(float[12]));
        }
    }
    return SEEWAY_OK;
}

const method bulk_methods[] = {
    {"advance", advance},
    {"fill_multimesh", fill_multimesh},
    {0},
};
