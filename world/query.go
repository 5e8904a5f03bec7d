package world

import (
	"cmp"
	"math"
	"slices"

	"seeway/core"
	"seeway/internal/fault"
	"seeway/internal/spare"
)

// mostStarted queries have a batch at one time: half of the context's tickets, so that the eyes get theirs.
const mostStarted = core.MaxTickets / 2

// QueryFlags is a set of the Query... constants.
type QueryFlags uint32

// The flags of a query.
const (
	QueryAllRound  QueryFlags = 1 << iota // Each eye looks every way, so that cover still holds once a guard turns.
	QueryLightOnly                        // No eye is asked.

	knownQueryFlags = QueryAllRound | QueryLightOnly
)

// Query asks eyes how exposed a person would be at some places, or else what some rays hit. It has a batch of its own,
// which takes no notice of MaxRays and UpdateInterval. By the time of its answer, the eyes that had
// their turn in the look that started it have been answered too.
type Query struct {
	ID     uint64 // The caller's own. No open query may have it.
	Places []core.Place
	Eyes   []uint64 // Those to ask; none is all. Unknown ones are skipped.
	Flags  QueryFlags
	Rays   []core.Ray // It has places or rays, and not both.
}

type query struct {
	Query
	batch
	answer core.Results
	done   bool // It is answered, or has ended.
}

// queries are open from Ask until EndQuery, or until they are refused.
type queries struct {
	byID         map[uint64]*query
	waiting      []*query // Oldest first. Those that are done leave it at the next look.
	places, rays int      // Of all that are open.
	spareRays    spare.Pool[core.Ray]
}

func (q *queries) started() []*query { return q.waiting[:min(len(q.waiting), mostStarted)] }

// Ask opens a query, which starts at a look with that frame's smoke and light. A later look gives
// its EventAnswered, or EventRefused.
func (w *World) Ask(question Query) error {
	all := &w.queries
	if all.byID[question.ID] != nil {
		return fault.Argument("query.id is %d, as is that of an open query; each needs its own", question.ID)
	}
	if question.Flags&^knownQueryFlags != 0 {
		return fault.Argument("query.flags is %#x; the known flags are %#x", uint32(question.Flags), uint32(knownQueryFlags))
	}
	if len(question.Places) > 0 && len(question.Rays) > 0 {
		return fault.Argument("the query has %d places and %d rays; it must have only one of the two", len(question.Places), len(question.Rays))
	}
	err := cmp.Or(
		fault.CheckCount("with these, the count of rays in open queries", all.rays+len(question.Rays), core.MaxRays),
		fault.CheckCount("the count of the query's eyes", len(question.Eyes), core.MaxObservers),
		fault.CheckCount("with this, the count of open queries", len(all.byID)+1, MaxQueries),
		fault.CheckCount("with these, the count of places in open queries", all.places+len(question.Places), core.MaxPlaces))
	if err != nil {
		return err
	}
	if err := core.CheckRays(question.Rays); err != nil {
		return err
	}
	for i := range question.Places {
		if err := w.context.CheckPlace(&question.Places[i]); err != nil {
			return fault.InRow("places", i, err)
		}
	}
	if err := w.context.Account().Check("the query", len(question.Places)*placeKept+len(question.Rays)*rayKept); err != nil {
		return err
	}
	defer w.note()
	if len(all.waiting) > 2*len(all.byID) { // A game may ask and cancel with no look in between.
		all.dropDone()
	}
	q := &query{Query: Query{question.ID, slices.Clone(question.Places), slices.Compact(slices.Sorted(slices.Values(question.Eyes))), question.Flags, all.spareRays.Clone(question.Rays)}}
	all.byID[q.ID], all.waiting, all.places, all.rays = q, append(all.waiting, q), all.places+len(q.Places), all.rays+len(q.Rays)
	return nil
}

// Exposures returns a query's answer, with one for each place, or core.ErrPending before its
// EventAnswered. The query stays open until EndQuery.
func (w *World) Exposures(id uint64) ([]core.Exposure, error) {
	q, err := w.queries.answered(id, false)
	return q.answer.Exposures, err
}

// Hits is Exposures for a query of rays, with one for each. They are valid until the query ends.
func (w *World) Hits(id uint64) ([]core.Hit, error) {
	q, err := w.queries.answered(id, true)
	return q.answer.Hits, err
}

func (q *queries) answered(id uint64, ofRays bool) (query, error) {
	switch one := q.byID[id]; {
	case one == nil:
		return query{}, fault.Argument("id is %d, and no open query has it", id)
	case ofRays && len(one.Places) > 0 || !ofRays && len(one.Rays) > 0:
		return query{}, fault.Argument("id is %d, a query of %d places and %d rays; the other call gives its answer", id, len(one.Places), len(one.Rays))
	case !one.done:
		return query{}, core.ErrPending
	default:
		return *one, nil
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
	all.places, all.rays = all.places-len(q.Places), all.rays-len(q.Rays)
	q.cancel()
	q.answer.Recycle()
	all.spareRays.Put(q.Rays)
	q.Query, q.answer, q.done = Query{}, core.Results{}, true
	w.note()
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

	for _, q := range all.started() {
		if q.isOpen() {
			continue
		}
		rows := w.newBatch(frame, w.lookouts(&q.Query))
		if rows.Places, rows.Rays = q.Places, q.Rays; len(q.Places) == 0 {
			rows.Lights = nil
		}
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
		q.answer = results
		q.answer.PlaceSightings = nil
		w.events.add(Event{Kind: EventAnswered, Source: SourceQuery, Subject: q.ID})
	}
}

// lookouts are the observers of a query.
func (w *World) lookouts(q *Query) (observers []core.Observer) {
	if q.Flags&QueryLightOnly != 0 || len(q.Places) == 0 {
		return nil
	}
	add := func(e *eye) {
		if e == nil || !e.looks() {
			return
		}
		o := e.observer()
		if o.Explained = false; q.Flags&QueryAllRound != 0 {
			o.FovX, o.FovY, o.RaysPerTarget = 2*math.Pi, math.Pi, cmp.Or(o.RaysPerTarget, defaultRays)
		}
		observers = append(observers, o)
	}
	for _, id := range q.Eyes {
		add(w.eyes.byID[id])
	}
	if len(q.Eyes) == 0 {
		for _, e := range w.eyes.sorted() {
			add(e)
		}
	}
	return observers
}
