package cpu

import (
	"math/bits"

	"seeway/core/internal/plan"
)

const (
	// Packets go along bands this high. Near pixels take like paths through a tree.
	bandRows = 4
	// Fewer rays do not repay the traversal of a shaft.
	leastShaftRays = 2 * lanes
)

// tiling cuts a patch into tiles, of which a thread takes one at a time.
type tiling struct {
	plan.Rect
	width, height uint32
}

func newTiling(p *plan.Plan, patch *plan.Patch) (t tiling) {
	t.Rect = patch.Rect
	t.width, t.height = p.TileSize(patch)
	return t
}

func (t *tiling) across() uint32 { return (t.Right - t.Left + t.width - 1) / t.width }
func (t *tiling) count() uint32  { return t.across() * ((t.Bottom - t.Top + t.height - 1) / t.height) }

func (t *tiling) tile(i uint32) plan.Rect {
	left, top := t.Left+i%t.across()*t.width, t.Top+i/t.across()*t.height
	return plan.Rect{Left: left, Top: top, Right: min(left+t.width, t.Right), Bottom: min(top+t.height, t.Bottom)}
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
	s.hitMode = nearestHit
	s.inShaft = false
	if m == quickly && s.anyHitSuffices() {
		s.hitMode = anyHit
	}
	s.rasterized = m == quickly && s.canRasterize() && s.raster.rasterize(&s.kernels, s.patch.Parts, s.view, tile)
	s.packets, s.onTarget = s.packets[:0], 0
	if m == quickly && s.canStream() {
		s.streamSilhouette(tile)
	} else {
		s.traceSilhouette(tile)
	}
	if s.inShaft = m == quickly && s.view != nil && s.onTarget >= leastShaftRays; s.inShaft {
		s.shaft.open(s.hullOfSilhouette())
	}
	for i := range s.packets {
		s.samplePacket = s.packets[i]
		s.direction = s.packets[i].directions
		s.offset = vectors{}
		s.findVisible()
		if !s.plan.Plain || m == explaining {
			s.attenuate()
		}
		s.packets[i] = s.samplePacket
		if m == explaining {
			kept = s.explain(kept)
		}
	}
	s.addLights(s.packets, m)
	for i := range s.packets {
		s.addTo(&tally, &s.packets[i])
	}
	for i := range kept {
		if kept[i].Visible {
			kept[i].Light = s.packets[i/lanes].light[i%lanes]
		}
	}
	return tally, kept
}

func (s *sampler) hullOfSilhouette() hull {
	box := newExtent()
	for i := range uint(s.onTarget) {
		p, lane := &s.packets[i/lanes], i%lanes
		box.add(p.directions[0][lane]*p.distance[lane], p.directions[1][lane]*p.distance[lane], p.directions[2][lane]*p.distance[lane])
	}
	return hullToPoint(box.middle(), box.reach(), vec{})
}

// traceSilhouette tries the pixels that the raster covers, or without one all of a tile's.
func (s *sampler) traceSilhouette(tile plan.Rect) {
	waiting := 0
	try := func(column, row uint32) {
		if s.pixels[waiting], waiting = (pixel{column, row}), waiting+1; waiting == lanes {
			s.findSilhouette(waiting)
			s.keepSilhouette()
			waiting = 0
		}
	}
	for column := tile.Left; column < tile.Right && s.rasterized; column++ {
		for rows := s.raster.covered[column-tile.Left]; rows != 0; rows &= rows - 1 {
			try(column, tile.Top+uint32(bits.TrailingZeros64(rows)))
		}
	}
	for top := tile.Top; top < tile.Bottom && !s.rasterized; top += bandRows {
		for column := tile.Left; column < tile.Right; column++ {
			for row := top; row < min(top+bandRows, tile.Bottom); row++ {
				try(column, row)
			}
		}
	}
	if waiting > 0 {
		s.findSilhouette(waiting)
		s.keepSilhouette()
	}
}

// streamSilhouette takes each row of a focused view's tile for a packet.
func (s *sampler) streamSilhouette(tile plan.Rect) {
	s.offset = vectors{}
	s.setRange(1<<lanes-1, s.patch.Near, s.patch.Far)
	near, far := s.near, s.far
	for top := tile.Top; top < tile.Bottom; top += streamPackets {
		count := int(min(tile.Bottom-top, streamPackets))
		for i := range count {
			r := &s.stream.packets[i].rays
			plan.ScatterRow(&s.scattered, top+uint32(i), s.patch.Bottom)
			s.spreadRays(&s.plan.Spreads[s.patch.Spread], &s.scattered, r)
			r.near, r.far = near, far
		}
		s.intersectStream(s.stream, s.streamed[:count], s.patch.Parts)
		for i := range count {
			if s.stream.packets[i].hits != 0 {
				s.keepStreamed(i, top+uint32(i))
			}
		}
	}
}

// keepStreamed is keepSilhouette for a packet of the stream.
func (s *sampler) keepStreamed(i int, row uint32) {
	packet, parts := &s.stream.packets[i], s.patch.Parts
	if len(parts) > 1 || !s.patch.WithinView {
		for lane := range s.pixels {
			if s.pixels[lane], s.parts[lane] = (pixel{uint32(lane), row}), parts[0]; len(parts) > 1 {
				s.parts[lane] = s.streamed[i][lane]
			}
		}
		s.silhouette = packet.hits
		s.direction = packet.direction
		s.distance = packet.far
		s.inView = s.clip(s.silhouette)
		s.keepSilhouette()
		return
	}
	for rays := packet.hits; rays != 0; rays = rays.rest() {
		p, to := s.nextSample()
		from, direction := rays.first(), &packet.direction
		p.pixels[to] = pixel{uint32(from), row}
		p.distance[to] = packet.far[from]
		p.parts[to] = parts[0]
		p.inView = p.silhouette
		p.directions[0][to], p.directions[1][to], p.directions[2][to] = direction[0][from], direction[1][from], direction[2][from]
	}
}

// nextSample adds one to the silhouette.
func (s *sampler) nextSample() (_ *samplePacket, lane int) {
	if lane = s.onTarget & (lanes - 1); lane == 0 {
		s.packets = append(s.packets, samplePacket{})
	}
	p := &s.packets[len(s.packets)-1]
	s.onTarget, p.silhouette = s.onTarget+1, p.silhouette|1<<lane
	return p, lane
}

// keepSilhouette packs the samples that have just hit the target with the others.
func (s *sampler) keepSilhouette() {
	for rays := s.silhouette; rays != 0; rays = rays.rest() {
		p, to := s.nextSample()
		from := rays.first()
		p.pixels[to], p.distance[to], p.parts[to] = s.pixels[from], s.distance[from], s.parts[from]
		p.directions[0][to], p.directions[1][to], p.directions[2][to] = s.direction[0][from], s.direction[1][from], s.direction[2][from]
		p.inView |= s.inView >> from & 1 << to
	}
}

func (s *sampler) addTo(tally *plan.Tally, p *samplePacket) {
	tally.Silhouette += uint32(p.silhouette.count())
	tally.Outside += uint32((p.silhouette &^ p.inView).count())
	for rays := p.visible; rays != 0; rays = rays.rest() {
		pixel := p.pixels[rays.first()]
		tally.See(s.patch.Sample(pixel.column, pixel.row), pixel.column, pixel.row)
	}
	if s.plan.Plain {
		return
	}
	weighed := p.silhouette
	if len(s.patch.Parts) <= 1 { // Every weight is 1.
		weighed = p.visible
		tally.Sums[plan.SumWeight] += uint64((p.silhouette &^ weighed).count()) * plan.SumUnit
	}
	for ; weighed != 0; weighed = weighed.rest() {
		lane, weight := weighed.first(), float32(1)
		if len(s.patch.Parts) > 1 {
			weight = p.parts[lane].Weight / s.patch.Heaviest
		}
		if tally.Weigh(plan.SumWeight, weight); p.visible>>lane&1 != 0 {
			tally.Weigh(plan.SumVisibleWeight, weight)
			tally.Weigh(plan.SumTransmittance, p.transmittance[lane])
			tally.Weigh(plan.SumWeightedTransmittance, weight*p.transmittance[lane])
			tally.WeighLight(weight * (p.light[lane] / s.patch.Brightest))
		}
	}
}

func (s *sampler) countDepths(pair plan.DepthPair) (tally plan.Tally) {
	const pixelsBetweenLooks = 1 << 18
	for i, target := range pair.Target {
		if i%pixelsBetweenLooks == 0 && s.cancelled() {
			break
		}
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
