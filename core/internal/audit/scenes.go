package audit

// The self-test's scenes. Each has several rows of every kind, since a driver may misread all but the first.

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
	"seeway/internal/shape"
	"seeway/internal/vector"
)

func newMesh(positions []mgl32.Vec3, indices []uint32, skin scene.Skin, cutout *bvh.Cutout) *scene.Mesh {
	return scene.NewMesh(append(bvh.NewPositions(len(positions))[:0], positions...), indices, skin, cutout)
}

func panel(width, height float32, cutout *bvh.Cutout) *scene.Mesh {
	return newMesh([]mgl32.Vec3{{}, {width, 0, 0}, {width, height, 0}, {0, height, 0}}, []uint32{0, 1, 2, 0, 2, 3}, scene.Skin{}, cutout)
}

func solid(id uint64, mesh *scene.Mesh, body uint64, transform mgl32.Mat3x4) *scene.Instance {
	return &scene.Instance{ID: id, Mesh: mesh, Body: body, Layers: 1, Transform: transform, Dimming: scene.Opaque, Weight: 1}
}

// plainScene is two capsules behind a wall, and a wall that the eyes ignore.
func plainScene(world *scene.Scene) plan.Batch {
	positions, indices := shape.Capsule(0.3, 1.8, 0)
	capsule, wall := newMesh(positions, indices, scene.Skin{}, nil), panel(5, 1.1, nil)
	ignored := solid(3, wall, 0, turned(0.1, -2, 0.5, -3))
	ignored.Layers = 4
	for _, instance := range []*scene.Instance{solid(0, wall, 0, turned(0.3, -2.5, -0.3, -0.5)), solid(1, capsule, 1, turned(1, -1.7, 0, 0.4)), solid(2, capsule, 2, turned(2, 2.1, 0, 0.3)), ignored} {
		world.Set(instance)
	}
	return plan.Batch{
		Views:      []plan.View{view(-0.3, 0, 0), view(0.6, 0, 0)},
		DepthPairs: []plan.DepthPair{{Environment: []float32{2, 0, 1}, Target: []float32{1, 1, 2}}, {Environment: []float32{1, 1, 1, 1, 1}, Target: []float32{2, 2, 2, 2, 0}}},
		Path:       vector.Scalar,
	}
}

// fullScene adds two posed bodies, one with a shield, and a mask, glass, what only some rays meet, smoke, lights, places, rays and maps.
func fullScene(world *scene.Scene) plan.Batch {
	positions, indices := shape.Capsule(0.25, 1.7, 0)
	skin := scene.Skin{JointCount: 2}
	for _, p := range positions {
		bent := min(max(p[1]-0.4, 0), 0.5)
		skin.Joints, skin.Weights = append(skin.Joints, [4]uint16{0, 1}), append(skin.Weights, [4]float32{1 - bent, bent})
	}
	person := newMesh(positions, indices, skin, nil)
	mask := bvh.NewCutout([]mgl32.Vec2{{}, {2, 0}, {2, 3}, {0, 3}}, []uint8{255, 0, 0, 255, 255, 0}, 3)
	shield, glass := solid(6, panel(0.4, 0.6, nil), 3, turned(0.2, -0.3, 0.8, 0.5)), solid(8, panel(1.5, 2, nil), 0, turned(-0.2, 0.4, 0, -1.6))
	shield.Weight, shield.Light, glass.Dimming = 3, 0.4, scene.DimmingUnit
	awning, pane := solid(9, panel(1, 1, nil), 0, turned(0, 0.6, 0.9, -3)), solid(10, panel(0.8, 1, nil), 0, turned(0, -0.6, 0.9, -2.5))
	awning.Passes, pane.Passes = scene.PassesSight, scene.PassesLight
	pane.Layers = 8
	for _, instance := range []*scene.Instance{
		awning, pane, solid(4, person, 3, turned(0.5, 0.1, 0, 1.1)), solid(5, person, 4, turned(3, 0.5, 0, -0.2)), shield, solid(7, panel(1.2, 2, mask), 0, turned(0.1, -2, 0, -1.5)), glass,
	} {
		world.Set(instance)
	}
	world.Pose(4, []mgl32.Mat3x4{turned(0.1, 0, 0, 0), turned(1, 0.2, 0, 0)})
	world.Pose(5, []mgl32.Mat3x4{turned(-0.2, 0, 0, 0), turned(-1, 0, 0.1, 0)})
	up, rays := mgl32.Vec3{0, 1, 0}, make([]plan.Ray, 48)
	for i := range rays {
		x := float32(i)/12 - 2
		rays[i] = plan.Ray{Body: uint64(i % 5), IgnoredLayers: uint64(i & 4), From: mgl32.Vec3{x / 3, 1.23, -4.3}, To: mgl32.Vec3{x, 0.41 + float32(i%3)/2, 2.2}, Flags: uint32(i % 7 / 6)}
	}
	level := plan.Map{Layers: 1, Origin: mgl32.Vec3{-2.03, 0.77, -2.9}, ColumnStep: mgl32.Vec3{0.31, 0, 0.02}, RowStep: mgl32.Vec3{0, 0, 0.47}, Up: up, Columns: 13, Rows: 11}
	bumpy := level
	bumpy.Columns, bumpy.Rows, bumpy.First, bumpy.Heights = 4, 2, 13*11, []float32{0.1, 0.2, 9, 0.4, 9, 0.6, 0.7, 9}
	return plan.Batch{
		Casts: rays, CastBox: plan.BoxAround(rays), Maps: []plan.Map{level, bumpy},
		Views: []plan.View{view(-0.3, 0, 0), view(0.2, 200, 0), view(-0.1, 128, plan.Adaptive), view(0.7, 128, plan.Adaptive)},
		Smoke: []plan.Smoke{{Center: mgl32.Vec3{-1, 1.3, -2}, Radius: 0.8, Density: 0.5}, {Center: mgl32.Vec3{0.3, 1.5, -3}, Radius: 0.5, Density: 0.7}},
		Lights: []plan.Light{
			{Position: mgl32.Vec3{1, 1.2, -4}, Range: 12, Cone: plan.EveryWay, Intensity: 1},
			{Position: mgl32.Vec3{0, 5, 0}, Range: 9, Direction: up.Mul(-1), Cone: 0.9, Intensity: 0.7,
				Falloff: plan.Falloff{Slope: 5, Window: 0.5, Bias: 1, Scale: 0.2, Power: -1, Rim: 10, RimPower: 2, RimSlope: 3}},
			{Direction: mgl32.Vec3{0.6, 0, 0.8}, Sun: 1, Intensity: 0.5},
		},
		Places: []plan.Place{
			{Feet: mgl32.Vec3{-0.8, 0, 2}, Radius: 0.3, Up: up, Height: 1.8, Layers: 1},
			{Feet: mgl32.Vec3{1.2, 0, 1.5}, Radius: 0.2, Up: up, Height: 1.2, Layers: 1, Light: 0.2},
		},
		Path: vector.Scalar, UnitsPerMeter: 10, // So that a bent capsule's ellipsoids fit well enough.
	}
}

func turned(angle, x, y, z float32) mgl32.Mat3x4 {
	across, up, ahead := mgl32.Rotate3DY(angle).Mul3(mgl32.Rotate3DZ(angle / 7)).Cols()
	return mgl32.Mat3x4FromCols(across, up, ahead, mgl32.Vec3{x, y, z})
}

func view(x float32, rays, flags uint32) plan.View {
	const side = 48
	v := plan.View{
		Position: mgl32.Vec3{x, 1.37, -5.1}, Forward: mgl32.Vec3{0, 0, 1}, Right: mgl32.Vec3{1, 0, 0}, Up: mgl32.Vec3{0, 1, 0},
		MinRange: 0.1, MaxRange: 30, TargetLayers: 1, IgnoredLayers: 4, Rays: rays, Flags: flags,
		HalfFov: mgl32.Vec4{0.936, 0.352, 0.8, 0.6}, SolidAngle: 1,
	}
	if rays == 0 {
		v.Right[0], v.Up[1], v.Width, v.Height = 0.5/side, 0.3/side, side, side
	}
	v.ClearLayers = 8
	return v
}
