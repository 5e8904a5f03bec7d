package scene

import (
	"slices"
	"testing"

	"seeway/core/internal/bvh"
	"seeway/internal/vector"
	"seeway/tools/walker"
)

func newWalker(fineness int) (walker.Mesh, *Mesh) {
	w := walker.New(fineness)
	w.Positions = append(bvh.NewPositions(len(w.Positions))[:0], w.Positions...)
	return w, NewMesh(w.Positions, w.Indices, Skin{w.Joints, w.Weights, walker.Joints}, nil)
}

func TestEveryPathSkinsToTheSameBitsWithinTheSameBox(t *testing.T) {
	w, mesh := newWalker(27) // More than one call of a kernel.
	w.Weights[7] = [4]float32{}
	bounds := mesh.skin.bounds(w.Positions)
	for phase := range 7 {
		pose := walker.Pose(float64(phase))
		plain, want := w.Posed(pose), bvh.NewPositions(len(w.Positions))
		plain[7] = w.Positions[7]
		mesh.skin.apply(vector.Scalar, want, w.Positions, pose)
		scalar := skinByPath.For(vector.Scalar)
		box := bounds.posed(&scalar, pose)
		for i := range want {
			if want[i].Sub(plain[i]).Len() > 1e-6 || box.SquaredGap(&want[i]) > 0 {
				t.Fatalf("position %d is at %v; want %v, within %v", i, want[i], plain[i], box)
			}
		}
		for _, path := range vector.Available() {
			got, k := bvh.NewPositions(len(want)), skinByPath.For(path)
			if mesh.skin.apply(path, got, w.Positions, pose); !slices.Equal(got, want) || bounds.posed(&k, pose) != box {
				t.Fatalf("%s differs in pose %d", path, phase)
			}
		}
	}
}

func BenchmarkPose(b *testing.B) {
	w, mesh := newWalker(24)
	paths, pose, form := vector.Available(), walker.Pose(1), &Form{}
	stage := NewStage(paths[len(paths)-1])
	for b.Loop() {
		mesh.created.poseIn(form, pose, form, stage)
		form.Surface()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(w.Indices)/3), "ns/triangle")
}
