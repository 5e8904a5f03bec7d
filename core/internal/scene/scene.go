// Package scene keeps meshes and instances, and gives each batch the scene as it was at its submit.
//
// The caller's thread only notes what changed, in a Scene. A submit takes those Edits, and a Stage
// later turns them into a Snapshot, on another thread and in the order of the tickets.
package scene

import "github.com/go-gl/mathgl/mgl32"

// Instance is a mesh placed in the scene, with its defaults filled in.
// A Scene replaces an Instance and never changes one.
type Instance struct {
	Mesh         *Mesh
	Body, Layers uint64
	Transform    mgl32.Mat3x4
	// Dimming is Opaque, or else -log2 of the transparency in units of 1 / DimmingUnit. A sum of
	// integers does not depend on the order in which a ray meets the instances.
	Dimming       uint32
	Weight, Light float32

	id   uint64
	pose *[]mgl32.Mat3x4 // Nil at rest. A pointer keeps instances comparable.
}

// The values of Instance.Dimming. A sum is cut off at Opaque.
const (
	DimmingUnit = 1 << 20
	Opaque      = 1 << 30
)

// ID is the host's name for the instance.
func (i *Instance) ID() uint64 { return i.id }

// plain reports whether counting its samples says all there is to say.
func (i *Instance) plain() bool {
	return i.Dimming == Opaque && i.Weight == 1 && i.Light == 0 && i.Mesh.surface.Cutout == nil
}

// Scene is the instances as the host last set them. The zero Scene is empty.
type Scene struct {
	instances map[uint64]*Instance
	edits     Edits
	posed     int
}

// PosedTriangles counts those of the instances that need a copy of their mesh: the posed, and the
// few whose transform is all but flat.
func (s *Scene) PosedTriangles() int { return s.posed }

// Len is the number of instances.
func (s *Scene) Len() int { return len(s.instances) }

// Mesh returns an instance's mesh, or nil if there is no such instance.
func (s *Scene) Mesh(id uint64) *Mesh {
	if instance := s.instances[id]; instance != nil {
		return instance.Mesh
	}
	return nil
}

// Set adds or replaces an instance, which keeps its pose while it keeps its mesh.
func (s *Scene) Set(id uint64, instance Instance) {
	instance.id = id
	if old := s.instances[id]; old != nil && old.Mesh == instance.Mesh {
		instance.pose = old.pose
		if instance == *old {
			return // Hosts that set everything in every frame still have still instances.
		}
	}
	s.replace(instance)
}

// Pose poses an instance that exists, and keeps the slice.
func (s *Scene) Pose(id uint64, joints []mgl32.Mat3x4) {
	instance := *s.instances[id]
	instance.pose = &joints
	s.replace(instance)
}

func (s *Scene) replace(instance Instance) {
	if s.instances == nil {
		s.instances = map[uint64]*Instance{}
	}
	old := s.instances[instance.id]
	s.posed += instance.ownTriangles() - old.ownTriangles()
	s.edits.note(instance.id, change{existed: old != nil, now: &instance})
	s.instances[instance.id] = &instance
}

// Remove removes an instance, if there is one.
func (s *Scene) Remove(id uint64) {
	if old := s.instances[id]; old != nil {
		s.posed -= old.ownTriangles()
		s.edits.note(id, change{existed: true})
		delete(s.instances, id)
	}
}

// Deform gives a mesh new positions, and keeps the slice.
func (s *Scene) Deform(mesh *Mesh, positions []mgl32.Vec3) { s.edits.deform(mesh, positions) }

// Take returns what has changed since the last Take.
func (s *Scene) Take() Edits {
	edits := s.edits
	s.edits = Edits{}
	return edits
}

// PutBack undoes the last Take.
func (s *Scene) PutBack(edits Edits) { s.edits = edits.Then(s.edits) }
