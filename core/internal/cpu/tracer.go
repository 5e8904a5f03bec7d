package cpu

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
)

// walk is the children that a ray has yet to visit in one tree.
type walk struct {
	ray
	count   int
	waiting [(bvh.Width-1)*bvh.MaxDepth + 1]struct {
		ref      bvh.Ref
		distance float32
	}
}

func (w *walk) start() {
	w.count = 1
	w.waiting[0].ref, w.waiting[0].distance = bvh.Root, 0
}

// tracer follows one ray at a time, through the instances and then through their surfaces.
// trace.wgsl does the same on the GPU.
type tracer struct {
	kernels
	plan  *plan.Plan
	view  *plan.View
	patch *plan.Patch

	direction      mgl32.Vec3
	world, surface walk
}

// nextLeaf returns the next leaf whose box the ray hits, roughly from near to far.
func (t *tracer) nextLeaf(w *walk, nodes []bvh.Node) (leaf int, ok bool) {
	for w.count > 0 {
		w.count--
		at := w.waiting[w.count].ref
		if w.waiting[w.count].distance > w.far*exitSlack {
			continue
		}
		for !at.IsLeaf() {
			node := &nodes[at]
			hits := t.hitBoxes(node, &w.ray)
			if hits == 0 {
				break
			}
			nearest := bits.TrailingZeros32(hits) % bvh.Width
			for hits &= hits - 1; hits != 0; hits &= hits - 1 {
				later := bits.TrailingZeros32(hits) % bvh.Width
				if w.distance[later] < w.distance[nearest] {
					nearest, later = later, nearest
				}
				w.waiting[w.count].ref, w.waiting[w.count].distance = node.Children[later], w.distance[later]
				w.count++
			}
			at = node.Children[nearest]
		}
		if at.IsLeaf() {
			return at.Index(), true
		}
	}
	return 0, false
}

// What a search looks for.
type quarry bool

const (
	nearestOnBody quarry = true
	anyBlocker    quarry = false
)

// searchInstance reports a hit within the world ray's range, and shortens the range to it.
func (t *tracer) searchInstance(p *scene.Placed, q quarry) (found bool) {
	eye := &t.view.Position
	origin := apply(&p.Inverse, eye[0]-p.Origin[0], eye[1]-p.Origin[1], eye[2]-p.Origin[2])
	direction := apply(&p.Inverse, t.direction[0], t.direction[1], t.direction[2])
	w := &t.surface
	w.near, w.far = t.world.near, t.world.far
	w.aim(&origin, &direction)
	w.turn(&direction)
	w.start()
	for {
		leaf, ok := t.nextLeaf(w, p.Surface.Nodes)
		if !ok {
			t.world.far = w.far
			return found
		}
		for hits := t.hitTriangles(&p.Surface.Leaves[leaf], &w.ray); hits != 0; hits &= hits - 1 {
			if q == anyBlocker {
				return true
			}
			w.far, found = min(w.far, w.distance[bits.TrailingZeros32(hits)%bvh.Width]), true
		}
	}
}

func apply(m *mgl32.Mat3, x, y, z float32) mgl32.Vec3 {
	return mgl32.Vec3{m[0]*x + m[3]*y + m[6]*z, m[1]*x + m[4]*y + m[7]*z, m[2]*x + m[5]*y + m[8]*z}
}

func (t *tracer) searchScene(q quarry) (found bool) {
	t.world.aim(&t.view.Position, &t.direction)
	for _, group := range t.plan.Scene.Groups {
		t.world.start()
		for {
			leaf, ok := t.nextLeaf(&t.world, group.Tree.Nodes)
			if !ok {
				break
			}
			p := group.Instances[leaf]
			onBody := p.Body == t.patch.Body && t.view.Reports(p)
			if quarry(onBody) != q || !t.view.Heeds(p) || !t.plan.Scene.Holds(p) || !t.searchInstance(p, q) {
				continue
			}
			if q == anyBlocker {
				return true
			}
			found = true
		}
	}
	return found
}

func (t *tracer) open(p *plan.Plan, patch int) {
	t.plan, t.patch = p, &p.Patches[patch]
	t.view = &p.Views[t.patch.View]
}

// sample traces one pixel of the open patch. distance is to the body.
func (t *tracer) sample(column, row uint32) (distance float32, onBody, visible bool) {
	t.direction = t.view.Direction(column, row)
	t.world.near, t.world.far = t.patch.Near, t.patch.Far
	if part := t.patch.Part; part == plan.SeveralParts {
		onBody = t.searchScene(nearestOnBody)
	} else {
		onBody = t.searchInstance(t.plan.Scene.Groups[part.Group].Instances[part.Index], nearestOnBody)
	}
	if !onBody {
		return 0, false, false
	}
	distance = t.world.far
	t.world.near, t.world.far = t.view.MinRange, distance*(1-plan.Tie)
	return distance, true, !t.searchScene(anyBlocker)
}
