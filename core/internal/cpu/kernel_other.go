package cpu

import (
	"seeway/core/internal/bvh"
	"seeway/internal/vector"
)

// kernels is one instruction set's box and triangle tests.
type kernels struct {
	hitBoxes     func(*bvh.Node, *ray) uint32
	hitTriangles func(*bvh.Leaf, *ray) uint32
}

func kernelsFor(vector.Path) kernels { return kernels{hitBoxesScalar, hitTrianglesScalar} }
