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
}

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
	snapshot := r.stage.Apply(j.edits)
	j.edits = scene.Edits{}
	p, err := plan.New(j.ticket.open, snapshot, j.views, j.depthPairs)
	if err != nil {
		return err
	}
	if r.gpu != nil {
		if f, err := r.gpu.Start(p); err == nil {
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
	var tallies []plan.Tally
	if landed != nil {
		results.Backend, tallies = BackendGPU, landed.Tallies
		err = r.cpu.Finish(j.ticket.open, p, tallies)
	} else {
		results.Backend = BackendCPU
		tallies, err = r.cpu.Count(j.ticket.open, p)
	}
	if err != nil {
		return Results{}, err
	}
	points, err := r.cpu.Points(j.ticket.open, p, tallies)
	if err != nil {
		return Results{}, err
	}
	results.Sightings = j.sightings(p, tallies, points)
	return results, nil
}
