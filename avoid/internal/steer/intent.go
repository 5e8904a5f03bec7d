package steer

import "seeway/avoid/internal/plane"

// Sampling alone leaves crowds stuck, because every agent keeps pressing on toward its goal. The
// intent is the preferred velocity, bent by the few manners that get people past each other.

// formIntent sets an agent's intent, and its memory for the next step.
func (b *batch) formIntent(a *agent) {
	memory := &b.outcomes[a.index].Memory
	*memory, a.intent = Memory{}, plane.Vec{}
	if a.Driven {
		return
	}
	memory.Settled = b.settles(a)
	if a.pace > 0 && !memory.Settled {
		b.trackProgress(a, memory)
	}
	switch {
	case a.role == fixed:
		return
	case a.role == resting:
		a.intent = b.rest(a, memory)
	default:
		a.intent = b.walk(a, memory)
	}
	for i := range a.walls {
		if wall := &a.walls[i]; wall.gap < -float32(wallSlack*wall.clearance) {
			depth := plane.Min(float32(-wall.gap*wallPush), a.MaxSpeed)
			a.intent = a.intent.Sub(wall.toward.Scale(depth + float32(leastPush*a.MaxSpeed)))
		}
	}
	a.intent = a.intent.Limit(a.MaxSpeed)
}

func (b *batch) trackProgress(a *agent, memory *Memory) {
	lag := 1 - plane.Clamp(a.Velocity.Dot(a.heading)/a.pace, 0, 1)
	memory.Lag = a.Memory.Lag + float32((lag-a.Memory.Lag)*plane.Min(b.dt*(1/progressSeconds), 1))
	if memory.Lag < 0x1p-20 {
		memory.Lag = 0 // Decay would end in denormal numbers, which are slow.
	}
	// With nothing near, it is only slow to gather speed.
	hindered := len(a.neighbors) > 0 || len(a.walls) > 0 || a.role == fixed
	if memory.Lag > 1-stallProgress && hindered {
		memory.Stall = a.Memory.Stall + plane.Min(b.dt, progressSeconds)
	}
}

// settles reports whether the agent is at its goal, or held up by others who got there first.
// Each leans on one that is nearer to the goal, so a group rises again once that is gone.
func (b *batch) settles(a *agent) bool {
	switch {
	case a.GoalDistance == 0:
		return a.Memory.Settled && a.pace == 0 && !a.Memory.Parting
	case a.GoalDistance < float32(arrival*a.Radius):
		return true
	case !a.Memory.Settled && a.Memory.Lag < 1-settleProgress:
		return false
	}
	within := float32(settleGap * a.Radius)
	if a.Memory.Settled {
		within = float32(unsettleGap * a.Radius)
	}
	for i := range a.close {
		n := &a.close[i]
		other := &b.bodies[n.index]
		there := other.Memory.Settled || other.GoalDistance < float32(firstThere*other.Radius)
		if n.gap < within && there && other.GoalDistance < a.GoalDistance && a.sharesGoal(other, n.offset) {
			return true
		}
	}
	return false
}

// walk is the intent of an agent that has somewhere to go.
func (b *batch) walk(a *agent, memory *Memory) plane.Vec {
	memory.Retreat = plane.Max(a.Memory.Retreat-b.dt, 0)
	var push plane.Vec
	var hindered bool
	for i := range a.close {
		n := &a.close[i]
		other := &b.bodies[n.index]
		if other.Priority >= a.Priority || n.gap < 0 || !other.avoids(a.Body) {
			push = push.Add(a.recoil(n, other, personalSpace, walkerPush))
		}
		if n.gap < float32(closeGap*a.Radius) && n.toward.Dot(a.heading) > 0 {
			hindered = true
			if a.Memory.Retreat == 0 && b.backsOff(a, n, other) {
				memory.Retreat = retreatSeconds
			}
		}
	}
	if memory.Retreat > 0 {
		return a.Preferred.Turn(plane.Vec{X: -retreatBack, Y: -retreatRight}).Add(push)
	}
	intent := a.Preferred
	if turn := float32(keepRight * (memory.Lag - keepRightFrom)); turn > 0 && (hindered || len(a.walls) == 0 && len(a.neighbors) > 0) {
		intent = intent.Turn(plane.Vec{X: 1, Y: -turn}.Scale(1 / plane.Sqrt(1+float32(turn*turn))))
	}
	return intent.Add(push)
}

// backsOff reports whether a is the one to give ground in a deadlock with the neighbour ahead.
func (b *batch) backsOff(a *agent, n *neighbor, other *Body) bool {
	if a.Memory.Stall < retreatAfter || other.Memory.Stall < blockedAfter || other.role != walking ||
		other.Memory.Retreat > 0 || n.gap > float32(touchGap*a.Radius) || n.toward.Dot(other.heading) > 0 {
		return false
	}
	if a.Priority != other.Priority {
		return a.Priority < other.Priority
	}
	return Mix(a.ID^Mix(b.Tick)) < Mix(other.ID^Mix(b.Tick))
}

// recoil is the velocity away from a neighbour who is within space, a share of the summed radii.
// It reaches strength, a share of the top speed, where they touch, and grows on with the overlap.
func (a *agent) recoil(n *neighbor, other *Body, space, strength float32) plane.Vec {
	gap := n.gap / float32(2*plane.Min(a.Radius, other.Radius))
	if gap >= space {
		return plane.Vec{}
	}
	share := float32(strength * (1 - plane.Max(gap, 0)/space))
	if gap < 0 {
		share += plane.Min(float32(-gap*overlapPush), 2)
	}
	return n.toward.Scale(float32(-share * a.MaxSpeed))
}

// rest is the intent of an agent that is idle or has settled.
func (b *batch) rest(a *agent, memory *Memory) plane.Vec {
	var aside, push plane.Vec
	alone := true
	for i := range a.close {
		n := &a.close[i]
		other := &b.bodies[n.index]
		alone = alone && n.gap > float32(touchGap*a.Radius)
		switch {
		case a.makesWayFor(other, n):
			aside = aside.Add(a.sidestep(n, other))
			push = push.Add(a.recoil(n, other, personalSpace, idlePush))
		case other.Memory.Parting && other.Priority >= a.Priority:
			push = push.Add(a.recoil(n, other, personalSpace, idlePush))
		case n.gap < -float32(restOverlap*(a.Radius+other.Radius)) && (other.Priority >= a.Priority || other.role != walking || merged(n.gap, a.Radius+other.Radius)):
			push = push.Add(a.recoil(n, other, personalSpace, leastPush))
		}
	}
	memory.Parting = aside != plane.Vec{}
	if !memory.Parting && (alone && a.GoalDistance < float32(arrival*a.Radius) || !memory.Settled) {
		push = push.Add(a.Preferred)
	}
	return aside.Add(push)
}

// makesWayFor reports whether a resting agent yields to the neighbour.
func (a *agent) makesWayFor(other *Body, n *neighbor) bool {
	if other.Driven {
		return other.pace > 0
	}
	return other.role == walking && other.Priority >= a.Priority && !(a.Memory.Settled && other.sharesGoal(a.Body, n.offset.Scale(-1)))
}

// sidestep is the velocity that takes a resting agent out of a walker's lane in time.
func (a *agent) sidestep(n *neighbor, walker *Body) plane.Vec {
	radii := a.Radius + walker.Radius
	ahead, right := -n.offset.Dot(walker.heading), walker.heading.Right()
	aside := -n.offset.Dot(right)
	depth := float32(laneWidth*radii) - plane.Abs(aside)
	seconds := plane.Max(n.gap, 0) / walker.pace
	if ahead <= 0 || depth <= 0 || seconds > laneSeconds || walker.GoalDistance > 0 && ahead > walker.GoalDistance+radii {
		return plane.Vec{}
	}
	speed := plane.Min(depth/(seconds+sidestepSeconds), a.MaxSpeed)
	if aside <= 0 { // Dead ahead, it goes to the left, since the walker keeps right.
		speed = -speed
	}
	return right.Scale(speed)
}
