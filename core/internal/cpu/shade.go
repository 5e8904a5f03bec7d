package cpu

import (
	"math"

	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
)

// shade finds how much of each visible sample gets through, and the light on it. It follows judge,
// and uses up the rays.
func (s *sampler) shade() {
	for rays := s.visible; rays != 0; rays = rays.rest() {
		lane := rays.first()
		if s.view == nil {
			s.points.set(lane, s.place.SurfacePoint(s.pixels[lane].column, s.pixels[lane].row))
			s.distance[lane], s.transmittance[lane] = s.place.Height, 1
		} else {
			s.points.set(lane, s.direction.at(lane).Mul(s.distance[lane]))
			s.transmittance[lane] = s.letThrough(lane, s.distance[lane])
		}
		if s.place != nil {
			s.light[lane] = s.place.Light
		} else {
			s.light[lane] = s.parts[lane].Light
		}
	}
	s.offset = s.points
	for i := 0; i < len(s.plan.Lights) && s.visible != 0; i++ {
		s.addLight(&s.plan.Lights[i], &s.shadows[i])
	}
}

func (s *sampler) addLight(l *plan.Light, shadow *blocker) {
	var unshadowed row
	var lit mask
	s.span(0, 0, 0)
	for rays := s.visible; rays != 0; rays = rays.rest() {
		lane := rays.first()
		light, direction, distance := l.Reach(s.eye, s.offset.at(lane))
		if light > 0 {
			s.direction.set(lane, direction)
			s.near[lane], s.far[lane] = plan.ShadowGap*s.distance[lane], distance*(1-plan.Tie)
			unshadowed[lane], lit = light, lit|1<<lane
		}
	}
	if lit == 0 {
		return
	}
	for lit = s.pass(&sieve{spared: [2]uint64{s.patch.Body, l.Body}}, nil, lit, shadow); lit != 0; lit = lit.rest() {
		lane := lit.first()
		s.light[lane] += unshadowed[lane] * s.letThrough(lane, s.far[lane])
	}
}

// letThrough is the share that glass and smoke leave of a ray that has just passed.
func (s *sampler) letThrough(lane int, far float32) float32 {
	thickness := float32(s.dimming[lane]) * (math.Ln2 / scene.DimmingUnit)
	for i := range s.plan.Smoke {
		thickness += s.plan.Smoke[i].Thickness(s.eye, s.offset.at(lane), s.direction.at(lane), far)
	}
	if thickness == 0 {
		return 1
	}
	return float32(math.Exp(-float64(thickness)))
}
