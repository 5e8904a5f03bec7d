package steer

import (
	"math/bits"

	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
)

// neighbor is another agent, as seen from one.
type neighbor struct {
	*Body
	index, rank int32
	offset      plane.Vec // To its centre.
	toward      plane.Vec // The direction of offset.
	gap         float32   // Between the rims; below zero for an overlap.

	// What the rules have found out about a special one.
	walledOff, disregarded bool
	peer                   bool // It has the way, though both walk at one priority.
}

// measure finds the direction and the gap from a to the neighbour.
func (n *neighbor) measure(a *Body) {
	radii, distance := a.Radius+n.Radius, n.offset.Len()
	if least := float32(radii * coincident); distance < least {
		n.toward = parting(a.ID, n.ID)
		n.offset = n.toward.Scale(least)
	} else {
		n.toward = n.offset.Scale(1 / distance)
	}
	n.gap = distance - radii
}

// merged reports whether two agents overlap so deeply that they may pass through each other to part.
func merged(gap, radii float32) bool { return gap+float32(mergedOverlap*radii) < 0 }

// findNeighbors gives each agent of a batch its nearest neighbours. The search ends after
// kernel.MaxLeaves, which bounds it where thousands of agents that cannot meet stand in one place.
func (b *batch) findNeighbors() {
	from := b.first / kernel.LeafSize
	b.kernels.Open(b.lanes, (*kernel.OwnLeaves)(b.leaves[from:]))

	// Climbing from the batch's own leaves meets the nearest first, which shrinks the ranges early.
	b.scanned, b.nodesLeft, b.span = 0, kernel.MaxLeaves, plane.NoSpan
	for leaf := range leavesInBatch {
		b.span = b.span.Union(b.tree.Spans[0][(from+leaf)/space.Fanout][(from+leaf)%space.Fanout])
		b.scanLeaf(from+leaf, kernel.AllLanes)
	}
	done := uint32(1<<leavesInBatch - 1)
	for level := range b.tree.Levels {
		b.scanNode(level, from/space.Fanout, done<<(from%space.Fanout))
		from, done = from/space.Fanout, 1
	}

	b.kernels.Meet(b.lanes, b.leaves)
}

func (b *batch) scanNode(level, n int, skipped uint32) {
	b.nodesLeft--
	if b.Storeys {
		skipped |= ^b.tree.Spans[level][n].Meeting(b.span)
	}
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

// readNeighbor fills n with one of an agent's neighbours.
func (b *batch) readNeighbor(n *neighbor, a *agent, rank int) {
	from, lane := &b.lanes.Neighbors[rank%kernel.Neighbors], a.lane()
	n.index, n.rank, n.gap = from.Index[lane], int32(rank), from.Distance[lane]-from.Radii[lane]
	n.Body, n.peer = &b.bodies[n.index], false
	n.offset, n.toward = from.Offset.At(lane), from.Toward.At(lane)
	if from.Distance[lane] < float32(from.Radii[lane]*coincident) {
		n.measure(a.Body)
	}
}
