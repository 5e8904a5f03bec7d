// Package plan turns a batch into the samples that can matter. For each observer it drops the
// bodies outside the frustum, and projects each other body's bounds to a patch of pixels.
package plan

import (
	"cmp"
	"context"
	"slices"

	"seeway/core/internal/scene"
	"seeway/internal/fault"
)

// The most work that a batch may turn out to be.
const (
	MaxPatches = 1 << 22
	MaxSamples = 1 << 32
)

// Tie is the share of a body's distance within which nothing hides it.
const Tie = 1e-5

// EmptyDepth is the depth below which a pixel of a depth pair holds nothing.
const EmptyDepth = 0.00001

// Part finds an instance in a snapshot.
type Part struct{ Group, Index int32 }

// SeveralParts stands for the parts of a body that has more than one in view.
var SeveralParts = Part{Group: -1}

// Patch is the samples in which one view can see one body.
type Patch struct {
	Rect
	Body      uint64
	Near, Far float32 // The body lies between these distances.
	View      uint32
	Part      Part
}

// DepthPair is two depth images of the same size.
type DepthPair struct{ Environment, Target []float32 }

// Plan is the work of one batch. A backend answers with a tally for each patch, and then one for
// each depth pair.
type Plan struct {
	Scene      scene.Snapshot
	Views      []View
	Patches    []Patch // By view, and then by rising body.
	DepthPairs []DepthPair
}

// New plans a batch, unless ctx ends first.
func New(ctx context.Context, snapshot scene.Snapshot, views []View, pairs []DepthPair) (*Plan, error) {
	p := &Plan{Scene: snapshot, Views: views, DepthPairs: pairs}
	var parts []Patch
	samples := uint64(0)
	for view := range views {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		parts = p.appendParts(parts[:0], view)
		first := len(p.Patches)
		p.Patches = appendBodies(p.Patches, parts)
		for _, patch := range p.Patches[first:] {
			samples += uint64(patch.Samples())
		}
		if len(p.Patches) > MaxPatches || samples > MaxSamples {
			return nil, fault.New(fault.ErrLimit,
				"observers[0] to [%d] have %d bodies in view, on %d samples; the limits of a batch are %d and %d",
				view, len(p.Patches), samples, MaxPatches, uint64(MaxSamples))
		}
	}
	return p, nil
}

// appendParts adds a patch for each instance of a body that a view has a sample on the bounds of.
func (p *Plan) appendParts(parts []Patch, view int) []Patch {
	f := newFrustum(&p.Views[view])
	for g, group := range p.Scene.Groups {
		group.TargetTree.Walk(f.touches, func(leaf int) {
			index := group.Targets[leaf]
			part := group.Instances[index]
			if !p.Scene.Holds(part) || !f.Heeds(part) || !f.Reports(part) {
				return
			}
			if rect := f.project(part); rect.Samples() > 0 {
				near, far := f.distances(part.Box)
				parts = append(parts, Patch{rect, part.Body, near, far, uint32(view), Part{int32(g), int32(index)}})
			}
		})
	}
	return parts
}

// appendBodies merges one view's parts into a patch for each body.
func appendBodies(patches, parts []Patch) []Patch {
	slices.SortFunc(parts, func(a, b Patch) int { return cmp.Compare(a.Body, b.Body) })
	for i, part := range parts {
		if i == 0 || part.Body != parts[i-1].Body {
			patches = append(patches, part)
			continue
		}
		body := &patches[len(patches)-1]
		body.Rect, body.Part = body.union(part.Rect), SeveralParts
		body.Near, body.Far = min(body.Near, part.Near), max(body.Far, part.Far)
	}
	return patches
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
