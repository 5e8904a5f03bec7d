package bvh

import (
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/vector"
)

// A kernel takes this many leaves or nodes in a call, since Go cannot preempt it.
const refitRun = 2048

// wideBox is a Box whose corners each fill a vector of four.
type wideBox [2][4]float32

// refitKernels is one instruction set's arithmetic. The scalar one is the specification.
type refitKernels struct {
	gatherLeaves func(leaves []Leaf, boxes []wideBox, items, indices []uint32, positions []mgl32.Vec3)
	fitNodes     func(nodes, hierarchy []Node, boxes []wideBox, first, end int)
}

var refitByPath = vector.Kernels[refitKernels]{vector.Scalar: {gatherLeavesScalar, fitNodesScalar}}

var boxPool = sync.Pool{New: func() any { return new([]wideBox) }}

// fit fills the leaves, and the boxes of a hierarchy around them. It returns the cost: the number of
// nodes that a random ray through the root can be expected to hit.
func (s *Surface) fit(path vector.Path, hierarchy []Node, positions []mgl32.Vec3) (cost float64) {
	room := boxPool.Get().(*[]wideBox)
	defer boxPool.Put(room)
	*room = slices.Grow((*room)[:0], len(s.Nodes)+len(s.Leaves))
	// One for each node, and then for each leaf. Until the root has its own, the first stands for Empty.
	k, boxes := refitByPath.For(path), (*room)[:len(s.Nodes)+len(s.Leaves)]
	boxes[Empty] = wideBox{{huge, huge, huge}, {-huge, -huge, -huge}}
	if path != vector.Scalar {
		positions = positions[:len(positions)+1]
	}
	for first := 0; first < len(s.Leaves); first += refitRun {
		leaves := s.Leaves[first:min(first+refitRun, len(s.Leaves))]
		k.gatherLeaves(leaves, boxes[len(s.Nodes)+first:], s.Items[Width*first:], s.Indices, positions)
	}
	for end := len(s.Nodes); end > 0; end -= refitRun {
		k.fitNodes(s.Nodes, hierarchy, boxes, max(end-refitRun, 0), end)
	}
	if s.Box = s.Bounds(); s.Box.area() == 0 {
		return 0
	}
	for i := range s.Nodes {
		low, high := &boxes[i][0], &boxes[i][1]
		cost += halfSurface(high[0]-low[0], high[1]-low[1], high[2]-low[2])
	}
	return cost / s.Box.area()
}

// gatherLeavesScalar fills leaves with the corners of their items, and gives each its box.
func gatherLeavesScalar(leaves []Leaf, boxes []wideBox, items, indices []uint32, positions []mgl32.Vec3) {
	for i := range leaves {
		leaf := &leaves[i]
		for lane, triangle := range (*[Width]uint32)(items[i*Width:]) {
			corners := (*[3]uint32)(indices[3*int(triangle):])
			a, b, c := &positions[corners[0]], &positions[corners[1]], &positions[corners[2]]
			leaf[0][0][lane], leaf[0][1][lane], leaf[0][2][lane] = a[0], a[1], a[2]
			leaf[1][0][lane], leaf[1][1][lane], leaf[1][2][lane] = b[0], b[1], b[2]
			leaf[2][0][lane], leaf[2][1][lane], leaf[2][2][lane] = c[0], c[1], c[2]
		}
		for axis := range 3 {
			boxes[i][0][axis], boxes[i][1][axis] = leaf.span(axis)
		}
	}
}

// fitNodesScalar gives nodes, from the last to the first, the children of a hierarchy and their boxes.
func fitNodesScalar(nodes, hierarchy []Node, boxes []wideBox, first, end int) {
	for i := end - 1; i >= first; i-- {
		node := &nodes[i]
		node.Children = hierarchy[i].Children
		for child, ref := range node.Children {
			box := &boxes[ref.Index()+int(ref>>31)*len(nodes)]
			for axis := range 3 {
				node.Planes[0][axis][child], node.Planes[1][axis][child] = box[0][axis], box[1][axis]
			}
		}
		own := node.bounds()
		copy(boxes[i][0][:], own.Min[:])
		copy(boxes[i][1][:], own.Max[:])
	}
}
