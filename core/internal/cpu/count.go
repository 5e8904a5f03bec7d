package cpu

import (
	"math/bits"

	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
)

const (
	// A thread takes a tile of a patch at a time. Smaller ones share the work more evenly, at more cost.
	tileWidth, tileHeight = 32, 64
	// Packets go along bands this high. Near pixels take like paths through a tree.
	bandRows = 4
	// Fewer rays do not repay the walk along a shaft.
	leastShaftRays = 2 * lanes
)

// tiles is how many a patch has.
func tiles(r plan.Rect) uint32 {
	return ((r.Right - r.Left + tileWidth - 1) / tileWidth) * ((r.Bottom - r.Top + tileHeight - 1) / tileHeight)
}

func tileOf(r plan.Rect, tile uint32) plan.Rect {
	across := (r.Right - r.Left + tileWidth - 1) / tileWidth
	left, top := r.Left+tile%across*tileWidth, r.Top+tile/across*tileHeight
	return plan.Rect{Left: left, Top: top, Right: min(left+tileWidth, r.Right), Bottom: min(top+tileHeight, r.Bottom)}
}

// catch is a packet of samples that are on the target.
type catch struct {
	pixels    [lanes]pixel
	direction vectors
	distance  row
	parts     [lanes]*scene.Placed
	inView    mask
}

// method is how a tile is counted. All give the same tally.
type method int

const (
	quickly    method = iota // By every shortcut that suits it.
	plainly                  // Each ray from the roots to its nearest hit.
	explaining               // Plainly, and the samples are kept.
)

// count answers a tile of the open patch. It first finds the silhouette, and then what hides it,
// so that the second search has full packets and knows where they all end.
func (s *sampler) count(tile plan.Rect, m method) (tally plan.Tally, kept []Sample) {
	s.goal, s.inShaft = nearestHit, false
	if m == quickly && s.canGlance() {
		s.goal = anyHit
	}
	s.sketched = m == quickly && s.canSketch() && s.sketch.draw(&s.kernels, s.body, s.view, tile)
	s.catchSilhouette(tile)
	if s.inShaft = m == quickly && s.view != nil && s.caught >= leastShaftRays; s.inShaft {
		s.shaft.open(s.catches, s.caught)
	}
	for i := range (s.caught + lanes - 1) / lanes {
		c := &s.catches[i]
		s.pixels, s.direction, s.distance, s.parts, s.offset = c.pixels, c.direction, c.distance, c.parts, vectors{}
		s.silhouette, s.inView = mask(1)<<min(s.caught-i*lanes, lanes)-1, c.inView
		s.judge()
		switch {
		case m == explaining:
			kept = s.explain(kept)
		case !s.plan.Plain:
			s.shade()
		}
		s.addTo(&tally)
	}
	return tally, kept
}

// catchSilhouette tries the pixels that the sketch has marked, or without one all of a tile's.
func (s *sampler) catchSilhouette(tile plan.Rect) {
	s.catches, s.caught = s.catches[:0], 0
	waiting := 0
	try := func(column, row uint32) {
		if s.pixels[waiting], waiting = (pixel{column, row}), waiting+1; waiting == lanes {
			s.catchPacket(waiting)
			waiting = 0
		}
	}
	for column := tile.Left; column < tile.Right && s.sketched; column++ {
		for rows := s.sketch.marked[column-tile.Left]; rows != 0; rows &= rows - 1 {
			try(column, tile.Top+uint32(bits.TrailingZeros64(rows)))
		}
	}
	for top := tile.Top; top < tile.Bottom && !s.sketched; top += bandRows {
		for column := tile.Left; column < tile.Right; column++ {
			for row := top; row < min(top+bandRows, tile.Bottom); row++ {
				try(column, row)
			}
		}
	}
	if waiting > 0 {
		s.catchPacket(waiting)
	}
}

func (s *sampler) catchPacket(count int) {
	s.meet(count)
	for rays := s.silhouette; rays != 0; rays = rays.rest() {
		from, to := rays.first(), s.caught&(lanes-1)
		if s.caught++; to == 0 {
			s.catches = append(s.catches, catch{})
		}
		c := &s.catches[len(s.catches)-1]
		c.pixels[to], c.distance[to], c.parts[to] = s.pixels[from], s.distance[from], s.parts[from]
		c.direction[0][to], c.direction[1][to], c.direction[2][to] = s.direction[0][from], s.direction[1][from], s.direction[2][from]
		c.inView |= s.inView >> from & 1 << to
	}
}

func (s *sampler) addTo(tally *plan.Tally) {
	tally.Silhouette += uint32(s.silhouette.count())
	tally.Outside += uint32((s.silhouette &^ s.inView).count())
	for rays := s.visible; rays != 0; rays = rays.rest() {
		pixel := s.pixels[rays.first()]
		tally.See(s.patch.Sample(pixel.column, pixel.row), pixel.column, pixel.row)
	}
	for rays := s.silhouette; rays != 0 && !s.plan.Plain; rays = rays.rest() {
		lane, weight := rays.first(), float32(1)
		if s.place == nil {
			weight = s.parts[lane].Weight / s.patch.Heaviest
		}
		if tally.Weigh(plan.SumWeight, weight); s.visible>>lane&1 != 0 {
			tally.Weigh(plan.SumVisibleWeight, weight)
			tally.Weigh(plan.SumTransmittance, s.transmittance[lane])
			tally.Weigh(plan.SumWeightedTransmittance, weight*s.transmittance[lane])
			tally.Weigh(plan.SumWeightedLight, weight*(s.light[lane]/s.plan.Brightest))
		}
	}
}

func countDepths(pair plan.DepthPair) (tally plan.Tally) {
	for i, target := range pair.Target {
		if target < plan.EmptyDepth {
			continue
		}
		tally.Silhouette++
		if environment := pair.Environment[i]; environment < plan.EmptyDepth || environment >= target {
			tally.Visible++
		}
	}
	return tally
}
