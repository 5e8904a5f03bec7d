package cpu

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
)

// The shortest that a part of a direction counts as in box tests, so that its inverse is finite.
const tinyDirection = 1e-25

// rowBytes is the size of one row of a node or a leaf.
const rowBytes = 4 * bvh.Width

// ray is a ray in the space of one tree, prepared for the kernels.
type ray struct {
	near, far float32

	origin  [3]float32
	inverse [3]float32
	// entry is the byte offset, in a node, of the planes that the ray meets first on each axis,
	// and exit of those that it meets last.
	entry, exit [3]uint32

	// For triangles, the axes are turned so that the ray runs most along the last.
	row          [3]uint32 // The byte offset of each turned axis in a corner of a leaf.
	turnedOrigin [3]float32
	shear        [3]float32

	// distance is where the last kernel found each of its hits.
	distance [bvh.Width]float32
}

func (r *ray) aim(origin, direction *mgl32.Vec3) {
	r.origin = *origin
	for axis := range uint32(3) {
		d := direction[axis]
		if abs(d) < tinyDirection {
			d = tinyDirection
		}
		r.inverse[axis] = 1 / d
		side := 3 * (math.Float32bits(d) >> 31)
		r.entry[axis], r.exit[axis] = (side+axis)*rowBytes, (3-side+axis)*rowBytes
	}
}

// turn prepares an aimed ray for triangles.
func (r *ray) turn(direction *mgl32.Vec3) {
	var x, y, z uint32 = 0, 1, 2
	switch dx, dy, dz := abs(direction[0]), abs(direction[1]), abs(direction[2]); {
	case dx > dy && dx > dz:
		x, y, z = 1, 2, 0
	case dy > dz:
		x, y, z = 2, 0, 1
	}
	r.row = [3]uint32{x * rowBytes, y * rowBytes, z * rowBytes}
	r.turnedOrigin = [3]float32{r.origin[x], r.origin[y], r.origin[z]}
	r.shear = [3]float32{direction[x] * r.inverse[z], direction[y] * r.inverse[z], r.inverse[z]}
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
