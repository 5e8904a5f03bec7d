package scene

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/internal/vector"
)

func corners(x float32) []mgl32.Vec3 {
	return append(bvh.NewPositions(3)[:0], mgl32.Vec3{x, 0, 0}, mgl32.Vec3{x, 1, 0}, mgl32.Vec3{x, 0, 1})
}

func newTriangle() *Mesh {
	return NewMesh(corners(0), []uint32{0, 1, 2}, Skin{Joints: make([][4]uint16, 3), Weights: [][4]float32{{1}, {1}, {1}}, JointCount: 1}, nil)
}

func along(x int) mgl32.Mat3x4 { return mgl32.Mat3x4{0: 1, 4: 1, 8: 1, 9: float32(x)} }

// rig is a scene of triangles, whose batches reach up to a place along x.
type rig struct {
	Scene
	stage *Stage
	mesh  *Mesh
	reach float32
}

func newRig() *rig {
	return &rig{stage: NewStage(vector.Scalar), mesh: newTriangle(), reach: math.MaxFloat32}
}

func (r *rig) Touches(box *bvh.Box) bool { return box.Min[0] <= r.reach }
func (r *rig) TargetLayers() uint64      { return 1 }

func (r *rig) put(id, x int, body uint64) {
	r.Set(&Instance{ID: uint64(id), Mesh: r.mesh, Body: body, Layers: 1, Transform: along(x)})
}

func (r *rig) frame(t *testing.T, release bool) Snapshot {
	t.Helper()
	if release {
		r.stage.Release(math.MaxUint64)
	}
	r.stage.Apply(r.Take())
	snapshot, err := r.stage.Snapshot(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

func (s *Snapshot) ids(group int) (ids []uint64) {
	s.Groups[group].Tree.Walk(func(bvh.Box) bool { return true }, func(leaf int) {
		if p := s.Groups[group].Instances[leaf]; s.Holds(p) {
			ids = append(ids, p.ID)
		}
	})
	slices.Sort(ids)
	return ids
}

func TestAFrameRebuildsOnlyWhatMovesEvenIfTheHostSetsEverything(t *testing.T) {
	r := newRig()
	for shift := range 100 {
		for id := range 1000 {
			r.put(id, id, 0)
		}
		r.put(1000, shift, 0)
		s := r.frame(t, true)
		nodes, leaves := s.TakeStillChanges()
		if shift > 2 && (len(nodes)+len(leaves) > 0 || len(s.ids(Still)) != 1000 || !slices.Equal(s.ids(Moving), []uint64{1000})) {
			t.Fatalf("frame %d changed %d still nodes, and has %d still and %d moving", shift, len(nodes), len(s.ids(Still)), len(s.ids(Moving)))
		}
	}
	for range restingAfter {
		r.frame(t, true)
	}
	if last := r.frame(t, true); len(last.ids(Still)) != 1001 || len(last.Groups[Moving].Instances) != 0 {
		t.Fatal("the instance that stopped did not come to rest")
	}
}

func TestATileThatStreamsInIsThereAtOnceAndJoinsTheStillTreeOverManyFrames(t *testing.T) {
	const level, tile = 20_000, 5000
	r := newRig()
	for id := range level + tile {
		if r.put(id, id, 0); id == level-1 {
			first := r.frame(t, true)
			first.TakeStillChanges()
		}
	}
	for frame, moving := 0, tile; moving > 0; frame++ {
		s := r.frame(t, true)
		_, leaves := s.TakeStillChanges()
		if moving = len(s.Groups[Moving].Instances); len(leaves) > tile/50 || frame > tile/leastUpkeep || frame%20 == 0 && len(s.ids(Still))+moving != level+tile {
			t.Fatalf("frame %d added %d to the still tree, and left %d", frame, len(leaves), moving)
		}
	}
}

func TestAMoverOutOfReachIsLeftOutUnlessItsBodyIsWithin(t *testing.T) {
	r := newRig()
	r.reach = 10
	for step := range 3 {
		r.put(1, step, 1)
		r.put(2, 100+step, 1)
		r.put(3, 100+step, 2)
		r.put(4, 100+step, 0)
		r.put(5, step, 0)
		if s := r.frame(t, true); step > 0 && !slices.Equal(s.ids(Moving), []uint64{1, 2, 5}) {
			t.Fatalf("got %v", s.ids(Moving))
		}
	}
}

func TestInstancesThatComeAndGoBetweenBatchesShareOneEdit(t *testing.T) {
	r := newRig()
	for id := range 100 {
		r.put(id, 0, 0)
		r.PutBack(r.Take())
		r.Remove(uint64(id))
	}
	if edits := r.Take(); len(edits.rows) > 1 {
		t.Fatalf("%d edits", len(edits.rows))
	}
}

func TestOnlyAReleasedSnapshotLendsItsMemoryToTheNextPoseOrDeformation(t *testing.T) {
	r := newRig()
	// Instance 0 is at rest at x, and 1 is posed 100 beyond it.
	frame := func(x float32, release bool) (leaves [2]*bvh.Leaf) {
		r.put(0, 0, 0)
		r.put(1, 0, 0)
		r.Deform(r.mesh, corners(x))
		r.Pose(1, []mgl32.Mat3x4{along(100)})
		r.frame(t, release)
		if r.stage.slots[1].IsMade() {
			t.Fatal("the pose was skinned before anything asked for it")
		}
		return [2]*bvh.Leaf{&r.stage.slots[0].Surface().Leaves[0], &r.stage.slots[1].Surface().Leaves[0]}
	}
	expect := func(leaves [2]*bvh.Leaf, x float32) {
		t.Helper()
		if got := [2]float32{leaves[0][0][0][0], leaves[1][0][0][0]}; got != [2]float32{x, x + 100} {
			t.Fatalf("the instances of frame %v are at %v", x, got)
		}
	}
	first, second, third := frame(1, true), frame(2, true), frame(3, false)
	expect(second, 2)
	expect(third, 3)
	if second != first {
		t.Fatal("the frame after a release took new memory")
	}
}
