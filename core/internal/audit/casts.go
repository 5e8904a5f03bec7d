package audit

import (
	"math"
	"slices"

	"seeway/core/internal/plan"
)

// A ray that grazes an edge may go either way, so one in so many may differ, and one more.
const castsInGrazing = 200

// castDifferences counts the rays, or else the cells if more of those differ, as Differences does.
func castDifferences(ours, theirs *plan.Answers, share float64) (compared, differing int) {
	var rays, cells [2]int
	unfinished := theirs.UnfinishedRays
	for i := range ours.Hits {
		if len(unfinished) > 0 && int(unfinished[0]) == i {
			unfinished = unfinished[1:]
			continue
		}
		a, b := &ours.Hits[i], &theirs.Hits[i]
		if rays[0]++; a.Blocked != b.Blocked || a.Body != b.Body ||
			!(math.Abs(float64(a.Distance-b.Distance)) <= share*float64(a.Distance) && math.Abs(float64(a.Transmittance-b.Transmittance)) <= share) {
			rays[1]++
		}
	}
	for i := 0; i < len(ours.Cells) && len(theirs.UnfinishedWindows) == 0; i++ {
		if a, b := float64(ours.Cells[i]), float64(theirs.Cells[i]); a+b > 0 {
			if cells[0]++; math.Abs(a-b) > share*math.MaxUint8 {
				cells[1]++
			}
		}
	}
	beyondGrazing := func(counts [2]int) int { return max(counts[1]-1-counts[0]/castsInGrazing, 0) }
	return worse(rays[0], beyondGrazing(rays), cells[0], beyondGrazing(cells))
}

// worse returns the two counts of which the larger share differs, or else the larger.
func worse(compared, differing, otherCompared, otherDiffering int) (_, _ int) {
	if ours, theirs := differing*otherCompared, otherDiffering*compared; theirs > ours || theirs == ours && otherCompared > compared {
		return otherCompared, otherDiffering
	}
	return compared, differing
}

func hitsArePossible(hits []plan.Hit) bool {
	return !slices.ContainsFunc(hits, func(h plan.Hit) bool {
		return !(h.Distance >= 0 && h.Distance <= math.MaxFloat32 && h.Transmittance >= 0 && h.Transmittance <= 1)
	})
}

// pickCasts has the CPU answer all the rays and maps again, in one of every spotShare batches that have any.
// A cell is the most of several windows, so one of those cannot be checked alone.
func (s *Spots) pickCasts(p *plan.Plan, a *plan.Answers) {
	s.theirs.Hits, s.theirs.Cells, s.ours.Hits, s.ours.Cells = nil, nil, nil, nil
	if len(p.Casts)+len(p.Windows) == 0 {
		return
	}
	if s.castBatches++; s.castBatches%spotShare != 0 {
		return
	}
	s.theirs.Hits, s.theirs.Cells, s.ours.Hits, s.ours.Cells = slices.Clone(a.Hits), slices.Clone(a.Cells), a.Hits, a.Cells
	s.theirs.UnfinishedRays, s.theirs.UnfinishedWindows = slices.Clone(a.UnfinishedRays), slices.Clone(a.UnfinishedWindows)
	clear(a.Cells)
	a.UnfinishedRays, a.UnfinishedWindows = plan.Numbers(a.UnfinishedRays, len(p.Casts)), plan.Numbers(a.UnfinishedWindows, len(p.Windows))
}
