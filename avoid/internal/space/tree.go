package space

import "seeway/avoid/internal/plane"

// Fanout is the number of boxes in a node.
const Fanout = 8

// Node holds the boxes of consecutive leaves, or of consecutive nodes of the level below.
type Node [Fanout]plane.Box

// Tree is a tree of boxes over leaves that are already in a spatial order.
// The zero Tree is empty, and keeps its memory between builds.
type Tree struct {
	// Levels[0] holds the leaves' boxes and the last level has one node. Box b of node n stands for
	// leaf or node n*Fanout+b of the level below.
	Levels [][]Node
	nodes  []Node
}

// Reset makes room for a number of leaves. Give each its box, and then call Join.
func (t *Tree) Reset(leaves int) {
	const mostLevels = 11 // Enough for every count that fits an int32.
	t.nodes = Resize(t.nodes, leaves/(Fanout-1)+mostLevels)
	t.Levels = Resize(t.Levels, mostLevels)[:0]
	for free, boxes := t.nodes, leaves; boxes > 1 || boxes == 1 && len(t.Levels) == 0; {
		count := (boxes + Fanout - 1) / Fanout
		for b := range Fanout {
			free[count-1][b] = plane.Nowhere
		}
		t.Levels = append(t.Levels, free[:count])
		free, boxes = free[count:], count
	}
}

// SetLeaf gives a leaf its box. Different leaves may be set at the same time.
func (t *Tree) SetLeaf(leaf int, box plane.Box) { t.Levels[0][leaf/Fanout][leaf%Fanout] = box }

// Join computes the boxes above the leaves.
func (t *Tree) Join() {
	for level := 1; level < len(t.Levels); level++ {
		for n := range t.Levels[level-1] {
			all := plane.Nowhere
			for _, box := range &t.Levels[level-1][n] {
				all = all.Union(box)
			}
			t.Levels[level][n/Fanout][n%Fanout] = all
		}
	}
}

// Visit calls visit for each leaf whose box is nearer to the point than reach.
// visit returns the reach from then on, which may be less; 0 ends the search.
func (t *Tree) Visit(point plane.Vec, reach float32, visit func(leaf int) float32) {
	if len(t.Levels) > 0 {
		t.visitNode(len(t.Levels)-1, 0, point, reach, visit)
	}
}

func (t *Tree) visitNode(level, n int, point plane.Vec, reach float32, visit func(leaf int) float32) float32 {
	node := &t.Levels[level][n]
	for b := range node {
		switch {
		case !node[b].Within(point, reach):
		case level == 0:
			reach = visit(n*Fanout + b)
		default:
			reach = t.visitNode(level-1, n*Fanout+b, point, reach, visit)
		}
	}
	return reach
}

// Overlapping calls visit for each leaf whose box meets the given one, and returns the number of
// nodes that it looked at.
func (t *Tree) Overlapping(box plane.Box, visit func(leaf int)) int {
	if len(t.Levels) == 0 {
		return 0
	}
	return t.overlapNode(len(t.Levels)-1, 0, box, visit)
}

func (t *Tree) overlapNode(level, n int, box plane.Box, visit func(leaf int)) (nodes int) {
	for b, other := range &t.Levels[level][n] {
		switch {
		case other.Min.X > box.Max.X || other.Max.X < box.Min.X || other.Min.Y > box.Max.Y || other.Max.Y < box.Min.Y || other == plane.Nowhere:
		case level == 0:
			visit(n*Fanout + b)
		default:
			nodes += t.overlapNode(level-1, n*Fanout+b, box, visit)
		}
	}
	return nodes + 1
}
