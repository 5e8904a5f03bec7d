package plan

import (
	"math"

	"seeway/core/internal/bvh"
)

// wedge is the space that a focused view sees.
type wedge struct {
	eye
	left, right         vec // Normals that point inward.
	leftSize, rightSize vec // The same without their signs.
	at, up              vec
}

func newWedge(v *View) wedge {
	ahead, aside := vec{}.plus(vecOf(&v.Forward), float64(v.HalfFov[1])), vecOf(&v.Right)
	cos := float64(v.HalfFov[0])
	left, right := ahead.plus(aside, cos), ahead.plus(aside, -cos)
	return wedge{newEye(v), left, right, left.abs(), right.abs(), vecOf(&v.Position), vecOf(&v.Up)}
}

// measure returns the middle of a box, and half its diagonal.
func measure(box *bvh.Box) (middle, half vec) {
	x, y, z := float64(box.Min[0]), float64(box.Min[1]), float64(box.Min[2])
	half = vec{(float64(box.Max[0]) - x) / 2, (float64(box.Max[1]) - y) / 2, (float64(box.Max[2]) - z) / 2}
	return vec{x + half.x, y + half.y, z + half.z}, half
}

// beyondTop is how far a point is above the view, or below it.
func (w *wedge) beyondTop(point vec) float64 {
	above := point.dot(w.up)
	return math.Abs(above)*float64(w.HalfFov[2]) - math.Sqrt(math.Abs(point.dot(point)-above*above))*float64(w.HalfFov[3])
}

// touches is false only for boxes that are out of view.
func (w *wedge) touches(box bvh.Box) bool {
	middle, half := measure(&box)
	return w.touchesMeasured(middle, half, &box)
}

func (w *wedge) touchesMeasured(middle, half vec, box *bvh.Box) bool {
	middle = middle.plus(w.at, -1)
	left, right := middle.dot(w.left)+half.dot(w.leftSize), middle.dot(w.right)+half.dot(w.rightSize)
	if narrow := w.HalfFov[0] > 0; min(left, right) < 0 && (narrow || left < 0 && right < 0) {
		return false
	}
	square, above, sin, reach := middle.dot(middle), middle.dot(w.up), float64(w.HalfFov[3]), float64(w.MaxRange)
	if above*above > sin*sin*square {
		if beyond := w.beyondTop(middle); beyond*beyond > half.dot(half) {
			return false
		}
	}
	return w.MinRange == Nearest && square <= reach*reach || w.inRange(box)
}

// holds is true only for boxes that are well within view.
func (w *wedge) holds(box *bvh.Box) bool {
	middle, half := measure(box)
	middle = middle.plus(w.at, -1)
	distance := math.Sqrt(middle.dot(middle))
	radius := math.Sqrt(half.dot(half)) + rangeSlack*distance
	left, right := middle.dot(w.left) > radius, middle.dot(w.right) > radius
	return (left && right || w.HalfFov[0] < 0 && (left || right)) && w.beyondTop(middle) < -radius &&
		distance-radius > float64(w.MinRange) && distance+radius < float64(w.MaxRange)
}
