package space

import "seeway/avoid/internal/plane"

// Fanout is the number of boxes in a node.
const Fanout = 8

// Node holds the boxes of consecutive leaves, or of consecutive nodes of the level below.
type Node [Fanout]plane.Box

func (n *Node) union() plane.Box {
	all := plane.Nowhere
	for _, box := range n {
		all = all.Union(box)
	}
	return all
}

// Tree is a tree of boxes over leaves that are already in a spatial order.
// The zero Tree is empty, and keeps its memory between builds.
type Tree struct {
	// Levels[0] holds the leaves' boxes and the last level has one node. Box b of node n stands for
	// leaf or node n*Fanout+b of the level below.
	Levels [][]Node
	Spans  [][]Spans // The same for their heights.

	nodes []Node
	spans []Spans
}

// Reset makes room for a number of leaves. Give each its bounds, and then call Join.
func (t *Tree) Reset(leaves int) {
	const mostLevels = 11 // Enough for every count that fits an int32.
	t.nodes, t.spans = Resize(t.nodes, leaves/(Fanout-1)+mostLevels), Resize(t.spans, leaves/(Fanout-1)+mostLevels)
	t.Levels, t.Spans = Resize(t.Levels, mostLevels)[:0], Resize(t.Spans, mostLevels)[:0]
	for first, boxes := 0, leaves; boxes > 1 || boxes == 1 && len(t.Levels) == 0; {
		count := (boxes + Fanout - 1) / Fanout
		for b := range Fanout {
			t.nodes[first+count-1][b], t.spans[first+count-1][b] = plane.Nowhere, plane.NoSpan
		}
		t.Levels, t.Spans = append(t.Levels, t.nodes[first:][:count]), append(t.Spans, t.spans[first:][:count])
		first, boxes = first+count, count
	}
}

// SetLeaf gives a leaf its bounds. Different leaves may be set at the same time.
func (t *Tree) SetLeaf(leaf int, bounds Bounds) { t.set(0, leaf, bounds) }

func (t *Tree) set(level, n int, bounds Bounds) {
	t.Levels[level][n/Fanout][n%Fanout], t.Spans[level][n/Fanout][n%Fanout] = bounds.Box, bounds.Span
}

// Join computes the bounds above the leaves.
func (t *Tree) Join() {
	for level := 1; level < len(t.Levels); level++ {
		for n := range t.Levels[level-1] {
			t.set(level, n, Bounds{t.Levels[level-1][n].union(), t.Spans[level-1][n].union()})
		}
	}
}

// Visit calls visit for each leaf that meets a span, and whose box is nearer to the point than reach.
// visit returns the reach from then on, which may be less; 0 ends the search.
func (t *Tree) Visit(point plane.Vec, span plane.Span, reach float32, visit func(leaf int) float32) {
	if len(t.Levels) > 0 {
		t.visitNode(len(t.Levels)-1, 0, point, span, reach, visit)
	}
}

func (t *Tree) visitNode(level, n int, point plane.Vec, span plane.Span, reach float32, visit func(leaf int) float32) float32 {
	node := &t.Levels[level][n]
	for b := range node {
		switch {
		case !node[b].Within(point, reach) || !t.Spans[level][n][b].Meets(span):
		case level == 0:
			reach = visit(n*Fanout + b)
		default:
			reach = t.visitNode(level-1, n*Fanout+b, point, span, reach, visit)
		}
	}
	return reach
}

// Overlapping calls visit for each leaf whose bounds meet the given ones, and returns the number of
// nodes that it looked at.
func (t *Tree) Overlapping(box Bounds, visit func(leaf int)) int {
	if len(t.Levels) == 0 {
		return 0
	}
	return t.overlapNode(len(t.Levels)-1, 0, box, visit)
}

func (t *Tree) overlapNode(level, n int, box Bounds, visit func(leaf int)) (nodes int) {
	for b, other := range &t.Levels[level][n] {
		switch {
		case other.Min.X > box.Max.X || other.Max.X < box.Min.X || other.Min.Y > box.Max.Y || other.Max.Y < box.Min.Y || other == plane.Nowhere:
		case !t.Spans[level][n][b].Meets(box.Span):
		case level == 0:
			visit(n*Fanout + b)
		default:
			nodes += t.overlapNode(level-1, n*Fanout+b, box, visit)
		}
	}
	return nodes + 1
}
