package core_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

func TestDepthPairsFollowTheRuleExactly(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		justUnder := func(x float32) float32 { return math.Nextafter32(x, 0) }
		cases := []struct {
			environment, target float32
			visible, silhouette uint32
		}{
			{2, 1, 1, 1}, {1, 2, 0, 1}, {1, 1, 1, 1}, {justUnder(1), 1, 0, 1},
			{0, 1, 1, 1}, {-3, 1, 1, 1}, {justUnder(0.00001), 1, 1, 1}, {0.00001, 1, 0, 1},
			{1, 0, 0, 0}, {0, 0, 0, 0}, {1, justUnder(0.00001), 0, 0}, {1, 0.00001, 1, 1},
		}
		var batch core.Batch
		var want []count
		for i, c := range cases {
			batch.DepthPairs = append(batch.DepthPairs, core.DepthPair{Body: uint64(i), Environment: []float32{c.environment}, Target: []float32{c.target}})
			want = append(want, count{uint64(i), c.visible, c.silhouette})
		}
		expect(t, w.collect(w.submit(batch)), want...)
		expect(t, w.collect(w.submit(core.Batch{DepthPairs: []core.DepthPair{{Body: 4}}})), count{4, 0, 0})
	})
}

func TestDepthPairsOfAnySizeComeAfterTheObservers(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		w.set(core.Instance{Body: 9, Mesh: w.mesh(door(5))})
		batch := core.Batch{Observers: []core.Observer{ahead}, AmbientLight: 1}
		sizes := []int{1, 0, 341, 342, 0, 16384, 700_001, 0}
		for i, n := range sizes { // Of each three pixels, one shows, one is hidden and one is empty.
			batch.DepthPairs = append(batch.DepthPairs, core.DepthPair{
				Observer: 5, Body: uint64(i), Environment: slices.Repeat([]float32{2, 2, 2}, n), Target: slices.Repeat([]float32{1, 3, 0}, n),
			})
		}
		ticket := w.submit(batch)
		for _, pair := range batch.DepthPairs {
			clear(pair.Target)
		}
		sightings := w.collect(ticket)
		expect(t, sightings[:1], count{9, 800, 800})
		for i, n := range sizes {
			want := core.Sighting{Observer: 5, Body: uint64(i), VisibleSamples: uint32(n), SilhouetteSamples: uint32(2 * n)}
			if n > 0 {
				want.ViewFraction, want.VisibleFraction = 1.0/3, 0.5
			}
			if sightings[1+i] != want {
				t.Errorf("got %+v, want %+v", sightings[1+i], want)
			}
		}
	})
}

func TestAWrongCallNamesItsCauseAndChangesNothing(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	eachWorld(t, func(t *testing.T, w *world) {
		skinned := door(10)
		skinned.Joints, skinned.Weights = [][4]uint16{{2}, {2}, {2}, {2}}, [][4]float32{{1}, {1}, {1}, {1}}
		mesh, p := w.mesh(skinned), skinned.Positions
		w.set(core.Instance{ID: 1, Body: 1, Mesh: mesh}, core.Instance{ID: 2, Mesh: w.mesh(lowWall())})
		foreign := newWorld(t, core.Options{Backend: core.BackendCPU}).mesh(skinned)

		submit := func(b core.Batch) error { _, err := w.Submit(b); return err }
		observe := func(o core.Observer) error {
			o.Forward[2]--
			return submit(core.Batch{Observers: []core.Observer{ahead, o}})
		}
		depths := func(environment, target []float32) error {
			return submit(core.Batch{DepthPairs: []core.DepthPair{{Environment: environment, Target: target}}})
		}
		create := func(s core.MeshSource) error { _, err := w.NewMesh(s); return err }
		capsule := func(radius, height float32) error { _, err := w.NewCapsule(radius, height); return err }
		place := func(i core.Instance) error { return w.SetInstances([]core.Instance{{ID: 1, Body: 8, Mesh: mesh}, i}) }
		open := func(o core.Options) error { _, err := core.NewContext(o); return err }
		away := moved(0, 0, 99)

		for _, c := range []struct {
			err, kind error
			says      string
		}{
			{open(core.Options{Backend: 3}), core.ErrArgument, "options.backend is 3"},
			{open(core.Options{Axes: 4}), core.ErrArgument, "options.axes is 4"},
			{open(core.Options{Threads: -1}), core.ErrArgument, "options.threads is -1"},
			{open(core.Options{UnitsPerMeter: nan}), core.ErrArgument, "options.units_per_meter is NaN"},
			{observe(core.Observer{Forward: vec{0, 0, 1}}), core.ErrArgument, "observers[1].forward is zero"},
			{observe(core.Observer{Forward: vec{inf}}), core.ErrArgument, "observers[1].forward"},
			{observe(core.Observer{Up: vec{nan}}), core.ErrArgument, "observers[1].up"},
			{observe(core.Observer{Position: vec{nan}}), core.ErrArgument, "observers[1].position"},
			{observe(core.Observer{Position: vec{2e12}}), core.ErrLimit, "observers[1].position"},
			{observe(core.Observer{FovX: 3.49}), core.ErrArgument, "observers[1].fov_x is 3.49 radians (200 degrees)"},
			{observe(core.Observer{FovY: math.Pi}), core.ErrArgument, "observers[1].fov_y"},
			{observe(core.Observer{FovY: -1}), core.ErrArgument, "observers[1].fov_y is -1"},
			{observe(core.Observer{MinRange: nan}), core.ErrArgument, "observers[1].min_range"},
			{observe(core.Observer{MaxRange: inf}), core.ErrArgument, "observers[1].max_range"},
			{observe(core.Observer{Height: 4097}), core.ErrLimit, "observers[1].height is 4097; the limit is 4096"},
			{submit(core.Batch{Observers: make([]core.Observer, core.MaxObservers+1)}), core.ErrLimit, "count of observers"},
			{submit(core.Batch{Observers: slices.Repeat([]core.Observer{{Forward: vec{1}, Width: 4096, Height: 4096}}, 65)}), core.ErrLimit, "width x height"},
			{submit(core.Batch{Observers: slices.Repeat([]core.Observer{{Forward: vec{1}, RaysPerTarget: core.MaxRaysPerTarget}}, 1025)}), core.ErrLimit, "rays_per_target"},
			{submit(core.Batch{AmbientLight: nan}), core.ErrArgument, "ambient_light"},
			{depths([]float32{1}, []float32{1, 1}), core.ErrArgument, "depth_pairs[0].target has 2 pixels"},
			{depths([]float32{1, nan}, []float32{1, 1}), core.ErrArgument, "depth_pairs[0].environment[1] is NaN"},
			{create(core.MeshSource{Positions: p}), core.ErrArgument, "positions has 4 rows"},
			{create(core.MeshSource{Positions: p, Indices: []uint32{0, 1}}), core.ErrArgument, "indices has 2 rows"},
			{create(core.MeshSource{Positions: p, Indices: []uint32{0, 1, 4}}), core.ErrArgument, "indices[2] is 4, and there are 4"},
			{create(core.MeshSource{Positions: []vec{{}, {}, {inf}}}), core.ErrArgument, "positions[2]"},
			{create(core.MeshSource{Positions: p[:3], Joints: make([][4]uint16, 3)}), core.ErrArgument, "weights has 0"},
			{create(core.MeshSource{Positions: p[:3], Joints: make([][4]uint16, 3), Weights: [][4]float32{2: {-1}}}), core.ErrArgument, "weights[2]"},
			{capsule(0, 1), core.ErrArgument, "radius is 0"},
			{capsule(1, nan), core.ErrArgument, "height is NaN"},
			{capsule(1, 1.9), core.ErrArgument, "twice the radius"},
			{mesh.Deform(p[:3]), core.ErrArgument, "positions has 3 rows; the mesh has 4"},
			{mesh.Deform([]vec{3: {nan}}), core.ErrArgument, "positions[3]"},
			{place(core.Instance{}), core.ErrHandle, "instances[1].mesh"},
			{place(core.Instance{Mesh: foreign}), core.ErrHandle, "instances[1].mesh belongs to another context"},
			{place(core.Instance{Mesh: mesh, Transform: mgl32.Mat3x4{11: nan}}), core.ErrArgument, "instances[1].transform"},
			{w.PoseInstance(3, nil), core.ErrArgument, "no such instance"},
			{w.PoseInstance(2, []mgl32.Mat3x4{away}), core.ErrArgument, "no joints"},
			{w.PoseInstance(1, []mgl32.Mat3x4{away, away}), core.ErrArgument, "joint_transforms has 2 rows, and the mesh uses joint 2"},
			{w.PoseInstance(1, []mgl32.Mat3x4{away, {inf}, away}), core.ErrArgument, "joint_transforms[1]"},
		} {
			if !errors.Is(c.err, c.kind) || !strings.Contains(c.err.Error(), c.says) {
				t.Errorf("got %v; want %v, saying %q", c.err, c.kind, c.says)
			}
		}
		w.expect(ahead, count{1, 400, 800})
	})
}

func TestABatchThatTurnsOutTooLargeSaysSoAtItsPoll(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		mesh := w.mesh(panel(-64, -64, 64, 64, 5))
		for id := range uint64(300) {
			w.set(core.Instance{ID: id, Body: id + 1, Mesh: mesh})
		}
		ticket := w.submit(core.Batch{Observers: []core.Observer{{Forward: ahead.Forward, Width: 4096, Height: 4096}}})
		must(t, ticket.Wait(t.Context()))
		if _, err := ticket.Poll(); !errors.Is(err, core.ErrLimit) {
			t.Fatalf("got %v", err)
		}
		must(t, ticket.Cancel())
	})
}
