package gpu

import (
	"github.com/cogentcore/webgpu/wgpu"

	"seeway/internal/device"
)

const (
	smallestBuffer = 4096
	largestBuffer  = 1<<31 - bindingBytes // Some drivers count bytes in 31 bits.
)

func mostBytesOf(d *device.Device) int { return int(min(d.MaxBindingBytes, largestBuffer)) &^ 3 }

// buffer is a GPU buffer that grows.
type buffer struct {
	*wgpu.Buffer
	usage wgpu.BufferUsage
	size  int
}

// reserve makes room for size bytes, up to mostBytesOf. What the buffer held may be gone.
func (b *buffer) reserve(d *device.Device, size int) (err error) {
	if b.Buffer != nil && size <= b.size {
		return nil
	}
	b.release()
	b.size = min(max(size+size/2, smallestBuffer)&^3, mostBytesOf(d))
	b.Buffer, err = d.CreateBuffer(&wgpu.BufferDescriptor{Usage: b.usage, Size: uint64(b.size)})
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
	if err := b.reserve(d, len(wgpu.ToBytes(rows))); err != nil {
		return err
	}
	return write(d, b, 0, rows)
}
