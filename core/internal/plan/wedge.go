package plan

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
)

// wedge is the space that a focused view sees.
type wedge struct {
	eye
	left, right vec // Normals that point inward.
	at, up      vec
}

// vec is for the arithmetic that is done for each box. Go keeps a struct in registers, and an array in memory.
type vec struct{ x, y, z float64 }

func vecOf(v *mgl32.Vec3) vec { return vec{float64(v[0]), float64(v[1]), float64(v[2])} }

func (a vec) plus(b vec, times float64) vec {
	return vec{a.x + b.x*times, a.y + b.y*times, a.z + b.z*times}
}
func (a vec) dot(b vec) float64 { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) abs() vec          { return vec{math.Abs(a.x), math.Abs(a.y), math.Abs(a.z)} }

func newWedge(v *View) wedge {
	ahead, aside := vec{}.plus(vecOf(&v.Forward), float64(v.HalfFov[1])), vecOf(&v.Right)
	cos := float64(v.HalfFov[0])
	return wedge{newEye(v), ahead.plus(aside, cos), ahead.plus(aside, -cos), vecOf(&v.Position), vecOf(&v.Up)}
}

// measure returns the way from the eye to the middle of a box, and half its diagonal.
func (w *wedge) measure(box *bvh.Box) (middle, half vec) {
	low := vecOf(&box.Min)
	half = vec{}.plus(vecOf(&box.Max).plus(low, -1), 0.5)
	return low.plus(w.at, -1).plus(half, 1), half
}

// beyondTop is how far a point is above the view, or below it.
func (w *wedge) beyondTop(point vec) float64 {
	above := point.dot(w.up)
	return math.Abs(above)*float64(w.HalfFov[2]) - math.Sqrt(math.Abs(point.dot(point)-above*above))*float64(w.HalfFov[3])
}

// touches is false only for boxes that are out of view.
func (w *wedge) touches(box bvh.Box) bool {
	middle, half := w.measure(&box)
	left, right := middle.dot(w.left)+half.dot(w.left.abs()) >= 0, middle.dot(w.right)+half.dot(w.right.abs()) >= 0
	if narrow := w.HalfFov[0] > 0; (!left && !right) || (narrow && left != right) {
		return false
	}
	if beyond := w.beyondTop(middle); beyond > 0 && beyond*beyond > half.dot(half) {
		return false
	}
	reach := float64(w.MaxRange)
	return w.MinRange == Nearest && middle.dot(middle) <= reach*reach || w.inRange(&box)
}

// holds is true only for boxes that are well within view.
func (w *wedge) holds(box *bvh.Box) bool {
	middle, half := w.measure(box)
	distance := math.Sqrt(middle.dot(middle))
	radius := math.Sqrt(half.dot(half)) + rangeSlack*distance
	left, right := middle.dot(w.left) > radius, middle.dot(w.right) > radius
	return (left && right || w.HalfFov[0] < 0 && (left || right)) && w.beyondTop(middle) < -radius &&
		distance-radius > float64(w.MinRange) && distance+radius < float64(w.MaxRange)
}
