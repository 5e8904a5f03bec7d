// Package spare passes the memory of slices from one batch to the next, so that a steady game makes no garbage.
package spare

import (
	"sync"
	"unsafe"
)

// A pool keeps at most so many slices, which is enough for the batches that a world has on their way, and
// of at most so many bytes each. A game asks for more only now and then.
const mostKept, mostBytes = 4, 8 << 20

// Pool keeps a few slices. The zero Pool is ready, and any goroutine may use it.
type Pool[T any] struct {
	mutex sync.Mutex
	kept  [][]T
}

// Get returns a slice of a length. Its elements are what they were when it was put back.
func (p *Pool[T]) Get(length int) []T {
	if found := p.Find(length); len(found) == length {
		return found
	}
	return make([]T, length, length+length/8)
}

// Find is Get, but returns nil if it has no such slice.
func (p *Pool[T]) Find(length int) []T {
	if length == 0 {
		return nil
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for i, slice := range p.kept {
		if last := len(p.kept) - 1; cap(slice) >= length && cap(slice) <= 4*length+64 {
			p.kept[i], p.kept[last], p.kept = p.kept[last], nil, p.kept[:last]
			return slice[:length]
		}
	}
	return nil
}

// Clone returns a copy of a slice.
func (p *Pool[T]) Clone(from []T) []T {
	to := p.Get(len(from))
	copy(to, from)
	return to
}

// Put takes a slice that nothing uses any more. It takes the place of the oldest, if there is no room.
func (p *Pool[T]) Put(slice []T) {
	if cap(slice) == 0 || cap(slice)*int(unsafe.Sizeof(*new(T))) > mostBytes {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.kept) == mostKept {
		p.kept = p.kept[:copy(p.kept, p.kept[1:])]
	}
	p.kept = append(p.kept, slice)
}
