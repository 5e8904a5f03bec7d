package steer

import "seeway/avoid/internal/plane"

// Memory is all that a crowd keeps of an agent from step to step. It is zero for a new agent.
type Memory struct {
	Lag      float32 // 1 - progress: the share of its preferred velocity that it has lately missed.
	Stall    float32 // Seconds without progress.
	Retreat  float32 // Seconds that it will still back off for.
	Pressure float32 // From 0 to 1: how much a walker needs it out of the way or, if it strides, how bad a jam is ahead.
	Scatter  float32 // Seconds that it will still fly apart from a pile for.
	Settled  bool    // At its goal, or as near as the others there allow.
}

// Blocked reports whether the agent has been unable to go on for long enough to tell the game.
func (m *Memory) Blocked() bool { return m.Stall >= blockedAfter }

// Possible reports whether a step could have left this memory.
func (m *Memory) Possible() bool {
	within := func(x, most float32) bool { return x >= 0 && x <= most }
	return within(m.Lag, 1.001) && within(m.Stall, 1e30) && within(m.Retreat, 60) && within(m.Pressure, 1) && within(m.Scatter, 60)
}

// Span is the heights that something occupies.
type Span struct{ Bottom, Top float32 }

func (s Span) meets(t Span) bool { return s.Bottom < t.Top && t.Bottom < s.Top }

// Body is an agent on the ground. Lengths are within a factor of two of metres, and all numbers
// are small enough to be squared.
type Body struct {
	Position, Velocity plane.Vec
	Radius, Priority   float32
	Layers, Seen       uint64 // Seen is the layers that it does not ignore.
	Driven             bool
	role               role
	strides            bool // It walks, and may cover much of its radius in this step.
	Memory             Memory
	Span               Span

	Preferred                               plane.Vec
	MaxSpeed, MaxAcceleration, GoalDistance float32
	MaxSamples                              uint32
	ID                                      uint64

	heading plane.Vec // The direction of Preferred, or zero.
	pace    float32   // The length of Preferred.
}

// role is how a body answers the others.
type role uint8

const (
	walking role = iota
	resting      // Idle or settled: it makes way.
	fixed        // Driven, or with no speed: it answers nobody.
)

// prepare fills the fields that follow from the others.
func (b *Body) prepare(dt float32) {
	b.strides = false
	if b.Driven {
		b.Preferred, b.GoalDistance = b.Velocity, 0
	}
	b.heading, b.pace = plane.Vec{}, b.Preferred.Len()
	if b.pace < leastSpeed {
		b.Preferred, b.pace = plane.Vec{}, 0
	} else {
		b.heading = b.Preferred.Scale(1 / b.pace)
	}
	switch {
	case b.Driven:
		b.role = fixed
		return
	case b.MaxSpeed < leastSpeed:
		b.role, b.Velocity = fixed, plane.Vec{}
		return
	case b.pace == 0 || b.Memory.Settled:
		b.role = resting
	default:
		b.role, b.strides = walking, b.MaxSpeed*dt > longStride*b.Radius
	}
	most := b.MaxSpeed
	if b.GoalDistance > 0 && b.GoalDistance < float32(most*dt) {
		most = plane.Max(b.GoalDistance/dt, leastSpeed) // A long step must not carry it past the goal.
	}
	if b.pace > most {
		b.Preferred, b.pace = b.heading.Scale(most), most
	}
}

// heldUp reports whether b may back off or settle on account of a peer.
func (b *Body) heldUp() bool { return b.Memory.Stall > 0 || b.Memory.Lag >= 1-settleProgress }

// usualLag is the lag up to which no rule bears on b but those of the kernels, if it has only peers
// and no walls around it and there is no jam. It is below zero if some other rule always may.
func (b *Body) usualLag() float32 {
	switch {
	case b.role != walking || b.heldUp() || b.Memory.Retreat > 0 || b.Memory.Scatter > 0 || b.arrived():
		return -1
	case b.strides:
		return min(jamLag, 1-stallProgress)
	}
	return 1 - stallProgress
}

func (b *Body) arrived() bool {
	return b.GoalDistance < float32(arrival*b.Radius) && b.GoalDistance > 0
}

// avoids reports whether b takes any notice of an agent that shares its floor.
func (b *Body) avoids(other *Body) bool { return b.role != fixed && b.Seen&other.Layers != 0 }

// yieldsTo reports whether it is for b to get out of a walker's way.
func (b *Body) yieldsTo(walker *Body) bool {
	return (b.Priority < walker.Priority || b.Priority == walker.Priority && b.pace == 0) && b.avoids(walker)
}

// goal is where the path ends if it runs straight on.
func (b *Body) goal() plane.Vec { return b.heading.Scale(b.GoalDistance) }

// sharesGoal reports whether both are bound for one place. offset leads from b to other.
func (b *Body) sharesGoal(other *Body, offset plane.Vec) bool {
	if b.GoalDistance == 0 || other.GoalDistance == 0 && !other.Memory.Settled {
		return false
	}
	return offset.Add(other.goal()).Sub(b.goal()).Len() < float32(sameGoal*(b.Radius+other.Radius))
}

// nearlyThere reports whether b is in the innermost ring around its goal.
func (b *Body) nearlyThere() bool { return b.GoalDistance < float32(innerRing*b.Radius) }

// keepsPlace reports whether b has settled at the goal that a walker is bound for, and so does not
// make way. Only the foremost is let through, or two would vie for the centre for ever.
// offset leads from b to the walker.
func (b *Body) keepsPlace(walker *Body, offset plane.Vec) bool {
	foremost := walker.nearlyThere() && walker.GoalDistance < b.GoalDistance
	return b.Memory.Settled && !foremost && walker.sharesGoal(b, offset.Scale(-1))
}

// Mix scrambles a number, by the finaliser of SplitMix64. No two numbers give the same result.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// parting is the direction from a to b when they stand on one point. Swapping them reverses it.
func parting(a, b uint64) plane.Vec {
	spot := func(id uint64) plane.Vec {
		hash := Mix(id)
		return plane.Vec{X: float32(int16(hash)), Y: float32(int16(hash >> 16))}
	}
	direction := spot(b).Sub(spot(a))
	if direction == (plane.Vec{}) {
		direction.X = 1
		if b < a {
			direction.X = -1
		}
	}
	return direction.Scale(1 / direction.Len())
}
