package scene

import (
	"maps"
	"slices"
)

// An instance is at rest once it has not changed for this many snapshots. Fewer would shuffle slow
// movers between the groups; more would leave stopped ones in the tree that every batch rebuilds.
const restingAfter = 8

// The groups of a snapshot.
const (
	Still = iota
	Moving
)

// Snapshot is a scene at one moment. It stays valid until its Stage is told to release it, but must
// not be read during an Apply.
type Snapshot struct {
	Groups [2]*Group
	// Retired lists the still instances that have since changed or gone. While Groups[Still] stays
	// the same, later snapshots only add to it.
	Retired []int

	serial uint64
}

// Holds reports whether an instance of one of the groups is part of this snapshot.
func (s *Snapshot) Holds(p *Placed) bool { return s.serial < p.retiredAt }

// Stage turns edits into snapshots, at a cost that follows what moves and not what stands still.
type Stage struct {
	latest      Snapshot
	placed      map[uint64]*Placed
	moving      map[uint64]*Placed
	stillByMesh map[*Mesh][]*Placed
	// waste counts the work spent on resting instances among the moving, and on retired ones among
	// the still. The still group is rebuilt once that would have paid for half of it, so a level that is
	// loaded into a small scene goes straight there.
	waste    int
	released bool
}

// NewStage returns the stage of an empty scene.
func NewStage() *Stage {
	return &Stage{
		latest: Snapshot{Groups: [2]*Group{newGroup(nil), newGroup(nil)}},
		placed: map[uint64]*Placed{},
		moving: map[uint64]*Placed{},
	}
}

// Release promises that no snapshot so far will be traced again. The next Apply then poses and
// deforms surfaces in place, which spares it fresh memory and the collector its garbage.
func (s *Stage) Release() { s.released = true }

// Apply uses up the edits, and returns the scene after them.
func (s *Stage) Apply(edits Edits) Snapshot {
	s.latest.serial++
	s.deform(&edits)
	for id, c := range edits.instances {
		s.replace(id, c.now)
	}
	s.released = false

	s.waste += len(s.latest.Retired)
	for _, p := range s.moving {
		if s.resting(p) {
			s.waste++
		}
	}
	settle := s.waste > 0 && 2*s.waste >= len(s.placed)
	if settle {
		s.settle()
	}
	if settle || len(edits.instances) > 0 {
		s.latest.Groups[Moving] = newGroup(slices.Collect(maps.Values(s.moving)))
	}
	return s.latest
}

// deform moves the deformed meshes, and adds their instances to the edits.
func (s *Stage) deform(edits *Edits) {
	touch := func(p *Placed) {
		if _, edited := edits.instances[p.id]; !edited && s.placed[p.id] == p {
			edits.note(p.id, change{existed: true, now: p.Instance})
		}
	}
	for mesh, positions := range edits.deformed {
		mesh.deform(positions, s.released)
		for _, p := range s.stillByMesh[mesh] {
			touch(p)
		}
	}
	for _, p := range s.moving {
		if _, deformed := edits.deformed[p.Mesh]; deformed {
			touch(p)
		}
	}
}

func (s *Stage) replace(id uint64, instance *Instance) {
	earlier := s.placed[id]
	if earlier != nil && earlier.stillIndex >= 0 {
		earlier.retiredAt = s.latest.serial
		s.latest.Retired = append(s.latest.Retired, earlier.stillIndex)
	}
	if instance == nil {
		delete(s.placed, id)
		delete(s.moving, id)
		return
	}
	p := place(instance, earlier, s.released)
	if earlier != nil {
		p.movedAt = s.latest.serial
	}
	s.placed[id], s.moving[id] = p, p
}

func (s *Stage) resting(p *Placed) bool {
	return p.movedAt == 0 || s.latest.serial-p.movedAt >= restingAfter
}

// settle rebuilds the still group from all that is at rest.
func (s *Stage) settle() {
	var still []*Placed
	s.moving, s.stillByMesh = map[uint64]*Placed{}, map[*Mesh][]*Placed{}
	for id, p := range s.placed {
		if s.resting(p) {
			still = append(still, p)
			s.stillByMesh[p.Mesh] = append(s.stillByMesh[p.Mesh], p)
		} else {
			s.moving[id] = p
		}
	}
	group := newGroup(still)
	for i, p := range group.Instances {
		p.stillIndex = i
	}
	s.latest.Groups[Still], s.latest.Retired, s.waste = group, nil, 0
}
