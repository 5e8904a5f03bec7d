package core

// How the runner ends a job.

import (
	"errors"

	"seeway/core/internal/audit"
	"seeway/core/internal/plan"
	"seeway/internal/clock"
	"seeway/internal/device"
	"seeway/internal/fault"
)

// complete ends a job from a flight that has been answered, or else on the CPU alone. Unless kept is nil,
// it gets a copy of the answers.
func (r *runner) complete(a *answer, landed *flight, kept *plan.Answers) {
	results, err := func() (_ Results, err error) {
		defer fault.Recover(&err)
		backend, err := r.answer(a, landed)
		if err != nil {
			return Results{}, err
		}
		if kept != nil {
			*kept = a.Clone()
		}
		return a.results(backend), nil
	}()
	r.finish(a, results, err)
}

func (r *runner) answer(a *answer, landed *flight) (_ Backend, err error) {
	if err := a.ticket.open.Err(); err != nil {
		return 0, err
	}
	a.Hits, a.Cells = r.context.spares.hits.Get(len(a.batch.Casts)), r.context.spares.cells.Get(a.batch.Cells())
	if landed != nil {
		if trusted, err := r.answerFrom(a, landed); trusted || err != nil {
			return BackendGPU, err
		}
	}
	began := clock.Now()
	a.Reset(&a.plan)
	if a.samples, err = r.cpu.Finish(a.ticket.open, &a.plan, &a.Answers, nil); err != nil || r.auto == nil {
		return BackendCPU, err
	}
	r.auto.NoteCPU(a.plan.Work(), r.cpu.Spent, clock.Since(began))
	if landed != nil {
		var theirs plan.Answers
		theirs.Reset(&a.plan)
		landed.Fill(&theirs)
		r.auto.judge(&a.Answers, &theirs)
	}
	return BackendCPU, nil
}

// answerFrom returns false if there is something wrong with a flight's answers.
func (r *runner) answerFrom(a *answer, landed *flight) (trusted bool, err error) {
	a.Reset(&a.plan)
	if landed.Fill(&a.Answers); !audit.Possible(&a.plan, &a.Answers) {
		device.Lose(errors.New("it gave an answer that cannot be right"))
		return false, nil
	}
	if r.auto != nil {
		r.auto.spots.Pick(&a.plan, &a.Answers)
	}
	if a.samples, err = r.cpu.Finish(a.ticket.open, &a.plan, &a.Answers, landed.Distances); err != nil || r.auto == nil {
		return true, err
	}
	r.auto.NoteGPU(landed.work, landed.Spent+r.cpu.Spent, landed.Took)
	return r.auto.spots.Agree(&a.Answers), nil
}

func (r *runner) finish(a *answer, results Results, err error) {
	ticket := a.ticket
	r.context.spares.rays.Put(a.batch.Casts)
	a.plan.Forget()
	a.Hits, a.Cells, a.Cones = nil, nil, nil
	kept := len(r.spare) == 0 && (a.needed <= mostKeptBytes || r.wasLarge && a.needed <= mostSteadyBytes)
	r.wasLarge = a.needed > mostKeptBytes
	if a.settle(kept); kept {
		a.job, a.samples, r.spare = nil, nil, append(r.spare, a)
	}
	if r.auto != nil {
		r.context.setAdapter(r.auto.adapter())
	}
	ticket.finish(results, err)
}

// The memory of a batch that takes more is not kept for the next, since most games ask such a thing only now and then.
// The second limit is for large batches that follow each other.
const mostKeptBytes, mostSteadyBytes = 40 << 20, 256 << 20
