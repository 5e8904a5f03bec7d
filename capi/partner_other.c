//go:build !linux

#include <stddef.h>

#include "call.h"

/* Only Linux has partner threads. */
const char *enter_go(struct call *call) {
    goServe(call);
    return NULL;
}
