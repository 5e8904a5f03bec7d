/* Meshes and instances. */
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

/* (positions, indices, uvs, luminance and alpha texels, their width, the least alpha that blocks,
 * bones, weights, handle) */
static int64_t create_mesh(native *self, argument *a) {
    seeway_mesh *mesh = gd_write(&a[8].array, 1);
    seeway_mesh_source source = {
        .struct_size = sizeof source,
        .positions = array_in(&a[0].array, sizeof(float[3])),
        .indices = array_in(&a[1].array, sizeof(uint32_t)),
    };
    const size_t vertices = source.positions.count, texels = (size_t)a[3].array.count / 2;
    const size_t per_vertex = vertices ? (size_t)a[6].array.count / vertices : 0;
    if (a[6].array.count != a[7].array.count) return refuse(self, "a mesh has unequal numbers of bones and weights");
    const size_t skin_bytes = per_vertex ? vertices * sizeof(influences) : 0;
    uint8_t *scratch = malloc(skin_bytes + texels + 1);
    if (!scratch || !mesh) {
        free(scratch);
        return out_of_memory(self);
    }

    if (per_vertex) {
        influences *skin = (influences *)scratch;
        const int32_t *bones = gd_read(&a[6].array);
        const float *weights = gd_read(&a[7].array);
        for (size_t i = 0; i < vertices; i++) skin[i] = heaviest(bones + i * per_vertex, weights + i * per_vertex, per_vertex);
        source.joints = (seeway_in){skin->joints, source.positions.count, sizeof skin->joints, sizeof *skin, 0};
        source.weights = (seeway_in){skin->weights, source.positions.count, sizeof skin->weights, sizeof *skin, 0};
    }
    if (texels) {
        uint8_t *mask = scratch + skin_bytes;
        const uint8_t *image = gd_read(&a[3].array);
        for (size_t i = 0; i < texels; i++) mask[i] = (float)image[2 * i + 1] >= a[5].f * 255 ? 255 : 0;
        source.uvs = array_in(&a[2].array, sizeof(float[2]));
        source.mask = (seeway_in){.data = mask, .count = (uint32_t)texels, .item_size = 1};
        source.mask_width = (uint32_t)a[4].i;
    }
    const seeway_status status = checked(self, seeway_mesh_create(self->context, &source, mesh));
    free(scratch);
    return status;
}

/* (radius, height, handle) */
static int64_t create_capsule(native *self, argument *a) {
    seeway_mesh *mesh = gd_write(&a[2].array, 1);
    return mesh ? checked(self, seeway_mesh_create_capsule(self->context, a[0].f, a[1].f, mesh)) : out_of_memory(self);
}

seeway_status flush_instances(native *self) {
    const seeway_in all = rows_in(&self->rows.instances, sizeof(seeway_instance));
    self->rows.instances.count = 0;
    if (all.count == 0) return SEEWAY_OK;
    const seeway_status status = checked(self, seeway_instances_set(self->context, &all));
    /* One bad row must not keep the others out. */
    for (uint32_t i = 0; status == SEEWAY_ERROR_ARGUMENT && i < all.count; i++) {
        const seeway_in one = {.data = (const seeway_instance *)all.data + i, .count = 1, .item_size = all.item_size};
        seeway_instances_set(self->context, &one);
    }
    return status;
}

static int64_t flush(native *self, argument *a) {
    (void)a;
    return flush_instances(self);
}

static seeway_status worse(seeway_status a, seeway_status b) { return a < b ? a : b; }

/* (handle) */
static int64_t destroy_mesh(native *self, argument *a) {
    const seeway_status flushed = flush_instances(self);
    return worse(flushed, checked(self, seeway_mesh_destroy(self->context, (seeway_mesh)a[0].i)));
}

/* (first id, count, mesh, body, layers, transform, local transforms, their stride, transparency, weight, light) */
static int64_t set_instances(native *self, argument *a) {
    const int64_t count = a[1].i, stride = a[6].array.type == GD_ARRAY ? 1 : a[7].i;
    if (count < 0 || (a[6].array.type != GD_ARRAY && stride < 12) || count > a[6].array.count / stride) {
        return refuse(self, "there are fewer transforms than instances");
    }
    seeway_instance *instances = rows_append(&self->rows.instances, (size_t)count, sizeof *instances);
    if (!instances) return out_of_memory(self);
    for (int64_t i = 0; i < count; i++) {
        instances[i] = (seeway_instance){
            .id = (uint64_t)a[0].i + (uint64_t)i,
            .mesh = (seeway_mesh)a[2].i,
            .body = (uint64_t)a[3].i,
            .layers = (uint64_t)a[4].i,
            .transparency = a[8].f,
            .weight = a[9].f,
            .light = a[10].f,
        };
        const gd_transform local = transform_at(&a[6].array, stride, i);
        compose(a[5].transform, &local, instances[i].transform);
    }
    return SEEWAY_OK;
}

/* (first id, count) */
static int64_t remove_instances(native *self, argument *a) {
    const seeway_status flushed = flush_instances(self);
    const seeway_in ids = id_range(self, a[0].i, a[1].i);
    return ids.data ? worse(flushed, checked(self, seeway_instances_remove(self->context, &ids))) : out_of_memory(self);
}

/* (id, joint transforms) */
static int64_t pose_instance(native *self, argument *a) {
    const seeway_status flushed = flush_instances(self);
    const int64_t count = a[1].array.type == GD_ARRAY ? a[1].array.count : a[1].array.count / 12;
    float(*joints)[12] = rows_reserve(&self->rows.scratch, (size_t)count * sizeof *joints, 1);
    if (!joints) return out_of_memory(self);
    for (int64_t i = 0; i < count; i++) {
        const gd_transform joint = transform_at(&a[1].array, 12, i);
        compose(&identity, &joint, joints[i]);
    }
    const seeway_in in = {.data = joints, .count = (uint32_t)count, .item_size = sizeof *joints};
    return worse(flushed, checked(self, seeway_instance_pose(self->context, (uint64_t)a[0].i, &in)));
}

const method scene_methods[] = {
    {"create_mesh", "VIUBifIFL", create_mesh},
    {"create_capsule", "ffL", create_capsule},
    {"destroy_mesh", "i", destroy_mesh},
    {"set_instances", "iiiiitTifff", set_instances},
    {"flush_instances", "", flush},
    {"remove_instances", "ii", remove_instances},
    {"pose_instance", "iT", pose_instance},
    {0},
};
