package world

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"seeway/core"
)

func TestWithALatencyABatchIsAnsweredExactlyThatManyLooksLater(t *testing.T) {
	for _, latency := range []uint32{1, 2, 7} {
		g := newGame(t, guard())
		g.check(g.Configure(Options{Latency: latency}))
		g.put(playerID, inView)
		g.check(g.Ask(Query{ID: 1, Places: []core.Place{{Position: inView}}}))
		g.run(int(latency) + 1)
		for _, e := range g.expect("seen answered") {
			if e.frame != int(latency)+1 {
				t.Errorf("with a latency of %d: %v", latency, e)
			}
		}
	}
}

func TestWithALatencyTheEventsAreTheSameHoweverTheThreadsAreTimed(t *testing.T) {
	var first []entry
	for run, threads := range []int{1, 2, 5} {
		g, dice := newGameIn(t, core.Options{Backend: core.BackendCPU, Threads: threads}), rand.New(rand.NewPCG(9, uint64(run)))
		g.check(g.Configure(Options{Latency: 3}))
		chaos(g, rand.New(rand.NewPCG(2, 0)), 2000, func() {
			if dice.IntN(3) < run {
				g.check(g.Waiter()(t.Context()))
			}
		})
		if log := g.take(); run == 0 {
			first = log
		} else if !slices.Equal(log, first) {
			t.Errorf("on %d threads there are %d events, which differ from the %d on one", threads, len(log), len(first))
		}
	}
	if noticed := len(only(first, EventNoticed)); noticed < 20 {
		t.Errorf("only %d were noticed", noticed)
	}
}

// stall is a schedule that holds up its context's batches until it is closed.
type stall chan struct{}

func (s stall) Serve([]core.Observer, func(int) bool) { <-s }

func TestWithNoLatencyALookNeverWaitsAndNoQueueBuildsUp(t *testing.T) {
	g, held := newGame(t, guard()), make(stall)
	g.check(g.Configure(Options{}))
	g.put(playerID, inView)
	eye := guard()
	must(g.scene.Submit(core.Batch{Observers: []core.Observer{eye.observer(), eye.observer()}, MaxRays: 1, Schedule: held}))
	rescue := time.AfterFunc(time.Minute, func() { close(held) })
	g.run(200)
	if !rescue.Stop() {
		t.Fatal("a look waited")
	}
	g.expect("")
	close(held)
	g.check(g.Waiter()(t.Context()))
	g.run(1)
	if g.expect("seen"); g.state().Batches != 1 {
		t.Errorf("%d batches were open", g.state().Batches)
	}
}
