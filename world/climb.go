package world

// The upward part of a preferred velocity passes through a step. But a game that heads for a higher
// point would then lift an agent, whom a wall holds back, until it was over that wall.

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
)

const (
	steepestSlope = 2   // Rise over run. What is steeper is a lift or a fall.
	leastGravity  = 2   // m/s². An upward speed that changes faster is a jump's.
	heldBelow     = 0.9 // The share of its preferred way that an agent gets, below which it is held back,
	leastRecovery = 0.2 // unless that share is rising by this much in a second.
)

// steeredFlags are those of agents whose upward speed is not the game's.
const steeredFlags = avoid.AgentDriven | avoid.AgentNavigates | avoid.AgentSeeks

// climb is how an agent that would rise or sink got on in a step.
type climb struct {
	Wanted, Withheld float32 // Of its upward speed.
	Progress         float32 // The share of its preferred way along the ground that it got.
}

// next follows a step, which came so many seconds after this one's.
func (c climb) next(a *avoid.Agent, m *avoid.Motion, up int, seconds, meter float32) climb {
	var along, squared float32
	for k, wanted := range a.PreferredVelocity {
		if k != up {
			along, squared = along+float32(wanted*m.Velocity[k]), squared+float32(wanted*wanted)
		}
	}
	rise := a.PreferredVelocity[up]
	if !(rise*rise <= steepestSlope*steepestSlope*squared) {
		return climb{}
	}
	n := climb{Wanted: rise, Progress: max(along/squared, 0)}
	if c.Wanted != 0 && mgl32.Abs(rise-c.Wanted) < leastGravity*meter*seconds && n.Progress < heldBelow && n.Progress-c.Progress < leastRecovery*seconds {
		n.Withheld = float32(rise * (1 - n.Progress))
	}
	return n
}
