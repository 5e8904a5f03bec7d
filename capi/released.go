package main

// #include "call.h"
import "C"

import (
	"reflect"

	"seeway/avoid"
	"seeway/core"
	"seeway/world"
)

// releasedSizes has each struct's size in the first release that had it, so that it can grow.
// A release adds its new structs here, and no number ever changes.
var releasedSizes = map[reflect.Type]uint32{
	reflect.TypeFor[C.seeway_options]():     24,
	reflect.TypeFor[C.seeway_info]():        152,
	reflect.TypeFor[C.seeway_mesh_source](): 152,
	reflect.TypeFor[C.seeway_instance]():    96,
	reflect.TypeFor[core.Pose]():            16,

	reflect.TypeFor[C.seeway_observer]():      104,
	reflect.TypeFor[C.seeway_smoke]():         20,
	reflect.TypeFor[C.seeway_light]():         48,
	reflect.TypeFor[C.seeway_depth_pair]():    64,
	reflect.TypeFor[depthPairRow]():           64,
	reflect.TypeFor[C.seeway_place]():         48,
	reflect.TypeFor[C.seeway_sight_batch]():   144,
	reflect.TypeFor[C.seeway_sighting]():      72,
	reflect.TypeFor[C.seeway_exposure]():      32,
	reflect.TypeFor[C.seeway_sight_results](): 112,
	reflect.TypeFor[C.seeway_sample]():        64,

	reflect.TypeFor[C.seeway_outline_source](): 56,
	reflect.TypeFor[core.Outline]():            16,
	reflect.TypeFor[core.Ray]():                40,
	reflect.TypeFor[core.Hit]():                32,
	reflect.TypeFor[C.seeway_map]():            80,
	reflect.TypeFor[mapRow]():                  80,

	reflect.TypeFor[C.seeway_awareness_options](): 40,
	reflect.TypeFor[C.seeway_memory]():            64,
	reflect.TypeFor[C.seeway_stimulus]():          32,
	reflect.TypeFor[C.seeway_update]():            80,
	reflect.TypeFor[C.seeway_update_results]():    40,

	reflect.TypeFor[C.seeway_crowd_options](): 8,
	reflect.TypeFor[avoid.Wall]():             48,
	reflect.TypeFor[C.seeway_navmesh]():       88,
	reflect.TypeFor[avoid.Agent]():            96,
	reflect.TypeFor[C.seeway_step]():          32,
	reflect.TypeFor[avoid.Motion]():           40,
	reflect.TypeFor[C.seeway_step_results]():  32,
	reflect.TypeFor[avoid.Candidate]():        20,
	reflect.TypeFor[C.seeway_choice]():        64,

	reflect.TypeFor[C.seeway_region](): 80,
	reflect.TypeFor[avoid.Link]():      48,
	reflect.TypeFor[avoid.Corner]():    16,
	reflect.TypeFor[C.seeway_path]():   40,
	reflect.TypeFor[C.seeway_trip]():   40,
	reflect.TypeFor[avoid.Probe]():     24,
	reflect.TypeFor[avoid.Spot]():      24,

	reflect.TypeFor[C.seeway_world_options](): 24,
	reflect.TypeFor[C.seeway_eye]():           128,
	reflect.TypeFor[C.seeway_frame]():         184,
	reflect.TypeFor[C.seeway_event]():         256,
	reflect.TypeFor[C.seeway_world_state]():   152,
	reflect.TypeFor[C.seeway_query]():         88,
	reflect.TypeFor[C.seeway_saved_world]():   128,
	reflect.TypeFor[world.Ear]():              48,
	reflect.TypeFor[world.Noise]():            48,
	reflect.TypeFor[C.seeway_cone]():          32,
	reflect.TypeFor[C.seeway_fog]():           96,
}
