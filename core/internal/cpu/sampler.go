package cpu

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
)

// sampler finds what the samples of one patch fall on, a packet at a time.
// sample.wgsl does the same on the GPU.
type sampler struct {
	tracer
	patch   *plan.Patch
	view    *plan.View  // Nil around a place.
	place   *plan.Place // Nil on a body.
	sight   sieve
	cover   blocker
	shadows []blocker // One for each light.

	catches []catch // The silhouette in one tile.
	caught  int

	// Shortcuts, which change no result.
	goal              goal // Of the search for the target.
	shaft             shaft
	sketch            sketch
	body              []*scene.Placed // The parts in the sketch.
	inShaft, sketched bool

	pixels [lanes]pixel
	found
}

type pixel struct{ column, row uint32 }

// found is what there is to know about the samples of one packet.
type found struct {
	silhouette, inView, visible mask
	parts                       [lanes]*scene.Placed // On a body.
	distance                    row
	points                      vectors // Measured from the eye. This and the rest are set by shade.
	transmittance, light        row
}

func (s *sampler) open(p *plan.Plan, patch int) {
	s.plan, s.patch, s.view, s.place = p, &p.Patches[patch], nil, nil
	s.cover, s.shadows = blocker{}, append(s.shadows[:0], make([]blocker, len(p.Lights))...)
	s.goal, s.inShaft, s.sketched = nearestHit, false, false
	if s.patch.Kind != plan.OnBody {
		s.place = &p.Places[s.patch.Place]
	}
	if s.patch.Kind == plan.AroundPlace {
		s.eye = s.place.Feet
		return
	}
	s.view = &p.Views[s.patch.View]
	s.eye, s.sight = s.view.Position, sieve{ignored: s.view.IgnoredLayers, spared: [2]uint64{s.view.Body}}
	if s.place != nil {
		s.sight.spared[1] = s.patch.Body
	} else {
		s.sight.body, s.sight.reported = s.patch.Body, s.view.TargetLayers
	}
}

// forget keeps an idle sampler from holding an old scene.
func (s *sampler) forget() {
	s.plan, s.patch, s.view, s.place = nil, nil, nil, nil
	s.cover = blocker{}
	clear(s.shadows)
	clear(s.body[:cap(s.body)])
	clear(s.catches[:cap(s.catches)])
	clear(s.shaft.instances[:cap(s.shaft.instances)])
	clear(s.met[:])
	clear(s.parts[:])
}

// meet finds which of the first count pixels are on the target.
func (s *sampler) meet(count int) {
	live := mask(1)<<count - 1
	if s.view == nil {
		s.silhouette, s.inView = live, live
		return
	}
	s.aimAtPixels(count)
	s.silhouette = s.reach(live, s.patch.Near, s.goal)
	s.inView = s.clip(s.silhouette)
}

// judge finds which of those show. Where only that matters, any hit on the target has done, unless
// what hides that hit is near enough to the target to lie behind a nearer one.
func (s *sampler) judge() {
	if s.view == nil {
		s.visible = s.inView
		return
	}
	s.visible = s.unhidden(s.inView)
	var unsure mask
	for hidden := s.inView &^ s.visible; hidden != 0 && s.goal == anyHit; hidden = hidden.rest() {
		if lane := hidden.first(); s.hitAt[lane] > s.patch.Near*(1-plan.Tie) {
			unsure |= 1 << lane
		}
	}
	if unsure != 0 {
		s.visible |= s.unhidden(s.reach(unsure, s.patch.Near, nearestHit))
	}
}

// canSketch reports whether the open patch is a grid's view of a body with few parts, and lists those.
func (s *sampler) canSketch() bool {
	if s.patch.Kind != plan.OnBody || s.view.Focused() {
		return false
	}
	s.body = s.body[:0]
	if s.patch.Part != plan.SeveralParts {
		s.body = append(s.body, s.plan.Instance(s.patch.Part))
		return true
	}
	for _, group := range s.plan.Scene.Groups {
		for _, index := range group.Parts(s.patch.Body) {
			if p := group.Instances[index]; s.finds(&s.sight, p) && s.sight.targets(p) {
				if len(s.body) == mostParts {
					return false
				}
				s.body = append(s.body, p)
			}
		}
	}
	return true
}

// canGlance reports whether nothing depends on where along its ray a sample of the open patch lies.
func (s *sampler) canGlance() bool {
	return s.plan.Solid && s.patch.Kind == plan.OnBody && s.patch.Near >= s.view.MinRange && s.patch.Far <= s.view.MaxRange
}

func (s *sampler) unhidden(live mask) mask {
	var within *shaft
	if s.inShaft {
		within = &s.shaft
	}
	if live == 0 || within != nil && s.isClear(&s.sight, within) {
		s.dimming = [lanes]uint32{}
		return live
	}
	s.toTarget(live)
	return s.pass(&s.sight, within, live, &s.cover)
}

func (s *sampler) aimAtPixels(count int) {
	d, view := &s.direction, s.view
	if view.Focused() {
		for lane, pixel := range s.pixels[:count] {
			d[0][lane], d[1][lane], d[2][lane] = s.plan.Spreads[s.patch.Spread].Direction(pixel.column, pixel.row, s.patch.Bottom)
		}
	} else {
		for lane, pixel := range s.pixels[:count] {
			across, upward := view.Steps(pixel.column, pixel.row)
			d[0][lane], d[1][lane], d[2][lane] = view.Along(0, across, upward), view.Along(1, across, upward), view.Along(2, across, upward)
		}
	}
	for lane := count; lane < lanes; lane++ {
		d.set(lane, s.view.Forward)
	}
	s.offset = vectors{}
	s.normalize(&s.rays)
}

// span gives the live rays a range, and the rest none.
func (s *sampler) span(live mask, near, far float32) {
	ends := [2]float32{-1, far}
	for lane := range lanes {
		s.near[lane], s.far[lane] = near, ends[live>>lane&1]
	}
}

// toTarget gives rays the range in which something would hide their sample.
func (s *sampler) toTarget(live mask) {
	s.span(0, s.view.MinRange, 0)
	for ; live != 0; live = live.rest() {
		s.far[live.first()] = s.distance[live.first()] * (1 - plan.Tie)
	}
}

// reach returns the rays that hit the target beyond near, and notes where.
func (s *sampler) reach(live mask, near float32, g goal) (hit mask) {
	s.span(live, near, s.patch.Far)
	var only *scene.Placed
	switch part := s.patch.Part; {
	case s.place != nil:
		for ; live != 0; live = live.rest() {
			lane := live.first()
			if distance, ok := s.place.Hit(s.eye, s.direction.at(lane), near, s.patch.Far); ok {
				s.hitAt[lane], hit = distance, hit|1<<lane
			}
		}
	case s.sketched:
		hit = s.crossSketched(&s.sketch, s.body, &s.pixels, live, g)
	case part == plan.SeveralParts:
		hit = s.nearest(&s.sight, live, s.sight.targets)
	default:
		only = s.plan.Instance(part)
		hit = s.cross(only, nil, live, g)
	}
	for rays := hit; rays != 0; rays = rays.rest() {
		lane := rays.first()
		if s.distance[lane], s.parts[lane] = s.hitAt[lane], only; only == nil {
			s.parts[lane] = s.met[lane]
		}
	}
	return hit
}

// clip returns the samples that are within the view's angles and its range, as all of a grid's are.
// One that is too near counts if more of the target lies behind it.
func (s *sampler) clip(silhouette mask) (inView mask) {
	if !s.view.Focused() {
		return silhouette
	}
	var tooNear mask
	for rays := silhouette; rays != 0; rays = rays.rest() {
		if lane := rays.first(); s.distance[lane] < s.view.MinRange {
			tooNear |= 1 << lane
		}
	}
	if tooNear != 0 {
		silhouette = silhouette&^tooNear | s.reach(tooNear, s.view.MinRange, nearestHit)
	}
	for ; silhouette != 0; silhouette = silhouette.rest() {
		if lane := silhouette.first(); s.distance[lane] <= s.view.MaxRange && s.view.Holds(s.direction.at(lane)) {
			inView |= 1 << lane
		}
	}
	return inView
}

// position is where a sample of the silhouette is in the world. It follows meet.
func (s *sampler) position(lane int) mgl32.Vec3 {
	return s.eye.Add(s.direction.at(lane).Mul(s.distance[lane]))
}
