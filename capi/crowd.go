package main

// #include "call.h"
import "C"

import (
	"cmp"
	"sync"

	"seeway/avoid"
	"seeway/internal/memory"
	"seeway/internal/saved"
)

// crowd is what a seeway_crowd stands for. The rows of avoid have the layout of the header's, so
// packed arrays pass through without a copy.
type crowd struct {
	*avoid.Crowd
	sync.Mutex
	stepRows
	saves saves
}

// stepRows is room for arrays that are not packed, so that a warm step allocates nothing either way.
type stepRows struct {
	agents  []avoid.Agent
	motions []avoid.Motion
}

func withCrowd(function func(*call, *crowd) error) func(*call) error {
	return inTurn("crowd", function)
}

func crowdCreate(c *call, ctx *context) error {
	from, err := optionsAt[C.seeway_crowd_options](c.in)
	if err := cmp.Or(err, required("crowd", c.out)); err != nil {
		return err
	}
	created, err := avoid.NewCrowd(avoid.Options{
		Sampler: avoid.Sampler(from.sampler),
		Threads: ctx.Options().Threads, Axes: ctx.Options().Axes, UnitsPerMeter: ctx.Options().UnitsPerMeter,
	})
	if err != nil {
		return err
	}
	created.ChargeTo(ctx.Account())
	return issue(c, &crowd{Crowd: created}, ctx)
}

func crowdDestroy(c *call, cr *crowd) error {
	cr.Release()
	return end("crowd", uint64(c.handle))
}

func wallsSet(c *call, cr *crowd) error {
	walls, err := read[avoid.Wall]("walls", (*C.seeway_in)(c.in), structs, avoid.MaxWalls, nil)
	if err != nil {
		return err
	}
	return cr.SetWalls(walls)
}

func wallsRemove(c *call, cr *crowd) error { return removeByID(c, cr.RemoveWalls) }

func removeByID(c *call, remove func([]uint64)) error {
	ids, err := readNumbers[uint64]("ids", (*C.seeway_in)(c.in), maxIDs)
	if err == nil {
		remove(ids)
	}
	return err
}

func rvoStep(c *call, cr *crowd) error {
	c.stepped = true
	return cr.serveStep(c, cr.Step)
}

// serveStep passes a call's seeway_step to a crowd or a world, and its motions back.
func (r *stepRows) serveStep(c *call, run func(dt float32, agents []avoid.Agent, motions []avoid.Motion) error) error {
	const what = "results.motions"
	step, err := structAt[C.seeway_step]("step", c.in)
	if err != nil {
		return err
	}
	to, err := structAt[C.seeway_step_results]("results", c.out)
	if err != nil {
		return err
	}
	defer writeBack(c.out, to)
	out, err := output[avoid.Motion](what, &to.motions)
	if err := cmp.Or(err, checkReserved("results.reserved", uint32(to.reserved))); err != nil {
		return err
	}
	agents, err := read("agents", &step.agents, structs, avoid.MaxAgents, &r.agents)
	if err != nil {
		return err
	}
	if out, err = out.fit(what, &to.motions, len(agents)); err != nil {
		return err
	}

	if overlap(agents, out.direct()) {
		if r.agents, err = memory.Resized(copying, r.agents, len(agents)); err != nil {
			return err
		}
		agents = r.agents[:copy(r.agents, agents)]
	}
	motions, direct, err := out.slice(&r.motions)
	if err != nil {
		return err
	}
	if err := run(float32(step.dt), agents, motions); err != nil {
		return err
	}
	for i := 0; i < len(motions) && !direct; i++ {
		out.write(i, &motions[i])
	}
	to.motions.count = C.uint32_t(len(motions))
	return nil
}

func crowdExplain(c *call, cr *crowd) error {
	to, err := structAt[C.seeway_choice]("choice", c.out)
	if err != nil {
		return err
	}
	defer writeBack(c.out, to)
	choice, err := cr.Explain(uint64(c.subject))
	if err != nil {
		return err
	}
	if err := deliver("choice.candidates", &to.candidates, choice.Candidates); err != nil {
		return err
	}
	for i := range to.intent {
		to.intent[i], to.winner[i], to.velocity[i] = C.float(choice.Intent[i]), C.float(choice.Winner[i]), C.float(choice.Velocity[i])
	}
	return nil
}

func crowdSave(c *call, cr *crowd) error       { return cr.saves.deliver(c, cr.Bytes(), cr.Save) }
func crowdSaveAgents(c *call, cr *crowd) error { return cr.saves.deliver(c, cr.Bytes(), cr.SaveAgents) }

func crowdLoad(c *call, cr *crowd) error {
	bytes, err := readNumbers[byte]("bytes", (*C.seeway_in)(c.in), saved.MaxBytes)
	if err != nil {
		return err
	}
	return cr.Load(bytes)
}
