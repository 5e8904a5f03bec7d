package device

// #include "shim.h"
import "C"

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"

	"seeway/internal/fault"
)

type request struct {
	work func() error
	done chan struct{}
}

var (
	requests    = make(chan request)
	startThread = sync.OnceFunc(func() { go serve(); go watch() })

	losing  sync.Once
	lost    = make(chan struct{})
	whyLost error
)

// Do runs work on the device's thread, and returns when it has ended or the device is lost.
// An error from work loses the device, since nothing is known of the state that it leaves.
func Do(work func() error) error {
	startThread()
	r := request{work, make(chan struct{})}
	C.shim_count_requests(1)
	select {
	case requests <- r:
	case <-lost:
		return whyLost
	}
	select {
	case <-r.done:
	case <-stopped:
	}
	return Lost()
}

// Lost says why the device is lost, or returns nil.
func Lost() error {
	select {
	case <-lost:
		return whyLost
	default:
		return nil
	}
}

// WhenLost is closed when the device is lost.
func WhenLost() <-chan struct{} { return lost }

// Lose gives up the device for good.
func Lose(cause error) {
	losing.Do(func() {
		whyLost = fmt.Errorf("the GPU was lost: %s", strings.Join(strings.Fields(cause.Error()), " "))
		close(lost)
	})
}

// stopped is closed when nobody should wait for the thread any more: it is parked, or it hangs.
var (
	stopped = make(chan struct{})
	giveUp  = sync.OnceFunc(func() {
		rest()
		close(stopped)
	})
)

// stop never returns: a driver may keep state in the thread, so it does not end.
func stop() {
	giveUp()
	select {}
}

func rest() {
	patience.Store(0)
	C.shim_set_working(false)
}

func serve() {
	runtime.LockOSThread()
	C.shim_adopt_thread()
	for Lost() == nil {
		if err := turn(); err != nil {
			Lose(err)
		}
	}
	stop()
}

// turn serves one request, or polls. With nothing to read back, it sleeps until it is asked.
func turn() (err error) {
	defer fault.Recover(&err)
	if len(readings) == 0 {
		rest()
		r := <-requests
		C.shim_set_working(true)
		if C.shim_exiting() {
			return errExiting
		}
		expect(0)
		return r.serve()
	}
	if C.shim_exiting() {
		return drain()
	}
	select {
	case r := <-requests:
		if err := r.serve(); err != nil {
			return err
		}
	default:
	}
	return await()
}

func (r request) serve() error {
	C.shim_count_requests(-1)
	if err := r.work(); err != nil {
		return err
	}
	guardExit()
	close(r.done)
	return nil
}

//export goDeviceFailed
func goDeviceFailed(message *C.char) { Lose(errors.New(C.GoString(message))) }

//export goDevicePanicked
func goDevicePanicked() {
	Lose(errors.New("wgpu-native gave up on the driver"))
	stop()
}
