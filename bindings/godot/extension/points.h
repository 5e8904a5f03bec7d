/* Packed arrays of Vector3 or Vector2, read and written alike. A 2D point (x, y) is (x, 0, y). */
#ifndef SEEWAY_POINTS_H
#define SEEWAY_POINTS_H

#include "arguments.h"

typedef struct point {
    float x, y, z;
} point;

typedef struct points {
    float *data;
    int64_t count;
    int flat;
} points;

static inline points points_to_read(const gd_array *array) {
    return (points){(float *)gd_read(array), array->count, array->type == GD_PACKED_VECTOR2_ARRAY};
}

static inline points points_to_write(gd_array *array, int64_t count) {
    float *data = gd_write(array, count);
    return (points){data, data ? count : 0, array->type == GD_PACKED_VECTOR2_ARRAY};
}

/* Past the end it is zero. */
static inline point point_at(const points *list, int64_t i) {
    if (i >= list->count) return (point){0, 0, 0};
    const float *p = list->data + i * (list->flat ? 2 : 3);
    return list->flat ? (point){p[0], 0, p[1]} : (point){p[0], p[1], p[2]};
}

static inline void set_point(const points *list, int64_t i, point value) {
    float *p = list->data + i * (list->flat ? 2 : 3);
    *p++ = value.x;
    if (!list->flat) *p++ = value.y;
    *p = value.z;
}

static inline void store_point(float to[3], point p, float scale) {
    to[0] = p.x * scale;
    to[1] = p.y * scale;
    to[2] = p.z * scale;
}

static inline gd_array next_points(arguments *in) { return next_either_array(in, GD_PACKED_VECTOR3_ARRAY, GD_PACKED_VECTOR2_ARRAY); }

#endif
