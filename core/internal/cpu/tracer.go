package cpu

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
)

// tracer follows a packet of rays through the instances, and then through their surfaces.
// search.wgsl does the same on the GPU, for one ray.
type tracer struct {
	kernels
	plan *plan.Plan

	eye mgl32.Vec3
	*rays
	source         source
	widened        bool // Whether the instance that the rays have entered is.
	world, surface *traversal
	space          space
	beams          [2]beam  // In the world, and in an instance.
	blockerNode    bvh.Node // Its first box is a blocker's.

	// What the last search found for each ray.
	hitInstance [lanes]*scene.Placed
	dimming     [lanes]uint32
	hitAt       row
	hitLeaf     int // The last that any ray hit.
}

// blocker is the leaf that last stopped a ray. It is likely to stop the next ones that go the same
// way, and often hides a whole target.
type blocker struct {
	*scene.Placed // Nil if there is none.
	leaf          int
}

// rayFilter says what each instance is to a ray: not there, part of its target, or in the way.
type rayFilter struct {
	ignoredLayers uint64
	ignoredBodies [2]uint64
	// What is on one of these layers, or passes this kind of ray, can be a target but is never in the way.
	clearLayers uint64
	kind        uint32
	// The target is this body's instances on these layers, which are 0 if the ray has none.
	body, reportedLayers uint64
	// For the ray of a line: the figure, which has already met ellipsoids and large triangles.
	figure *plan.Figure
}

func (f *rayFilter) accepts(p *scene.Placed) bool {
	return p.Layers&^f.ignoredLayers != 0 && (p.Body == 0 || (p.Body != f.ignoredBodies[0] && p.Body != f.ignoredBodies[1]))
}

func (f *rayFilter) targets(p *scene.Placed) bool {
	return p.Body == f.body && p.Layers&f.reportedLayers != 0
}

func (f *rayFilter) isStoppedBy(p *scene.Placed) bool {
	return p.Layers&f.clearLayers == 0 && p.Passes&f.kind == 0 && !f.targets(p)
}

// isPresent reports whether an instance of the scene's groups is there.
func (t *tracer) isPresent(f *rayFilter, p *scene.Placed) bool {
	return f.accepts(p) && t.plan.Scene.Holds(p)
}

// canOcclude reports whether an instance that is there can be in a ray's way.
func (t *tracer) canOcclude(f *rayFilter, p *scene.Placed) bool {
	return p.Dimming != 0 && f.isStoppedBy(p) && (f.figure == nil || !f.figure.IsShadedBy(p) && t.plan.OutfitOf(p) == nil)
}

// What a search of an instance stops at.
type hitMode bool

const (
	nearestHit hitMode = true // It shortens each ray to its hit.
	anyHit     hitMode = false
)

// enter carries the rays into an instance, which is widened if it is in their way.
func (t *tracer) enter(p *scene.Placed, inTheWay bool) {
	t.spaceOf(&t.space, p, inTheWay)
	t.widened = inTheWay
	t.transformRays(&t.space, t.rays, &t.surface.packet)
}

// intersect returns the rays that hit an instance. from may be nil.
func (t *tracer) intersect(p *scene.Placed, inTheWay bool, from *cut, live mask, g hitMode) (hit mask) {
	t.enter(p, inTheWay)
	for t.start(t.surface, from, live); live != 0; {
		leaf, rays := t.nextLeaf(t.surface, p.Surface().Nodes, live)
		if rays == 0 {
			break
		}
		rays = t.intersectLeaf(p, leaf, rays)
		if rays == 0 {
			continue
		}
		if hit, t.hitLeaf = hit|rays, leaf; g == anyHit {
			live &^= rays
			continue
		}
		for ; rays != 0; rays = rays.rest() {
			t.far[rays.first()] = t.hitAt[rays.first()]
		}
	}
	return hit
}

// intersectLeaf returns the rays that hit a leaf of the instance that they have entered.
func (t *tracer) intersectLeaf(instance *scene.Placed, leaf int, rays mask) (hit mask) {
	surface, p, hitTriangles := instance.Surface(), &t.surface.packet, t.hitTriangles
	if t.widened {
		hitTriangles = t.hitWidened
	}
	for ; rays != 0; rays = rays.rest() {
		lane := rays.first()
		hits := hitTriangles(&surface.Leaves[leaf], t.rays, p, lane)
		if hits != 0 && surface.Cutout != nil {
			hits = solidHits(surface, leaf, hits, p, lane)
		}
		if hits != 0 && t.widened {
			hits = t.clearOfSource(instance, &surface.Leaves[leaf], hits, lane)
		}
		if hits == 0 {
			continue
		}
		nearest := p.distance[bits.TrailingZeros32(hits)%bvh.Width]
		for hits &= hits - 1; hits != 0; hits &= hits - 1 {
			nearest = min(nearest, p.distance[bits.TrailingZeros32(hits)%bvh.Width])
		}
		hit, t.hitAt[lane] = hit|1<<lane, nearest
	}
	return hit
}

// solidHits drops the hits of a ray on a leaf that pass through the cutout.
func solidHits(s *bvh.Surface, leaf int, hits uint32, p *packet, lane int) uint32 {
	uvs := &s.UVs[leaf]
	for rest := hits; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros32(rest)
		x, y, _ := shearTriangle(&s.Leaves[leaf], i, p, lane)
		u, v, w := edgeAreas(&x, &y)
		v, w = v/(u+v+w), w/(u+v+w)
		blend := func(axis int) float32 {
			first := uvs[0][axis][i]
			return first + v*(uvs[1][axis][i]-first) + w*(uvs[2][axis][i]-first)
		}
		if !s.Cutout.SolidAt(blend(0), blend(1)) {
			hits &^= 1 << i
		}
	}
	return hits
}

// visit calls onInstance for each instance that is there and whose box some of the live rays hit.
// onInstance returns the rays that are done. The rays lie within the shaft, unless that is nil.
func (t *tracer) visit(s *rayFilter, within *shaft, live mask, onInstance func(*scene.Placed, mask) mask) {
	var from [2]*cut
	if within != nil {
		from = [2]*cut{&within.groups[0], &within.groups[1]}
	}
	t.worldSpace(&t.space)
	t.transformRays(&t.space, t.rays, &t.world.packet)
	for g, group := range t.plan.Scene.Groups {
		for t.start(t.world, from[g], live); live != 0; {
			leaf, rays := t.nextLeaf(t.world, group.Tree.Nodes, live)
			if rays == 0 {
				break
			}
			if p := group.Instances[leaf]; t.isPresent(s, p) {
				live &^= onInstance(p, rays)
			}
		}
	}
}

// nearest shortens rays to the nearest instance that is wanted, and notes it in hitInstance.
func (t *tracer) nearest(s *rayFilter, live mask, wanted func(*scene.Placed) bool) (hit mask) {
	t.visit(s, nil, live, func(p *scene.Placed, rays mask) mask {
		if !wanted(p) {
			return 0
		}
		before := t.far
		hit = t.noteNearer(p, t.intersect(p, !s.targets(p), nil, rays, nearestHit), hit, &before)
		return 0
	})
	return hit
}

// noteNearer adds the rays that have hit an instance to those with an earlier hit, and notes it in hitInstance.
// Of two at one distance, the heavier counts, in whichever order they are met.
func (t *tracer) noteNearer(p *scene.Placed, intersected, hit mask, before *row) mask {
	for rays := intersected; rays != 0; rays = rays.rest() {
		if lane := rays.first(); hit>>lane&1 == 0 || t.far[lane] < before[lane] || p.Weight > t.hitInstance[lane].Weight {
			t.hitInstance[lane] = p
		}
	}
	return hit | intersected
}

// unoccluded returns the rays that nothing opaque stops, and notes their dimming. within may be nil.
func (t *tracer) unoccluded(s *rayFilter, within *shaft, live mask, last *blocker) (open mask) {
	open, t.dimming = live, [lanes]uint32{}
	if last.Placed != nil {
		// Its box is tested too, as in the tree. The two can round differently, and a ray's answer must not
		// depend on the rays before it.
		t.enter(last.Placed, true)
		t.blockerNode.Enclose(0, &last.Surface().Leaves[last.leaf])
		open &^= t.intersectLeaf(last.Placed, last.leaf, live&mask(t.hitBoxes(&t.blockerNode, t.rays, &t.surface.packet)))
		if open == 0 {
			return 0
		}
		*last = blocker{}
	}
	t.visit(s, within, open, func(p *scene.Placed, rays mask) mask {
		if !t.canOcclude(s, p) {
			return 0
		}
		rays = t.intersect(p, true, within.cutOf(p), rays, anyHit)
		if p.Dimming == scene.Opaque && rays != 0 {
			open, *last = open&^rays, blocker{p, t.hitLeaf}
			return rays
		}
		for ; rays != 0; rays = rays.rest() {
			t.dimming[rays.first()] = min(t.dimming[rays.first()]+p.Dimming, scene.Opaque)
		}
		return 0
	})
	return open
}
