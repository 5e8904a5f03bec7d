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
	if err := cmp.Or(refuse("smoke", &from.smoke), refuse("lights", &from.lights)); err != nil {
		return err
	}
	batch := core.Batch{AmbientLight: float32(from.ambient_light)}
	if batch.Observers, err = readStructs("observers", &from.observers, core.MaxObservers, readObserver); err != nil {
		return err
	}
	if batch.DepthPairs, err = readDepthPairs(&from.depth_pairs); err != nil {
		return err
	}
	ticket, err := ctx.Submit(batch)
	if err != nil {
		return err
	}
	return issue(c, ticket, ctx)
}

// refuse accepts only an empty array.
func refuse(what string, in *C.seeway_in) error {
	if in.count != 0 {
		return fault.Unsupported("batch."+what, what)
	}
	_, err := input[byte](what, in, structs, 0)
	return err
}

func readObserver(row *C.seeway_observer) (core.Observer, error) {
	if row.rays_per_target != 0 {
		return core.Observer{}, fault.Unsupported("rays_per_target", "focused sampling")
	}
	return core.Observer{
		ID: uint64(row.id), Body: uint64(row.body),
		TargetLayers: uint64(row.target_layers), IgnoredLayers: uint64(row.ignored_layers),
		Position: vec3(&row.position), Forward: vec3(&row.forward), Up: vec3(&row.up),
		FovX: float32(row.fov_x), FovY: float32(row.fov_y),
		MinRange: float32(row.min_range), MaxRange: float32(row.max_range),
		Width: uint32(row.width), Height: uint32(row.height),
	}, nil
}

// depthPairRow is a seeway_depth_pair as plain words. A copy of the struct itself would show Go's
// collector pointers that have not been checked.
type depthPairRow [C.sizeof_seeway_depth_pair / 8]uint64

func readDepthPairs(in *C.seeway_in) ([]core.DepthPair, error) {
	pixels := 0
	return readStructs("depth_pairs", in, core.MaxDepthPairs, func(words *depthPairRow) (pair core.DepthPair, err error) {
		row := (*C.seeway_depth_pair)(unsafe.Pointer(words))
		pixels += int(max(row.target.count, row.environment.count))
		if err := fault.CheckCount("target.count, with those of the pairs before it,", pixels, core.MaxDepthPixels); err != nil {
			return pair, err
		}
		pair.Observer, pair.Body = uint64(row.observer), uint64(row.body)
		if pair.Environment, err = readNumbers[float32]("environment", &row.environment, core.MaxDepthPixels); err != nil {
			return pair, err
		}
		pair.Target, err = readNumbers[float32]("target", &row.target, core.MaxDepthPixels)
		return pair, err
	})
}

func perceptionPoll(c *call, ticket *core.Ticket) error {
	const what = "results.sightings"
	to, err := structAt[C.seeway_sight_results]("results", c.out)
	if err != nil {
		return err
	}
	out, err := output[C.seeway_sighting](what, &to.sightings)
	if err != nil {
		return err
	}
	to = (*C.seeway_sight_results)(c.out)
	results, err := ticket.Peek()
	if err != nil {
		to.sightings.count = 0
		return err
	}
	if out, err = out.fit(what, &to.sightings, len(results.Sightings)); err != nil {
		return err
	}
	if _, err := ticket.Poll(); err != nil {
		return err // Another thread ended it meanwhile.
	}
	_ = end("ticket", uint64(c.subject)) // It fails only if the context has just ended it.

	to.backend, to.sightings.count = C.uint32_t(results.Backend), C.uint32_t(out.count)
	for i, s := range results.Sightings {
		out.write(i, &C.seeway_sighting{
			observer: C.uint64_t(s.Observer), body: C.uint64_t(s.Body),
			visible_samples: C.uint32_t(s.VisibleSamples), silhouette_samples: C.uint32_t(s.SilhouetteSamples),
			view_fraction: C.float(s.ViewFraction), visible_fraction: C.float(s.VisibleFraction),
			point:    [3]C.float{C.float(s.Point[0]), C.float(s.Point[1]), C.float(s.Point[2])},
			distance: C.float(s.Distance), light: C.float(s.Light),
		})
	}
	return nil
}

func perceptionWait(c *call, ticket *core.Ticket) error {
	deadline, stop := stdcontext.WithTimeout(stdcontext.Background(), time.Duration(c.timeout_ms)*time.Millisecond)
	defer stop()
	err := ticket.Wait(deadline)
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

func perceptionExplain(*call, *core.Ticket) error {
	return fault.Unsupported("perception_explain", "samples")
}
