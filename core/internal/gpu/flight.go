package gpu

import (
	"context"
	"time"

	"seeway/core/internal/plan"
	"seeway/internal/clock"
)

// Flight is a batch on its way to the GPU and back. It holds all that it needs, so its plan may go first.
type Flight struct {
	// Landed is closed once the GPU has done all that it will. It may stay open if the device is lost.
	Landed chan struct{}
	// Once it has, these are the time since Start, and the processor time that it has cost apart from the driver's own threads.
	Took, Spent time.Duration

	started  clock.Moment
	ctx      context.Context
	answered bool
	results  []uint32
	payload
}

// Answered is false unless the flight has landed with its results.
func (f *Flight) Answered() bool { return f.HasLanded() && f.answered }

// HasLanded reports whether Landed is closed.
func (f *Flight) HasLanded() bool {
	select {
	case <-f.Landed:
		return true
	default:
		return false
	}
}

// Fill finishes those of its plan's answers that a flight has found.
func (f *Flight) Fill(a *plan.Answers) {
	tallies := cast[plan.Tally](f.results[f.samples.answers:])
	for run, patch := range f.sampled {
		a.Tallies[patch] = tallies[run]
	}
	copy(a.Tallies[len(a.Points):], tallies[len(f.sampled):])
	estimates := cast[estimate](f.results[f.lines.answers:])
	for run, patch := range f.looked {
		e := &estimates[run]
		a.Estimates[patch], a.Points[patch], a.Tallies[patch].Unfinished = e.Estimate, e.Point, e.unfinished
	}
	f.fillCasts(a)
}

// Distances returns that of each sample of a small patch, or zero where it does not show. It returns nil if
// they were not kept.
func (f *Flight) Distances(patch int) []float32 {
	if f.distances[patch] == 0 {
		return nil
	}
	return cast[float32](f.results[f.distances[patch]:])
}
