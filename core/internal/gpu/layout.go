package gpu

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
)

// What the shaders read. A test compares these with the WGSL source.

const (
	patchGroupSamples = 64   // The samples of one workgroup in trace.wgsl.
	depthGroupSamples = 1024 // And in count.wgsl.
)

type job struct {
	firstGroup, runs, firstTally uint32
	_                            uint32
	roots                        [4]reference
}

type patch struct {
	plan.Rect
	body      uint64
	near, far float32
	view      uint32
	part      reference
}

type depthPair struct{ environment, body, pixels uint32 }

// reference is a kind and a row of the pool.
type reference uint32

const (
	nothing      reference = 0
	nodeKind     reference = 1 << 30
	leafKind     reference = 2 << 30
	instanceKind reference = 3 << 30
)

// The pool counts in rows of four words.
const (
	rowBytes     = 16
	nodeRows     = int(unsafe.Sizeof(bvh.Node{}) / rowBytes)
	leafRows     = int(unsafe.Sizeof(bvh.Leaf{}) / rowBytes)
	instanceRows = int(unsafe.Sizeof(instance{}) / rowBytes)
)

type instance struct {
	body, layers uint64
	transform    [3]mgl32.Vec4 // The inverse's columns, with the origin in w.
	root         reference
	_            [3]uint32
}

func newInstance(p *scene.Placed, root reference) instance {
	row := instance{body: p.Body, layers: p.Layers, root: root}
	for axis := range row.transform {
		row.transform[axis] = p.Inverse.Col(axis).Vec4(p.Origin[axis])
	}
	return row
}

// block is a tree in the pool: its nodes, and then its leaves, which are triangles or instances.
type block struct {
	first, nodes     int
	leaves, leafRows int
	leafKind         reference
}

func (b *block) rows() int         { return b.nodes*nodeRows + b.leaves*b.leafRows }
func (b *block) leafRow(i int) int { return b.first + b.nodes*nodeRows + i*b.leafRows }

func (b *block) node(i int) reference { return nodeKind | reference(b.first+i*nodeRows) }
func (b *block) leaf(i int) reference { return b.leafKind | reference(b.leafRow(i)) }

// link returns a tree's nodes with their children as references.
func (b *block) link(nodes []bvh.Node) []bvh.Node {
	linked := make([]bvh.Node, len(nodes))
	for i, node := range nodes {
		for child, ref := range node.Children {
			if ref.IsLeaf() {
				node.Children[child] = bvh.Ref(b.leaf(ref.Index()))
			} else if ref != bvh.Empty {
				node.Children[child] = bvh.Ref(b.node(ref.Index()))
			}
		}
		linked[i] = node
	}
	return linked
}
