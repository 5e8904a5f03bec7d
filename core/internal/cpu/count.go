package cpu

import (
	"math/bits"

	"seeway/core/internal/plan"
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

// counter sums the samples of a patch as they come, a packet at a time.
type counter struct {
	*sampler
	explained, glancing bool
	waiting             int // Pixels.
	tally               plan.Tally
	kept                []Sample
}

// count answers a tile of the open patch, by the shortcuts that suit it.
func (s *sampler) count(tile plan.Rect, explained bool) (plan.Tally, []Sample) {
	rays := int(tile.Samples())
	s.sketched = s.patch.Kind == plan.OnBody && s.patch.Part != plan.SeveralParts && !s.view.Focused() &&
		s.sketch.draw(&s.kernels, s.plan.Instance(s.patch.Part), s.view, tile)
	if s.sketched {
		rays = 0
		for _, rows := range s.sketch.marked[:tile.Right-tile.Left] {
			rays += bits.OnesCount64(rows)
		}
	}
	if s.inShaft = s.view != nil && rays >= leastShaftRays; s.inShaft {
		s.shaft.open(s.eye, &s.patch.Box)
	}
	if !s.sketched {
		return s.countAll(tile, explained)
	}
	c := s.newCounter(explained)
	for column := tile.Left; column < tile.Right; column++ {
		for rows := s.sketch.marked[column-tile.Left]; rows != 0; rows &= rows - 1 {
			c.add(column, tile.Top+uint32(bits.TrailingZeros64(rows)))
		}
	}
	c.flush()
	return c.tally, c.kept
}

// countAll traces every sample in a part of the open patch.
func (s *sampler) countAll(r plan.Rect, explained bool) (plan.Tally, []Sample) {
	c := s.newCounter(explained)
	for top := r.Top; top < r.Bottom; top += bandRows {
		for column := r.Left; column < r.Right; column++ {
			for row := top; row < min(top+bandRows, r.Bottom); row++ {
				c.add(column, row)
			}
		}
	}
	c.flush()
	return c.tally, c.kept
}

func (s *sampler) newCounter(explained bool) counter {
	return counter{sampler: s, explained: explained, glancing: !explained && s.canGlance()}
}

func (c *counter) add(column, row uint32) {
	if c.waiting == lanes {
		c.flush()
	}
	c.pixels[c.waiting] = pixel{column, row}
	c.waiting++
}

func (c *counter) flush() {
	switch {
	case c.waiting == 0:
		return
	case c.glancing:
		c.glance(c.waiting)
	default:
		c.look(c.waiting)
	}
	switch {
	case c.explained:
		c.kept = c.explain(c.kept)
	case !c.plan.Plain:
		c.shade()
	}
	c.addTo(&c.tally)
	c.waiting = 0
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
