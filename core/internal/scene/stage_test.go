package scene

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
)

var triangle = NewMesh([]mgl32.Vec3{{}, {1, 0, 0}, {0, 1, 0}}, []uint32{0, 1, 2}, Skin{}, nil)

func at(x int) Instance {
	return Instance{Mesh: triangle, Layers: 1, Transform: mgl32.Mat3x4{0: 1, 4: 1, 8: 1, 9: float32(x)}}
}

func TestAFrameRebuildsOnlyWhatMovesEvenIfTheHostSetsEverything(t *testing.T) {
	var s Scene
	stage := NewStage()
	frame := func(shift int) Snapshot {
		for id := range 1000 {
			s.Set(uint64(id), at(id))
		}
		s.Set(1000, at(shift))
		return stage.Apply(s.Take())
	}
	s.Set(1000, at(-1))
	stage.Apply(s.Take())
	still := frame(0).Groups[Still]
	if len(still.Instances) != 1000 {
		t.Fatalf("%d of a new level's 1000 instances are still", len(still.Instances))
	}
	for shift := 1; shift < 100; shift++ {
		if groups := frame(shift).Groups; groups[Still] != still || len(groups[Moving].Instances) != 1 {
			t.Fatalf("frame %d rebuilt the still group, or has %d moving", shift, len(groups[Moving].Instances))
		}
	}
	for range 1000 {
		stage.Apply(s.Take())
	}
	if last := stage.Apply(s.Take()); len(last.Groups[Still].Instances) != 1001 || len(last.Groups[Moving].Instances)+len(last.Retired) != 0 {
		t.Fatal("the instance that stopped did not come to rest")
	}
}

func TestInstancesThatComeAndGoBetweenBatchesLeaveNoEdits(t *testing.T) {
	var s Scene
	for id := range uint64(100) {
		s.Set(id, at(0))
		s.PutBack(s.Take())
		s.Remove(id)
	}
	if edits := s.Take(); len(edits.instances) != 0 {
		t.Fatalf("%d edits", len(edits.instances))
	}
}

func TestOnlyAReleasedSnapshotLendsItsMemoryToTheNextPoseOrDeformation(t *testing.T) {
	corners := func(x float32) []mgl32.Vec3 { return []mgl32.Vec3{{x, 0, 0}, {x, 1, 0}, {x, 0, 1}} }
	skin := Skin{Joints: make([][4]uint16, 3), Weights: [][4]float32{{1}, {1}, {1}}, JointCount: 1}
	mesh := NewMesh(corners(0), []uint32{0, 1, 2}, skin, nil)
	var s Scene
	stage := NewStage()
	// Instance 0 is at rest at x, and 1 is posed 100 beyond it.
	frame := func(x float32) (leaves [2]*bvh.Leaf) {
		for id := range uint64(2) {
			s.Set(id, Instance{Mesh: mesh, Layers: 1, Transform: at(0).Transform})
		}
		s.Deform(mesh, corners(x))
		s.Pose(1, []mgl32.Mat3x4{at(100).Transform})
		stage.Apply(s.Take())
		return [2]*bvh.Leaf{&stage.placed[0].Surface.Leaves[0], &stage.placed[1].Surface.Leaves[0]}
	}
	expect := func(leaves [2]*bvh.Leaf, x float32) {
		t.Helper()
		if got := [2]float32{leaves[0][0][0][0], leaves[1][0][0][0]}; got != [2]float32{x, x + 100} {
			t.Fatalf("the instances of frame %v are at %v", x, got)
		}
	}
	first := frame(1)
	stage.Release()
	second := frame(2)
	third := frame(3)
	expect(second, 2)
	expect(third, 3)
	if second != first {
		t.Fatal("the frame after a release took new memory")
	}
}
