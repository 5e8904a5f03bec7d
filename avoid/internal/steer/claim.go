package steer

// Of any two agents, one has the right of way: the driven, then the higher priority, then a walker
// over one at rest, and then the one who is nearer to its goal. Within a flow it is the one ahead.
// Whoever is pushed takes on the pusher's claim, so a push travels down a queue, and a winner stays one.

import (
	"math"

	"seeway/avoid/internal/plane"
)

// Claim is an agent's place in the right of way.
type Claim struct {
	Priority float32
	Distance float32 // At one priority, the shorter has the way.
}

// The distances of a walker who does not know its own, and of one at rest. A float32 can still add a body's width to them.
const unknownDistance, restingDistance = 1e4, 1e5

// unyielding is the claim of what gives way to nobody.
var unyielding = Claim{Priority: math.MaxFloat32}

func (c Claim) beats(d Claim) bool {
	return c.Priority > d.Priority || c.Priority == d.Priority && c.Distance < d.Distance
}

func (b *Body) stakeClaim() {
	switch {
	case b.role == fixed:
		b.claim = unyielding
	case b.role == resting:
		b.claim = Claim{b.Priority, restingDistance}
	case b.knowsGoal():
		b.claim = Claim{b.Priority, plane.Min(b.GoalDistance, unknownDistance)}
	default:
		b.claim = Claim{b.Priority, unknownDistance}
	}
	if b.borrows = b.Memory.Pushed && b.Memory.Lent.beats(b.claim); b.borrows {
		b.claim = b.Memory.Lent
	}
}

// flowsWith reports whether both walk in one flow, on their own claims.
func (b *Body) flowsWith(other *Body) bool {
	return b.role == walking && other.role == walking && !b.borrows && !other.borrows && b.heading.Dot(other.heading) > sameFlow
}

// isBehind takes the direction to another in its flow.
func (b *Body) isBehind(other *Body, toward plane.Vec) bool {
	return toward.Dot(b.heading.Add(other.heading)) > 0
}

// yieldsTo takes the direction to the other.
func (b *Body) yieldsTo(other *Body, toward plane.Vec) bool {
	switch {
	case !other.avoids(b):
		return true
	case b.Priority == other.Priority && b.flowsWith(other):
		return b.isBehind(other, toward)
	case b.claim != other.claim:
		return other.claim.beats(b.claim)
	case b.heading != other.heading: // So that a whole flow wins, and not some of each.
		return other.heading.X > b.heading.X || other.heading.X == b.heading.X && other.heading.Y > b.heading.Y
	}
	return other.ID < b.ID
}

// course is the velocity that others make way for: its real one, and more of its intent the more it is held up.
func (b *Body) course() plane.Vec {
	switch {
	case b.role == fixed:
		return b.Velocity
	case b.Memory.Pushed || b.role == resting || b.heldUp():
		return b.Memory.Intent
	}
	return b.Velocity.Add(b.Memory.Intent.Sub(b.Velocity).Scale(b.Memory.Lag / heldUpLag))
}

// takePush notes that the agent is pushed by something that has a claim, and is some way off.
func (m *Memory) takePush(by Claim, distance float32) {
	if by.Distance += distance; !m.Pushed || by.beats(m.Lent) {
		m.Pushed, m.Lent = true, by
	}
}
