package scene

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/shape"
)

func BenchmarkPose(b *testing.B) {
	positions, indices := shape.Capsule(0.3, 1.8, 0)
	skin := Skin{JointCount: 4}
	for range positions {
		skin.Joints, skin.Weights = append(skin.Joints, [4]uint16{0, 1, 2, 3}), append(skin.Weights, [4]float32{0.4, 0.3, 0.2, 0.1})
	}
	mesh, identity := NewMesh(positions, indices, skin, nil), mgl32.Mat3x4{0: 1, 4: 1, 8: 1}
	for b.Loop() {
		mesh.surface.Moved(mesh.posed([]mgl32.Mat3x4{identity, identity, identity, identity}))
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(indices)/3), "ns/triangle")
}
