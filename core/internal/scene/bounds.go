package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core/internal/bvh"
)

// Boxes in the world grow by this share of their numbers, which covers the rounding of a ray on
// its way into an instance.
const boxSlack = 1e-6

// Bounds is where a thing is in the world: within Center + Span * (±1, ±1, ±1), which lies within Box.
type Bounds struct {
	Center mgl64.Vec3
	Span   mgl64.Mat3
	Box    bvh.Box
	// Seen along a unit vector d, the thing has roughly the area |Profile * d|.
	Profile mgl32.Mat3
}

// NewBounds places a thing that lies within a box of its own space, and shows an area along each
// of its own axes.
func NewBounds(own bvh.Box, profile mgl64.Vec3, linear mgl64.Mat3, origin mgl32.Vec3) (b Bounds) {
	low, high := Widen(own.Min), Widen(own.Max)
	offset := linear.Mul3x1(low.Add(high).Mul(0.5))
	b.Center = Widen(origin).Add(offset)
	b.Span = linear.Mul3(mgl64.Diag3(high.Sub(low).Mul(0.5)))

	reach := b.Span.Abs().Mul3x1(mgl64.Vec3{1, 1, 1})
	for axis := range 3 {
		r := reach[axis] + boxSlack*(math.Abs(b.Center[axis])+offset.Len()+reach.Len())
		b.Box.Min[axis], b.Box.Max[axis] = float32(b.Center[axis]-r), float32(b.Center[axis]+r)
		b.Profile.SetRow(axis, Narrow(linear.Col((axis+1)%3).Cross(linear.Col((axis+2)%3)).Mul(profile[axis])))
	}
	return b
}

// Corners returns the corners of the bounds, measured from an eye and then transformed.
// Those whose numbers differ in one bit share an edge.
func (b *Bounds) Corners(eye mgl64.Vec3, transform *mgl64.Mat3) (corners [8]mgl64.Vec3) {
	// Spelled out, since mathgl's copies of vectors take several times as long.
	x, y, z, span := b.Center[0]-eye[0], b.Center[1]-eye[1], b.Center[2]-eye[2], &b.Span
	for to := range 3 {
		p, q, r := transform[to], transform[3+to], transform[6+to]
		middle := p*x + q*y + r*z
		u, v, w := p*span[0]+q*span[1]+r*span[2], p*span[3]+q*span[4]+r*span[5], p*span[6]+q*span[7]+r*span[8]
		corners[0][to], corners[1][to], corners[2][to], corners[3][to] = middle-u-v-w, middle+u-v-w, middle-u+v-w, middle+u+v-w
		corners[4][to], corners[5][to], corners[6][to], corners[7][to] = middle-u-v+w, middle+u-v+w, middle-u+v+w, middle+u+v+w
	}
	return corners
}
