package audit

import "seeway/core/internal/plan"

// The CPU traces again about one part in this many of the GPU's work.
const spotShare = 128

// Spots picks the patches of each batch that the CPU traces again. The zero Spots is ready.
type Spots struct {
	credit      uint64 // In rays.
	turn        uint32
	castBatches uint32
	picked      []int
	theirs      plan.Answers // For those.
	ours        plan.Answers
}

// Pick sets aside the GPU's answers to some patches, and leaves those unfinished.
func (s *Spots) Pick(p *plan.Plan, a *plan.Answers) {
	s.picked, s.credit = s.picked[:0], s.credit+p.Work()/spotShare+1
	for range p.Patches {
		const golden = 0x9e3779b9 // Steps of this share of the patches come to all of them evenly.
		i := int(uint64(s.turn) * uint64(len(p.Patches)) >> 32)
		cost := p.Patches[i].WorkAlone()
		if cost > s.credit {
			break
		}
		s.picked, s.credit, s.turn = append(s.picked, i), s.credit-cost, s.turn+golden
	}
	s.copy(&s.theirs, a)
	s.pickCasts(p, a)
	for _, i := range s.picked {
		a.Tallies[i].Unfinished, a.Points[i] = 1, plan.Point{}
	}
}

// Agree follows the CPU's work on them.
func (s *Spots) Agree(a *plan.Answers) bool {
	s.copy(&s.ours, a)
	_, differing := Differences(&s.ours, &s.theirs)
	return differing == 0
}

func (s *Spots) copy(to, from *plan.Answers) {
	to.Tallies, to.Estimates = to.Tallies[:0], to.Estimates[:0]
	for _, i := range s.picked {
		if to.Tallies = append(to.Tallies, from.Tallies[i]); len(from.Estimates) > 0 {
			to.Estimates = append(to.Estimates, from.Estimates[i])
		}
	}
}
