package main

import (
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// Below this, memory is left to Go's own collections, which an idle process has every two minutes.
const worthReturning = 32 << 20

var tidyings atomic.Int32 // Those that have been asked for and not yet served.

// tidy returns a large heap's garbage to the system soon, without holding up the caller. An editor
// that leaves play mode makes no more calls, so nothing else would start a collection.
func tidy() {
	if heldBytes() < worthReturning || tidyings.Add(1) > 1 {
		return
	}
	go func() {
		for asked := int32(1); asked > 0; asked = tidyings.Add(-asked) {
			debug.FreeOSMemory()
		}
	}()
}

func heldBytes() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}
