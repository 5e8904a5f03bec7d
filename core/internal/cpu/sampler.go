package cpu

import (
	"context"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
)

// sampler finds what the samples of one patch fall on, a packet at a time.
// sample.wgsl does the same on the GPU.
type sampler struct {
	tracer
	ctx          context.Context
	began, ended time.Duration // Its work in the loop at hand.

	patch       *plan.Patch
	view        *plan.View  // Nil around a place.
	place       *plan.Place // Nil on a body.
	smoke       []uint32    // The balls that may matter.
	filter      rayFilter
	lastBlocker blocker

	samplePacket                // The packet at hand.
	packets      []samplePacket // The silhouette in one tile,
	onTarget     int            // which has so many samples.
	scattered    [2]row
	lattice      lattice

	// Shortcuts, which change no result.
	hitMode             hitMode // Of the search for the target.
	shaft               shaft
	raster              raster
	stream              *stream
	streamed            [streamPackets][lanes]*scene.Placed // What the stream's rays have hit.
	inShaft, rasterized bool

	figureSampler
	segmentCaster
	windowSampler
	coneSampler
}

// newSampler gives what the kernels work in memory of its own, which Go aligns as long as it holds no
// pointers. A vector that straddles two cache lines takes twice as long.
func newSampler(k kernels) *sampler {
	return &sampler{
		tracer: tracer{kernels: k, rays: new(rays), world: new(traversal), surface: new(traversal)},
		stream: new(stream), figureSampler: figureSampler{seen: new(lines), lit: new(lines), caster: new(caster), ellipsoids: new(ellipsoidCaster)},
	}
}

type pixel struct{ column, row uint32 }

// samplePacket is what there is to know about the samples of one packet.
type samplePacket struct {
	pixels                      [lanes]pixel
	silhouette, inView, visible mask
	parts                       [lanes]*scene.Placed // On a body.
	directions                  vectors              // From the eye, once it is kept.
	distance                    row
	points                      vectors // Measured from the eye. This and the rest are set by attenuate.
	transmittance, light        row
}

func (s *sampler) open(p *plan.Plan, patch int) {
	s.plan, s.patch, s.view, s.place = p, &p.Patches[patch], nil, nil
	s.lastBlocker = blocker{}
	s.smoke = s.smoke[:0]
	if len(p.Smoke) > 0 {
		s.smoke = p.SmokeOn(s.patch, s.smoke)
	}
	s.hitMode = nearestHit
	s.inShaft = false
	s.rasterized = false
	if s.patch.Parts == nil {
		s.place = &p.Places[s.patch.Place]
	}
	if s.patch.Kind == plan.AroundPlace {
		s.eye = s.place.Feet
		return
	}
	s.view = &p.Views[s.patch.View]
	eye := vecOf(&s.view.Position)
	s.eye, s.source = s.view.Position, source{position: eye, size: eye.largest()}
	s.filter = rayFilter{ignoredLayers: s.view.IgnoredLayers, ignoredBodies: [2]uint64{s.view.Body}, clearLayers: s.view.ClearLayers, kind: scene.PassesSight}
	if s.place != nil {
		s.filter.ignoredBodies[1] = s.patch.Body
	} else {
		s.filter.body = s.patch.Body
		s.filter.reportedLayers = s.view.TargetLayers
	}
}

func (s *sampler) cancelled() bool { return s.ctx.Err() != nil }

// forget keeps an idle sampler from holding an old scene.
func (s *sampler) forget() {
	s.plan, s.ctx, s.patch, s.view, s.place = nil, nil, nil, nil, nil
	s.lastBlocker = blocker{}
	for i, packets := 0, s.packets[:cap(s.packets)]; i < len(packets) && packets[i].silhouette != 0; i++ {
		packets[i] = samplePacket{}
	}
	clear(s.shaft.instances[:cap(s.shaft.instances)])
	clear(s.outfits[:cap(s.outfits)])
	clear(s.inTheWay[:cap(s.inTheWay)])
	clear(s.streamed[:])
	clear(s.hitInstance[:])
	clear(s.parts[:])
	if s.room != nil {
		clear(s.room[:])
	}
}

// findSilhouette finds which of the first count pixels are on the target.
func (s *sampler) findSilhouette(count int) {
	live := mask(1)<<count - 1
	if s.view == nil {
		s.silhouette, s.inView = live, live
		return
	}
	s.aimAtPixels(count)
	s.silhouette = s.hitTarget(live, s.patch.Near, s.hitMode)
	s.inView = s.clip(s.silhouette)
}

// findVisible finds which of those show. Where only that matters, any hit on the target has done, unless
// what hides that hit is near enough to the target to lie behind a nearer one.
func (s *sampler) findVisible() {
	if s.view == nil {
		s.visible = s.inView
		return
	}
	s.visible = s.unhidden(s.inView)
	var unsure mask
	for hidden := s.inView &^ s.visible; hidden != 0 && s.hitMode == anyHit; hidden = hidden.rest() {
		if lane := hidden.first(); s.hitAt[lane] > s.patch.Near*(1-plan.Tie) {
			unsure |= 1 << lane
		}
	}
	if unsure != 0 {
		s.visible |= s.unhidden(s.hitTarget(unsure, s.patch.Near, nearestHit))
	}
}

// canRasterize reports whether the open patch is a grid's view of a body with few parts.
func (s *sampler) canRasterize() bool {
	return s.patch.Kind == plan.OnBody && !s.view.Focused() && len(s.patch.Parts) <= mostParts
}

// canStream reports whether it is a focused view of a body with few parts, which are solid.
func (s *sampler) canStream() bool {
	return s.patch.Kind == plan.OnBody && s.view.Focused() && len(s.patch.Parts) <= mostStreamedParts &&
		!slices.ContainsFunc(s.patch.Parts, func(p *scene.Placed) bool { return p.Mesh.Cutout() != nil })
}

// anyHitSuffices reports whether nothing depends on where along its ray a sample of the open patch lies,
// but for the point, whose sample is then traced again.
func (s *sampler) anyHitSuffices() bool {
	return s.plan.Scene.Plain && len(s.patch.Lights)+len(s.smoke) == 0 && s.patch.Kind == plan.OnBody && !s.canStream() &&
		s.patch.Near >= s.view.MinRange && s.patch.Far <= s.view.MaxRange
}

func (s *sampler) unhidden(live mask) mask {
	s.toTarget(live)
	return s.testOcclusion(&s.filter, live, &s.lastBlocker)
}

// testOcclusion returns the rays that nothing opaque stops, by way of the shaft if they are in it.
func (s *sampler) testOcclusion(filter *rayFilter, live mask, last *blocker) mask {
	if s.inShaft || live == 0 {
		return s.unoccludedInShaft(filter, live, last)
	}
	return s.unoccluded(filter, nil, live, last)
}

func (s *sampler) unoccludedInShaft(filter *rayFilter, live mask, last *blocker) mask {
	if live == 0 || s.isClear(filter, &s.shaft) {
		s.dimming = [lanes]uint32{}
		return live
	}
	return s.unoccluded(filter, &s.shaft, live, last)
}

func (s *sampler) aimAtPixels(count int) {
	d, view := &s.direction, s.view
	if s.offset = (vectors{}); view.Focused() {
		for lane, pixel := range s.pixels[:count] {
			s.scattered[0][lane], s.scattered[1][lane] = plan.Scatter(pixel.column, pixel.row, s.patch.Bottom)
		}
		s.spreadRays(&s.plan.Spreads[s.patch.Spread], &s.scattered, s.rays)
		return
	}
	for lane, pixel := range s.pixels[:count] {
		across, upward := view.Steps(pixel.column, pixel.row)
		d[0][lane], d[1][lane], d[2][lane] = view.Along(0, across, upward), view.Along(1, across, upward), view.Along(2, across, upward)
	}
	for lane := count; lane < lanes; lane++ {
		d.Set(lane, s.view.Forward)
	}
	s.normalize(s.rays)
}

// setRange gives the live rays a range, and the rest none.
func (s *sampler) setRange(live mask, near, far float32) {
	ends := [2]float32{-1, far}
	for lane := range lanes {
		s.near[lane], s.far[lane] = near, ends[live>>lane&1]
	}
}

// toTarget gives rays the range in which something would hide their sample.
func (s *sampler) toTarget(live mask) {
	s.setRange(0, s.view.MinRange, 0)
	for ; live != 0; live = live.rest() {
		s.far[live.first()] = s.distance[live.first()] * (1 - plan.Tie)
	}
}

// hitTarget returns the rays that hit the target beyond near, and notes where.
func (s *sampler) hitTarget(live mask, near float32, g hitMode) (hit mask) {
	s.setRange(live, near, s.patch.Far)
	var only *scene.Placed
	switch parts := s.patch.Parts; {
	case s.place != nil:
		for ; live != 0; live = live.rest() {
			lane := live.first()
			if distance, ok := s.place.Hit(s.eye, s.direction.At(lane), near, s.patch.Far); ok {
				s.hitAt[lane], hit = distance, hit|1<<lane
			}
		}
	case s.rasterized:
		hit = s.intersectRaster(&s.raster, parts, &s.pixels, live, g)
	case len(parts) > 1:
		hit = s.nearest(&s.filter, live, s.filter.targets)
	default:
		only = parts[0]
		hit = s.intersect(only, false, nil, live, g)
	}
	for rays := hit; rays != 0; rays = rays.rest() {
		lane := rays.first()
		if s.distance[lane], s.parts[lane] = s.hitAt[lane], only; only == nil {
			s.parts[lane] = s.hitInstance[lane]
		}
	}
	return hit
}

// clip returns the samples that are within the view's angles and its range, as all of a grid's are.
// One that is too near counts if more of the target lies behind it.
func (s *sampler) clip(silhouette mask) (inView mask) {
	if !s.view.Focused() || s.patch.WithinView {
		return silhouette
	}
	var tooNear mask
	for rays := silhouette; rays != 0; rays = rays.rest() {
		if lane := rays.first(); s.distance[lane] < s.view.MinRange {
			tooNear |= 1 << lane
		}
	}
	if tooNear != 0 {
		silhouette = silhouette&^tooNear | s.hitTarget(tooNear, s.view.MinRange, nearestHit)
	}
	for ; silhouette != 0; silhouette = silhouette.rest() {
		if lane := silhouette.first(); s.distance[lane] <= s.view.MaxRange && s.view.Holds(s.direction.At(lane)) {
			inView |= 1 << lane
		}
	}
	return inView
}

// position is where a sample of the silhouette is in the world. It follows findSilhouette.
func (s *sampler) position(lane int) mgl32.Vec3 {
	return s.eye.Add(s.direction.At(lane).Mul(s.distance[lane]))
}
