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
	corners[0] = transform.Mul3x1(b.Center.Sub(eye))
	for axis := range 3 {
		step, known := transform.Mul3x1(b.Span.Col(axis)), 1<<axis
		for i := range known {
			corners[i], corners[known+i] = corners[i].Sub(step), corners[i].Add(step)
		}
	}
	return corners
}
