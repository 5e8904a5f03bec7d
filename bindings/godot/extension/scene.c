/* Meshes, instances and poses. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "native.h"

static const gd_transform identity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}};

/* One item of an Array, or of a MultiMesh's buffer with stride floats for each. */
static gd_transform transform_at(const gd_array *transforms, int64_t stride, int64_t index) {
    if (transforms->type == GD_ARRAY) {
        const gd_transform *item = gd_value(gd.array_operator_index_const(transforms->self, index), GD_TRANSFORM3D);
        return item ? *item : identity;
    }
    const float *row = (const float *)gd_read(transforms) + index * stride;
    gd_transform t;
    for (size_t r = 0; r < 3; r++, row += 4) {
        memcpy(t.rows[r], row, sizeof t.rows[r]);
        t.origin[r] = row[3];
    }
    return t;
}

/* Writes outer * inner as the library takes it. */
static void compose(const gd_transform *outer, const gd_transform *inner, float columns[12]) {
    for (size_t r = 0; r < 3; r++) {
        const float *o = outer->rows[r];
        for (size_t c = 0; c < 3; c++) columns[3 * c + r] = o[0] * inner->rows[0][c] + o[1] * inner->rows[1][c] + o[2] * inner->rows[2][c];
        columns[9 + r] = o[0] * inner->origin[0] + o[1] * inner->origin[1] + o[2] * inner->origin[2] + outer->origin[r];
    }
    /* To the library all zeros is the identity; in Godot it is a thing that has shrunk away. */
    int zeros = 0;
    while (zeros < 12 && columns[zeros] == 0) zeros++;
    if (zeros == 12) columns[9] = 1e-20F;
}

typedef struct influences {
    uint16_t joints[4];
    float weights[4];
} influences;

/* The four heaviest of a vertex's four or eight bones. */
static influences heaviest(const int32_t *bones, const float *weights, size_t count) {
    influences kept = {{0}, {0}};
    for (size_t i = 0; i < count; i++) {
        size_t lightest = 0;
        for (size_t k = 1; k < 4; k++) {
            if (kept.weights[k] < kept.weights[lightest]) lightest = k;
        }
        if (!(weights[i] > kept.weights[lightest])) continue;
        kept.joints[lightest] = (uint16_t)bones[i];
        kept.weights[lightest] = weights[i];
    }
    return kept;
}

/* texels are pairs of luminance and alpha, and an alpha of at least threshold blocks. */
static int64_t create_mesh(native *self, arguments *in) {
    const gd_array positions = next_array(in, GD_PACKED_VECTOR3_ARRAY);
    const gd_array indices = next_array(in, GD_PACKED_INT32_ARRAY);
    const gd_array uvs = next_array(in, GD_PACKED_VECTOR2_ARRAY);
    const gd_array texels = next_array(in, GD_PACKED_BYTE_ARRAY);
    const uint32_t mask_width = next_count(in);
    const float threshold = next_float(in);
    const gd_array bones = next_array(in, GD_PACKED_INT32_ARRAY);
    const gd_array weights = next_array(in, GD_PACKED_FLOAT32_ARRAY);
    gd_array handle = next_array(in, GD_PACKED_INT64_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    seeway_mesh *mesh = gd_write(&handle, 1);
    seeway_mesh_source source = {
        .struct_size = sizeof source,
        .positions = array_in(&positions, sizeof(float[3])),
        .indices = array_in(&indices, sizeof(uint32_t)),
    };
    const size_t vertices = source.positions.count, mask_size = (size_t)texels.count / 2;
    const size_t per_vertex = vertices ? (size_t)bones.count / vertices : 0;
    if (bones.count != weights.count) return refuse(self, "a mesh has unequal numbers of bones and weights");
    const size_t skin_bytes = per_vertex ? vertices * sizeof(influences) : 0;
    uint8_t *scratch = malloc(skin_bytes + mask_size + 1);
    if (!scratch || !mesh) {
        free(scratch);
        return out_of_memory(self);
    }

    if (per_vertex) {
        influences *skin = (influences *)scratch;
        const int32_t *all_bones = gd_read(&bones);
        const float *all_weights = gd_read(&weights);
        for (size_t i = 0; i < vertices; i++) skin[i] = heaviest(all_bones + i * per_vertex, all_weights + i * per_vertex, per_vertex);
        source.joints = (seeway_in){skin->joints, source.positions.count, sizeof skin->joints, sizeof *skin, 0};
        source.weights = (seeway_in){skin->weights, source.positions.count, sizeof skin->weights, sizeof *skin, 0};
    }
    if (mask_size) {
        uint8_t *mask = scratch + skin_bytes;
        const uint8_t *image = gd_read(&texels);
        for (size_t i = 0; i < mask_size; i++) mask[i] = (float)image[2 * i + 1] >= threshold * 255 ? 255 : 0;
        source.uvs = array_in(&uvs, sizeof(float[2]));
        source.mask = (seeway_in){.data = mask, .count = (uint32_t)mask_size, .item_size = 1};
        source.mask_width = mask_width;
    }
    const seeway_status status = checked(self, seeway_mesh_create(self->context, &source, mesh));
    free(scratch);
    return status;
}

/* Each outline has an item in the counts and the flags, and its points follow those of the one before. */
static int64_t create_outlines(native *self, arguments *in) {
    const gd_array points = next_array(in, GD_PACKED_VECTOR2_ARRAY);
    const gd_array count_array = next_array(in, GD_PACKED_INT32_ARRAY);
    const gd_array flag_array = next_array(in, GD_PACKED_BYTE_ARRAY);
    const float radius = next_float(in);
    gd_array handle = next_array(in, GD_PACKED_INT64_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    if (flag_array.count != count_array.count) return refuse(self, "an outline has no flags");
    seeway_mesh *mesh = gd_write(&handle, 1);
    seeway_outline *outlines = rows_reserve(&self->rows.scratch, (size_t)count_array.count * sizeof *outlines, 1);
    if (!mesh || !outlines) return out_of_memory(self);
    const uint32_t *counts = gd_read(&count_array);
    const uint8_t *flags = gd_read(&flag_array);
    uint32_t first = 0;
    for (int64_t i = 0; i < count_array.count; first += counts[i++]) outlines[i] = (seeway_outline){first, counts[i], radius, flags[i]};
    const seeway_outline_source source = {
        .struct_size = sizeof source,
        .points = array_in(&points, sizeof(float[2])),
        .outlines = {.data = outlines, .count = (uint32_t)count_array.count, .item_size = sizeof *outlines},
    };
    return checked(self, seeway_mesh_create_outlines(self->context, &source, mesh));
}

/* Capsules share meshes of radius 1 and of about their proportions, so that one can change its size in every frame.
 * This gives such a mesh, and how to scale it. */
static seeway_status fit_capsule(native *self, float radius, float height, seeway_mesh *mesh, float scale[3]) {
    radius = fminf(radius, height / 2);
    if (!(radius > 0 && height <= (float)SEEWAY_MAX_COORDINATE)) return refuse(self, "its capsule has no size, or one beyond 1e12");
    const float step = fminf(roundf(CAPSULES_IN_A_DOUBLING * log2f(height / (2 * radius))), CAPSULES - 1);
    const float own_height = 2 * exp2f(step / CAPSULES_IN_A_DOUBLING);
    seeway_mesh *shared = &self->capsules[(size_t)step];
    const seeway_status status = *shared ? SEEWAY_OK : checked(self, seeway_mesh_create_capsule(self->context, 1, own_height, shared));
    *mesh = *shared;
    scale[0] = scale[2] = radius;
    scale[1] = height / own_height;
    return status;
}

/* Sends the instances that wait in their list. */
static seeway_status flush_instances(native *self) {
    const seeway_in all = rows_take(&self->rows.instances, sizeof(seeway_instance));
    if (all.count == 0) return SEEWAY_OK;
    const seeway_status status = checked(self, seeway_instances_set(self->context, &all));
    /* One bad row must not keep the others out. */
    for (uint32_t i = 0; status == SEEWAY_ERROR_ARGUMENT && i < all.count; i++) {
        const seeway_in one = {.data = (const seeway_instance *)all.data + i, .count = 1, .item_size = all.item_size};
        seeway_instances_set(self->context, &one);
    }
    return status;
}

static int64_t send_instances(native *self, arguments *in) { return all_read(in) ? flush_instances(self) : BAD_CALL; }

static seeway_status worse(seeway_status a, seeway_status b) { return a < b ? a : b; }

static int64_t destroy_mesh(native *self, arguments *in) {
    const seeway_mesh mesh = next_id(in);
    if (!all_read(in)) return BAD_CALL;

    const seeway_status flushed = flush_instances(self);
    return worse(flushed, checked(self, seeway_mesh_destroy(self->context, mesh)));
}

static int in_range(const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(numbers[i]) <= (float)SEEWAY_MAX_COORDINATE)) return 0;
    }
    return 1;
}

/* places are the instances' transforms in the space of transform: an Array, or a MultiMesh's buffer.
 * With no mesh, they are capsules of the size that comes last. */
static int64_t add_instances(native *self, arguments *in) {
    const uint64_t first_id = next_id(in);
    const int64_t count = next_int(in);
    seeway_instance shared = {0};
    shared.mesh = next_id(in);
    shared.body = next_id(in);
    shared.layers = next_id(in);
    const gd_transform *transform = next_transform(in);
    const gd_array places = next_either_array(in, GD_ARRAY, GD_PACKED_FLOAT32_ARRAY);
    const int64_t buffer_stride = next_int(in);
    shared.transparency = next_float(in);
    shared.weight = next_float(in);
    shared.light = next_float(in);
    shared.flags = next_count(in);
    const float radius = next_float(in);
    const float height = next_float(in);
    if (!all_read(in)) return BAD_CALL;

    const int is_capsule = !shared.mesh;
    float scale[3] = {1, 1, 1};
    if (is_capsule && fit_capsule(self, radius, height, &shared.mesh, scale) < 0) return SEEWAY_ERROR_ARGUMENT;

    /* The library would find this only when all nodes' rows are sent together, too late to name the node. */
    if (!in_range((const float *)transform, 12) || !in_range((const float[]){shared.transparency, shared.weight, shared.light}, 3)) {
        return refuse(self, "its transform or a property is not finite, or is beyond 1e12");
    }
    const int64_t stride = places.type == GD_ARRAY ? 1 : buffer_stride;
    if (count < 0 || (places.type != GD_ARRAY && stride < 12) || count > places.count / stride) {
        return refuse(self, "there are fewer transforms than instances");
    }
    seeway_instance *instances = rows_append(&self->rows.instances, (size_t)count, sizeof *instances);
    if (!instances) return out_of_memory(self);
    for (int64_t i = 0; i < count; i++) {
        instances[i] = shared;
        instances[i].id = first_id + (uint64_t)i;
        gd_transform local = transform_at(&places, stride, i);
        for (int k = 0; is_capsule && k < 9; k++) local.rows[k / 3][k % 3] *= scale[k % 3];
        compose(transform, &local, instances[i].transform);
    }
    return SEEWAY_OK;
}

static int64_t remove_instances(native *self, arguments *in) {
    const int64_t first_id = next_int(in);
    const int64_t count = next_int(in);
    if (!all_read(in)) return BAD_CALL;

    const seeway_status flushed = flush_instances(self);
    const seeway_in ids = id_range(self, first_id, count);
    return ids.data ? worse(flushed, checked(self, seeway_instances_remove(self->context, &ids))) : out_of_memory(self);
}

/* Gives one Array of joint transforms to each of some instances. */
static int64_t add_pose(native *self, arguments *in) {
    const gd_array instances = next_array(in, GD_PACKED_INT64_ARRAY);
    const gd_array transforms = next_array(in, GD_ARRAY);
    if (!all_read(in)) return BAD_CALL;

    const uint32_t first_joint = self->rows.joints.count;
    float(*joints)[12] = rows_append(&self->rows.joints, (size_t)transforms.count, sizeof *joints);
    seeway_pose *poses = joints ? rows_append(&self->rows.poses, (size_t)instances.count, sizeof *poses) : NULL;
    if (!poses) return out_of_memory(self);
    for (int64_t i = 0; i < transforms.count; i++) {
        const gd_transform joint = transform_at(&transforms, 1, i);
        compose(&identity, &joint, joints[i]);
    }
    const uint64_t *ids = gd_read(&instances);
    for (int64_t i = 0; i < instances.count; i++) poses[i] = (seeway_pose){ids[i], first_joint, (uint32_t)transforms.count};
    return SEEWAY_OK;
}

/* Their instances must have been sent. */
static int64_t send_poses(native *self, arguments *in) {
    if (!all_read(in)) return BAD_CALL;
    const seeway_in poses = rows_take(&self->rows.poses, sizeof(seeway_pose));
    const seeway_in joints = rows_take(&self->rows.joints, sizeof(float[12]));
    return checked(self, seeway_instances_pose(self->context, &poses, &joints));
}

const method scene_methods[] = {
    {"create_mesh", create_mesh},
    {"create_outlines", create_outlines},
    {"destroy_mesh", destroy_mesh},
    {"add_instances", add_instances},
    {"send_instances", send_instances},
    {"remove_instances", remove_instances},
    {"add_pose", add_pose},
    {"send_poses", send_poses},
    {0},
};
