package awareness

// Changes to the memories between two updates. None gives an event.

import (
	"cmp"
	"slices"

	"seeway/internal/fault"
)

// Remove drops all that observers know, without events. Unknown ids are skipped.
func (a *Awareness) Remove(observers []uint64) {
	removed := slices.Clone(observers)
	slices.Sort(removed)
	isRemoved := func(observer uint64) bool {
		_, found := slices.BinarySearch(removed, observer)
		return found
	}
	a.records = slices.DeleteFunc(a.records, func(r record) bool { return isRemoved(r.observer) })
	a.visits = slices.DeleteFunc(a.visits, func(v visit) bool { return isRemoved(v.observer) })
	a.publishUrgent()
}

// Forget drops the memories that match.
func (a *Awareness) Forget(matches func(Memory) bool) {
	a.records = slices.DeleteFunc(a.records, func(r record) bool { return matches(r.memory()) })
	a.publishUrgent()
}

// LoseSight takes the bodies of the memories that match to be out of sight, as if their observers
// had been served and had not seen them.
func (a *Awareness) LoseSight(matches func(Memory) bool) {
	for i := range a.records {
		if r := &a.records[i]; r.inSight && matches(r.memory()) {
			r.inSight, r.rate, r.owed = false, 0, 0
		}
	}
}

// Rename gives every observer and body the id that a function returns, and drops those that it does
// not keep. Two that would then be one are an error.
func (a *Awareness) Rename(observer, body func(uint64) (id uint64, keep bool)) error {
	var records []record
	var visits []visit
	for _, r := range a.records {
		var keepsObserver, keepsBody bool
		r.observer, keepsObserver = observer(r.observer)
		if r.body, keepsBody = body(r.body); keepsObserver && keepsBody {
			records = append(records, r)
		}
	}
	for _, v := range a.visits {
		if id, keep := observer(v.observer); keep {
			visits = append(visits, visit{id, v.time})
		}
	}
	slices.SortFunc(records, func(a, b record) int { return a.compare(b.pair) })
	slices.SortFunc(visits, func(a, b visit) int { return cmp.Compare(a.observer, b.observer) })
	for i := 1; i < len(records); i++ {
		if r := &records[i]; r.pair == records[i-1].pair {
			return fault.Argument("with the new ids, observer %d has two memories of body %d; each needs an id of its own", r.observer, r.body)
		}
	}
	a.records, a.visits = records, slices.CompactFunc(visits, func(a, b visit) bool { return a.observer == b.observer })
	a.publishUrgent()
	return nil
}
