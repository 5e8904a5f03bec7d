package space

import (
	"cmp"
	"math"
	"slices"

	"seeway/avoid/internal/plane"
)

// Index is a tree of boxes that changes in place (Guttman's R-tree), so that a change costs the same
// among any number of things. The zero Index is empty.
type Index struct {
	Branches []Branch // The root is the first, if there are any.

	items                   []item
	waiting                 []int32 // Handles that have been added since the last Update.
	freeItems, freeBranches []int32
}

// Branch is a node of an Index. Its unused boxes are nowhere.
type Branch struct {
	Boxes  Node
	Spans  Spans
	Values [Fanout]int32 // In a leaf those of Add, and else the indices of branches.
	Leaf   bool

	handles       [Fanout]int32
	count, parent int32
}

// Bounds is the room that something takes.
type Bounds struct {
	plane.Box
	plane.Span
}

// Union returns the least room that holds both.
func (b Bounds) Union(c Bounds) Bounds { return Bounds{b.Box.Union(c.Box), b.Span.Union(c.Span)} }

// finite is for heights, which are infinite for what stands on every floor.
func finite(x float32) float64 { return min(max(float64(x), -math.MaxFloat32), math.MaxFloat32) }

func (b *Bounds) girth() float64 {
	rise := float64(b.Top) - float64(b.Bottom)
	if math.IsInf(rise, 0) {
		rise = 0
	}
	return float64(b.Max.X-b.Min.X) + float64(b.Max.Y-b.Min.Y) + rise
}

func (b *Bounds) middle() [3]float64 {
	return [3]float64{float64(b.Min.X+b.Max.X) / 2, float64(b.Min.Y+b.Max.Y) / 2, (finite(b.Bottom) + finite(b.Top)) / 2}
}

// slot is one of a branch's boxes.
type slot struct {
	Bounds
	value, handle int32
}

type item struct {
	slot
	branch int32 // Or waits, or gone.
}

const waits, gone = -1, -2

// Len is the number of things that it holds.
func (x *Index) Len() int { return len(x.items) - len(x.freeItems) }

// Add returns a handle for Remove. Searches find the value after the next Update.
func (x *Index) Add(value int32, bounds Bounds) (handle int32) {
	handle = Take(&x.items, &x.freeItems)
	x.items[handle], x.waiting = item{slot{bounds, value, handle}, waits}, append(x.waiting, handle)
	return handle
}

// Take returns the index of an element that is not in use.
func Take[T any](all *[]T, free *[]int32) (index int32) {
	if last := len(*free) - 1; last >= 0 {
		index, *free = (*free)[last], (*free)[:last]
		return index
	}
	var zero T
	*all = append(*all, zero)
	return int32(len(*all) - 1)
}

// Remove removes what a handle stands for.
func (x *Index) Remove(handle int32) {
	at := x.items[handle].branch
	x.items[handle].branch, x.freeItems = gone, append(x.freeItems, handle)
	if at == waits {
		return
	}
	x.Branches[at].drop(slices.Index(x.Branches[at].handles[:], handle))
	for at != 0 && x.Branches[at].count == 0 {
		x.freeBranches = append(x.freeBranches, at)
		parent := &x.Branches[x.Branches[at].parent]
		parent.drop(slices.Index(parent.Values[:], at))
		at = x.Branches[at].parent
	}
	if x.refit(at); x.Branches[0].count == 0 {
		x.Branches, x.freeBranches = x.Branches[:0], x.freeBranches[:0]
	}
}

// Update takes in what has been added. Where that is much of the whole, it builds the tree anew.
func (x *Index) Update() {
	if len(x.waiting) == 0 {
		return
	}
	if len(x.Branches) == 0 || 2*len(x.waiting) > x.Len() && len(x.waiting) > Fanout*Fanout {
		x.build()
	}
	for _, handle := range x.waiting {
		if it := &x.items[handle]; it.branch == waits {
			x.insert(x.bestLeaf(it.Bounds), it.slot)
		}
	}
	x.waiting = x.waiting[:0]
}

func (b *Branch) at(i int) slot {
	return slot{Bounds{b.Boxes[i], b.Spans[i]}, b.Values[i], b.handles[i]}
}

func (b *Branch) put(i int, s slot) {
	b.Boxes[i], b.Spans[i], b.Values[i], b.handles[i] = s.Box, s.Span, s.value, s.handle
}

var nowhere = Bounds{plane.Nowhere, plane.NoSpan}

func (b *Branch) drop(i int) {
	b.count--
	b.put(i, b.at(int(b.count)))
	b.put(int(b.count), slot{nowhere, -1, -1})
}

func (b *Branch) bounds() Bounds { return Bounds{b.Boxes.union(), b.Spans.union()} }

// fill makes some slots a branch's only ones, and returns its own slot.
func (x *Index) fill(at int32, leaf bool, slots []slot) slot {
	b := &x.Branches[at]
	b.Leaf, b.count = leaf, 0
	for i := range Fanout {
		b.put(i, slot{nowhere, -1, -1})
	}
	for _, s := range slots {
		x.adopt(at, s)
	}
	return slot{b.bounds(), at, -1}
}

func (x *Index) adopt(at int32, s slot) {
	b := &x.Branches[at]
	b.put(int(b.count), s)
	if b.count++; b.Leaf {
		x.items[s.handle].branch = at
	} else {
		x.Branches[s.value].parent = at
	}
}

func (x *Index) refit(at int32) {
	for ; at != 0; at = x.Branches[at].parent {
		parent := &x.Branches[x.Branches[at].parent]
		parent.put(slices.Index(parent.Values[:], at), slot{x.Branches[at].bounds(), at, -1})
	}
}

// bestLeaf follows the boxes that would grow the least.
func (x *Index) bestLeaf(bounds Bounds) (at int32) {
	for b := &x.Branches[0]; !b.Leaf; b = &x.Branches[at] {
		least := math.Inf(1)
		for i := range int(b.count) {
			before := b.at(i).Bounds
			after := before.Union(bounds)
			if cost := after.girth() - float64(0.99*before.girth()); i == 0 || cost < least { // Of two that hold it, the smaller wins.
				least, at = cost, b.Values[i]
			}
		}
	}
	return at
}

// insert splits a full branch in two, across its longest side.
func (x *Index) insert(at int32, s slot) {
	b := &x.Branches[at]
	if b.count < Fanout {
		x.adopt(at, s)
		x.refit(at)
		return
	}
	slots, leaf := [Fanout + 1]slot{Fanout: s}, b.Leaf
	for i := range Fanout {
		slots[i] = b.at(i)
	}
	sortAlongLongestSide(slots[:])
	second := x.fill(Take(&x.Branches, &x.freeBranches), leaf, slots[Fanout/2:])
	if at == 0 {
		x.fill(0, false, []slot{x.fill(Take(&x.Branches, &x.freeBranches), leaf, slots[:Fanout/2]), second})
		return
	}
	x.fill(at, leaf, slots[:Fanout/2])
	x.refit(at)
	x.insert(x.Branches[at].parent, second)
}

func sortAlongLongestSide(slots []slot) {
	longest, most := 0, 0.0
	for axis := range 3 {
		low, high := math.Inf(1), math.Inf(-1)
		for i := range slots {
			at := slots[i].middle()[axis]
			low, high = min(low, at), max(high, at)
		}
		if high-low > most {
			longest, most = axis, high-low
		}
	}
	slices.SortFunc(slots, func(a, b slot) int { return cmp.Compare(a.middle()[longest], b.middle()[longest]) })
}

func (x *Index) build() {
	sites, heights, storey := make([]Site, 0, x.Len()), make([]float32, 0, x.Len()), Storey{}
	for handle := range x.items {
		if it := &x.items[handle]; it.branch != gone {
			middle := it.middle()
			sites, heights = append(sites, Site{plane.Vec{X: float32(middle[0]), Y: float32(middle[1])}, uint64(handle)}), append(heights, float32(middle[2]))
			storey.Add(it.Top - it.Bottom)
		}
	}
	if x.Branches, x.freeBranches = x.Branches[:0], x.freeBranches[:0]; len(sites) == 0 {
		return
	}
	Unstack(sites, heights, storey.Height())
	slots := make([]slot, len(sites))
	for i, site := range new(Order).Sort(sites) {
		slots[i] = x.items[sites[site].ID].slot
	}
	// The room to spare lets many things move before the branches have to be copied.
	x.Branches = slices.Grow(x.Branches, len(slots)/(Fanout-3)+1)[:1]
	leaf := true
	for ; len(slots) > Fanout; leaf = false {
		above := slots[:0]
		for some := range slices.Chunk(slots, Fanout) {
			above = append(above, x.fill(Take(&x.Branches, &x.freeBranches), leaf, some))
		}
		slots = above
	}
	x.fill(0, leaf, slots)
}

// Visit calls visit for each value that meets a span, and whose box is nearer to the point than reach.
// visit returns the reach from then on, which may be less.
func (x *Index) Visit(point plane.Vec, span plane.Span, reach float32, visit func(value int32) float32) {
	if len(x.Branches) > 0 {
		x.visitBranch(&x.Branches[0], point, span, reach, visit)
	}
}

func (x *Index) visitBranch(b *Branch, point plane.Vec, span plane.Span, reach float32, visit func(value int32) float32) float32 {
	for i := range b.count {
		switch {
		case !b.Boxes[i].Within(point, reach) || !b.Spans[i].Meets(span):
		case b.Leaf:
			reach = visit(b.Values[i])
		default:
			reach = x.visitBranch(&x.Branches[b.Values[i]], point, span, reach, visit)
		}
	}
	return reach
}
