package cpu

import (
	"math"

	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
)

// attenuate finds how much of each visible sample gets through, and the light that it has of its own. It follows findVisible.
func (s *sampler) attenuate() {
	for rays := s.visible; rays != 0; rays = rays.rest() {
		lane := rays.first()
		if s.view == nil {
			s.points.Set(lane, s.place.SurfacePoint(s.pixels[lane].column, s.pixels[lane].row))
			s.distance[lane], s.transmittance[lane] = s.place.Height, 1
		} else {
			s.points.Set(lane, s.direction.At(lane).Mul(s.distance[lane]))
			s.transmittance[lane] = s.transmittanceAlong(lane, s.distance[lane])
		}
		if s.place != nil {
			s.light[lane] = s.place.Light
		} else {
			s.light[lane] = s.parts[lane].Light
		}
	}
}

// addLights adds the lights to the visible samples of some packets, one light after another.
func (s *sampler) addLights(packets []samplePacket, m method) {
	if len(s.patch.Lights) == 0 {
		return
	}
	box, visible := newExtent(), 0
	for i := range packets {
		for rays := packets[i].visible; rays != 0; rays, visible = rays.rest(), visible+1 {
			box.add(packets[i].points.At(rays.first()).Elem())
		}
	}
	source := s.source
	for _, i := range s.patch.Lights {
		if visible == 0 || s.cancelled() {
			break
		}
		light := &s.plan.Lights[i]
		filter, shaft := s.faceLight(light, box.middle(), box.reach())
		s.shaft.open(shaft)
		s.inShaft = m == quickly && visible >= leastShaftRays
		var shadow blocker
		for k := range packets {
			s.addLight(&packets[k], light, &filter, &shadow)
		}
	}
	s.source, s.inShaft = source, false
}

// faceLight makes a light the source of the rays from a box, which is measured from the eye.
func (s *sampler) faceLight(l *plan.Light, middle, reach vec) (rayFilter, hull) {
	eye, center := vecOf(&s.eye), s.patch.Box.Center()
	s.source = source{position: vecOf(&l.Position), atEnd: true, size: max(eye.largest(), vecOf(&center).largest())}
	filter := rayFilter{ignoredBodies: [2]uint64{s.patch.Body, l.Body}, kind: scene.PassesLight}
	if l.Sun != 0 {
		return filter, hullToSun(middle, reach, vecOf(&l.Direction).times(-1))
	}
	return filter, hullToPoint(middle, reach, s.source.position.minus(eye))
}

func (s *sampler) addLight(packet *samplePacket, l *plan.Light, filter *rayFilter, shadow *blocker) {
	var unshadowed row
	var lit mask
	s.offset = packet.points
	s.setRange(0, 0, 0)
	for rays := packet.visible; rays != 0; rays = rays.rest() {
		lane := rays.first()
		if unshadowed[lane] = s.aimAtLight(lane, l, packet.distance[lane]); unshadowed[lane] > 0 {
			lit |= 1 << lane
		}
	}
	for lit = s.testOcclusion(filter, lit, shadow); lit != 0; lit = lit.rest() {
		lane := lit.first()
		packet.light[lane] += unshadowed[lane] * s.transmittanceAlong(lane, s.far[lane])
	}
}

// aimAtLight turns a ray toward a light, and returns what that gives if nothing is in the way.
// The ray starts a share of a length from its offset.
func (s *sampler) aimAtLight(lane int, l *plan.Light, length float32) float32 {
	light, direction, distance := l.Reach(&s.eye, s.offset.At(lane))
	s.direction.Set(lane, direction)
	s.near[lane], s.far[lane] = plan.ShadowGap*length, distance*(1-plan.Tie)
	return light
}

// transmittanceAlong is the share that glass and smoke leave of a ray that has just passed.
func (s *sampler) transmittanceAlong(lane int, far float32) float32 {
	thickness := float32(s.dimming[lane]) * (math.Ln2 / scene.DimmingUnit)
	for _, i := range s.smoke {
		thickness += s.plan.Smoke[i].Thickness(s.eye, s.offset.At(lane), s.direction.At(lane), far)
	}
	if thickness == 0 {
		return 1
	}
	return float32(math.Exp(-float64(thickness)))
}

// extent is a box that grows. Its highs are negated, since Go's min is cheaper than its max.
type extent struct{ lowX, lowY, lowZ, highX, highY, highZ float32 }

func newExtent() extent {
	const far = math.MaxFloat32
	return extent{far, far, far, far, far, far}
}

func (e *extent) add(x, y, z float32) {
	e.lowX, e.lowY, e.lowZ = min(e.lowX, x), min(e.lowY, y), min(e.lowZ, z)
	e.highX, e.highY, e.highZ = min(e.highX, -x), min(e.highY, -y), min(e.highZ, -z)
}

func (e *extent) middle() vec {
	return vec{(e.lowX - e.highX) / 2, (e.lowY - e.highY) / 2, (e.lowZ - e.highZ) / 2}
}

func (e *extent) reach() vec {
	return vec{-(e.lowX + e.highX) / 2, -(e.lowY + e.highY) / 2, -(e.lowZ + e.highZ) / 2}
}
