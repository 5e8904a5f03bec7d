package plan

import (
	"slices"
	"unsafe"
)

// An arena's blocks double until they have this many bytes, which bounds what it wastes.
const largestBlock = 1 << 20

// doubled makes room in a full slice. Left to append, a long one would be copied five times over.
func doubled[T any](rows []T) []T {
	if len(rows) < cap(rows) {
		return rows
	}
	return slices.Grow(rows, len(rows))
}

// arena hands out memory that stays where it is until a reset, and then uses it again.
type arena[T any] struct {
	blocks [][]T // Those before the current one are full enough.
	at     int
}

// take returns room that may hold what an earlier plan left there.
func (a *arena[T]) take(count int) []T {
	for ; a.at < len(a.blocks); a.at++ {
		if block := &a.blocks[a.at]; len(*block)+count <= cap(*block) {
			*block = (*block)[:len(*block)+count]
			return (*block)[len(*block)-count : len(*block) : len(*block)]
		}
	}
	a.blocks = append(a.blocks, make([]T, count, max(count, min(64<<min(a.at, 20), largestBlock/int(unsafe.Sizeof(*new(T)))))))
	return a.blocks[a.at][:count:count]
}

func (a *arena[T]) one() *T { return &a.take(1)[0] }

func (a *arena[T]) keep(rows []T) []T { return append(a.take(len(rows))[:0], rows...) }

// reset lets go of the blocks that the last plan did not come near. With wipe, it zeroes the others.
func (a *arena[T]) reset(wipe bool) {
	used := min(a.at+1+a.at/8, len(a.blocks))
	clear(a.blocks[used:])
	a.blocks, a.at = a.blocks[:used], 0
	for i, block := range a.blocks {
		if a.blocks[i] = block[:0]; wipe {
			clear(block)
		}
	}
}
