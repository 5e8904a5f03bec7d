package core_test

import (
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"seeway/core"
)

func TestCancelledRaysMapsAndConesLeaveNothingInTheNextBatch(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		d := newDice(1)
		c := newClutter(w, d, vec{}, 80)
		random := func(size int) core.Batch {
			batch := core.Batch{Smoke: c.smoke, MapsOnly: true}
			for range size {
				o := randomScout(d, vec{})
				o.MaxRange = 12
				batch.Observers, batch.Cones = append(batch.Observers, o), append(batch.Cones, core.Cone{Observer: o, Depth: 1, MinVisibility: 0.3})
				batch.Maps = append(batch.Maps, core.Map{Origin: d.within(1).Add(vec{-12, 0, -12}), ColumnStep: vec{0.6, 0, 0}, RowStep: vec{0, 0, 0.6}, Columns: 40, Rows: 40})
			}
			for range 300 * size {
				batch.Rays = append(batch.Rays, core.Ray{From: d.within(12), To: d.within(12)})
			}
			return batch
		}
		short, long := random(2), random(6)
		want := w.ask(short)
		for round := range 20 {
			ticket := w.submit(long)
			time.Sleep(time.Duration(round*round) * 20 * time.Microsecond)
			must(t, ticket.Cancel())
			got := w.ask(short)
			if !slices.Equal(got.Hits, want.Hits) || !slices.Equal(got.Cells, want.Cells) || !reflect.DeepEqual(got.Cones, want.Cones) {
				t.Fatalf("round %d has other answers", round)
			}
			got.Recycle()
		}
	})
}

// Sizes that keep doubling make the deepest trees, of instances and of triangles.
func TestRaysAndMapsGoThroughTheDeepestTrees(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		var panes core.MeshSource
		var instances []core.Instance
		for i := range 150 {
			size := float32(math.Exp2(-float64(i) / 2))
			panes.Positions = append(panes.Positions, vec{-size, -size, -size}, vec{size, -size, -size}, vec{0, size, -size})
		}
		mesh := w.mesh(panes)
		for i := range 70 {
			size := float32(math.Exp2(float64(i)/2 - 10))
			instances = append(instances, core.Instance{ID: uint64(i), Mesh: mesh, Transform: boxAt(vec{}, vec{size, size, size})})
		}
		w.set(instances...)
		eye := core.Observer{Position: vec{0.01, 0.02, 1}, Forward: vec{0, 0, -1}, FovX: 7, FovY: 4, RaysPerTarget: 1}
		line := core.Map{Origin: vec{0.01, 0.02, -9}, ColumnStep: vec{0, 0, 9.5}, RowStep: vec{0, 1, 0}, Columns: 2, Rows: 1}
		got := w.ask(core.Batch{Observers: []core.Observer{eye}, Maps: []core.Map{line}, Rays: []core.Ray{{From: eye.Position, To: line.Origin}}})
		if !slices.Equal(got.Cells, []uint8{0, 255}) || !got.Hits[0].Blocked || !near(got.Hits[0].Distance, 1.05, 0.05) {
			t.Errorf("got %v and %+v", got.Cells, got.Hits)
		}
	})
}
