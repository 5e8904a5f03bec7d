/* A machine without a Vulkan driver. It has OpenGL, which the library must not take. */
#include <dlfcn.h>

#include "host.h"

int main(void) {
    seeway_context context = 7;
    FAILS(seeway_context_create(&(seeway_options){.struct_size = sizeof(seeway_options), .backend = SEEWAY_BACKEND_GPU}, &context), NO_GPU, "driver");
    ASSERT(context == 7);
    OK(seeway_context_create(NULL, &context));
    const seeway_info info = info_of(context);
    ASSERT(info.backend == SEEWAY_BACKEND_CPU && strstr(info.adapter, "driver"));
    place_door(context, door_source());
    ASSERT(pixels_seen(context) == DOOR_PIXELS);
    OK(seeway_context_destroy(context));
    ASSERT(dlopen("libEGL.so.1", RTLD_NOW | RTLD_NOLOAD) == NULL);
    return 0;
}
