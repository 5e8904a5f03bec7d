package steer

import (
	"math"

	"seeway/avoid/internal/plane"
)

// Memory is all that a crowd keeps of an agent from step to step. It is zero for a new agent.
type Memory struct {
	Lag     float32   // The share of its preferred velocity that it has lately missed.
	Stall   float32   // Seconds without progress.
	Scatter float32   // Seconds that it will still fly apart from a pile for.
	Closest float32   // The least that was left of its way since it settled; else 0, unless it is ousted.
	Intent  plane.Vec // Its last, for those who give way to it.
	Lent    Claim     // While it is pushed: that of the pusher, less the way between them.
	Pushed  bool
	Joining bool // It is held up by those who have settled at its goal.
	Settled bool // At its goal, or as near as the others there allow.
}

// Blocked reports whether the agent has been unable to go on for long enough to tell the game.
func (m *Memory) Blocked() bool { return m.Stall >= blockedAfter }

// Possible reports whether a step could have left this memory.
func (m *Memory) Possible() bool {
	within := func(x, most float32) bool { return x >= 0 && x <= most }
	return within(m.Lag, 1.001) && within(m.Stall, 1e30) && within(m.Scatter, 60) && within(m.Intent.Len(), 1e9) &&
		within(plane.Abs(m.Lent.Priority), math.MaxFloat32) && within(m.Lent.Distance, math.MaxFloat32) && within(m.Closest, math.MaxFloat32)
}

// Body is an agent on the ground. Lengths are within a factor of two of metres, and all numbers
// are small enough to be squared.
type Body struct {
	Position, Velocity plane.Vec
	Radius, Priority   float32
	Layers, Seen       uint64 // Seen is the layers that it does not ignore.
	Driven, HasGoal    bool
	role               role
	borrows            bool // Its claim is one that was lent to it.
	claim              Claim
	Memory             Memory
	Span               plane.Span

	Preferred                 plane.Vec
	MaxSpeed, MaxAcceleration float32
	GoalDistance, GoalRadius  float32
	ToGoal                    plane.Vec // Without HasGoal, prepare takes the path to run straight on.
	TimeGap                   float32
	MaxSamples                uint32
	Navigates                 bool // It has borders of its own, in place of the walls that spare it.
	ID                        uint64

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
	if b.Driven {
		b.Preferred, b.GoalDistance, b.HasGoal = b.Velocity, 0, false
	}
	b.heading, b.pace = plane.Vec{}, b.Preferred.Len()
	if b.pace < leastSpeed {
		b.Preferred, b.pace = plane.Vec{}, 0
	} else {
		b.heading = b.Preferred.Scale(1 / b.pace)
	}
	if !b.HasGoal {
		b.ToGoal = b.heading.Scale(b.GoalDistance)
	}
	switch {
	case b.Driven:
		b.role = fixed
	case b.MaxSpeed < leastSpeed:
		b.role, b.Velocity = fixed, plane.Vec{}
	case b.pace == 0 || b.Memory.Settled:
		b.role = resting
	default:
		b.role = walking
	}
	if b.stakeClaim(); b.role != fixed {
		b.limitPace(dt)
	}
}

// limitPace keeps it to a speed from which it can brake for its goal with some to spare, and with
// which a long step does not carry it past.
func (b *Body) limitPace(dt float32) {
	most := b.MaxSpeed
	if b.knowsGoal() {
		left := b.left() + plane.Min(b.GoalRadius, float32(closeGap*b.Radius)) // It aims a little inside, in order to get there.
		if b.GoalDistance < b.GoalRadius {
			left = 0
		}
		if left < float32(most*dt) {
			most = left / dt
		}
		if squared := float32(float32(2*left)*b.MaxAcceleration) / leadFactor; squared < float32(most*most) {
			most = plane.Sqrt(squared)
		}
	}
	if b.pace > most {
		b.Preferred, b.pace = b.heading.Scale(most), most
	}
}

func (b *Body) knowsGoal() bool { return b.GoalDistance > 0 || b.HasGoal }

// left is how far it still has to go, or 0 if that is unknown.
func (b *Body) left() float32 { return plane.Max(b.GoalDistance-b.GoalRadius, 0) }

func (b *Body) arrived() bool {
	return b.GoalDistance < plane.Max(b.GoalRadius, float32(closeGap*b.Radius)) && b.knowsGoal()
}

// tempo stretches the times of one that is slow for its size.
func (b *Body) tempo() float32 {
	if stride := float32(b.MaxSpeed * bodySeconds); b.Radius > stride {
		return plane.Min(b.Radius/stride, longestLead)
	}
	return 1
}

func (b *Body) heldUp() bool { return b.Memory.Lag >= heldUpLag }

// isUsual reports whether no rule bears on b but those of the kernels, if it has only peers around it
// and touches no wall.
func (b *Body) isUsual() bool {
	return b.isPeer() && b.TimeGap == 0 && b.Memory.Closest == 0 && !b.arrived()
}

// isPeer reports whether b leaves those of its priority to the kernels.
func (b *Body) isPeer() bool {
	return b.role == walking && !b.heldUp() && !b.Memory.Pushed && b.Memory.Scatter == 0
}

// avoids reports whether b takes any notice of an agent that shares its floor.
func (b *Body) avoids(other *Body) bool { return b.role != fixed && b.Seen&other.Layers != 0 }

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
