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
	workgroup        = 64
	patchSlotSamples = 16   // The samples of one slot in sample.wgsl, one for each lane.
	depthSlotSamples = 1024 // And in count.wgsl, for a whole workgroup.
)

type job struct {
	firstSlot, slots, firstTally uint32
	brightest                    float32
	roots                        [2]reference
	smoke, lights                uint32
}

type patch struct {
	plan.Rect
	body          uint64
	near, far     float32
	view          uint32
	kind          plan.Kind
	part          reference
	place, spread uint32
	heaviest      float32
	firstSlot     uint32
}

type depthPair struct{ environment, body, pixels, firstSlot uint32 }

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
	uvRows       = int(unsafe.Sizeof(bvh.LeafUVs{}) / rowBytes)
	instanceRows = int(unsafe.Sizeof(instance{}) / rowBytes)
)

type instance struct {
	body, layers uint64
	transform    [3]mgl32.Vec4 // The inverse's columns, with the origin in w.
	root         reference
	dimming      uint32
	weight       float32
	light        float32
	cutout       [4]uint32 // The row of its first bits, its width and its height.
}

func newInstance(p *scene.Placed, root reference) instance {
	row := instance{body: p.Body, layers: p.Layers, root: root, dimming: p.Dimming, weight: p.Weight, light: p.Light}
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

// root is where a search of a group starts. A lone instance, as a level often is, needs no node above it.
func (b *block) root() reference {
	switch b.leaves {
	case 0:
		return nothing
	case 1:
		return b.leaf(0)
	}
	return b.node(0)
}

// link appends some of a tree's nodes, with their children as references.
func (b *block) link(linked, nodes []bvh.Node) []bvh.Node {
	for _, node := range nodes {
		for child, ref := range node.Children {
			if ref.IsLeaf() {
				node.Children[child] = bvh.Ref(b.leaf(ref.Index()))
			} else if ref != bvh.Empty {
				node.Children[child] = bvh.Ref(b.node(ref.Index()))
			}
		}
		linked = append(linked, node)
	}
	return linked
}
