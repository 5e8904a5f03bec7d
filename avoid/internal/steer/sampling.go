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
	s := b.sampling
	b.castWedges(agents)
	s.Budget, b.round = kernel.Ints{}, 0
	var forward kernel.Vecs // The top speed, in the direction of the intent.
	for lane := range agents {
		forward.Set(lane, b.beginLane(&agents[lane], lane))
	}

	s.Center, s.Axis = s.Intent, forward
	b.kernels.Score(s, centerOnly)
	if b.Grid {
		b.scoreAround(&s.Current, centerOnly)
		b.scoreAround(&kernel.Vecs{}, grid)
	} else if b.dismissFree(agents) {
		b.scoreAround(&s.Current, centerOnly)
		s.Axis = s.Intent
		b.scoreAround(&kernel.Vecs{}, likely)
		s.Axis = forward
		for lane := range agents {
			s.Center.Set(lane, s.Intent.At(lane).Scale(firstRingBias))
		}
		for i := range rings {
			b.round++
			b.kernels.Score(s, rings[i][:])
			s.Center = s.Best
		}
	}

	for lane := range agents {
		a := &agents[lane]
		b.outcomes[a.index].Samples = uint32(a.budget - max(s.Budget[lane], 0))
		b.velocities[a.index] = b.approach(a, s.Best.At(lane))
	}
}

func (b *batch) scoreAround(center *kernel.Vecs, pattern []plane.Vec) {
	b.sampling.Center = *center
	for ; len(pattern) > 0; pattern = pattern[min(len(pattern), kernel.MaxPattern):] {
		b.kernels.Score(b.sampling, pattern[:min(len(pattern), kernel.MaxPattern)])
	}
}

// beginLane readies a lane for scoring, and returns its top speed in the direction of its intent.
func (b *batch) beginLane(a *agent, lane int) plane.Vec {
	s := b.sampling
	a.budget = 0
	if a.role == fixed {
		return plane.Vec{}
	}
	a.budget = math.MaxInt16
	if a.MaxSamples != 0 {
		a.budget = int32(min(a.MaxSamples, math.MaxInt16))
	}
	direction, perTopSpeed := plane.Vec{X: 1}, 1/a.MaxSpeed
	if speed := a.intent.Len(); speed >= leastSpeed {
		direction = a.intent.Scale(1 / speed)
	}
	s.Intent.Set(lane, a.intent)
	s.Favored.Set(lane, a.intent.Right().Scale(rightBias*perTopSpeed*perTopSpeed))
	s.TopSpeed[lane], s.PerTopSpeed[lane] = a.MaxSpeed, perTopSpeed
	s.Budget[lane], s.BestCost[lane] = a.budget, math.MaxFloat32
	s.Best.Set(lane, plane.Vec{})
	return direction.Scale(a.MaxSpeed)
}

// dismissFree ends the search of the agents whose intent threatens nothing, since no velocity can
// cost less. It reports whether any agent searches on.
func (b *batch) dismissFree(agents []agent) (searching bool) {
	s := b.sampling
	for lane := range agents {
		if s.Budget[lane] > 0 && s.BestUrgency[lane] == 0 {
			agents[lane].budget, s.Budget[lane] = 1, 0
		}
		searching = searching || s.Budget[lane] > 0
	}
	return searching
}

// castWedges describes every agent's neighbours and walls to the kernel.
func (b *batch) castWedges(agents []agent) {
	s := b.sampling
	var neighbors, walls int
	for lane := range agents {
		neighbors = max(neighbors, len(agents[lane].neighbors))
		walls = max(walls, min(len(agents[lane].walls), kernel.MaxWedges-kernel.Neighbors))
	}
	s.WedgeCount = neighbors + walls
	for w := range s.WedgeCount {
		s.Wedges[w].Ceiling = kernel.Floats{}
	}
	for lane := range agents {
		a := &agents[lane]
		// What lies beyond the goal will never be reached.
		var perArrival float32
		if a.GoalDistance > 0 && a.role == walking {
			perArrival = plane.Min(a.pace/a.GoalDistance, 1/leastHorizon)
		}
		s.PerHorizon[lane] = plane.Max(perArrival, 1/horizon)
		if a.role == resting {
			s.PerHorizon[lane] = 1 / restHorizon
		}
		s.Current.Set(lane, a.Velocity)
		b.describe(a, lane)
		for i := range min(len(a.walls), walls) {
			a.walls[i].cast(&s.Wedges[neighbors+i], lane, a.Body, plane.Max(perArrival, 1/wallHorizon))
		}
	}
	b.kernels.Cast(s, neighbors)
}

// describe fills a lane with an agent's neighbours.
func (b *batch) describe(a *agent, lane int) {
	s, bodies := b.sampling, b.bodies
	lane &= kernel.Lanes - 1 // It spares the loop its bounds checks.
	for i := range min(len(a.neighbors), kernel.Neighbors) {
		n, slot := &a.neighborRoom[i], &s.Neighbors[i]
		other := &bodies[n.index]
		radii := a.Radius + other.Radius
		regard := &equal
		switch {
		case merged(n.gap, radii) || a.scattersWith(other):
			regard = &disregarded
		case a.role != walking || other.role != walking || other.Priority != a.Priority || other.Seen&a.Layers == 0:
			regard = a.regard(other, n)
		}
		slot.Offset.Set(lane, n.offset)
		slot.Velocity.Set(lane, other.Velocity)
		slot.Radii[lane], slot.Mirror[lane], slot.Weight[lane] = radii*berth, regard.mirror, regard.weight
		s.Wedges[i].Ceiling[lane] = regard.ceiling
	}
}

// regard is how much of the avoiding an agent takes on itself.
type regard struct {
	mirror, weight, ceiling float32 // As in kernel.Neighbor and kernel.Wedge.
}

// regard settles who gives way, for a neighbour who is not simply a fellow walker.
func (a *agent) regard(other *Body, n *neighbor) *regard {
	switch {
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
	}
	return &idler
}

// approach returns the velocity after one step toward the winner, within the agent's limits.
func (b *batch) approach(a *agent, winner plane.Vec) plane.Vec {
	if a.role == fixed {
		return a.Velocity
	}
	change := winner.Sub(a.Velocity)
	size, most := change.Len(), float32(a.MaxAcceleration*b.dt)
	// Easing hides the jumps between samples. With nothing near there are none.
	if len(a.neighbors)+len(a.walls) > 0 {
		most = plane.Min(most, float32(b.dt/(b.dt+easingSeconds)*plane.Max(size, leastEasing*a.MaxSpeed)))
	}
	if size <= most {
		return winner
	}
	return a.Velocity.Add(change.Scale(most / size)).Limit(a.MaxSpeed)
}
