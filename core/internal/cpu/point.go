package cpu

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/plan"
)

// Point is a visible point of a body.
type Point struct {
	Position mgl32.Vec3
	Distance float32
}

// The places that are tried for a point, in eighths across and down the visible part. The middle
// comes first, since an aim that grazes the cover or the outline misses at the least error.
var probes = [...][][2]uint32{
	{{4, 4}},
	{{4, 2}, {4, 6}, {2, 4}, {6, 4}, {2, 2}, {6, 2}, {2, 6}, {6, 6}},
	{{4, 1}, {1, 4}, {7, 4}, {4, 7}}, // And a sample that is known to be visible.
}

// point finds a visible point of the open patch. Both backends' tallies pass through here, so their
// points follow one rule. The shortcuts of the last count stay in use, so it must be of the whole patch.
func (s *sampler) point(tally *plan.Tally) Point {
	if tally.Visible == 0 || s.patch.Kind == plan.AroundPlace {
		return Point{}
	}
	s.goal = nearestHit
	shown, leftRow := tally.Shown(s.patch.Rect)
	for i, round := range probes {
		for lane, probe := range round {
			s.pixels[lane] = pixel{shown.Left + (shown.Right-shown.Left)*probe[0]/8, shown.Top + (shown.Bottom-shown.Top)*probe[1]/8}
		}
		count := len(round)
		if i == len(probes)-1 {
			s.pixels[count], count = pixel{shown.Left, leftRow}, count+1
		}
		s.meet(count)
		if s.judge(); s.visible != 0 {
			return Point{s.position(s.visible.first()), s.distance[s.visible.first()]}
		}
	}
	// The GPU rounded a sample on an outline the other way. Our own count has a sample that we see.
	*tally = plan.Tally{}
	for tile := range tiles(s.patch.Rect) {
		part, _ := s.count(tileOf(s.patch.Rect, tile), plainly)
		tally.Add(&part)
	}
	return s.point(tally)
}
