package gpu

import (
	"errors"

	"github.com/cogentcore/webgpu/wgpu"

	"seeway/internal/device"
)

// errTooLarge leaves one batch to the CPU, and the device as it is.
var errTooLarge = errors.New("too large for the adapter's buffers")

const (
	smallestBuffer = 4096
	// Rows of the pool are numbered in 30 bits, and some drivers count bytes in 31.
	largestBuffer = 1<<31 - rowBytes

	storage = wgpu.BufferUsageStorage | wgpu.BufferUsageCopyDst | wgpu.BufferUsageCopySrc
)

// buffer is a GPU buffer that grows.
type buffer struct {
	*wgpu.Buffer
	usage wgpu.BufferUsage
	size  int
}

func maxBytes(d *device.Device) int {
	return int(min(d.MaxBindingBytes, largestBuffer)) &^ (rowBytes - 1)
}

// reserve makes room for size bytes, and keeps the first keep of those it has.
func (b *buffer) reserve(d *device.Device, size, keep int) error {
	if size > maxBytes(d) {
		return errTooLarge
	}
	if b.Buffer != nil && size <= b.size {
		return nil
	}
	size = min(max(size+size/2, smallestBuffer), maxBytes(d)) &^ 3
	larger, err := d.CreateBuffer(&wgpu.BufferDescriptor{Usage: b.usage, Size: uint64(size)})
	if err != nil {
		return err
	}
	if keep > 0 {
		err = d.Submit(func(e *wgpu.CommandEncoder) error { return e.CopyBufferToBuffer(b.Buffer, 0, larger, 0, uint64(keep)) })
	}
	b.release()
	b.Buffer, b.size = larger, size
	return err
}

// release lets go of the buffer. wgpu keeps it until the work that uses it is done.
func (b *buffer) release() {
	if b.Buffer != nil {
		b.Release()
		b.Buffer, b.size = nil, 0
	}
}

// write takes effect after all that has been submitted, so it never disturbs an earlier batch.
func write[Row any](d *device.Device, b *buffer, offset int, rows []Row) error {
	if len(rows) == 0 {
		return nil
	}
	return d.Queue.WriteBuffer(b.Buffer, uint64(offset), wgpu.ToBytes(rows))
}

// fill replaces the contents of a buffer.
func fill[Row any](d *device.Device, b *buffer, rows []Row) error {
	if err := b.reserve(d, len(wgpu.ToBytes(rows)), 0); err != nil {
		return err
	}
	return write(d, b, 0, rows)
}
