/* Apple's linker has no --wrap. It prefers a definition of the library's own to the system's, to
 * the same effect, and other libraries do not see that definition. */
#define _GNU_SOURCE /* Only so that Linux can check this file. */
#include <dlfcn.h>
#include <unistd.h>

#include "shim.h"

int __wrap__Unwind_RaiseException(void *exception);

int _Unwind_RaiseException(void *exception) { return __wrap__Unwind_RaiseException(exception); }

int __real__Unwind_RaiseException(void *exception) {
    return ((__typeof__(_Unwind_RaiseException) *)dlsym(RTLD_NEXT, "_Unwind_RaiseException"))(exception);
}

/* Rust prints a panic's message before the shim can stop it. */
ssize_t write(int file, const void *bytes, size_t size) {
    static __typeof__(write) *_Atomic real;
    if (file == STDERR_FILENO && shim_on_thread()) return (ssize_t)size;
    if (!real) real = (__typeof__(write) *)dlsym(RTLD_NEXT, "write");
    return real(file, bytes, size);
}
