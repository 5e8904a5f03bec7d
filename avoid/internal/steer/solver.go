// Package steer chooses the velocities of a crowd on a plane, in four stages:
//
//  1. neighbors.go and walls.go find what is near each agent.
//  2. intent.go bends its preferred velocity, to keep right, make way, back off or settle.
//  3. sampling.go scores velocities around the intent, with impacts as a soft penalty.
//  4. contacts.go slows whoever would still touch something before the next step.
//
// The first three read only the state before the step, so agents go through them in batches on any
// thread. The bodies lie in an order that follows from their places and ids, and that order breaks
// every tie.
package steer

import (
	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
	"seeway/internal/vector"
	"seeway/internal/workers"
)

// turnSize is the number of agents that a thread takes at a time: a whole number of batches.
const turnSize = 16 * kernel.Lanes

// Config is what stays the same for the life of a solver.
type Config struct {
	Path    vector.Path
	Threads int
	Meter   float32 // The length of a metre.
}

// Outcome is what a step decided for a body, besides its velocity.
type Outcome struct {
	Memory  Memory
	Samples uint32
}

// Host is where a step's bodies come from and where its results go. Each method is called from
// several threads at once, for runs that cover the step's count and do not overlap.
type Host interface {
	// Load fills the exported fields of the bodies from index first on. They must be in space.Order.
	Load(first int, bodies []Body)
	// Store takes the results for the host's agents from first to end, in the host's own order.
	// The slices have those of all bodies.
	Store(first, end int, velocities []plane.Vec, outcomes []Outcome)
}

// Solver steps a crowd. It keeps its buffers between steps.
type Solver struct {
	Walls Walls
	// Tick counts the steps. It reshuffles who backs off.
	Tick uint64
	// Grid scores the brute-force grid in place of the rings.
	Grid bool

	config  Config
	kernels kernel.Set
	host    Host
	dt      float32
	lottery uint64 // Of this step's tick.

	bodies     []Body
	leaves     []kernel.Leaf
	tree       space.Tree
	velocities []plane.Vec
	outcomes   []Outcome
	contacts   contacts

	loop               workers.Loop
	batches            []*batch               // One for each thread.
	load, steer, store func(thread, turn int) // Bound once, since a method value allocates.
}

// batch is one thread's working memory for the agents of one leaf.
type batch struct {
	// On their own and free of pointers, these start on a cache line, so no vector straddles two.
	search   *kernel.Search
	sampling *kernel.Sampling
	*Solver

	scanned   []int32 // The leaves that the search has seen, in the order of their tags.
	nodesLeft int
	round     uint32 // Of the sampling that is under way.
	agents    [kernel.Lanes]agent
}

// agent is a body with what the stages have found out about it.
type agent struct {
	*Body
	index     int
	neighbors []neighbor // Nearest first.
	close     []neighbor // Those of them that are near enough to have their gap measured.
	unlisted  float32    // No agent that is missing from neighbors has a smaller gap.
	walls     []nearWall // Nearest first.
	wallBound float32    // No wall that is missing from walls has a smaller gap.
	intent    plane.Vec
	piled     bool  // It is deep in a pile of merged agents.
	budget    int32 // The velocities that it may score.

	nearest      nearest // For the search that is under way.
	neighborRoom [kernel.Neighbors]neighbor
	wallRoom     [wallsKept]nearWall
}

// NewSolver returns a solver with no walls.
func NewSolver(config Config) *Solver {
	s := &Solver{config: config, kernels: kernel.For(config.Path)}
	s.load, s.steer, s.store = s.loadTurn, s.steerTurn, s.storeTurn
	return s
}

// Step moves count bodies on by dt seconds, which is above zero.
func (s *Solver) Step(dt float32, count int, host Host) error {
	s.dt, s.host = plane.Clamp(dt, shortestStep, longestStep), host
	s.lottery = Mix(s.Tick)
	s.Walls.index()
	leaves, turns := (count+kernel.Lanes-1)/kernel.Lanes, (count+turnSize-1)/turnSize
	s.bodies, s.leaves = space.Resize(s.bodies, count), space.Resize(s.leaves, leaves)
	s.velocities, s.outcomes = space.Resize(s.velocities, count), space.Resize(s.outcomes, count)
	s.tree.Reset(leaves)
	s.contacts.reset(count, turns)
	for len(s.batches) < min(s.config.Threads, turns) {
		s.batches = append(s.batches, s.newBatch())
	}

	if err := s.loop.Run(s.config.Threads, turns, s.load); err != nil {
		return err
	}
	s.tree.Join()
	if err := s.loop.Run(s.config.Threads, turns, s.steer); err != nil {
		return err
	}
	s.contacts.resolve(s.velocities)
	s.Tick++
	return s.loop.Run(s.config.Threads, turns, s.store)
}

func (s *Solver) newBatch() *batch {
	return &batch{
		Solver:   s,
		search:   &kernel.Search{Behind: behindFactor},
		sampling: &kernel.Sampling{Weights: weights},
		scanned:  make([]int32, 0, mostLeaves),
	}
}

// turn returns the indices of a turn's bodies.
func (s *Solver) turn(turn int) (first, end int) {
	return turn * turnSize, min((turn+1)*turnSize, len(s.bodies))
}

func (s *Solver) loadTurn(_, turn int) {
	first, end := s.turn(turn)
	s.host.Load(first, s.bodies[first:end])
	for ; first < end; first += kernel.Lanes {
		s.fillLeaf(first/kernel.Lanes, s.bodies[first:min(first+kernel.Lanes, end)])
	}
}

func (s *Solver) steerTurn(thread, turn int) {
	b := s.batches[thread]
	first, end := s.turn(turn)
	found := s.contacts.room(first, end)
	for ; first < end; first += kernel.Lanes {
		agents := b.choose(first)
		for lane := range agents {
			found = b.findContacts(&agents[lane], found, end-first-lane-1)
		}
	}
	s.contacts.found[turn] = found
}

// choose takes the bodies of one leaf, from index first on, through the stages before contacts.
func (b *batch) choose(first int) []agent {
	agents := b.agents[:min(kernel.Lanes, len(b.bodies)-first)]
	for lane := range agents {
		agents[lane].Body, agents[lane].index = &b.bodies[first+lane], first+lane
	}
	b.findNeighbors(agents)
	b.findWalls(agents)
	for lane := range agents {
		b.formIntent(&agents[lane])
	}
	b.sample(agents)
	return agents
}

func (s *Solver) storeTurn(_, turn int) {
	first, end := s.turn(turn)
	s.host.Store(first, end, s.velocities, s.outcomes)
}
