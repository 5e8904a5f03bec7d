package main

// #include "call.h"
import "C"

import (
	"cmp"
	"sync"
	"unsafe"

	"seeway/avoid"
	"seeway/internal/fault"
)

// crowd is what a seeway_crowd stands for. The rows of avoid have the layout of the header's, so
// packed arrays pass through without a copy.
type crowd struct {
	*avoid.Crowd
	turn sync.Mutex
	// For arrays that are not packed, so that a warm step allocates nothing either way.
	agents  []avoid.Agent
	motions []avoid.Motion
}

func withCrowd(function func(*call, *crowd) error) func(*call) error {
	return func(c *call) error {
		found, err := find[crowd]("crowd", uint64(c.handle), nil)
		if err != nil {
			return err
		}
		found.turn.Lock()
		defer found.turn.Unlock()
		return function(c, found)
	}
}

func crowdCreate(c *call, ctx *context) error {
	from, err := optionsAt[C.seeway_crowd_options](c.in)
	if err := cmp.Or(err, required("crowd", c.out)); err != nil {
		return err
	}
	created, err := avoid.NewCrowd(avoid.Options{
		Sampler: avoid.Sampler(from.sampler),
		Threads: ctx.options.Threads, Axes: ctx.options.Axes, UnitsPerMeter: ctx.options.UnitsPerMeter,
	})
	if err != nil {
		return err
	}
	return issue(c, &crowd{Crowd: created}, ctx)
}

func crowdDestroy(c *call, _ *crowd) error { return end("crowd", uint64(c.handle)) }

func wallsSet(c *call, cr *crowd) error {
	walls, err := read[avoid.Wall]("walls", (*C.seeway_in)(c.in), structs, avoid.MaxWalls, nil)
	if err != nil {
		return err
	}
	return cr.SetWalls(walls)
}

func wallsRemove(c *call, cr *crowd) error {
	ids, err := readNumbers[uint64]("ids", (*C.seeway_in)(c.in), maxIDs)
	if err == nil {
		cr.RemoveWalls(ids)
	}
	return err
}

func rvoStep(c *call, cr *crowd) error {
	const what = "results.motions"
	step, err := structAt[C.seeway_step]("step", c.in)
	if err != nil {
		return err
	}
	to, err := structAt[C.seeway_step_results]("results", c.out)
	if err != nil {
		return err
	}
	out, err := output[avoid.Motion](what, &to.motions)
	if err := cmp.Or(err, checkReserved("results.reserved", uint32(to.reserved))); err != nil {
		return err
	}
	agents, err := cr.readAgents(&step.agents)
	if err != nil {
		return err
	}
	if out, err = out.fit(what, &to.motions, len(agents)); err != nil {
		return err
	}

	motions, direct := out.slice(&cr.motions)
	if err := cr.Step(float32(step.dt), agents, motions); err != nil {
		return err
	}
	for i := 0; i < len(motions) && !direct; i++ {
		out.write(i, &motions[i])
	}
	to.motions.count = C.uint32_t(len(motions))
	return nil
}

func (cr *crowd) readAgents(in *C.seeway_in) ([]avoid.Agent, error) {
	agents, err := read("agents", in, structs, avoid.MaxAgents, &cr.agents)
	for i := range agents {
		if reserved := (*C.seeway_agent)(unsafe.Pointer(&agents[i])).reserved; reserved != 0 {
			return nil, fault.InRow("agents", i, checkReserved("reserved", uint32(reserved)))
		}
	}
	return agents, err
}

func crowdSave(*call, *crowd) error { return fault.Unsupported("seeway_crowd_save", "a saved crowd") }
func crowdLoad(*call, *crowd) error { return fault.Unsupported("seeway_crowd_load", "a saved crowd") }
func crowdSaveAgents(*call, *crowd) error {
	return fault.Unsupported("seeway_crowd_save_agents", "a saved crowd")
}
func crowdExplain(*call, *crowd) error { return fault.Unsupported("seeway_crowd_explain", "a choice") }
func navmeshWalls(*call, *context) error {
	return fault.Unsupported("seeway_navmesh_walls", "a navmesh")
}
