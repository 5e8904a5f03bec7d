package plan

import (
	"cmp"
	"context"
	"slices"

	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
	"seeway/core/internal/standin"
	"seeway/internal/fault"
)

// planner holds what a plan needs while it grows, and the memory that it points into.
type planner struct {
	*Plan
	ctx       context.Context
	explained uint64
	groups    int // Of the figures' lines.

	placeTree, lightTree bvh.Midpoint
	placeBounds          []scene.Bounds
	placeTargets         []Target
	targets              map[targetKey]*Target
	dressed              map[*scene.Body][]*Outfit
	lastLights           []uint32
	poser                *standin.Poser
	few                  []candidate

	// For one view at a time.
	view    int
	frustum frustum
	wedge   wedge
	bodies  []*scene.Body
	movers  []*candidate
	places  []uint32

	bounds       []*scene.Bounds
	found        []uint32
	scratchParts []*scene.Placed

	targetRoom  arena[Target]
	partLists   arena[*scene.Placed]
	lightLists  arena[uint32]
	figureRoom  arena[Figure]
	pieceRoom   arena[Piece]
	lineRoom    arena[standin.Lines]
	outfitRoom  arena[Outfit]
	outfitLists arena[*Outfit]
	blockerRoom arena[standin.Blocker]
}

// Make plans a batch, unless ctx ends first. It may coarsen a view to fit it within MaxRays.
func (p *Plan) Make(ctx context.Context, snapshot scene.Snapshot, batch Batch) (err error) {
	defer fault.Recover(&err)
	planner := &p.planner
	if planner.targets == nil {
		planner.targets, planner.dressed, planner.poser = map[targetKey]*Target{}, map[*scene.Body][]*Outfit{}, new(standin.Poser)
	}
	p.Batch, p.Scene, planner.Plan, planner.ctx = batch, snapshot, p, ctx
	if err := planner.survey(); err != nil {
		return err
	}
	if err := cmp.Or(planner.openWindows(), planner.afford()); err != nil || batch.MapsOnly {
		return err
	}
	if err := planner.countPairs(); err != nil {
		return err
	}
	try := func(view int) bool {
		if err = ctx.Err(); err != nil || !planner.serve(view) {
			return false
		}
		err = cmp.Or(ctx.Err(), planner.checkLimits())
		return err == nil
	}
	if batch.Turns != nil {
		batch.Turns(try)
		slices.Sort(p.Served)
		slices.SortStableFunc(p.Patches, func(a, b Patch) int { return cmp.Compare(a.View, b.View) })
	} else {
		for view := 0; view < len(batch.Views) && try(view); {
			view++
		}
	}
	if err == nil && len(p.Figures) > 0 {
		err = planner.findBlockers()
	}
	planner.surroundPlaces()
	return err
}

// Forget lets go of the scene and the batch, and keeps the memory unless it is far more than they took.
func (p *Plan) Forget() {
	const leastKept = 4096 // Patches.
	q := &p.planner
	if used := max(len(p.Patches), len(p.Places), len(p.Windows), leastKept); max(cap(p.Patches), cap(q.placeTargets), cap(p.Windows)) > MostUnused*used {
		*p = Plan{}
	}
	clear(p.Patches)
	clear(p.Figures)
	clear(p.outfits)
	p.Batch, p.Scene, p.Rays, p.rays = Batch{}, scene.Snapshot{}, 0, 0
	p.Windows = p.Windows[:0]
	p.Patches, p.Spreads, p.Figures, p.Served, p.outfits = p.Patches[:0], p.Spreads[:0], p.Figures[:0], p.Served[:0], p.outfits[:0]

	q.ctx, q.explained, q.groups, q.lastLights, q.frustum, q.wedge = nil, 0, 0, nil, frustum{}, wedge{}
	clear(q.few)
	clear(q.targets)
	clear(q.dressed)
	clear(q.bodies[:cap(q.bodies)])
	clear(q.bounds[:cap(q.bounds)])
	clear(q.scratchParts[:cap(q.scratchParts)])
	for _, pointing := range []interface{ reset(wipe bool) }{&q.targetRoom, &q.partLists, &q.figureRoom, &q.pieceRoom, &q.outfitRoom, &q.outfitLists} {
		pointing.reset(true)
	}
	for _, plain := range []interface{ reset(wipe bool) }{&q.lightLists, &q.lineRoom, &q.blockerRoom} {
		plain.reset(false)
	}
}

// A long loop looks this often at whether its batch was cancelled, or has outgrown its memory.
const turnsBetweenLooks = 1024

func (p *planner) cancelled(turn int) bool {
	return turn%turnsBetweenLooks == turnsBetweenLooks-1 && p.mustStop()
}

func (p *planner) mustStop() bool {
	fault.Abandon(p.afford())
	return p.ctx.Err() != nil
}

// survey notes what holds for every view.
func (p *planner) survey() error {
	if err := p.afford(); err != nil {
		return err
	}
	p.Plain = p.Scene.Plain && len(p.Smoke)+len(p.Lights)+len(p.Places) == 0 && !slices.ContainsFunc(p.Views, func(v View) bool { return v.Focused() })
	p.surveyLighting()
	p.listMovers()
	p.placeBounds, p.placeTargets = zeros(p.placeBounds, len(p.Places)), zeros(p.placeTargets, len(p.Places))
	p.placeTree.Reset()
	for i := 0; i < len(p.Places) && !p.cancelled(i); i++ {
		place, t := &p.Places[i], &p.placeTargets[i]
		p.placeBounds[i] = place.bounds()
		*t = Target{Body: place.Body, Place: uint32(i), Box: p.placeBounds[i].Box, Middle: p.placeBounds[i].Box.Center(), Heaviest: 1}
		if p.light(t, place.Light); len(t.Lights) > 0 {
			p.rays += SpreadColumns * surfaceRows * uint64(1+len(t.Lights))
		}
		if err := p.checkWork(); err != nil {
			return err
		}
		if len(p.Views) > 0 {
			p.placeTree.Add(i, &t.Box)
		}
	}
	if err := p.ctx.Err(); err != nil {
		return err
	}
	p.placeTree.Build()
	return nil
}

// surroundPlaces adds the patches that find the light on places.
func (p *planner) surroundPlaces() {
	for i := range p.placeTargets {
		if t := &p.placeTargets[i]; len(t.Lights) > 0 {
			p.Patches = append(p.Patches, Patch{Rect: Rect{Right: SpreadColumns, Bottom: surfaceRows}, Target: t, Kind: AroundPlace})
		}
	}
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
		clear(p.Patches[patches:])
		if p.Patches, p.Spreads = p.Patches[:patches], p.Spreads[:spreads]; !first {
			return false
		}
		rays = p.look(view)
	}
	p.Served, p.Rays = append(p.Served, view), p.Rays+rays
	for i := patches; i < len(p.Patches); i++ {
		p.rays += p.Patches[i].rays() * uint64(1+len(p.Patches[i].Lights))
	}
	if p.Views[view].Flags&Explained != 0 {
		p.explained += rays
	}
	return true
}

// rays is those from the eye. About half of a figure's lines face it.
func (p *Patch) rays() uint64 {
	if p.Kind == OnFigure {
		return uint64(len(p.Figure.Lines)) * standin.Lanes / 2
	}
	return uint64(p.Samples())
}

func (p *planner) checkLimits() error {
	switch {
	case len(p.Patches) > MaxPatches:
		return tooManyPairs(len(p.Served), len(p.Patches))
	case p.explained > MaxExplainedSamples:
		return fault.New(fault.ErrLimit, "observers[%d] brings the samples to be explained to %d; the limit of a batch is %d",
			p.view, p.explained, MaxExplainedSamples)
	}
	return cmp.Or(p.checkWork(), p.afford())
}

func (p *planner) checkWork() error {
	if p.rays > MaxSamples {
		return fault.New(fault.ErrLimit, "the places and the first %d observers need %d rays, with those to the lights that reach; the limit of a batch is %d samples",
			len(p.Served), p.rays, uint64(MaxSamples))
	}
	return nil
}
