package cpu

// The rays from an eye to a target all lie in a narrow shaft: the hull of the eye and the target's
// box (Haines and Wallace, "Shaft Culling for Efficient Ray-Cast Radiosity", 1991). One walk along
// it leaves a few boxes of each tree, or none, and the rays start at those in place of the root.

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
)

const (
	// Every packet tests all the boxes of a cut, so more of them spare depth at a cost in breadth.
	cutBoxes = 8
	// A shaft keeps cuts for this many instances. Rays enter any more at their roots.
	cutInstances = 8
	// A beam's end grows by this share of its numbers, which covers the rounding of a ray, and by
	// enough that their inverses are finite.
	beamSlack, leastBeam = 1e-5, 1e-20
)

// beam is a shaft in the space of one tree. At t from 0 to 1, it is the box from origin + t * low to
// origin + t * high. So each plane of another box bounds the t at which the two overlap.
type beam struct {
	origin  [3]float32
	inverse [2][3]float32 // For a box's least and most planes: of high, and of low.
	limit   [2][3]float32 // Infinity where the plane bounds t from below, and else its negative.
}

// aim takes the end's middle and half its size, measured from the eye.
func (b *beam) aim(s *space, middle, reach *[3]float32) {
	b.origin = transform(&s.inverse, s.shift)
	for axis, at := range transform(&s.inverse, *middle) {
		var size float32
		for from := range 3 {
			size += abs(s.inverse[3*from+axis]) * (reach[from] + beamSlack*(abs(middle[from])+reach[from]))
		}
		b.setPlane(0, axis, at+size, 1)
		b.setPlane(1, axis, at-size, -1)
	}
}

func (b *beam) setPlane(side, axis int, end, outward float32) {
	if abs(end) < leastBeam {
		end = leastBeam * outward
	}
	b.inverse[side][axis], b.limit[side][axis] = 1/end, float32(math.Copysign(math.Inf(1), float64(end*outward)))
}

// cut is the boxes of a tree at which the rays of a shaft start, packed into nodes.
type cut struct {
	count int
	nodes [cutBoxes / bvh.Width]bvh.Node
}

// shaft holds the cuts for the rays from one eye to one box. It makes each when a ray first needs it.
type shaft struct {
	middle, reach [3]float32 // The box, from the eye.
	groups        [2]cut
	hasGroups     bool
	instances     []*scene.Placed
	cuts          [cutInstances]cut
}

func (s *shaft) open(eye mgl32.Vec3, box *bvh.Box) {
	for axis := range 3 {
		low, high := box.Min[axis]-eye[axis], box.Max[axis]-eye[axis]
		s.middle[axis], s.reach[axis] = (high+low)/2, (high-low)/2+2*plan.Tie*(abs(low)+abs(high))
	}
	s.hasGroups, s.instances = false, s.instances[:0]
}

// holds reports whether rays from the eye end in the box, as all do that rounding has not led astray.
func (s *shaft) holds(r *rays, live mask) bool {
	for ; live != 0; live = live.rest() {
		lane := live.first()
		far := r.far[lane]
		if abs(r.direction[0][lane]*far-s.middle[0]) > s.reach[0] || abs(r.direction[1][lane]*far-s.middle[1]) > s.reach[1] ||
			abs(r.direction[2][lane]*far-s.middle[2]) > s.reach[2] {
			return false
		}
	}
	return true
}

// groupCuts returns the instances that may be in the way, or boxes around them.
func (t *tracer) groupCuts(s *shaft, concerns func(*scene.Placed) bool) *[2]cut {
	if !s.hasGroups {
		s.hasGroups = true
		t.space = space{mgl32.Ident3(), t.eye}
		t.beam.aim(&t.space, &s.middle, &s.reach)
		for g, group := range t.plan.Scene.Groups {
			t.makeCut(&s.groups[g], group.Tree.Nodes, func(leaf int) bool { return concerns(group.Instances[leaf]) })
		}
	}
	return &s.groups
}

// instanceCut returns the leaves of an instance that may be in the way, or boxes around them; or nil.
func (t *tracer) instanceCut(s *shaft, p *scene.Placed) *cut {
	if s == nil {
		return nil
	}
	for i, known := range s.instances {
		if known == p {
			return &s.cuts[i]
		}
	}
	if len(s.instances) == cutInstances {
		return nil
	}
	c := &s.cuts[len(s.instances)]
	s.instances = append(s.instances, p)
	t.space = space{p.Inverse, t.eye.Sub(p.Origin)}
	t.beam.aim(&t.space, &s.middle, &s.reach)
	t.makeCut(c, p.Surface.Nodes, nil)
	return c
}

// makeCut opens the nodes that the beam touches, from the top, until their children would not fit.
func (t *tracer) makeCut(c *cut, nodes []bvh.Node, wanted func(leaf int) bool) {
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
	for hits := t.hitBeam(node, &t.beam); ; {
		for ; hits != 0; hits = hits.rest() {
			switch s := (slot{node, hits.first()}); {
			case node.Children[s.child] == bvh.Empty:
			case !node.Children[s.child].IsLeaf():
				ring[end%uint(len(ring))] = s
				end++
			case wanted == nil || wanted(node.Children[s.child].Index()):
				keep(s)
			}
		}
		if first == end {
			return
		}
		s := ring[first%uint(len(ring))]
		first++
		node = &nodes[s.parent.Children[s.child]]
		if hits = t.hitBeam(node, &t.beam); c.count+int(end-first)+hits.count() > cutBoxes {
			keep(s)
			hits = 0
		}
	}
}
