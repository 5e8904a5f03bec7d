// Package bvh builds and refits four-wide bounding volume hierarchies, in the layout that both
// backends read: each row is four floats, one for each child or triangle, so that a ray meets
// all four in one vector operation.
package bvh

import "github.com/go-gl/mathgl/mgl32"

// Width is the number of children in a node, and of triangles in a leaf.
const Width = 4

// Ref names a child: nothing, a node or a leaf.
type Ref uint32

const (
	// Root is the first node. No child refers to it, so as a child its number means Empty.
	Root Ref = 0
	// Empty is an unused child.
	Empty Ref = 0

	leafBit Ref = 1 << 31
)

// IsLeaf tells a leaf from a node.
func (r Ref) IsLeaf() bool { return r&leafBit != 0 }

// Index is the number of the node or the leaf.
func (r Ref) Index() int { return int(r &^ leafBit) }

// Node holds the boxes of its children.
type Node struct {
	Planes   [2][3][Width]float32 // Min or max, axis, child.
	Children [Width]Ref
}

// Box returns a child's box.
func (n *Node) Box(child int) Box {
	low, high, i := &n.Planes[0], &n.Planes[1], child&(Width-1)
	return Box{mgl32.Vec3{low[0][i], low[1][i], low[2][i]}, mgl32.Vec3{high[0][i], high[1][i], high[2][i]}}
}

// CopyChild makes a child that of another node.
func (n *Node) CopyChild(child int, from *Node, fromChild int) {
	child, fromChild = child&(Width-1), fromChild&(Width-1)
	for axis := range 3 {
		n.Planes[0][axis][child], n.Planes[1][axis][child] = from.Planes[0][axis][fromChild], from.Planes[1][axis][fromChild]
	}
	n.Children[child] = from.Children[fromChild]
}

func (n *Node) setBox(child int, b *Box) {
	for axis := range 3 {
		n.Planes[0][axis][child], n.Planes[1][axis][child] = b.Min[axis], b.Max[axis]
	}
}

func (n *Node) bounds() (b Box) {
	for axis := range 3 {
		b.Min[axis], b.Max[axis] = least(&n.Planes[0][axis]), -leastNegated(&n.Planes[1][axis])
	}
	return b
}

var emptyNode = func() (n Node) {
	for child, none := 0, NoBox(); child < Width; child++ {
		n.setBox(child, &none)
	}
	return n
}()

// Tree is a hierarchy over numbered leaves. It always has a root.
type Tree struct{ Nodes []Node }

// Bounds holds every leaf. A tree without leaves is a point at the origin.
func (t *Tree) Bounds() Box {
	if t.IsEmpty() {
		return Box{}
	}
	return t.Nodes[Root].bounds()
}

// IsEmpty reports whether the tree has no leaves.
func (t *Tree) IsEmpty() bool { return t.Nodes[Root].Children == [Width]Ref{} }

// Walk visits each leaf whose box, like all the boxes above it, is accepted.
func (t *Tree) Walk(accept func(Box) bool, visit func(leaf int)) { t.walk(Root, accept, visit) }

func (t *Tree) walk(at Ref, accept func(Box) bool, visit func(leaf int)) {
	node := &t.Nodes[at]
	for child, ref := range node.Children {
		switch {
		case ref == Empty || !accept(node.Box(child)):
		case ref.IsLeaf():
			visit(ref.Index())
		default:
			t.walk(ref, accept, visit)
		}
	}
}

func least(row *[Width]float32) float32 { return min(min(row[0], row[1]), min(row[2], row[3])) }

// leastNegated is the most, negated. Go's max of floats negates its operands and its result each time.
func leastNegated(row *[Width]float32) float32 {
	return min(min(-row[0], -row[1]), min(-row[2], -row[3]))
}
