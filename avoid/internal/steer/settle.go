package steer

// Not everyone can stand on one goal. So an agent settles against those who got there first, once they
// fill the disc between it and the goal. Outside that disc it goes round them, and shoves them if it stalls.

import (
	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
)

// settles reports whether the agent is at its goal, or as near as it will get. Each leans on one that
// is nearer to the goal, so a group rises again once that is gone.
func (b *batch) settles(a *agent) bool {
	was := a.Memory.Settled
	switch {
	case a.arrived():
		return true
	case !a.knowsGoal():
		return was && a.pace == 0 && !a.Memory.Pushed
	case was && a.Memory.Pushed && a.left() < float32(2*nearGap*a.Radius): // It goes back once the pusher has passed.
		return true
	case was && a.left() > a.Memory.Closest+float32(nearGap*a.Radius): // It has been shoved out, or its goal has moved.
		return false
	case !was && !a.heldUp():
		return false
	}
	return b.leansOnAnother(a)
}

// leansOnAnother reports whether a neighbour keeps the agent from its goal for good.
func (b *batch) leansOnAnother(a *agent) bool {
	was := a.Memory.Settled
	within := float32(closeGap * a.Radius)
	if was || a.Memory.Blocked() {
		within = float32(nearGap * a.Radius)
	}
	for i := range a.special {
		switch n := &a.special[i]; {
		case n.gap >= within || n.walledOff:
		case a.goalIsTakenBy(n):
			return true
		case !n.Memory.Settled && !n.nearlyThere() || !a.sharesGoal(n.Body, n.offset):
		case n.GoalDistance < a.GoalDistance:
			a.memory.Joining = true
			return was || a.Memory.Closest > 0 || b.isPacked(a)
		case n.Memory.Settled && a.nearlyThere() && (was || a.Memory.Blocked()): // A ring has locked round an empty middle.
			return true
		}
	}
	return false
}

// isOusted reports whether b has been shoved out of the place where it had settled. It then settles again as
// soon as it can, and shoves nobody. Otherwise a group that walls leave too little room would take turns for ever.
func (b *Body) isOusted() bool {
	m := &b.Memory
	return (m.Settled && m.Pushed || !m.Settled && m.Closest > 0) && b.knowsGoal() && b.left() < m.Closest+float32(leadFactor*leadFactor*nearGap*b.Radius)
}

func (a *agent) goalIsUnder(n *neighbor) bool {
	return a.knowsGoal() && n.offset.Sub(a.ToGoal).Len() < berth(a.Radius+n.Radius)
}

// goalIsTakenBy reports whether n stands on the goal, and either will not be shoved or has a goal too near for both.
func (a *agent) goalIsTakenBy(n *neighbor) bool {
	if !a.goalIsUnder(n) {
		return false
	}
	standsFast := n.claim.Priority > a.Priority && !n.borrows && n.Velocity.Len() < float32((1-stallLag)*a.MaxSpeed)
	return standsFast || n.Memory.Settled && n.arrived() && (a.Memory.Settled || a.Memory.Closest > 0)
}

// isPacked reports whether agents fill enough of the disc round the goal that reaches to this one. What
// will not be shoved, and the goal's own radius, do not count as room.
func (b *batch) isPacked(a *agent) bool {
	goal, reach := a.Position.Add(a.ToGoal), a.ToGoal.Len()+a.Radius
	var filled, taken float32
	leavesLeft := kernel.MaxLeaves
	slopes := plane.Span{Bottom: a.Span.Bottom - (reach + reach), Top: a.Span.Top + (reach + reach)} // On a hill, its fellows stand higher and lower.
	b.tree.Visit(goal, slopes, reach, func(leaf int) float32 {
		for i := leaf * kernel.LeafSize; i < min((leaf+1)*kernel.LeafSize, len(b.bodies)); i++ {
			switch other := &b.bodies[i]; {
			case other.Position.Sub(goal).Len() >= reach || !a.avoids(other):
			case !a.Span.Meets(other.Span) && (!slopes.Meets(other.Span) || !a.sharesGoal(other, other.Position.Sub(a.Position))):
			case other.role == fixed || other.Priority > a.Priority:
				taken += float32(other.Radius * other.Radius)
			default:
				filled += float32(other.Radius * other.Radius)
			}
		}
		if leavesLeft--; leavesLeft <= 0 {
			return 0
		}
		return reach
	})
	room := float32(reach*reach) - plane.Max(taken, float32(a.GoalRadius*a.GoalRadius))
	needed := float32(packing * (1 - a.Memory.Stall/float32(longStall*a.tempo())))
	return leavesLeft <= 0 || filled >= float32(needed*room)
}

// sharesGoal reports whether both are bound for one place. offset leads from b to other.
func (b *Body) sharesGoal(other *Body, offset plane.Vec) bool {
	if !b.knowsGoal() || !other.knowsGoal() && !other.Memory.Settled {
		return false
	}
	return offset.Add(other.ToGoal).Sub(b.ToGoal).Len() < float32(closeGap*(b.Radius+other.Radius))
}

// nearlyThere reports whether b is in the innermost ring around its goal.
func (b *Body) nearlyThere() bool { return b.knowsGoal() && b.left() < float32(nearGap*b.Radius) }

// keepsPlace reports whether b has settled at the goal that a walker is bound for, and so does not
// make way. Only the foremost is let through, or two would vie for the centre for ever.
// offset leads from b to the walker.
func (b *Body) keepsPlace(walker *Body, offset plane.Vec) bool {
	if !b.Memory.Settled || walker.borrows || walker.Memory.Stall > 0 {
		return false
	}
	foremost := walker.nearlyThere() && walker.left() < b.left()
	return !foremost && walker.sharesGoal(b, offset.Scale(-1))
}
