package main

// #include "call.h"
import "C"

import (
	"cmp"
	"sync"
	"unsafe"

	"seeway/core"
	"seeway/core/awareness"
	"seeway/internal/saved"
)

// aware is what a seeway_awareness stands for.
type aware struct {
	*awareness.Awareness
	sync.Mutex
	// Kept from call to call, so that a warm one allocates nothing.
	served    converted[C.seeway_observer, core.Observer]
	sightings converted[C.seeway_sighting, core.Sighting]
	stimuli   converted[C.seeway_stimulus, awareness.Stimulus]
	memories  []awareness.Memory
	saves     saves
}

func withAwareness(function func(*call, *aware) error) func(*call) error {
	return inTurn("awareness", function)
}

// findSchedule returns what a batch's awareness stands for, which is nil for 0.
func findSchedule(handle uint64, ctx *context) (core.Schedule, error) {
	if handle == 0 {
		return nil, nil
	}
	found, err := find[aware]("batch.awareness", handle, ctx)
	if err != nil {
		return nil, err
	}
	return found.Awareness, nil
}

func awarenessCreate(c *call, ctx *context) error {
	options, err := awarenessOptionsAt(c.in)
	if err := cmp.Or(err, required("awareness", c.out)); err != nil {
		return err
	}
	options.Axes, options.UnitsPerMeter = ctx.Options().Axes, ctx.Options().UnitsPerMeter
	created, err := awareness.New(options)
	if err != nil {
		return err
	}
	created.ChargeTo(ctx.Account())
	return issue(c, &aware{Awareness: created}, ctx)
}

func awarenessOptionsAt(p unsafe.Pointer) (awareness.Options, error) {
	from, err := optionsAt[C.seeway_awareness_options](p)
	if err != nil {
		return awareness.Options{}, err
	}
	return awareness.Options{
		NoticeTime: float32(from.notice_time), ForgetTime: float32(from.forget_time), GraceTime: float32(from.grace_time),
		GlimpseLevel: float32(from.glimpse_level), MinVisibleFraction: float32(from.min_visible_fraction),
		NearDistance: float32(from.near_distance), DarkRate: float32(from.dark_rate), EdgeRate: float32(from.edge_rate),
	}, checkReserved("options.reserved", uint32(from.reserved))
}

func awarenessDestroy(c *call, a *aware) error {
	a.Release()
	return end("awareness", uint64(c.handle))
}

func awarenessUpdate(c *call, a *aware) error {
	from, err := structAt[C.seeway_update]("update", c.in)
	if err != nil {
		return err
	}
	to, err := structAt[C.seeway_update_results]("results", c.out)
	if err != nil {
		return err
	}
	defer writeBack(c.out, to)
	out, err := output[C.seeway_memory]("results.events", &to.events)
	err = cmp.Or(err, checkReserved("results.reserved", uint32(to.reserved)),
		a.served.read("served", &from.served, core.MaxObservers, readObserver),
		a.sightings.read("sightings", &from.sightings, core.MaxSightings+core.MaxDepthPairs, readSighting),
		a.stimuli.read("stimuli", &from.stimuli, awareness.MaxMemories, readStimulus))
	if err != nil {
		return err
	}
	update := awareness.Update{Dt: float32(from.dt), Served: a.served.rows, Sightings: a.sightings.rows, Stimuli: a.stimuli.rows}
	events, err := a.Update(update, out.count)
	if to.events.count = C.uint32_t(len(events)); err != nil {
		return err
	}
	to.time = C.double(a.Time())
	fill(out, events, memoryRow)
	return nil
}

func readSighting(row *C.seeway_sighting) (core.Sighting, error) {
	return core.Sighting{
		Observer: uint64(row.observer), Body: uint64(row.body),
		VisibleSamples: uint32(row.visible_samples), SilhouetteSamples: uint32(row.silhouette_samples),
		ViewFraction: float32(row.view_fraction), VisibleFraction: float32(row.visible_fraction),
		Point: vec3(&row.point), Distance: float32(row.distance), Light: float32(row.light),
		Center: vec3(&row.center), Size: float32(row.size),
	}, checkReserved("reserved", uint32(row.reserved))
}

func readStimulus(row *C.seeway_stimulus) (awareness.Stimulus, error) {
	return awareness.Stimulus{
		Observer: uint64(row.observer), Body: uint64(row.body), Position: vec3(&row.position), Level: float32(row.level),
	}, nil
}

func memoryRow(m *awareness.Memory) C.seeway_memory {
	row := C.seeway_memory{
		observer: C.uint64_t(m.Observer), body: C.uint64_t(m.Body), time: C.double(m.Time),
		position: floats(m.Position), velocity: floats(m.Velocity), level: C.float(m.Level), state: C.uint32_t(m.State),
	}
	if m.InSight {
		row.flags = C.SEEWAY_MEMORY_IN_SIGHT
	}
	return row
}

func awarenessMemories(c *call, a *aware) error {
	a.memories = a.AppendMemories(a.memories[:0])
	out, err := reserve[C.seeway_memory]("memories", (*C.seeway_out)(c.out), len(a.memories))
	if err == nil {
		fill(out, a.memories, memoryRow)
	}
	return err
}

func awarenessRemove(c *call, a *aware) error {
	ids, err := readNumbers[uint64]("observer_ids", (*C.seeway_in)(c.in), maxIDs)
	if err == nil {
		a.Remove(ids)
	}
	return err
}

func awarenessSave(c *call, a *aware) error {
	return a.saves.deliver(c, a.Bytes(), a.Save)
}

func awarenessLoad(c *call, a *aware) error {
	bytes, err := readNumbers[byte]("bytes", (*C.seeway_in)(c.in), saved.MaxBytes)
	if err != nil {
		return err
	}
	return a.Load(bytes)
}
