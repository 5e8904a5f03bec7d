// Package plan turns a batch into the samples that can matter. For each observer it drops the
// targets that are out of view, and gives each other target a patch of samples around its bounds,
// or for an adaptive eye the lines of its stand-in.
package plan

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
	"seeway/internal/vector"
)

// The most work that a batch may turn out to be.
const (
	MaxPatches          = 1 << 22
	MaxSamples          = 1 << 32 // With the rays from each to the lights that reach it.
	MaxExplainedSamples = 1 << 22
)

// Tie is the share of a body's distance within which nothing hides it.
const Tie = 1e-5

// ShadowGap is where a ray to a light starts, as a share of its sample's distance from the eye.
// What the body only touches does not shadow it.
const ShadowGap = 2e-5

// Rounding is the most that a float32 is off by, as a share of itself, doubled.
//
// Two walls that were placed edge to edge are that far apart, so whatever blocks is widened by as
// much. And an eye or a lamp that was placed on a wall may be that far inside, so a triangle whose
// plane passes so close does not block it.
const Rounding = 1.0 / (1 << 23)

// EmptyDepth is the depth below which a pixel of a depth pair holds nothing.
const EmptyDepth = 0.00001

// Kind is what a patch's samples fall on.
type Kind uint32

// The kinds.
const (
	OnBody      Kind = iota
	OnPlace          // As a view sees it.
	AroundPlace      // All over its surface, for the light on it. It has no view.
	OnFigure         // The lines that stand in for a body. It has an Estimate, and no Rect or Tally.
)

// Patch is the samples in which one view can see one target.
type Patch struct {
	Rect
	*Target
	Near, Far  float32 // The target lies between these distances, unless it is on a figure.
	WithinView bool    // The whole target is known to be within a focused view's angles and range.
	View       uint32
	Kind       Kind
	Spread     uint32 // In a focused view, unless it is on a figure.
}

// Target is a place, or the parts of a body that some views report.
type Target struct {
	Body     uint64 // For a place, the real body that would stand there.
	Place    uint32
	Parts    []*scene.Placed
	Box      bvh.Box
	Middle   mgl32.Vec3 // Where it is said to be.
	Heaviest float32    // The largest weight of its parts.

	Lights    []uint32 // Those that may reach it, rising.
	Brightest float32  // Bounds the light on it, apart from the ambient. It is above zero.

	Figure *Figure // Nil unless adaptive views see it by a stand-in.
}

// DepthPair is two depth images of the same size.
type DepthPair struct{ Environment, Target []float32 }

// Batch is what there is to plan.
type Batch struct {
	Views      []View
	DepthPairs []DepthPair
	Smoke      []Smoke
	Lights     []Light
	Places     []Place
	Casts      []Ray
	CastBox    bvh.Box // Around them.
	Maps       []Map
	Cones      []Cone
	MapsOnly   bool   // The views see no body and no place.
	MaxRays    uint64 // 0 is no limit.
	// Turns offers the views to try, in their order, until it returns false. Nil offers them as they stand.
	Turns func(try func(view int) bool)

	// Afford is told how many bytes the plan and its answers take so far. An error ends the plan. It may be nil.
	Afford func(bytes int) error

	Path          vector.Path
	UnitsPerMeter float32
	Up            mgl32.Vec3
}

// Plan is the work of one batch. The zero Plan is ready to be made, and so is one after Forget.
type Plan struct {
	Batch
	Scene scene.Snapshot
	// Patches goes by view, and in a view by rising body and then by place. Those around places come last.
	Patches []Patch
	Spreads []Spread
	Figures []*Figure
	Windows []Window
	Served  []int  // The views that fitted within MaxRays, rising.
	Rays    uint64 // From the eyes.

	// Plain is true if only grids look at solid bodies in even light, so that counts tell all.
	Plain bool

	rays      uint64    // All of them, with those to the lights.
	outfits   []*Outfit // For each moving instance that hides by ellipsoids, if there are figures.
	smokeTree bvh.Midpoint
	planner   planner
}

// PixelsInRay is how many pixels of a depth pair cost about as much as a ray.
const PixelsInRay = 64

// Work is roughly the number of rays that the plan takes, or of rays that would cost the same.
func (p *Plan) Work() uint64 {
	work := p.rays + uint64(len(p.Casts))
	for i := range p.DepthPairs {
		work += uint64(len(p.DepthPairs[i].Target)) / PixelsInRay
	}
	return work
}

// WorkAlone is roughly the rays that a patch costs the CPU when it has no other, with posing its body.
func (p *Patch) WorkAlone() uint64 {
	work := p.rays() * uint64(1+len(p.Lights))
	for _, part := range p.Parts {
		if p.Kind == OnBody && !part.IsMade() {
			work += uint64(len(part.Mesh.AsMade().Leaves))
		}
	}
	return work
}

// IsSmall reports whether a backend keeps the distance of each of a patch's samples, to choose a point from.
func (p *Plan) IsSmall(patch *Patch) bool {
	if patch.Kind == AroundPlace || patch.Kind == OnFigure {
		return false
	}
	width, height := p.TileSize(patch)
	return patch.Right-patch.Left <= width && patch.Bottom-patch.Top <= height
}

// The largest small patch of a grid.
const (
	TileWidth  = 32
	TileHeight = 64
)

// MaxTileSamples is those of the largest small patch of a focused view.
const MaxTileSamples = 4096

// TileSize is that of the largest small patch of a view.
func (p *Plan) TileSize(patch *Patch) (width, height uint32) {
	if patch.Kind != AroundPlace && p.Views[patch.View].Focused() {
		return SpreadColumns, MaxTileSamples / SpreadColumns
	}
	return TileWidth, TileHeight
}

// Explains reports whether a patch's samples are kept.
func (p *Plan) Explains(patch *Patch) bool {
	return (patch.Kind == OnBody || patch.Kind == OnFigure) && p.Views[patch.View].Flags&Explained != 0
}

// SampleSize is the solid angle of one of the samples within part of a patch, on average.
func (p *Plan) SampleSize(patch *Patch, part Rect) float64 {
	if view := &p.Views[patch.View]; !view.Focused() {
		return view.solidAngleOf(part) / float64(part.Samples())
	}
	return p.Spreads[patch.Spread].SolidAngle() / float64(patch.Samples())
}
