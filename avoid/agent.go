package avoid

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/fault"
)

// AgentFlags is a set of the Agent... constants.
type AgentFlags uint32

// AgentDriven marks an agent that the game moves: its velocity comes back unchanged, and the
// others avoid it.
const AgentDriven AgentFlags = 1

// Agent is one member of a crowd, in the layout of seeway_agent.
//
// An agent whose preferred velocity is zero is idle. It makes way for walkers of its own priority
// or higher, and stands firm against the rest. Agents that overlap move apart. A row is invalid
// if a number in it is not finite, its radius is not above zero, or a size or limit is negative.
type Agent struct {
	ID            uint64 // The host's own, and the same from step to step.
	Layers        uint64 // A bit set; 0 is bit 0.
	IgnoredLayers uint64 // It does not avoid agents and walls whose layers are all among these.

	Position          mgl32.Vec3 // At the feet.
	Velocity          mgl32.Vec3
	PreferredVelocity mgl32.Vec3

	Radius          float32
	Height          float32 // Agents avoid only what overlaps them in height; 0 overlaps everything.
	MaxSpeed        float32 // Never exceeded along the ground; at 0 it stays where it is.
	MaxAcceleration float32 // 0 is 8 m/s². Only braking for a contact may exceed it.
	GoalDistance    float32 // What is left of the path, so that a group settles at its goal; 0 gives no hint.
	Priority        float32 // The lower gives way to the higher.
	MaxSamples      uint32  // Level of detail; 0 adapts to the surroundings.
	Flags           AgentFlags
	reserved        uint32 // Only a C host can set it.
}

// ordinary is a quick test that a row is valid, and that none of its vectors and sizes exceeds a length.
func (a *Agent) ordinary(squaredLength float32) bool {
	sizes := (a.Radius + a.Height) + (a.MaxSpeed + a.MaxAcceleration) + a.GoalDistance
	sum := (squared(&a.Position) + squared(&a.Velocity)) + (squared(&a.PreferredVelocity) + float32(sizes*sizes)) + float32(a.Priority*0)
	signs := (math.Float32bits(a.Radius) - 1) | math.Float32bits(a.Radius) | math.Float32bits(a.Height) |
		math.Float32bits(a.MaxSpeed) | math.Float32bits(a.MaxAcceleration) | math.Float32bits(a.GoalDistance)
	return sum < squaredLength && signs>>31 == 0
}

func squared(v *mgl32.Vec3) float32 {
	return float32(v[0]*v[0]) + float32(v[1]*v[1]) + float32(v[2]*v[2])
}

func (a *Agent) valid() bool {
	// A number times 0 is 0 if it is finite, and NaN if not.
	probe := zeroed(&a.Position) + zeroed(&a.Velocity) + zeroed(&a.PreferredVelocity) + float32(a.Priority*0)
	return probe == 0 && a.Radius > 0 && size(a.Radius) && size(a.Height) && size(a.MaxSpeed) && size(a.MaxAcceleration) && size(a.GoalDistance)
}

func zeroed(v *mgl32.Vec3) float32 { return float32(v[0]*0) + float32(v[1]*0) + float32(v[2]*0) }

func size(x float32) bool { return x >= 0 && x <= math.MaxFloat32 }

// check reports what makes a row an error, and not merely invalid.
func (a *Agent) check() error {
	if a.Flags&^AgentDriven != 0 {
		return fault.Argument("flags is %#x; the known flags are %#x", uint32(a.Flags), uint32(AgentDriven))
	}
	if a.reserved != 0 {
		return fault.Argument("reserved is %d; it must be zero", a.reserved)
	}
	return nil
}

// MotionFlags is a set of the Motion... constants.
type MotionFlags uint32

const (
	// MotionBlocked is set within 3 s of being unable to go on, until the agent moves.
	MotionBlocked MotionFlags = 1 << iota
	// MotionInvalid marks an invalid row. Its velocity is zero, and the rest go on without it.
	MotionInvalid
)

// Motion is what a step chose for one agent, in the layout of seeway_motion.
type Motion struct {
	ID       uint64
	Velocity mgl32.Vec3 // Unless the agent is driven, the upward part is that of PreferredVelocity.
	Position mgl32.Vec3 // The agent's position + Velocity * dt.
	Flags    MotionFlags
	Samples  uint32 // The velocities that were scored for it.
}
