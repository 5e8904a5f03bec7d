package memory

// What the system will give. Two things bound that: what it lets the process map, which is found by trying, and the
// memory that is really free, since a system that overcommits would end the process later.

import (
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
)

const (
	// So many bytes may be taken after the system was found to have plenty, or little, before it is asked again.
	plentyCredit, scarceCredit = 16 << 20, 1 << 20
	// So many are left for Go's threads and tables, and for work that is too small to ask. Loans of up to
	// scarceCredit may take half of it, and tiny ones more, so that a game goes on after a large call was refused.
	margin = 96 << 20
	tiny   = 128 << 10
)

var (
	promised atomic.Int64 // To all the loans that are open.
	credit   atomic.Int64
	asking   sync.Mutex
	// The limit that Go has of its own, such as from GOMEMLIMIT.
	usualLimit = sync.OnceValue(func() int64 { return debug.SetMemoryLimit(-1) })
)

// heap is Go's memory.
type heap struct {
	mapped, released, free int64 // The last two are parts of the first, which nothing uses.
	goal                   int64 // It collects garbage once it has so much in use.
}

func readHeap() heap {
	samples := [...]metrics.Sample{
		{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}, {Name: "/memory/classes/heap/free:bytes"}, {Name: "/gc/heap/goal:bytes"},
	}
	metrics.Read(samples[:])
	read := func(i int) int64 { return int64(min(samples[i].Value.Uint64(), 1<<50)) }
	return heap{read(0), read(1), read(2), read(3)}
}

// systemGives follows a promise of so many bytes.
func systemGives(bytes int64) bool {
	if credit.Add(-bytes) >= 0 {
		return true
	}
	asking.Lock()
	defer asking.Unlock()
	usual, needed, h := usualLimit(), promised.Load(), readHeap()
	// There is plenty if Go can also leave as much garbage as it likes, which is as much as it keeps.
	if plenty := 2*needed + h.goal + margin + plentyCredit; freeBytes() >= plenty && canMap(plenty) {
		debug.SetMemoryLimit(usual)
		credit.Store(plentyCredit)
		return true
	}
	kept := int64(margin)
	if bytes <= tiny {
		kept /= 6
	} else if bytes <= scarceCredit {
		kept /= 2
	}
	credit.Store(0)
	for collected := false; ; collected = true {
		// Go keeps what it has mapped. What is unused of that may lie in pieces, so only half counts.
		h = readHeap()
		mappable := mostMappable(2*needed + h.goal + margin)
		room := min(mappable+(h.free+h.released)/2, freeBytes()+h.free) - kept
		debug.SetMemoryLimit(min(usual, h.mapped-h.released-h.free+max(room, 0)+kept/4))
		if room >= needed && mappable >= kept/4 {
			credit.Store(min(room-needed, scarceCredit))
			return true
		}
		if collected || !collectIfWorthwhile() {
			return false
		}
	}
}

// mostMappable is within a few megabytes below the truth, or else the limit.
func mostMappable(limit int64) int64 {
	low, high := int64(0), limit
	if canMap(high) {
		return high
	}
	for high-low > 4<<20 {
		if middle := (low + high) / 2; canMap(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}
