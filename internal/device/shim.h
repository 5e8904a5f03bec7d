/* The wgpu-native calls that the Go binding cannot make safely. Handles are wgpu's own. */
#ifndef SEEWAY_DEVICE_SHIM_H
#define SEEWAY_DEVICE_SHIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SHIM_MAP_DONE 0
#define SHIM_MAP_PENDING (-1)

/* Makes this the thread whose Rust panics are caught. */
void shim_adopt_thread(void);
bool shim_on_thread(void);

/* An instance of Vulkan, Metal or D3D12. On OpenGL a submit would block. */
void *shim_create_instance(void);

/* A device with all the adapter's limits, or NULL. Its errors and its loss go to goDeviceFailed. */
void *shim_request_device(void *adapter);

typedef struct shim_limits {
    uint64_t binding_bytes;
    uint32_t texture_side;
} shim_limits;

shim_limits shim_device_limits(void *device);

/* Maps a buffer for reading. A later poll of the device changes *status, which is in C memory. */
void shim_map(void *buffer, size_t size, int32_t *status);
/* Polls until a mapping is done, a request waits, or the microseconds that have been waited reach until.
 * It returns the number of polls. */
uint32_t shim_await(void *device, const int32_t *status, uint32_t waited, uint32_t longest_nap, uint32_t until);
void shim_count_requests(int more);

/* Go's timers cannot wait for less than a millisecond in an idle process. */
void shim_nap(uint32_t microseconds);

/* Drivers tear themselves down in exit handlers. shim_guard_exit adds one that runs before all that
 * there are so far, and that waits a few seconds for the device's thread to stop working. */
void shim_guard_exit(void);
void shim_set_working(bool working);
bool shim_exiting(void);

#endif
