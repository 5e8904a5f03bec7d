package bvh

import "slices"

// A new leaf goes down the boxes that it enlarges least. That slowly spoils a tree, so a node that has
// seen many changes has the levels below it built again, down to a frontier of subtrees that stay as
// they are (a treelet, as in Karras and Aila, "Fast Parallel Construction of High-Quality Bounding
// Volume Hierarchies", 2013). No change costs more than that, however large the tree.
const (
	frontierSize = 256 // A wider frontier mends more at a time, in a longer step.
	// A node is rebuilt after as many changes as half of its leaves, within these. Fewer keep a
	// better tree, at more cost for each change.
	leastChanges, mostChanges = 32, 1024
)

// Dynamic is a tree whose leaves come and go, each at a cost that follows the tree's depth.
type Dynamic struct {
	Tree
	// Changed lists the nodes that were written, for a copy of the tree to catch up with.
	Changed DirtySet

	records []record // One for each node.
	parents []Ref    // Of each leaf.
	unused  []Ref
}

type record struct {
	parent                  Ref
	leaves, changes, height int32
}

// NewDynamic builds a tree of some leaves.
func NewDynamic(leaves []int, box func(leaf int) Box) *Dynamic {
	d := &Dynamic{Tree: Tree{[]Node{emptyNode}}, records: make([]record, 1)}
	frontier := make([]subtree, len(leaves))
	for i, leaf := range leaves {
		frontier[i] = subtree{leafBit | Ref(leaf), box(leaf)}
	}
	d.buildOver(Root, frontier)
	return d
}

// Insert adds a leaf, whose number must not be in use.
func (d *Dynamic) Insert(leaf int, box *Box) {
	at := Root
	child := d.bestChild(at, box)
	for ref := d.Nodes[at].Children[child]; ref != Empty && !ref.IsLeaf(); ref = d.Nodes[at].Children[child] {
		at, child = ref, d.bestChild(ref, box)
	}
	if other := d.subtree(at, child); other.ref != Empty {
		below := d.newNode()
		d.link(at, child, subtree{below, other.box})
		d.link(below, 0, other)
		at, child = below, 1
	}
	d.link(at, child, subtree{leafBit | Ref(leaf), *box})
	d.refitUpward(at)
}

// Remove takes out a leaf that is in the tree.
func (d *Dynamic) Remove(leaf int) {
	at, gone := d.parents[leaf], leafBit|Ref(leaf)
	for {
		d.link(at, d.childOf(at, gone), subtree{Empty, NoBox()})
		if at == Root || d.Nodes[at].Children != [Width]Ref{} {
			break
		}
		d.unused = append(d.unused, at)
		at, gone = d.records[at].parent, at
	}
	d.refitUpward(at)
}

type subtree struct {
	ref Ref
	box Box
}

func (d *Dynamic) subtree(at Ref, child int) subtree {
	return subtree{d.Nodes[at].Children[child], d.Nodes[at].Box(child)}
}

func (d *Dynamic) leavesIn(ref Ref) int32 {
	if ref.IsLeaf() {
		return 1
	}
	return d.records[ref].leaves
}

func (d *Dynamic) childOf(at, ref Ref) int { return slices.Index(d.Nodes[at].Children[:], ref) }

// bestChild prefers a node that holds the box already, then a free place, and then the least growth.
func (d *Dynamic) bestChild(at Ref, box *Box) (best int) {
	var least [3]float64
	for child, ref := range d.Nodes[at].Children {
		cost := [3]float64{0, huge * huge}
		if ref != Empty {
			own := d.Nodes[at].Box(child)
			both := own
			both.Add(box)
			if cost = [3]float64{both.area(), both.area(), float64(d.leavesIn(ref))}; !ref.IsLeaf() {
				cost[0] -= own.area()
			}
		}
		if child == 0 || slices.Compare(cost[:], least[:]) < 0 {
			best, least = child, cost
		}
	}
	return best
}

func (d *Dynamic) newNode() (at Ref) {
	if last := len(d.unused) - 1; last >= 0 {
		at, d.unused = d.unused[last], d.unused[:last]
		d.Nodes[at], d.records[at] = emptyNode, record{}
		return at
	}
	d.Nodes, d.records = append(d.Nodes, emptyNode), append(d.records, record{})
	return Ref(len(d.Nodes) - 1)
}

func (d *Dynamic) link(at Ref, child int, below subtree) {
	d.Nodes[at].Children[child] = below.ref
	d.Nodes[at].setBox(child, &below.box)
	d.Changed.Add(int(at))
	if below.ref.IsLeaf() {
		d.parents = grownTo(d.parents, below.ref.Index())
		d.parents[below.ref.Index()] = at
	} else if below.ref != Empty {
		d.records[below.ref].parent = at
	}
}

// count sets a node's leaves and height from its children's.
func (d *Dynamic) count(at Ref) {
	r := &d.records[at]
	r.leaves, r.height = 0, 1
	for _, ref := range d.Nodes[at].Children {
		if ref == Empty {
			continue
		}
		if r.leaves += d.leavesIn(ref); !ref.IsLeaf() {
			r.height = max(r.height, d.records[ref].height+1)
		}
	}
}

// refitUpward follows a change from a node up to the root.
func (d *Dynamic) refitUpward(at Ref) {
	for {
		d.count(at)
		r := &d.records[at]
		if r.changes++; r.changes >= min(max(r.leaves/2, leastChanges), mostChanges) {
			d.rebuild(at, frontierSize)
		}
		if at == Root {
			break
		}
		parent := d.records[at].parent
		if child, box := d.childOf(parent, at), d.Nodes[at].bounds(); box != d.Nodes[parent].Box(child) {
			d.link(parent, child, subtree{at, box})
		}
		at = parent
	}
	if d.records[Root].height > MaxDepth { // It takes boxes that nest like Russian dolls.
		d.rebuild(Root, int(d.records[Root].leaves))
	}
}

// rebuild opens the nodes below one, the fullest first, until the frontier has about so many subtrees.
func (d *Dynamic) rebuild(at Ref, size int) {
	var frontier []subtree
	open := func(node Ref) {
		for child, ref := range d.Nodes[node].Children {
			if ref != Empty {
				frontier = append(frontier, d.subtree(node, child))
			}
		}
	}
	open(at)
	for least := d.records[at].leaves; least > 0 && len(frontier) < size; least /= 2 {
		for i := 0; i < len(frontier) && len(frontier) < size; {
			ref := frontier[i].ref
			if ref.IsLeaf() || d.records[ref].leaves < least {
				i++
				continue
			}
			frontier[i], frontier = frontier[len(frontier)-1], frontier[:len(frontier)-1]
			open(ref)
			d.unused = append(d.unused, ref)
		}
	}
	d.buildOver(at, frontier)
}

// buildOver makes a node the root of a new tree over some subtrees.
func (d *Dynamic) buildOver(at Ref, frontier []subtree) {
	top := Build(len(frontier), func(i int) Box { return frontier[i].box })
	d.Nodes = slices.Grow(d.Nodes, len(top.Nodes)*5/4) // With room for more, since growing copies them all.
	var graft func(at Ref, from *Node)
	graft = func(at Ref, from *Node) {
		for child, ref := range from.Children {
			below := subtree{Empty, from.Box(child)}
			if ref.IsLeaf() {
				below.ref = frontier[ref.Index()].ref
			} else if ref != Empty {
				below.ref = d.newNode()
				graft(below.ref, &top.Nodes[ref])
			}
			d.link(at, child, below)
		}
		d.count(at)
		d.records[at].changes = 0
	}
	graft(at, &top.Nodes[Root])
}
