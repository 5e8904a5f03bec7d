/* One call of the C interface, on its way into Go. */
#ifndef SEEWAY_CALL_H
#define SEEWAY_CALL_H

#include "seeway.h"

enum function {
    CONTEXT_CREATE,
    CONTEXT_DESTROY,
    CONTEXT_INFO,
    MESH_CREATE,
    MESH_CREATE_CAPSULE,
    MESH_DEFORM,
    MESH_DESTROY,
    INSTANCES_SET,
    INSTANCES_REMOVE,
    INSTANCE_POSE,
    INSTANCES_POSE,
    PERCEPTION_SUBMIT,
    PERCEPTION_POLL,
    PERCEPTION_WAIT,
    PERCEPTION_CANCEL,
    PERCEPTION_EXPLAIN,
    AWARENESS_CREATE,
    AWARENESS_DESTROY,
    AWARENESS_UPDATE,
    AWARENESS_MEMORIES,
    AWARENESS_REMOVE,
    AWARENESS_SAVE,
    AWARENESS_LOAD,
    CROWD_CREATE,
    CROWD_DESTROY,
    WALLS_SET,
    WALLS_REMOVE,
    NAVMESH_WALLS,
    RVO_STEP,
    CROWD_EXPLAIN,
    CROWD_SAVE,
    CROWD_SAVE_AGENTS,
    CROWD_LOAD,
};

enum { MESSAGE_SIZE = 512 };

struct call {
    enum function function;
    uint64_t handle;  /* The context, the awareness or the crowd. */
    uint64_t subject; /* A mesh, a ticket or an id. */
    const void *in, *second_in;
    void *out;
    float radius, height;
    uint32_t timeout_ms;

    seeway_status status;
    char *message; /* The calling thread's last error. */
};

/* In call.go. It sets status, and message unless all went well. */
void goServe(struct call *call);

/* In call.go. It has to follow a PERCEPTION_SUBMIT, once the caller has its answer. */
void goStartWork(void);

/* Has goServe run, in a way that is safe for the host. Returns why it could not, or NULL. */
const char *enter_go(struct call *call);

#endif
