package core_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

func square(x, y, side float32) []mgl32.Vec2 {
	return []mgl32.Vec2{{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}}
}

func TestIn2DTheShareThatShowsIsThatOfTheAngle(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend core.Backend) {
		w := newWorld(t, core.Options{Backend: backend, Axes: core.ZUpRightHanded, UnitsPerMeter: 40})
		outlines := func(points []mgl32.Vec2, outline core.Outline) *core.Mesh {
			outline.PointCount = uint32(len(points))
			mesh, err := w.NewOutlines(points, []core.Outline{outline})
			must(t, err)
			return mesh
		}
		for _, distance := range []float32{60, 300, 2000} {
			w.set(core.Instance{ID: 1, Body: 1, Mesh: outlines([]mgl32.Vec2{{distance, 0}}, core.Outline{Radius: 12})})
			half := math.Asin(12 / float64(distance))
			for _, share := range []float64{0, 0.25, 0.5, 0.9, 1} {
				tip := mgl32.Vec2{distance / 2, distance / 2 * float32(math.Tan(1.01*half*(2*share-1)))}
				w.set(core.Instance{ID: 2, Mesh: outlines([]mgl32.Vec2{tip, {tip[0], 999}, {999, 999}}, core.Outline{Flags: core.OutlineOpen})})
				for _, adaptive := range []bool{false, true} {
					seen := append(w.look(core.Observer{Forward: vec{1, 0, 0}, FovY: math.Pi, RaysPerTarget: 512, Adaptive: adaptive}), core.Sighting{})[0]
					w.about("the share", seen.VisibleFraction, share, 0.05)
				}
			}
		}
	})
}

func TestTilesShareNoWallWhicheverWayTheyWind(t *testing.T) {
	w := newWorld(t, core.Options{Backend: core.BackendCPU})
	other := square(1, 0, 1)
	other[1], other[3] = other[3], other[1]
	mesh, err := w.NewOutlines(append(square(0, 0, 1), other...), []core.Outline{{PointCount: 4}, {FirstPoint: 4, PointCount: 4}, {PointCount: 4}})
	must(t, err)
	w.set(core.Instance{Mesh: mesh})
	for i, hit := range w.ask(core.Batch{Rays: []core.Ray{{From: vec{0.5, 0, 0.5}, To: vec{9, 0, 0.5}}, {From: vec{-1.5, 0.8, 0.5}, To: vec{9, 0.8, 0.5}}}}).Hits {
		if !hit.Blocked || !near(hit.Distance, 1.5, 1e-5) {
			t.Errorf("ray %d: got %+v", i, hit)
		}
	}
}

func TestARoundedLineIsACapsule(t *testing.T) {
	w := newWorld(t, core.Options{Backend: core.BackendCPU})
	mesh, err := w.NewOutlines([]mgl32.Vec2{{-2, -2}, {2, 2}}, []core.Outline{{PointCount: 2, Radius: 1}})
	must(t, err)
	w.set(core.Instance{Mesh: mesh})
	hits := w.ask(core.Batch{Rays: []core.Ray{{To: vec{9, 0, 9}}, {To: vec{-9, 0, -9}}, {To: vec{9, 0, -9}}}}).Hits
	for i, want := range []float64{1 + math.Sqrt(8), 1 + math.Sqrt(8), 1} {
		w.about("the distance", hits[i].Distance, want, 0.005)
	}
}

func TestIn2DAWallHidesAMapFromAnEyeAtTheOrigin(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		mesh, err := w.NewOutlines([]mgl32.Vec2{{4, -9}, {4, 9}}, []core.Outline{{PointCount: 2}})
		must(t, err)
		w.set(core.Instance{Mesh: mesh})
		eye := core.Observer{Forward: vec{1, 0, 0}, FovY: math.Pi, RaysPerTarget: 1}
		row := core.Map{Origin: vec{1, 0, 0}, ColumnStep: vec{2, 0, 0}, RowStep: vec{0, 0, 0.5}, Columns: 4, Rows: 1}
		if cells := w.ask(core.Batch{Observers: []core.Observer{eye}, Maps: []core.Map{row}}).Cells; !slices.Equal(cells, []uint8{255, 255, 0, 0}) {
			t.Errorf("got %v", cells)
		}
	})
}
