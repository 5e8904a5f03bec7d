package main

// #include "call.h"
import "C"

import (
	"cmp"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

func floats(v mgl32.Vec3) [3]C.float { return *(*[3]C.float)(unsafe.Pointer(&v)) }

// column is one output of a call, from its check to its filling.
type column[Row any] struct {
	rows[Row]
	what string
	out  *C.seeway_out // Nil if it is left out.
}

func (c *column[Row]) open(what string, out *C.seeway_out) (err error) {
	c.what, c.out = what, out
	c.rows, err = output[Row](what, out)
	return err
}

func (c *column[Row]) openOptional(what string, out *C.seeway_out) error {
	if out.item_size == 0 {
		return nil
	}
	return c.open(what, out)
}

// expect says how many rows there are, and fails if they do not fit.
func (c *column[Row]) expect(count int) (err error) {
	if c.out != nil {
		c.rows, err = c.fit(c.what, c.out, count)
		c.out.count = C.uint32_t(count)
	}
	return err
}

func fillColumn[Row, T any](c *column[Row], from []T, convert func(*T) Row) {
	for i := range c.count {
		row := convert(&from[i])
		c.write(i, &row)
	}
}

func perceptionPoll(c *call, ticket *core.Ticket) error {
	to, err := structAt[C.seeway_sight_results]("results", c.out)
	if err != nil {
		return err
	}
	// The struct may end after its sightings, and then to is a copy.
	host := (*C.seeway_sight_results)(c.out)
	var sightings, placeSightings column[C.seeway_sighting]
	var served column[C.seeway_observer]
	var exposures column[C.seeway_exposure]
	err = cmp.Or(
		sightings.open("results.sightings", &host.sightings), served.openOptional("results.served", &to.served),
		exposures.openOptional("results.exposures", &to.exposures), placeSightings.openOptional("results.place_sightings", &to.place_sightings))
	if err != nil {
		return err
	}
	results, err := ticket.Peek()
	err = cmp.Or(err,
		sightings.expect(len(results.Sightings)), served.expect(len(results.Served)),
		exposures.expect(len(results.Exposures)), placeSightings.expect(len(results.PlaceSightings)))
	if err != nil {
		return err
	}
	if _, err := ticket.Poll(); err != nil {
		return err // Another thread ended it meanwhile.
	}
	_ = end("ticket", uint64(c.subject)) // It fails only if the context has just ended it.

	host.backend, to.rays = C.uint32_t(results.Backend), C.uint64_t(results.Rays)
	fillColumn(&sightings, results.Sightings, sightingRow)
	fillColumn(&served, results.Served, observerRow)
	fillColumn(&exposures, results.Exposures, exposureRow)
	fillColumn(&placeSightings, results.PlaceSightings, sightingRow)
	return nil
}

func perceptionExplain(c *call, ticket *core.Ticket) error {
	var samples column[C.seeway_sample]
	if err := samples.open("samples", (*C.seeway_out)(c.out)); err != nil {
		return err
	}
	results, err := ticket.Peek()
	if err := cmp.Or(err, samples.expect(len(results.Samples))); err != nil {
		return err
	}
	fillColumn(&samples, results.Samples, sampleRow)
	return nil
}

func sightingRow(s *core.Sighting) C.seeway_sighting {
	return C.seeway_sighting{
		observer: C.uint64_t(s.Observer), body: C.uint64_t(s.Body),
		visible_samples: C.uint32_t(s.VisibleSamples), silhouette_samples: C.uint32_t(s.SilhouetteSamples),
		view_fraction: C.float(s.ViewFraction), visible_fraction: C.float(s.VisibleFraction),
		point: floats(s.Point), distance: C.float(s.Distance), light: C.float(s.Light),
		center: floats(s.Center), size: C.float(s.Size),
	}
}

func observerRow(o *core.Observer) C.seeway_observer {
	row := C.seeway_observer{
		id: C.uint64_t(o.ID), body: C.uint64_t(o.Body),
		target_layers: C.uint64_t(o.TargetLayers), ignored_layers: C.uint64_t(o.IgnoredLayers),
		position: floats(o.Position), forward: floats(o.Forward), up: floats(o.Up),
		fov_x: C.float(o.FovX), fov_y: C.float(o.FovY), min_range: C.float(o.MinRange), max_range: C.float(o.MaxRange),
		width: C.uint32_t(o.Width), height: C.uint32_t(o.Height), rays_per_target: C.uint32_t(o.RaysPerTarget),
		alertness: C.float(o.Alertness),
	}
	if o.Explained {
		row.flags = C.SEEWAY_OBSERVER_EXPLAINED
	}
	return row
}

func exposureRow(e *core.Exposure) C.seeway_exposure {
	return C.seeway_exposure{
		place: C.uint64_t(e.Place), observer: C.uint64_t(e.Observer), observers: C.uint32_t(e.Observers),
		visible_fraction: C.float(e.VisibleFraction), light: C.float(e.Light),
	}
}

func sampleRow(s *core.Sample) C.seeway_sample {
	return C.seeway_sample{
		observer: C.uint64_t(s.Observer), body: C.uint64_t(s.Body), instance: C.uint64_t(s.Instance), blocker: C.uint64_t(s.Blocker),
		point: floats(s.Point), blocker_distance: C.float(s.BlockerDistance),
		transmittance: C.float(s.Transmittance), light: C.float(s.Light), outcome: C.uint32_t(s.Outcome),
	}
}
