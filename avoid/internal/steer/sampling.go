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
func (b *batch) sample() {
	s := b.lanes
	b.round = 0
	b.kernels.Cast(s)
	b.castWalls()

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
	if a.role == resting {
		s.PerHorizon[lane] = 1 / restHorizon
	}
	if !a.alone || len(a.walls) > 0 {
		s.Easing[lane] = s.UsualEasing()
	}
	if a.strides { // Near a jam it cannot afford the delay.
		s.Easing[lane] += float32((1 - s.Easing[lane]) * a.memory.Pressure)
	}
	for i := range a.odd {
		n := &a.odd[i]
		regard, to := a.regard(&b.bodies[n.index], n), &s.Neighbors[n.rank]
		to.Mirror[lane], to.Weight[lane], to.Ceiling[lane] = regard.mirror, regard.weight, regard.ceiling
	}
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

// castWalls adds the wedges of the nearest walls to those of the neighbours.
func (b *batch) castWalls() {
	s := b.lanes
	s.WedgeCount = s.RankCount
	for lane := range each(b.admitted) {
		a := &b.agents[lane]
		for i := range min(len(a.walls), kernel.MaxWedges-kernel.Neighbors) {
			wedge := &s.Wedges[s.RankCount+i]
			if s.RankCount+i == s.WedgeCount {
				wedge.Ceiling = kernel.Floats{}
				s.WedgeCount++
			}
			a.walls[i].cast(wedge, lane, a.Body, plane.Max(s.PerArrival[lane], 1/wallHorizon))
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
