package main

import (
	"sync"

	"seeway/internal/fault"
)

// entry is what a handle stands for.
type entry struct {
	value any
	owner *context // Nil for a context itself.
}

// handles is every live handle of the process.
var handles = struct {
	sync.RWMutex
	entries map[uint64]entry
	issued  uint64
}{entries: map[uint64]entry{}}

// scatter is odd, so multiplying by it gives each count its own handle, and none gives zero. A small
// number or a neighbour of a handle is then almost surely no handle.
const scatter = 0x9e3779b97f4a7c15

// issue writes a new handle to the caller's pointer, unless the owner has ended meanwhile.
func issue(c *call, value any, owner *context) error {
	handles.Lock()
	defer handles.Unlock()
	if owner != nil && owner.owned == nil {
		return fault.New(fault.ErrHandle, "the context has ended")
	}
	handles.issued++
	handle := handles.issued * scatter
	handles.entries[handle] = entry{value, owner}
	if owner != nil {
		owner.owned[handle] = struct{}{}
	}
	*(*uint64)(c.out) = handle
	return nil
}

// find returns what a handle stands for. It must belong to owner, unless that is nil.
func find[T any](what string, handle uint64, owner *context) (*T, error) {
	handles.RLock()
	e, live := handles.entries[handle]
	handles.RUnlock()
	value, rightKind := e.value.(*T)
	switch {
	case !live:
		return nil, errEnded(what, handle)
	case !rightKind:
		return nil, fault.New(fault.ErrHandle, "%s is %#x, which is a handle of another kind", what, handle)
	case owner != nil && e.owner != owner:
		return nil, fault.New(fault.ErrHandle, "%s is %#x, which belongs to another context", what, handle)
	}
	return value, nil
}

// inTurn serves the calls on one handle, one at a time.
func inTurn[T any, P interface {
	*T
	sync.Locker
}](what string, function func(*call, P) error) func(*call) error {
	return func(c *call) error {
		found, err := find[T](what, uint64(c.handle), nil)
		if err != nil {
			return err
		}
		P(found).Lock()
		defer P(found).Unlock()
		return function(c, found)
	}
}

// end ends a handle and all that it owns. Of several threads that try, one succeeds.
func end(what string, handle uint64) error {
	handles.Lock()
	defer handles.Unlock()
	e, live := handles.entries[handle]
	if !live {
		return errEnded(what, handle)
	}
	delete(handles.entries, handle)
	if owner, isContext := e.value.(*context); isContext {
		for owned := range owner.owned {
			delete(handles.entries, owned)
		}
		owner.owned = nil
	} else {
		delete(e.owner.owned, handle)
	}
	return nil
}

func errEnded(what string, handle uint64) error {
	return fault.New(fault.ErrHandle, "%s is %#x, which has ended or never was a handle", what, handle)
}
