package steer

import (
	"iter"
	"math/bits"

	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
)

// batch is one thread's working memory for the bodies in the lanes. The kernels alone steer a usual
// walker. The others are admitted as agents, and go through this package's rules one by one.
type batch struct {
	*Solver
	lanes *kernel.Batch

	first    int // The index of own[0].
	own      []Body
	admitted uint32 // The set of lanes whose agents are filled in.
	agents   [kernel.Lanes]agent

	scanned, nodesLeft int    // Of the search that is under way.
	round              uint32 // Of the sampling that is under way.
}

// agent is a body with what the stages have found out about it.
type agent struct {
	*Body
	index     int
	odd       []neighbor // Those of its neighbours that the kernels leave to the rules, nearest first.
	walls     []nearWall // Nearest first.
	wallBound float32    // No wall that is missing from walls has a smaller gap.
	alone     bool       // It has no neighbours.
	piled     bool       // It is deep in a pile of merged agents.
	intent    plane.Vec
	memory    Memory // For the next step.

	nearest  nearest // For the search that is under way.
	oddRoom  [kernel.Neighbors]neighbor
	wallRoom [wallsKept]nearWall
}

func (a *agent) lane() int { return a.index & (kernel.Lanes - 1) }

// each yields the members of a set of lanes or ranks, from the lowest.
func each(set uint32) iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; set != 0 && yield(bits.TrailingZeros32(set)%kernel.Lanes); set &= set - 1 {
			continue
		}
	}
}

// choose takes the bodies from index first on through the stages before contacts.
func (b *batch) choose(first int) {
	b.first, b.own, b.admitted = first, b.bodies[first:min(first+kernel.Lanes, len(b.bodies))], 0
	b.lanes.Dt, b.lanes.Errands = b.dt, b.errands[first/kernel.Lanes]
	b.findNeighbors()
	b.findWalls()
	b.kernels.Walk(b.lanes)
	b.admit(b.lanes.Unusual)
	if b.jammed.Load() {
		b.admit(kernel.AllLanes)
	}
	for lane := range each(b.admitted) {
		b.formIntent(&b.agents[lane])
		b.describe(&b.agents[lane])
	}
	b.sample()
}

// admit fills in the agents of a set of lanes, as far as their neighbours, unless it has already.
func (b *batch) admit(lanes uint32) {
	lanes &= (1<<len(b.own) - 1) &^ b.admitted
	b.admitted |= lanes
	for lane := range each(lanes) {
		a := &b.agents[lane]
		a.Body, a.index, a.alone, a.piled = &b.own[lane], b.first+lane, b.lanes.Present[lane] == 0, false
		a.odd, a.walls, a.wallBound = a.oddRoom[:0], a.wallRoom[:0], a.wallReach(b.dt)
		a.nearest.reset(wallsKept, a.wallBound)
		for rank := range each(uint32(b.lanes.Odd[lane])) {
			a.odd = a.odd[:len(a.odd)+1]
			b.readNeighbor(&a.odd[len(a.odd)-1], a, rank)
		}
	}
}

// report writes what choose has decided.
func (b *batch) report() {
	s, velocities, outcomes := b.lanes, b.velocities[b.first:], b.outcomes[b.first:]
	for lane := range min(len(b.own), kernel.Lanes) {
		velocities[lane] = s.Next.At(lane)
		outcome := &outcomes[lane]
		*outcome = Outcome{}
		outcome.Memory.Lag, outcome.Samples = s.Lag[lane], uint32(s.Scored[lane])
	}
	for lane := range each(b.admitted) {
		outcomes[lane].Memory = b.agents[lane].memory
	}
}
