// Package avoid steers a crowd of agents past each other and along walls.
package avoid

import (
	"seeway/internal/axes"
	"seeway/internal/fault"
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
)

// Options configure a crowd. The zero value is the default.
type Options struct {
	Sampler       Sampler
	Threads       int // The most threads that compute at once; 0 is one for each core.
	Axes          Axes
	UnitsPerMeter float32 // 0 is 1.
}

// Crowd holds walls, and what it remembers of its agents. It serves one call at a time.
type Crowd struct{}

// NewCrowd returns a crowd with no walls and no agents.
func NewCrowd(options Options) (*Crowd, error) { return &Crowd{}, nil }

// Step chooses every agent's next velocity, and fills motions[:len(agents)].
func (c *Crowd) Step(dt float32, agents []Agent, motions []Motion) error {
	return fault.Unsupported("the call", "steps")
}
