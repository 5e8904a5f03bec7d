package awareness

// Observers stand in a line, and one that is served, or new, goes to its back. The first urgent
// observer in the line may step ahead of the one at the head, but each head is passed only once.
//
// The bound. Let the line hold N observers, and let any k of them fit in a batch. Nobody ever enters
// the line ahead of an observer X, so at most N - 1 heads come before it. Each of those, and X itself,
// takes at most two turns: that of the one who passes it, and its own. A turn that does not fit ends
// the batch and changes nothing. So X is served within 2N turns, which is ceil(2N / k) batches,
// whatever the others' urgency; and within ceil(N / k) if nobody is urgent. Of any two turns in a row,
// one goes to the first urgent observer if any is waiting, so each of U urgent observers is served
// within ceil(2U / k) batches.

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"seeway/core"
)

const (
	// An observer that is left out of this many batches in a row loses its place, by twice as many at
	// the latest. Until then, a host may take turns between groups of observers.
	patience = 256
	// A longer line drops everyone who is not in the batch at hand.
	longestLine = 4 * core.MaxObservers
)

// name tells apart the rows of a batch that share an id.
type name struct {
	id       uint64
	namesake int
}

type place struct {
	number uint64 // The lowest is the head.
	batch  uint64 // The last that it was in.
	passed bool
}

// line is all that Serve touches.
type line struct {
	mutex            sync.Mutex
	urgent           []uint64 // Rising ids.
	places           map[name]*place
	numbers, batches uint64
}

// publishUrgent tells Serve who is urgent now.
func (a *Awareness) publishUrgent() {
	l := &a.line
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.urgent = l.urgent[:0]
	for i := range a.records {
		r := &a.records[i]
		if last := len(l.urgent) - 1; (last < 0 || l.urgent[last] != r.observer) && r.urgent(&a.options) {
			l.urgent = append(l.urgent, r.observer)
		}
	}
}

// waiter is a row of the batch, with a copy of its place to work on without the lock.
type waiter struct {
	place                  *place
	id, number             uint64
	row                    int
	urgent, passed, served bool
}

// Serve makes an awareness a core.Schedule. An observer is urgent while it has a body in sight or
// within the grace, or a level of GlimpseLevel or more. The urgent get every other turn, and those
// who have waited longest the rest. If any k of N observers fit in a batch, each is served within
// ceil(2N / k) batches.
func (a *Awareness) Serve(observers []core.Observer, try func(index int) bool) {
	a.Schedule().Serve(observers, try)
}

// Schedule returns a core.Schedule like the awareness itself, but for who is urgent at this moment.
// Its turns then do not depend on how soon the context gets to the batch.
func (a *Awareness) Schedule() core.Schedule {
	a.line.mutex.Lock()
	defer a.line.mutex.Unlock()
	return turns{&a.line, slices.Clone(a.line.urgent)}
}

type turns struct {
	line   *line
	urgent []uint64 // Rising ids.
}

func (t turns) Serve(observers []core.Observer, try func(index int) bool) {
	waiters := t.line.join(observers, t.urgent)
	slices.SortFunc(waiters, func(a, b waiter) int { return cmp.Compare(a.number, b.number) })
	var served []*place
	for head, urgent := 0, 0; head < len(waiters); {
		for urgent < len(waiters) && (waiters[urgent].served || !waiters[urgent].urgent) {
			urgent++
		}
		turn := head
		if urgent < len(waiters) && !waiters[head].passed {
			turn = urgent
		}
		if !try(waiters[turn].row) {
			break
		}
		waiters[head].passed, waiters[turn].served = true, true
		served = append(served, waiters[turn].place)
		for head < len(waiters) && waiters[head].served {
			head++
		}
	}
	t.line.leave(waiters, served)
}

// join finds each observer's place. New ones get theirs by rising id.
func (l *line) join(observers []core.Observer, urgent []uint64) []waiter {
	waiters := make([]waiter, len(observers))
	for i := range observers {
		waiters[i] = waiter{id: observers[i].ID, row: i}
	}
	slices.SortFunc(waiters, func(a, b waiter) int { return cmp.Or(cmp.Compare(a.id, b.id), a.row-b.row) })

	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.places == nil {
		l.places = map[name]*place{}
	}
	l.batches++
	var who name
	for i := range waiters {
		w := &waiters[i]
		if who.namesake++; i == 0 || who.id != w.id {
			who = name{id: w.id}
		}
		if w.place = l.places[who]; w.place == nil {
			l.numbers++
			w.place = &place{number: l.numbers}
			l.places[who] = w.place
		}
		w.place.batch, w.number, w.passed = l.batches, w.place.number, w.place.passed
		_, w.urgent = slices.BinarySearch(urgent, w.id)
	}
	if crowded := len(l.places) > longestLine; crowded || l.batches%patience == 0 {
		maps.DeleteFunc(l.places, func(_ name, p *place) bool {
			return l.batches-p.batch >= patience || crowded && p.batch != l.batches
		})
	}
	return waiters
}

// leave sends those who were served to the back.
func (l *line) leave(waiters []waiter, served []*place) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for i := range waiters {
		waiters[i].place.passed = waiters[i].passed
	}
	for _, p := range served {
		l.numbers++
		p.number, p.passed = l.numbers, false
	}
}
