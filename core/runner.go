package core

import (
	"context"
	"math"
	"slices"
	"time"

	"seeway/core/internal/choice"
	"seeway/core/internal/cpu"
	"seeway/core/internal/gpu"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
	"seeway/internal/device"
	"seeway/internal/fault"
	"seeway/internal/vector"
)

// runner is the goroutine that answers one context's jobs, in their order. It does all that the
// caller's thread is spared: skinning, refitting, planning, uploads and tracing.
type runner struct {
	context *Context
	path    vector.Path
	stage   *scene.Stage
	reach   plan.Reach
	cpu     *cpu.Backend
	gpu     *gpu.Backend // Nil while the CPU answers everything.
	flights []flight     // Oldest first.
	spare   []*answer
	auto    *auto // Nil unless the backend is BackendAuto.

	unapplied scene.Edits // Those for which there was no memory.
	wasLarge  bool        // The last batch took over mostKeptBytes.
}

// flight is a job on the GPU. It keeps its plan, so that the CPU can take over.
type flight struct {
	*gpu.Flight
	*answer
	work     uint64
	cancel   context.CancelFunc
	deadline time.Time // With BackendAuto.
}

func (r *runner) run() {
	defer close(r.context.stopped)
	for {
		j, closed := r.next()
		switch {
		case j != nil:
			r.start(j)
		case len(r.flights) > 0:
			r.awaitFlight()
		case !closed:
			<-r.context.wake
		default:
			if r.gpu != nil && r.auto != nil {
				r.closeAuto()
			} else if r.gpu != nil {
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
	if len(c.queue) > 0 && len(r.flights) < gpu.MaxFlights && (len(r.flights) == 0 || !r.flights[0].isDue()) {
		j = c.queue[0]
		c.queue = slices.Delete(c.queue, 0, 1)
	}
	return j, c.closed
}

func (r *runner) start(j *job) {
	var a *answer
	if last := len(r.spare) - 1; last >= 0 {
		a, r.spare = r.spare[last], r.spare[:last]
	} else {
		a = newAnswer(r.context.account)
	}
	a.job = j
	if err := r.plan(a); err != nil {
		r.finish(a, Results{}, err)
		return
	}
	c := choice.GPU
	if r.auto != nil {
		c = r.choose(a.plan.Work())
	}
	switch f := r.launch(a, c); {
	case f.Flight == nil:
		r.complete(a, nil, nil)
	case c == choice.Trial:
		f.answer = nil
		r.auto.trial = &trial{flight: f}
		r.complete(a, nil, &r.auto.trial.ours)
	default:
		r.flights = append(r.flights, f)
	}
}

func (r *runner) plan(a *answer) (err error) {
	defer fault.Recover(&err)
	c, oldest := r.context, uint64(math.MaxUint64)
	if len(r.flights) > 0 {
		oldest = r.flights[0].plan.Scene.Serial
	}
	a.edits, r.unapplied = r.unapplied.Then(a.edits), scene.Edits{}
	// The budget has counted the instances since they were set.
	placing, err := (*Account)(nil).Borrow("placing the instances", r.stage.Cost(&a.edits))
	if err != nil {
		r.unapplied = a.edits
		return err
	}
	defer placing.Return()
	r.stage.Release(oldest)
	r.stage.Apply(a.edits)
	c.mutex.Lock()
	c.scene.Recycle(a.edits)
	c.mutex.Unlock()

	a.edits, a.views = scene.Edits{}, a.views[:0]
	for i := range a.observers {
		a.views = append(a.views, a.observers[i].view(c.options.Axes))
	}
	a.batch.Views, a.batch.Path, a.batch.UnitsPerMeter = a.views, r.path, c.options.UnitsPerMeter
	a.batch.CastBox = plan.BoxAround(a.batch.Casts)
	r.reach.Set(&a.batch)
	snapshot, err := r.stage.Snapshot(a.ticket.open, &r.reach)
	if err != nil {
		return err
	}
	placing.Return()
	a.batch.Afford = a.afford
	return a.plan.Make(a.ticket.open, snapshot, a.batch)
}

// launch returns no flight unless the GPU takes the job.
func (r *runner) launch(a *answer, c choice.Choice) (f flight) {
	if c == choice.CPU || r.gpu == nil {
		return f
	}
	ctx := a.ticket.open
	if c == choice.Trial {
		ctx = context.Background() // It outlasts its ticket.
	}
	f.answer, f.work = a, a.plan.Work()
	if ctx, f.cancel = context.WithCancel(ctx); r.auto != nil {
		f.deadline = time.Now().Add(r.auto.Deadline(f.work))
	}
	f.Flight, _ = r.gpu.Start(ctx, &a.plan)
	return f
}

func (f *flight) isDue() bool {
	return f.HasLanded() || !f.deadline.IsZero() && time.Now().After(f.deadline)
}

// awaitFlight answers the oldest flight, unless there is something else to do first.
func (r *runner) awaitFlight() {
	f := r.flights[0]
	var late <-chan time.Time
	if r.auto != nil {
		late = time.After(time.Until(f.deadline))
	}
	select {
	case <-f.Landed:
	case <-late:
	case <-device.WhenLost():
	case <-r.context.wake:
		return
	}
	defer f.cancel()
	r.flights = slices.Delete(r.flights, 0, 1)
	if f.Answered() {
		r.complete(f.answer, &f, nil)
		r.gpu.Recycle(f.Flight)
		return
	}
	if r.auto != nil && !f.HasLanded() {
		r.auto.abandon(&f)
	}
	r.complete(f.answer, nil, nil)
}
