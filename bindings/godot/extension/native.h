/* SeewayNative, the one native class: a context with its crowd and awareness, and the rows that
 * are on their way to and from them. It knows nothing of nodes. */
#ifndef SEEWAY_NATIVE_H
#define SEEWAY_NATIVE_H

#include <stddef.h>

#include "godot.h"
#include "seeway.h"

/* A list that grows, and keeps its memory from frame to frame. */
typedef struct rows {
    void *data;
    uint32_t count, capacity;
} rows;

typedef struct native {
    seeway_context context;
    seeway_context crowd_context; /* The game waits for a step, so that may use more threads than a batch. */
    seeway_crowd crowd;
    seeway_awareness awareness;
    seeway_ticket ticket;
    int results_are_new;  /* The awareness has not had them yet. */
    int memories_are_old; /* The awareness has changed since they were read. */
    struct {
        rows instances, observers, smoke, lights, places, stimuli, agents, walkers;
        rows served, sightings, exposures, samples, events, memories, motions;
        rows scratch; /* Bytes that last for one call. */
    } rows;
    char error[512];
} native;

typedef union argument {
    int64_t i;
    float f;
    const float *vector;
    const gd_transform *transform;
    gd_array array;
} argument;

/* A method returns a seeway_status unless it says otherwise, and leaves a failure's cause for
 * last_error. Its signature has a letter for each argument:
 *
 *   i int       f float, v Vector3 and t Transform3D, all within SEEWAY_MAX_COORDINATE
 *   b bool      g float of any value
 *
 *   B, I, L, F, U, V  packed bytes, int32, int64, float32, Vector2 and Vector3
 *   P  U or V
 *   T  an Array of Transform3D, or F in a MultiMesh's layout
 *
 * Results go into the arrays that the caller passes. */
typedef struct method {
    const char *name, *signature;
    int64_t (*run)(native *self, argument *a);
} method;

/* Each list ends with a method that has no name. */
extern const method context_methods[], scene_methods[], sight_methods[], awareness_methods[], crowd_methods[], wall_methods[];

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
seeway_in array_in(const gd_array *array, size_t size);
/* The ids from first on, in the scratch list. Its data is NULL if there is no memory. */
seeway_in id_range(native *self, int64_t first, int64_t count);

/* Sends the instances that wait in their list. */
seeway_status flush_instances(native *self);
void close_context(native *self);

#endif
