package core_test

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

// fineSheet has 2 x side x side triangles ahead of the origin, all tied to joint 0.
func fineSheet(side uint32) (source core.MeshSource) {
	for i := range (side + 1) * (side + 1) {
		x, y := i%(side+1), i/(side+1)
		source.Positions = append(source.Positions, vec{float32(x)/float32(side) - 0.5, 2*float32(y)/float32(side) - 1, -6.4})
		if x < side && y < side {
			source.Indices = append(source.Indices, i, i+1, i+side+2, i, i+side+2, i+side+1)
		}
	}
	source.Joints, source.Weights = make([][4]uint16, len(source.Positions)), slices.Repeat([][4]float32{{1}}, len(source.Positions))
	return source
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func props(mesh *core.Mesh, count int) []core.Instance {
	instances := make([]core.Instance, count)
	for i := range instances {
		instances[i] = core.Instance{ID: uint64(100 + i), Mesh: mesh, Transform: moved(float32(i%100), 0, float32(50+i/100))}
	}
	return instances
}

func TestASteadyGameMakesAlmostNoGarbage(t *testing.T) {
	w := newWorld(t, core.Options{Backend: core.BackendCPU, Threads: 1})
	instances := append(props(w.person(), 1000), core.Instance{ID: 1, Body: 1, Mesh: w.person(), Transform: moved(0, -1, -5)})
	exact, adaptive := gaze, gaze
	exact.MaxRange, adaptive.MaxRange, adaptive.Adaptive, adaptive.RaysPerTarget = 60, 60, true, 128
	batch := core.Batch{
		Observers: slices.Repeat([]core.Observer{exact, adaptive}, 20), Rays: make([]core.Ray, 1000),
		Maps: []core.Map{{ColumnStep: vec{1}, RowStep: vec{0, 0, -1}, Columns: 100, Rows: 100}},
	}
	var before, after runtime.MemStats
	for frame := range 90 {
		if frame == 50 { // By then what moves has left the tree of what is still.
			runtime.ReadMemStats(&before)
		}
		for i := range instances {
			instances[i].Transform[9] += 0.002
		}
		w.set(instances...)
		results := w.ask(batch)
		results.Recycle()
	}
	if runtime.ReadMemStats(&after); (after.TotalAlloc-before.TotalAlloc)/40 > 4000 {
		t.Errorf("a frame leaves %d bytes", (after.TotalAlloc-before.TotalAlloc)/40)
	}
}

func TestAnUnloadedMeshIsLetGoWithinAFewBatchesThoughItHadManyInstances(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		small := w.person()
		w.set(props(small, 20000)...)
		w.set(core.Instance{ID: 1, Body: 1, Mesh: small, Transform: moved(0, -1, -5)})
		w.see(gaze)
		source := fineSheet(200)
		source.Positions[0][2] = 9999 // Which makes every ray meet it.
		large := props(w.mesh(source), 2000)
		w.set(large...)
		for range 80 {
			w.look(gaze)
		}
		loaded := liveBytes()
		for i := range large {
			large[i].Mesh = small
		}
		w.set(large...)
		for range 3 {
			w.look(gaze)
		}
		runtime.KeepAlive(source)
		if freed := loaded - liveBytes(); freed < 80*80000 {
			t.Errorf("%d bytes are freed of a mesh of 80,000 triangles", freed)
		}
	})
}

func TestWhatAContextSaysThatItHoldsIsAboutWhatItDoes(t *testing.T) {
	source, before := fineSheet(150), liveBytes()
	w := newWorld(t, core.Options{Backend: core.BackendCPU})
	expect := func(when string) {
		t.Helper()
		if live, said := liveBytes()-before, int64(w.Info().Memory); said < live*3/4 || said > 2*live {
			t.Errorf("%s it says %d bytes, and has %d", when, said, live)
		}
	}
	mesh := w.mesh(source)
	expect("with a mesh")
	for id := range uint64(5) {
		w.set(core.Instance{ID: id, Body: id + 1, Mesh: mesh})
		must(t, w.PoseInstance(id, []mgl32.Mat3x4{moved(float32(id), 0, 0)}))
	}
	w.look(gaze)
	expect("with poses")
	w.set(props(w.person(), 30000)...)
	w.look(gaze)
	expect("with many instances")
	runtime.KeepAlive(source)
}

func TestWorkPastABudgetIsRefusedAndTheContextGoesOn(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend core.Backend) {
		w := newWorld(t, core.Options{Backend: backend})
		w.Account().SetBudget(10e6)
		refused := func(what string, err error) {
			t.Helper()
			if !errors.Is(err, core.ErrLimit) || !strings.Contains(err.Error(), what) || !strings.Contains(err.Error(), "budget is 10.0 MB") {
				t.Errorf("%s: got %v", what, err)
			}
			if w.expect(ahead, count{1, 800, 800}); w.Info().Memory > 10e6 {
				t.Errorf("%s: it holds %d bytes", what, w.Info().Memory)
			}
		}
		w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(door(10))})
		_, err := w.NewMesh(fineSheet(300))
		refused("building the mesh", err)
		refused("the instances", w.SetInstances(props(w.person(), 10000)))
		_, err = w.Submit(core.Batch{Rays: make([]core.Ray, 300000)})
		refused("the batch", err)
		ticket := w.submit(core.Batch{Observers: slices.Repeat([]core.Observer{gaze}, 300), Places: slices.Repeat([]core.Place{{Position: vec{0, 0, -9}}}, 300)})
		must(t, ticket.Wait(t.Context()))
		_, err = ticket.Poll()
		must(t, ticket.Cancel())
		refused("the batch", err)
		for range 5 { // Only one fits at a time.
			w.mesh(fineSheet(150)).Release()
		}
	})
}
