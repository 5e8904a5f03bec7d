package steer

import (
	"math"

	"seeway/avoid/internal/cache"
	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
)

// peerless is the rank of an agent that the rules for peers do not cover.
var peerless = float32(math.NaN())

// loadTurn fetches a turn's bodies, and lays them out for the kernels.
func (s *Solver) loadTurn(_, turn int) {
	for first, end := s.turn(turn); first < end; first += kernel.Lanes {
		bodies := s.bodies[first:min(first+kernel.Lanes, end)]
		leaves, errands := (*kernel.OwnLeaves)(s.leaves[first/kernel.LeafSize:]), &s.errands[first/kernel.Lanes]
		if len(bodies) < kernel.Lanes {
			*leaves, *errands = kernel.OwnLeaves{}, kernel.Errands{}
		}
		s.host.Load(first, bodies)
		// Each stage has a loop of its own. Copying a pair of numbers that were just stored one by one
		// would wait for every store before them.
		cache.Prefetch(s.bodies, first+ahead, kernel.Lanes)
		for i := range bodies {
			bodies[i].prepare(s.dt)
		}
		cache.Prefetch(s.leaves, (first+ahead)/kernel.LeafSize, leavesInBatch)
		for lane := range bodies {
			b, disc := &bodies[lane], &leaves[lane/kernel.LeafSize%leavesInBatch][lane%kernel.LeafSize]
			s.fillDisc(disc, b)
			s.fillErrand(errands, lane%kernel.Lanes, b)
		}
		cache.Prefetch(s.errands, (first+ahead)/kernel.Lanes, 1)
		for leaf := range leaves {
			count := min(max(len(bodies)-leaf*kernel.LeafSize, 0), kernel.LeafSize)
			s.tree.SetLeaf(first/kernel.LeafSize+leaf, boxOf(leaves[leaf][:count]))
		}
	}
}

func boxOf(discs []kernel.Disc) space.Bounds {
	low, negatedHigh, span := plane.Nowhere.Min, plane.Nowhere.Min, plane.NoSpan // Go's min is cheaper than its max.
	for i := range discs {
		at, reach := discs[i].Position, discs[i].Reach
		low = plane.Vec{X: min(low.X, at.X-reach), Y: min(low.Y, at.Y-reach)}
		negatedHigh = plane.Vec{X: min(negatedHigh.X, 0-at.X-reach), Y: min(negatedHigh.Y, 0-at.Y-reach)}
		span = span.Union(plane.Span{Bottom: discs[i].Bottom, Top: discs[i].Top})
	}
	return space.Bounds{Box: plane.Box{Min: low, Max: negatedHigh.Scale(-1)}, Span: span}
}

// brakingLead is how many seconds ahead it has to look, in order to brake or swerve in time.
func (b *Body) brakingLead() float32 {
	if lead := float32(leadFactor * b.MaxSpeed); lead > float32(lookAhead*b.MaxAcceleration) {
		return plane.Min(float32(leadFactor*b.Velocity.Len())/b.MaxAcceleration, longestLead)
	}
	return 0
}

func (s *Solver) fillDisc(disc *kernel.Disc, b *Body) {
	disc.Position, disc.Velocity, disc.Heading = b.Position, b.Velocity, b.heading
	disc.Radius, disc.Reach, disc.Bottom, disc.Top = b.Radius, b.Radius, b.Span.Bottom, b.Span.Top
	disc.LowLayers, disc.HighLayers = int32(b.Layers), int32(b.Layers>>32)
	disc.LowSeen, disc.HighSeen = int32(b.Seen), int32(b.Seen>>32)
	disc.Rank, disc.Range = peerless, 0
	if b.isPeer() {
		disc.Rank = b.Priority
	} else if b.role == resting {
		disc.Heading = plane.Vec{}
	}
	nearby := float32(leastRange * s.config.Meter)
	if b.role != fixed && b.Seen != 0 {
		seconds := plane.Max(plane.Max(lookAhead*b.tempo(), 2*behindFactor*s.dt), b.brakingLead())
		disc.Range = kernel.Key(plane.Max(nearby, b.MaxSpeed*seconds))
	}
	// The wider and faster it is, the sooner others must notice it: they step aside at about a metre a second.
	warning := b.Radius / s.config.Meter
	if b.Driven {
		warning += lookAhead
	}
	if b.role != resting {
		disc.Reach += plane.Max(float32(b.pace*warning)-nearby, 0)
	}
}

func (s *Solver) fillErrand(e *kernel.Errands, lane int, b *Body) {
	e.Preferred.Set(lane, b.Preferred)
	top := plane.Max(b.MaxSpeed, leastSpeed)
	e.Pace[lane], e.TopSpeed[lane], e.PerTopSpeed[lane], e.MaxAcceleration[lane] = b.pace, top, 1/top, b.MaxAcceleration
	e.GoalDistance[lane], e.LastLag[lane], e.UsualLag[lane] = b.left(), b.Memory.Lag, stallLag
	e.LeastPerHorizon[lane] = 1 / horizon
	if seconds := plane.Max(horizon*b.tempo(), b.brakingLead()); seconds > horizon {
		e.LeastPerHorizon[lane] = 1 / seconds
	}
	e.MaxSamples[lane] = int32(min(b.MaxSamples-1, math.MaxInt16-1) + 1) // 0 is no limit.
	if !b.isUsual() {
		e.UsualLag[lane] = -1
	}
	if b.role != walking {
		e.GoalDistance[lane], e.LeastPerHorizon[lane] = 0, 1/(lookAhead*b.tempo())
	}
	if b.role == fixed {
		e.MaxSamples[lane] = 0
	}
}
