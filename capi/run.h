/* What exports.c needs besides the header, and the two functions that do not enter Go. */
#ifdef _WIN32
#define SEEWAY_API __declspec(dllexport)
#endif

#include <stdio.h>

#include "call.h"

static _Thread_local char last_error[MESSAGE_SIZE];

static seeway_status run(struct call call) {
    call.message = last_error;
    const char *refusal = enter_go(&call);
    if (!refusal) return call.status;
    (void)snprintf(last_error, sizeof last_error, "%s", refusal);
    return SEEWAY_ERROR_INTERNAL;
}

uint32_t seeway_abi_version(void) { return SEEWAY_ABI_VERSION; }

const char *seeway_last_error(void) { return last_error; }
