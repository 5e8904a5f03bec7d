// Package steer chooses the velocities of a crowd on a plane, in four stages:
//
//  1. neighbors.go and walls.go find what is near each agent.
//  2. intent.go says where it wants to go, after the right of way of claim.go and yield.go.
//  3. sampling.go scores velocities around the intent, with impacts as a soft penalty.
//  4. contacts.go and sweeps.go slow whoever would still touch something before the next step.
//
// The first three read only the state before the step, so agents go through them in batches on any
// thread. The bodies lie in an order that follows from their places and ids, and that order breaks
// every tie.
package steer

import (
	"seeway/avoid/internal/cache"
	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
	"seeway/internal/workers"
)

// turnSize is the number of agents that a thread takes at a time: a whole number of batches.
const turnSize = 8 * kernel.Lanes

const leavesInBatch = kernel.Lanes / kernel.LeafSize

// ahead is how many agents on a loop fetches memory.
const ahead = 2 * kernel.Lanes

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
}

// Host is where a step's bodies come from.
type Host interface {
	// Load fills the exported fields of the bodies from index first on. They must be in space.Order.
	// It is called from several threads at once.
	Load(first int, bodies []Body)
	// Borders returns the walls that stop only this body's centre, and only from their left: at most half of
	// kernel.MaxNear. It is called only if the solver is Bordered.
	Borders(body int) []plane.Segment
}

// Solver steps a crowd. It keeps its buffers between steps.
type Solver struct {
	Walls Walls
	// Storeys says that the bodies stand on several floors, so that it pays to cull by height.
	Storeys bool
	// Bordered says that some bodies have borders.
	Bordered bool
	// Grid scores the brute-force grid in place of the rings.
	Grid bool

	config  Config
	kernels kernel.Set

	// Of the last step.
	host       Host
	dt         float32
	bodies     []Body
	leaves     []kernel.Leaf
	errands    []kernel.Errands
	tree       space.Tree
	velocities []plane.Vec
	outcomes   []Outcome
	contacts   contacts

	alwaysAdmitted uint32 // A test sets it, to hold the kernels to the rules.

	loop        workers.Loop
	batches     []*batch               // One for each thread.
	load, steer func(thread, turn int) // Bound once, since a method value allocates.
}

// NewSolver returns a solver with no walls.
func NewSolver(config Config) *Solver {
	s := &Solver{config: config, kernels: config.Kernels}
	s.load, s.steer = s.loadTurn, s.steerTurn
	return s
}

// Step moves count bodies on by dt seconds, which is above zero. It returns their velocities and
// outcomes, which are valid until the next step.
func (s *Solver) Step(dt float32, count int, host Host) ([]plane.Vec, []Outcome, error) {
	s.host, s.dt = host, Seconds(dt)
	s.loop.Followed = true
	s.Walls.index.Update()
	turns := (count + turnSize - 1) / turnSize
	s.makeRoom(count, turns)

	if err := s.loop.Run(s.config.Threads, turns, s.load); err != nil {
		return nil, nil, err
	}
	s.tree.Join()
	if err := s.loop.Run(s.config.Threads, turns, s.steer); err != nil {
		return nil, nil, err
	}
	s.resolveContacts()
	return s.velocities[:count], s.outcomes, nil
}

func (s *Solver) makeRoom(count, turns int) {
	batches := (count + kernel.Lanes - 1) / kernel.Lanes
	s.bodies, s.outcomes = space.Resize(s.bodies, count), space.Resize(s.outcomes, count)
	s.leaves, s.errands = space.Resize(s.leaves, batches*leavesInBatch), space.Resize(s.errands, batches)
	s.velocities = space.Resize(s.velocities, count+2) // With that of contacts.nobody, and the kernel's spare.
	s.velocities[count] = plane.Vec{}
	s.tree.Reset(len(s.leaves))
	s.contacts.reset(count, turns)
	for len(s.batches) < min(s.config.Threads, turns) {
		s.batches = append(s.batches, &batch{Solver: s, lanes: kernel.NewBatch(tuning), near: make([]kernel.Wall, 0, mostNear), sources: make([]int32, 0, mostNear)})
	}
}

// turn returns the indices of a turn's bodies.
func (s *Solver) turn(turn int) (first, end int) {
	return turn * turnSize, min((turn+1)*turnSize, len(s.bodies))
}

func (s *Solver) steerTurn(thread, turn int) {
	b := s.batches[thread]
	first, end := s.turn(turn)
	found := s.contacts.room(first, end)
	for ; first < end; first += kernel.Lanes {
		cache.Prefetch(s.errands, (first+ahead)/kernel.Lanes, 1)
		cache.Prefetch(s.leaves, (first+turnSize)/kernel.LeafSize, leavesInBatch) // The search meets them early.
		b.choose(first)
		cache.Prefetch(s.outcomes, first+ahead, kernel.Lanes)
		cache.Prefetch(s.velocities, first+ahead, kernel.Lanes)
		b.report()
		found = b.findContacts(found, end-first-len(b.own))
	}
	s.contacts.found[turn] = found
}
