package world

import (
	"cmp"
	"slices"

	"seeway/core"
	"seeway/internal/fault"
)

// mostStarted queries have a batch at one time: half of the context's tickets, so that the eyes get theirs.
const mostStarted = core.MaxTickets / 2

// Query asks every eye how exposed a person would be at some places. It has a batch of its own,
// which takes no notice of MaxRays and UpdateInterval. By the time of its answer, the eyes that had
// their turn in the look that started it have been answered too.
type Query struct {
	ID     uint64 // The caller's own. No open query may have it.
	Places []core.Place
}

type query struct {
	Query
	batch
	exposures []core.Exposure
	done      bool // It is answered, or has ended.
}

// queries are open from Ask until EndQuery, or until they are refused.
type queries struct {
	byID    map[uint64]*query
	waiting []*query // Oldest first. Those that are done leave it at the next look.
	places  int      // Of all that are open.
}

func (q *queries) started() []*query { return q.waiting[:min(len(q.waiting), mostStarted)] }

// Ask opens a query, which starts at a look with that frame's smoke and light. A later look gives
// its EventAnswered, or EventRefused.
func (w *World) Ask(question Query) error {
	all := &w.queries
	if all.byID[question.ID] != nil {
		return fault.Argument("query.id is %d, as is that of an open query; each needs its own", question.ID)
	}
	err := cmp.Or(
		fault.CheckCount("with this, the count of open queries", len(all.byID)+1, MaxQueries),
		fault.CheckCount("with these, the count of places in open queries", all.places+len(question.Places), core.MaxPlaces))
	if err != nil {
		return err
	}
	for i := range question.Places {
		if err := w.context.CheckPlace(&question.Places[i]); err != nil {
			return fault.InRow("places", i, err)
		}
	}
	if len(all.waiting) > 2*len(all.byID) { // A game may ask and cancel with no look in between.
		all.dropDone()
	}
	q := &query{Query: Query{question.ID, slices.Clone(question.Places)}}
	all.byID[q.ID], all.waiting, all.places = q, append(all.waiting, q), all.places+len(q.Places)
	return nil
}

// Exposures returns a query's answer, with one for each place, or core.ErrPending before its
// EventAnswered. The query stays open until EndQuery.
func (w *World) Exposures(id uint64) ([]core.Exposure, error) {
	switch q := w.queries.byID[id]; {
	case q == nil:
		return nil, fault.Argument("id is %d, and no open query has it", id)
	case !q.done:
		return nil, core.ErrPending
	default:
		return q.exposures, nil
	}
}

// EndQuery ends a query, answered or not. It skips an id that it does not know.
func (w *World) EndQuery(id uint64) {
	all := &w.queries
	q := all.byID[id]
	if q == nil {
		return
	}
	delete(all.byID, id)
	all.places -= len(q.Places)
	q.cancel()
	q.Places, q.done = nil, true
}

func (q *queries) dropDone() {
	q.waiting = slices.DeleteFunc(q.waiting, func(one *query) bool { return one.done })
}

func (w *World) serveQueries(frame *Frame) {
	all := &w.queries
	if len(all.waiting) == 0 {
		return
	}
	for _, q := range all.started() {
		if q.isOpen() && w.eyesAreAnswered(q.look) {
			w.collectAnswer(q)
		}
	}
	all.dropDone()
	if !w.eyesAreAnswered(w.looks - 1) {
		return
	}

	var observers []core.Observer
	for _, q := range all.started() {
		if q.isOpen() {
			continue
		}
		if observers == nil {
			observers = w.lookouts()
		}
		rows := w.newBatch(frame, observers)
		rows.Places = q.Places
		w.start(&q.batch, rows)
	}
}

// eyesAreAnswered reports whether every batch of theirs up to that of a look has been taken in. Queries keep
// in step with them, so that an answer never knows of a newer scene than the eyes do.
func (w *World) eyesAreAnswered(look uint64) bool {
	return !w.sight.batch.isOpen() || w.sight.batch.look > look
}

func (w *World) collectAnswer(q *query) {
	results, done, err := w.poll(&q.batch)
	switch q.done = done; {
	case err != nil:
		w.events.refuse(SourceQuery, q.ID, err)
		w.EndQuery(q.ID)
	case done:
		q.exposures = results.Exposures
		w.events.add(Event{Kind: EventAnswered, Source: SourceQuery, Subject: q.ID})
	}
}

// lookouts are the observers of a query.
func (w *World) lookouts() []core.Observer {
	observers := make([]core.Observer, 0, len(w.eyes.list))
	for _, e := range w.eyes.sorted() {
		if e.looks() {
			o := e.observer()
			o.Explained = false
			observers = append(observers, o)
		}
	}
	return observers
}
