package cpu

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
	"seeway/internal/vector"
	"seeway/tools/walker"
)

// street has runners among loose walls, and adaptive eyes of every shape.
func street(s *stage, person *scene.Mesh) (batch plan.Batch) {
	s.size = 1
	for id := range uint64(6) {
		x, y, z := s.turn().Mul3(mgl32.Diag3(oneOf(s, mgl32.Vec3{1, 1, 1}, mgl32.Vec3{-1, 1.2, 0.8}))).Cols()
		s.scene.Set(&scene.Instance{ID: id, Mesh: person, Body: 1 + id%5, Layers: 1, Dimming: scene.Opaque, Weight: s.between(1, 2), Transform: mgl32.Mat3x4FromCols(x, y, z, s.within(2))})
		s.scene.Pose(id, walker.Pose(s.Float64()*7))
	}
	for id := range uint64(4) {
		var corners []mgl32.Vec3
		var indices []uint32
		for i, at := 0, s.within(3); i < 3*oneOf(s, 1, 10); i += 3 {
			corners, indices = append(corners, at.Add(s.within(1)), at.Add(s.within(1)), at.Add(s.within(1))), append(indices, uint32(i), uint32(i+1), uint32(i+2))
		}
		wall := s.place(corners, indices, false)
		wall.ID, wall.Layers, wall.Dimming = 10+id, 1, oneOf[uint32](s, scene.Opaque, scene.Opaque, scene.DimmingUnit)
		s.scene.Set(&wall)
	}
	for range 6 {
		eye := s.within(6)
		forward := s.within(2).Sub(eye).Normalize()
		right := forward.Cross(mgl32.Vec3{0, 1, 0}).Normalize()
		batch.Views = append(batch.Views, plan.View{
			Position: eye, Forward: forward, Right: right, Up: right.Cross(forward), Rays: oneOf[uint32](s, 8, 128, 256), Flags: plan.Adaptive, TargetLayers: 1,
			MinRange: oneOf[float32](s, plan.Nearest, 1), MaxRange: oneOf(s, plan.Farthest, eye.Len()), HalfFov: oneOf(s, mgl32.Vec4{-1, 0, 0, 1}, mgl32.Vec4{0.96, 0.28, 0.96, 0.28}),
		})
	}
	batch.Lights = []plan.Light{
		{Position: s.within(4), Direction: s.within(1).Normalize(), Range: 8, Cone: oneOf[float32](s, plan.EveryWay, 0), Intensity: 1},
		{Direction: s.within(1).Normalize(), Sun: 1, Intensity: 1},
		{Position: s.within(4), Direction: s.within(1).Normalize(), Range: 8, Intensity: 1, Falloff: plan.Falloff{
			Slope: 5, Window: s.between(0, 1), Bias: oneOf[float32](s, 0, 1), Scale: 1, Power: s.between(-2, 1), Rim: 1, RimPower: s.between(0.1, 5), RimSlope: 2,
		}},
	}
	batch.UnitsPerMeter = 1
	return batch
}

func TestEveryPathGivesAFigureTheBitsOfTheScalarKernels(t *testing.T) {
	w := walker.New(10)
	person := scene.NewMesh(append(bvh.NewPositions(len(w.Positions))[:0], w.Positions...), w.Indices, scene.Skin{Joints: w.Joints, Weights: w.Weights, JointCount: walker.Joints}, nil)
	partly, dimmed := 0, 0
	for seed := range stages(60, 600) {
		var want plan.Answers
		for _, path := range vector.Available() {
			s := &stage{Rand: rand.New(rand.NewPCG(seed, 4))}
			batch := street(s, person)
			batch.Path = path
			p := makePlan(t, scene.NewStage(path), &s.scene, batch)
			var got plan.Answers
			got.Reset(p)
			b := New(1, path)
			if _, err := b.Finish(t.Context(), p, &got, nil); err != nil {
				t.Fatal(err)
			}
			if path == vector.Scalar {
				want, dimmed = got, dimmed+len(b.samplers[0].inTheWay)
			}
			for i, e := range got.Estimates {
				if e != want.Estimates[i] || got.Points[i] != want.Points[i] {
					t.Fatalf("seed %d, %s, patch %d: got %+v at %v, want %+v at %v", seed, path, i, e, got.Points[i], want.Estimates[i], want.Points[i])
				}
				if path == vector.Scalar && e.Fraction > 0.05 && e.Fraction < 0.95 {
					partly++
				}
			}
		}
	}
	if partly < 300 || dimmed < 10 {
		t.Fatalf("only %d figures were partly hidden, and %d outfits were found in the way", partly, dimmed)
	}
}
