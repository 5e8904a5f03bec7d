// Package scene keeps meshes and instances, and gives each batch the scene as it was at its submit.
//
// The caller's thread only notes what changed, in a Scene. A submit takes those Edits, and a Stage
// later turns them into a Snapshot, on another thread and in the order of the tickets.
package scene

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core/internal/bvh"
)

// Instance is a mesh placed in the scene, with its defaults filled in.
type Instance struct {
	ID           uint64
	Mesh         *Mesh
	Body, Layers uint64
	Transform    mgl32.Mat3x4
	// Dimming is Opaque, or else -log2 of the transparency in units of 1 / DimmingUnit. A sum of
	// integers does not depend on the order in which a ray meets the instances.
	Dimming       uint32
	Weight, Light float32
	Passes        uint32 // The kinds of ray that it is no obstacle to.
}

// The bits of Instance.Passes.
const (
	PassesLight = 1 << iota
	PassesSight
)

// The values of Instance.Dimming. A sum is cut off at Opaque.
const (
	DimmingUnit = 1 << 20
	Opaque      = 1 << 30
)

// plain reports whether counting its samples says all there is to say.
func (i *Instance) plain() bool {
	return i.Dimming == Opaque && i.Weight == 1 && i.Light == 0 && i.Passes&PassesSight == 0 && i.Mesh.Cutout() == nil
}

// Scene is the instances as the host last set them. The zero Scene is empty.
// Each has a slot, a small number by which the Stage knows it.
type Scene struct {
	slots         map[uint64]int32
	entries       []entry // By slot.
	unused        []int32
	edits         Edits
	spare         Edits
	posed, joints int
}

type entry struct {
	Instance       // Its Mesh is nil in a slot that is unused.
	edit     int32 // Its row in the edits, if that row is for this slot.
	posed    bool
	flat     flatness
}

// ownTriangles is the size of the copy of its mesh that an instance may need.
func (e *entry) ownTriangles() int {
	if e.flat == nearlyFlat || e.posed && e.flat != flatness(everyAxis) {
		return e.Mesh.triangles
	}
	return 0
}

// count adds an entry to the sums, or takes it out.
func (s *Scene) count(e *entry, sign int) {
	s.posed, s.joints = s.posed+sign*e.ownTriangles(), s.joints+sign*e.joints()
}

// PosedTriangles counts those of the instances that may need a copy of their mesh: the posed, and the
// few whose transform is all but flat.
func (s *Scene) PosedTriangles() int { return s.posed }

// Len is the number of instances.
func (s *Scene) Len() int { return len(s.slots) }

// Mesh returns an instance's mesh, or nil if there is no such instance.
func (s *Scene) Mesh(id uint64) *Mesh {
	if slot, ok := s.slots[id]; ok {
		return s.entries[slot].Mesh
	}
	return nil
}

// Bounds returns a box around an instance at rest, and false if there is none with the id.
func (s *Scene) Bounds(id uint64) (box bvh.Box, found bool) {
	slot, found := s.slots[id]
	if !found {
		return box, false
	}
	e, box := &s.entries[slot], bvh.NoBox()
	ends := [2]mgl32.Vec3{e.Mesh.created.box.Min, e.Mesh.created.box.Max}
	for corner := range 8 {
		point := e.Transform.Mul4x1(mgl32.Vec4{ends[corner&1][0], ends[corner>>1&1][1], ends[corner>>2][2], 1})
		box.AddPoint(&point)
	}
	return box, true
}

// Set adds or replaces an instance, which keeps its pose while it keeps its mesh.
func (s *Scene) Set(instance *Instance) {
	slot, ok := s.slots[instance.ID]
	if !ok {
		slot = s.newSlot(instance.ID)
	}
	e := &s.entries[slot]
	if e.Instance == *instance {
		return // Hosts that set everything in every frame still have still instances.
	}
	s.count(e, -1)
	row := s.editOf(slot)
	if e.Mesh != instance.Mesh {
		e.posed, row.change = false, toRest
	}
	var linear mgl64.Mat3
	e.Instance, row.Instance, e.flat = *instance, *instance, instance.flatness(&linear)
	s.count(e, 1)
}

func (s *Scene) newSlot(id uint64) (slot int32) {
	if last := len(s.unused) - 1; last >= 0 {
		slot, s.unused = s.unused[last], s.unused[:last]
	} else {
		slot, s.entries = int32(len(s.entries)), append(s.entries, entry{})
	}
	if s.slots == nil {
		s.slots = map[uint64]int32{}
	}
	s.slots[id] = slot
	return slot
}

var identity = mgl32.Mat3x4{0: 1, 4: 1, 8: 1}

// Pose poses an instance that exists, with a copy of the joints that its mesh uses. Zeros are the identity.
func (s *Scene) Pose(id uint64, joints []mgl32.Mat3x4) {
	slot := s.slots[id]
	e, row := &s.entries[slot], s.editOf(slot)
	s.count(e, -1)
	e.posed, row.change, row.pose = true, toPose, append(row.pose[:0], joints[:e.Mesh.Joints()]...)
	s.count(e, 1)
	for i := range row.pose {
		if joint := &row.pose[i]; joint[0] == 0 && *joint == (mgl32.Mat3x4{}) {
			*joint = identity
		}
	}
}

// Remove removes an instance, if there is one.
func (s *Scene) Remove(id uint64) {
	slot, ok := s.slots[id]
	if !ok {
		return
	}
	e, row := &s.entries[slot], s.editOf(slot)
	s.count(e, -1)
	*e, row.Instance, row.change = entry{edit: e.edit}, Instance{}, toRest
	s.unused = append(s.unused, slot)
	delete(s.slots, id)
}

// editOf returns the row that has the last word on a slot.
func (s *Scene) editOf(slot int32) *edit {
	e := &s.entries[slot]
	if int(e.edit) >= len(s.edits.rows) || s.edits.rows[e.edit].slot != slot {
		e.edit = int32(len(s.edits.rows))
		s.edits.add(slot).Instance = e.Instance
	}
	return &s.edits.rows[e.edit]
}

// Deform gives a mesh new positions from bvh.NewPositions, and keeps the slice.
func (s *Scene) Deform(mesh *Mesh, positions []mgl32.Vec3) { s.edits.deform(mesh, positions) }

// Take returns what has changed since the last Take.
func (s *Scene) Take() Edits {
	edits := s.edits
	s.edits, s.spare = s.spare, Edits{}
	return edits
}

// PutBack undoes the last Take.
func (s *Scene) PutBack(edits Edits) {
	s.edits = edits.Then(s.edits)
	for i := range s.edits.rows {
		s.entries[s.edits.rows[i].slot].edit = int32(i)
	}
}

// Recycle takes back the memory of edits that a Stage has applied.
func (s *Scene) Recycle(edits Edits) {
	const leastKept = 1024 // Rows. Those of a level's load are not kept for the few of a frame.
	if cap(edits.rows) <= max(4*len(edits.rows), leastKept) {
		s.spare = Edits{rows: edits.rows[:0]}
	}
}
