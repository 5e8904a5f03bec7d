package surface

// Triangles are merged into convex faces by taking out the longest shared sides first, after Hertel and
// Mehlhorn. A search then has a third as many steps, and they are better shaped.

import (
	"cmp"
	"slices"

	"seeway/avoid/internal/plane"
	"seeway/internal/disjoint"
)

const (
	mostTriangles = 12   // Of a face. More make fewer faces, each of which takes longer to cross.
	evenWithin    = 2e-3 // About metres from one plane.
	straight      = 1e-5 // The sine of a bend inward that still counts as convex.
)

// ring links the sides of the faces. Side 3t+k starts at corner k of triangle t.
type ring struct {
	triangles        []triangle
	next, prev, twin []int32
}

const none = -1

func (g *ring) start(side int32) Point { return g.triangles[side/3].corners[side%3] }
func (g *ring) end(side int32) Point   { return g.triangles[side/3].corners[(side+1)%3] }

func (g *ring) along(side int32) plane.Vec { return g.end(side).Sub(g.start(side).Vec) }

// newRing also returns one side of each pair of twins.
func newRing(triangles []triangle) (g *ring, shared []int32) {
	count := 3 * len(triangles)
	g = &ring{triangles, make([]int32, count), make([]int32, count), make([]int32, count)}
	waiting := map[[2]Point]int32{}
	for side := range int32(count) {
		first := side - side%3
		g.next[side], g.prev[side], g.twin[side] = first+(side+1)%3, first+(side+2)%3, none
		opposite := [2]Point{g.end(side), g.start(side)}
		if other, found := waiting[opposite]; found {
			g.twin[side], g.twin[other], shared = other, side, append(shared, side)
			delete(waiting, opposite)
		} else {
			waiting[[2]Point{opposite[1], opposite[0]}] = side
		}
	}
	return g, shared
}

func (g *ring) isConvex(in, out int32) bool {
	a, b := g.along(in), g.along(out)
	bend, margin := a.Cross(b), float32(straight*float32(a.Len()*b.Len()))
	return bend > margin || bend >= -margin && a.Dot(b) > 0
}

func (g *ring) follow(in, out int32) { g.next[in], g.prev[out] = out, in }

func merge(triangles []triangle) []Face {
	g, shared := newRing(triangles)
	slices.SortFunc(shared, func(a, b int32) int {
		u, v := g.along(a), g.along(b)
		return cmp.Or(cmp.Compare(v.Dot(v), u.Dot(u)), cmp.Compare(a, b))
	})
	groups, others := disjoint.New[int32](len(triangles)), make([]uint8, len(triangles)) // How many each group has, besides its first.
	for _, side := range shared {
		twin := g.twin[side]
		a, b := groups.Find(side/3), groups.Find(twin/3)
		if a == b || others[a]+others[b]+2 > mostTriangles || !g.isConvex(g.prev[side], g.next[twin]) || !g.isConvex(g.prev[twin], g.next[side]) {
			continue
		}
		g.follow(g.prev[side], g.next[twin])
		g.follow(g.prev[twin], g.next[side])
		g.next[side], g.next[twin] = none, none
		groups.Unite(a, b)
		others[min(a, b)] = others[a] + others[b] + 1
	}
	return g.faces(groups, others)
}

// faces lays out each face's triangles and sides in the order of the faces.
func (g *ring) faces(groups disjoint.Sets[int32], others []uint8) []Face {
	faceOf, count := groups.Number()
	faces, triangles, sides := make([]Face, count), make([]triangle, len(groups)), make([]side, len(groups)+2*int(count))
	for t := range int32(len(groups)) {
		f := &faces[faceOf[t]]
		if size := int(others[t]) + 1; f.triangles == nil {
			f.triangles, triangles = triangles[:0:size], triangles[size:]
			f.sides, sides = sides[:0:size+2], sides[size+2:]
		}
		f.triangles = append(f.triangles, g.triangles[t])
		for first := 3 * t; first < 3*t+3 && len(f.sides) == 0; first++ {
			for at := first; g.next[first] != none && len(f.sides) < cap(f.sides); at = g.next[at] {
				s := side{from: g.start(at), to: g.end(at)}
				if twin := g.twin[at]; twin != none {
					s.twin = &faces[faceOf[twin/3]]
				}
				f.sides = append(f.sides, s)
			}
		}
	}
	for i := range faces {
		faces[i].measure()
	}
	return faces
}

func (f *Face) measure() {
	f.span, f.even = plane.NoSpan, true
	for _, s := range f.sides {
		f.span = f.span.Union(plane.Span{Bottom: s.from.Up, Top: s.from.Up})
		f.even = f.even && plane.Abs(f.triangles[0].height(s.from.Vec)-s.from.Up) <= evenWithin
	}
}
