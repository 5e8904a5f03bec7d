/* What agents, walls and regions share. The library has one set of 64 layers. Godot's 32 avoidance layers
 * are the first of them, then comes one that no mask has, and then the navigation layers. */
#ifndef SEEWAY_GROUND_H
#define SEEWAY_GROUND_H

#include <stdint.h>

/* For empty layers, which the library would take as the first. */
#define NO_LAYER (UINT64_C(1) << 32)

static inline uint64_t avoidance_layers(int64_t layers) { return (uint32_t)layers ? (uint32_t)layers : NO_LAYER; }

/* There is room for 31, so the last two count as one. */
static inline uint64_t navigation_bits(int64_t layers) { return (uint64_t)((uint32_t)layers | ((uint32_t)layers >> 31 << 30)) << 33; }

static inline uint64_t navigation_layers(int64_t layers) { return (uint32_t)layers ? navigation_bits(layers) : NO_LAYER; }

static inline uint64_t ignored_layers(int64_t avoidance_mask, int64_t navigation_mask) {
    return ~((uint32_t)avoidance_mask | navigation_bits(navigation_mask));
}

#endif
