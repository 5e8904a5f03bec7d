package saved

import (
	"encoding/binary"
	"math"
)

// Writer appends numbers one by one, which is many times as fast as Append's reflection.
type Writer []byte

// Words appends 32-bit numbers.
func (w *Writer) Words(numbers ...uint32) {
	for _, x := range numbers {
		*w = binary.LittleEndian.AppendUint32(*w, x)
	}
}

// Longs appends 64-bit numbers.
func (w *Writer) Longs(numbers ...uint64) {
	for _, x := range numbers {
		*w = binary.LittleEndian.AppendUint64(*w, x)
	}
}

// Floats appends 32-bit floats.
func (w *Writer) Floats(numbers ...float32) {
	for _, x := range numbers {
		w.Words(math.Float32bits(x))
	}
}

// Bit is 1 for true.
func Bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// Reader takes what a Writer or Append wrote. Past the end it gives zeros.
type Reader struct {
	Bytes []byte // That are left.
	Short bool   // It has been asked for more than it had.
}

// Has reports whether so many bytes are left.
func (r *Reader) Has(size int) bool { return !r.Short && size <= len(r.Bytes) }

// Word takes a 32-bit number.
func (r *Reader) Word() (x uint32) {
	if r.Short = !r.Has(4); !r.Short {
		x, r.Bytes = binary.LittleEndian.Uint32(r.Bytes), r.Bytes[4:]
	}
	return x
}

// Long takes a 64-bit number.
func (r *Reader) Long() uint64 { return uint64(r.Word()) | uint64(r.Word())<<32 }

// Floats takes 32-bit floats.
func (r *Reader) Floats(into ...*float32) {
	for _, x := range into {
		*x = math.Float32frombits(r.Word())
	}
}

// Value takes what Append wrote, into a pointer or a slice.
func (r *Reader) Value(into any) {
	size, err := binary.Decode(r.Bytes, binary.LittleEndian, into)
	r.Bytes, r.Short = r.Bytes[size:], r.Short || err != nil
}
