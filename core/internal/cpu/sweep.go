package cpu

import (
	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
)

const (
	// A sweep opens this many nodes at a time, with no branch on what it finds.
	sweepNodes = 16
	// It hands over its leaves once it has so many. Fewer let a search end sooner, in more calls.
	sweepLeaves = 12
	// Its kernel returns after so many rounds, since Go cannot preempt it.
	sweepRounds = 256
)

// sweep lists the leaves of a tree that a beam touches, some at a time and in no order.
type sweep struct {
	beam
	// The kernel writes up to a vector past each list.
	opened               [sweepNodes]bvh.Ref
	nodeCount, leafCount int
	nodes                [(bvh.Width-1)*sweepNodes*bvh.MaxDepth + sweepNodes + lanes]bvh.Ref
	leaves               [sweepLeaves + bvh.Width*sweepNodes + lanes]bvh.Ref
}

func (s *sweep) rewind() { s.nodes[0], s.nodeCount = bvh.Root, 1 }

// rewindIn returns the nodes to sweep in a group.
func (s *sweep) rewindIn(group *scene.Group) []bvh.Node {
	if len(group.Flat) == 0 {
		s.rewind()
		return group.Tree.Nodes
	}
	*(*[scene.MaxFlatNodes]bvh.Ref)(s.nodes[:]), s.nodeCount = everyNode, len(group.Flat)
	return group.Flat
}

var everyNode = [scene.MaxFlatNodes]bvh.Ref{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}

// next returns more leaves, or none at the end.
func (s *sweep) next(k *kernels, nodes []bvh.Node) []bvh.Ref {
	for s.leafCount = 0; s.nodeCount > 0 && s.leafCount == 0; {
		k.sweepNodes(s, nodes)
	}
	return s.leaves[:s.leafCount]
}

// sweepNodesScalar opens the newest nodes, and appends their children that the beam touches, until it
// has enough leaves or has had its rounds.
func sweepNodesScalar(s *sweep, nodes []bvh.Node) {
	for round := 0; round < sweepRounds && s.nodeCount > 0 && s.leafCount < sweepLeaves; round++ {
		count := min(s.nodeCount, sweepNodes)
		s.nodeCount -= count
		s.opened = [sweepNodes]bvh.Ref(s.nodes[s.nodeCount:])
		for _, ref := range s.opened[:count] {
			for hits := hitBeamScalar(&nodes[ref], &s.beam); hits != 0; hits = hits.rest() {
				if child := nodes[ref].Children[hits.first()]; child.IsLeaf() {
					s.leaves[s.leafCount] = child
					s.leafCount++
				} else if child != bvh.Empty {
					s.nodes[s.nodeCount] = child
					s.nodeCount++
				}
			}
		}
	}
}
