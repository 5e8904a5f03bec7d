/* SeewayNative, the one native class: a context with its world and crowd, and the rows that
 * are on their way to and from them. It knows nothing of nodes. */
#ifndef SEEWAY_NATIVE_H
#define SEEWAY_NATIVE_H

#include <stddef.h>

#include "arguments.h"
#include "godot.h"
#include "seeway.h"

/* A list that grows, and keeps its memory from frame to frame. */
typedef struct rows {
    void *data;
    uint32_t count, capacity;
} rows;

/* Of the proportions of the capsules that share meshes. With so many, a cap is stretched by at most 2.2%. */
enum { CAPSULES_IN_A_DOUBLING = 16, CAPSULES = 161 };

typedef struct native {
    seeway_context context;
    seeway_crowd crowd; /* Its own, or that of another native. */
    seeway_world world;
    seeway_mesh capsules[CAPSULES];
    int state_is_read; /* The sightings and memories in the rows are the world's present ones. */
    struct {
        rows instances, poses, joints, eye_slots, eyes, smoke, lights, stimuli, ear_slots, ears, noises, cones, places, links, walkers, agents;
        rows events, sightings, seen, memories, samples, motions, corners;
        rows scratch; /* Bytes that last for one call. */
    } rows;
    char error[512];
} native;

/* A method returns a seeway_status unless it says otherwise, and leaves a failure's cause for
 * last_error. Its results go into the arrays that the caller passes. */
typedef struct method {
    const char *name;
    int64_t (*run)(native *self, arguments *in);
} method;

/* Each list ends with a method that has no name. */
extern const method context_methods[], scene_methods[], world_methods[], look_methods[], state_methods[];
extern const method query_methods[], step_methods[], bulk_methods[], wall_methods[], navigation_methods[];
extern const method ray_methods[], map_methods[], saved_methods[];

/* Passes a status on, and keeps the library's message if it is an error. */
seeway_status checked(native *self, seeway_status status);
seeway_status refuse(native *self, const char *why);
seeway_status out_of_memory(native *self);

/* Room for count rows in all, or NULL. */
void *rows_reserve(rows *list, size_t count, size_t size);
/* count more rows at the end, for the caller to fill, or NULL. */
void *rows_append(rows *list, size_t count, size_t size);
/* Adds a copy of one row. */
seeway_status rows_add(native *self, rows *list, const void *row, size_t size);
/* An output with all the room that the list has. */
seeway_out rows_out(const rows *list, size_t size);
/* Makes room for what an output needs, and aims it at that room. Zero if there is no memory. */
int rows_fit(rows *list, seeway_out *out);

seeway_in rows_in(const rows *list, size_t size);
/* The same, and it empties the list. The rows stay valid until the next is added. */
seeway_in rows_take(rows *list, size_t size);
seeway_in array_in(const gd_array *array, size_t size);
/* The ids from first on, in the scratch list. Its data is NULL if there is no memory. */
seeway_in id_range(native *self, int64_t first, int64_t count);

void close_context(native *self);

#endif
