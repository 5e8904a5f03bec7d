package surface

import (
	"cmp"
	"slices"

	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
	"seeway/internal/disjoint"
)

// Source is what a region is built from, in the plane's lengths.
type Source struct {
	ID, Layers               uint64
	Cost                     float32
	WeldDistance, WeldHeight float32
	Triangles                [][3]Point // Of either winding.
}

// Region is a piece of navmesh, merged into convex faces.
type Region struct {
	id, layers               uint64
	cost                     float32
	weldDistance, weldHeight float32

	faces    []Face
	parts    int32
	bounds   space.Bounds // Of all that it can join.
	faceTree space.Tree   // Its leaves are the faces.
	open     []openSide
	openTree space.Tree // Its leaves are the open sides.

	// While it is in a mesh.
	index, handle, firstPart int32
	joins                    []join
}

type openSide struct {
	*side
	face *Face
}

// Costs are cut to these, so that no sum of them overflows or is lost.
const leastCost, mostCost = 1e-6, 1e6

// The boxes that welding a region may look at. A navmesh needs under 300 for each open side; a heap
// of triangles would need the square of their number.
const workForEachSide, workBesides = 1 << 10, 1 << 24

// NewRegion returns nil for a heap of triangles, whose welding would take too long.
func NewRegion(s Source) *Region {
	r := layOut(s)
	if r.isHeap() {
		return nil
	}
	if s.Triangles = r.withoutCovered(); s.Triangles != nil {
		r = layOut(s)
	}
	r.numberParts()
	return r
}

func layOut(s Source) *Region {
	r := &Region{id: s.ID, layers: s.Layers, cost: plane.Clamp(s.Cost, leastCost, mostCost), weldDistance: s.WeldDistance, weldHeight: s.WeldHeight}
	r.bounds = space.Bounds{Box: plane.Nowhere, Span: plane.NoSpan}
	r.faces = merge(usable(s.Triangles))
	r.faceTree.Reset(len(r.faces))
	for i := range r.faces {
		f := &r.faces[i]
		f.region, f.index, f.layers, f.cost = r, int32(i), r.layers, r.cost
		r.faceTree.SetLeaf(i, f.bounds())
		for k := range f.sides {
			if f.sides[k].twin == nil {
				r.open = append(r.open, openSide{&f.sides[k], f})
			}
		}
	}
	r.faceTree.Join()
	r.openTree.Reset(len(r.open))
	for i, s := range r.open {
		bounds := r.around(s.side)
		r.openTree.SetLeaf(i, bounds)
		r.bounds = r.bounds.Union(bounds)
	}
	r.openTree.Join()
	for i := range r.faces {
		r.bounds = r.bounds.Union(r.faces[i].bounds())
	}
	return r
}

// thinnest is the width below which rounding may have turned a triangle over.
func thinnest(t *[3]Point) float32 {
	return float32(0.1 * min(Tolerance(t[0].Vec), Tolerance(t[1].Vec), Tolerance(t[2].Vec)))
}

// usable returns the triangles that have an area seen from above, each once, anticlockwise and in a spatial order.
func usable(all [][3]Point) []triangle {
	triangles, met := make([]triangle, 0, len(all)), make(map[[3]Point]bool, len(all))
	for _, t := range all {
		slices.SortFunc(t[:], func(a, b Point) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
		u, v, w := t[1].Sub(t[0].Vec), t[2].Sub(t[0].Vec), t[2].Sub(t[1].Vec)
		twice := u.Cross(v)
		if plane.Abs(twice) <= float32(thinnest(&t)*max(u.Len(), v.Len(), w.Len())) || met[t] {
			continue
		}
		if met[t] = true; twice < 0 {
			t[1], t[2] = t[2], t[1]
		}
		triangles = append(triangles, newTriangle(t[0], t[1], t[2]))
	}
	sites, heights := make([]space.Site, len(triangles)), make([]float32, len(triangles))
	for i := range triangles {
		c := &triangles[i].corners
		middle := c[0].Toward(c[1], 0.5).Toward(c[2], 1.0/3)
		sites[i], heights[i] = space.Site{At: middle.Vec, ID: uint64(i)}, middle.Up
	}
	const storey = 4 // About metres.
	space.Unstack(sites, heights, storey)
	ordered := make([]triangle, len(triangles))
	for i, from := range new(space.Order).Sort(sites) {
		ordered[i] = triangles[from]
	}
	return ordered
}

func (f *Face) bounds() space.Bounds {
	box := plane.Nowhere
	for i := range f.sides {
		box = box.Union(plane.Around(f.sides[i].from.Vec, 0))
	}
	return space.Bounds{Box: box, Span: f.span}
}

// weldAt is the weld distance, and more where rounding is coarse.
func (r *Region) weldAt(s *side) float32 {
	return max(r.weldDistance, float32(0.4*min(Tolerance(s.from.Vec), Tolerance(s.to.Vec))))
}

// around holds every side that this region's limits would weld to one.
func (r *Region) around(s *side) space.Bounds {
	height := r.weldHeight + Tolerance(plane.Vec{X: s.from.Up, Y: s.to.Up})
	return space.Bounds{
		Box:  plane.Around(s.from.Vec, r.weldAt(s)).Union(plane.Around(s.to.Vec, r.weldAt(s))),
		Span: plane.Span{Bottom: min(s.from.Up, s.to.Up) - height, Top: max(s.from.Up, s.to.Up) + height},
	}
}

func (r *Region) isHeap() bool {
	left := workBesides + workForEachSide*len(r.open)
	for i := 0; i < len(r.open) && left > 0; i++ {
		left -= space.Fanout * r.openTree.Overlapping(r.around(r.open[i].side), func(int) {})
	}
	return left <= 0
}

func (r *Region) numberParts() {
	sets := disjoint.New[int32](len(r.faces))
	for i := range r.faces {
		for _, s := range r.faces[i].sides {
			if s.twin != nil {
				sets.Unite(int32(i), s.twin.index)
			}
		}
	}
	parts, count := sets.Number()
	for i, part := range parts {
		r.faces[i].part = part
	}
	r.parts = count
}
