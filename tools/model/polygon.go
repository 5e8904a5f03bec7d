package model

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// A face is cut into triangles by clipping ears: a convex corner whose triangle holds no other part
// of the outline is cut off, until three corners are left. Exporters write a face with holes as
// one outline that runs to each hole and back along the same line, so an outline may touch itself.

// maxSweeps bounds the searches of a whole outline for ears. One that does not cross itself needs
// a few at most, since cutting an ear makes new ones next to it.
const maxSweeps = 16

type corner struct {
	at         mgl64.Vec2 // Flattened so that the outline runs anticlockwise.
	vertex     uint32
	prev, next *corner
	cut        bool
}

type outline struct {
	left      int
	any       *corner // One that is not cut.
	suspects  []*corner
	triangles []uint32
}

// triangulate appends len(face) - 2 triangles that cover the face, in its winding. Corners in a
// line are kept, so that no crack opens against the faces next to it.
func triangulate(triangles []uint32, positions []mgl32.Vec3, face []uint32) []uint32 {
	if len(face) == 3 {
		return append(triangles, face...)
	}
	corners := flatten(positions, face)
	o := outline{left: len(corners), any: &corners[0], triangles: triangles}
	for i := range corners {
		o.trim(&corners[i])
	}
	for sweep, before := 0, 0; sweep < maxSweeps && o.left != before; sweep++ {
		before = o.left
		o.sweep()
	}
	// More than three are left only of an outline that crosses itself. A fan covers all it encloses.
	for b := o.any.next; b.next != o.any; b = b.next {
		o.triangles = append(o.triangles, o.any.vertex, b.vertex, b.next.vertex)
	}
	return o.triangles
}

// flatten drops the coordinate along which the face is thinnest. That rounds nothing, so corners
// that coincide still do.
func flatten(positions []mgl32.Vec3, face []uint32) []corner {
	point := func(i int) mgl64.Vec3 {
		p := positions[face[i]]
		return mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])}
	}
	var normal mgl64.Vec3
	for i := 2; i < len(face); i++ {
		normal = normal.Add(point(i - 1).Sub(point(0)).Cross(point(i).Sub(point(0))))
	}
	thin := 0
	for axis := range normal {
		if math.Abs(normal[axis]) > math.Abs(normal[thin]) {
			thin = axis
		}
	}
	u, v := (thin+1)%3, (thin+2)%3
	if normal[thin] < 0 {
		u, v = v, u
	}
	n := len(face)
	corners := make([]corner, n)
	for i := range corners {
		p := point(i)
		corners[i] = corner{at: mgl64.Vec2{p[u], p[v]}, vertex: face[i], prev: &corners[(i+n-1)%n], next: &corners[(i+1)%n]}
	}
	return corners
}

// turn is above zero where c lies to the left of the line from a to b.
func turn(a, b, c *corner) float64 {
	// The conversions forbid fused multiply-adds, with which corners in a line would not give zero.
	return float64((b.at[0]-a.at[0])*(c.at[1]-a.at[1])) - float64((b.at[1]-a.at[1])*(c.at[0]-a.at[0]))
}

// sweep starts at the second corner, which splits a bent quad along the same diagonal as viewers do.
func (o *outline) sweep() {
	o.suspects = o.suspects[:0]
	for c, i := o.any.next, 0; i < o.left; c, i = c.next, i+1 {
		o.suspects = append(o.suspects, c)
	}
	for i := 0; i < len(o.suspects) && o.left > 3; i++ {
		if c := o.suspects[i]; !c.cut && isEar(c) {
			o.cut(c)
			o.trim(c.prev)
			o.trim(c.next)
		}
	}
}

func (o *outline) cut(c *corner) {
	o.triangles = append(o.triangles, c.prev.vertex, c.vertex, c.next.vertex)
	o.suspects = append(o.suspects, c.prev, c.next)
	c.prev.next, c.next.prev, c.cut = c.next, c.prev, true
	o.any = c.prev
	o.left--
}

// trim cuts off a repeated corner or the tip of a spike with no width, and those that this uncovers.
func (o *outline) trim(c *corner) {
	if !c.cut && o.left > 3 && turn(c.prev, c, c.next) == 0 && c.at.Sub(c.prev.at).Dot(c.next.at.Sub(c.at)) <= 0 {
		o.cut(c)
		o.trim(c.prev)
		o.trim(c.next)
	}
}

func isEar(b *corner) bool {
	a, c := b.prev, b.next
	if turn(a, b, c) <= 0 {
		return false
	}
	for p := c.next; p != a; p = p.next {
		if turn(c, a, p) >= 0 && p.at != a.at && p.at != c.at && intrudes(p, a, b, c) {
			return false
		}
	}
	return true
}

// intrudes reports whether the outline at p, which is not beyond the diagonal ca, enters the triangle abc.
func intrudes(p, a, b, c *corner) bool {
	ab, bc := turn(a, b, p), turn(b, c, p)
	if ab < 0 || bc < 0 {
		return false
	}
	// It touches ab or bc from the other side, unless one of its own edges leads inward.
	inward := func(q *corner) bool { return (ab > 0 || turn(a, b, q) > 0) && (bc > 0 || turn(b, c, q) > 0) }
	// An outline that comes back along both edges is a path with no width, and encloses nothing.
	retraces := p.at == b.at && p.prev.at == c.at && p.next.at == a.at
	return inward(p.prev) || inward(p.next) || retraces
}
