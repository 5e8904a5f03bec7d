package main

// #include <stdlib.h>
// #include "call.h"
//
// static int system_has(size_t bytes) {
//     void *volatile memory = malloc(bytes);
//     const int has = memory != NULL;
//     free(memory);
//     return has;
// }
import "C"

import (
	"runtime"

	"seeway/internal/fault"
)

const (
	// At the peak of a build, as bench/growth -largest=triangles measures it.
	bytesForEachTriangle = 128
	// Less is not worth a call of the system.
	leastCheckedBytes = 64 << 20
)

// checkMeshMemory asks the system for what building a mesh will take, since Go ends the process when
// it is refused memory. No other call takes nearly as much.
func checkMeshMemory(s *C.seeway_mesh_source) error {
	triangles := uint64(s.indices.count) / 3
	if triangles == 0 {
		triangles = uint64(s.positions.count) / 3
	}
	// The mesh keeps a copy of each array, and one that is not packed is copied on its way, too.
	copies := 12*uint64(s.positions.count) + 8*uint64(s.uvs.count) + uint64(s.mask.count) + 8*uint64(s.joints.count) + 16*uint64(s.weights.count)
	needed := bytesForEachTriangle*triangles + 2*copies
	if needed < leastCheckedBytes || C.system_has(C.size_t(needed)) != 0 {
		return nil
	}
	var heap runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&heap)
	if heap.HeapIdle >= needed || C.system_has(C.size_t(needed-heap.HeapIdle)) != 0 {
		return nil
	}
	return fault.New(fault.ErrLimit, "source has %d triangles and %d positions; building them takes %d MB, which the system will not give",
		triangles, s.positions.count, needed/1e6)
}
