package steer

// Sampling alone leaves a crowd stuck, since everyone keeps pressing on. So an agent cuts its intent,
// until it does not close on the course of anyone who has the right of way.

import (
	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
)

// yielding is what an agent's intent has to keep to.
type yielding struct {
	want   plane.Vec
	aside  plane.Vec // The sum of its steps out of walkers' ways. Those to opposite sides cancel.
	limits []halfPlane
	bound  bool // Some limit, or step aside, changes want.
	room   [wallsKept + 2*kernel.Neighbors]halfPlane
}

func (y *yielding) limit(h halfPlane) (cuts bool) {
	cuts = h.excess(y.want) > 0
	y.limits, y.bound = append(y.limits, h), y.bound || cuts
	return cuts
}

// giveWay returns the intent that is nearest to what the agent wants, and in nobody's way.
func (b *batch) giveWay(a *agent, want plane.Vec) plane.Vec {
	y := &b.yielding
	y.want, y.aside, y.limits, y.bound = want, plane.Vec{}, y.room[:0], false
	// The strongest claim comes first, since a limit that cannot be kept gives way to the earlier ones.
	var room [kernel.Neighbors]*neighbor
	superiors := room[:0]
	for i := range a.special {
		if n := &a.special[i]; b.yields(a, n) {
			at := len(superiors)
			for superiors = append(superiors, n); at > 0 && n.claim.beats(superiors[at-1].claim); at-- {
				superiors[at], superiors[at-1] = superiors[at-1], n
			}
		}
	}
	if len(superiors) > 0 && a.backsOff(superiors[0]) {
		want = want.Scale(-1)
		y.want = want
		a.memory.takePush(superiors[0].claim, superiors[0].offset.Len())
	}
	for _, n := range superiors {
		b.yieldTo(a, n)
	}
	waits := y.bound && a.role == walking
	// Others have to make way for where one who is stuck at a wall can really go.
	if y.bound = y.bound || a.memory.Stall > 0 && b.lanes.WallGap[a.lane()] < float32(closeGap*a.Radius); !y.bound && !(b.lanes.WallGap[a.lane()] < 0) {
		return want
	}
	others := len(y.limits)
	for _, wall := range b.wallsOf(a, a.wallReach(b.dt)) {
		b.keepOff(a, &wall)
	}
	if !y.bound {
		return want
	}
	if waits && !a.memory.Pushed {
		want = want.Scale(1 - float32(patience*a.memory.Lag))
	}
	return nearestWithin(want.Add(y.aside), a.MaxSpeed, y.limits[others:], y.limits[:others])
}

// backsOff reports whether the agent should turn round before one who has long pushed it back. In a
// packed passage each passes on only a part of a push, so it would die out before the far end.
func (a *agent) backsOff(n *neighbor) bool {
	return a.borrows && a.memory.Stall > longStall && n.toward.Dot(a.heading) > 0 && n.course().Dot(a.heading) < 0
}

// yields reports whether the agent has to give way to a neighbour now. Sampling deals with the rest.
func (b *batch) yields(a *agent, n *neighbor) bool {
	other := n.Body
	switch {
	case n.disregarded || !a.yieldsTo(other, n.toward) || a.keepsPlace(other, n.offset):
		return false
	case a.role == walking && other.role == walking && a.Priority == other.claim.Priority && other.avoids(a.Body):
		n.peer = true
		return other.heldUp() || other.Memory.Pushed
	}
	return other.course() != plane.Vec{}
}

func (b *batch) yieldTo(a *agent, n *neighbor) {
	y, other, course := &b.yielding, n.Body, n.course()
	radii, closing := a.Radius+other.Radius, -course.Dot(n.toward)
	coming, superior := closing > float32(leastChange*a.MaxSpeed), other.claim.Priority > a.Priority

	pushed := false
	// Peers pass by sampling, and a settled group gives only as much room as a latecomer takes.
	late := a.Memory.Settled && !superior && other.sharesGoal(a.Body, n.offset.Scale(-1))
	if !n.peer && !late && (coming && other.role != resting || other.Driven) {
		if edge, threatens := a.dodge(y.want, course, n, superior, b.dt); threatens && superior {
			pushed = y.limit(edge)
		} else if threatens {
			y.aside, y.bound, pushed = y.aside.Sub(edge.normal.Scale(edge.excess(y.want))), true, true
		}
	}
	seconds := float32(closingSeconds)
	if superior {
		seconds = yieldSeconds
	}
	gap := plane.Max(n.gap-float32(contactOverlap*radii), 0)
	behind := halfPlane{n.toward, gap/plane.Max(seconds, b.dt) - closing}
	if relative := y.want.Sub(course); behind.excess(y.want) <= 0 || plane.Abs(relative.Cross(n.offset)) <= float32(berth(radii)*relative.Len()) {
		pushed = y.limit(behind) || pushed
	}
	if pushed && coming {
		a.memory.takePush(other.claim, radii+plane.Max(n.gap, 0))
	}
	a.hurried = a.hurried || pushed && superior
}

func berth(radii float32) float32 { return float32(radii * (1 + contactOverlap)) }

// dodge reports whether what the agent wants would soon take it into a neighbour on a course. It
// then returns the side of that one's cone to keep to, which sets in by degrees.
func (a *agent) dodge(want, course plane.Vec, n *neighbor, superior bool, dt float32) (edge halfPlane, threatens bool) {
	radii, distance := berth(a.Radius+n.Radius), n.offset.Len()
	seconds := yieldSeconds + float32(leadFactor*radii)/a.MaxSpeed
	if n.Driven {
		seconds = float32(seconds * leadFactor) // It will neither swerve nor brake.
	} else if left := n.left(); n.role == walking && !n.Memory.Pushed && left > 0 && n.pace > 0 {
		seconds = plane.Min(seconds, left/n.pace) // It will stop at its goal.
	}
	sine := plane.Min(radii/distance, 1)
	cosine, relative := plane.Sqrt(1-float32(sine*sine)), want.Sub(course)
	closing := relative.Dot(n.toward)
	reach := float32(closing * plane.Max(seconds, dt))
	if reach <= plane.Max(distance-radii, 0) || float32(plane.Abs(n.toward.Cross(relative))*cosine) >= float32(closing*sine) {
		return edge, false
	}
	right, rightCost := a.passOn(-1, plane.Vec{X: cosine, Y: -sine}, relative, course, n)
	left, leftCost := a.passOn(1, plane.Vec{X: cosine, Y: sine}, relative, course, n)
	if edge = right; float32(leftCost*(1+rightBias)) < rightCost {
		edge = left
	}
	share := 1 - plane.Max(distance-radii, 0)/reach
	if superior {
		share = plane.Min(float32(leadFactor*share), 1)
	}
	edge.most += float32(edge.excess(want) * (1 - share))
	return edge, true
}

// passOn returns one side of a neighbour's cone, and what passing there costs: the change of velocity,
// times how long that has to last. So a walker waits for a wagon, and is not carried along its side.
func (a *agent) passOn(side float32, angle, relative, course plane.Vec, n *neighbor) (edge halfPlane, cost float32) {
	along := n.toward.Turn(angle)
	edge.normal = along.Right().Scale(side)
	edge.most = course.Dot(edge.normal)
	spare := float32(a.MaxSpeed*a.MaxSpeed) - float32(edge.most*edge.most)
	fastest := plane.Sqrt(plane.Max(spare, 0)) - course.Dot(along)
	if spare < 0 && edge.most < 0 {
		fastest = 0
	}
	return edge, relative.Dot(edge.normal) / plane.Max(plane.Min(relative.Dot(along), fastest), float32(leastChange*a.MaxSpeed))
}

// keepOff keeps a cut intent from leading into a wall. A wall that moves, or that the agent is in, pushes it.
func (b *batch) keepOff(a *agent, wall *nearWall) {
	y, gap := &b.yielding, wall.gap
	if gap >= -float32(wallSlack*wall.clearance) {
		gap = plane.Max(gap, 0)
	} else {
		gap = plane.Min(gap, -float32(leastChange*a.Radius))
	}
	limit := halfPlane{wall.toward, gap / plane.Max(bodySeconds, b.dt)}
	if closing := -wall.Velocity.Dot(wall.toward); closing > 0 && gap < wall.Lead {
		limit.most = plane.Min(limit.most, (gap-a.Radius)/plane.Max(wall.Lead/wall.Velocity.Len(), b.dt)-closing)
		if y.limit(limit) {
			a.memory.takePush(unyielding, plane.Max(gap, 0))
			a.hurried = true
		}
		return
	}
	y.limits, y.bound = append(y.limits, limit), y.bound || limit.most < 0
}
