package cpu

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/standin"
)

// lanes is the number of rays that go through a tree together.
const lanes = 8

// rowBytes is the size of one row of a leaf.
const rowBytes = 4 * bvh.Width

// row has a number for each ray.
type row = standin.Row

// mask has a bit for each ray.
type mask uint32

func (m mask) first() int { return bits.TrailingZeros32(uint32(m)) % lanes }
func (m mask) count() int { return bits.OnesCount32(uint32(m)) }
func (m mask) rest() mask { return m & (m - 1) }

// vectors has a vector for each ray.
type vectors = standin.Vectors

// rays is in the world. Each starts at the tracer's eye + offset, which keeps the digits of a small
// offset far from the origin.
type rays struct {
	offset, direction vectors
	near, far         row
}

// space is that of one tree: eye + offset is inverse * (shift + offset) there.
type space struct {
	inverse mgl32.Mat3
	shift   mgl32.Vec3
	slack   mgl32.Vec3 // How much its boxes and triangles are widened along each axis; see plan.Rounding.
	size    float32    // For segments, that of the numbers of the tree's origin.
}

// packet is rays in the space of one tree, prepared for the kernels.
type packet struct {
	origins [2]vectors // Moved by the slack toward a box's most planes for its least, and the other way.
	inverse vectors

	// For triangles, each ray's axes are permuted so that it runs most along the last.
	axes                  [3][lanes]uint32 // The byte offset of each permuted axis in a corner of a leaf.
	permutedOrigin, shear vectors
	slack                 [2]row // Across the ray.

	entry    [bvh.Width]row     // Where hitBoxes found each ray to enter each box.
	distance [bvh.Width]float32 // Where hitTriangles found its ray to hit each triangle.

	// axisParallel is the rays that run along a plane of the axes. One that lies in the upper face of a box
	// misses it, so these are tested against no leaf without its boxes.
	axisParallel mask
	_            [3]uint32 // So that what follows is aligned.
}
