package cpu

import (
	"context"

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

// A thread finds this many points at a time.
const chunkPoints = 64

// Points finds a point for each patch of which something shows. Both backends' tallies pass through
// here, so their points follow one rule.
func (b *Backend) Points(ctx context.Context, p *plan.Plan, tallies []plan.Tally) ([]Point, error) {
	points := make([]Point, len(p.Patches))
	err := b.run(ctx, (len(points)+chunkPoints-1)/chunkPoints, func(s *sampler, chunk int) {
		for i := chunk * chunkPoints; i < min((chunk+1)*chunkPoints, len(points)); i++ {
			if p.Patches[i].Kind != plan.AroundPlace {
				s.open(p, i)
				points[i] = s.point(&tallies[i])
			}
		}
	})
	return points, err
}

func (s *sampler) point(tally *plan.Tally) Point {
	if tally.Visible == 0 {
		return Point{}
	}
	shown, leftRow := tally.Shown(s.patch.Rect)
	for i, round := range probes {
		for lane, probe := range round {
			s.pixels[lane] = pixel{shown.Left + (shown.Right-shown.Left)*probe[0]/8, shown.Top + (shown.Bottom-shown.Top)*probe[1]/8}
		}
		count := len(round)
		if i == len(probes)-1 {
			s.pixels[count], count = pixel{shown.Left, leftRow}, count+1
		}
		if s.look(count); s.visible != 0 {
			return Point{s.position(s.visible.first()), s.distance[s.visible.first()]}
		}
	}
	// The GPU rounded a sample on an outline the other way. Our own count has a sample that we see.
	*tally, _ = s.countAll(s.patch.Rect, false)
	return s.point(tally)
}
