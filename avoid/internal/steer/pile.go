package steer

import "seeway/avoid/internal/plane"

// Pushing parts a pile of agents only from its rim inward, in a time that grows with their number.
// So those deep in one fly apart instead, through each other, each with a velocity of its own. That
// spreads them evenly, and they go on for as long again as it took to thin them out.

// inPile reports whether the agent overlaps more others than it has room to list.
func (b *batch) inPile(a *agent) bool {
	if b.lanes.Unlisted[a.lane()] > 0 {
		return false
	}
	for i := range a.special {
		if n := &a.special[i]; merged(n.gap, a.Radius+n.Radius) {
			return true
		}
	}
	return false
}

func (b *batch) leavePile(a *agent, memory *Memory) {
	way := scatter(a.ID).Scale(a.MaxSpeed)
	memory.Scatter = plane.Max(a.Memory.Scatter-b.dt, 0)
	if a.piled {
		memory.Scatter = plane.Min(a.Memory.Scatter+b.dt, longestScatter)
	}
	// Once under way it keeps its course, and bounces off walls, or a corner would trap part of the pile.
	if speed := a.Velocity.Len(); speed > leastSpeed && (a.Memory.Scatter > progressSeconds || !a.piled) {
		way = a.Velocity.Scale(way.Len() / speed)
	}
	for _, wall := range b.wallsOf(a, a.wallReach(b.dt)) {
		if wall.gap < a.Radius {
			way = way.Sub(wall.toward.Scale(2 * plane.Max(wall.toward.Dot(way), 0)))
		}
	}
	a.intent = way
}

// scattersWith reports whether both are flying apart from a pile.
func (b *Body) scattersWith(other *Body) bool {
	return b.Memory.Scatter > 0 && other.Memory.Scatter > 0
}

// scatter is a point of the unit disc, which the ids cover evenly.
func scatter(id uint64) plane.Vec {
	for hash := Mix(id); ; hash = Mix(hash + 1) {
		if spot := (plane.Vec{X: float32(int16(hash)), Y: float32(int16(hash >> 16))}).Scale(0x1p-15); spot.Dot(spot) <= 1 {
			return spot
		}
	}
}
