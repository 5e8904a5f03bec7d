// Package avoid takes a crowd of agents over a navmesh, past each other and along walls.
//
// The game owns its agents. In each step it says where every agent is, and either its goal or how it
// would like to move. It gets back velocities with which nobody walks into anybody else.
package avoid

import (
	"cmp"

	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/route"
	"seeway/avoid/internal/steer"
	"seeway/internal/axes"
	"seeway/internal/fault"
	"seeway/internal/vector"
	"seeway/internal/workers"
)

// Axes says which way is up, and whether the system is right- or left-handed.
type Axes = axes.Axes

// The coordinate systems of Godot and glTF, Unity, Blender and Unreal.
const (
	YUpRightHanded = axes.YUpRightHanded
	YUpLeftHanded  = axes.YUpLeftHanded
	ZUpRightHanded = axes.ZUpRightHanded
	ZUpLeftHanded  = axes.ZUpLeftHanded
)

// Sampler is a way to choose the velocities that are scored.
type Sampler uint32

const (
	// SamplerAdaptive scores rings that close in on the best velocity.
	SamplerAdaptive Sampler = iota
	// SamplerGrid is the brute-force reference, with about 890 samples.
	SamplerGrid
)

// The most agents in one step, and the most walls in one crowd.
const (
	MaxAgents = 1 << 21
	MaxWalls  = 1 << 21
)

// The kinds of error, for errors.Is.
var (
	ErrArgument = fault.ErrArgument
	ErrLimit    = fault.ErrLimit
	ErrCapacity = fault.ErrCapacity
	ErrInternal = fault.ErrInternal
	ErrFormat   = fault.ErrFormat
)

// Options configure a crowd. The zero value is the default.
type Options struct {
	Sampler       Sampler
	Threads       int // The most threads that compute at once; 0 is one for each core.
	Axes          Axes
	UnitsPerMeter float32 // 0 is 1.
}

// Crowd holds walls, regions and links, and what it remembers of its agents. It serves one call at a time.
type Crowd struct {
	options Options
	walls   wallSet
	terrain terrain
	rows    rows
	solver  *steer.Solver
	ledger  ledger
}

// NewCrowd returns a crowd with no walls and no agents.
func NewCrowd(options Options) (*Crowd, error) {
	if options.Sampler > SamplerGrid {
		return nil, fault.Argument("options.sampler is %d; the known values are 0 and %d", options.Sampler, SamplerGrid)
	}
	threads, err := workers.Threads(options.Threads)
	if err != nil {
		return nil, err
	}
	if err := axes.Check(options.Axes, options.UnitsPerMeter); err != nil {
		return nil, err
	}
	path, err := vector.Choose()
	if err != nil {
		return nil, err
	}
	options.UnitsPerMeter = cmp.Or(options.UnitsPerMeter, 1)
	c := &Crowd{options: options, walls: wallSet{byID: map[uint64]Wall{}}}
	c.rows.ground = newGround(options.Axes, options.UnitsPerMeter)
	c.rows.start(threads)
	c.terrain = newTerrain(c.rows.meter)
	c.rows.planner = route.NewPlanner(c.terrain.mesh, c.rows.meter, threads)
	c.solver = steer.NewSolver(steer.Config{Kernels: kernel.For(path), Threads: threads, Meter: c.rows.meter})
	c.solver.Grid = options.Sampler == SamplerGrid
	return c, nil
}

// Options returns what the crowd was made with, or has loaded. Its UnitsPerMeter is never 0.
func (c *Crowd) Options() Options { return c.options }
