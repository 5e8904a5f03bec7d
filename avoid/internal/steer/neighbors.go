package steer

import (
	"math"
	"math/bits"

	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
)

// neighbor is another agent, as seen from one.
type neighbor struct {
	index, rank int32
	offset      plane.Vec // To its centre.
	toward      plane.Vec // The direction of offset.
	gap         float32   // Between the rims; below zero for an overlap.
}

// measure finds the direction and the gap from a to the neighbour, who is other.
func (n *neighbor) measure(a, other *Body) {
	radii, distance := a.Radius+other.Radius, n.offset.Len()
	if least := float32(radii * coincident); distance < least {
		n.toward = parting(a.ID, other.ID)
		n.offset = n.toward.Scale(least)
	} else {
		n.toward = n.offset.Scale(1 / distance)
	}
	n.gap = distance - radii
}

// merged reports whether two agents overlap so deeply that they may pass through each other to part.
func merged(gap, radii float32) bool { return gap+float32(mergedOverlap*radii) < 0 }

// peerless is the rank of an agent that the rules for peers do not cover.
var peerless = float32(math.NaN())

func (s *Solver) fillLeaf(leaf int, bodies []Body) {
	discs, box := &s.leaves[leaf], plane.Nowhere
	nearby, seconds := float32(leastRange*s.config.Meter), plane.Max(lookAhead, 2*behindFactor*s.dt)
	for lane := range bodies {
		b, disc := &bodies[lane], &discs[lane]
		b.prepare(s.dt)
		disc.Position, disc.Velocity, disc.Heading = b.Position, b.Velocity, b.heading
		disc.Radius, disc.Reach, disc.Bottom, disc.Top = b.Radius, b.Radius, b.Span.Bottom, b.Span.Top
		disc.LowLayers, disc.HighLayers = int32(b.Layers), int32(b.Layers>>32)
		disc.LowSeen, disc.HighSeen = int32(b.Seen), int32(b.Seen>>32)
		disc.Rank, disc.Range = peerless, 0
		if b.role == walking && b.Memory.Scatter == 0 {
			disc.Rank = b.Priority
		}
		if b.strides && b.Memory.Pressure > 0 && !s.jammed.Load() {
			s.jammed.Store(true)
		}
		if b.role != fixed && b.Seen != 0 {
			disc.Range = kernel.Key(plane.Max(nearby, b.MaxSpeed*seconds))
		}
		if b.Driven { // It will not swerve, so the faster it is the sooner it must be noticed.
			disc.Reach += plane.Max(float32(b.pace*lookAhead)-nearby, 0)
		}
		box = box.Union(plane.Around(b.Position, disc.Reach))
	}
	clear(discs[len(bodies):])
	s.tree.SetLeaf(leaf, box)
}

// findNeighbors gives each agent of a batch its nearest neighbours. The search ends after
// kernel.MaxLeaves, which bounds it where thousands of agents that cannot meet stand in one place.
func (b *batch) findNeighbors(agents []agent) {
	from, lanes := agents[0].index/kernel.LeafSize, b.lanes
	b.kernels.Open(lanes, (*kernel.OwnLeaves)(b.leaves[from:]))
	for lane := range agents {
		a := &agents[lane]
		lanes.TopSpeed[lane] = plane.Max(a.MaxSpeed, leastSpeed)
		if a.heldUp() {
			lanes.Own.Rank[lane] = peerless // It has to know who is in its way.
		}
	}

	// Climbing from the batch's own leaves meets the nearest first, which shrinks the ranges early.
	b.scanned, b.nodesLeft = 0, kernel.MaxLeaves
	for leaf := range leavesInBatch {
		b.scanLeaf(from+leaf, kernel.AllLanes)
	}
	done := uint32(1<<leavesInBatch - 1)
	for level := range b.tree.Levels {
		b.scanNode(level, from/space.Fanout, done<<(from%space.Fanout))
		from, done = from/space.Fanout, 1
	}

	b.kernels.Meet(lanes, b.leaves)
	for lane := range agents {
		a := &agents[lane]
		a.alone, a.odd = lanes.Present[lane] == 0, a.oddRoom[:0]
		a.unlisted = kernel.Gap(lanes.Keys[kernel.Neighbors-1][lane]) * (1 / behindFactor)
		for set := lanes.Odd[lane]; set != 0; set &= set - 1 {
			a.odd = a.odd[:len(a.odd)+1]
			b.readNeighbor(&a.odd[len(a.odd)-1], a, set)
		}
	}
}

func (b *batch) scanNode(level, n int, skipped uint32) {
	b.nodesLeft--
	boxes := b.kernels.Reached(b.lanes, &b.tree.Levels[level][n]) &^ skipped
	for ; boxes != 0 && b.scanned < kernel.MaxLeaves && b.nodesLeft > 0; boxes &= boxes - 1 {
		box := bits.TrailingZeros32(boxes)
		if child := n*space.Fanout + box; level == 0 {
			b.scanLeaf(child, b.lanes.Reaching[box])
		} else {
			b.scanNode(level-1, child, 0)
		}
	}
}

func (b *batch) scanLeaf(leaf int, lanes uint32) {
	b.kernels.Scan(b.lanes, &b.leaves[leaf], int32(b.scanned*kernel.LeafSize), lanes)
	b.lanes.FirstOfLeaf[b.scanned] = int32(leaf * kernel.LeafSize)
	b.scanned++
}

// readNeighbor fills n with the nearest of a set of an agent's neighbours.
func (b *batch) readNeighbor(n *neighbor, a *agent, set int32) {
	rank, lane := bits.TrailingZeros32(uint32(set))%kernel.Neighbors, a.lane()
	from := &b.lanes.Neighbors[rank]
	n.index, n.rank, n.gap = from.Index[lane], int32(rank), from.Distance[lane]-from.Radii[lane]
	n.offset, n.toward = from.Offset.At(lane), from.Toward.At(lane)
	if from.Distance[lane] < float32(from.Radii[lane]*coincident) {
		n.measure(a.Body, &b.bodies[n.index])
	}
}
