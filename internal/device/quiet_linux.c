/* Keeps the graphics stack off the host's terminal. The linker sends only this library's own
 * calls here, wgpu-native's among them, and only the device's thread is treated differently. */
#include <string.h>
#include <unistd.h>

#include "shim.h"

ssize_t __real_write(int file, const void *bytes, size_t size);

/* Rust prints a panic's message before the shim can stop it. */
ssize_t __wrap_write(int file, const void *bytes, size_t size) {
    return file == STDERR_FILENO && shim_on_thread() ? (ssize_t)size : __real_write(file, bytes, size);
}

/* wgpu asks Vulkan for every window system that it offers. Mesa then connects to each display
 * server, and prints an error where there is none. Seeway has no windows, so it hides them. */

typedef void (*vulkan_function)(void);

struct extension {
    char name[256];
    uint32_t version;
};

static vulkan_function (*real_find)(void *instance, const char *name);
static int32_t (*real_list)(const char *layer, uint32_t *count, struct extension *extensions);

static int32_t list_extensions(const char *layer, uint32_t *count, struct extension *extensions) {
    const int32_t status = real_list(layer, count, extensions);
    if (status < 0 || !extensions) return status;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < *count; ++i) {
        const char *name = extensions[i].name;
        if (!strstr(name, "_wayland_") && !strstr(name, "_xcb_") && !strstr(name, "_xlib_")) extensions[kept++] = extensions[i];
    }
    *count = kept;
    return status;
}

static vulkan_function find_function(void *instance, const char *name) {
    const vulkan_function function = real_find(instance, name);
    if (!function || strcmp(name, "vkEnumerateInstanceExtensionProperties") != 0) return function;
    real_list = (__typeof__(real_list))function;
    return (vulkan_function)list_extensions;
}

void *__real_dlsym(void *library, const char *name);

void *__wrap_dlsym(void *library, const char *name) {
    void *symbol = __real_dlsym(library, name);
    if (!symbol || !shim_on_thread() || strcmp(name, "vkGetInstanceProcAddr") != 0) return symbol;
    real_find = (__typeof__(real_find))symbol;
    return (void *)find_function;
}
