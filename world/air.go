package world

import (
	"slices"

	"seeway/core"
)

// air is a frame's smoke and lights, less those that would fail a batch. They are screened only in
// a frame that starts one.
type air struct {
	smoke    screen[core.Smoke]
	lights   screen[core.Light]
	screened bool
}

type screen[Row any] struct {
	good    []Row
	refused []bool // By row, so that a bad one is named once.
}

func (s *screen[Row]) pass(rows []Row, check func(*Row) error, source Source, events *queue) {
	known := min(len(s.refused), len(rows))
	s.good, s.refused = s.good[:0], slices.Grow(s.refused[:known], len(rows)-known)[:len(rows)]
	clear(s.refused[known:])
	for i := range rows {
		if events.accepts(check(&rows[i]), &s.refused[i], source, uint64(i)) {
			s.good = append(s.good, rows[i])
		}
	}
}

// newBatch puts observers in a frame's smoke and light.
func (w *World) newBatch(frame *Frame, observers []core.Observer) core.Batch {
	a := &w.sight.air
	if !a.screened {
		a.smoke.pass(frame.Smoke, (*core.Smoke).Check, SourceSmoke, &w.events)
		a.lights.pass(frame.Lights, (*core.Light).Check, SourceLight, &w.events)
		a.screened = true
	}
	return core.Batch{Observers: observers, AmbientLight: 1 - frame.Darkness, Smoke: a.smoke.good, Lights: a.lights.good}
}
