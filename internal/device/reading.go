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
const (
	napShare    = 8
	shortestNap = 50 * time.Microsecond
	longestNap  = time.Millisecond
	wakingTime  = 20 * time.Microsecond // About what a nap costs the processor.
)

// reading is a buffer on its way back from the GPU.
type reading struct {
	device *Device
	buffer *wgpu.Buffer
	size   uint
	status *C.int32_t
	since  time.Time
	after  int // How many submits there had been.
	done   func(bytes []byte, polling time.Duration) error
	spent  time.Duration // On polls.
}

// Only the device's thread touches these.
var (
	readings []reading // Oldest first.
	submits  int
)

// Read maps the start of a buffer with mapAsync. done gets the bytes, which are valid during the call,
// and the time that was spent on polling for them, on the device's thread.
// If the device is lost first, it is never called. Its error loses the device.
func (d *Device) Read(buffer *wgpu.Buffer, size int, done func(bytes []byte, polling time.Duration) error) {
	// The binding's own MapAsync panics if Go collects garbage while it is pending.
	status := (*C.int32_t)(C.malloc(C.sizeof_int32_t))
	C.shim_map((*bufferHandle)(unsafe.Pointer(buffer)).ref, C.size_t(size), status)
	readings = append(readings, reading{d, buffer, uint(size), status, time.Now(), submits, done, 0})
}

func nap() {
	length := min(max(time.Since(readings[0].since)/napShare, shortestNap), longestNap)
	C.shim_nap(C.uint32_t(length.Microseconds()))
}

func poll() error {
	start := time.Now()
	readings[0].device.Poll(false, nil)
	readings[0].spent += time.Since(start) + wakingTime
	for len(readings) > 0 && *readings[0].status != C.SHIM_MAP_PENDING && Lost() == nil {
		r := readings[0]
		readings[0], readings = reading{}, readings[1:]
		expect(submits - r.after)
		status := *r.status
		C.free(unsafe.Pointer(r.status))
		if status != C.SHIM_MAP_DONE {
			return fmt.Errorf("reading back a buffer failed: %v", wgpu.BufferMapAsyncStatus(status))
		}
		if err := errors.Join(r.done(r.buffer.GetMappedRange(0, r.size), r.spent), r.buffer.Unmap()); err != nil {
			return err
		}
	}
	return nil
}
