// Package space finds what is near a point. Things are put in the order of a Hilbert curve, and a
// tree of boxes is laid over runs of that order (Kamel and Faloutsos's packed R-tree). There is no
// cell size to choose, so sizes and distances may differ by any factor.
package space

import (
	"cmp"
	"math/bits"
	"slices"

	"seeway/avoid/internal/plane"
)

// Site is something to be put in order.
type Site struct {
	At plane.Vec
	ID uint64 // Unique; it orders the sites that are in one place.
}

const (
	mostLevels = 12  // Of the curve in one pass. A multiple of levelsAtOnce.
	shortRun   = 16  // Up to this many sites in one cell are ordered by id, and more by a finer curve.
	radixFrom  = 200 // Fewer keys than this sort faster by comparison.
)

// Order sorts sites. The result depends on their places and ids, and not on the order they come in.
// The zero Order is ready, and keeps its memory between calls.
type Order struct {
	entries, spare []uint64 // A place on the curve in the upper half, and an index in the lower.
	indices        []int32
	counts         [2][1 << mostLevels]int32
}

// Sort returns the indices of the sites along the curve. They are valid until the next call.
func (o *Order) Sort(sites []Site) []int32 {
	o.entries, o.spare = Resize(o.entries, len(sites)), Resize(o.spare, len(sites))
	o.indices = Resize(o.indices, len(sites))
	for i := range o.entries {
		o.entries[i] = uint64(i)
	}
	o.sortRun(sites, o.entries)
	for i, entry := range o.entries {
		o.indices[i] = int32(entry)
	}
	return o.indices
}

// sortRun lays the curve over the run's own bounds. A far outlier squeezes the rest into one cell,
// which then gets a curve of its own; each such round shrinks the bounds at least 64 times.
func (o *Order) sortRun(sites []Site, run []uint64) {
	low, side := bounds(sites, run)
	if side == 0 {
		sortByID(sites, run)
		return
	}
	levels := min(mostLevels, (bits.Len(uint(len(run)))/2+2+levelsAtOnce-1)/levelsAtOnce*levelsAtOnce)
	levels = max(levels, 2*levelsAtOnce)
	scale := float64(int(1)<<levels-1) / side
	for i, entry := range run {
		at := sites[int32(entry)].At
		x, y := (float64(at.X)-float64(low.X))*scale, (float64(at.Y)-float64(low.Y))*scale
		run[i] = uint64(hilbert(uint32(x), uint32(y), levels))<<32 | uint64(uint32(entry))
	}
	o.sortByPlace(run, levels)
	for start, end := 0, 1; start < len(run); start, end = end, end+1 {
		for end < len(run) && run[end]>>32 == run[start]>>32 {
			end++
		}
		if end-start > shortRun {
			o.sortRun(sites, run[start:end])
		} else if end-start > 1 {
			sortByID(sites, run[start:end])
		}
	}
}

// bounds returns the corner and the side of a square that holds the run.
func bounds(sites []Site, run []uint64) (low plane.Vec, side float64) {
	if len(run) == 0 {
		return low, 0
	}
	low, high := plane.Nowhere.Min, plane.Nowhere.Max
	for _, entry := range run {
		at := sites[int32(entry)].At
		low = plane.Vec{X: plane.Min(at.X, low.X), Y: plane.Min(at.Y, low.Y)}
		high = plane.Vec{X: plane.Max(at.X, high.X), Y: plane.Max(at.Y, high.Y)}
	}
	return low, max(float64(high.X)-float64(low.X), float64(high.Y)-float64(low.Y))
}

func sortByID(sites []Site, run []uint64) {
	slices.SortFunc(run, func(a, b uint64) int { return cmp.Compare(sites[int32(a)].ID, sites[int32(b)].ID) })
}

// sortByPlace is a radix sort in two digits of the given number of bits.
func (o *Order) sortByPlace(run []uint64, digitBits int) {
	if len(run) < radixFrom {
		slices.Sort(run)
		return
	}
	from, to := run, o.spare[:len(run)]
	mask := uint64(1)<<digitBits - 1
	for digit := range o.counts {
		starts, shift := o.counts[digit][:mask+1], uint(32+digit*digitBits)&63
		clear(starts)
		for _, entry := range from {
			starts[entry>>shift&mask]++
		}
		var sum int32
		for value, count := range starts {
			starts[value], sum = sum, sum+count
		}
		for _, entry := range from {
			start := &starts[entry>>shift&mask]
			to[*start] = entry
			*start++
		}
		from, to = to, from
	}
}

// Resize returns a slice of n items with any contents. It allocates only to grow, and then with
// room to spare, so that a crowd that grows slowly allocates rarely.
func Resize[T any](items []T, n int) []T {
	if n > cap(items) {
		return make([]T, n, n+n/8)
	}
	return items[:n]
}
