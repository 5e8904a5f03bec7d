package bvh

import "github.com/go-gl/mathgl/mgl32"

// A refitted tree is built anew once rays cost this many times what they did when it was built.
const wornCost = 3

// Leaf is the corners of four triangles: corner, axis, triangle.
type Leaf [3][3][Width]float32

// Surface is triangles in one position, ready to be traced. It does not change once it is made.
type Surface struct {
	Tree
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
	s.builtCost = s.cost()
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
	moved.Tree = s.refit(func(leaf int) Box { return moved.Leaves[leaf].bounds() })
	if moved.cost() > wornCost*s.builtCost {
		return NewSurface(positions, s.indices, s.Cutout)
	}
	return &moved
}

func (s *Surface) gather(positions []mgl32.Vec3) []Leaf {
	leaves := make([]Leaf, len(s.Items)/Width)
	for i, triangle := range s.Items {
		leaf, lane := &leaves[i/Width], i%Width
		for corner, index := range s.indices[3*triangle:][:3] {
			p := &positions[index]
			leaf[corner][0][lane], leaf[corner][1][lane], leaf[corner][2][lane] = p[0], p[1], p[2]
		}
	}
	return leaves
}

func (l *Leaf) bounds() (box Box) {
	for axis := range 3 {
		a, b, c := &l[0][axis], &l[1][axis], &l[2][axis]
		box.Min[axis] = min(a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3], c[0], c[1], c[2], c[3])
		box.Max[axis] = max(a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3], c[0], c[1], c[2], c[3])
	}
	return box
}
