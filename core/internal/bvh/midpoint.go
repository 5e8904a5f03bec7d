package bvh

// Midpoint is a tree that is built anew for each batch, in the same memory. It cuts each group of boxes
// at the middle of its longest side, which takes a tenth of the time of Build for a somewhat worse tree.
type Midpoint struct {
	Tree
	items []item
}

// Reset forgets the leaves that were added.
func (m *Midpoint) Reset() { m.items = m.items[:0] }

// Add adds a leaf to the next Build.
func (m *Midpoint) Add(leaf int, box *Box) { m.items = append(m.items, item{*box, uint32(leaf)}) }

// Build makes the tree of the leaves.
func (m *Midpoint) Build() {
	m.Nodes = m.Nodes[:0]
	m.node(m.items, 0)
}

// AppendLeaves appends nodes whose children are all the leaves.
func (m *Midpoint) AppendLeaves(nodes []Node) []Node {
	for i := range m.items {
		if i%Width == 0 {
			nodes = append(nodes, emptyNode)
		}
		nodes[len(nodes)-1].Children[i%Width] = leafBit | Ref(m.items[i].index)
		nodes[len(nodes)-1].setBox(i%Width, &m.items[i].box)
	}
	return nodes
}

func (m *Midpoint) node(items []item, depth int) Ref {
	var groups [Width][]item
	if len(items) <= Width {
		for i := range items {
			groups[i] = items[i : i+1]
		}
	} else {
		left, right := cutInMiddle(items, depth)
		groups[0], groups[1] = cutInMiddle(left, depth)
		groups[2], groups[3] = cutInMiddle(right, depth)
	}
	at := len(m.Nodes)
	m.Nodes = append(m.Nodes, emptyNode)
	for child, g := range groups {
		if len(g) == 1 {
			m.Nodes[at].Children[child] = leafBit | Ref(g[0].index)
			m.Nodes[at].setBox(child, &g[0].box)
		} else if len(g) > 1 {
			below := m.node(g, depth+1)
			box := m.Nodes[below].bounds()
			m.Nodes[at].Children[child] = below
			m.Nodes[at].setBox(child, &box)
		}
	}
	return Ref(at)
}

func cutInMiddle(items []item, depth int) (left, right []item) {
	if len(items) <= 2 || depth >= heuristicDepth {
		return items[:len(items)/2], items[len(items)/2:]
	}
	// Centres are doubled, and their highs negated, since Go's min is cheaper than its max.
	low, high := [3]float32{huge, huge, huge}, [3]float32{huge, huge, huge}
	for i := range items {
		b := &items[i].box
		x, y, z := b.Min[0]+b.Max[0], b.Min[1]+b.Max[1], b.Min[2]+b.Max[2]
		low[0], low[1], low[2], high[0], high[1], high[2] = min(low[0], x), min(low[1], y), min(low[2], z), min(high[0], -x), min(high[1], -y), min(high[2], -z)
	}
	axis := 0
	for other := 1; other < 3; other++ {
		if low[other]+high[other] < low[axis]+high[axis] {
			axis = other
		}
	}
	cut, middle := (low[axis]-high[axis])/2, 0
	for i := range items {
		if b := &items[i].box; b.Min[axis]+b.Max[axis] < cut {
			items[i], items[middle] = items[middle], items[i]
			middle++
		}
	}
	if middle == 0 || middle == len(items) {
		middle = len(items) / 2
	}
	return items[:middle], items[middle:]
}
