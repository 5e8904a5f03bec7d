package core

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
	"seeway/internal/fault"
	"seeway/internal/workers"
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
	Smoke        []Smoke
	Lights       []Light
	Places       []Place
	Rays         []Ray
	Maps         []Map
	Cones        []Cone
	MapsOnly     bool // The observers reveal the maps, and are not served: they see no body and no place.

	// With MaxRays, observers are served in turn until the next one's rays would not fit. The first
	// is always served, with fewer rays or a coarser grid if need be. 0 serves every observer.
	MaxRays  uint32
	Schedule Schedule // Says whose turn it is; nil takes them as submitted.
}

// job is the library's own copy of a batch.
type job struct {
	ticket *Ticket
	edits  scene.Edits // Since the job before it.

	batch        plan.Batch
	observers    []Observer
	pairNames    []Sighting // Each pair's observer and body.
	exposures    []Exposure // Each place's, as it is unseen and far from any light.
	ambientLight float32
}

// Submit starts a batch on the scene as it is now, and never waits for the GPU.
// With MaxTickets open it returns ErrBusy.
func (c *Context) Submit(batch Batch) (*Ticket, error) {
	loan, err := c.account.Borrow("the batch", batch.bytes())
	if err != nil {
		return nil, cmp.Or(batch.checkCounts(), err)
	}
	defer loan.Return()
	j, err := c.newJob(&batch)
	if err != nil {
		return nil, err
	}
	err = c.locked(func() error {
		if len(c.tickets) >= MaxTickets {
			return ErrBusy
		}
		if err := fault.CheckCount("the sum of the triangles of posed or all but flat instances", c.scene.PosedTriangles(), MaxPosedTriangles); err != nil {
			return err
		}
		j.ticket = &Ticket{context: c, done: make(chan struct{}), share: c.account.NewShare()}
		j.ticket.share.Set(batch.bytes())
		j.ticket.open, j.ticket.cancel = context.WithCancel(context.Background())
		j.edits = c.scene.Take()
		c.tickets[j.ticket] = struct{}{}
		c.queue = append(c.queue, j)
		return nil
	})
	if err != nil {
		return nil, err
	}
	workers.Wake(c.wakeRunner)
	return j.ticket, nil
}

func (b *Batch) checkCounts() error {
	return cmp.Or(
		fault.CheckCount("the count of observers", len(b.Observers), MaxObservers),
		fault.CheckCount("the count of smoke", len(b.Smoke), MaxSmoke),
		fault.CheckCount("the count of lights", len(b.Lights), MaxLights),
		fault.CheckCount("the count of places", len(b.Places), MaxPlaces))
}

func (c *Context) newJob(batch *Batch) (*job, error) {
	err := cmp.Or(batch.checkCounts(), checkAmount("ambient_light", batch.AmbientLight))
	if err != nil {
		return nil, err
	}
	j := &job{ambientLight: batch.AmbientLight, observers: c.spares.observers.Clone(batch.Observers)}
	to := &j.batch
	err = cmp.Or(
		checkObservers(j.observers), planRows(&to.Places, "places", batch.Places, c.plannedPlace),
		planRows(&to.Smoke, "smoke", batch.Smoke, (*Smoke).planned),
		planRows(&to.Lights, "lights", batch.Lights, func(l *Light) (plan.Light, error) { return l.planned(c.options.UnitsPerMeter) }))
	if err != nil {
		return nil, err
	}
	for i := range batch.Places {
		j.exposures = append(j.exposures, Exposure{Place: batch.Places[i].ID, Light: batch.AmbientLight + batch.Places[i].Light})
	}
	if err := c.addCasts(to, batch); err != nil {
		return nil, err
	}
	to.MaxRays = uint64(batch.MaxRays)
	if schedule := batch.Schedule; schedule != nil && to.MaxRays != 0 {
		to.Turns = func(try func(view int) bool) { schedule.Serve(j.observers, try) }
	}
	return j, j.addDepthPairs(batch.DepthPairs)
}

// planRows converts each row. An error from planned starts with the name of a field.
func planRows[From, To any](to *[]To, what string, from []From, planned func(*From) (To, error)) (err error) {
	*to = make([]To, len(from))
	for i := range from {
		if (*to)[i], err = planned(&from[i]); err != nil {
			return fault.InRow(what, i, err)
		}
	}
	return nil
}

// checkObservers leaves their views to the runner, since a frame may bring hundreds.
func checkObservers(observers []Observer) error {
	pixels := 0
	for i := range observers {
		o := &observers[i]
		if err := o.Check(); err != nil {
			return fault.InRow("observers", i, err)
		}
		if o.RaysPerTarget == 0 {
			pixels += int(cmp.Or(o.Width, defaultSide) * cmp.Or(o.Height, defaultSide))
		}
		pixels += int(o.RaysPerTarget)
	}
	return fault.CheckCount("the sum of the observers' width x height, or rays_per_target,", pixels, MaxGridPixels)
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
		j.batch.DepthPairs = append(j.batch.DepthPairs, plan.DepthPair{Environment: slices.Clone(pair.Environment), Target: slices.Clone(pair.Target)})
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
