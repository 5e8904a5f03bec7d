package steer

import (
	"math"

	"seeway/avoid/internal/kernel"
)

// Velocities are scored against reciprocal velocity obstacles (van den Berg, Lin and Manocha), and
// chosen by Mikko Mononen's adaptive sampling: each ring is centred on the best so far and is about
// half as wide as the one before. Impact is a soft penalty, since a hard boundary deadlocks
// symmetric crowds.

// sample gives each agent of a batch the velocity that it would take if it could touch nothing.
func (b *batch) sample() {
	s := b.lanes
	b.round = 0
	b.kernels.Cast(s)
	if s.WedgeCount = s.RankCount; s.NearRows > 0 {
		b.kernels.CastWalls(s, b.near)
	}

	score := b.kernels.Score
	score(s, &s.Intent, &s.Forward, centerOnly)
	if b.Grid {
		score(s, &s.Own.Velocity, &s.Forward, centerOnly)
		for first := 0; first < len(grid); first += kernel.MaxPattern {
			score(s, &atRest, &s.Forward, grid[first:min(first+kernel.MaxPattern, len(grid))])
		}
	} else if b.dismissFree() {
		score(s, &s.Own.Velocity, &s.Forward, centerOnly)
		score(s, &atRest, &s.Intent, likely)
		center := &s.Leaning
		for i := range rings {
			b.round++
			score(s, center, &s.Forward, rings[i][:])
			center = &s.Best
		}
	}
	b.kernels.Move(s)
}

var atRest kernel.Vecs

// describe puts into an agent's lane how it differs from a usual walker.
func (b *batch) describe(a *agent) {
	s, lane := b.lanes, a.lane()
	s.Intent.Set(lane, a.intent)
	if a.memory.Blocked() { // Steadiness would keep it from a way out that leads only a little forward.
		s.Steadiness[lane] = 0
	}
	if a.role == resting && a.memory.Pushed && !a.hurried {
		s.Easing[lane] = b.dt / (b.dt + restEasing)
	}
	for i := range a.special {
		a.regard(&a.special[i], &s.Neighbors[a.special[i].rank])
	}
}

// regard says how much of the avoiding the agent takes on itself. A peer does half, as the kernels have it.
func (a *agent) regard(n *neighbor, to *kernel.Neighbor) {
	lane := a.lane()
	alone := func(weight, ceiling float32) { to.Mirror[lane], to.Weight[lane], to.Ceiling[lane] = 0, weight, ceiling }
	switch {
	case n.disregarded, a.role == resting && n.role == walking && n.Priority < a.Priority, n.role == resting && a.claim.beats(n.claim) && a.shoves():
		alone(0, 0)
	case a.role == resting && !n.Driven:
		alone(lightWeight, halfThreat)
	case !n.avoids(a.Body) || n.claim.Priority > a.claim.Priority || n.keepsPlace(a.Body, n.offset.Scale(-1)):
		alone(1, kernel.NoCeiling)
	case n.claim.Priority < a.claim.Priority:
		alone(lightWeight*lightWeight, lightWeight*boldUrgency)
	case n.role == resting:
		alone(lightWeight, halfThreat)
	case (a.heldUp() || a.Memory.Pushed) && !a.yieldsTo(n.Body, n.toward):
		to.Ceiling[lane] = boldUrgency
	}
}

// shoves reports whether b gets nowhere, and so presses on into those at rest until they make room.
func (b *Body) shoves() bool {
	return b.Memory.Blocked() || b.borrows && b.Velocity.Len() < float32((1-stallLag)*b.Memory.Intent.Len())
}

// dismissFree ends the search of the agents whose intent threatens nothing, since no velocity can
// cost less. It reports whether any agent searches on.
func (b *batch) dismissFree() bool {
	s, searching := b.lanes, int32(0)
	for lane := range kernel.Lanes {
		// Who is free cannot be predicted, so this is arithmetic in place of a branch.
		s.Budget[lane] *= int32(min(math.Float32bits(s.BestUrgency[lane])<<1, 1))
		searching |= s.Budget[lane]
	}
	return searching != 0
}
