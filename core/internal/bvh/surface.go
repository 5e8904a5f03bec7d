package bvh

import "github.com/go-gl/mathgl/mgl32"

// A refitted tree is built anew once rays cost this many times what they did when it was built.
const wornCost = 3

// Leaf is the corners of four triangles: corner, axis, triangle.
type Leaf [3][3][Width]float32

// Surface is triangles in one position, ready to be traced. It does not change until it is a spare.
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
	s.Leaves = make([]Leaf, len(s.Items)/Width)
	s.builtCost = s.fit(s.Nodes, positions)
	if cutout != nil {
		s.UVs = s.gatherUVs()
	}
	return s
}

// Moved returns the same triangles at other positions.
func (s *Surface) Moved(positions []mgl32.Vec3) *Surface { return s.MovedOver(positions, nil) }

// MovedOver is Moved, but takes over the memory of a spare surface, which must not be traced again.
// That may be s itself, or nil.
func (s *Surface) MovedOver(positions []mgl32.Vec3, spare *Surface) *Surface {
	moved := *s
	if spare != nil && len(spare.Nodes) == len(s.Nodes) && len(spare.Leaves) == len(s.Leaves) {
		moved.Nodes, moved.Leaves = spare.Nodes, spare.Leaves
	} else {
		moved.Nodes, moved.Leaves = make([]Node, len(s.Nodes)), make([]Leaf, len(s.Leaves))
	}
	if moved.fit(s.Nodes, positions) > wornCost*s.builtCost {
		return NewSurface(positions, s.indices, s.Cutout)
	}
	return &moved
}

// fit fills the leaves, and the boxes of a hierarchy around them. It takes one pass, since a large
// surface does not stay in the cache. It returns the cost: the number of boxes that a random ray
// through the root can be expected to hit.
func (s *Surface) fit(hierarchy []Node, positions []mgl32.Vec3) (cost float64) {
	for i := len(s.Nodes) - 1; i >= 0; i-- {
		node := &s.Nodes[i]
		node.Children = hierarchy[i].Children
		low, high := &node.Planes[0], &node.Planes[1]
		for child, ref := range node.Children {
			switch {
			case ref == Empty:
				none := NoBox()
				node.setBox(child, &none)
				continue
			case ref.IsLeaf():
				node.Enclose(child, s.gather(ref.Index(), positions))
			default:
				below := &s.Nodes[ref].Planes
				for axis := range 3 {
					low[axis][child], high[axis][child] = least(&below[0][axis]), -leastNegated(&below[1][axis])
				}
			}
			cost += halfSurface(high[0][child]-low[0][child], high[1][child]-low[1][child], high[2][child]-low[2][child])
		}
	}
	if s.Box = s.Bounds(); s.Box.area() == 0 {
		return 0
	}
	return cost / s.Box.area()
}

func (s *Surface) gather(index int, positions []mgl32.Vec3) *Leaf {
	leaf := &s.Leaves[index]
	for lane, triangle := range (*[Width]uint32)(s.Items[index*Width:]) {
		corners := (*[3]uint32)(s.indices[3*int(triangle):])
		a, b, c := &positions[corners[0]], &positions[corners[1]], &positions[corners[2]]
		leaf[0][0][lane], leaf[0][1][lane], leaf[0][2][lane] = a[0], a[1], a[2]
		leaf[1][0][lane], leaf[1][1][lane], leaf[1][2][lane] = b[0], b[1], b[2]
		leaf[2][0][lane], leaf[2][1][lane], leaf[2][2][lane] = c[0], c[1], c[2]
	}
	return leaf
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
