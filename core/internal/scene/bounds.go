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
	Box    bvh.Box
	Center mgl64.Vec3
	Span   mgl64.Mat3
	// Seen along a unit vector d, the thing has roughly the area |Profile * d|.
	Profile mgl32.Mat3
}

// Place bounds a thing that lies within a box of its own space, and shows an area along each of its own axes.
// Like much of this package it is spelled out, since mathgl's copies of vectors take several times as long.
func (b *Bounds) Place(own *bvh.Box, profile *mgl64.Vec3, linear *mgl64.Mat3, origin mgl32.Vec3) {
	var offset, reach mgl64.Vec3
	for from := range 3 {
		low, high := float64(own.Min[from]), float64(own.Max[from])
		normal := crossOfOthers(linear, from)
		for to := range 3 {
			m := linear[3*from+to]
			b.Span[3*from+to] = m * (high - low) / 2
			b.Profile[3*to+from] = float32(normal[to] * profile[from])
			offset[to], reach[to] = offset[to]+m*(high+low)/2, reach[to]+math.Abs(b.Span[3*from+to])
		}
	}
	size := offset.Len() + reach.Len()
	for axis := range 3 {
		b.Center[axis] = float64(origin[axis]) + offset[axis]
		r := reach[axis] + boxSlack*(math.Abs(b.Center[axis])+size)
		b.Box.Min[axis], b.Box.Max[axis] = float32(b.Center[axis]-r), float32(b.Center[axis]+r)
	}
}

// crossOfOthers is the cross product of the two columns that follow one.
func crossOfOthers(m *mgl64.Mat3, column int) mgl64.Vec3 {
	a, b := m[(column+1)%3*3:][:3], m[(column+2)%3*3:][:3]
	return mgl64.Vec3{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

type extent struct{ at, reach float32 }

// moveBox returns where a transformed box lies along an axis, with room for rounding.
func moveBox(t *mgl32.Mat3x4, axis int, center, half *mgl32.Vec3) extent {
	x, y, z, origin := t[axis], t[3+axis], t[6+axis], t[9+axis]
	at := x*center[0] + y*center[1] + z*center[2] + origin
	return extent{at, (abs(x)*half[0]+abs(y)*half[1]+abs(z)*half[2])*(1+boxSlack) + boxSlack*(abs(at)+abs(origin))}
}

// MovedBox returns the box around a transformed box.
func MovedBox(t *mgl32.Mat3x4, own *bvh.Box) bvh.Box {
	center, half := own.Center(), own.Half()
	x, y, z := moveBox(t, 0, &center, &half), moveBox(t, 1, &center, &half), moveBox(t, 2, &center, &half)
	return bvh.Box{Min: mgl32.Vec3{x.at - x.reach, y.at - y.reach, z.at - z.reach}, Max: mgl32.Vec3{x.at + x.reach, y.at + y.reach, z.at + z.reach}}
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Corners returns the corners of the bounds, measured from an eye and then transformed.
// Those whose numbers differ in one bit share an edge.
func (b *Bounds) Corners(eye mgl64.Vec3, transform *mgl64.Mat3) (corners [8]mgl64.Vec3) {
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

// Widen converts a vector to double precision.
func Widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// Narrow converts a vector to single precision.
func Narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
