// Command capi is libseeway: the functions of include/seeway.h over the packages world, core and avoid.
// It holds handles, row copying and statuses, and no algorithms. Build it with build.sh.
package main

// #cgo CFLAGS: -I${SRCDIR}/../include -Wall -Wextra -Wno-unused-parameter
// #cgo linux LDFLAGS: -Wl,--wrap=sigaction -Wl,--wrap=pthread_create -lm
// #include "call.h"
import "C"

import (
	"errors"
	"runtime/debug"
	"strings"
	"unsafe"

	"seeway/core"
	"seeway/internal/fault"
	"seeway/internal/workers"
	"seeway/world"
)

type call = C.struct_call

var functions = [...]func(*call) error{
	C.CONTEXT_CREATE:       contextCreate,
	C.CONTEXT_DESTROY:      withContext(contextDestroy),
	C.CONTEXT_INFO:         withContext(contextInfo),
	C.CONTEXT_SET_BUDGET:   withContext(contextSetBudget),
	C.MESH_CREATE:          withContext(meshCreate),
	C.MESH_CREATE_CAPSULE:  withContext(meshCreateCapsule),
	C.MESH_CREATE_OUTLINES: withContext(meshCreateOutlines),
	C.MESH_DEFORM:          withContext(meshDeform),
	C.MESH_DESTROY:         withContext(meshDestroy),
	C.INSTANCES_SET:        withContext(instancesSet),
	C.INSTANCES_REMOVE:     withContext(instancesRemove),
	C.INSTANCE_POSE:        withContext(instancePose),
	C.INSTANCES_POSE:       withContext(instancesPose),
	C.PERCEPTION_SUBMIT:    withContext(perceptionSubmit),
	C.PERCEPTION_POLL:      withTicket(perceptionPoll),
	C.PERCEPTION_WAIT:      withTicket(perceptionWait),
	C.PERCEPTION_CANCEL:    withTicket(perceptionCancel),
	C.PERCEPTION_EXPLAIN:   withTicket(perceptionExplain),
	C.AWARENESS_CREATE:     withContext(awarenessCreate),
	C.AWARENESS_DESTROY:    withAwareness(awarenessDestroy),
	C.AWARENESS_UPDATE:     withAwareness(awarenessUpdate),
	C.AWARENESS_MEMORIES:   withAwareness(awarenessMemories),
	C.AWARENESS_REMOVE:     withAwareness(awarenessRemove),
	C.AWARENESS_SAVE:       withAwareness(awarenessSave),
	C.AWARENESS_LOAD:       withAwareness(awarenessLoad),
	C.CROWD_CREATE:         withContext(crowdCreate),
	C.CROWD_DESTROY:        withCrowd(crowdDestroy),
	C.WALLS_SET:            withCrowd(wallsSet),
	C.WALLS_REMOVE:         withCrowd(wallsRemove),
	C.NAVMESH_WALLS:        withContext(navmeshWalls),
	C.REGION_SET:           withCrowd(regionSet),
	C.REGIONS_REMOVE:       withCrowd(regionsRemove),
	C.LINKS_SET:            withCrowd(linksSet),
	C.LINKS_REMOVE:         withCrowd(linksRemove),
	C.REGIONS_NEAREST:      withCrowd(regionsNearest),
	C.PATH_FIND:            withCrowd(pathFind),
	C.CROWD_PATH:           withCrowd(crowdPath),
	C.RVO_STEP:             withCrowd(rvoStep),
	C.CROWD_EXPLAIN:        withCrowd(crowdExplain),
	C.CROWD_SAVE:           withCrowd(crowdSave),
	C.CROWD_SAVE_AGENTS:    withCrowd(crowdSaveAgents),
	C.CROWD_LOAD:           withCrowd(crowdLoad),

	C.WORLD_CREATE:              withContext(worldCreate),
	C.WORLD_DESTROY:             withWorld(worldDestroy),
	C.WORLD_CONFIGURE:           withWorld(worldConfigure),
	C.WORLD_CONFIGURE_AWARENESS: withWorld(worldConfigureAwareness),
	C.WORLD_LOOK:                withWorld(worldLook),
	C.WORLD_STEP:                withWorld(worldStep),
	C.WORLD_STEP_DUE:            withWorld(worldStepDue),
	C.WORLD_EVENTS:              withWorld(worldEvents),
	C.WORLD_READ:                withWorld(worldRead),
	C.WORLD_WAIT:                worldWait,
	C.WORLD_REMOVE_EYES:         withIDs("ids", (*world.World).RemoveEyes),
	C.WORLD_LOSE_BODIES:         withIDs("bodies", (*world.World).LoseBodies),
	C.WORLD_FORGET_BODIES:       withIDs("bodies", (*world.World).ForgetBodies),
	C.WORLD_ASK:                 withWorld(worldAsk),
	C.WORLD_ANSWER:              withWorld(worldAnswer),
	C.WORLD_ANSWER_RAYS:         withWorld(worldAnswerRays),
	C.WORLD_READ_CONE:           withWorld(worldReadCone),
	C.WORLD_SET_FOG:             withWorld(worldSetFog),
	C.WORLD_READ_FOG:            withWorld(worldReadFog),
	C.WORLD_REMOVE_FOGS:         withIDs("ids", (*world.World).RemoveFogs),
	C.WORLD_CANCEL:              withWorld(worldCancel),
	C.WORLD_SAVE:                withWorld(worldSave),
	C.WORLD_LOAD:                withWorld(worldLoad),
}

var statuses = [...]struct {
	kind   error
	status C.seeway_status
}{
	{nil, C.SEEWAY_OK},
	{core.ErrPending, C.SEEWAY_PENDING},
	{core.ErrBusy, C.SEEWAY_BUSY},
	{fault.ErrArgument, C.SEEWAY_ERROR_ARGUMENT},
	{fault.ErrHandle, C.SEEWAY_ERROR_HANDLE},
	{fault.ErrCapacity, C.SEEWAY_ERROR_CAPACITY},
	{fault.ErrLimit, C.SEEWAY_ERROR_LIMIT},
	{fault.ErrNoGPU, C.SEEWAY_ERROR_NO_GPU},
	{fault.ErrFormat, C.SEEWAY_ERROR_FORMAT},
}

func init() {
	workers.LeaveRoomForCalls()
	workers.HoldWakes()
}

func main() {}

//export goServe
func goServe(c *C.struct_call) {
	err := serve(c)
	c.status, c.left_work = statusOf(err), C.bool(workers.HoldsWakes())
	if c.status != C.SEEWAY_OK && c.status != C.SEEWAY_PENDING {
		writeText(unsafe.Slice(c.message, C.MESSAGE_SIZE), err.Error())
	}
}

//export goStartWork
func goStartWork() { workers.ReleaseWakes() }

func serve(c *call) (err error) {
	defer fault.Recover(&err)
	debug.SetPanicOnFault(true) // Otherwise Go ends the process over a pointer to unmapped memory.
	return functions[c.function](c)
}

func statusOf(err error) C.seeway_status {
	for _, row := range statuses {
		if errors.Is(err, row.kind) {
			return row.status
		}
	}
	return C.SEEWAY_ERROR_INTERNAL
}

// writeText fills a C string with as many whole characters of text as fit.
func writeText(to []C.char, text string) {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&to[0])), len(to))
	clear(bytes)
	copy(bytes, strings.ToValidUTF8(text[:min(len(text), len(to)-1)], ""))
}
