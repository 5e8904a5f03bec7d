package main

// #include "call.h"
import "C"

import (
	"cmp"
	stdcontext "context"
	"sync"
	"unsafe"

	"seeway/avoid"
	"seeway/core"
	"seeway/core/awareness"
	"seeway/internal/fault"
	"seeway/internal/saved"
	"seeway/world"
)

// hosted is what a seeway_world stands for.
type hosted struct {
	*world.World
	sync.Mutex
	crowd sync.Locker // Of the crowd that it steps, which the host may be using too. It is taken after the world's.

	// Kept from call to call, so that a warm one allocates little.
	eyes    converted[C.seeway_eye, world.Eye]
	smoke   converted[C.seeway_smoke, core.Smoke]
	lights  converted[C.seeway_light, core.Light]
	stimuli converted[C.seeway_stimulus, awareness.Stimulus]
	cones   converted[C.seeway_cone, world.Cone]
	noises  []world.Noise
	ears    []world.Ear
	stepRows
	state world.State
	saves saves
}

func withWorld(function func(*call, *hosted) error) func(*call) error {
	return inTurn("world", function)
}

func worldCreate(c *call, ctx *context) error {
	options, crowdLock, err := worldOptionsAt(c.in)
	if err := cmp.Or(err, required("world", c.out)); err != nil {
		return err
	}
	crowdLock.Lock()
	defer crowdLock.Unlock()
	created, err := world.New(ctx.Context, options)
	if err != nil {
		return err
	}
	return issue(c, &hosted{World: created, crowd: crowdLock}, ctx)
}

func worldOptionsAt(p unsafe.Pointer) (options world.Options, crowdLock sync.Locker, err error) {
	from, err := optionsAt[C.seeway_world_options](p)
	if err != nil {
		return options, nil, err
	}
	options, crowdLock = world.Options{Latency: uint32(from.latency), CrowdRate: float32(from.crowd_rate)}, new(sync.Mutex)
	if from.crowd != 0 {
		found, err := find[crowd]("options.crowd", uint64(from.crowd), nil)
		if err != nil {
			return options, nil, err
		}
		options.Crowd, crowdLock = found.Crowd, found
	}
	return options, crowdLock, checkReserved("options.reserved", uint32(from.reserved))
}

func worldDestroy(c *call, w *hosted) error {
	err := end("world", uint64(c.handle))
	w.Close()
	return err
}

func worldConfigure(c *call, w *hosted) error {
	options, crowdLock, err := worldOptionsAt(c.in)
	if err != nil {
		return err
	}
	crowdLock.Lock()
	defer crowdLock.Unlock()
	if err = w.Configure(options); err == nil {
		w.crowd = crowdLock
	}
	return err
}

func worldConfigureAwareness(c *call, w *hosted) error {
	options, err := awarenessOptionsAt(c.in)
	if err != nil {
		return err
	}
	return w.ConfigureAwareness(options)
}

func worldLook(c *call, w *hosted) error {
	from, err := structAt[C.seeway_frame]("frame", c.in)
	if err != nil {
		return err
	}
	err = cmp.Or(
		w.eyes.read("eyes", &from.eyes, core.MaxObservers, readEye),
		w.smoke.read("smoke", &from.smoke, core.MaxSmoke, readSmoke),
		w.lights.read("lights", &from.lights, core.MaxLights, readLight),
		w.stimuli.read("stimuli", &from.stimuli, awareness.MaxMemories, readStimulus),
		w.cones.read("cones", &from.cones, world.MaxCones, readCone))
	noises, noisesErr := read("noises", &from.noises, structs, world.MaxNoises, &w.noises)
	ears, earsErr := read("ears", &from.ears, structs, core.MaxObservers, &w.ears)
	if err := cmp.Or(err, noisesErr, earsErr); err != nil {
		return err
	}
	if w.IsListening() {
		w.crowd.Lock()
		defer w.crowd.Unlock()
	}
	return w.Look(world.Frame{
		Dt: float32(from.dt), Darkness: float32(from.darkness), MaxRays: uint32(from.max_rays),
		Eyes: w.eyes.rows, Smoke: w.smoke.rows, Lights: w.lights.rows, Stimuli: w.stimuli.rows, Noises: noises, Ears: ears, Cones: w.cones.rows,
	})
}

func readEye(row *C.seeway_eye) (world.Eye, error) {
	return *(*world.Eye)(unsafe.Pointer(row)), checkReserved("reserved", uint32(row.reserved))
}

func worldStep(c *call, w *hosted) error {
	w.crowd.Lock()
	defer w.crowd.Unlock()
	return w.serveStep(c, func(dt float32, agents []avoid.Agent, motions []avoid.Motion) error {
		c.stepped = C.bool(w.StepIsDue(dt))
		return w.Step(dt, agents, motions)
	})
}

func worldStepDue(c *call, w *hosted) error {
	err := fault.CheckSize("dt", float32(c.dt))
	if err == nil && !w.StepIsDue(float32(c.dt)) {
		return core.ErrPending
	}
	return err
}

// worldWait holds the world only for a moment, so that other threads can go on using it.
func worldWait(c *call) error {
	var wait func(stdcontext.Context) error
	err := withWorld(func(_ *call, w *hosted) error {
		wait = w.Waiter()
		return nil
	})(c)
	if err != nil {
		return err
	}
	return waitInTime(c, wait)
}

func withIDs(what string, function func(*world.World, []uint64)) func(*call) error {
	return withWorld(func(c *call, w *hosted) error {
		ids, err := readNumbers[uint64](what, (*C.seeway_in)(c.in), maxIDs)
		if err == nil {
			function(w.World, ids)
		}
		return err
	})
}

func worldSave(c *call, w *hosted) error {
	w.crowd.Lock()
	defer w.crowd.Unlock()
	return w.saves.deliver(c, w.Bytes(), w.Save)
}

func worldLoad(c *call, w *hosted) error {
	from, err := structAt[C.seeway_saved_world]("saved", c.in)
	if err != nil {
		return err
	}
	to := world.Saved{Flags: world.LoadFlags(from.flags)}
	if to.Bytes, err = readNumbers[byte]("saved.bytes", &from.bytes, saved.MaxBytes); err != nil {
		return err
	}
	if to.EyeIDs, err = readNumbers[[2]uint64]("saved.eye_ids", &from.eye_ids, core.MaxObservers); err != nil {
		return err
	}
	if to.BodyIDs, err = readNumbers[[2]uint64]("saved.body_ids", &from.body_ids, core.MaxInstances); err != nil {
		return err
	}
	if to.FogIDs, err = readNumbers[[2]uint64]("saved.fog_ids", &from.fog_ids, core.MaxMaps); err != nil {
		return err
	}
	if to.AgentIDs, err = readNumbers[[2]uint64]("saved.agent_ids", &from.agent_ids, avoid.MaxAgents); err != nil {
		return err
	}
	w.crowd.Lock()
	defer w.crowd.Unlock()
	return w.Load(to)
}
