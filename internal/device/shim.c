#include "shim.h"

#include <stdatomic.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

/* The binding's headers lie in Go's module cache, out of the compiler's reach, so the little that
 * is needed is declared here. It is the same in every wgpu-native that the binding v0.23.0 ships. */

enum {
    INSTANCE_EXTRAS = 0x00030006,
    BACKEND_VULKAN = 1 << 0,
    BACKEND_METAL = 1 << 2,
    BACKEND_D3D12 = 1 << 3,
    MAP_READ = 1,
};

typedef void (*message_callback)(uint32_t kind, const char *message, void *user);

struct instance_extras {
    struct {
        const void *next;
        uint32_t type;
    } chain;
    uint32_t backends, flags, d3d12_compiler, gles_version;
    const char *dxil_path, *dxc_path;
};

struct instance_descriptor {
    const void *next;
};

struct limits {
    const void *next;
    uint32_t texture_1d_side, texture_side, before[12];
    uint64_t uniform_binding_bytes, storage_binding_bytes;
    uint32_t between[3];
    uint64_t buffer_bytes;
    uint32_t after[12];
};

struct device_descriptor {
    const void *next;
    const char *label;
    size_t feature_count;
    const uint32_t *features;
    const struct limits *limits;
    const void *queue_next;
    const char *queue_label;
    message_callback on_lost;
    void *lost_user;
    const void *error_next;
    message_callback on_error;
    void *error_user;
};

void *wgpuCreateInstance(const struct instance_descriptor *descriptor);
uint32_t wgpuAdapterGetLimits(void *adapter, struct limits *limits);
uint32_t wgpuDeviceGetLimits(void *device, struct limits *limits);
void wgpuAdapterRequestDevice(void *adapter, const struct device_descriptor *descriptor,
                              void (*done)(uint32_t status, void *device, const char *message, void *user), void *user);
uint32_t wgpuDevicePoll(void *device, uint32_t wait, const void *submission);
void wgpuBufferMapAsync(void *buffer, uint32_t mode, size_t offset, size_t size,
                        void (*done)(uint32_t status, void *user), void *user);

/* In thread.go. */
void goDeviceFailed(char *message);
void goDevicePanicked(void);

static _Thread_local bool adopted;

void shim_adopt_thread(void) {
    adopted = true;
#ifdef __linux__
    prctl(PR_SET_NAME, "seeway-gpu"); /* For profilers. */
#endif
}

bool shim_on_thread(void) { return adopted; }

int __real__Unwind_RaiseException(void *exception);

/* wgpu-native panics when a driver fails, and a panic that reaches C aborts the process.
 * This stops it before it unwinds, at the price of the thread. */
int __wrap__Unwind_RaiseException(void *exception) {
    if (adopted) goDevicePanicked();
    return __real__Unwind_RaiseException(exception);
}

void *shim_create_instance(void) {
    const struct instance_extras extras = {
        .chain = {.type = INSTANCE_EXTRAS},
        .backends = BACKEND_VULKAN | BACKEND_METAL | BACKEND_D3D12,
    };
    return wgpuCreateInstance(&(struct instance_descriptor){&extras});
}

static void on_failure(uint32_t kind, const char *message, void *user) {
    (void)kind, (void)user;
    goDeviceFailed((char *)message);
}

static void on_device(uint32_t status, void *device, const char *message, void *user) {
    if (status == 0) {
        *(void **)user = device;
    } else {
        goDeviceFailed((char *)message);
    }
}

void *shim_request_device(void *adapter) {
    struct limits all = {0};
    wgpuAdapterGetLimits(adapter, &all);
    const struct device_descriptor descriptor = {.limits = &all, .on_lost = on_failure, .on_error = on_failure};
    void *device = NULL;
    wgpuAdapterRequestDevice(adapter, &descriptor, on_device, (void *)&device);
    return device;
}

shim_limits shim_device_limits(void *device) {
    struct limits all = {0};
    wgpuDeviceGetLimits(device, &all);
    const uint64_t binding_bytes = all.storage_binding_bytes < all.buffer_bytes ? all.storage_binding_bytes : all.buffer_bytes;
    return (shim_limits){binding_bytes, all.texture_side};
}

static void on_mapped(uint32_t status, void *user) { *(int32_t *)user = (int32_t)status; }

void shim_map(void *buffer, size_t size, int32_t *status) {
    *status = SHIM_MAP_PENDING;
    wgpuBufferMapAsync(buffer, MAP_READ, 0, size, on_mapped, status);
}

static atomic_int requests;

void shim_count_requests(int more) { requests += more; }

uint32_t shim_await(void *device, const int32_t *status, uint32_t waited, uint32_t longest_nap, uint32_t until) {
    enum { NAP_SHARE = 8, SHORTEST_NAP = 50 };
    uint32_t polls = 0;
    do {
        uint32_t nap = waited / NAP_SHARE < longest_nap ? waited / NAP_SHARE : longest_nap;
        if (nap < SHORTEST_NAP || requests > 0) nap = SHORTEST_NAP;
        shim_nap(nap);
        wgpuDevicePoll(device, false, NULL);
        waited += nap, ++polls;
    } while (*status == SHIM_MAP_PENDING && requests == 0 && waited < until);
    return polls;
}
