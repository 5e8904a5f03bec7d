package workers

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"seeway/internal/fault"
)

func TestEveryTurnRunsOnceAndNoTwoShareAThread(t *testing.T) {
	var loop Loop
	for threads := 1; threads <= 4; threads++ {
		runs := make([]atomic.Int32, 1000)
		busy := make([]atomic.Bool, threads)
		err := loop.Run(threads, len(runs), func(thread, turn int) {
			if busy[thread].Swap(true) {
				t.Errorf("thread %d runs two turns at once", thread)
			}
			runs[turn].Add(1)
			runtime.Gosched()
			busy[thread].Store(false)
		})
		if err != nil {
			t.Fatal(err)
		}
		for turn := range runs {
			if n := runs[turn].Load(); n != 1 {
				t.Fatalf("with %d threads, turn %d ran %d times", threads, turn, n)
			}
		}
	}
}

func TestAPanicBecomesAnErrorAndTheLoopGoesOn(t *testing.T) {
	var loop Loop
	if err := loop.Run(2, 10, func(int, int) { panic("broken") }); !errors.Is(err, fault.ErrInternal) {
		t.Fatalf("got %v", err)
	}
	if err := loop.Run(2, 10, func(int, int) {}); err != nil {
		t.Fatal(err)
	}
}

func TestALoopAllocatesNothing(t *testing.T) {
	var loop Loop
	body := func(int, int) {}
	if n := testing.AllocsPerRun(100, func() { _ = loop.Run(2, 10, body) }); n != 0 {
		t.Fatalf("%v allocations", n)
	}
}

func TestALoopWaitsForNoHelperThatHasNotStarted(t *testing.T) {
	// With one processor, and a caller that never blocks, a helper starts only if it is waited for.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var loop Loop
	most := 0
	for range 20 {
		if err := loop.Run(2, 2, func(int, int) {}); err != nil {
			t.Fatal(err)
		}
		most = max(most, len(offers))
	}
	if cores > 1 && most == 0 {
		t.Fatal("every offer had been taken by the end of its loop")
	}
	if got := int(idle.Load()); got != cores-1 {
		t.Fatalf("%d of %d helpers are idle", got, cores-1)
	}
}

func TestTheHelpersStillComeAfterManyLoopsThatDidNotNeedThem(t *testing.T) {
	var loop Loop
	for range 1000 {
		_ = loop.Run(cores, cores, func(int, int) {})
	}
	var all sync.WaitGroup
	all.Add(cores)
	if err := loop.Run(cores, cores, func(int, int) { all.Done(); all.Wait() }); err != nil {
		t.Fatal(err)
	}
}

func TestBackgroundWorkLeavesTheGameTwoCoresUnlessItIsToldOtherwise(t *testing.T) {
	defer func(all int) { cores = all }(cores)
	for _, c := range [][3]int{{1, 0, 1}, {2, 0, 1}, {4, 0, 2}, {16, 0, 14}, {16, 16, 16}, {4, 9, 4}} {
		cores = c[0]
		if got, _ := BackgroundThreads(c[1]); got != c[2] {
			t.Errorf("of %d cores, asking for %d gives %d, want %d", c[0], c[1], got, c[2])
		}
	}
}
