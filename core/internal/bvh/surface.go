package bvh

import "github.com/go-gl/mathgl/mgl32"

// A refitted tree is built anew once rays cost this many times what they did when it was built.
const wornCost = 3

// Leaf is the corners of four triangles: corner, axis, triangle.
type Leaf [3][3][Width]float32

// Surface is triangles in one position, ready to be traced. It does not change once it is made.
type Surface struct {
	Tree
	Box    Box // Its Bounds.
	Leaves []Leaf
	Cutout *Cutout   // Nil if the triangles are solid.
	UVs    []LeafUVs // With a cutout, one for each leaf.

	indices   []uint32
	builtCost float64
}

// NewSurface builds a tree over triangles. It keeps indices, three to a triangle. cutout may be nil.
func NewSurface(positions []mgl32.Vec3, indices []uint32, cutout *Cutout) *Surface {
	s := &Surface{indices: indices, Cutout: cutout}
	s.Tree = build(len(indices)/3, Width, func(triangle int) Box {
		box := NoBox()
		for _, index := range indices[3*triangle:][:3] {
			box.AddPoint(&positions[index])
		}
		return box
	})
	s.Box, s.builtCost = s.Bounds(), s.cost()
	s.Leaves = s.gather(positions)
	if cutout != nil {
		s.UVs = s.gatherUVs()
	}
	return s
}

// Moved returns the same triangles at other positions.
func (s *Surface) Moved(positions []mgl32.Vec3) *Surface {
	moved := *s
	moved.Leaves = s.gather(positions)
	moved.Tree = s.refit(moved.Leaves)
	moved.Box = moved.Bounds()
	if moved.cost() > wornCost*s.builtCost {
		return NewSurface(positions, s.indices, s.Cutout)
	}
	return &moved
}

func (s *Surface) gather(positions []mgl32.Vec3) []Leaf {
	leaves := make([]Leaf, len(s.Items)/Width)
	for i := range leaves {
		leaf := &leaves[i]
		for lane, triangle := range (*[Width]uint32)(s.Items[i*Width:]) {
			corners := (*[3]uint32)(s.indices[3*int(triangle):])
			a, b, c := &positions[corners[0]], &positions[corners[1]], &positions[corners[2]]
			leaf[0][0][lane], leaf[0][1][lane], leaf[0][2][lane] = a[0], a[1], a[2]
			leaf[1][0][lane], leaf[1][1][lane], leaf[1][2][lane] = b[0], b[1], b[2]
			leaf[2][0][lane], leaf[2][1][lane], leaf[2][2][lane] = c[0], c[1], c[2]
		}
	}
	return leaves
}

// span returns the least and the most of a leaf's corners along an axis.
func (l *Leaf) span(axis int) (low, high float32) {
	a, b, c := &l[0][axis], &l[1][axis], &l[2][axis]
	return min(least(a), least(b), least(c)), -min(leastNegated(a), leastNegated(b), leastNegated(c))
}
