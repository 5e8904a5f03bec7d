package cpu

// Shaft culling. One traversal with the hull of some rays leaves a few boxes of each tree, or none, and
// the rays start at those in place of the root.

import (
	"slices"

	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
)

const (
	// Every packet tests all the boxes of a cut, so more of them save depth at a cost in breadth.
	cutBoxes = 8
	// A shaft keeps cuts for this many instances. Rays enter any more at their roots.
	cutInstances = 8
)

// cut is the boxes of a tree at which the rays of a shaft start, packed into nodes.
type cut struct {
	count int
	nodes [cutBoxes / bvh.Width]bvh.Node
}

// shaft holds the cuts for some rays from one source.
type shaft struct {
	hull
	walked    bool
	groups    [2]cut
	instances []*scene.Placed
	cuts      [cutInstances]cut // One for each of those.
}

func (s *shaft) open(h hull) { s.hull, s.walked, s.instances = h, false, s.instances[:0] }

// cutOf returns the leaves of an instance that may be in the way, or boxes around them; or nil.
func (s *shaft) cutOf(p *scene.Placed) *cut {
	if s != nil {
		if i := slices.Index(s.instances, p); i >= 0 {
			return &s.cuts[i]
		}
	}
	return nil
}

// isClear makes a shaft's cuts, once, and reports whether there is nothing in it.
func (t *tracer) isClear(filter *rayFilter, s *shaft) bool {
	if !s.walked {
		s.walked = true
		world := &t.beams[0]
		t.worldSpace(&t.space)
		t.transformBeam(world, &t.space, &s.hull)
		for g, group := range t.plan.Scene.Groups {
			t.makeCut(&s.groups[g], group.Tree.Nodes, world, func(leaf int) bool {
				p := group.Instances[leaf]
				return t.isPresent(filter, p) && t.canOcclude(filter, p) && t.cutInstance(s, p)
			})
		}
	}
	return s.groups[scene.Still].count+s.groups[scene.Moving].count == 0
}

// cutInstance reports whether some of an instance may be in a shaft.
func (t *tracer) cutInstance(s *shaft, p *scene.Placed) bool {
	if len(s.instances) == cutInstances {
		return true
	}
	own := &t.beams[1]
	t.spaceOf(&t.space, p, true)
	t.transformBeam(own, &t.space, &s.hull)
	c := &s.cuts[len(s.instances)]
	t.makeCut(c, p.Surface().Nodes, own, func(leaf int) bool { return own.mayHit(&p.Surface().Leaves[leaf]) })
	if c.count > 0 {
		s.instances = append(s.instances, p)
	}
	return c.count > 0
}

// makeCut opens the nodes that the beam touches, from the top, until their children would not fit.
func (t *tracer) makeCut(c *cut, nodes []bvh.Node, b *beam, wanted func(leaf int) bool) {
	type slot struct {
		parent *bvh.Node
		child  int
	}
	var ring [2 * cutBoxes]slot
	var first, end uint
	c.count = 0
	keep := func(s slot) {
		c.nodes[c.count/bvh.Width].CopyChild(c.count%bvh.Width, s.parent, s.child)
		c.count++
	}
	node := &nodes[bvh.Root]
	for hits := t.hitBeam(node, b); ; {
		for ; hits != 0; hits = hits.rest() {
			switch s := (slot{node, hits.first()}); {
			case node.Children[s.child] == bvh.Empty:
			case !node.Children[s.child].IsLeaf():
				ring[end%uint(len(ring))] = s
				end++
			case wanted(node.Children[s.child].Index()):
				keep(s)
			}
		}
		if first == end {
			return
		}
		s := ring[first%uint(len(ring))]
		first++
		node = &nodes[s.parent.Children[s.child]]
		if hits = t.hitBeam(node, b); c.count+int(end-first)+hits.count() > cutBoxes {
			keep(s)
			hits = 0
		}
	}
}
