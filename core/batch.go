package core

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
	"seeway/internal/fault"
)

// DepthPair is two depth images that the caller rendered: one number for each pixel, the same count
// in both, larger being farther. A depth below 0.00001 is empty. A target pixel is visible where the
// environment is empty or no nearer. Its sighting has counts and fractions only.
type DepthPair struct {
	Observer, Body      uint64 // Copied to the sighting.
	Environment, Target []float32
}

// Batch is the questions of one frame.
type Batch struct {
	Observers    []Observer
	DepthPairs   []DepthPair
	AmbientLight float32 // The light on whatever an observer sees.
}

// job is the library's own copy of a batch.
type job struct {
	ticket *Ticket
	edits  scene.Edits // Since the job before it.

	views        []plan.View
	observers    []uint64
	depthPairs   []plan.DepthPair
	pairNames    []Sighting // Each pair's observer and body.
	ambientLight float32
}

// Submit starts a batch on the scene as it is now, and never waits for the GPU.
// With MaxTickets open it returns ErrBusy.
func (c *Context) Submit(batch Batch) (*Ticket, error) {
	j := &job{ambientLight: batch.AmbientLight}
	if err := cmp.Or(fault.CheckSize("ambient_light", batch.AmbientLight), j.addObservers(batch.Observers, c.axes)); err != nil {
		return nil, err
	}
	if err := j.addDepthPairs(batch.DepthPairs); err != nil {
		return nil, err
	}
	err := c.locked(func() error {
		if len(c.tickets) >= MaxTickets {
			return ErrBusy
		}
		j.ticket = &Ticket{context: c, done: make(chan struct{})}
		j.ticket.open, j.ticket.cancel = context.WithCancel(context.Background())
		j.edits = c.scene.Take()
		c.tickets[j.ticket] = struct{}{}
		c.queue = append(c.queue, j)
		return nil
	})
	if err != nil {
		return nil, err
	}
	c.wakeRunner()
	return j.ticket, nil
}

func (j *job) addObservers(observers []Observer, axes Axes) error {
	if err := fault.CheckCount("the count of observers", len(observers), MaxObservers); err != nil {
		return err
	}
	j.views, j.observers = make([]plan.View, len(observers)), make([]uint64, len(observers))
	pixels := 0
	for i := range observers {
		o := &observers[i]
		if err := o.check(); err != nil {
			return fault.InRow("observers", i, err)
		}
		j.views[i], j.observers[i] = o.view(axes), o.ID
		pixels += int(j.views[i].Width * j.views[i].Height)
	}
	return fault.CheckCount("the sum of the observers' width x height", pixels, MaxGridPixels)
}

func (j *job) addDepthPairs(pairs []DepthPair) error {
	pixels := 0
	for i, pair := range pairs {
		if len(pair.Target) != len(pair.Environment) {
			return fault.Argument("depth_pairs[%d].target has %d pixels and its environment %d; they must be the same",
				i, len(pair.Target), len(pair.Environment))
		}
		pixels += len(pair.Target)
	}
	err := cmp.Or(
		fault.CheckCount("the count of depth_pairs", len(pairs), MaxDepthPairs),
		fault.CheckCount("the sum of the depth pairs' pixels", pixels, MaxDepthPixels))
	if err != nil {
		return err
	}
	for i, pair := range pairs {
		if err := cmp.Or(checkDepths("environment", pair.Environment), checkDepths("target", pair.Target)); err != nil {
			return fault.InRow("depth_pairs", i, err)
		}
		j.depthPairs = append(j.depthPairs, plan.DepthPair{Environment: slices.Clone(pair.Environment), Target: slices.Clone(pair.Target)})
		j.pairNames = append(j.pairNames, Sighting{Observer: pair.Observer, Body: pair.Body})
	}
	return nil
}

func checkDepths(what string, depths []float32) error {
	if fault.Finite(depths...) {
		return nil
	}
	pixel := slices.IndexFunc(depths, func(depth float32) bool { return !fault.Finite(depth) })
	return notFinite(fmt.Sprintf("%s[%d]", what, pixel), depths[pixel])
}
