package core

// BackendAuto answers on the CPU from the start. It starts the GPU in the background once batches are dear,
// and uses it for as long as it pays and agrees with the CPU.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"seeway/core/internal/audit"
	"seeway/core/internal/choice"
	"seeway/core/internal/gpu"
	"seeway/core/internal/plan"
	"seeway/internal/device"
)

const (
	// A batch disagrees if more than one in so many of its answers do, and so many such in a row lose the GPU.
	answersToDisagree, mostDisagreements = 10, 2
	// The GPU's copy of the scene is freed after so many batches that it had no part in.
	mostIdleBatches = 1024
	// Close waits so long for a GPU that may hang.
	longestClose = 250 * time.Millisecond
)

var errNotStarted = errors.New("no graphics driver is loaded until a batch is dear enough to gain from a GPU")

// chooser is choice.Chooser, or a test's.
type chooser interface {
	Choose(work uint64) choice.Choice
	Deadline(work uint64) time.Duration
	NoteCPU(work uint64, spent, took time.Duration)
	NoteGPU(work uint64, spent, took time.Duration)
	NoteMissed(work uint64)
	Retry()
	Unused() error
}

// auto is the runner's, but for what opening yields.
type auto struct {
	chooser
	opening  chan adapter // Nil until the GPU is wanted, and once it has yielded.
	opened   adapter
	idle     int
	spots    audit.Spots
	disagree int

	trial     *trial
	abandoned []*gpu.Flight // Those that missed their deadlines, and have yet to land.
}

// trial is a flight whose batch the CPU answers.
type trial struct {
	flight
	ours plan.Answers // Empty if the batch failed.
}

var newChooser = func() chooser { return &choice.Chooser{} }

func newAuto() *auto { return &auto{chooser: newChooser(), opened: adapter{err: errNotStarted}} }

// choose also leaves the runner with a GPU backend, unless the choice is the CPU.
func (r *runner) choose(work uint64) choice.Choice {
	a := r.auto
	r.endTrial()
	a.abandoned = slices.DeleteFunc(a.abandoned, (*gpu.Flight).HasLanded)
	c := a.Choose(work)
	if c != choice.CPU && a.isOpen() && a.trial == nil && len(a.abandoned) == 0 && r.gpu == nil {
		r.gpu, a.opened.err = gpu.New()
	}
	if c == choice.CPU || r.gpu == nil || a.trial != nil || len(a.abandoned) > 0 {
		if a.idle++; a.idle >= mostIdleBatches && r.gpu != nil && len(r.flights) == 0 {
			go r.gpu.Close()
			r.gpu = nil
			a.Retry()
		}
		return choice.CPU
	}
	a.idle = 0
	return c
}

// isOpen starts to open the GPU, the first time.
func (a *auto) isOpen() bool {
	if a.opening == nil && errors.Is(a.opened.err, errNotStarted) {
		opening := make(chan adapter, 1)
		a.opening, a.opened.err = opening, errors.New("the GPU is being started and checked")
		go func() { opening <- openGPU(BackendAuto) }()
	}
	select {
	case a.opened = <-a.opening:
		a.opening = nil
	default:
	}
	return a.opened.err == nil
}

func (a *auto) adapter() adapter {
	if a.opened.err != nil {
		return a.opened
	}
	return adapter{name: a.opened.name, unused: a.Unused()}
}

// endTrial judges the trial if it has landed, or its time is up.
func (r *runner) endTrial() {
	a := r.auto
	t := a.trial
	if t == nil || !t.HasLanded() && time.Now().Before(t.deadline) {
		return
	}
	if a.trial = nil; !t.Answered() {
		a.abandon(&t.flight)
		return
	}
	t.cancel()
	if len(t.ours.Tallies)+len(t.ours.Hits)+len(t.ours.Cells) > 0 {
		var theirs plan.Answers
		theirs.ResetLike(&t.ours)
		t.Fill(&theirs)
		if a.judge(&t.ours, &theirs) {
			a.NoteGPU(t.work, t.Spent, t.Took)
		}
	}
	r.gpu.Recycle(t.Flight)
}

func (a *auto) abandon(f *flight) {
	f.cancel()
	a.abandoned = append(a.abandoned, f.Flight)
	a.NoteMissed(f.work)
}

// judge compares the two backends' answers to a whole batch.
func (a *auto) judge(ours, theirs *plan.Answers) (agree bool) {
	compared, differing := audit.Differences(ours, theirs)
	if differing*answersToDisagree <= compared {
		a.disagree = 0
		return true
	}
	if a.disagree++; a.disagree >= mostDisagreements {
		device.Lose(fmt.Errorf("it disagreed with the CPU on %d of a batch's %d answers", differing, compared))
	}
	a.Retry()
	return false
}

// closeAuto does not let a driver that hangs hold up the host.
func (r *runner) closeAuto() {
	if r.auto.trial != nil {
		r.auto.trial.cancel()
	}
	ctx, done := context.WithTimeout(context.Background(), longestClose)
	go func() {
		defer done()
		r.gpu.Close()
	}()
	<-ctx.Done()
}
