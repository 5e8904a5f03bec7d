package core_test

import (
	"context"
	"errors"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
	"time"

	"seeway/core"
	"seeway/internal/device"
)

var glance = core.Batch{Observers: []core.Observer{ahead}}

func TestSixtyFourTicketsCanBeOpenAndEachHasItsOwnScene(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		var tickets []*core.Ticket
		for i := range 64 {
			w.set(core.Instance{Body: 1, Mesh: w.mesh(panel(0, 0, float32(i+1), 1, 5))})
			tickets = append(tickets, w.submit(glance))
		}
		w.set(core.Instance{Body: 2, Mesh: w.mesh(door(5))})
		if _, err := w.Submit(glance); !errors.Is(err, core.ErrBusy) {
			t.Fatalf("the 65th submit gave %v", err)
		}
		for i, ticket := range slices.Backward(tickets) {
			expect(t, w.collect(ticket), count{1, uint32(i + 1), uint32(i + 1)})
		}
		w.expect(ahead, count{2, 800, 800})
	})
}

// holdGPU keeps the device's thread busy until the returned function is called.
func holdGPU(t *testing.T) (release func()) {
	held, released := make(chan struct{}), make(chan struct{})
	go func() { _ = device.Do(func() error { close(held); <-released; return nil }) }()
	<-held
	release = sync.OnceFunc(func() { close(released) })
	t.Cleanup(release)
	return release
}

func TestNeitherSubmitNorPollWaitsForTheGPU(t *testing.T) {
	w := newWorld(t, core.Options{Backend: core.BackendGPU})
	release := holdGPU(t)
	var tickets []*core.Ticket
	for i := range 64 {
		w.set(core.Instance{ID: uint64(i), Body: 1, Mesh: w.mesh(panel(float32(i), 0, float32(i+1), 1, 5))})
		tickets = append(tickets, w.submit(glance))
		if _, err := tickets[i].Poll(); !errors.Is(err, core.ErrPending) {
			t.Fatalf("poll gave %v", err)
		}
	}
	over, stop := context.WithCancel(context.Background())
	stop()
	if err := tickets[0].Wait(over); !errors.Is(err, context.Canceled) {
		t.Fatalf("wait gave %v", err)
	}

	// The edits of cancelled batches, the last among them, still count for later ones.
	for i := 1; i < 64; i += 2 {
		must(t, tickets[i].Cancel())
	}
	release()
	for i := 0; i < 64; i += 2 {
		expect(t, w.collect(tickets[i]), count{1, uint32(i + 1), uint32(i + 1)})
	}
	w.expect(ahead, count{1, 64, 64})
}

func TestATicketEndsOnce(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		polled, cancelled, orphan := w.submit(core.Batch{}), w.submit(glance), w.submit(glance)
		expect(t, w.collect(polled))
		must(t, cancelled.Cancel())
		isOver := func(ticket *core.Ticket) {
			_, polling := ticket.Poll()
			for _, err := range []error{polling, ticket.Wait(context.Background()), ticket.Cancel()} {
				if !errors.Is(err, core.ErrHandle) {
					t.Errorf("got %v", err)
				}
			}
		}
		isOver(polled)
		isOver(cancelled)
		w.Close()
		isOver(orphan)
	})
}

func TestClosingWakesThoseWhoWait(t *testing.T) {
	w := newWorld(t, core.Options{Backend: core.BackendGPU})
	w.set(core.Instance{Body: 1, Mesh: w.mesh(door(5))})
	release := holdGPU(t)
	ticket := w.submit(glance)
	go w.Close()
	if err := ticket.Wait(context.Background()); !errors.Is(err, core.ErrHandle) {
		t.Fatalf("wait gave %v", err)
	}
	release()
}

func TestThreadsShareAContextWhileGarbageIsCollected(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(5))
	eachWorld(t, func(t *testing.T, w *world) {
		mesh := w.mesh(door(64))
		var threads sync.WaitGroup
		for body := uint64(1); body <= 4; body++ {
			threads.Go(func() {
				eye := core.Observer{Forward: ahead.Forward, TargetLayers: 1 << body, IgnoredLayers: ^uint64(1 << body)}
				for frame := range 150 {
					err := w.SetInstances([]core.Instance{{ID: body, Body: body, Layers: 1 << body, Mesh: mesh, Transform: moved(float32(frame%20), 0, 0)}})
					ticket, submitting := w.Submit(core.Batch{Observers: []core.Observer{eye}})
					if err := errors.Join(err, submitting); err != nil {
						t.Error(err)
						return
					}
					runtime.GC()
					waiting := ticket.Wait(context.Background())
					results, err := ticket.Poll()
					if s := results.Sightings; errors.Join(waiting, err) != nil || len(s) != 1 || s[0].VisibleSamples != 800 || !near(s[0].Point[0], float32(frame%20), 0.6) {
						t.Errorf("body %d, frame %d: %+v, %v, %v", body, frame, results, waiting, err)
					}
				}
			})
		}
		threads.Wait()
	})
}

func TestCancellingABatchOfHoursFreesTheContext(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		w.set(core.Instance{Body: 1, Mesh: w.mesh(door(5))})
		eye := gaze
		eye.RaysPerTarget = core.MaxRaysPerTarget
		long := w.submit(core.Batch{Observers: slices.Repeat([]core.Observer{eye}, 1000)})
		started, stop := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer stop()
		if err := long.Wait(started); err == nil {
			t.Skip("this machine is too fast for the test")
		}
		must(t, long.Cancel())
		w.expect(ahead, count{1, 800, 800})
	})
}
