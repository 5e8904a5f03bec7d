package gpu

// What the shaders read and write. A test compares it with the WGSL source.

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/standin"
)

const (
	workgroup        = 64
	patchSlotSamples = 16
	depthSlotPixels  = 1024
	lineScratchRows  = 3

	tallyWords    = uint32(unsafe.Sizeof(plan.Tally{}) / 4)
	estimateWords = uint32(unsafe.Sizeof(estimate{}) / 4)
)

type job struct {
	firstSlot, slots, firstRun, endRun uint32
	starts, stamp, answers, found      uint32
	roots                              [2]reference
	forLights, two                     uint32
}

// list is the first and the end of some words of a flight's data.
type list [2]uint32

func (l list) len() uint32 { return l[1] - l[0] }

type patch struct {
	plan.Rect
	body                 uint64
	near, far            float32
	lights, smoke        list
	view                 uint32
	kind                 plan.Kind
	part, spread         uint32
	heaviest, brightest  float32
	firstSlot, distances uint32
}

type look struct {
	view, figure uint32
	smoke        list
}

type figure struct {
	origin                       mgl32.Vec3
	size                         float32
	center                       mgl32.Vec3
	leastFacet                   float32
	half                         mgl32.Vec3
	brightest                    float32
	body                         uint64
	lights, smoke, outfits       list
	firstGroup, groups, light, _ uint32
}

type group struct {
	standin.Lines
	weight, light float32
	outfit        uint32
}

// tooNear marks a light in a figure's list.
const tooNear = 1 << 31

type estimate struct {
	plan.Estimate
	plan.Point
	unfinished uint32
}

type pose struct {
	vertices, leaves, nodes, levels uint32
	positions, skin, tree, joints   uint32
	surface, scratch                uint32
}

type depthPair struct{ environment, body, pixels uint32 }

// row is a texel of the pool or of the rigs.
type row [4]uint32

// reference is a kind and a row of the pool.
type reference = bvh.Ref

const (
	nothing      reference = 0
	nodeKind     reference = 1 << 30
	leafKind     reference = 2 << 30
	instanceKind reference = 3 << 30
)

const (
	rowBytes     = int(unsafe.Sizeof(row{}))
	nodeRows     = int(unsafe.Sizeof(bvh.Node{})) / rowBytes
	leafRows     = int(unsafe.Sizeof(leaf{})) / rowBytes
	instanceRows = int(unsafe.Sizeof(instance{})) / rowBytes
	outfitRows   = int(unsafe.Sizeof(outfit{})) / rowBytes
)

type leaf [bvh.Width]struct {
	first    mgl32.Vec3
	triangle uint32
	second   mgl32.Vec3
	more     uint32
	third    mgl32.Vec3
	_        uint32
}

type instance struct {
	body, layers  uint64
	inverse       [3]mgl32.Vec4 // Its columns, with the origin in w.
	root          reference
	dimming       uint32
	weight, light float32
	inverseScale  mgl32.Vec3
	facet         float32
	cutout        row
	linear        [3]mgl32.Vec4 // The first w is what it passes, and the bits of the others are its id.
}

// hasOutfit is the facet of an instance that has an outfit.
const hasOutfit = 1e38

// outfit is a leaf among the moving instances.
type outfit struct {
	body, layers uint64
	ellipsoids   uint32
	_            [2]uint32
	passes       float32
}

// cast sees the same memory as other things, which hold no pointers.
func cast[To, From any](from []From) []To {
	count := len(from) * int(unsafe.Sizeof(*new(From))) / int(unsafe.Sizeof(*new(To)))
	if count == 0 { // A pointer to the first would reach past the memory.
		return nil
	}
	return unsafe.Slice((*To)(unsafe.Pointer(&from[0])), count)
}

// link gives a node's children as references.
func link(to, from *bvh.Node, node, leaf func(index int) reference) {
	*to = *from
	for child, ref := range from.Children {
		if ref.IsLeaf() {
			to.Children[child] = leaf(ref.Index())
		} else if ref != bvh.Empty {
			to.Children[child] = node(ref.Index())
		}
	}
}
