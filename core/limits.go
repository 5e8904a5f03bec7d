package core

import (
	"cmp"
	"math"
	"slices"
	"unsafe"

	"seeway/core/internal/plan"
	"seeway/internal/fault"
)

// The limits. A later release may raise them.
const (
	MaxTickets    = 64               // Open in one context.
	MaxTriangles  = 1 << 25          // In one mesh.
	MaxPositions  = 3 * MaxTriangles // In one mesh.
	MaxMaskTexels = 1 << 26          // In one mesh.
	// MaxOutlinePoints bounds the points of one mesh of outlines, its outlines, and its edges once they are rounded.
	MaxOutlinePoints = 1 << 22
	MaxJoints        = 1 << 16 // In one pose.
	// MaxJointTransforms bounds the transforms of one PoseInstances, and the sum of its poses' counts.
	MaxJointTransforms = 1 << 24
	MaxInstances       = 1 << 22 // In one scene.
	MaxCoordinate      = 1e12    // The size of any number in a position or a transform, and of a weight or a light.
	// MaxPosedTriangles bounds the instances of one scene that are posed or all but flat, since each
	// has a copy of its mesh. Submit reports it.
	MaxPosedTriangles = 1 << 25

	MaxObservers     = 1 << 16 // In one batch.
	MaxGridSide      = 4096    // An observer's width or height.
	MaxGridPixels    = 1 << 30 // Of all the observers of one batch; a focused one counts its RaysPerTarget.
	MaxRaysPerTarget = 1 << 20
	MaxSmoke         = 1 << 12 // In one batch.
	MaxLights        = 1 << 12 // In one batch.
	MaxPlaces        = 1 << 20 // In one batch.
	MaxRays          = 1 << 22 // In one batch.
	MaxMaps          = 1 << 8  // In one batch.
	MaxMapPoints     = 1 << 24 // Of all the maps of one batch.
	MaxCones         = 1 << 12 // In one batch.
	MaxDepthPairs    = 1 << 16 // In one batch.
	MaxDepthPixels   = 1 << 26 // Of all the depth pairs of one batch, counting each pair's once.

	// The work of one batch: the pairs of an observer and a body or place whose bounds it has in view,
	// the rays at those bounds and from them to the lights that reach, and the samples that are kept. They are
	// known only later, so Poll reports them.
	MaxSightings        = plan.MaxPatches
	MaxSamples          = plan.MaxSamples
	MaxExplainedSamples = plan.MaxExplainedSamples
)

// inBounds is false for numbers that are not finite, too.
func inBounds(numbers []float32) bool {
	// The bits of floats without their signs rise with their sizes, up to NaN. Adding spare to one
	// that is too large carries into the sign's place. Poses bring many, so they go two at a time.
	const signs = 1<<63 | 1<<31
	spare := ^uint64(signs) - uint64(math.Float32bits(MaxCoordinate))*(1<<32+1)
	var carries uint64
	if len(numbers)%2 != 0 {
		carries = uint64(math.Float32bits(numbers[len(numbers)-1]))&^signs + spare
	}
	for _, pair := range unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)/2) {
		carries |= pair&^signs + spare
	}
	return carries&signs == 0
}

func checkBounds(what string, numbers ...float32) error {
	if inBounds(numbers) {
		return nil
	}
	return outOfBounds(what, slices.Clone(numbers)...) // Only a failure pays for the copy that escapes.
}

// checkAmount is for a size, a weight or a light.
func checkAmount(what string, amount float32) error {
	return cmp.Or(fault.CheckSize(what, amount), checkBounds(what, amount))
}

// outOfBounds explains why numbers are not inBounds.
// These print a copy of the numbers, so that the row which holds them can stay on its caller's stack.
func outOfBounds(what string, numbers ...float32) error {
	if !fault.Finite(numbers...) {
		return notFinite(what, numbers...)
	}
	return fault.New(ErrLimit, "%s is %v; the limit of each number is ±%g", what, slices.Clone(numbers), MaxCoordinate)
}

func notFinite(what string, numbers ...float32) error {
	if len(numbers) == 1 {
		return fault.Argument("%s is %v; it must be finite", what, numbers[0])
	}
	return fault.Argument("%s is %v; each number must be finite", what, slices.Clone(numbers))
}
