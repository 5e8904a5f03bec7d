package core

import (
	"seeway/core/internal/plan"
	"seeway/internal/fault"
)

// The limits. A later release may raise them.
const (
	MaxTickets    = 64               // Open in one context.
	MaxTriangles  = 1 << 25          // In one mesh.
	MaxPositions  = 3 * MaxTriangles // In one mesh.
	MaxJoints     = 1 << 16          // In one pose.
	MaxInstances  = 1 << 22          // In one scene.
	MaxCoordinate = 1e12             // The size of any number in a position or a transform.

	MaxObservers   = 1 << 16 // In one batch.
	MaxGridSide    = 4096    // An observer's width or height.
	MaxGridPixels  = 1 << 30 // Of all the observers of one batch.
	MaxDepthPairs  = 1 << 16 // In one batch.
	MaxDepthPixels = 1 << 26 // Of all the depth pairs of one batch, counting each pair's once.
	// MaxSightings bounds the pairs of an observer and a body whose bounds it has in view, and
	// MaxSamples the pixels on those bounds. They are known only later, so Poll reports them.
	MaxSightings = plan.MaxPatches
	MaxSamples   = plan.MaxSamples
)

// inBounds is false for numbers that are not finite, too.
func inBounds(numbers []float32) bool {
	for _, x := range numbers {
		if !(x >= -MaxCoordinate && x <= MaxCoordinate) {
			return false
		}
	}
	return true
}

// outOfBounds explains why numbers are not inBounds.
func outOfBounds(what string, numbers ...float32) error {
	if !fault.Finite(numbers...) {
		return notFinite(what, numbers...)
	}
	return fault.New(ErrLimit, "%s is %v; the limit of each number is ±%g", what, numbers, MaxCoordinate)
}

func notFinite(what string, numbers ...float32) error {
	if len(numbers) == 1 {
		return fault.Argument("%s is %v; it must be finite", what, numbers[0])
	}
	return fault.Argument("%s is %v; each number must be finite", what, numbers)
}
