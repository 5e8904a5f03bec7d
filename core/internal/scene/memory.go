package scene

// What a scene takes of memory, in bytes.

import (
	"unsafe"

	"seeway/core/internal/bvh"
	"seeway/internal/fault"
	"seeway/internal/memory"
)

const (
	placing    = 1000 // An instance that arrives on the stage or starts to move, with its part of the trees.
	surveying  = 100  // A triangle, while a stand-in is made.
	rebuilding = 128  // A triangle, should its tree be worn out.

	standInKept = 48 << 10 // For each part.

	smallMesh = 1 << 16 // Triangles.
)

func bytesOf(s *bvh.Surface) int {
	return len(s.Nodes)*int(unsafe.Sizeof(bvh.Node{})) + len(s.Leaves)*int(unsafe.Sizeof(bvh.Leaf{}))
}

// ChargeTo counts a mesh on an account for as long as it lives, with so many bytes besides its tree. What is made of it
// later is charged there too.
func (m *Mesh) ChargeTo(account *memory.Account, copies int) {
	s := m.AsMade()
	m.account, m.bytes = account, copies+bytesOf(s)+4*(len(s.Items)+len(s.Indices))+len(s.UVs)*int(unsafe.Sizeof(bvh.LeafUVs{}))
	memory.HoldUntilCollected(account, &s.Nodes[0], m.bytes)
}

// Bytes is what it keeps.
func (m *Mesh) Bytes() int { return m.bytes }

// mustBorrow is for work that is begun deep within a batch, and ends that batch if it cannot be had. See fault.Abandon.
func (m *Mesh) mustBorrow(what string, bytes int) memory.Loan {
	loan, err := m.account.Borrow(what, bytes)
	fault.Abandon(err)
	return loan
}

// makingCost leaves out the new tree of a small mesh, should the old one be worn out, since any process has room for that.
func (f *Form) makingCost() (bytes int) {
	if f.mesh.triangles > smallMesh {
		bytes = rebuilding * f.mesh.triangles
	}
	if !f.recycle {
		bytes += bytesOf(f.topology)
	}
	return bytes
}

// Cost is what Apply and the next Snapshot take for some edits.
func (s *Stage) Cost(edits *Edits) (bytes int) {
	for i := range edits.rows {
		row := &edits.rows[i]
		if row.Mesh != nil && (int(row.slot) >= len(s.slots) || s.slots[row.slot] == nil || s.slots[row.slot].inMovers < 0) {
			bytes += placing
		}
	}
	for mesh := range edits.deformed {
		if mesh.current == mesh.created {
			bytes += placing * len(mesh.instances)
		}
	}
	return bytes
}

// EditsLacking returns how many rows have to be allocated for so many more edits.
func (s *Scene) EditsLacking(count int) int {
	return memory.Room(cap(s.edits.rows)).Lacks(min(len(s.edits.rows)+count, len(s.entries)+count))
}

// SlotsLacking is the same for so many more instances.
func (s *Scene) SlotsLacking(count int) int {
	return memory.Room(cap(s.entries)).Lacks(len(s.entries) + count - len(s.unused))
}

// Joints counts those of all the poses.
func (s *Scene) Joints() int { return s.joints }

// JointsLacking is how many more a pose of an instance makes. The instance exists.
func (s *Scene) JointsLacking(id uint64) int {
	e := &s.entries[s.slots[id]]
	return e.Mesh.Joints() - e.joints()
}

func (e *entry) joints() int {
	if e.posed {
		return e.Mesh.Joints()
	}
	return 0
}
