package cpu

// A cone is drawn along spokes from the point of its plane that is nearest the eye. Rays to points along each find the
// stretches that show, whose ends are then found by halving. Spokes are added between neighbours that differ.

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/plan"
)

const (
	// All round. With their splits they place the edge of a shadow within a fifth of a degree.
	firstSpokes, spokeSplits = 120, 3
	// Each gap between the first spokes is probed in so many steps, for thin poles and slits.
	gapSteps = 6
	// Along each spoke. A shadow or a lit patch that is shorter than the gap between two points can be missed.
	spokePoints, spokeHalvings = 24, 6
	// Neighbouring spokes are alike if the ends of their stretches differ by less than this share of the radius.
	spokesAlike = 0.04
)

// spoke has the ends of its stretches that show, which take turns, as shares of the radius.
type spoke struct {
	angle      float32
	way        vec // To its far end.
	first, end int // In ends.
}

// crossing is an end of a stretch, which lies between two shares of a spoke.
type crossing struct {
	way           vec
	shown, hidden float32
	end           int
}

type probe struct {
	angle      float32
	shouldShow bool
}

// coneSampler is a sampler's room for one cone.
type coneSampler struct {
	cone               *plan.Cone
	hub, ahead, across vec
	spokes             []spoke
	ends               []float32
	crossings          []crossing
	probes             []probe
	targets            []vec
	shows              []bool
}

// draw returns a cone's triangles.
func (s *sampler) draw(c *plan.Cone, up vec) []mgl32.Vec3 {
	s.cone, s.view, s.scenery, s.smoke = c, &c.View, filterOf(&c.View), s.plan.SmokeAround(&c.View, s.smoke[:0])
	defer func() { s.cone = nil }()
	eye := vecOf(&c.Position)
	s.room[0] = segment{from: eye, to: eye.minus(up.times(c.MaxRange)), near: c.MinRange, segmentFilter: s.scenery}
	drop := c.Depth - c.Height
	if s.cast(s.room[:1]); s.room[0].blocker != nil {
		drop = s.room[0].distance - c.Height
	}
	if abs(drop) >= c.MaxRange {
		return nil
	}
	const inRange = 1 - 1e-4
	radius := sqrt((c.MaxRange-drop)*(c.MaxRange+drop)) * inRange
	across := vecOf(&c.Forward).cross(up)
	if across.length() < 1e-3 { // It looks straight up or down.
		across = vecOf(&c.Right).minus(up.times(up.dot(vecOf(&c.Right))))
	}
	s.hub, s.across = eye.minus(up.times(drop)), across.times(radius/across.length())
	s.ahead, s.spokes, s.ends = up.cross(s.across), s.spokes[:0], s.ends[:0]
	for i := range firstSpokes {
		s.addSpoke(2 * math.Pi * float32(i) / firstSpokes)
	}
	s.measure(s.spokes)
	s.probeGaps()
	for range spokeSplits {
		s.split()
	}
	return s.triangles()
}

func (s *coneSampler) addSpoke(angle float32) {
	s.spokes = append(s.spokes, spoke{angle: angle, way: s.wayAt(angle)})
}

func (s *coneSampler) wayAt(angle float32) vec {
	sin, cos := math.Sincos(float64(angle))
	return s.ahead.times(float32(cos)).plus(s.across.times(float32(sin)))
}

// between returns the angle half way from one of the first so many spokes to the next, and that next one.
func (s *coneSampler) between(i, count int) (angle float32, next *spoke) {
	if i+1 == count {
		return (s.spokes[i].angle + 2*math.Pi) / 2, &s.spokes[0]
	}
	return (s.spokes[i].angle + s.spokes[i+1].angle) / 2, &s.spokes[i+1]
}

func (s *coneSampler) alike(a, b *spoke) bool {
	return slices.EqualFunc(s.ends[a.first:a.end], s.ends[b.first:b.end], func(x, y float32) bool { return abs(x-y) < spokesAlike })
}

func (s *sampler) split() {
	count := len(s.spokes)
	for i := range count {
		if angle, next := s.between(i, count); !s.alike(&s.spokes[i], next) {
			s.addSpoke(angle)
		}
	}
	s.measureNewSpokes(count)
}

func (s *sampler) measureNewSpokes(first int) {
	s.measure(s.spokes[first:])
	slices.SortFunc(s.spokes, func(a, b spoke) int { return cmp.Compare(a.angle, b.angle) })
}

// reach is the farthest share of a spoke that shows, or 0.
func (s *coneSampler) reach(of *spoke) float32 {
	if of.first == of.end {
		return 0
	}
	return s.ends[of.end-1]
}

// probeGaps adds a spoke wherever sight ends sooner or later than it does on both sides.
func (s *sampler) probeGaps() {
	s.targets, s.probes = s.targets[:0], s.probes[:0]
	for i := range firstSpokes {
		a, b := s.reach(&s.spokes[i]), s.reach(&s.spokes[(i+1)%firstSpokes])
		for step := 1; step < gapSteps && a+b > 0; step++ {
			angle := s.spokes[i].angle + 2*math.Pi*float32(step)/(firstSpokes*gapSteps)
			way := s.wayAt(angle)
			for side, share := range [2]float32{min(a, b) - spokesAlike, max(a, b) + spokesAlike} {
				if share > 0 && share < 1 {
					s.targets, s.probes = append(s.targets, s.hub.plus(way.times(share))), append(s.probes, probe{angle, side == 0})
				}
			}
		}
	}
	s.lookAtTargets()
	for i, p := range s.probes {
		if s.shows[i] != p.shouldShow && p.angle != s.spokes[len(s.spokes)-1].angle {
			s.addSpoke(p.angle)
		}
	}
	s.measureNewSpokes(firstSpokes)
}

// measure finds the stretches of some spokes.
func (s *sampler) measure(spokes []spoke) {
	// The hub has no direction of its own, so the first point is a little way out.
	shareOf := func(point int) float32 { return max(float32(point)/(spokePoints-1), 1e-3) }
	s.targets, s.crossings = s.targets[:0], s.crossings[:0]
	for i := range spokes {
		for point := range spokePoints {
			s.targets = append(s.targets, s.hub.plus(spokes[i].way.times(shareOf(point))))
		}
	}
	s.lookAtTargets()
	for i := range spokes {
		shows := s.shows[i*spokePoints:][:spokePoints]
		if spokes[i].first = len(s.ends); shows[0] {
			s.ends = append(s.ends, 0)
		}
		for point := 1; point < spokePoints; point++ {
			if shows[point] == shows[point-1] {
				continue
			}
			c := crossing{spokes[i].way, shareOf(point - 1), shareOf(point), len(s.ends)}
			if shows[point] {
				c.shown, c.hidden = c.hidden, c.shown
			}
			s.crossings, s.ends = append(s.crossings, c), append(s.ends, c.shown)
		}
		if shows[spokePoints-1] {
			s.ends = append(s.ends, 1)
		}
		spokes[i].end = len(s.ends)
	}
	for range spokeHalvings {
		s.halveCrossings()
	}
}

func (s *sampler) halveCrossings() {
	s.targets = s.targets[:0]
	for _, c := range s.crossings {
		s.targets = append(s.targets, s.hub.plus(c.way.times((c.shown+c.hidden)/2)))
	}
	s.lookAtTargets()
	for i, shows := range s.shows {
		if c := &s.crossings[i]; shows {
			c.shown = (c.shown + c.hidden) / 2
			s.ends[c.end] = c.shown
		} else {
			c.hidden = (c.shown + c.hidden) / 2
		}
	}
}

// lookAtTargets notes which of them show.
func (s *sampler) lookAtTargets() {
	eye, count := vecOf(&s.view.Position), 0
	s.shows = append(s.shows[:0], make([]bool, len(s.targets))...)
	for i, target := range s.targets {
		if s.view.Sees(target.minus(eye).array()) {
			s.addresses[count].row, s.room[count] = uint32(i), segment{from: eye, to: target, near: s.view.MinRange, segmentFilter: s.scenery}
			count++
		}
		if count == mostSegments || count > 0 && i == len(s.targets)-1 {
			s.cast(s.room[:count])
			for k, at := range s.addresses[:count] {
				s.shows[at.row] = s.room[k].blocker == nil && s.transmittanceOf(&s.room[k]) >= s.cone.Least
			}
			count = 0
		}
	}
}

// triangles joins spokes that are alike. Of two that are not, each reaches half way to the other.
func (s *coneSampler) triangles() (corners []mgl32.Vec3) {
	corners = make([]mgl32.Vec3, 0, 3*len(s.ends))
	join := func(way vec, a *spoke, nextWay vec, b *spoke) {
		ends, nextEnds := s.ends[a.first:a.end], s.ends[b.first:b.end]
		at := func(way vec, share float32) mgl32.Vec3 { return s.hub.plus(way.times(share)).array() }
		for i := 0; i < len(ends); i += 2 {
			corners = append(corners, at(way, ends[i]), at(way, ends[i+1]), at(nextWay, nextEnds[i+1]))
			if ends[i]+nextEnds[i] > 0 {
				corners = append(corners, at(way, ends[i]), at(nextWay, nextEnds[i+1]), at(nextWay, nextEnds[i]))
			}
		}
	}
	for i := range s.spokes {
		own := &s.spokes[i]
		if angle, next := s.between(i, len(s.spokes)); s.alike(own, next) {
			join(own.way, own, next.way, next)
		} else {
			join(own.way, own, s.wayAt(angle), own)
			join(s.wayAt(angle), next, next.way, next)
		}
	}
	return corners
}
