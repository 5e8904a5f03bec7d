package device

import (
	"errors"
	"sync/atomic"
	"time"
)

// A driver may hang where it should fail, in a call or with work that never ends. The watch then
// loses the device. It counts ticks and reads no clock, so that time spent at a debugger's
// breakpoint counts as one tick.
const (
	hardwareTick = time.Second
	softwareTick = 30 * time.Second // It shares the processor, so it is slow whenever the machine is busy.

	callTicks   = 10 // For anything at all.
	submitTicks = 2  // More, for each submit that has not come back.
	startTicks  = 60 // More, to load a driver or compile a shader.

	// A driver goes on compiling, and adding exit handlers, until a new shader has run.
	requestsToSettle = 8
)

var (
	software atomic.Bool
	patience atomic.Int64 // The ticks that are left; 0 while the thread rests.
	alerted  = make(chan struct{}, 1)
	settling int // What is left of requestsToSettle. Only the device's thread touches it.
)

// expect notes that the driver has made progress, and still has some submits to finish.
func expect(submits int) {
	ticks := callTicks + submits*submitTicks
	if settling > 0 {
		ticks += startTicks
	}
	patience.Store(int64(ticks))
	select {
	case alerted <- struct{}{}:
	default:
	}
}

// starting comes before work that takes long, and in which a driver sets itself up.
func starting() {
	patience.Add(startTicks)
	settling = requestsToSettle
	guardExit()
}

func watch() {
	for range alerted {
		for left := patience.Load(); left > 0; left = tick() {
			if left == 1 {
				Lose(errors.New("the driver stopped answering"))
				giveUp()
				return
			}
		}
	}
}

// tick waits, and returns the patience that is left.
func tick() int64 {
	if software.Load() {
		time.Sleep(softwareTick)
	} else {
		time.Sleep(hardwareTick)
	}
	for {
		if left := patience.Load(); left == 0 || patience.CompareAndSwap(left, left-1) {
			return left
		}
	}
}
