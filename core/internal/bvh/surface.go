package bvh

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/vector"
)

// A refitted tree is built anew once rays cost this many times what they did when it was built.
const wornCost = 3

// Leaf is the corners of four triangles: corner, axis, triangle.
type Leaf [3][3][Width]float32

// Surface is triangles in one position, ready to be traced. It does not change until it is recycled.
type Surface struct {
	Tree            // A parent stands before its children.
	Box    Box      // Its Bounds.
	Items  []uint32 // The triangles of each leaf; a short leaf repeats its last.
	Leaves []Leaf
	Cutout *Cutout   // Nil if the triangles are solid.
	UVs    []LeafUVs // With a cutout, one for each leaf.

	Indices   []uint32 // Three to a triangle.
	builtCost float64
}

// NewPositions makes room for positions, and for one more that a vector may touch.
func NewPositions(count int) []mgl32.Vec3 { return make([]mgl32.Vec3, count, count+1) }

// NewSurface builds a tree over triangles. It keeps indices, three to a triangle. cutout may be nil.
func NewSurface(positions []mgl32.Vec3, indices []uint32, cutout *Cutout) *Surface {
	b := build(len(indices)/3, Width, func(triangle int) Box {
		box := NoBox()
		for _, index := range indices[3*triangle:][:3] {
			box.AddPoint(&positions[index])
		}
		return box
	})
	s := &Surface{Tree: b.Tree, Items: b.items, Leaves: make([]Leaf, len(b.items)/Width), Indices: indices, Cutout: cutout}
	s.builtCost = s.fit(vector.Scalar, s.Nodes, positions)
	if cutout != nil {
		s.UVs = s.gatherUVs()
	}
	return s
}

// Refitted returns the same triangles at other positions, which come from NewPositions.
// With recycle, s gives up its memory and must not be traced again.
func (s *Surface) Refitted(path vector.Path, positions []mgl32.Vec3, recycle bool) *Surface {
	moved := *s
	if !recycle {
		moved.Nodes, moved.Leaves = make([]Node, len(s.Nodes)), make([]Leaf, len(s.Leaves))
	}
	if moved.fit(path, s.Nodes, positions) > wornCost*s.builtCost {
		return NewSurface(positions, s.Indices, s.Cutout)
	}
	return &moved
}

// Enclose gives a node's child the box that a leaf has in its tree.
func (n *Node) Enclose(child int, leaf *Leaf) {
	for axis := range 3 {
		n.Planes[0][axis][child], n.Planes[1][axis][child] = leaf.span(axis)
	}
}

// span returns the least and the most of a leaf's corners along an axis.
func (l *Leaf) span(axis int) (low, high float32) {
	a, b, c := &l[0][axis], &l[1][axis], &l[2][axis]
	return min(least(a), least(b), least(c)), -min(leastNegated(a), leastNegated(b), leastNegated(c))
}
