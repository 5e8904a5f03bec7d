package gpu

import (
	"errors"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
	"seeway/internal/vector"
	"seeway/tools/walker"
)

// studio has an eye that looks along z at the person whose id is 0.
type studio struct {
	scene.Scene
	t       *testing.T
	backend *Backend
	stage   *scene.Stage
	person  *scene.Mesh
	lights  []plan.Light
}

func newStudio(t *testing.T) *studio {
	t.Helper()
	b, err := New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	w := walker.New(8)
	skin := scene.Skin{Joints: w.Joints, Weights: w.Weights, JointCount: walker.Joints}
	return &studio{t: t, backend: b, stage: scene.NewStage(vector.Scalar), person: scene.NewMesh(append(bvh.NewPositions(len(w.Positions))[:0], w.Positions...), w.Indices, skin, nil)}
}

func (s *studio) put(id uint64, x, y, z float32) {
	s.Set(&scene.Instance{ID: id, Mesh: s.person, Body: 1 + id, Layers: 1 + min(id, 1), Transform: mgl32.Mat3x4{0: 1, 4: 1, 8: 1, 9: x, y, z}, Dimming: scene.Opaque, Weight: 1})
}

// frame returns the flight of a batch, and the bytes that it uploads.
func (s *studio) frame() (*Flight, int) {
	s.t.Helper()
	batch := plan.Batch{Lights: s.lights, Views: []plan.View{{
		Position: mgl32.Vec3{0, 1.2, -3}, Forward: mgl32.Vec3{0, 0, 1}, Right: mgl32.Vec3{0.01, 0, 0}, Up: mgl32.Vec3{0, 0.01, 0},
		MinRange: plan.Nearest, MaxRange: plan.Farthest, Width: 1, Height: 1, TargetLayers: 1,
	}}}
	var reach plan.Reach
	var p plan.Plan
	var a plan.Answers
	reach.Set(&batch)
	s.stage.Release(math.MaxUint64)
	s.stage.Apply(s.Take())
	snapshot, err := s.stage.Snapshot(s.t.Context(), &reach)
	if err := errors.Join(err, p.Make(s.t.Context(), snapshot, batch)); err != nil {
		s.t.Fatal(err)
	}
	f, err := s.backend.Start(s.t.Context(), &p)
	if err != nil {
		s.t.Fatal(err)
	}
	<-f.Landed
	a.Reset(&p)
	if f.Fill(&a); a.Tallies[0].Visible != 1 || a.Tallies[0].Unfinished != 0 {
		s.t.Fatalf("got %+v", a.Tallies)
	}
	return f, len(f.bytes) + rowBytes*(len(f.pool.rows)+len(f.rigs.rows))
}

func TestUploadsAreInProportionToWhatChanged(t *testing.T) {
	s := newStudio(t)
	put := func(id uint64, z float32) { s.put(id, float32(id%300), float32(id/300*2), z) }
	const still, instanceBytes = 100_000, instanceRows * rowBytes
	for id := range uint64(still) {
		put(id, 0)
	}
	if _, bytes := s.frame(); bytes < still*instanceBytes {
		t.Fatalf("the level took %d bytes", bytes)
	}
	_, idle := s.frame()
	if idle > sectionCount*bindingBytes {
		t.Errorf("no change took %d bytes", idle)
	}
	for _, moving := range []int{1, 10, 100} {
		for step := range 20 {
			for id := range uint64(moving) {
				put(id, float32(moving+step)/100)
			}
			// At first each is also taken out of the still tree, along a path of about ten nodes.
			if _, bytes := s.frame(); bytes < moving*instanceBytes || bytes > idle+moving*instanceBytes*[2]int{20, 3}[step/10] {
				t.Fatalf("%d moving instances took %d bytes in step %d", moving, bytes, step)
			}
		}
	}
}

func TestABatchUploadsJointsAndPosesOnlyThoseThatARayCanMeet(t *testing.T) {
	s := newStudio(t)
	const crowd = 50
	s.put(0, 0, 0, 0)
	for id := range uint64(crowd) {
		s.put(1+id, 3+float32(id), 0, 0)
	}
	for step, want := range []int{1, 1, 4, 4} {
		for id := range uint64(1 + crowd) {
			s.Pose(id, walker.Pose(float64(step)))
		}
		if step == 2 { // Three stand between it and the target.
			s.lights = []plan.Light{{Position: mgl32.Vec3{5.5, 1, 0}, Range: 10, Cone: plan.EveryWay, Intensity: 1}}
		}
		f, bytes := s.frame()
		if len(f.poseRows) != want || step > 0 && bytes > sectionCount*bindingBytes+want*(48*walker.Joints+3*instanceRows*rowBytes) {
			t.Errorf("step %d posed %d in %d bytes; want %d", step, len(f.poseRows), bytes, want)
		}
	}
}

func TestWhatLeavesTheSceneLeavesThePool(t *testing.T) {
	s := newStudio(t)
	s.put(0, 0, 0, 0)
	most, w := 0, walker.New(8)
	for step := range 10 * graceBatches {
		mesh := scene.NewMesh(append(bvh.NewPositions(len(w.Positions))[:0], w.Positions...), w.Indices, scene.Skin{}, nil)
		s.Set(&scene.Instance{ID: uint64(1 + step), Mesh: mesh, Layers: 1, Transform: mgl32.Mat3x4{0: 1, 4: 1, 8: 1, 9: 5}})
		if step > 0 {
			s.Remove(uint64(step))
		}
		if s.frame(); step < 2*graceBatches {
			most = max(most, s.backend.mirror.pool.end)
		} else if end := s.backend.mirror.pool.end; end > most {
			t.Fatalf("the pool has grown from %d rows to %d", most, end)
		}
	}
}

func TestManyLightsSendNoPatchBack(t *testing.T) {
	s := newStudio(t)
	for id := range uint64(200) { // Each ray to a light has a crowd to get through.
		s.put(id, float32(id%20), 0, float32(id/20))
	}
	for i := range 2000 {
		s.lights = append(s.lights, plan.Light{Position: mgl32.Vec3{22, 1, float32(i) / 200}, Range: 100, Cone: plan.EveryWay, Intensity: 1})
	}
	s.frame() // It fails unless the GPU has finished the patch.
}
