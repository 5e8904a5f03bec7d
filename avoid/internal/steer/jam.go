package steer

import "seeway/avoid/internal/plane"

// Walkers who cover much of their radius in a step react too late to thread through a large flow.
// They stall, those behind pack them tight, and the jam then only wears away from its rim. So word
// of a jam goes back through the flow, as Memory.Pressure, and those who have it spread out and
// bear right before they get there. It starts only where two flows hold each other up, so a queue
// or a marching column never turns on its own account, and a group around one goal comes to rest.

// jamAhead is how strongly a striding walker knows of a jam, from 0 to 1.
func (b *batch) jamAhead(a *agent, lag float32) (jam float32) {
	if lag <= jamLag && !b.jammed.Load() {
		return 0
	}
	lane := a.lane()
	for rank := range each(uint32(b.lanes.Present[lane])) {
		n := &b.lanes.Neighbors[rank]
		if n.Toward.At(lane).Dot(a.heading) <= queueCone {
			continue
		}
		other := &b.bodies[n.Index[lane]]
		if other.role != walking || other.yieldsTo(a.Body) {
			continue
		}
		if along := other.heading.Dot(a.heading); along < otherFlow && !a.sharesGoal(other, n.Offset.At(lane)) {
			jam = plane.Max(jam, float32((plane.Min(lag, other.Memory.Lag)-jamLag)*jamGain))
		} else if along > sameFlow && other.strides {
			jam = plane.Max(jam, other.Memory.Pressure-jamDrop)
		}
	}
	return plane.Min(jam, 1)
}

// detour is the tangent of the angle by which a walker bears right of a jam.
func (a *agent) detour(jam float32) float32 {
	turn := float32(jamTurn * jam)
	for i := range a.walls {
		if wall := &a.walls[i]; wall.toward.Dot(a.heading.Right()) > 0 {
			return float32(turn * plane.Clamp(wall.gap/float32(detourRoom*a.Radius), 0, 1))
		}
	}
	return turn
}

// loosen is the velocity that keeps a walker near a jam clear of those around it.
func (b *batch) loosen(a *agent, jam float32) plane.Vec {
	var push plane.Vec
	lane, perSpace := a.lane(), 1/float32(jamSpace*a.Radius)
	for rank := range each(uint32(b.lanes.Present[lane])) {
		n := &b.lanes.Neighbors[rank]
		depth := 1 - float32((n.Distance[lane]-n.Radii[lane])*perSpace)
		push = push.Sub(n.Toward.At(lane).Scale(min(max(depth, 0), 1)))
	}
	return push.Scale(jamPush * jam * a.MaxSpeed)
}
