package gpu

import (
	"context"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
	"seeway/internal/shape"
)

func TestUploadsAreInProportionToWhatChanged(t *testing.T) {
	b, err := New()
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	positions, indices := shape.Capsule(0.3, 1.8, 0)
	skin := scene.Skin{Joints: make([][4]uint16, len(positions)), Weights: make([][4]float32, len(positions)), JointCount: 1}
	mesh, stage := scene.NewMesh(positions, indices, skin, nil), scene.NewStage()
	var world scene.Scene
	put := func(id uint64, z float32) {
		at := mgl32.Mat3x4{0: 1, 4: 1, 8: 1, 9: float32(id % 300), 10: float32(id / 300 * 2), 11: z}
		world.Set(id, scene.Instance{Mesh: mesh, Body: 1 + id, Layers: 1, Transform: at, Dimming: scene.Opaque, Weight: 1})
	}
	view := plan.View{
		Position: mgl32.Vec3{0, 1, -3}, Forward: mgl32.Vec3{0, 0, 1}, Right: mgl32.Vec3{0.01, 0, 0}, Up: mgl32.Vec3{0, 0.01, 0},
		MinRange: plan.Nearest, MaxRange: plan.Farthest, Width: 1, Height: 1, TargetLayers: 1,
	}
	frame := func() (bytes int) {
		before := b.pool.written
		p, err := plan.New(context.Background(), stage.Apply(world.Take()), plan.Batch{Views: []plan.View{view}})
		if err != nil {
			t.Fatal(err)
		}
		f, err := b.Start(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		if <-f.Landed; f.Tallies[0].Visible != 1 {
			t.Fatalf("got %+v", f.Tallies)
		}
		return b.pool.written - before
	}

	const still, instanceBytes, nodeBytes = 100_000, instanceRows * rowBytes, nodeRows * rowBytes
	for id := range uint64(still) {
		put(id, 0)
	}
	if bytes := frame(); bytes < still*instanceBytes {
		t.Fatalf("the level took %d bytes", bytes)
	}
	if bytes := frame(); bytes != 0 {
		t.Errorf("no change took %d bytes", bytes)
	}
	for _, moving := range []int{1, 10, 100} {
		for step := range 20 {
			for id := range uint64(moving) {
				put(id, float32(moving+step)/100)
			}
			// Each may have to be erased among the still, and has a row and at most a node among the moving.
			if bytes := frame(); bytes < moving*instanceBytes || bytes > moving*(2*instanceBytes+nodeBytes) {
				t.Fatalf("%d moving instances took %d bytes", moving, bytes)
			}
		}
	}

	unposed := frame()
	world.Pose(0, []mgl32.Mat3x4{{0: 1, 4: 1, 8: 1}})
	const bytesPerTriangle = 80
	if bytes := frame() - unposed; bytes < len(indices)*12 || bytes > len(indices)/3*bytesPerTriangle+100*(instanceBytes+nodeBytes) {
		t.Errorf("one pose of %d triangles took %d bytes", len(indices)/3, bytes)
	}
}
