package awareness

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"seeway/core"
)

func observers(first, count int) []core.Observer {
	rows := make([]core.Observer, count)
	for i := range rows {
		rows[i] = guard
		rows[i].ID = uint64(first + i)
	}
	return rows
}

// batch serves observers until a budget is spent, and returns their ids in order. The first always fits.
func (w *watch) batch(t *testing.T, rows []core.Observer, budget int, cost func(id uint64) int) (served []uint64) {
	t.Helper()
	tried, full := map[int]bool{}, false
	w.Serve(rows, func(i int) bool {
		if tried[i] || full {
			t.Fatalf("row %d is tried again, or after the budget is spent", i)
		}
		budget -= cost(rows[i].ID)
		if tried[i], full = true, budget < 0 && len(served) > 0; !full {
			served = append(served, rows[i].ID)
		}
		return !full
	})
	if !full && len(served) != len(rows) {
		t.Fatalf("only %d of %d are served, with rays to spare", len(served), len(rows))
	}
	return served
}

func one(uint64) int { return 1 }

// alarm makes these observers urgent, and no others.
func (w *watch) alarm(ids ...uint64) {
	var u Update
	for _, id := range ids {
		u.Stimuli = append(u.Stimuli, Stimulus{Observer: id, Level: 1})
	}
	w.Remove(w.line.urgent)
	w.do(u)
}

func ceil(a, b int) int { return (a + b - 1) / b }

func TestEveryoneIsServedWithinTheBoundWhateverTheOthersUrgency(t *testing.T) {
	for seed := range rounds(60, 1500) {
		random := rand.New(rand.NewPCG(seed, 4))
		fit := 1 + random.IntN(6)
		count, dearest := 10*fit, 1+random.IntN(4)
		rows, w := observers(0, count), newWatch(Options{})
		last, calm := make([]int, count), seed%4 == 0
		bound := ceil(2*count, fit)
		if calm {
			bound = ceil(count, fit)
		}
		for batch := 1; batch < 100; batch++ {
			shuffle(random, rows)
			served := w.batch(t, rows, fit*dearest, func(uint64) int { return max(random.IntN(2*dearest)/2+1, dearest*int(seed%2)) })
			for _, id := range served {
				last[id] = batch
			}
			if waited := batch + 1 - slices.Min(last); waited > bound {
				t.Fatalf("seed %d: one of %d waits %d batches, of which each fits %d", seed, count, waited, fit)
			}
			switch seed % 4 {
			case 1: // The worst for the rest.
				w.alarm(served...)
			case 2:
				w.alarm(random.Uint64N(uint64(count)), random.Uint64N(uint64(count)))
			case 3:
				w.alarm(0, 1, 2, 3, 4, 5, 6, 7, 8)
			}
		}
	}
}

func TestTheUrgentComeFirstAndOften(t *testing.T) {
	for _, c := range []struct{ urgent, fit int }{{1, 1}, {1, 2}, {5, 10}, {7, 4}, {30, 10}} {
		w, rows, last := newWatch(Options{}), observers(0, 100), map[uint64]int{}
		var ids []uint64
		for i := range c.urgent {
			ids = append(ids, uint64(99-3*i))
		}
		w.alarm(ids...)
		for batch := 1; batch < 100; batch++ {
			served := w.batch(t, rows, c.fit, one)
			if batch == 1 && !slices.Contains(ids, served[0]) {
				t.Errorf("%+v: the first batch serves %v", c, served)
			}
			for _, id := range served {
				last[id] = batch
			}
			for _, id := range ids {
				if waited := batch + 1 - last[id]; waited > ceil(2*c.urgent, c.fit) {
					t.Fatalf("%+v: %d waits %d batches", c, id, waited)
				}
			}
		}
	}
}

func TestAnObserverIsUrgentFromFirstSightUntilItsLevelHasFallen(t *testing.T) {
	w := newWatch(Options{})
	want := func(when string, urgent bool) {
		if slices.Contains(w.line.urgent, guard.ID) != urgent {
			t.Errorf("%s: urgent must be %v, with %+v", when, urgent, w.memory())
		}
	}
	w.serve(frame, person(ahead(90), 0.3))
	want("rising", true)
	w.serve(0.4)
	want("in the grace", true)
	w.serve(1, person(ahead(2), 1))
	w.serve(1)
	want("just lost", true)
	w.serve(8)
	want("nearly forgotten", false)
}

func TestNobodyStarvesWhenTheRowsChange(t *testing.T) {
	for name, rowsOf := range map[string]func(batch int) []core.Observer{
		"groups take turns": func(batch int) []core.Observer { return observers(10*(batch%2), 10) },
		"urgent newcomers":  func(batch int) []core.Observer { return append(observers(100+batch, 1), observers(0, 20)...) },
	} {
		w, served := newWatch(Options{}), map[uint64]bool{}
		for batch := range 40 {
			w.alarm(0, uint64(100+batch))
			served[w.batch(t, rowsOf(batch), 1, one)[0]] = true
		}
		for id := range uint64(20) {
			if !served[id] {
				t.Errorf("%s: %d is never served", name, id)
			}
		}
	}
}

func TestRowsThatShareAnIDEachGetTheirTurn(t *testing.T) {
	a, rows := must(New(Options{})), make([]core.Observer, 5)
	for want := range 10 {
		got := -1
		a.Serve(rows, func(i int) bool {
			if got >= 0 {
				return false
			}
			got = i
			return true
		})
		if got != want%5 {
			t.Fatalf("batch %d serves row %d", want, got)
		}
	}
}

func TestObserversThatStopComingAreDropped(t *testing.T) {
	w := newWatch(Options{})
	for batch := range 4 * patience {
		if w.batch(t, observers(batch, 1), 1, one); len(w.line.places) > 2*patience {
			t.Fatalf("the line holds %d", len(w.line.places))
		}
	}
	for batch := range 6 {
		if w.batch(t, observers(batch*core.MaxObservers, core.MaxObservers), 1, one); len(w.line.places) > longestLine {
			t.Fatalf("the line holds %d", len(w.line.places))
		}
	}
}

func TestAnUpdateDoesNotWaitForThePlanner(t *testing.T) {
	w, rows := newWatch(Options{}), observers(0, 50)
	w.Serve(rows, func(int) bool { w.alarm(1); return false })
	var planner sync.WaitGroup
	planner.Go(func() {
		for range 200 {
			w.Serve(rows, func(i int) bool { return i%7 != 6 })
		}
	})
	for i := range uint64(200) {
		w.alarm(i % 50)
	}
	planner.Wait()
	if !slices.Equal(w.line.urgent, []uint64{49}) {
		t.Errorf("got %v", w.line.urgent)
	}
}

func BenchmarkServeATenthOf4000Observers(b *testing.B) {
	a, rows := must(New(Options{})), observers(0, 4000)
	for b.Loop() {
		left := 400
		a.Serve(rows, func(int) bool { left--; return left >= 0 })
	}
}
