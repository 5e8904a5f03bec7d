// Package workers is the one pool of goroutines that helps every context and crowd.
package workers

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"

	"seeway/internal/fault"
)

var (
	cores  = runtime.GOMAXPROCS(0)
	offers = make(chan *Loop, cores)
	idle   atomic.Int32 // Helpers that no loop has claimed.

	startPool = sync.OnceFunc(func() {
		idle.Store(int32(cores - 1))
		for range cores - 1 {
			go help()
		}
	})
)

// Threads turns a threads option into a count, from 1 to the number of cores. 0 asks for all.
func Threads(wanted int) (int, error) {
	if wanted < 0 {
		return 0, fault.Argument("options.threads is %d; it must not be negative", wanted)
	}
	return min(cmp.Or(wanted, cores), cores), nil
}

// LeaveRoomForCalls gives Go more processors than the pool can fill. Otherwise a call from the
// host waits up to 10 ms for a busy one to be preempted.
func LeaveRoomForCalls() { runtime.GOMAXPROCS(2*cores + 2) }

// Loop runs the turns of a loop on several threads, and allocates nothing. The zero Loop is ready.
// It serves one Run at a time.
type Loop struct {
	body    func(thread, turn int)
	turns   int64
	next    atomic.Int64
	joined  atomic.Int32
	helpers sync.WaitGroup
	failure atomic.Pointer[error]
}

// Run calls body once for each turn in [0, turns), on the caller and on helpers that are idle.
// Calls that overlap have different values of thread, all below threads.
// A panic in body comes back as an error.
func (l *Loop) Run(threads, turns int, body func(thread, turn int)) error {
	l.body, l.turns = body, int64(turns)
	l.next.Store(0)
	l.joined.Store(0)
	for wanted := min(threads, turns) - 1; wanted > 0 && claimHelper(); wanted-- {
		l.helpers.Add(1)
		offers <- l
	}
	l.work(0)
	l.helpers.Wait()
	l.body = nil
	if failure := l.failure.Swap(nil); failure != nil {
		return *failure
	}
	return nil
}

func (l *Loop) work(thread int) {
	if err := l.takeTurns(thread); err != nil {
		failure := err // Only a failure pays for the copy that escapes.
		l.failure.Store(&failure)
	}
}

func (l *Loop) takeTurns(thread int) (err error) {
	defer fault.Recover(&err)
	for turn := l.next.Add(1) - 1; turn < l.turns; turn = l.next.Add(1) - 1 {
		l.body(thread, int(turn))
	}
	return nil
}

func claimHelper() bool {
	startPool()
	for n := idle.Load(); n > 0; n = idle.Load() {
		if idle.CompareAndSwap(n, n-1) {
			return true
		}
	}
	return false
}

func help() {
	for l := range offers {
		l.work(int(l.joined.Add(1)))
		idle.Add(1) // Before Done, so that the caller's next loop finds this helper.
		l.helpers.Done()
	}
}
