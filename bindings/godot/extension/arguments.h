/* The arguments of a call from GDScript. A method takes them in order, each into a variable of its
 * own, and does nothing unless all_read then holds. One that is missing or of the wrong type reads as
 * zero or as empty, and Godot reports the call. */
#ifndef SEEWAY_ARGUMENTS_H
#define SEEWAY_ARGUMENTS_H

#include "godot.h"
#include "seeway.h"

/* What a method returns where all_read does not hold. */
#define BAD_CALL SEEWAY_ERROR_ARGUMENT

typedef struct arguments {
    const void *const *variants;
    int64_t count;
    int32_t taken;
    gd_call_error error; /* The first. */
} arguments;

int next_bool(arguments *in);
int64_t next_int(arguments *in);
/* An int as 64 bits: an id, a handle or a set of layers. */
uint64_t next_id(arguments *in);
/* An int, clamped to what a uint32_t holds. */
uint32_t next_count(arguments *in);
float next_float(arguments *in);
void next_vector(arguments *in, float vector[3]);
const gd_transform *next_transform(arguments *in);
gd_array next_array(arguments *in, uint32_t type);
gd_array next_either_array(arguments *in, uint32_t type, uint32_t other_type);

/* Whether every argument was taken, and had its type. */
int all_read(arguments *in);

#endif
