package steer

import (
	"math"

	"seeway/avoid/internal/cache"
	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
	"seeway/internal/workers"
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
			s.fillErrand(errands, lane%kernel.Lanes, b, disc.Rank)
		}
		cache.Prefetch(s.errands, (first+ahead)/kernel.Lanes, 1)
		for leaf := range leaves {
			count := min(max(len(bodies)-leaf*kernel.LeafSize, 0), kernel.LeafSize)
			s.tree.SetLeaf(first/kernel.LeafSize+leaf, boxOf(leaves[leaf][:count]))
		}
	}
}

func boxOf(discs []kernel.Disc) plane.Box {
	low, negatedHigh := plane.Nowhere.Min, plane.Nowhere.Min // Go's min is cheaper than its max.
	for i := range discs {
		at, reach := discs[i].Position, discs[i].Reach
		low = plane.Vec{X: min(low.X, at.X-reach), Y: min(low.Y, at.Y-reach)}
		negatedHigh = plane.Vec{X: min(negatedHigh.X, 0-at.X-reach), Y: min(negatedHigh.Y, 0-at.Y-reach)}
	}
	return plane.Box{Min: low, Max: negatedHigh.Scale(-1)}
}

func (s *Solver) fillDisc(disc *kernel.Disc, b *Body) {
	disc.Position, disc.Velocity, disc.Heading = b.Position, b.Velocity, b.heading
	disc.Radius, disc.Reach, disc.Bottom, disc.Top = b.Radius, b.Radius, b.Span.Bottom, b.Span.Top
	disc.LowLayers, disc.HighLayers = int32(b.Layers), int32(b.Layers>>32)
	disc.LowSeen, disc.HighSeen = int32(b.Seen), int32(b.Seen>>32)
	disc.Rank, disc.Range = peerless, 0
	if b.role == walking && b.Memory.Scatter == 0 {
		disc.Rank = b.Priority
	}
	nearby := float32(leastRange * s.config.Meter)
	if b.role != fixed && b.Seen != 0 {
		disc.Range = kernel.Key(plane.Max(nearby, b.MaxSpeed*plane.Max(lookAhead, 2*behindFactor*s.dt)))
	}
	if b.Driven { // It will not swerve, so the faster it is the sooner it must be noticed.
		disc.Reach += plane.Max(float32(b.pace*lookAhead)-nearby, 0)
	}
}

func (s *Solver) fillErrand(e *kernel.Errands, lane int, b *Body, rank float32) {
	e.Preferred.Set(lane, b.Preferred)
	e.Pace[lane], e.TopSpeed[lane], e.MaxAcceleration[lane] = b.pace, plane.Max(b.MaxSpeed, leastSpeed), b.MaxAcceleration
	e.GoalDistance[lane], e.LastLag[lane], e.UsualLag[lane] = b.GoalDistance, b.Memory.Lag, b.usualLag()
	e.PeerRank[lane], e.MaxSamples[lane] = rank, int32(min(b.MaxSamples-1, math.MaxInt16-1)+1) // 0 is no limit.
	if b.heldUp() {
		e.PeerRank[lane] = peerless // It has to know who is in its way.
	}
	if b.role != walking {
		e.GoalDistance[lane] = 0
	}
	if b.role == fixed {
		e.MaxSamples[lane] = 0
	}
	if b.strides {
		workers.Raise(&s.striding)
		if b.Memory.Pressure > 0 {
			workers.Raise(&s.jammed)
		}
	}
}
