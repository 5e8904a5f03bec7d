package gpu

import "slices"

// space hands out runs of rows in the pool, lowest first.
type space struct {
	end  int   // No row from here on is in use.
	gaps []gap // The free rows below end, in order. No two touch.
}

type gap struct{ first, end int }

func (s *space) take(rows int) (first int) {
	for i := range s.gaps {
		if g := &s.gaps[i]; g.end-g.first >= rows {
			first = g.first
			if g.first += rows; g.first == g.end {
				s.gaps = slices.Delete(s.gaps, i, i+1)
			}
			return first
		}
	}
	s.end += rows
	return s.end - rows
}

func (s *space) free(first, rows int) {
	freed := gap{first, first + rows}
	from, _ := slices.BinarySearchFunc(s.gaps, first, func(g gap, row int) int { return g.end - row })
	to := from
	for ; to < len(s.gaps) && s.gaps[to].first <= freed.end; to++ {
		freed = gap{min(freed.first, s.gaps[to].first), max(freed.end, s.gaps[to].end)}
	}
	if freed.end == s.end {
		s.end, s.gaps = freed.first, s.gaps[:from]
		return
	}
	s.gaps = slices.Replace(s.gaps, from, to, freed)
}
