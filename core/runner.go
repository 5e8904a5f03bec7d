package core

import (
	"slices"

	"seeway/core/internal/cpu"
	"seeway/core/internal/gpu"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
	"seeway/internal/device"
	"seeway/internal/fault"
)

// runner is the goroutine that answers one context's jobs, in their order. It does all that the
// caller's thread is spared: skinning, refitting, planning, uploads and tracing.
type runner struct {
	context *Context
	stage   *scene.Stage
	cpu     *cpu.Backend
	gpu     *gpu.Backend // Nil if the CPU answers everything.
	flights []flight     // Oldest first.

	lastPatches  int
	leastGPUWork uint64 // The CPU answers a batch with less.
}

// BackendAuto leaves a batch of fewer rays to the CPU, which traces them in about a fifth of a
// millisecond: no longer than it takes to hand them to a GPU and get the answer back.
const leastAutoWork = 2000

// flight is a job on the GPU. It keeps its plan, so that the CPU can take over.
type flight struct {
	*gpu.Flight
	job  *job
	plan *plan.Plan
}

func (r *runner) run() {
	defer close(r.context.stopped)
	for {
		j, closed := r.next()
		switch {
		case j != nil:
			if err := r.start(j); err != nil {
				j.ticket.finish(Results{}, err)
			}
		case len(r.flights) > 0:
			r.awaitFlight()
		case !closed:
			<-r.context.wake
		default:
			if r.gpu != nil {
				r.gpu.Close()
			}
			return
		}
	}
}

// next takes a job from the queue, unless the oldest flight has to be seen to first.
func (r *runner) next() (j *job, closed bool) {
	c := r.context
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(c.queue) > 0 && len(r.flights) < gpu.MaxFlights && (len(r.flights) == 0 || !r.flights[0].landed()) {
		j = c.queue[0]
		c.queue = slices.Delete(c.queue, 0, 1)
	}
	return j, c.closed
}

func (r *runner) start(j *job) (err error) {
	defer fault.Recover(&err)
	if len(r.flights) == 0 {
		r.stage.Release()
	}
	snapshot := r.stage.Apply(j.edits)
	j.edits = scene.Edits{}
	j.batch.Views = make([]plan.View, len(j.observers))
	for i := range j.observers {
		j.batch.Views[i] = j.observers[i].view(r.context.axes)
	}
	j.batch.PatchesHint = r.lastPatches
	p, err := plan.New(j.ticket.open, snapshot, j.batch)
	if err != nil {
		return err
	}
	if r.lastPatches = len(p.Patches); r.gpu != nil && p.Work() >= r.leastGPUWork {
		if f, err := r.gpu.Start(j.ticket.open, p); err == nil {
			r.flights = append(r.flights, flight{f, j, p})
			return nil
		}
	}
	j.ticket.finish(r.answer(j, p, nil))
	return nil
}

// awaitFlight answers the oldest flight, unless there is something else to do first.
func (r *runner) awaitFlight() {
	f := r.flights[0]
	select {
	case <-f.Landed:
	case <-device.WhenLost():
	case <-r.context.wake:
		return
	}
	r.flights = slices.Delete(r.flights, 0, 1)
	if !f.landed() {
		f.Flight = nil
	}
	f.job.ticket.finish(r.answer(f.job, f.plan, f.Flight))
}

func (f *flight) landed() bool {
	select {
	case <-f.Landed:
		return true
	default:
		return false
	}
}

// answer completes a job from a flight that has landed, or without one on the CPU alone.
func (r *runner) answer(j *job, p *plan.Plan, landed *gpu.Flight) (results Results, err error) {
	defer fault.Recover(&err)
	a, backend := answer{job: j, plan: p}, BackendCPU
	if landed != nil {
		a.tallies, backend = landed.Tallies, BackendGPU
	} else if a.tallies, err = r.cpu.Begin(p); err != nil {
		return Results{}, err
	}
	if a.points, a.samples, err = r.cpu.Finish(j.ticket.open, p, a.tallies); err != nil {
		return Results{}, err
	}
	return a.results(backend), nil
}
