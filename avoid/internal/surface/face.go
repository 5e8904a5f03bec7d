// Package surface is the ground that agents find their way on: regions of convex faces, the seams and
// links that join them, and searches over them.
//
// No result depends on the order in which regions and links were set, so a crowd that is loaded goes
// on as the one that was saved. Products are rounded as package plane says.
package surface

import (
	"seeway/avoid/internal/cache"
	"seeway/avoid/internal/plane"
)

// Point is a place on the ground, with its height.
type Point struct {
	plane.Vec
	Up float32
}

// Distance is the length of the straight line to another point.
func (p Point) Distance(q Point) float32 { return plane.Sqrt(p.squaredDistance(q)) }

func (p Point) squaredDistance(q Point) float32 {
	along, rise := q.Sub(p.Vec), q.Up-p.Up
	return along.Dot(along) + float32(rise*rise)
}

// Toward returns the point at a share of the way to another.
func (p Point) Toward(q Point, share float32) Point {
	if share == 1 {
		return q
	}
	return Point{p.Add(q.Sub(p.Vec).Scale(share)), p.Up + float32((q.Up-p.Up)*share)}
}

// Tolerance is how far beyond a line a point near p still counts as on it: about a millimetre, and more than rounding.
func Tolerance(p plane.Vec) float32 {
	return 1e-3 + float32(plane.Max(plane.Abs(p.X), plane.Abs(p.Y))*0x1p-21)
}

// Spot is a point on a face.
type Spot struct {
	Point
	Face *Face
}

// Face is a convex part of a region, seen from above. Its triangles need not lie in one plane.
type Face struct {
	edges   []edge // All round it. Where several faces join one side, their edges overlap.
	layers  uint64
	cost    float32
	slot    int32 // Its place in a search's arrays. It depends on history, so it must decide nothing.
	deadEnd bool  // It has only one edge that is no wall.

	exits, entries []*bridge

	region    *Region
	index     int32
	part      int32 // Of its region. The faces of a part are joined by the region's own triangles.
	sides     []side
	triangles []triangle
	span      plane.Span
	even      bool // They all lie in the plane of the first.
}

// side is a side of a face as its region was built. The face is on its left.
type side struct {
	from, to Point
	twin     *Face // Of the same region, with the very same side. Without one the side is open.
}

// edge is a side, or the part of an open side that is a wall or leads to one face.
type edge struct {
	from, normal plane.Vec // The normal points out.
	to           plane.Vec
	beyond       *Face  // Nil for a wall.
	layers       uint64 // Of that face.
	fromUp, toUp float32
}

func newEdge(from, to Point, normal plane.Vec, beyond *Face) edge {
	e := edge{from: from.Vec, normal: normal, to: to.Vec, beyond: beyond, fromUp: from.Up, toUp: to.Up}
	if beyond != nil {
		e.layers = beyond.layers
	}
	return e
}

func (s *side) normal() plane.Vec {
	along := s.to.Sub(s.from.Vec)
	return along.Right().Scale(1 / along.Len())
}

// outside is how far a point is beyond the edge's line.
func (e *edge) outside(p plane.Vec) float32 { return p.Sub(e.from).Dot(e.normal) }

// aside is how far a point is past the nearer end, along the edge. It is 0 between the ends.
func (e *edge) aside(p plane.Vec) float32 {
	return plane.Max(plane.Max(p.Sub(e.from).Cross(e.normal), e.normal.Cross(p.Sub(e.to))), 0)
}

func (e *edge) middle() Point { return Point{e.from, e.fromUp}.Toward(Point{e.to, e.toUp}, 0.5) }

// opensTo takes the layers that an agent does not ignore.
func (e *edge) opensTo(seen uint64) bool { return e.layers&seen != 0 }

// Usable takes the layers that an agent does not ignore.
func (f *Face) Usable(seen uint64) bool { return f.layers&seen != 0 }

// Prefetch asks for the memory that a short walk on the face reads.
func (f *Face) Prefetch() {
	cache.Prefetch(f.edges, 0, len(f.edges))
	cache.Prefetch(f.triangles, 0, 1)
}

// Name is the same for a face whenever its region is.
func (f *Face) Name() (region uint64, index int32) { return f.region.id, f.index }

// triangle has its corners anticlockwise.
type triangle struct {
	corners [3]Point
	slope   plane.Vec
}

func newTriangle(a, b, c Point) triangle {
	u, v := b.Sub(a.Vec), c.Sub(a.Vec)
	return triangle{[3]Point{a, b, c}, v.Right().Scale(b.Up - a.Up).Sub(u.Right().Scale(c.Up - a.Up)).Scale(1 / u.Cross(v))}
}

func (t *triangle) height(p plane.Vec) float32 {
	return t.corners[0].Up + t.slope.Dot(p.Sub(t.corners[0].Vec))
}

// depth is below zero for a point outside, and the lower the farther out.
func (t *triangle) depth(p plane.Vec) float32 {
	a, b, c := t.corners[0].Sub(p), t.corners[1].Sub(p), t.corners[2].Sub(p)
	return min(a.Cross(b), b.Cross(c), c.Cross(a))
}

// Height is that of the face at a point on it, or near it.
func (f *Face) Height(p plane.Vec) float32 {
	best := &f.triangles[0]
	if !f.even {
		for i, most := 1, best.depth(p); i < len(f.triangles) && most < 0; i++ {
			if depth := f.triangles[i].depth(p); depth > most {
				best, most = &f.triangles[i], depth
			}
		}
	}
	return plane.Clamp(best.height(p), f.span.Bottom, f.span.Top)
}
