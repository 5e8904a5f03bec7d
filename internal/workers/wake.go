package workers

import "sync"

// A thread that is woken during a call from the host may take the core that the call runs on, and
// the host then waits for it. So the C interface holds wakes back until it has answered.
var held struct {
	sync.Mutex
	holding bool
	wakes   []func()
}

// HoldWakes makes Wake wait for ReleaseWakes from now on. It is for a package's init.
func HoldWakes() { held.holding = true }

// Wake calls wake, which starts work in the background and does not block.
func Wake(wake func()) {
	if !held.holding {
		wake()
		return
	}
	held.Lock()
	defer held.Unlock()
	held.wakes = append(held.wakes, wake)
}

// HoldsWakes reports whether ReleaseWakes has anything to do.
func HoldsWakes() bool {
	held.Lock()
	defer held.Unlock()
	return len(held.wakes) > 0
}

// ReleaseWakes calls the wakes that have been held.
func ReleaseWakes() {
	for {
		var wake func()
		held.Lock()
		if last := len(held.wakes) - 1; last >= 0 {
			wake, held.wakes[last], held.wakes = held.wakes[last], nil, held.wakes[:last]
		}
		held.Unlock()
		if wake == nil {
			return
		}
		wake() // Without the lock, since this thread may lose its core here.
	}
}
