/* One call of the C interface, on its way into Go. */
#ifndef SEEWAY_CALL_H
#define SEEWAY_CALL_H

#include <stdbool.h>

#include "functions.h"
#include "seeway.h"

enum { MESSAGE_SIZE = 512 };

struct call {
    enum function function;
    uint64_t handle;  /* The context, awareness, crowd or world. */
    uint64_t subject; /* A mesh, a ticket, an id or a count of bytes. */
    const void *in, *second_in;
    void *out;
    float radius, height, dt;
    uint32_t timeout_ms;

    seeway_status status;
    char *message; /* The calling thread's last error. */
    bool left_work; /* It has queued work, which goStartWork has to start. */
    bool stepped;   /* It has stepped a crowd, which can take long. */
};

/* In call.go. It sets status and what follows it; message only if the call failed. */
void goServe(struct call *call);

/* In call.go. It has to follow a call that left work, once the caller has its answer. */
void goStartWork(void);

static inline bool waits(const struct call *call) { return call->function == PERCEPTION_WAIT || call->function == WORLD_WAIT; }

static inline bool reads_drawing(const struct call *call) { return call->function == WORLD_READ_CONE || call->function == WORLD_READ_FOG; }

/* A game takes a look's events, and reads its state, right after it. Once the work has begun, those calls would wait
 * for a core, so a partner serves them first if they come at once. */
static inline bool precedes_reads(const struct call *call) { return call->function == WORLD_LOOK || call->function == WORLD_EVENTS || reads_drawing(call); }
static inline bool reads_world(const struct call *call) { return call->function == WORLD_EVENTS || call->function == WORLD_READ || reads_drawing(call); }

/* Has goServe run, in a way that is safe for the host. Returns why it could not, or NULL. */
const char *enter_go(struct call *call);

#endif
