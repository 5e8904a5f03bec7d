package cpu

// The rays from an eye to a target all lie in a narrow shaft: the hull of the eye and the target's
// box (Haines and Wallace, "Shaft Culling for Efficient Ray-Cast Radiosity", 1991). One walk along
// it leaves a few boxes of each tree, or none, and the rays start at those in place of the root.

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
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
	origin        [3]float32
	middle, reach [3]float32    // Halfway from low to high, and half the way.
	inverse       [2][3]float32 // For a box's least and most planes: of high, and of low.
	limit         [2][3]float32 // Infinity where the plane bounds t from below, and else its negative.
}

func (b *beam) aim(s *space, along *shaft) {
	middle, reach := &along.middle, &along.reach
	b.origin = transform(&s.inverse, s.shift)
	for axis, at := range transform(&s.inverse, *middle) {
		var size float32
		for from := range 3 {
			size += abs(s.inverse[3*from+axis]) * (reach[from] + beamSlack*(abs(middle[from])+reach[from]))
		}
		b.middle[axis], b.reach[axis] = at, size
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

// crosses is false if the whole beam is well to one side of the plane of each of a leaf's triangles.
// That drops most of the slopes and slanted walls whose boxes it touches.
func (b *beam) crosses(leaf *bvh.Leaf) bool {
	for i := range bvh.Width {
		var corner, u, v [3]float32
		var sizeU, sizeV, distance float32
		for axis := range 3 {
			first := leaf[0][axis][i]
			corner[axis], u[axis], v[axis] = first-b.origin[axis], leaf[1][axis][i]-first, leaf[2][axis][i]-first
			sizeU, sizeV, distance = sizeU+abs(u[axis]), sizeV+abs(v[axis]), distance+abs(corner[axis])+abs(b.middle[axis])+b.reach[axis]
		}
		normal := [3]float32{u[1]*v[2] - u[2]*v[1], u[2]*v[0] - u[0]*v[2], u[0]*v[1] - u[1]*v[0]}
		// How far the plane is along its normal from the eye, and from the middle of the end.
		fromEye := dot(&normal, corner[0], corner[1], corner[2])
		fromEnd := fromEye - dot(&normal, b.middle[0], b.middle[1], b.middle[2])
		reach := dot(&b.reach, abs(normal[0]), abs(normal[1]), abs(normal[2]))
		slack := beamSlack*sizeU*sizeV*(distance+sizeU+sizeV) + leastBeam
		if apart := abs(fromEye) > slack && abs(fromEnd) > reach+slack && (fromEye < 0) == (fromEnd < 0); !apart {
			return true
		}
	}
	return false
}

// cut is the boxes of a tree at which the rays of a shaft start, packed into nodes.
type cut struct {
	count int
	nodes [cutBoxes / bvh.Width]bvh.Node
}

// shaft holds the cuts for some rays from one eye.
type shaft struct {
	middle, reach [3]float32 // The box in which they end, from the eye.
	walked        bool
	groups        [2]cut
	instances     []*scene.Placed
	cuts          [cutInstances]cut // One for each of those.
}

// open takes the first count rays of catches.
func (s *shaft) open(catches []catch, count int) {
	// The highs are negated, since Go's min is cheaper than its max. Six chains of them overlap.
	const far = float32(math.MaxFloat32)
	lowX, lowY, lowZ, highX, highY, highZ := far, far, far, far, far, far
	for i := range uint(count) {
		c, lane := &catches[i/lanes], i%lanes
		x, y, z := c.direction[0][lane]*c.distance[lane], c.direction[1][lane]*c.distance[lane], c.direction[2][lane]*c.distance[lane]
		lowX, lowY, lowZ, highX, highY, highZ = min(lowX, x), min(lowY, y), min(lowZ, z), min(highX, -x), min(highY, -y), min(highZ, -z)
	}
	s.middle = [3]float32{(lowX - highX) / 2, (lowY - highY) / 2, (lowZ - highZ) / 2}
	s.reach = [3]float32{-(lowX + highX) / 2, -(lowY + highY) / 2, -(lowZ + highZ) / 2}
	s.walked, s.instances = false, s.instances[:0]
}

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
func (t *tracer) isClear(sight *sieve, s *shaft) bool {
	if !s.walked {
		s.walked = true
		world := &t.beams[0]
		world.aim(&space{mgl32.Ident3(), t.eye}, s)
		for g, group := range t.plan.Scene.Groups {
			t.makeCut(&s.groups[g], group.Tree.Nodes, world, func(leaf int) bool {
				p := group.Instances[leaf]
				return t.finds(sight, p) && sight.dims(p) && t.cutInstance(s, p)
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
	own.aim(&space{p.Inverse, t.eye.Sub(p.Origin)}, s)
	c := &s.cuts[len(s.instances)]
	if t.makeCut(c, p.Surface.Nodes, own, func(leaf int) bool { return own.crosses(&p.Surface.Leaves[leaf]) }); c.count > 0 {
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
