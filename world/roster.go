package world

// Eyes and bodies that come and go.

import (
	"cmp"
	"slices"

	"seeway/core"
	"seeway/core/awareness"
	"seeway/internal/fault"
)

const fewEyes = 512

// roster is a world's eyes.
type roster struct {
	byID     map[uint64]*eye
	list     []*eye
	unsorted bool
	joined   uint64 // How many there have been.
}

// sorted returns the eyes by rising id, so that the order of the rows changes no event.
func (r *roster) sorted() []*eye {
	if r.unsorted {
		slices.SortFunc(r.list, func(a, b *eye) int { return cmp.Compare(a.ID, b.ID) })
		r.unsorted = false
	}
	return r.list
}

func (r *roster) add(e *eye) {
	r.byID[e.ID], r.list, r.unsorted = e, append(r.list, e), true
}

// countWith is the count of eyes once some rows are set. A few rows are not worth reading, and count at the next look.
func (r *roster) countWith(rows []Eye) int {
	count := len(r.list)
	for i := 0; i < len(rows) && len(rows) > fewEyes; i++ {
		if r.byID[rows[i].ID] == nil {
			count++
		}
	}
	return count
}

func (r *roster) checkRoom(rows []Eye) error {
	if len(r.list)+len(rows) <= core.MaxObservers {
		return nil
	}
	added := map[uint64]bool{}
	for i := range rows {
		if r.byID[rows[i].ID] == nil {
			added[rows[i].ID] = true
		}
	}
	return fault.CheckCount("with these, the count of eyes in the world", len(r.list)+len(added), core.MaxObservers)
}

func (w *World) setEyes(rows []Eye) {
	var blinded []uint64
	for i := range rows {
		row := &rows[i]
		e := w.eyes.byID[row.ID]
		if e == nil {
			e = &eye{Eye: Eye{ID: row.ID, Body: row.Body}}
			w.eyes.add(e)
		}
		wasRefused := e.refused
		if !w.events.accepts(row.check(), &e.refused, SourceEye, row.ID) {
			if !wasRefused {
				blinded = append(blinded, row.ID)
			}
			continue
		}
		if row.Body != e.Body {
			w.loseOwnBody(e, row.Body)
		}
		e.Eye = *row
	}
	w.blind(blinded)
}

// loseOwnBody is for an eye that has become part of a body which it may have seen.
func (w *World) loseOwnBody(e *eye, own uint64) {
	before := len(e.contacts)
	if w.drop(e, func(body uint64) bool { return body == own }); len(e.contacts) < before {
		w.awareness.LoseSight(func(m awareness.Memory) bool { return m.Observer == e.ID && m.Body == own })
	}
}

// blind makes eyes lose and forget everything. Each id is that of an eye. It reorders them.
func (w *World) blind(ids []uint64) {
	if len(ids) == 0 {
		return
	}
	slices.Sort(ids)
	var memories []awareness.Memory
	for i, id := range ids {
		if i > 0 && id == ids[i-1] {
			continue
		}
		e := w.eyes.byID[id]
		w.drop(e, func(uint64) bool { return true })
		e.asked, e.turns = false, turns{}
		memories = w.awareness.AppendMemoriesOf(memories[:0], id)
		for _, m := range memories {
			w.events.addForgotten(m)
		}
	}
	w.awareness.Remove(ids)
}

// RemoveEyes removes eyes, and skips ids that it does not know. Their last events are ready at once.
func (w *World) RemoveEyes(ids []uint64) {
	known := slices.DeleteFunc(slices.Clone(ids), func(id uint64) bool { return w.eyes.byID[id] == nil })
	w.blind(known)
	for _, id := range known {
		delete(w.eyes.byID, id)
	}
	w.eyes.list = slices.DeleteFunc(w.eyes.list, func(e *eye) bool { return w.eyes.byID[e.ID] == nil })
}

// LoseBodies makes every eye lose these bodies at once, and keeps the open batch from reporting them.
// What eyes know of them fades as usual.
func (w *World) LoseBodies(bodies []uint64) {
	gone := w.dropBodies(bodies)
	w.awareness.LoseSight(func(m awareness.Memory) bool { return gone(m.Body) })
}

// ForgetBodies makes every eye lose and forget these bodies at once. After the events that are then
// waiting, none names them, unless they are seen or sensed anew.
func (w *World) ForgetBodies(bodies []uint64) {
	gone := w.dropBodies(bodies)
	w.hearing.forgetBodies(gone)
	w.awareness.Forget(func(m awareness.Memory) bool {
		if !gone(m.Body) {
			return false
		}
		w.events.addForgotten(m)
		return true
	})
}

func (w *World) dropBodies(bodies []uint64) (gone func(body uint64) bool) {
	rising := slices.Sorted(slices.Values(bodies))
	gone = func(body uint64) bool {
		_, found := slices.BinarySearch(rising, body)
		return found
	}
	for _, e := range w.eyes.sorted() {
		w.drop(e, gone)
	}
	if w.sight.batch.isOpen() {
		for _, body := range bodies {
			w.sight.departed[body] = true
		}
	}
	return gone
}
