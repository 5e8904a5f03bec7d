#include "arguments.h"

#include <string.h>

static void fail(arguments *in, uint32_t error, int32_t argument, int32_t expected) {
    if (in->error.error == GD_CALL_OK) in->error = (gd_call_error){error, argument, expected};
}

/* NULL past the last one, which all_read reports. */
static const void *next_variant(arguments *in) {
    const int32_t index = in->taken++;
    return index < in->count ? in->variants[index] : NULL;
}

/* Never NULL: in place of a bad argument it gives zeros, enough for the largest type. */
static const void *next_value(arguments *in, uint32_t type) {
    static const union {
        gd_transform transform;
        double number;
    } zeros;
    const void *variant = next_variant(in);
    const void *value = variant ? gd_value(variant, type) : NULL;
    if (variant && !value) fail(in, GD_CALL_ERROR_INVALID_ARGUMENT, in->taken - 1, (int32_t)type);
    return value ? value : &zeros;
}

int next_bool(arguments *in) { return *(const uint8_t *)next_value(in, GD_BOOL); }

int64_t next_int(arguments *in) { return *(const int64_t *)next_value(in, GD_INT); }

uint64_t next_id(arguments *in) { return (uint64_t)next_int(in); }

uint32_t next_count(arguments *in) {
    const int64_t count = next_int(in);
    return count < 0 ? 0 : count > UINT32_MAX ? UINT32_MAX : (uint32_t)count;
}

float next_float(arguments *in) { return (float)*(const double *)next_value(in, GD_FLOAT); }

void next_vector(arguments *in, float vector[3]) { memcpy(vector, next_value(in, GD_VECTOR3), sizeof(float[3])); }

const gd_transform *next_transform(arguments *in) { return next_value(in, GD_TRANSFORM3D); }

gd_array next_array(arguments *in, uint32_t type) { return next_either_array(in, type, type); }

gd_array next_either_array(arguments *in, uint32_t type, uint32_t other_type) {
    const void *variant = next_variant(in);
    if (!variant) return (gd_array){0};
    const gd_array array = gd_array_of(variant, gd.variant_get_type(variant) == other_type ? other_type : type);
    if (!array.self) fail(in, GD_CALL_ERROR_INVALID_ARGUMENT, in->taken - 1, (int32_t)type);
    return array;
}

int all_read(arguments *in) {
    if (in->count < in->taken) fail(in, GD_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, in->taken);
    if (in->count > in->taken) fail(in, GD_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, in->taken);
    return in->error.error == GD_CALL_OK;
}
