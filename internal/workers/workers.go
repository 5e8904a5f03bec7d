// Package workers is the one pool of goroutines that helps every context and crowd.
package workers

import (
	"cmp"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"seeway/internal/fault"
)

var (
	cores  = runtime.GOMAXPROCS(0)
	offers = make(chan offer, 64*cores)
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

// BackgroundThreads is Threads for work that runs beside a game. 0 leaves a core each to its main and render threads.
func BackgroundThreads(wanted int) (int, error) { return Threads(cmp.Or(wanted, max(cores-2, 1))) }

// LeaveRoomForCalls gives Go more processors than the pool can fill. Otherwise a call from the
// host waits up to 10 ms for a busy one to be preempted.
func LeaveRoomForCalls() { runtime.GOMAXPROCS(2*cores + 2) }

// Loop runs the turns of a loop on several threads, and allocates nothing. The zero Loop is ready.
// It serves one Run at a time.
type Loop struct {
	// Followed says that another loop comes soon after the next Run, so its helpers stay awake.
	Followed bool

	body    func(thread, turn int)
	shares  []share      // One for each thread that was claimed, the caller's first.
	seats   atomic.Int32 // For helpers that were claimed and have not come yet.
	working atomic.Int32 // Helpers that have come and not finished.
	helpers sync.WaitGroup
	failure atomic.Pointer[error]
}

// share is the turns that one thread takes before it helps with those of the others. Loops over the
// same data then find most of it in the cache of the core that they run on.
type share struct {
	next atomic.Int64
	end  int64
	_    [112]byte // So that no two are in one cache line, or in a pair that is fetched together.
}

// Run calls body once for each turn in [0, turns), on the caller and on helpers that are idle.
// Calls that overlap have different values of thread, all below threads.
// A panic in body comes back as an error.
func (l *Loop) Run(threads, turns int, body func(thread, turn int)) error {
	startPool()
	claimed := 0
	for claimed < min(threads, turns)-1 && takeOne(&idle) > 0 {
		claimed++
	}
	l.body = body
	l.divide(turns, claimed+1, threads)
	l.helpers.Add(claimed)
	l.seats.Store(int32(claimed))
	for range claimed {
		select {
		case offers <- offer{l, l.Followed}:
		default: // The helpers have yet to see older offers.
		}
	}
	l.work(0)
	// On a busy machine a helper may not get a core for milliseconds, which is no reason to wait.
	late := l.seats.Swap(0)
	idle.Add(late)
	l.helpers.Add(-int(late))
	linger(func() bool { return l.working.Load() == 0 })
	l.helpers.Wait()
	l.body = nil
	if failure := l.failure.Swap(nil); failure != nil {
		return *failure
	}
	return nil
}

func (l *Loop) divide(turns, shares, most int) {
	if cap(l.shares) < max(shares, most) {
		l.shares = make([]share, max(shares, most))
	}
	l.shares = l.shares[:shares]
	for i := range l.shares {
		l.shares[i].next.Store(int64(turns * i / shares))
		l.shares[i].end = int64(turns * (i + 1) / shares)
	}
}

func (l *Loop) work(thread int) {
	if err := l.takeTurns(thread); err != nil {
		failure := err // Only a failure pays for the copy that escapes.
		l.failure.Store(&failure)
	}
}

func (l *Loop) takeTurns(thread int) (err error) {
	defer fault.Recover(&err)
	for i := range l.shares {
		s := &l.shares[(thread+i)%len(l.shares)]
		for turn := s.next.Add(1) - 1; turn < s.end; turn = s.next.Add(1) - 1 {
			l.body(thread, int(turn))
		}
	}
	return nil
}

// Raise sets a flag that a loop's threads share. It writes only once, so that they can share its cache line.
func Raise(flag *atomic.Bool) {
	if !flag.Load() {
		flag.Store(true)
	}
}

// takeOne lowers a count unless it is zero, and returns what it was.
func takeOne(count *atomic.Int32) int32 {
	for {
		if n := count.Load(); n == 0 || count.CompareAndSwap(n, n-1) {
			return n
		}
	}
}

// offer calls a helper to a loop, which may have ended by the time that it comes.
type offer struct {
	*Loop
	followed bool
}

func help() {
	debug.SetPanicOnFault(true) // A loop may read the host's own rows.
	for o := range offers {
		if seat := takeOne(&o.seats); seat > 0 {
			o.working.Add(1)
			o.work(int(seat))
			idle.Add(1) // Before Done, so that the caller's next loop finds this helper.
			o.helpers.Done()
			o.working.Add(-1)
		}
		linger(func() bool { return !o.followed || len(offers) > 0 })
	}
}

// How long a thread looks for what it waits for before it sleeps. Waking an idle core takes about
// 100 µs, so this gains time by the clock for a little processor time.
const lingering = 500 * time.Microsecond

func linger(until func() bool) {
	if until() {
		return
	}
	for began := time.Now(); !until() && time.Since(began) < lingering; {
		continue
	}
}
