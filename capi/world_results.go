package main

// #include "call.h"
import "C"

import (
	"cmp"

	"seeway/core"
	"seeway/world"
)

func worldEvents(c *call, w *hosted) error {
	to := (*C.seeway_out)(c.out)
	out, err := output[C.seeway_event]("events", to)
	if err != nil {
		return err
	}
	events := w.Events(out.count)
	fill(out, events, eventRow)
	to.count = C.uint32_t(len(events))
	return nil
}

func eventRow(e *world.Event) C.seeway_event {
	row := C.seeway_event{
		subject: C.uint64_t(e.Subject), body: C.uint64_t(e.Body), kind: C.uint32_t(e.Kind), source: C.uint32_t(e.Source),
		position: floats(e.Position), amount: C.float(e.Amount),
	}
	if e.Reason != "" {
		writeText(row.reason[:], e.Reason)
	}
	return row
}

func worldRead(c *call, w *hosted) error {
	to, err := structAt[C.seeway_world_state]("state", c.out)
	if err != nil {
		return err
	}
	defer writeBack(c.out, to)
	var sightings, seen column[C.seeway_sighting]
	var memories column[C.seeway_memory]
	var samples column[C.seeway_sample]
	ids, err := readNumbers[uint64]("state.eyes", &to.eyes, maxIDs)
	err = cmp.Or(err,
		sightings.openOptional("state.sightings", &to.sightings), seen.openOptional("state.seen", &to.seen),
		memories.openOptional("state.memories", &to.memories), samples.openOptional("state.samples", &to.samples))
	if err != nil {
		return err
	}
	state := &w.state
	state.Without = world.Lists{Sightings: sightings.out == nil, Seen: seen.out == nil, Memories: memories.out == nil, Samples: samples.out == nil}
	w.Read(state, ids...)
	err = cmp.Or(sightings.expect(len(state.Sightings)), seen.expect(len(state.Seen)),
		memories.expect(len(state.Memories)), samples.expect(len(state.Samples)))
	if err != nil {
		return err
	}
	to.backend, to.time, to.batches, to.rays = C.uint32_t(state.Backend), C.double(state.Time), C.uint64_t(state.Batches), C.uint64_t(state.Rays)
	fill(sightings.rows, state.Sightings, sightingRow)
	fill(seen.rows, state.Seen, sightingRow)
	fill(memories.rows, state.Memories, memoryRow)
	fill(samples.rows, state.Samples, sampleRow)
	return nil
}

func worldAsk(c *call, w *hosted) error {
	from, err := structAt[C.seeway_query]("query", c.in)
	if err != nil {
		return err
	}
	places, err := readStructs("places", &from.places, core.MaxPlaces, readPlace)
	if err != nil {
		return err
	}
	eyes, err := readNumbers[uint64]("query.eyes", &from.eyes, core.MaxObservers)
	if err != nil {
		return err
	}
	rays, err := readRays(&from.rays)
	if err != nil {
		return err
	}
	return w.Ask(world.Query{ID: uint64(from.id), Places: places, Rays: rays, Eyes: eyes, Flags: world.QueryFlags(from.flags)})
}

func worldAnswer(c *call, w *hosted) error {
	var out column[C.seeway_exposure]
	if err := out.open("exposures", (*C.seeway_out)(c.out)); err != nil {
		return err
	}
	exposures, err := w.Exposures(uint64(c.subject))
	if err != nil {
		return err
	}
	if err := out.expect(len(exposures)); err != nil {
		return err
	}
	fill(out.rows, exposures, exposureRow)
	return worldCancel(c, w)
}

func worldCancel(c *call, w *hosted) error {
	w.EndQuery(uint64(c.subject))
	return nil
}
