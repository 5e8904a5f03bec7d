package cpu

// Most figures in view are hidden, and by the same few triangles as in the batch before. Trying those first
// mostly spares the walk along the shaft. It changes no answer, since shadows only ever close bits.

import (
	"math/bits"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
)

// trail is leaves of still instances that hid a figure from an eye. They may since have become anything.
type trail struct {
	pair      uint32 // A hash of the two.
	batch     uint16 // The last that had it.
	count     uint16 // Zero if the figure showed.
	instances [trailLeaves]int32
	leaves    [trailLeaves]bvh.Ref
}

// With so many a trail fills a cache line.
const trailLeaves = 7

// trails is a table in which a pair has one place, which it loses to any other that falls there.
type trails struct {
	table []trail
	batch uint16
}

// begin makes room for the pairs of a batch.
func (h *trails) begin(pairs int) {
	const mostTrails = 1 << 16
	if h.batch++; min(3*pairs, mostTrails) > len(h.table) {
		h.table = make([]trail, min(1<<bits.Len(uint(4*pairs)), mostTrails))
	}
}

// claim returns a pair's trail, or nil if another of the batch has its place.
func (h *trails) claim(view *plan.View, body uint64) *trail {
	const mix = 0x9e3779b97f4a7c15
	pair := uint32((uint64(view.Name)<<32 ^ body) * mix >> 32)
	own := &h.table[uint64(pair)*uint64(len(h.table))>>32]
	if own.batch == h.batch {
		return nil
	}
	if own.batch = h.batch; own.pair != pair {
		own.pair, own.count = pair, 0
	}
	return own
}

// note adds leaves that are about to shade the figure. The newest are the most likely to finish it.
func (h *trail) note(instance int32, leaves []bvh.Ref) {
	for _, leaf := range leaves[:min(len(leaves), trailLeaves)] {
		h.instances[h.count%trailLeaves], h.leaves[h.count%trailLeaves] = instance, leaf
		h.count++
	}
}

// followTrail shades some lines by what is left of a trail.
func (s *sampler) followTrail(l *lines, h *trail) {
	still, count := s.plan.Scene.Groups[scene.Still].Instances, min(int(h.count), trailLeaves)
	for first, end := 0, 0; first < count && l.alive != 0; first = end {
		var last bvh.Ref
		for ; end < count && h.instances[end] == h.instances[first]; end++ {
			last = max(last, h.leaves[end])
		}
		if int(h.instances[first]) >= len(still) {
			continue
		}
		p := still[h.instances[first]]
		if p != nil && s.finds(&s.sight, p) && s.dims(&s.sight, p) && s.patch.Figure.IsShadedBy(p) && last.Index() < len(p.Surface().Leaves) {
			s.aimAtInstance(p)
			s.aimCaster(l, p)
			s.shadeLines(l, s.caster, h.leaves[first:end], p.Surface().Leaves)
		}
	}
}
