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
	"sync/atomic"
	"unsafe"

	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
	"seeway/internal/workers"
)

// turnSize is the number of agents that a thread takes at a time: a whole number of batches.
const turnSize = 8 * kernel.Lanes

const leavesInBatch = kernel.Lanes / kernel.LeafSize

// Config is what stays the same for the life of a solver.
type Config struct {
	Kernels kernel.Set
	Threads int
	Meter   float32 // The length of a metre.
}

// Outcome is what a step decided for a body, besides its velocity.
type Outcome struct {
	Memory  Memory
	Samples uint32
	Body    int32 // Its index.
}

// Host is where a step's bodies come from.
type Host interface {
	// Load fills the exported fields of the bodies from index first on. They must be in space.Order.
	// It is called from several threads at once.
	Load(first int, bodies []Body)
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

	// Of the last step.
	host                Host
	dt, perStep, easing float32
	lottery             uint64
	bodies              []Body
	leaves              []kernel.Leaf
	tree                space.Tree
	velocities          []plane.Vec
	outcomes            []Outcome
	contacts            contacts
	jammed              atomic.Bool // Some walker knows of a jam. Otherwise none need ask its neighbours.

	loop        workers.Loop
	batches     []*batch               // One for each thread.
	load, steer func(thread, turn int) // Bound once, since a method value allocates.
}

// batch is one thread's working memory for the agents in the lanes.
type batch struct {
	*Solver
	lanes *kernel.Batch

	scanned, nodesLeft int    // Of the search that is under way.
	round              uint32 // Of the sampling that is under way.
	rows               kernel.Ints
	agents             [kernel.Lanes]agent
	rooms              [kernel.Lanes]room
}

// agent is a body with what the stages have found out about it.
type agent struct {
	*Body
	*room
	index     int
	odd       []neighbor // Those of its neighbours that the kernels leave to the rules, nearest first.
	walls     []nearWall // Nearest first.
	unlisted  float32    // No agent that is missing from its neighbours has a smaller gap.
	wallBound float32    // No wall that is missing from walls has a smaller gap.
	alone     bool       // It has no neighbours.
	piled     bool       // It is deep in a pile of merged agents.
	intent    plane.Vec
	budget    int32  // The velocities that it may score.
	memory    Memory // For the next step.
}

// room is memory that few agents use much of.
type room struct {
	nearest  nearest // For the search that is under way.
	oddRoom  [kernel.Neighbors]neighbor
	wallRoom [wallsKept]nearWall
}

func (a *agent) lane() int { return a.index & (kernel.Lanes - 1) }

// NewSolver returns a solver with no walls.
func NewSolver(config Config) *Solver {
	s := &Solver{config: config, kernels: config.Kernels}
	s.load, s.steer = s.loadTurn, s.steerTurn
	return s
}

// Step moves count bodies on by dt seconds, which is above zero. It fills each one's row of outcomes,
// and returns their velocities, which are valid until the next step.
func (s *Solver) Step(dt float32, count int, host Host, outcomes []Outcome) ([]plane.Vec, error) {
	dt = plane.Clamp(dt, shortestStep, longestStep)
	s.host, s.outcomes, s.lottery = host, outcomes, Mix(s.Tick)
	s.dt, s.perStep, s.easing = dt, 1/dt, dt/(dt+easingSeconds)
	s.jammed.Store(false)
	s.loop.Followed = true
	s.Walls.index()
	leaves, turns := (count+kernel.Lanes-1)/kernel.Lanes*leavesInBatch, (count+turnSize-1)/turnSize
	s.bodies, s.leaves = space.Resize(s.bodies, count), space.Resize(s.leaves, leaves)
	s.velocities = space.Resize(s.velocities, count)
	s.tree.Reset(leaves)
	s.contacts.reset(count, turns)
	for len(s.batches) < min(s.config.Threads, turns) {
		s.batches = append(s.batches, s.newBatch())
	}

	if err := s.loop.Run(s.config.Threads, turns, s.load); err != nil {
		return nil, err
	}
	s.tree.Join()
	if err := s.loop.Run(s.config.Threads, turns, s.steer); err != nil {
		return nil, err
	}
	s.contacts.resolve(s.bodies, s.velocities, dt)
	s.Tick++
	return s.velocities, nil
}

func (s *Solver) newBatch() *batch {
	b := &batch{Solver: s, lanes: kernel.NewBatch(tuning)}
	for lane := range b.agents {
		b.agents[lane].room = &b.rooms[lane]
	}
	return b
}

// turn returns the indices of a turn's bodies.
func (s *Solver) turn(turn int) (first, end int) {
	return turn * turnSize, min((turn+1)*turnSize, len(s.bodies))
}

func (s *Solver) loadTurn(_, turn int) {
	first, end := s.turn(turn)
	for ; first < end || first%kernel.Lanes != 0; first += kernel.LeafSize { // The last batch may have an empty leaf.
		bodies := s.bodies[min(first, end):min(first+kernel.LeafSize, end)]
		s.host.Load(min(first, end), bodies)
		s.fillLeaf(first/kernel.LeafSize, bodies)
	}
}

func (s *Solver) steerTurn(thread, turn int) {
	b := s.batches[thread]
	first, end := s.turn(turn)
	found := s.contacts.room(first, end)
	for ; first < end; first += kernel.Lanes {
		b.prefetchOutcomes(s.bodies[first:min(first+kernel.Lanes, end)])
		agents := b.choose(first)
		for lane := range agents {
			a := &agents[lane]
			found = b.findContacts(a, found, end-first-lane-1)
			s.outcomes[a.Row] = Outcome{a.memory, uint32(a.budget - b.lanes.Budget[lane]), int32(a.index)}
		}
	}
	s.contacts.found[turn] = found
}

// prefetchOutcomes has the scattered rows on their way while their bodies are steered.
func (b *batch) prefetchOutcomes(bodies []Body) {
	for lane := range bodies {
		b.rows[lane] = bodies[lane].Row
	}
	b.kernels.Prefetch(unsafe.Pointer(&b.outcomes[0]), unsafe.Sizeof(Outcome{}), b.rows[:len(bodies)])
}

// choose takes the bodies of one batch, from index first on, through the stages before contacts.
func (b *batch) choose(first int) []agent {
	agents := b.agents[:min(kernel.Lanes, len(b.bodies)-first)]
	for lane := range agents {
		agents[lane].Body, agents[lane].index = &b.bodies[first+lane], first+lane
	}
	b.lanes.Dt = b.dt
	b.findNeighbors(agents)
	b.findWalls(agents)
	for lane := range agents {
		b.formIntent(&agents[lane])
	}
	b.sample(agents)
	return agents
}
