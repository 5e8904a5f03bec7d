package plan

import (
	"cmp"
	"context"
	"slices"

	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
	"seeway/internal/fault"
)

// planner holds a plan while it grows.
type planner struct {
	*Plan
	placeTree   bvh.Tree
	placeBounds []scene.Bounds
	explained   uint64

	// For one view at a time: one of frustum and wedge is set.
	view    int
	frustum *frustum
	wedge   *wedge
	bodies  []uint64
	places  []uint32
	parts   []*scene.Bounds
}

// New plans a batch, unless ctx ends first. It may coarsen a view to fit it within MaxRays.
func New(ctx context.Context, snapshot scene.Snapshot, batch Batch) (*Plan, error) {
	p := &planner{Plan: &Plan{Batch: batch, Scene: snapshot, Patches: make([]Patch, 0, batch.PatchesHint*9/8)}}
	p.survey()
	var err error
	try := func(view int) bool {
		if err = ctx.Err(); err != nil || !p.serve(view) {
			return false
		}
		err = p.checkLimits()
		return err == nil
	}
	if batch.Turns != nil {
		batch.Turns(try)
		slices.Sort(p.Served)
		slices.SortStableFunc(p.Patches, func(a, b Patch) int { return cmp.Compare(a.View, b.View) })
	} else {
		for view := range batch.Views {
			if !try(view) {
				break
			}
		}
	}
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(p.Places) && len(p.Lights) > 0; i++ {
		around := Patch{Rect: Rect{Right: SpreadColumns, Bottom: surfaceRows}, Kind: AroundPlace, Body: p.Places[i].Body, Place: uint32(i), Heaviest: 1}
		p.Patches = append(p.Patches, around)
	}
	return p.Plan, p.checkWork(p.Rays + p.raysAroundPlaces())
}

// survey notes what holds for every view.
func (p *planner) survey() {
	still, moving := p.Scene.Groups[scene.Still], p.Scene.Groups[scene.Moving]
	p.Solid = still.Plain && moving.Plain && len(p.Smoke)+len(p.Lights) == 0
	p.Plain = p.Solid && len(p.Places) == 0 && !slices.ContainsFunc(p.Views, func(v View) bool { return v.Focused() })

	p.Brightest = max(still.Brightest, moving.Brightest, Nearest)
	p.placeBounds = make([]scene.Bounds, len(p.Places))
	for i := range p.Places {
		p.placeBounds[i], p.Brightest = p.Places[i].bounds(), max(p.Brightest, p.Places[i].Light)
	}
	for i := range p.Lights {
		p.Brightest += p.Lights[i].Intensity
	}
	p.placeTree = bvh.Build(len(p.Places), func(i int) bvh.Box { return p.placeBounds[i].Box })
}

// serve adds a view's patches, unless they would pass MaxRays and it is not the first.
func (p *planner) serve(view int) bool {
	patches, spreads := len(p.Patches), len(p.Spreads)
	rays := p.look(view)
	for p.MaxRays != 0 && p.Rays+rays > p.MaxRays {
		const margin = 0.95 // So that one try mostly does.
		first := len(p.Served) == 0
		if first && !p.Views[view].coarsen(margin*float64(p.MaxRays)/float64(rays)) {
			break
		}
		if p.Patches, p.Spreads = p.Patches[:patches], p.Spreads[:spreads]; !first {
			return false
		}
		rays = p.look(view)
	}
	p.Served, p.Rays = append(p.Served, view), p.Rays+rays
	if p.Views[view].Explained != 0 {
		p.explained += rays
	}
	return true
}

func (p *planner) checkLimits() error {
	switch {
	case len(p.Patches) > MaxPatches:
		return fault.New(fault.ErrLimit, "the first %d observers have %d bodies and places in view; the limit of a batch is %d",
			len(p.Served), len(p.Patches), MaxPatches)
	case p.explained > MaxExplainedSamples:
		return fault.New(fault.ErrLimit, "observers[%d] brings the samples to be explained to %d; the limit of a batch is %d",
			p.view, p.explained, MaxExplainedSamples)
	}
	return p.checkWork(p.Rays)
}

func (p *planner) checkWork(samples uint64) error {
	if p.withLight(samples) > MaxSamples {
		return fault.New(fault.ErrLimit, "the first %d observers and the places need %d samples, each with a ray to %d lights; the limit of a batch is %d rays",
			len(p.Served), samples, len(p.Lights), uint64(MaxSamples))
	}
	return nil
}

// look adds a patch for each target whose bounds a view touches, and returns their samples.
func (p *planner) look(view int) (rays uint64) {
	var touches func(bvh.Box) bool
	v := &p.Views[view]
	if p.view, p.frustum, p.wedge = view, nil, nil; v.Focused() {
		p.wedge = newWedge(v)
		touches = p.wedge.touches
	} else {
		p.frustum = newFrustum(v)
		touches = p.frustum.touches
	}

	p.bodies, p.places = p.bodies[:0], p.places[:0]
	for _, group := range p.Scene.Groups {
		group.TargetTree.Walk(touches, func(leaf int) {
			if part := group.Instances[group.Targets[leaf]]; p.Scene.Holds(part) && v.Reports(part) {
				p.bodies = append(p.bodies, part.Body)
			}
		})
	}
	p.placeTree.Walk(touches, func(leaf int) {
		if place := p.placeTree.Items[leaf]; v.reports(p.Places[place].Body, p.Places[place].Layers) {
			p.places = append(p.places, place)
		}
	})
	slices.Sort(p.bodies)
	slices.Sort(p.places)

	for _, body := range slices.Compact(p.bodies) {
		rays += p.aim(p.gather(body))
	}
	for _, place := range p.places {
		p.parts = append(p.parts[:0], &p.placeBounds[place])
		rays += p.aim(Patch{Kind: OnPlace, Body: p.Places[place].Body, Place: place, Heaviest: 1})
	}
	return rays
}

// gather collects all the parts of a body that the view reports, in view or not.
func (p *planner) gather(body uint64) Patch {
	patch := Patch{Kind: OnBody, Body: body}
	p.parts = p.parts[:0]
	for g, group := range p.Scene.Groups {
		for _, index := range group.Parts(body) {
			if part := group.Instances[index]; p.Scene.Holds(part) && p.Views[p.view].Reports(part) {
				p.parts = append(p.parts, &part.Bounds)
				patch.Part, patch.Heaviest = Part{int32(g), int32(index)}, max(patch.Heaviest, part.Weight)
			}
		}
	}
	if len(p.parts) > 1 {
		patch.Part = SeveralParts
	}
	return patch
}

// aim adds a patch with samples around the parts, if it gets any, and returns how many.
func (p *planner) aim(patch Patch) uint64 {
	whole := bvh.NoBox()
	for _, part := range p.parts {
		whole.Add(&part.Box)
	}
	patch.View, patch.Center = uint32(p.view), whole.Min.Add(whole.Max).Mul(0.5)

	if w := p.wedge; w != nil {
		spread, rows := w.focus(p.parts, &whole)
		patch.Rect, patch.Spread = Rect{Right: SpreadColumns, Bottom: rows}, uint32(len(p.Spreads))
		patch.Near, patch.Far = w.distances(&whole)
		patch.Near, p.Spreads = max(patch.Near, Nearest), append(p.Spreads, spread)
	} else {
		f := p.frustum
		for _, part := range p.parts {
			if rect := f.project(part); rect.Samples() > 0 {
				patch.Rect = patch.union(rect)
			}
		}
		patch.Near, patch.Far = f.distances(&whole)
		patch.Near, patch.Far = max(patch.Near, f.MinRange), min(patch.Far, f.MaxRange)
	}
	if patch.Samples() > 0 {
		p.Patches = append(p.Patches, patch)
	}
	return uint64(patch.Samples())
}
