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

	scanned, nodesLeft int           // Of the search that is under way.
	round              uint32        // Of the sampling that is under way.
	span               plane.Span    // Of all its bodies.
	swamped            uint32        // The set of lanes that have more walls near them than the kernels take.
	near               []kernel.Wall // Copies of the walls that the lanes are offered.
	sources            []int32       // The index of each among the solver's walls.
	borderCount        kernel.Ints   // How many of a lane's come from its host. They are its first.
	yielding           yielding
	nearest            nearest
}

// agent is a body with what the stages have found out about it.
type agent struct {
	*Body
	index   int
	special []neighbor // Those of its neighbours that the kernels leave to the rules, nearest first.
	piled   bool       // It is deep in a pile of merged agents.
	hurried bool       // A wall or a higher priority pushes it.
	intent  plane.Vec
	memory  Memory // For the next step.

	// See wallsOf.
	walls       []nearWall
	wallReached float32 // The gap that they were listed for.
	wallBound   float32 // No wall that is missing from them has a smaller gap.

	specialRoom [kernel.Neighbors]neighbor
	wallRoom    [wallsKept]nearWall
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
	b.prefetchBorders()
	b.findNeighbors()
	b.findWalls()
	b.kernels.Walk(b.lanes)
	b.admit(b.lanes.Unusual | b.alwaysAdmitted)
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
		a.Body, a.index, a.piled = &b.own[lane], b.first+lane, false
		a.special, a.wallReached = a.specialRoom[:0], -1
		for rank := range each(uint32(b.lanes.Special[lane])) {
			a.special = a.special[:len(a.special)+1]
			b.readNeighbor(&a.special[len(a.special)-1], a, rank)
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
		outcome.Memory.Lag, outcome.Memory.Intent, outcome.Samples = s.Lag[lane], s.Intent.At(lane), uint32(s.Scored[lane])
	}
	for lane := range each(b.admitted) {
		outcomes[lane].Memory = b.agents[lane].memory
		outcomes[lane].Memory.Intent = s.Intent.At(lane)
	}
}
