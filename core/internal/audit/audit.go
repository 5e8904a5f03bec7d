// Package audit holds a driver's answers to the CPU's.
package audit

import (
	"math"

	"seeway/core/internal/plan"
)

// Rounding decides a row of samples now and then in a real scene, so there only this much counts as a difference.
const roughly = 0.125

// agree reports whether the two backends' answers to a patch or a depth pair are within a share of each other.
func agree(ours, theirs *plan.Answers, i int, share float64) bool {
	near := func(a, b, scale float64) bool { return math.Abs(a-b) <= share*scale }
	if i < len(ours.Estimates) {
		a, b := &ours.Estimates[i], &theirs.Estimates[i]
		sizes, lights := float64(a.Size+b.Size), float64(a.Light+b.Light)
		if !near(float64(a.Fraction), float64(b.Fraction), 1) || a.Fraction > 0.5 && !(near(float64(a.Size), float64(b.Size), sizes) && near(float64(a.Light), float64(b.Light), lights)) {
			return false
		}
	}
	a, b := &ours.Tallies[i], &theirs.Tallies[i]
	samples := float64(a.Silhouette) + 2/share
	for sum := range plan.SumFaintLight {
		if !near(float64(a.Sums[sum]), float64(b.Sums[sum]), samples*plan.SumUnit) {
			return false
		}
	}
	return near(float64(a.Silhouette), float64(b.Silhouette), samples) && near(float64(a.Visible), float64(b.Visible), samples)
}

// Differences counts the answers that the GPU has finished and either backend has found something in, and
// those of them on which the two disagree. It counts those of one kind, which is the one that differs the most.
func Differences(ours, theirs *plan.Answers) (compared, differing int) {
	return differences(ours, theirs, roughly)
}

func differences(ours, theirs *plan.Answers, share float64) (compared, differing int) {
	found := func(a *plan.Answers, i int) bool {
		return a.Tallies[i] != plan.Tally{} || i < len(a.Estimates) && a.Estimates[i] != plan.Estimate{}
	}
	for i := range ours.Tallies {
		if theirs.Tallies[i].Unfinished == 0 && (found(ours, i) || found(theirs, i)) {
			if compared++; !agree(ours, theirs, i, share) {
				differing++
			}
		}
	}
	castsCompared, castsDiffering := castDifferences(ours, theirs, share)
	return worse(compared, differing, castsCompared, castsDiffering)
}

// Possible is false if some of a GPU's answers to a plan cannot be right in any scene.
func Possible(p *plan.Plan, a *plan.Answers) bool {
	for i := range p.Patches {
		patch, t := &p.Patches[i], &a.Tallies[i]
		if patch.Kind == plan.OnFigure {
			e, at := &a.Estimates[i], &a.Points[i]
			if sum := e.Fraction + e.Size + e.Light + at.Distance + at.Position[0] + at.Position[1] + at.Position[2]; sum-sum != 0 || e.Visible > e.Facing || e.Fraction > 2 {
				return false
			}
		} else if t.Silhouette > patch.Samples() || t.Visible > t.Silhouette || t.Visible > 0 && !t.ShowsWithin(patch.Rect) {
			return false
		}
	}
	return hitsArePossible(a.Hits)
}
