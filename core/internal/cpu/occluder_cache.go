package cpu

// The occluder cache. Most figures in view are hidden, and by the same few triangles as in the batch
// before. Trying those first mostly saves traversing the shaft. It changes no answer, since shadows only
// ever close bits.

import (
	"math/bits"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
)

// occluders are the leaves of still instances that hid a figure from an eye. They may since have become anything.
type occluders struct {
	pair      uint32 // A hash of the two.
	batch     uint16 // The last that had it.
	count     uint16 // Zero if the figure showed.
	instances [cachedLeaves]int32
	leaves    [cachedLeaves]bvh.Ref
}

// With so many an entry fills a cache line.
const cachedLeaves = 7

// occluderCache is direct-mapped: a pair of an eye and a figure has one place, which it loses to any other that falls there.
type occluderCache struct {
	table []occluders
	batch uint16
}

// begin makes room for the pairs of a batch.
func (c *occluderCache) begin(pairs int) {
	const mostEntries = 1 << 16
	c.batch++
	if min(3*pairs, mostEntries) > len(c.table) {
		c.table = make([]occluders, min(1<<bits.Len(uint(4*pairs)), mostEntries))
	}
}

// claim returns a pair's entry, or nil if another of the batch has its place.
func (c *occluderCache) claim(view *plan.View, body uint64) *occluders {
	const mix = 0x9e3779b97f4a7c15
	pair := uint32((uint64(view.Name)<<32 ^ body) * mix >> 32)
	own := &c.table[uint64(pair)*uint64(len(c.table))>>32]
	if own.batch == c.batch {
		return nil
	}
	own.batch = c.batch
	if own.pair != pair {
		own.pair = pair
		own.count = 0
	}
	return own
}

// add adds leaves that are about to shade the figure. The newest are the most likely to finish it.
func (c *occluders) add(instance int32, leaves []bvh.Ref) {
	for _, leaf := range leaves[:min(len(leaves), cachedLeaves)] {
		c.instances[c.count%cachedLeaves] = instance
		c.leaves[c.count%cachedLeaves] = leaf
		c.count++
	}
}

// shadeByCached shades some lines by those of the cached leaves that still exist.
func (s *sampler) shadeByCached(l *lines, c *occluders) {
	still, count := s.plan.Scene.Groups[scene.Still].Instances, min(int(c.count), cachedLeaves)
	for first, end := 0, 0; first < count && l.alive != 0; first = end {
		var last bvh.Ref
		for ; end < count && c.instances[end] == c.instances[first]; end++ {
			last = max(last, c.leaves[end])
		}
		if int(c.instances[first]) >= len(still) {
			continue
		}
		p := still[c.instances[first]]
		if p != nil && s.isPresent(&s.filter, p) && s.canOcclude(&s.filter, p) && s.patch.Figure.IsShadedBy(p) && last.Index() < len(p.Surface().Leaves) {
			s.aimAtInstance(p)
			s.aimCaster(l, p)
			s.shadeLines(l, s.caster, c.leaves[first:end], p.Surface().Leaves)
		}
	}
}
