package navmesh

import (
	"cmp"
	"math"
	"slices"

	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
	"seeway/internal/fault"
)

// The boxes that welding may look at. A navmesh needs under 300 for each edge; a heap of triangles
// would need the square of their number.
const (
	workForEachEdge = 1 << 10
	workBesides     = 1 << 26
)

// welder joins the edges that lie along each other without having the same ends.
type welder struct {
	distance, height float64

	edges    []edge // In the order of the tree's leaves.
	tree     space.Tree
	workLeft int
	marks    []mark
}

// mark is where another edge begins or ends to lie along one.
type mark struct {
	share   float64 // Of the way along.
	place   point
	surplus int // The change in how many more run with the edge than against it.
}

// border returns the parts of the edges that have nothing on their other side.
func (w *welder) border(edges []edge) (border []edge, err error) {
	w.index(edges)
	w.workLeft = workBesides + workForEachEdge*len(edges)
	for i := 0; i < len(w.edges) && w.workLeft > 0; i++ {
		w.snap(i, &w.edges[i].from)
		w.snap(i, &w.edges[i].to)
	}
	found := map[edge]bool{}
	for i := 0; i < len(w.edges) && w.workLeft > 0; i++ {
		w.cut(w.edges[i], func(part edge) {
			if !found[part] {
				found[part], border = true, append(border, part)
			}
		})
	}
	if w.workLeft <= 0 {
		return nil, errHeap(len(edges))
	}
	return border, nil
}

func errHeap(edges int) error {
	return fault.New(fault.ErrLimit, "the navmesh has %d unshared edges, and too many of them lie over each other or "+
		"within weld_distance to be welded; pass one surface, and not a heap of triangles", edges)
}

func (w *welder) index(edges []edge) {
	sites, heights := make([]space.Site, len(edges)), make([]float32, len(edges))
	for i, e := range edges {
		sites[i], heights[i] = space.Site{At: flat(e.at(0.5)), ID: uint64(i)}, float32(e.at(0.5).up)
	}
	space.Unstack(sites, heights, float32(4*w.height))
	w.edges = make([]edge, len(edges))
	w.tree.Reset(len(edges))
	for leaf, i := range new(space.Order).Sort(sites) {
		w.edges[leaf] = edges[i]
		w.tree.SetLeaf(leaf, w.box(edges[i]))
	}
	w.tree.Join()
}

func flat(p point) plane.Vec { return plane.Vec{X: float32(p.x), Y: float32(p.y)} }

// box holds an edge wherever snapping may take it.
func (w *welder) box(e edge) space.Bounds {
	low, high := float32(min(e.from.up, e.to.up)-w.height), float32(max(e.from.up, e.to.up)+w.height)
	return space.Bounds{
		Box:  plane.Around(flat(e.from), float32(w.distance)).Union(plane.Around(flat(e.to), float32(w.distance))),
		Span: plane.Span{Bottom: math.Nextafter32(low, plane.NoSpan.Top), Top: math.Nextafter32(high, plane.NoSpan.Bottom)},
	}
}

func (w *welder) near(e edge, visit func(leaf int)) {
	nodes := w.tree.Overlapping(w.box(e), visit)
	w.workLeft -= space.Fanout * nodes
}

// snap moves an end of an edge along the ground, to the first end of an earlier edge that is near.
func (w *welder) snap(index int, end *point) {
	snapped := false
	w.near(edge{*end, *end}, func(leaf int) {
		for _, other := range [...]point{w.edges[leaf].from, w.edges[leaf].to} {
			if d := other.sub(*end); leaf < index && !snapped && w.close(d) && math.Abs(d.up) <= w.height {
				end.x, end.y, snapped = other.x, other.y, true
			}
		}
	})
}

func (w *welder) close(offset point) bool { return offset.dot(offset) <= w.distance*w.distance }

// cut emits the parts of an edge along which more edges run with it, itself included, than against it.
func (w *welder) cut(e edge, emit func(edge)) {
	if d := e.along(); d.dot(d) == 0 {
		return
	}
	w.marks = w.marks[:0]
	w.near(e, func(leaf int) { w.mark(e, w.edges[leaf]) })
	slices.SortStableFunc(w.marks, func(a, b mark) int { return cmp.Compare(a.share, b.share) })

	var start point
	surplus := 0
	for i := 0; i < len(w.marks); {
		at, before := w.marks[i], surplus
		for ; i < len(w.marks) && w.marks[i].share == at.share; i++ {
			surplus += w.marks[i].surplus
		}
		if before <= 0 && surplus > 0 {
			start = at.place
		} else if part := (edge{start, at.place}); before > 0 && surplus <= 0 && (part == e || !w.close(part.along())) {
			emit(part)
		}
	}
}

// mark notes the stretch of e that another edge lies along, if there is one.
func (w *welder) mark(e, other edge) {
	surplus := 1
	if e.along().dot(other.along()) < 0 {
		other, surplus = edge{other.to, other.from}, -1
	}
	from, to := e.share(other.from), e.share(other.to)
	first, last := max(from, 0), min(to, 1)
	if first >= last {
		return
	}
	beside := func(share float64) point { return other.at((share - from) / (to - from)) }
	atFirst, atLast := beside(first).sub(e.at(first)), beside(last).sub(e.at(last))
	if !w.close(atFirst) || !w.close(atLast) {
		return
	}
	// A ramp beside a floor joins it only as far as they are level enough.
	if slope := (atLast.up - atFirst.up) / (last - first); slope != 0 {
		low, high := first+(-w.height-atFirst.up)/slope, first+(w.height-atFirst.up)/slope
		first, last = max(first, min(low, high)), min(last, max(low, high))
	} else if math.Abs(atFirst.up) > w.height {
		return
	}
	if first >= last {
		return
	}
	// Within the edge, a wall ends on the other's corner, where the next wall begins.
	place := func(share float64) point {
		p := e.at(share)
		if share > 0 && share < 1 {
			p.x, p.y = beside(share).x, beside(share).y
		}
		return p
	}
	w.marks = append(w.marks, mark{first, place(first), surplus}, mark{last, place(last), -surplus})
}
