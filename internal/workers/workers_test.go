package workers

import (
	"errors"
	"runtime"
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
