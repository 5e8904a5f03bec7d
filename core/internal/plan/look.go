package plan

// Which targets one view has, and the patch for each.

import (
	"cmp"
	"slices"

	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
	"seeway/core/internal/standin"
)

// Up to this many moving parts are tried one by one, which is quicker than a walk and leaves them in order.
const fewMovers = 96

// candidate is a part of a body that some view may report.
type candidate struct {
	*scene.Placed
	middle, half vec
	key          targetKey // The last for which its body's target was asked,
	target       *Target   // and that.
}

// listMovers fills the list of few, or leaves it empty if there are many.
func (p *planner) listMovers() {
	group := p.Scene.Groups[scene.Moving]
	if p.few = p.few[:0]; len(p.Views) == 0 || len(group.Targets.Nodes) > fewMovers {
		return
	}
	group.Targets.Walk(func(bvh.Box) bool { return true }, func(leaf int) {
		c := candidate{Placed: group.Instances[leaf]}
		c.middle, c.half = measure(&c.Box)
		p.few = append(p.few, c)
	})
	if slices.SortFunc(p.few, func(a, b candidate) int { return cmp.Compare(a.Body, b.Body) }); len(p.few) > fewMovers {
		clear(p.few)
		p.few = p.few[:0]
	}
}

// gather lists the bodies and the places whose bounds a view touches, by rising number. It returns the few
// movers among them apart.
func (p *planner) gather(v *View) (movers []*candidate) {
	movers = p.gatherUnsorted(v)
	slices.SortFunc(p.bodies, byID)
	slices.Sort(p.places)
	return movers
}

func byID(a, b *scene.Body) int { return cmp.Compare(a.ID, b.ID) }

func (p *planner) gatherUnsorted(v *View) (movers []*candidate) {
	touches, groups := p.frustum.touches, p.Scene.Groups[:]
	p.bodies, p.places, movers = p.bodies[:0], p.places[:0], p.movers[:0]
	if v.Focused() {
		p.wedge, touches = newWedge(v), p.wedge.touches
	} else {
		p.frustum = newFrustum(v)
	}
	if v.Focused() && len(p.few) > 0 {
		for i := range p.few {
			if c := &p.few[i]; p.wedge.touchesMeasured(c.middle, c.half, &c.Box) && v.reports(c.Body, c.Layers) {
				movers = append(movers, c)
			}
		}
		groups, p.movers = groups[:scene.Moving], movers
	}
	for _, group := range groups {
		group.Targets.Walk(touches, func(leaf int) {
			if part := group.Instances[leaf]; p.Scene.Holds(part) && v.reports(part.Body, part.Layers) {
				p.bodies = append(p.bodies, part.Owner)
			}
		})
	}
	p.placeTree.Walk(touches, func(place int) {
		if v.reports(p.Places[place].Body, p.Places[place].Layers) {
			p.places = append(p.places, uint32(place))
		}
	})
	return movers
}

// look adds a patch for each target whose bounds a view touches, and returns their rays.
func (p *planner) look(view int) (rays uint64) {
	v := &p.Views[view]
	p.view = view
	movers, bodies := p.gather(v), p.bodies
	var last *scene.Body
	for turn := 0; len(movers)+len(bodies) > 0 && !p.cancelled(turn); turn++ {
		var other candidate
		c, body := &other, (*scene.Body)(nil)
		if len(bodies) == 0 || len(movers) > 0 && movers[0].Body < bodies[0].ID {
			c, body, movers = movers[0], movers[0].Owner, movers[1:]
		} else {
			body, bodies = bodies[0], bodies[1:]
		}
		if body == last {
			continue
		}
		if key := keyOf(body, v); key != c.key {
			c.key, c.target = key, p.target(key, v)
		}
		rays, last = rays+p.aim(OnBody, c.target), body
	}
	for i := 0; i < len(p.places) && !p.cancelled(i); i++ {
		rays += p.aim(OnPlace, &p.placeTargets[p.places[i]])
	}
	return rays
}

// targetKey is all that decides what a view takes a body for.
type targetKey struct {
	body                        *scene.Body
	targetLayers, ignoredLayers uint64 // Zero for a body of one part.
	groups                      int    // The most for a figure; 0 unless the view is adaptive.
}

func keyOf(body *scene.Body, v *View) targetKey {
	key := targetKey{body: body}
	if len(body.Parts()) > 1 {
		key.targetLayers, key.ignoredLayers = v.TargetLayers, v.IgnoredLayers
	}
	if v.Flags&Adaptive != 0 && v.Rays <= mostFigureRays {
		// About half of the lines face an eye. With a few less than was asked for, those mostly fit in half as many groups.
		key.groups = min((int(v.Rays-v.Rays/16)+standin.Lanes-1)/standin.Lanes, standin.MaxGroups)
	}
	return key
}

// target has all the parts of a body that a view reports, in view or not.
func (p *planner) target(key targetKey, v *View) *Target {
	if t := p.targets[key]; t != nil {
		return t
	}
	t, own := p.targetRoom.one(), float32(0)
	*t = Target{Body: key.body.ID, Box: bvh.NoBox()}
	p.scratchParts = p.scratchParts[:0]
	for _, part := range key.body.Parts() {
		if part.IsTarget() && v.reports(part.Body, part.Layers) {
			p.scratchParts = append(p.scratchParts, part)
			t.Heaviest = max(t.Heaviest, part.Weight)
			own = max(own, part.Light)
			t.Box.Add(&part.Box)
		}
	}
	t.Parts = p.partLists.keep(p.scratchParts)
	t.Middle = scene.MiddleOf(t.Parts)
	p.targets[key] = t
	if p.light(t, own); key.groups > 0 && p.ctx.Err() == nil {
		t.Figure = p.figureOf(t, key.groups)
	}
	return t
}

// aim adds a patch with samples around a target, if it gets any, and returns their rays.
func (p *planner) aim(kind Kind, t *Target) uint64 {
	p.Patches = append(doubled(p.Patches), Patch{})
	v, patch := &p.Views[p.view], &p.Patches[len(p.Patches)-1]
	switch patch.Target, patch.Kind, patch.View = t, kind, uint32(p.view); {
	case t.Figure != nil && t.Figure.CanBeSeenFrom(&v.Position) && (v.MinRange == Nearest || t.Box.SquaredGap(&v.Position) >= v.MinRange*v.MinRange):
		patch.Kind = OnFigure
	case v.Focused():
		patch.Near, patch.Far = p.wedge.distances(&t.Box)
		patch.Near, patch.WithinView = max(patch.Near, Nearest), p.wedge.holds(&t.Box)
		spread, rows := p.wedge.focus(p.boundsOf(patch), &t.Box)
		patch.Rect, patch.Spread = Rect{Right: SpreadColumns, Bottom: rows}, uint32(len(p.Spreads))
		p.Spreads = append(doubled(p.Spreads), spread)
	default:
		for _, part := range p.boundsOf(patch) {
			if rect := p.frustum.project(part); rect.Samples() > 0 {
				patch.Rect = patch.union(rect)
			}
		}
		patch.Near, patch.Far = p.frustum.distances(&t.Box)
		patch.Near, patch.Far = max(patch.Near, v.MinRange), min(patch.Far, v.MaxRange)
	}
	rays := patch.rays()
	if rays == 0 {
		patch.Target, p.Patches = nil, p.Patches[:len(p.Patches)-1]
	}
	return rays
}

func (p *planner) boundsOf(patch *Patch) []*scene.Bounds {
	if p.bounds = p.bounds[:0]; patch.Kind == OnPlace {
		p.bounds = append(p.bounds, &p.placeBounds[patch.Place])
	}
	for _, part := range patch.Parts {
		p.bounds = append(p.bounds, &part.Bounds)
	}
	return p.bounds
}
