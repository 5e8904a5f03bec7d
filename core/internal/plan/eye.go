package plan

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
)

// A span of distances grows by this share, for rounding.
const rangeSlack = 1e-4

// eye is what a frustum and a wedge share.
type eye struct {
	*View
	position mgl64.Vec3
}

func newEye(v *View) eye { return eye{v, scene.Widen(v.Position)} }

// offsets measures a box from the eye.
func (e *eye) offsets(box *bvh.Box) (low, high mgl64.Vec3) {
	for axis := range 3 {
		low[axis], high[axis] = float64(box.Min[axis])-e.position[axis], float64(box.Max[axis])-e.position[axis]
	}
	return low, high
}

// distances bounds how far from the eye the points of a box are.
func (e *eye) distances(box *bvh.Box) (near, far float32) {
	var least, most float64
	for axis := range 3 {
		low, high := float64(box.Min[axis])-e.position[axis], float64(box.Max[axis])-e.position[axis]
		gap, reach := min(-low, high, 0), min(low, -high) // Both negated, since Go's min is cheaper than its max.
		least, most = least+gap*gap, most+reach*reach
	}
	return float32(math.Sqrt(least) * (1 - rangeSlack)), float32(math.Sqrt(most) * (1 + rangeSlack))
}

func (e *eye) inRange(box *bvh.Box) bool {
	if e.MinRange == Nearest && e.MaxRange == Farthest {
		return true
	}
	near, far := e.distances(box)
	return max(near, e.MinRange) <= min(far, e.MaxRange)
}

// reaches reports whether a box, measured from the eye, has a point on the side of a plane through
// the eye that its normal points to.
func reaches(n, low, high *mgl64.Vec3) bool {
	ends := [2]*mgl64.Vec3{high, low}
	farthest := func(axis int) float64 { return n[axis] * ends[math.Float64bits(n[axis])>>63][axis] }
	return farthest(0)+farthest(1)+farthest(2) >= 0
}
