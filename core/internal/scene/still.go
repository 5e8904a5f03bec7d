package scene

import (
	"math"

	"seeway/core/internal/bvh"
)

// stillGroup is the instances at rest. Its trees change in place, a few leaves at a time. That does
// not disturb an earlier snapshot, since it does not hold the leaves that come later, and those that
// it does hold stay until it is released.
type stillGroup struct {
	Group
	tree, targets *bvh.Dynamic
	changed       bvh.DirtySet // Leaves.
	unused        []int32      // Leaves.
	retired       []*Placed    // Those that have changed or gone and are still in the trees, oldest first.
	emptied       int          // How many of those have let go of their meshes.
}

func newStillGroup(instances []*Placed) *stillGroup {
	g := &stillGroup{Group: Group{Instances: instances}}
	all, targets := make([]int, len(instances)), []int(nil)
	for leaf, p := range instances {
		if all[leaf], p.Leaf = leaf, int32(leaf); p.IsTarget() {
			targets = append(targets, leaf)
		}
	}
	box := func(leaf int) bvh.Box { return instances[leaf].Box }
	g.tree, g.targets = bvh.NewDynamic(all, box), bvh.NewDynamic(targets, box)
	g.Tree, g.Targets = &g.tree.Tree, &g.targets.Tree
	return g
}

func (g *stillGroup) len() int { return len(g.Instances) - len(g.unused) }

func (g *stillGroup) insert(p *Placed) {
	if last := len(g.unused) - 1; last >= 0 {
		p.Leaf, g.unused = g.unused[last], g.unused[:last]
	} else {
		p.Leaf, g.Instances = int32(len(g.Instances)), append(g.Instances, nil)
	}
	g.Instances[p.Leaf] = p
	g.changed.Add(int(p.Leaf))
	if g.tree.Insert(int(p.Leaf), &p.Box); p.IsTarget() {
		g.targets.Insert(int(p.Leaf), &p.Box)
	}
}

func (g *stillGroup) retire(p *Placed, serial uint64) {
	p.until, g.retired = serial, append(g.retired, p)
	g.changed.Add(int(p.Leaf))
}

// sweep takes out at most so many of the retired that no snapshot from oldest on holds.
// All of those let go of their meshes at once, since a level's worth takes many batches.
func (g *stillGroup) sweep(oldest uint64, most int) {
	for ; g.emptied < len(g.retired) && g.retired[g.emptied].until <= oldest; g.emptied++ {
		p := g.retired[g.emptied]
		p.Mesh, p.Form, p.Owner = nil, nil, nil
	}
	for ; most > 0 && len(g.retired) > 0 && g.retired[0].until <= oldest; most-- {
		p := g.retired[0]
		if g.tree.Remove(int(p.Leaf)); p.IsTarget() {
			g.targets.Remove(int(p.Leaf))
		}
		g.Instances[p.Leaf], g.unused = nil, append(g.unused, p.Leaf)
		g.retired[0], g.retired, g.emptied = nil, g.retired[1:], g.emptied-1
	}
}

// What a batch may spend on the still trees. Each instance takes about 10 µs, and until its turn comes
// it costs a batch 0.01 µs out of reach, and 0.3 within.
const (
	leastUpkeep  = 32
	upkeepOfRest = 128 // And one more for each so many that wait.

	// An instance is at rest once it has not changed for this many snapshots. Fewer would shuffle slow
	// movers between the groups; more would leave stopped ones in the tree that every batch builds.
	restingAfter = 8
	// New instances that outnumber the still ones by this much are a level being loaded. They go into
	// a new tree at once, which is several times as quick and makes a better one.
	loadRatio = 8
)

// settle moves what is at rest into the still group, and clears out what has left it.
func (s *Stage) settle() {
	s.still.sweep(min(s.oldest, s.serial), leastUpkeep+len(s.still.retired)/upkeepOfRest)
	if s.arrived > loadRatio*s.still.len() {
		s.load()
		return
	}
	for i, left := len(s.movers)-1, leastUpkeep+s.waiting/upkeepOfRest; i >= 0 && left > 0; i-- {
		if s.rests(&s.movers[i]) {
			s.still.insert(s.toRest(s.movers[i].Placed))
			left--
		}
	}
}

// rests is never true of what is posed, so that a batch finds all of that among the moving.
func (s *Stage) rests(m *mover) bool { return s.serial >= m.restsFrom }

const never = math.MaxUint64

func (s *Stage) load() {
	instances := make([]*Placed, 0, s.still.len()+s.arrived)
	for _, p := range s.still.Instances {
		if p != nil && p.until == never {
			instances = append(instances, p)
		}
	}
	for i := len(s.movers) - 1; i >= 0; i-- {
		if s.rests(&s.movers[i]) {
			instances = append(instances, s.toRest(s.movers[i].Placed))
		}
	}
	s.still = newStillGroup(instances)
}

// toRest takes an instance from the movers.
func (s *Stage) toRest(p *Placed) *Placed {
	p = s.writable(p)
	s.dropMover(p)
	p.makeReady(s.path)
	if p.from = s.serial; p.Owner != nil {
		p.Owner.still++
	}
	return p
}
