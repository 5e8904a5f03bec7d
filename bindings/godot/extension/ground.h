/* What agents and walls share. */
#ifndef SEEWAY_GROUND_H
#define SEEWAY_GROUND_H

#include <stdint.h>

/* Godot's 32 avoidance layers as the library's. Empty layers would be the first one there, so they
 * become a layer that no mask has. */
static inline uint64_t avoidance_layers(int64_t layers) { return (uint32_t)layers ? (uint32_t)layers : UINT64_C(1) << 32; }

static inline uint64_t ignored_layers(int64_t mask) { return ~(uint64_t)(uint32_t)mask; }

#endif
