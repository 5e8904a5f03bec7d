package steer

import (
	"math"

	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
)

// Velocities are scored against reciprocal velocity obstacles (van den Berg, Lin and Manocha), and
// chosen by Mikko Mononen's adaptive sampling: each ring is centred on the best so far and is about
// half as wide as the one before. Impact is a soft penalty, since a hard boundary deadlocks
// symmetric crowds.

// sample gives each agent of a batch the velocity that it would take if it could touch nothing.
func (b *batch) sample(agents []agent) {
	s := b.lanes
	s.Budget, b.round = kernel.Ints{}, 0
	for lane := range agents {
		b.describe(&agents[lane])
	}
	b.kernels.Cast(s)
	b.castWalls(agents)

	s.Center, s.Axis = s.Intent, s.Forward
	b.kernels.Score(s, centerOnly)
	if b.Grid {
		b.scoreAround(&s.Own.Velocity, centerOnly)
		b.scoreAround(&kernel.Vecs{}, grid)
	} else if b.dismissFree(agents) {
		b.scoreAround(&s.Own.Velocity, centerOnly)
		s.Axis = s.Intent
		b.scoreAround(&kernel.Vecs{}, likely)
		s.Axis = s.Forward
		for lane := range kernel.Lanes {
			s.Center.Set(lane, s.Intent.At(lane).Scale(firstRingBias))
		}
		for i := range rings {
			b.round++
			b.kernels.Score(s, rings[i][:])
			s.Center = s.Best
		}
	}
	b.kernels.Move(s)
}

func (b *batch) scoreAround(center *kernel.Vecs, pattern []plane.Vec) {
	b.lanes.Center = *center
	for ; len(pattern) > 0; pattern = pattern[min(len(pattern), kernel.MaxPattern):] {
		b.kernels.Score(b.lanes, pattern[:min(len(pattern), kernel.MaxPattern)])
	}
}

// describe fills an agent's lane with its intent, its limits and how it regards its odd neighbours.
func (b *batch) describe(a *agent) {
	s, lane := b.lanes, a.lane()
	a.budget = math.MaxInt16
	if a.role == fixed {
		a.budget = 0
	} else if a.MaxSamples != 0 {
		a.budget = int32(min(a.MaxSamples, math.MaxInt16))
	}
	s.Intent.Set(lane, a.intent)
	s.Budget[lane], s.PerHorizon[lane] = a.budget, plane.Max(a.perArrival(), 1/horizon)
	if a.role == resting {
		s.PerHorizon[lane] = 1 / restHorizon
	}
	// Easing hides the jumps between samples. With nothing near there are none.
	s.MaxChange[lane], s.Easing[lane] = a.MaxAcceleration*b.dt, b.easing
	if a.alone && len(a.walls) == 0 {
		s.Easing[lane] = 1
	} else if a.strides { // Near a jam it cannot afford the delay.
		s.Easing[lane] += float32((1 - b.easing) * a.memory.Pressure)
	}
	for i := range a.odd {
		n := &a.odd[i]
		regard, to := a.regard(&b.bodies[n.index], n), &s.Neighbors[n.rank]
		to.Mirror[lane], to.Weight[lane], to.Ceiling[lane] = regard.mirror, regard.weight, regard.ceiling
	}
}

// perArrival is one over the seconds to the goal, or 0. What lies beyond it will never be reached.
func (a *agent) perArrival() float32 {
	if a.GoalDistance > 0 && a.role == walking {
		return plane.Min(a.pace/a.GoalDistance, 1/leastHorizon)
	}
	return 0
}

// dismissFree ends the search of the agents whose intent threatens nothing, since no velocity can
// cost less. It reports whether any agent searches on.
func (b *batch) dismissFree(agents []agent) bool {
	s, searching := b.lanes, int32(0)
	for lane := range agents {
		// Who is free cannot be predicted, so this is arithmetic in place of a branch.
		threatened := int32(min(math.Float32bits(s.BestUrgency[lane])<<1, 1))
		left := s.Budget[lane]
		agents[lane].budget -= left * (1 - threatened)
		s.Budget[lane] = left * threatened
		searching |= s.Budget[lane]
	}
	return searching != 0
}

// castWalls adds the wedges of the nearest walls to those of the neighbours.
func (b *batch) castWalls(agents []agent) {
	s := b.lanes
	s.WedgeCount = s.RankCount
	for lane := range agents {
		a := &agents[lane]
		for i := range min(len(a.walls), kernel.MaxWedges-kernel.Neighbors) {
			wedge := &s.Wedges[s.RankCount+i]
			if s.RankCount+i == s.WedgeCount {
				wedge.Ceiling = kernel.Floats{}
				s.WedgeCount++
			}
			a.walls[i].cast(wedge, lane, a.Body, plane.Max(a.perArrival(), 1/wallHorizon))
		}
	}
}

// regard is how much of the avoiding an agent takes on itself.
type regard struct {
	mirror, weight, ceiling float32 // As in kernel.Neighbor.
}

// regard settles who gives way.
func (a *agent) regard(other *Body, n *neighbor) *regard {
	switch {
	case merged(n.gap, a.Radius+other.Radius) || a.scattersWith(other):
		return &disregarded
	case a.role == resting && other.Driven:
		return &unyielding
	case a.role == resting && other.Priority < a.Priority && other.role == walking:
		return &disregarded
	case a.role == resting:
		return &bystander
	case !other.avoids(a.Body) || other.Priority > a.Priority:
		return &unyielding
	case other.keepsPlace(a.Body, n.offset.Scale(-1)):
		return &unyielding
	case other.Priority < a.Priority:
		return &inferior
	case other.role == walking:
		return &equal
	}
	return &idler
}
