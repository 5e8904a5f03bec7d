package steer

import (
	"math"
	"math/bits"

	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
)

// mostLeaves is as many as there are tags for. It bounds the search where thousands of agents that
// cannot meet stand in one place.
const mostLeaves = (kernel.TagMask + 1) / kernel.Lanes

// neighbor is another agent, as seen from one.
type neighbor struct {
	index  int32
	offset plane.Vec // To its centre.
	toward plane.Vec // The direction of offset. Only measure sets it.
	gap    float32   // Between the rims; below zero for an overlap, and huge until measured.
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
func merged(gap, radii float32) bool { return gap < float32(-mergedOverlap*radii) }

func (s *Solver) fillLeaf(leaf int, bodies []Body) {
	discs, box := &s.leaves[leaf], plane.Nowhere
	for lane := range bodies {
		b := &bodies[lane]
		b.prepare(s.dt)
		radius := b.Radius
		if b.Driven { // It will not swerve, so the faster it is the sooner it must be noticed.
			radius += plane.Max(float32(b.pace*lookAhead)-float32(leastRange*s.config.Meter), 0)
		}
		disc := &discs[lane]
		disc.X, disc.Y, disc.Radius = b.Position.X, b.Position.Y, radius
		disc.Bottom, disc.Top = b.Span.Bottom, b.Span.Top
		disc.LowLayers, disc.HighLayers = int32(b.Layers), int32(b.Layers>>32)
		box = box.Union(plane.Around(b.Position, radius))
	}
	clear(discs[len(bodies):])
	s.tree.SetLeaf(leaf, box)
}

// findNeighbors gives each agent of one leaf its nearest neighbours.
func (b *batch) findNeighbors(agents []agent) {
	search := b.search
	var ranges kernel.Ints
	for lane := range agents {
		a := &agents[lane]
		search.Position.Set(lane, a.Position)
		search.Heading.Set(lane, a.heading)
		search.Radius[lane], search.Bottom[lane], search.Top[lane] = a.Radius, a.Span.Bottom, a.Span.Top
		search.LowSeen[lane], search.HighSeen[lane] = int32(a.Seen), int32(a.Seen>>32)
		if a.role != fixed && a.Seen != 0 {
			seconds := plane.Max(lookAhead, 2*behindFactor*b.dt)
			ranges[lane] = kernel.Key(plane.Max(leastRange*b.config.Meter, a.MaxSpeed*seconds))
		}
	}
	for rank := range search.Keys {
		search.Keys[rank] = ranges
	}

	// Climbing from the batch's own leaf meets the nearest first, which shrinks the ranges early.
	from := agents[0].index / kernel.Lanes
	b.scanned, b.nodesLeft = b.scanned[:0], mostLeaves
	b.scanLeaf(from)
	for level := range b.tree.Levels {
		b.scanNode(level, from/space.Fanout, 1<<(from%space.Fanout))
		from /= space.Fanout
	}

	for lane := range agents {
		b.listNeighbors(&agents[lane], lane, ranges[lane])
	}
}

func (b *batch) scanNode(level, n int, skipped uint32) {
	b.nodesLeft--
	boxes := b.kernels.Reached(b.search, &b.tree.Levels[level][n]) &^ skipped
	for ; boxes != 0 && len(b.scanned) < mostLeaves && b.nodesLeft > 0; boxes &= boxes - 1 {
		if child := n*space.Fanout + bits.TrailingZeros32(boxes); level == 0 {
			b.scanLeaf(child)
		} else {
			b.scanNode(level-1, child, 0)
		}
	}
}

func (b *batch) scanLeaf(leaf int) {
	b.kernels.Scan(b.search, &b.leaves[leaf], int32(len(b.scanned)*kernel.Lanes))
	b.scanned = append(b.scanned, int32(leaf))
}

// listNeighbors reads a lane's keys. Those that are not below none stand for nobody.
func (b *batch) listNeighbors(a *agent, lane int, none int32) {
	// Only these can be touched within the step, or matter to a walker's intent.
	closeKey := kernel.Key(plane.Max(closeGap*a.Radius, 2*a.MaxSpeed*b.dt)*behindFactor) | kernel.TagMask
	if a.role == resting {
		closeKey = none
	}
	// Every rank is read, since a branch on the count would often be mispredicted. The tag of
	// nobody is 0, which is a real agent's too.
	var count, near int
	bodies, scanned, position := b.bodies, b.scanned, a.Position
	for rank := range a.neighborRoom {
		key, n := b.search.Keys[rank][lane&(kernel.Lanes-1)], &a.neighborRoom[rank]
		tag := uint32(key & kernel.TagMask)
		n.index = scanned[tag/kernel.Lanes]*kernel.Lanes + int32(tag%kernel.Lanes)
		n.offset, n.gap = bodies[n.index].Position.Sub(position), math.MaxFloat32
		if key < none {
			count++
		}
		if key <= closeKey {
			near++
		}
	}
	a.neighbors, a.close = a.neighborRoom[:count], a.neighborRoom[:min(near, count)]
	for i := range a.close {
		a.close[i].measure(a.Body, &bodies[a.close[i].index])
	}
	a.unlisted = kernel.Gap(b.search.Keys[kernel.Neighbors-1][lane]) * (1 / behindFactor)
}
