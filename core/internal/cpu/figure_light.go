package cpu

import "seeway/core/internal/plan"

// lightFigure finds the light on the middle of each line of the open patch's figure.
func (s *sampler) lightFigure(light *column) {
	f := s.patch.Figure
	for i := range f.Pieces {
		piece := &f.Pieces[i]
		for line := piece.First * lanes; line < piece.End*lanes; line++ {
			light[line] = piece.Part.Light
		}
	}
	eye, source := s.eye, s.source
	s.eye = f.Origin
	for _, i := range s.patch.Lights {
		if !s.cancelled() {
			s.addFigureLight(&s.plan.Lights[i], light)
		}
	}
	s.eye, s.source = eye, source
}

func (s *sampler) addFigureLight(light *plan.Light, total *column) {
	f, l := s.patch.Figure, s.lit
	var filter rayFilter
	filter, s.hull = s.faceLight(light, vecOf(&f.Center), vecOf(&f.Half))
	s.lamp = lamp{position: s.hull.from, direction: vecOf(&light.Direction), cone: light.Cone, fade: 1 / light.Range, intensity: light.Intensity, falloff: light.Falloff}
	projected := f.CanBeLitFrom(light)
	switch {
	case light.Sun != 0:
		s.lamp.cone, s.lamp.fade = plan.EveryWay, 0
		l.aim(f, s.hull.way, true)
	case projected:
		l.aim(f, s.hull.way.times(-1), false)
	default:
		l.aim(f, vec{1, 0, 0}, true)
	}
	l.begin(&s.kernels, f, 1, true)
	if s.outfits, s.needsRays = s.outfits[:0], true; projected {
		s.caster.leastW = 0
		if s.shadeAlong(l, &filter); l.alive == 0 {
			return
		}
		filter.figure = f
	}
	s.resolveLines(l)
	s.addOpacityOfAll(l, s.outfits, 0, &l.opacity)
	if s.needsRays || len(s.smoke) > 0 {
		s.shaft.open(s.hull)
		s.traceToLight(l, light, &filter)
	}
	if light.IsShaped() {
		s.fadeLines(l, f.Lines, &s.lamp)
		s.lamp.fade = 0
	}
	s.lightLines(l, f.Lines, &s.lamp, total)
}

func (s *sampler) traceToLight(l *lines, light *plan.Light, filter *rayFilter) {
	var shadow blocker
	l.eachOpenPacket(func(lines []int) {
		s.setRange(0, 0, 0)
		for lane, line := range lines {
			s.offset.Set(lane, l.at(line, middleBit).array())
			s.aimAtLight(lane, light, s.patch.Figure.Size)
		}
		open := s.unoccludedInShaft(filter, mask(1)<<len(lines)-1, &shadow)
		for lane, line := range lines {
			l.transmittance[line] = s.transmittanceAlong(lane, s.far[lane])
			if open>>lane&1 == 0 {
				l.open[line] = 0
			}
		}
	})
}
