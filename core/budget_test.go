package core_test

import (
	"slices"
	"testing"

	"seeway/core"
)

// backward serves the last observer first.
type backward struct{}

func (backward) Serve(observers []core.Observer, try func(int) bool) {
	for i := range slices.Backward(observers) {
		if !try(i) {
			return
		}
	}
}

func TestABudgetServesWholeObserversInTurn(t *testing.T) {
	eachEye(t, func(w *world, eye core.Observer) {
		w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(door(10))}, core.Instance{ID: 2, Body: 2, Mesh: w.mesh(lowWall())})
		batch := core.Batch{Observers: slices.Repeat([]core.Observer{eye}, 30)}
		for i := range batch.Observers {
			batch.Observers[i].ID = uint64(i)
		}
		all := w.ask(batch)
		each := all.Rays / 30
		batch.MaxRays = uint32(4*each - 1)
		for first, schedule := range map[int]core.Schedule{0: nil, 27: backward{}} {
			batch.Schedule = schedule
			some := w.ask(batch)
			if some.Rays != 3*each || !slices.Equal(some.Served, all.Served[first:][:3]) || !slices.Equal(some.Sightings, all.Sightings[2*first:][:6]) {
				w.t.Errorf("with %d rays for each, got %+v", each, some)
			}
		}
		if s := all.Sightings; each < uint64(s[0].SilhouetteSamples+s[1].SilhouetteSamples) {
			w.t.Errorf("%d rays gave %+v", each, s[:2])
		}
	})
}

func TestAnObserverThatIsOverTheBudgetAloneIsServedMoreCoarsely(t *testing.T) {
	eachEye(t, func(w *world, eye core.Observer) {
		w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(door(10))}, core.Instance{ID: 2, Mesh: w.mesh(lowWall())})
		results := w.ask(core.Batch{Observers: []core.Observer{eye, eye}, MaxRays: 200})
		if results.Rays > 200 || results.Rays < 100 || !slices.Equal(results.Served, []core.Observer{eye}) {
			w.t.Fatalf("got %+v", results)
		}
		w.about("the share", results.Sightings[0].VisibleFraction, 0.5, 0.05)
		if least := w.ask(core.Batch{Observers: []core.Observer{eye, eye}, MaxRays: 1}); least.Rays > 8 || len(least.Served) != 1 {
			w.t.Fatalf("got %+v", least)
		}
	})
}
