package bvh

// The builder works from the top down, by the surface area heuristic over bins (Wald, "On fast
// Construction of SAH-based Bounding Volume Hierarchies", 2007). A node splits its largest child
// until it has four.

const (
	bins = 16 // Places tried on each axis: more give a slightly better tree, more slowly.

	// Below this depth, groups are cut in half wherever they lie, so that no input makes a deep tree.
	heuristicDepth = 24

	// MaxDepth bounds the nodes on any path: halving takes 2^32 items to one in 32 more levels.
	MaxDepth = heuristicDepth + 32
)

type item struct {
	box   Box
	index uint32
}

// group is the items of a subtree that is yet to be built.
type group struct {
	items []item
	box   Box
}

func newGroup(items []item) group {
	g := group{items, NoBox()}
	for i := range items {
		g.box.Add(&items[i].box)
	}
	return g
}

// builder makes a tree in which a parent stands before its children.
type builder struct {
	Tree
	leafSize int
	items    []uint32 // With several items in a leaf: those of each. A short leaf repeats its last.
}

// Build returns a tree in which each box is the leaf of its index.
func Build(count int, box func(index int) Box) Tree { return build(count, 1, box).Tree }

func build(count, leafSize int, box func(index int) Box) *builder {
	items := make([]item, count)
	for i := range items {
		items[i] = item{box(i), uint32(i)}
	}
	b := &builder{leafSize: leafSize}
	b.Nodes = make([]Node, 0, count/(2*leafSize)+1)
	if leafSize > 1 {
		b.items = make([]uint32, 0, count+count/4)
	}
	b.node(newGroup(items), 0)
	return b
}

func (b *builder) node(all group, depth int) Ref {
	groups := [Width]group{all, newGroup(nil), newGroup(nil), newGroup(nil)}
	for used := 1; used < Width; used++ {
		largest := -1
		for i := range used {
			if len(groups[i].items) > b.leafSize && (largest < 0 || larger(&groups[i], &groups[largest])) {
				largest = i
			}
		}
		if largest < 0 {
			break
		}
		groups[largest], groups[used] = b.split(groups[largest].items, depth)
	}

	at := len(b.Nodes)
	b.Nodes = append(b.Nodes, Node{})
	for child, g := range groups {
		ref := Empty
		if len(g.items) > b.leafSize {
			ref = b.node(g, depth+1)
		} else if len(g.items) > 0 {
			ref = b.leaf(g.items)
		}
		b.Nodes[at].Children[child] = ref
		b.Nodes[at].setBox(child, &g.box)
	}
	return Ref(at)
}

func larger(a, b *group) bool {
	if x, y := a.box.area(), b.box.area(); x != y {
		return x > y
	}
	return len(a.items) > len(b.items)
}

func (b *builder) leaf(items []item) Ref {
	if b.leafSize == 1 {
		return leafBit | Ref(items[0].index)
	}
	ref := leafBit | Ref(len(b.items)/b.leafSize)
	for i := range b.leafSize {
		b.items = append(b.items, items[min(i, len(items)-1)].index)
	}
	return ref
}

// leaves is how many leaves count items fill.
func (b *builder) leaves(count int) int { return (count + b.leafSize - 1) / b.leafSize }

func (b *builder) split(items []item, depth int) (left, right group) {
	middle := 0
	if depth < heuristicDepth {
		middle = b.partition(items)
	}
	if middle == 0 {
		middle = b.leaves(len(items)) / 2 * b.leafSize
	}
	return newGroup(items[:middle]), newGroup(items[middle:])
}

// binning spreads the centres of boxes over bins along one axis.
type binning struct {
	axis, count int
	low, scale  float32
}

func (s *binning) bin(box *Box) int {
	center := (box.Min[s.axis] + box.Max[s.axis]) / 2
	return min(max(int((center-s.low)*s.scale), 0), s.count-1)
}

// partition orders the items around the cheapest cut and returns it, or 0 if nothing parts them.
func (b *builder) partition(items []item) int {
	centers := NoBox()
	for i := range items {
		center := items[i].box.Center()
		centers.AddPoint(&center)
	}
	var best binning
	bestBin, bestCost := 0, 0.0
	for axis := range 3 {
		extent := centers.Max[axis] - centers.Min[axis]
		if extent <= 0 {
			continue
		}
		count := min(bins, len(items))
		s := binning{axis, count, centers.Min[axis], float32(count) / extent}
		if bin, cost := b.cheapestCut(items, &s); bin > 0 && (bestBin == 0 || cost < bestCost) {
			best, bestBin, bestCost = s, bin, cost
		}
	}
	if bestBin == 0 {
		return 0
	}
	middle := 0
	for i := range items {
		if best.bin(&items[i].box) < bestBin {
			items[i], items[middle] = items[middle], items[i]
			middle++
		}
	}
	return middle
}

// cheapestCut returns the first bin of the right side, or 0 if all the items share a bin.
func (b *builder) cheapestCut(items []item, s *binning) (bestBin int, bestCost float64) {
	var boxes [bins]Box
	var counts [bins]int
	for bin := range s.count {
		boxes[bin] = NoBox()
	}
	for i := range items {
		bin := s.bin(&items[i].box)
		boxes[bin].Add(&items[i].box)
		counts[bin]++
	}

	var rightCost [bins]float64
	box, count := NoBox(), 0
	for bin := s.count - 1; bin > 0; bin-- {
		box.Add(&boxes[bin])
		count += counts[bin]
		rightCost[bin] = box.area() * float64(b.leaves(count))
	}
	box, count = NoBox(), 0
	for bin := 1; bin < s.count; bin++ {
		box.Add(&boxes[bin-1])
		count += counts[bin-1]
		cost := box.area()*float64(b.leaves(count)) + rightCost[bin]
		if count > 0 && count < len(items) && (bestBin == 0 || cost < bestCost) {
			bestBin, bestCost = bin, cost
		}
	}
	return bestBin, bestCost
}
