package core

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/choice"
	"seeway/internal/device"
)

// scripted makes the choice that a test tells it to.
type scripted struct {
	choice.Chooser
	next, deadline, flown, missed atomic.Int64
}

func (s *scripted) Choose(uint64) choice.Choice                  { return choice.Choice(s.next.Load()) }
func (s *scripted) Deadline(uint64) time.Duration                { return time.Duration(s.deadline.Load()) }
func (s *scripted) NoteGPU(uint64, time.Duration, time.Duration) { s.flown.Add(1) }
func (s *scripted) NoteMissed(work uint64)                       { s.missed.Add(1); s.Chooser.NoteMissed(work) }

// autoWorld has a capsule that moves for each batch. Whatever adapter there is stands in for a hardware one.
type autoWorld struct {
	*Context
	*scripted
	t     *testing.T
	mesh  *Mesh
	round float32
}

func newAutoWorld(t *testing.T) *autoWorld {
	t.Helper()
	adapter, err := device.Find()
	if err != nil {
		t.Fatal(err)
	}
	w, software, usual := &autoWorld{scripted: &scripted{}, t: t}, adapter.Software, newChooser
	adapter.Software, newChooser = false, func() chooser { return w.scripted }
	w.deadline.Store(int64(time.Hour))
	if w.Context, err = NewContext(Options{}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		w.Close()
		adapter.Software, newChooser = software, usual
	})
	w.mesh, _ = w.NewCapsule(0.3, 1.8)
	return w
}

// look returns who answered.
func (w *autoWorld) look(c choice.Choice) Backend {
	w.t.Helper()
	w.next.Store(int64(c))
	w.round++
	feet := mgl32.Vec3{w.round, -1, -5}
	if err := w.SetInstances([]Instance{{Body: 1, Mesh: w.mesh, Transform: mgl32.Mat3x4{0: 1, 4: 1, 8: 1, 9: feet[0], feet[1], feet[2]}}}); err != nil {
		w.t.Fatal(err)
	}
	// The first ray ends in the capsule. The eye faces the map's first point, and not its second.
	ticket, _ := w.Submit(Batch{
		Observers: []Observer{{Forward: feet, RaysPerTarget: 100}}, Rays: []Ray{{To: feet.Add(mgl32.Vec3{0, 1, 0})}, {To: feet.Mul(-1)}},
		Maps: []Map{{Origin: feet, ColumnStep: feet.Mul(-2), Columns: 2, Rows: 1}},
	})
	_ = ticket.Wait(w.t.Context())
	results, err := ticket.Poll()
	if err != nil || results.Sightings[0].VisibleFraction != 1 || results.Sightings[0].Point.Sub(feet).Len() > 2 ||
		!results.Hits[0].Blocked || results.Hits[1].Blocked || !slices.Equal(results.Cells, []uint8{255, 0}) {
		w.t.Fatalf("round %v: got %+v, %v", w.round, results, err)
	}
	return results.Backend
}

func (w *autoWorld) awaitGPU() {
	w.t.Helper()
	for began := time.Now(); w.look(choice.GPU) != BackendGPU; time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > 5*time.Minute {
			w.t.Fatalf("got %+v", w.Info())
		}
	}
}

func TestAutoAnswersOnTheCPUUntilTheGPUHasStartedAndThenAsItChooses(t *testing.T) {
	w := newAutoWorld(t)
	if w.look(choice.CPU) != BackendCPU || !strings.Contains(w.Info().Adapter, "dear enough") || w.look(choice.GPU) != BackendCPU {
		t.Fatalf("got %+v", w.Info())
	}
	w.awaitGPU()
	for range 3 { // The GPU misses every other move.
		if w.look(choice.CPU) != BackendCPU || w.look(choice.GPU) != BackendGPU {
			t.Fatalf("got %+v", w.Info())
		}
	}
	for flown := w.flown.Load(); w.flown.Load() < flown+3; {
		if w.look(choice.Trial) != BackendCPU || w.Info().Backend != BackendCPU {
			t.Fatalf("a trial was answered by the GPU: %+v", w.Info())
		}
	}
	for range mostIdleBatches + 1 {
		w.look(choice.CPU)
	}
	w.awaitGPU()
}

func TestATrialOfOnlyRaysOrOnlyAMapIsMeasured(t *testing.T) {
	w := newAutoWorld(t)
	w.awaitGPU()
	w.next.Store(int64(choice.Trial))
	ahead := mgl32.Vec3{0, 0, 1}
	for _, batch := range []Batch{
		{Rays: []Ray{{To: ahead}}},
		{Observers: []Observer{{Forward: ahead}}, Maps: []Map{{Origin: ahead, Columns: 1, Rows: 1}}, MapsOnly: true},
	} {
		for began, flown := time.Now(), w.flown.Load(); w.flown.Load() < flown+2; time.Sleep(time.Millisecond) {
			ticket, _ := w.Submit(batch)
			_ = ticket.Wait(t.Context())
			if _, err := ticket.Poll(); err != nil || time.Since(began) > 20*time.Second {
				t.Fatalf("got %v and %+v", err, w.Info())
			}
		}
	}
}

func TestTheCPUTakesOverABatchThatIsLateAndAutoSaysSo(t *testing.T) {
	w := newAutoWorld(t)
	w.awaitGPU()
	stalled, resume := make(chan struct{}), make(chan struct{})
	go func() {
		_ = device.Do(func() error {
			close(stalled)
			<-resume
			return nil
		})
	}()
	<-stalled
	w.deadline.Store(int64(10 * time.Millisecond))
	for range 10 {
		if w.look(choice.GPU) != BackendCPU || w.missed.Load() != 1 || !strings.Contains(w.Info().Adapter, "late") {
			t.Errorf("after %d missed deadlines: got %+v", w.missed.Load(), w.Info())
		}
	}
	close(resume)
	w.deadline.Store(int64(time.Hour))
	w.awaitGPU()
}
