package scene

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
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
