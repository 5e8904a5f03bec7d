package device

// #include <stdlib.h>
// #include "shim.h"
import "C"

import (
	"errors"
	"fmt"
	"time"
	"unsafe"

	"github.com/cogentcore/webgpu/wgpu"
)

// A mapping completes only while the device is polled. Between polls the thread sleeps for a share
// of the time that it has waited, which trades an eighth more latency for little processor time.
// It does so in C, since each return to Go wakes a thread of its runtime.
const (
	longestNap  = time.Millisecond
	softwareNap = 4 * time.Millisecond
	longestWait = 100 * time.Millisecond // Before it looks at whether the device is lost.
	pollTime    = 30 * time.Microsecond  // About what a poll and its nap cost the processor.
)

// Reading is a buffer on its way back from the GPU. Its functions run on the device's thread, or never if
// the device is lost first. An error from either loses the device.
type Reading struct {
	Buffer *wgpu.Buffer
	Size   int
	// Done gets the start of the buffer, which is valid during the call, and the time that polling for it has cost.
	Done func(bytes []byte, polling time.Duration) error
	// Then follows once the buffer can be used again. It may be nil.
	Then func() error

	device *Device
	status *C.int32_t
	since  time.Time
	after  int // How many submits there had been.
	polls  int
}

// Only the device's thread touches these.
var (
	readings []Reading // Oldest first.
	submits  int
)

// Read maps a buffer with mapAsync.
func (d *Device) Read(r Reading) {
	// The binding's own MapAsync panics if Go collects garbage while it is pending.
	r.device, r.status, r.since, r.after = d, (*C.int32_t)(C.malloc(C.sizeof_int32_t)), time.Now(), submits
	C.shim_map((*bufferHandle)(unsafe.Pointer(r.Buffer)).ref, C.size_t(r.Size), r.status)
	readings = append(readings, r)
}

// await polls until the oldest reading is done, or there is a request, and finishes the readings that are done.
func await() error {
	oldest, nap := &readings[0], longestNap
	if software.Load() {
		nap = softwareNap
	}
	waited := min(time.Since(oldest.since), longestWait)
	oldest.polls += int(C.shim_await((*handle)(unsafe.Pointer(oldest.device.Device)).ref, oldest.status,
		C.uint32_t(waited.Microseconds()), C.uint32_t(nap.Microseconds()), C.uint32_t((waited + longestWait).Microseconds())))
	for len(readings) > 0 && *readings[0].status != C.SHIM_MAP_PENDING && Lost() == nil {
		r := readings[0]
		readings[0], readings = Reading{}, readings[1:]
		expect(submits - r.after)
		status := *r.status
		C.free(unsafe.Pointer(r.status))
		if status != C.SHIM_MAP_DONE {
			return fmt.Errorf("reading back a buffer failed: %v", wgpu.BufferMapAsyncStatus(status))
		}
		err := errors.Join(r.Done(r.Buffer.GetMappedRange(0, uint(r.Size)), time.Duration(r.polls)*pollTime), r.Buffer.Unmap())
		if err == nil && r.Then != nil && !C.shim_exiting() {
			err = r.Then()
		}
		if err != nil {
			return err
		}
	}
	return nil
}
