package gpu

import "slices"

// allocator hands out runs of rows in the pool, lowest first.
type allocator struct {
	end   int    // No row from here on is in use.
	holes []span // The free rows below end, in order. No two touch.
}

type span struct{ first, end int }

func (a *allocator) allocate(rows int) (first int) {
	for i := range a.holes {
		if g := &a.holes[i]; g.end-g.first >= rows {
			first = g.first
			g.first += rows
			if g.first == g.end {
				a.holes = slices.Delete(a.holes, i, i+1)
			}
			return first
		}
	}
	a.end += rows
	return a.end - rows
}

func (a *allocator) free(first, rows int) {
	freed := span{first, first + rows}
	from, _ := slices.BinarySearchFunc(a.holes, first, func(g span, row int) int { return g.end - row })
	to := from
	for ; to < len(a.holes) && a.holes[to].first <= freed.end; to++ {
		freed = span{min(freed.first, a.holes[to].first), max(freed.end, a.holes[to].end)}
	}
	if freed.end == a.end {
		a.end = freed.first
		a.holes = a.holes[:from]
		return
	}
	a.holes = slices.Replace(a.holes, from, to, freed)
}
