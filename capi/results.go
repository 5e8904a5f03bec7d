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

func perceptionPoll(c *call, ticket *core.Ticket) error {
	to, err := structAt[C.seeway_sight_results]("results", c.out)
	if err != nil {
		return err
	}
	defer writeBack(c.out, to)
	var sightings, placeSightings column[C.seeway_sighting]
	var served column[C.seeway_observer]
	var exposures column[C.seeway_exposure]
	var hits column[core.Hit]
	var cells column[uint8]
	err = cmp.Or(
		hits.openOptional("results.hits", &to.hits), cells.openOptional("results.cells", &to.cells),
		sightings.open("results.sightings", &to.sightings), served.openOptional("results.served", &to.served),
		exposures.openOptional("results.exposures", &to.exposures), placeSightings.openOptional("results.place_sightings", &to.place_sightings))
	if err != nil {
		return err
	}
	results, err := ticket.Peek()
	err = cmp.Or(err,
		sightings.expect(len(results.Sightings)), served.expect(len(results.Served)),
		exposures.expect(len(results.Exposures)), placeSightings.expect(len(results.PlaceSightings)),
		hits.expect(len(results.Hits)), cells.expect(len(results.Cells)))
	if err != nil {
		return err
	}
	if _, err := ticket.Poll(); err != nil {
		return err // Another thread ended it meanwhile.
	}
	_ = end("ticket", uint64(c.subject)) // It fails only if the context has just ended it.

	to.backend, to.rays = C.uint32_t(results.Backend), C.uint64_t(results.Rays)
	fill(sightings.rows, results.Sightings, sightingRow)
	fill(served.rows, results.Served, observerRow)
	fill(exposures.rows, results.Exposures, exposureRow)
	fill(placeSightings.rows, results.PlaceSightings, sightingRow)
	hits.copyFrom(results.Hits)
	cells.copyFrom(results.Cells)
	results.Recycle()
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
	fill(samples.rows, results.Samples, sampleRow)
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
		alertness: C.float(o.Alertness), see_through_layers: C.uint64_t(o.SeeThroughLayers),
	}
	if o.Explained {
		row.flags |= C.SEEWAY_OBSERVER_EXPLAINED
	}
	if o.Adaptive {
		row.flags |= C.SEEWAY_OBSERVER_ADAPTIVE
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
