// Package plan turns a batch into the samples that can matter. For each observer it drops the
// targets that are out of view, and gives each other target a patch of samples around its bounds.
package plan

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/scene"
)

// The most work that a batch may turn out to be.
const (
	MaxPatches          = 1 << 22
	MaxSamples          = 1 << 32 // With the rays from each to the lights.
	MaxExplainedSamples = 1 << 22
)

// Tie is the share of a body's distance within which nothing hides it.
const Tie = 1e-5

// ShadowGap is where a ray to a light starts, as a share of its sample's distance from the eye.
// What the body only touches does not shadow it.
const ShadowGap = 2e-5

// EmptyDepth is the depth below which a pixel of a depth pair holds nothing.
const EmptyDepth = 0.00001

// Part finds an instance in a snapshot.
type Part struct{ Group, Index int32 }

// SeveralParts stands for the parts of a body that has more than one.
var SeveralParts = Part{Group: -1}

// Kind is what a patch's samples fall on.
type Kind uint32

// The kinds.
const (
	OnBody      Kind = iota
	OnPlace          // As a view sees it.
	AroundPlace      // All over its surface, for the light on it. It has no view.
)

// Patch is the samples in which one view can see one target.
type Patch struct {
	Rect
	Body      uint64  // For a place, the real body that would stand there.
	Near, Far float32 // The target lies between these distances.
	View      uint32
	Kind      Kind
	Part      Part    // On a body.
	Place     uint32  // On or around a place.
	Spread    uint32  // In a focused view.
	Heaviest  float32 // The largest weight of its parts.
	Center    mgl32.Vec3
}

// DepthPair is two depth images of the same size.
type DepthPair struct{ Environment, Target []float32 }

// Batch is what there is to plan.
type Batch struct {
	Views       []View
	DepthPairs  []DepthPair
	Smoke       []Smoke
	Lights      []Light
	Places      []Place
	MaxRays     uint64 // 0 is no limit.
	PatchesHint int    // About how many the plan will have, which spares the collector.
	// Turns offers the views to try, in their order, until it returns false. Nil offers them as they stand.
	Turns func(try func(view int) bool)
}

// Plan is the work of one batch. A backend answers with a tally for each patch, and then one for
// each depth pair.
type Plan struct {
	Batch
	Scene scene.Snapshot
	// Patches goes by view, and in a view by rising body and then by place. Those around places come last.
	Patches []Patch
	Spreads []Spread
	Served  []int  // The views that fitted within MaxRays, rising.
	Rays    uint64 // From the eyes.

	Solid bool // There are only solid things, in even light.
	Plain bool // And only grids that look at bodies, so counts tell all.
	// Brightest bounds the light on any sample, apart from the ambient. It is above zero.
	Brightest float32
}

// Work is roughly the number of rays that the plan takes, or of rays that would cost the same.
func (p *Plan) Work() uint64 {
	const pixelsPerRay = 64
	work := p.withLight(p.Rays + p.raysAroundPlaces())
	for i := range p.DepthPairs {
		work += uint64(len(p.DepthPairs[i].Target)) / pixelsPerRay
	}
	return work
}

func (p *Plan) withLight(samples uint64) uint64 { return samples * uint64(1+len(p.Lights)) }

func (p *Plan) raysAroundPlaces() uint64 {
	return uint64(len(p.Places)*min(len(p.Lights), 1)) * SpreadColumns * surfaceRows
}

// Instance returns a part that is not SeveralParts.
func (p *Plan) Instance(part Part) *scene.Placed {
	return p.Scene.Groups[part.Group].Instances[part.Index]
}

// Explains reports whether a patch's samples are kept.
func (p *Plan) Explains(patch *Patch) bool {
	return patch.Kind == OnBody && p.Views[patch.View].Explained != 0
}

// SampleSize is the solid angle of one of the samples within part of a patch, on average.
func (p *Plan) SampleSize(patch *Patch, part Rect) float64 {
	if view := &p.Views[patch.View]; !view.Focused() {
		return view.solidAngleOf(part) / float64(part.Samples())
	}
	return p.Spreads[patch.Spread].SolidAngle() / float64(patch.Samples())
}

// Starts cuts count runs of samples into chunks of a size. It returns the number of each run's
// first chunk, and then the number of chunks.
func Starts(count int, size uint32, samples func(run int) uint32) []uint32 {
	starts := make([]uint32, count+1)
	for run := range count {
		starts[run+1] = starts[run] + (samples(run)+size-1)/size
	}
	return starts
}
