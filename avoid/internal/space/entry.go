package space

import (
	"cmp"
	"slices"

	"seeway/avoid/internal/plane"
)

const (
	digits    = 1 << cellBits // A place on the curve has a digit for each look-up that gave it.
	radixFrom = 24            // Fewer entries than this sort faster by comparison.
)

// An entry has a site's place on the curve in its upper half, and its index in the lower.
type entry uint64

func (e entry) site() int32 { return int32(e) }

// digit returns a digit of the place, counted from the lowest.
func (e entry) digit(n int) entry { return e >> ((32 + n*cellBits) & 63) % digits }

func number(run []entry, first int) {
	for i := range run {
		run[i] = entry(first + i)
	}
}

func bounds(sites []Site, run []entry) plane.Box {
	low, high := plane.Nowhere.Min, plane.Nowhere.Max
	for _, e := range run {
		at := sites[e.site()].At
		low = plane.Vec{X: plane.Min(at.X, low.X), Y: plane.Min(at.Y, low.Y)}
		high = plane.Vec{X: plane.Max(at.X, high.X), Y: plane.Max(at.Y, high.Y)}
	}
	return plane.Box{Min: low, Max: high}
}

func sortByID(sites []Site, run []entry) {
	slices.SortFunc(run, func(a, b entry) int { return cmp.Compare(sites[a.site()].ID, sites[b.site()].ID) })
}

// sortByPlace is a radix sort by some low digits.
func sortByPlace(run, spare []entry, lowDigits int) {
	if len(run) < radixFrom {
		slices.Sort(run)
		return
	}
	from, to := run, spare
	for digit := range lowDigits {
		starts, sum := count(from, digit), int32(0)
		for value, n := range starts {
			starts[value], sum = sum, sum+n
		}
		deal(from, to, digit, starts)
		from, to = to, from
	}
	if lowDigits%2 == 1 {
		copy(run, spare)
	}
}

// count returns how many entries have each value of a digit.
func count(run []entry, digit int) (counts [digits]int32) {
	for _, e := range run {
		counts[e.digit(digit)]++
	}
	return counts
}

// deal copies entries to where each value of a digit starts, and keeps their order otherwise.
func deal(from, to []entry, digit int, starts [digits]int32) {
	for _, e := range from {
		start := &starts[e.digit(digit)]
		to[*start] = e
		*start++
	}
}
