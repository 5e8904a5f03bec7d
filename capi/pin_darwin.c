/* Go cannot be unloaded, and Apple's linker has no -z nodelete. So the library opens itself, and never closes. */
#define _GNU_SOURCE /* Only so that Linux can check this file. */
#include <dlfcn.h>

__attribute__((constructor)) static void pin(void) {
    Dl_info own;
    if (dladdr((void *)pin, &own)) (void)dlopen(own.dli_fname, RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD | RTLD_NODELETE);
}
