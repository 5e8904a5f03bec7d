package scene

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/internal/memory"
	"seeway/internal/vector"
)

// Stage turns edits into snapshots, at a cost that follows what moves within reach of a batch.
type Stage struct {
	path    vector.Path
	kernels skinKernels
	serial  uint64 // Of the snapshot that is being made.
	oldest  uint64 // No earlier snapshot is in use.

	slots      []*Placed
	bodies     map[uint64]*Body
	notPlain   int    // Instances that are not plain.
	unused     int    // The bytes of the meshes that have lost their last instance,
	unusedFrom uint64 // in this snapshot at the latest.

	still            *stillGroup
	movers           []mover
	arrived, waiting int // Movers that are new since the last snapshot, and those that were at rest in it.

	moving  *movingGroup
	reached []*Placed
}

// mover is what a batch reads of an instance that is not still, even if it is far away.
type mover struct {
	*Placed
	box       bvh.Box
	restsFrom uint64 // The first snapshot in which it may join the still.
	shownAt   uint64 // The last snapshot that had it in its moving group.
}

type movingGroup struct {
	Group
	tree, targets bvh.Midpoint
	targetLayers  uint64
}

// NewStage returns the stage of an empty scene.
func NewStage(path vector.Path) *Stage {
	return &Stage{path: path, kernels: skinByPath.For(path), bodies: map[uint64]*Body{}, still: newStillGroup(nil)}
}

// Release promises that no snapshot before the one with a serial will be traced again. What only those
// held is then written over, which spares the next snapshots fresh memory and the collector its garbage.
func (s *Stage) Release(serial uint64) { s.oldest = min(serial, s.serial+1) }

// released reports whether no earlier snapshot is in use.
func (s *Stage) released() bool { return s.oldest >= s.serial }

// Apply starts the next snapshot. It uses up the edits, which may then be recycled.
func (s *Stage) Apply(edits Edits) {
	s.serial++
	for mesh, positions := range edits.deformed {
		s.deform(mesh, positions)
		for _, p := range mesh.instances {
			p = s.toMoving(p)
			s.update(p, p.Pose())
		}
	}
	for i := range edits.rows {
		row := &edits.rows[i]
		s.edit(row)
		row.Mesh = nil
	}
}

func (s *Stage) edit(row *edit) {
	if need := int(row.slot) + 1 - len(s.slots); need > 0 {
		s.slots = append(s.slots, make([]*Placed, need)...)
	}
	isNew := s.slots[row.slot] == nil
	p := s.set(row.slot, &row.Instance)
	if p == nil {
		return
	}
	switch row.change {
	case samePose:
		s.update(p, nil)
	case toRest:
		p.posed = nil
		s.update(p, nil)
	case toPose:
		var spare []mgl32.Mat3x4
		if s.released() {
			spare = p.Pose()
		}
		s.update(p, row.pose)
		row.pose = spare
	}
	if isNew && p.posed == nil { // Most are scenery, so they may join the still at once.
		s.movers[p.inMovers].restsFrom = s.serial
		s.arrived++
	}
}

// set puts an instance in a slot, as a mover. It returns nil if that has no mesh, and is gone.
func (s *Stage) set(slot int32, instance *Instance) *Placed {
	p, joins := s.slots[slot], true
	if p != nil {
		if p = s.toMoving(p); !p.plain() {
			s.notPlain--
		}
		if joins = instance.Mesh != p.Mesh || instance.Body != p.Body || instance.ID != p.ID; joins {
			s.leave(p)
		}
	}
	switch {
	case instance.Mesh == nil:
		if s.slots[slot] = nil; p != nil {
			s.dropMover(p)
		}
		return nil
	case p == nil:
		p = &Placed{until: never, listIndices: listIndices{slot: slot}}
		s.slots[slot] = p
		s.addMover(p)
	case instance.Mesh != p.Mesh:
		p.posed = nil
	}
	if p.Instance = *instance; joins {
		s.join(p)
	}
	if !p.plain() {
		s.notPlain++
	}
	return p
}

// update follows a change to a mover. Unless pose is nil, it gets that pose.
func (s *Stage) update(p *Placed, pose []mgl32.Mat3x4) {
	if earlier := p.posed; pose != nil {
		if earlier == nil || !s.released() {
			p.posed = &Form{}
		}
		p.Mesh.current.poseIn(p.posed, pose, earlier, s)
	}
	m := &s.movers[p.inMovers]
	if m.box, m.restsFrom, p.ready = MovedBox(&p.Transform, &p.own().box), s.serial+restingAfter, false; p.posed != nil {
		m.restsFrom = never
	}
}

// toMoving returns an instance as a mover that may be changed.
func (s *Stage) toMoving(p *Placed) *Placed {
	if p.inMovers >= 0 {
		return s.writable(p)
	}
	moving := s.replace(p)
	s.still.retire(p, s.serial)
	s.addMover(moving)
	if moving.from = 0; p.Owner != nil {
		p.Owner.still--
	}
	return moving
}

// writable returns a mover, or a copy in its place if a snapshot in use has it.
func (s *Stage) writable(p *Placed) *Placed {
	m := &s.movers[p.inMovers]
	if m.shownAt >= s.oldest && m.shownAt != 0 {
		m.Placed, m.shownAt = s.replace(p), 0
	}
	return m.Placed
}

func (s *Stage) replace(p *Placed) *Placed {
	twin := *p
	if s.slots[p.slot], p.Mesh.instances[p.inMesh] = &twin, &twin; p.Owner != nil {
		p.Owner.parts[p.inBody] = &twin
	}
	return &twin
}

func (s *Stage) addMover(p *Placed) {
	p.inMovers, s.movers = int32(len(s.movers)), append(s.movers, mover{Placed: p})
}

func (s *Stage) dropMover(p *Placed) {
	i, last := p.inMovers, len(s.movers)-1
	s.movers[i] = s.movers[last]
	s.movers[i].inMovers, s.movers[last] = i, mover{}
	s.movers, p.inMovers = s.movers[:last], -1
}

// Reach is what a batch can meet.
type Reach interface {
	// Touches is false only if no ray of the batch passes through a box.
	Touches(box *bvh.Box) bool
	// TargetLayers has every layer that some observer reports.
	TargetLayers() uint64
}

// Snapshot finishes the snapshot that Apply began, unless ctx ends first. It leaves out the movers
// that are beyond reach.
func (s *Stage) Snapshot(ctx context.Context, reach Reach) (Snapshot, error) {
	if err := ctx.Err(); err != nil {
		return Snapshot{}, err
	}
	s.settle()
	if s.arrived = 0; s.unusedFrom <= s.oldest {
		memory.Drop(s.unused)
		s.unused = 0
	}
	s.gather(reach)
	if g := s.moving; g == nil || g.targetLayers != reach.TargetLayers() || !slices.Equal(g.Instances, s.reached) ||
		slices.ContainsFunc(s.reached, func(p *Placed) bool { return !p.ready }) {
		s.regroup(reach.TargetLayers())
	}
	clear(s.reached)
	return Snapshot{Groups: [2]*Group{&s.still.Group, &s.moving.Group}, Plain: s.notPlain == 0, Serial: s.serial, still: s.still}, nil
}

// gather lists the movers within reach. A body's silhouette has all its parts, however far away.
func (s *Stage) gather(reach Reach) {
	s.reached, s.waiting = s.reached[:0], 0
	for i := range s.movers {
		m := &s.movers[i]
		if s.rests(m) {
			s.waiting++
		}
		if reach.Touches(&m.box) {
			s.show(m)
		}
	}
	for _, p := range s.reached {
		if b := p.Owner; b != nil && len(b.parts) > 1 {
			s.showAll(b)
		}
	}
	for i := 0; i < len(s.movers) && !s.still.Targets.IsEmpty(); i++ {
		if m := &s.movers[i]; m.shownAt != s.serial && m.Owner != nil && m.Owner.still > 0 {
			s.show(m)
		}
	}
}

func (s *Stage) show(m *mover) {
	if m.shownAt != s.serial {
		m.shownAt, s.reached = s.serial, append(s.reached, m.Placed)
	}
}

func (s *Stage) showAll(b *Body) {
	if b.reachedAt == s.serial {
		return
	}
	b.reachedAt = s.serial
	for _, p := range b.parts {
		if p.inMovers >= 0 {
			s.show(&s.movers[p.inMovers])
		}
	}
}

func (s *Stage) regroup(targetLayers uint64) {
	if s.moving == nil || !s.released() {
		s.moving = &movingGroup{}
	}
	g := s.moving
	clear(g.Instances)
	g.Group, g.targetLayers = Group{append(g.Instances[:0], s.reached...), &g.tree.Tree, &g.targets.Tree, g.Flat[:0]}, targetLayers
	g.tree.Reset()
	g.targets.Reset()
	for leaf, p := range g.Instances {
		p.makeReady(s.path)
		p.Leaf = int32(leaf)
		if g.tree.Add(leaf, &p.Box); p.IsTarget() && p.Layers&targetLayers != 0 {
			g.targets.Add(leaf, &p.Box)
		}
	}
	g.tree.Build()
	if g.targets.Build(); len(g.Instances) <= MaxFlatNodes*bvh.Width {
		g.Flat = g.tree.AppendLeaves(g.Flat)
	}
}
