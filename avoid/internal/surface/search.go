package surface

// The search is A* over gates. Each carries a funnel, so its cost is that of the taut way and not of a way
// between midpoints, which can be a quarter longer. Polyanya (Cui, Harabor and Grastien) is exact, since it
// keeps every interval of a gate. This keeps only a few ways through each, and so ends on any mesh and takes costs too.
//
// For many with one goal, the same search runs outward from the goal, and each takes its way from that.

import (
	"math"
	"slices"

	"seeway/avoid/internal/plane"
)

// Barrier is a line across a way that has been found blocked. It costs extra to cross from its left.
type Barrier struct {
	From, To plane.Vec
	Up, Cost float32
}

// node is a way into a face, through a gate or over a bridge.
type node struct {
	funnel
	key           float32
	index, parent int32
	sibling       int32 // The next way into the same face.
	done          bool
	face          *Face // Nil once it is at the goal.
	behind        *Face
	edge          *edge
	bridge        *bridge
}

type mark struct {
	stamp  uint32
	first  int32 // Of the nodes that lead into the face.
	wanted bool
}

// Searcher is one thread's room for searching. The zero Searcher is ready.
type Searcher struct {
	// Work grows with the time that its searches take, and is the same on every machine.
	Work int
	// Haste is added to the weight of what is left to go. A quarter halves the work, for ways that are about 1% longer.
	Haste float32
	// Longest, unless it is 0, keeps Find from the ground that only a longer way could cross, whatever the costs.
	Longest float32

	mesh     *Mesh
	seen     uint64
	origin   Spot
	goal     Spot // With no face, the search spreads from its origin, against the links.
	barriers []Barrier

	nodes []node
	open  heap
	marks []mark // By slot.
	stamp uint32
	puller
}

func (s *Searcher) begin(m *Mesh, origin, goal Spot, seen uint64, barriers []Barrier) {
	s.mesh, s.origin, s.goal, s.seen, s.barriers = m, origin, goal, seen, barriers
	if s.stamp++; s.stamp == 0 || len(s.marks) < int(m.slots) {
		s.marks, s.stamp = make([]mark, m.slots+m.slots/4), 1
	}
	s.nodes, s.open = append(s.nodes[:0], node{funnel: funnelAt(origin.Vec, 0), parent: none, sibling: none, face: origin.Face}), s.open[:0]
	s.open.push(0, 0)
}

func (s *Searcher) mark(f *Face) *mark {
	m := &s.marks[f.slot]
	if m.stamp != s.stamp {
		*m = mark{stamp: s.stamp, first: none}
	}
	return m
}

// next returns the cheapest node that has not been expanded, or none.
func (s *Searcher) next() int32 {
	for len(s.open) > 0 {
		if at := s.open.pop(); !s.nodes[at].done {
			s.nodes[at].done = true
			return at
		}
	}
	return none
}

// Find appends the corners of the cheapest way between two spots, the goal's first. It appends none if there is no way.
func (s *Searcher) Find(corners []Corner, m *Mesh, from, to Spot, seen uint64, barriers []Barrier) []Corner {
	s.begin(m, from, to, seen, barriers)
	at := s.next()
	for ; at != none && s.nodes[at].face != nil; at = s.next() {
		s.expand(at)
	}
	if s.Work += len(s.nodes); at == none {
		return corners
	}
	s.steps = s.steps[:0]
	for at = s.nodes[at].parent; at > 0; at = s.nodes[at].parent {
		n := &s.nodes[at]
		s.steps = append(s.steps, n.step(n.face.cost, false))
	}
	slices.Reverse(s.steps)
	return s.pull(corners, from, to.Point)
}

// Spread searches outward from a goal, until it has the ways from some faces.
func (s *Searcher) Spread(m *Mesh, goal Spot, seen uint64, from func(yield func(*Face) bool)) {
	s.begin(m, goal, Spot{}, seen, nil)
	left, enough := 0, float32(0)
	for f := range from {
		if mark := s.mark(f); !mark.wanted {
			mark.wanted = true
			left++
		}
	}
	for at := s.next(); at != none && (left > 0 || s.nodes[at].key <= enough); at = s.next() {
		// A way that comes later may still be the better for the face's far side.
		if n := &s.nodes[at]; s.mark(n.face).wanted {
			box := n.face.bounds()
			s.mark(n.face).wanted, enough = false, max(enough, n.key+float32(n.face.cost*box.Max.Sub(box.Min).Len()))
			left--
		}
		s.expand(at)
	}
	s.Work += len(s.nodes)
}

// Follow is Find, for a spot on one of the faces of the last Spread.
func (s *Searcher) Follow(corners []Corner, from Spot) []Corner {
	best, least := int32(none), float32(math.Inf(1))
	if from.Face == s.origin.Face {
		best, least = 0, s.nodes[0].costTo(from.Vec)
	}
	for at := s.mark(from.Face).first; at != none; at = s.nodes[at].sibling {
		if cost := s.nodes[at].costTo(from.Vec); cost < least {
			best, least = at, cost
		}
	}
	if best == none {
		return corners
	}
	s.steps = s.steps[:0]
	for ; best > 0; best = s.nodes[best].parent {
		n := &s.nodes[best]
		s.steps = append(s.steps, n.step(n.behind.cost, true))
	}
	s.Work += len(s.steps) / 2
	return s.pull(corners, from, s.origin.Point)
}

// costTo takes a point of the node's face.
func (n *node) costTo(p plane.Vec) float32 { return n.funnel.costTo(p, n.face.cost) }

func (s *Searcher) expand(at int32) {
	f := s.nodes[at].face
	s.nodes = slices.Grow(s.nodes, len(f.edges)+len(f.exits)+len(f.entries)+1) // So that n stays where it is.
	n := &s.nodes[at]
	var behind *Face // Going back there gains nothing, unless it is dearer.
	if n.edge != nil && n.behind.cost <= f.cost {
		behind = n.behind
	}
	if f == s.goal.Face {
		cost := n.costTo(s.goal.Vec) + s.toll(n, s.goal.Point)
		s.nodes = append(s.nodes, node{key: cost, parent: at})
		s.open.push(cost, int32(len(s.nodes)-1))
	}
	for i := range f.edges {
		if e := &f.edges[i]; e.opensTo(s.seen) && e.beyond != behind {
			s.cross(n, at, e)
		}
	}
	bridges := f.exits
	if s.goal.Face == nil {
		bridges = f.entries
	}
	for _, b := range bridges {
		near, far := b.from, b.to
		if s.goal.Face == nil {
			near, far = far, near
		}
		if rival := s.rival(far.Face, nil, b); b.opensTo(s.seen) && (rival == nil || !rival.done) && !s.isTooFar(gate{far.Vec, far.Vec}) {
			way := funnelAt(far.Vec, n.costTo(near.Vec)+s.toll(n, near.Point)+b.cost)
			s.offer(rival, &way, s.estimate(&way, 0), at, far.Face, nil, b)
		}
	}
}

func (s *Searcher) cross(n *node, at int32, e *edge) {
	beyond, cost := e.beyond, n.face.cost
	if beyond.deadEnd && beyond != s.goal.Face && s.goal.Face != nil && len(beyond.exits) == 0 && beyond.cost >= cost {
		return
	}
	if s.isTooFar(gate{e.to, e.from}) {
		return
	}
	rival, thorough := s.rival(beyond, e, nil), s.Haste == 0 && s.goal.Face != nil && beyond.cost == cost
	if rival != nil && rival.done && !thorough {
		return
	}
	way := n.funnel
	if way.advance(gate{e.to, e.from}, cost); len(s.barriers) > 0 {
		way.cost += s.toll(n, e.middle())
	}
	if rival != nil && thorough {
		var worth bool
		if rival, worth = s.contest(&way, rival, cost); !worth {
			return
		}
	}
	key := s.estimate(&way, cost)
	if beyond.cost != cost { // The way bends here, and no funnel can hold that.
		share := way.gate.nearest(way.root)
		if s.goal.Face != nil {
			share = way.gate.refract(way.root, s.goal.Vec, cost, beyond.cost)
		}
		p := way.gate.at(share)
		way = funnelAt(p, way.costTo(p, cost))
	}
	s.offer(rival, &way, key, at, beyond, e, nil)
}

func (s *Searcher) isTooFar(g gate) bool {
	gap := func(p plane.Vec) float32 { return g.at(g.nearest(p)).Sub(p).Len() }
	return s.Longest > 0 && gap(s.origin.Vec)+gap(s.goal.Vec) > s.Longest
}

// mostWays are kept through one gate. With 1, a way is now and then 7% too long.
const mostWays = 3

// contest sets a way against those through its gate, which begin with first. It is worth keeping if it is the cheapest
// to one end of the gate. It then takes the place of one that it beats at both ends, if there is one.
func (s *Searcher) contest(way *funnel, first *node, cost float32) (beaten *node, worth bool) {
	const margin = 1 - 1e-4
	left, right, count := way.costTo(way.gate.left, cost), way.costTo(way.gate.right, cost), 0
	for at := first.index; at != none; at = s.nodes[at].sibling {
		n := &s.nodes[at]
		if n.edge != first.edge {
			continue
		}
		theirLeft, theirRight := float32(margin*n.funnel.costTo(way.gate.left, cost)), float32(margin*n.funnel.costTo(way.gate.right, cost))
		if count++; left >= theirLeft && right >= theirRight {
			return nil, false
		}
		if !n.done && float32(margin*left) <= theirLeft && float32(margin*right) <= theirRight {
			beaten = n
		}
	}
	if beaten != nil {
		beaten.key = math.MaxFloat32
	}
	return beaten, beaten != nil || count < mostWays
}

// estimate is about the least that the whole way through a funnel can cost. Up to its gate, it has the given cost.
func (s *Searcher) estimate(f *funnel, cost float32) float32 {
	key := f.cost
	if s.goal.Face != nil {
		key, cost = key+float32(s.mesh.least*f.lengthTo(s.goal.Vec)), cost-s.mesh.least
		if s.Haste > 0 {
			key += float32(float32(s.Haste*s.mesh.least) * f.gate.at(f.gate.nearest(s.goal.Vec)).Sub(s.goal.Vec).Len())
		}
	}
	if cost > 0 {
		key += float32(cost * f.gate.at(f.gate.nearest(f.root)).Sub(f.root).Len())
	}
	return key
}

// rival returns the way that has been found into a face through an edge or over a bridge, or nil.
func (s *Searcher) rival(into *Face, e *edge, b *bridge) *node {
	for at := s.mark(into).first; at != none; at = s.nodes[at].sibling {
		if n := &s.nodes[at]; n.edge == e && n.bridge == b {
			return n
		}
	}
	return nil
}

// offer keeps a way unless its rival is as good.
func (s *Searcher) offer(n *node, way *funnel, key float32, parent int32, into *Face, e *edge, b *bridge) {
	if n == nil {
		mark, at := &s.marks[into.slot], int32(len(s.nodes))
		s.nodes = s.nodes[:at+1]
		n = &s.nodes[at]
		n.index, n.sibling, n.done, n.face, n.behind, n.edge, n.bridge, mark.first = at, mark.first, false, into, s.nodes[parent].face, e, b, at
	} else if n.key <= key {
		return
	}
	n.funnel, n.key, n.parent = *way, key, parent
	s.open.push(key, n.index)
}

// toll is the cost of the barriers between where a node enters its face and a point of that. A barrier
// reaches from wall to wall, so any line will do.
func (s *Searcher) toll(n *node, to Point) (cost float32) {
	if len(s.barriers) == 0 {
		return 0
	}
	from := n.root
	if n.edge != nil {
		from = n.edge.middle().Vec
	}
	for _, b := range s.barriers {
		along, way := b.To.Sub(b.From), to.Sub(from)
		if along.Cross(from.Sub(b.From)) >= 0 && along.Cross(to.Sub(b.From)) < 0 && way.Cross(b.From.Sub(from)) <= 0 && way.Cross(b.To.Sub(from)) >= 0 &&
			b.Up > n.face.span.Bottom-sameFloor && b.Up < n.face.span.Top+sameFloor {
			cost += b.Cost
		}
	}
	return cost
}

// heap holds a key's bits above a node's index. Keys are not negative, so these compare as they do.
type heap []uint64

func (h *heap) push(key float32, index int32) {
	entry := uint64(math.Float32bits(key))<<32 | uint64(index)
	all := append(*h, entry)
	at := len(all) - 1
	for ; at > 0 && entry < all[(at-1)/2]; at = (at - 1) / 2 {
		all[at] = all[(at-1)/2]
	}
	all[at], *h = entry, all
}

func (h *heap) pop() int32 {
	all := *h
	top, entry, at := all[0], all[len(all)-1], 0
	for child := 1; child < len(all)-1; child = 2*at + 1 {
		if all[child+1] < all[child] {
			child++
		}
		if entry <= all[child] {
			break
		}
		all[at], at = all[child], child
	}
	all[at], *h = entry, all[:len(all)-1]
	return int32(top)
}
