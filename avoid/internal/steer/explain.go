package steer

import (
	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
)

// Candidate is a velocity that was scored.
type Candidate struct {
	Velocity plane.Vec
	Cost     float32
	Round    uint32
}

// Choice is how a body came to its velocity, before its limits and contacts.
type Choice struct {
	Intent, Winner plane.Vec
	Candidates     []Candidate
}

// Explain steers a body's batch of the last step again, and watches its lane. So a step records
// nothing for it. The walls and the sampler must be as they were in that step.
func (s *Solver) Explain(body int) (choice Choice) {
	b, lane := s.batches[0], body%kernel.Lanes
	score := s.kernels.Score
	defer func() { s.kernels.Score = score }()
	s.kernels.Score = func(lanes *kernel.Batch, center, axis *kernel.Vecs, pattern []plane.Vec) {
		for _, point := range lanes.Affordable(lane, pattern) {
			velocity, cost, _ := lanes.Try(lane, center.At(lane), axis.At(lane), point)
			choice.Candidates = append(choice.Candidates, Candidate{velocity, cost, b.round})
		}
		score(lanes, center, axis, pattern)
	}
	b.choose(body - lane)
	choice.Intent, choice.Winner = b.lanes.Intent.At(lane), b.lanes.Intent.At(lane)
	if len(choice.Candidates) > 0 {
		choice.Winner = b.lanes.Best.At(lane)
	}
	return choice
}
