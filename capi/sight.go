package main

// #include "call.h"
import "C"

import (
	"cmp"
	stdcontext "context"
	"errors"
	"time"
	"unsafe"

	"seeway/core"
	"seeway/internal/fault"
)

func withTicket(function func(*call, *core.Ticket) error) func(*call) error {
	return withContext(func(c *call, ctx *context) error {
		ticket, err := find[core.Ticket]("ticket", uint64(c.subject), ctx)
		if err != nil {
			return err
		}
		return function(c, ticket)
	})
}

func perceptionSubmit(c *call, ctx *context) error {
	from, err := structAt[C.seeway_sight_batch]("batch", c.in)
	if err := cmp.Or(err, required("ticket", c.out)); err != nil {
		return err
	}
	if err := checkReserved("batch.reserved", uint32(from.reserved)); err != nil {
		return err
	}
	batch := core.Batch{AmbientLight: float32(from.ambient_light), MaxRays: uint32(from.max_rays)}
	if batch.Schedule, err = findSchedule(uint64(from.awareness), ctx); err != nil {
		return err
	}
	batch.Observers, err = readPooled("observers", &from.observers, core.MaxObservers, &ctx.observers, readObserver)
	defer ctx.observers.Put(batch.Observers)
	if err != nil {
		return err
	}
	if batch.DepthPairs, err = readDepthPairs(&from.depth_pairs); err != nil {
		return err
	}
	if batch.Smoke, err = readStructs("smoke", &from.smoke, core.MaxSmoke, readSmoke); err != nil {
		return err
	}
	if batch.Lights, err = readStructs("lights", &from.lights, core.MaxLights, readLight); err != nil {
		return err
	}
	if batch.Places, err = readStructs("places", &from.places, core.MaxPlaces, readPlace); err != nil {
		return err
	}
	if batch.Rays, err = readRays(&from.rays); err != nil {
		return err
	}
	if batch.Maps, err = readMaps(&from.maps); err != nil {
		return err
	}
	ticket, err := ctx.Submit(batch)
	if err != nil {
		return err
	}
	return issue(c, ticket, ctx)
}

func readObserver(row *C.seeway_observer) (core.Observer, error) {
	const known = C.SEEWAY_OBSERVER_EXPLAINED | C.SEEWAY_OBSERVER_ADAPTIVE
	if row.flags&^known != 0 {
		return core.Observer{}, fault.Argument("flags is %#x; the known flags are %#x", row.flags, known)
	}
	return core.Observer{
		ID: uint64(row.id), Body: uint64(row.body),
		TargetLayers: uint64(row.target_layers), IgnoredLayers: uint64(row.ignored_layers),
		Position: vec3(&row.position), Forward: vec3(&row.forward), Up: vec3(&row.up),
		FovX: float32(row.fov_x), FovY: float32(row.fov_y),
		MinRange: float32(row.min_range), MaxRange: float32(row.max_range),
		Width: uint32(row.width), Height: uint32(row.height), RaysPerTarget: uint32(row.rays_per_target),
		Explained: row.flags&C.SEEWAY_OBSERVER_EXPLAINED != 0, Adaptive: row.flags&C.SEEWAY_OBSERVER_ADAPTIVE != 0,
		Alertness: float32(row.alertness), SeeThroughLayers: uint64(row.see_through_layers),
	}, nil
}

func readSmoke(row *C.seeway_smoke) (core.Smoke, error) {
	return core.Smoke{Center: vec3(&row.center), Radius: float32(row.radius), Density: float32(row.density)}, nil
}

func readLight(row *C.seeway_light) (core.Light, error) {
	return core.Light{
		Kind: core.LightKind(row.kind), Position: vec3(&row.position), Direction: vec3(&row.direction),
		Intensity: float32(row.intensity), Range: float32(row._range), Angle: float32(row.angle), Body: uint64(row.body),
		Fade: core.Fade(row.fade), Decay: float32(row.decay), Softness: float32(row.softness), InnerAngle: float32(row.inner_angle),
	}, nil
}

func readPlace(row *C.seeway_place) (core.Place, error) {
	return core.Place{
		ID: uint64(row.id), Body: uint64(row.body), Layers: uint64(row.layers), Position: vec3(&row.position),
		Radius: float32(row.radius), Height: float32(row.height), Light: float32(row.light),
	}, nil
}

// depthPairRow is a seeway_depth_pair as plain words. A copy of the struct itself would show Go's
// collector pointers that have not been checked.
type depthPairRow [C.sizeof_seeway_depth_pair / 8]uint64

func readDepthPairs(in *C.seeway_in) ([]core.DepthPair, error) {
	return readStructs("depth_pairs", in, core.MaxDepthPairs, func(words *depthPairRow) (pair core.DepthPair, err error) {
		row := (*C.seeway_depth_pair)(unsafe.Pointer(words))
		pair.Observer, pair.Body = uint64(row.observer), uint64(row.body)
		if pair.Environment, err = readNumbers[float32]("environment", &row.environment, core.MaxDepthPixels); err != nil {
			return pair, err
		}
		pair.Target, err = readNumbers[float32]("target", &row.target, core.MaxDepthPixels)
		return pair, err
	})
}

func perceptionWait(c *call, ticket *core.Ticket) error { return waitInTime(c, ticket.Wait) }

func waitInTime(c *call, wait func(stdcontext.Context) error) error {
	deadline, stop := stdcontext.WithTimeout(stdcontext.Background(), time.Duration(c.timeout_ms)*time.Millisecond)
	defer stop()
	err := wait(deadline)
	if errors.Is(err, stdcontext.DeadlineExceeded) {
		return core.ErrPending
	}
	return err
}

func perceptionCancel(c *call, ticket *core.Ticket) error {
	if err := ticket.Cancel(); err != nil {
		return err
	}
	return end("ticket", uint64(c.subject))
}
