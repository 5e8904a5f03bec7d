package memory

// A steady game makes no garbage, and an editor that leaves play mode makes no more calls. So nothing would start
// the collection that frees what was unloaded.

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// Less is left to Go's own collections, which an idle process has every two minutes.
	worthReturning = 16 << 20
	// A level is unloaded by many calls, which one collection should follow.
	tidyDelay = 100 * time.Millisecond
	// Unless something was dropped, work that is refused again and again spends one part in this many on collections.
	collectingShare = 20
)

var (
	dropped atomic.Int64 // Since the last tidying.
	tidying atomic.Bool
	litter  atomic.Bool // Something was dropped since the last collection.

	collecting     sync.Mutex
	nextCollection time.Time
)

// Drop says that so many bytes may have become garbage. Once enough have, they go back to the system, in the background.
func Drop(bytes int) {
	if bytes <= 0 {
		return
	}
	if litter.Store(true); dropped.Add(int64(bytes)) >= worthReturning && !tidying.Swap(true) {
		time.AfterFunc(tidyDelay, func() {
			dropped.Store(0)
			tidying.Store(false)
			debug.FreeOSMemory()
		})
	}
}

// Tidy gives the garbage of a large heap back to the system, in the background.
func Tidy() {
	h := readHeap()
	if held := h.mapped - h.released; held >= 2*worthReturning {
		Drop(int(held))
	}
}

// collectIfWorthwhile reports whether it has collected the garbage, and the accounts have learnt of that.
func collectIfWorthwhile() bool {
	collecting.Lock()
	defer collecting.Unlock()
	began := time.Now()
	if !litter.Swap(false) && began.Before(nextCollection) {
		return false
	}
	runtime.GC()
	for waited := 0; cleanupsWait() && waited < 1000; waited++ {
		time.Sleep(100 * time.Microsecond)
	}
	nextCollection = began.Add(collectingShare * time.Since(began))
	return true
}

func cleanupsWait() bool {
	samples := [...]metrics.Sample{{Name: "/gc/cleanups/queued:cleanups"}, {Name: "/gc/cleanups/executed:cleanups"}}
	metrics.Read(samples[:])
	return samples[0].Value.Uint64() > samples[1].Value.Uint64()
}
