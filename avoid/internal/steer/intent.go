package steer

import (
	"math"

	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
)

// Sampling alone leaves crowds stuck, because every agent keeps pressing on toward its goal. The
// intent is the preferred velocity, bent by the few manners that get people past each other.

// formIntent sets an agent's intent, and its memory for the next step.
func (b *batch) formIntent(a *agent) {
	memory := &a.memory
	*memory, a.intent = Memory{}, plane.Vec{}
	if a.Driven {
		return
	}
	memory.Settled = b.settles(a)
	if a.pace > 0 && !memory.Settled {
		b.trackProgress(a, memory)
	}
	switch a.role {
	case fixed:
		return
	case resting:
		a.intent = b.rest(a, memory)
	default:
		a.intent = b.walk(a, memory)
	}
	if a.piled = b.inPile(a); a.piled || a.Memory.Scatter > 0 {
		b.leavePile(a, memory)
	}
	for i := range a.walls {
		if wall := &a.walls[i]; wall.gap < -float32(wallSlack*wall.clearance) {
			depth := plane.Min(float32(-wall.gap*wallPush), a.MaxSpeed)
			a.intent = a.intent.Sub(wall.toward.Scale(depth + float32(leastPush*a.MaxSpeed)))
		}
	}
}

func (b *batch) trackProgress(a *agent, memory *Memory) {
	memory.Lag = b.lanes.Lag[a.lane()]
	// With nothing near, it may only be slow to gather speed, or have had no step to do so. If it is
	// neither, something of the game's own holds it.
	quick := a.MaxAcceleration*progressSeconds >= a.pace && a.Memory.Lag > 1-stallProgress
	hindered := !a.alone || len(a.walls) > 0 || a.role == fixed || quick
	if memory.Lag > 1-stallProgress && hindered {
		memory.Stall = a.Memory.Stall + b.dt
		if a.Memory.Stall == 0 { // One long step from rest proves nothing.
			memory.Stall = plane.Min(b.dt, progressSeconds)
		}
	}
}

// settles reports whether the agent is at its goal, or held up by others who got there first.
// Each leans on one that is nearer to the goal, so a group rises again once that is gone.
func (b *batch) settles(a *agent) bool {
	switch {
	case a.GoalDistance == 0:
		return a.Memory.Settled && a.pace == 0 && a.Memory.Pressure == 0
	case a.arrived():
		return true
	case !a.Memory.Settled && a.Memory.Lag < 1-settleProgress:
		return false
	}
	within := float32(settleGap * a.Radius)
	if a.Memory.Settled {
		within = float32(unsettleGap * a.Radius)
	}
	for i := range a.odd {
		n := &a.odd[i]
		other := &b.bodies[n.index]
		there := other.Memory.Settled || other.nearlyThere()
		if n.gap < within && there && other.GoalDistance < a.GoalDistance && a.sharesGoal(other, n.offset) {
			return true
		}
	}
	return false
}

// walk is the intent of an agent that has somewhere to go.
func (b *batch) walk(a *agent, memory *Memory) plane.Vec {
	memory.Retreat = plane.Max(a.Memory.Retreat-b.dt, 0)
	push := b.lanes.Push.At(a.lane())
	for i := range a.odd {
		n := &a.odd[i]
		other := &b.bodies[n.index]
		if n.gap < 0 || !other.yieldsTo(a.Body) {
			push = push.Add(b.recoil(a, n, other, walkerPush))
		}
		if a.Memory.Stall > 0 && n.gap < float32(touchGap*a.Radius) {
			memory.Retreat = plane.Max(memory.Retreat, b.retreat(a, n, other))
		}
	}
	if memory.Retreat > 0 {
		return a.Preferred.Turn(plane.Vec{X: -retreatBack, Y: -retreatRight}).Add(push)
	}
	var turn float32
	if memory.Lag > keepRightFrom && b.facesSomebody(a) {
		turn = a.turn(memory)
	}
	if a.strides && !memory.Settled {
		if memory.Pressure = b.jamAhead(a, memory.Lag); memory.Pressure > 0 {
			turn, push = plane.Max(turn, a.detour(memory.Pressure)), push.Add(b.loosen(a, memory.Pressure))
		}
	}
	return kernel.BearRight(a.Preferred, turn).Add(push)
}

// turn is the tangent of the angle by which a walker who is held up bears right.
func (a *agent) turn(memory *Memory) float32 {
	turn := tuning.Turn(memory.Lag)
	for i := range a.walls {
		// Turning into a wall that is ahead would pin it there, or slide it away from its path.
		wall := &a.walls[i]
		if wall.toward.Dot(a.heading.Right()) > 0 && wall.toward.Dot(a.heading) > wallAhead {
			turn = float32(turn * plane.Clamp(wall.gap/float32(turningRoom*a.Radius), 0, 1))
			break
		}
	}
	if memory.Stall > waverAfter {
		// Any fixed angle has a jam that it cannot clear, so a long stall sweeps through them all.
		cycles := float32((memory.Stall - waverAfter) / waverSeconds)
		phase := cycles - float32(math.Floor(float64(cycles)))
		turn = float32(turn * plane.Abs(float32(2*phase)-1))
	}
	return turn
}

// facesSomebody reports whether an agent that will not make way is ahead. Keeping right of such
// agents forms lanes, while keeping right of a wall would only lead away from the path.
func (b *batch) facesSomebody(a *agent) bool {
	if b.lanes.PeersAhead[a.lane()] != 0 {
		return true
	}
	for i := range a.odd {
		n := &a.odd[i]
		if other := &b.bodies[n.index]; n.offset.Dot(a.heading) > 0 && !other.yieldsTo(a.Body) {
			return true
		}
	}
	return false
}

// retreat is how long a stalled agent backs off for on account of a neighbour that it touches.
func (b *batch) retreat(a *agent, n *neighbor, other *Body) float32 {
	ahead := n.toward.Dot(a.heading)
	switch {
	case ahead <= 0 || other.role != walking:
		return 0
	case other.Memory.Retreat > 0:
		if ahead > queueCone && other.heading.Dot(a.heading) > 0 { // It needs the room.
			return other.Memory.Retreat - b.dt
		}
	case a.Memory.Retreat > 0 || !a.Memory.Blocked() || !other.Memory.Blocked() || n.toward.Dot(other.heading) > 0:
	case a.Priority < other.Priority, a.Priority == other.Priority && Mix(a.ID^b.lottery) < Mix(other.ID^b.lottery):
		return retreatSeconds
	}
	return 0
}

// recoil is the velocity away from a neighbour, as kernel.Batch.Recoil has it.
func (b *batch) recoil(a *agent, n *neighbor, other *Body, strength float32) plane.Vec {
	return n.toward.Scale(-b.lanes.Recoil(n.gap, plane.Min(a.Radius, other.Radius), a.MaxSpeed, strength))
}

// rest is the intent of an agent that is idle or has settled.
func (b *batch) rest(a *agent, memory *Memory) plane.Vec {
	var intent plane.Vec
	alone := true
	for i := range a.odd {
		n := &a.odd[i]
		other := &b.bodies[n.index]
		touching := n.gap < float32(touchGap*a.Radius)
		alone = alone && !touching
		var pressure float32
		if a.makesWayFor(other, n) {
			if aside := a.sidestep(n, other); aside != (plane.Vec{}) {
				intent, pressure = intent.Add(aside), plane.Min(basePressure+other.Memory.Lag, 1)
			}
		} else if touching && !other.strides && other.Memory.Pressure > a.Memory.Pressure && other.Priority >= a.Priority {
			pressure = plane.Max(other.Memory.Pressure-pressureDrop, 0)
		}
		radii := a.Radius + other.Radius
		if n.gap < float32(-crushOverlap*radii) { // Those around must give room, or a pile stays walled in.
			pressure = 1
		}
		memory.Pressure = plane.Max(memory.Pressure, pressure)
		firm := other.role == walking && other.Priority < a.Priority
		if pressure > 0 || n.gap < float32(-restOverlap*radii) && !firm {
			intent = intent.Add(b.recoil(a, n, other, float32(idlePush*pressure)+leastPush))
		}
	}
	if memory.Pressure == 0 && (!memory.Settled || alone && a.GoalDistance < float32(arrival*a.Radius)) {
		return intent.Add(a.Preferred)
	}
	return intent
}

// makesWayFor reports whether a resting agent yields to the neighbour.
func (a *agent) makesWayFor(other *Body, n *neighbor) bool {
	if other.Driven {
		return other.pace > 0
	}
	return other.role == walking && other.Priority >= a.Priority && !a.keepsPlace(other, n.offset)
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
