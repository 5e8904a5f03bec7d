package avoid

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/fault"
)

// AgentFlags is a set of the Agent... constants.
type AgentFlags uint32

const (
	// AgentDriven marks an agent that the game moves: its velocity comes back unchanged, and the
	// others avoid it.
	AgentDriven AgentFlags = 1
	// AgentHasGoal marks an agent whose Goal is where the game's own path ends. Agents with one goal
	// settle round it together.
	AgentHasGoal AgentFlags = 2
	// AgentNavigates marks an agent that finds its way to its Goal over the crowd's regions, and follows their
	// height. Its PreferredVelocity and GoalDistance are not read. With no region that it may use, it walks straight there.
	AgentNavigates AgentFlags = 4
	// AgentSeeks marks an agent that heads straight for its Goal along the ground, and slows to stop
	// there. Its PreferredVelocity and GoalDistance are not read.
	AgentSeeks AgentFlags = 8
	// AgentIdle is for one that navigates, and has no goal for now. It stands, makes way, and keeps to the regions.
	AgentIdle AgentFlags = 16

	knownFlags = AgentDriven | AgentHasGoal | AgentNavigates | AgentSeeks | AgentIdle
)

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

	Goal           mgl32.Vec3 // With AgentHasGoal, AgentNavigates or AgentSeeks. It may move in every step.
	GoalRadius     float32    // It stops within this distance of its goal, such as a weapon's reach.
	PreferredSpeed float32    // With AgentNavigates or AgentSeeks; 0 is MaxSpeed.
	TimeGap        float32    // Seconds that it keeps behind the one ahead, so that a dense crowd slows as people do; 0 is none.
}

// seeks reports whether the crowd, and not the game, says which way the agent wants to go.
func (a *Agent) seeks() bool { return a.Flags&(AgentNavigates|AgentSeeks) != 0 }

func (a *Agent) navigates() bool { return a.Flags&(AgentNavigates|AgentDriven) == AgentNavigates }

func (a *Agent) hasGoal() bool { return a.Flags&(AgentHasGoal|AgentNavigates|AgentSeeks) != 0 }

// ordinary is a quick test that a row is valid, and that none of its vectors and sizes exceeds a length.
func (a *Agent) ordinary(squaredLength float32) bool {
	bits := math.Float32bits
	sizes := (a.Radius + a.Height) + (a.MaxSpeed + a.MaxAcceleration) + (a.GoalDistance + a.TimeGap)
	sum := (squared(&a.Position) + squared(&a.Velocity)) + (squared(&a.PreferredVelocity) + float32(sizes*sizes)) + float32(a.Priority*0)
	signs := (bits(a.Radius) - 1) | bits(a.Radius) | bits(a.Height) | bits(a.MaxSpeed) | bits(a.MaxAcceleration) | bits(a.GoalDistance) | bits(a.TimeGap)
	if a.hasGoal() {
		sizes = a.GoalRadius + a.PreferredSpeed
		sum, signs = sum+(squared(&a.Goal)+float32(sizes*sizes)), signs|bits(a.GoalRadius)|bits(a.PreferredSpeed)
	}
	return sum < squaredLength && signs>>31 == 0
}

func squared(v *mgl32.Vec3) float32 {
	return float32(v[0]*v[0]) + float32(v[1]*v[1]) + float32(v[2]*v[2])
}

// valid is checkNumbers with no message, which would be garbage in every step.
func (a *Agent) valid() bool {
	// A number times 0 is 0 if it is finite, and NaN if not.
	probe := zeroed(&a.Position) + zeroed(&a.Velocity) + float32(a.Priority*0)
	return probe == 0 && a.Radius > 0 && size(a.Radius) && size(a.Height) && size(a.MaxSpeed) && size(a.MaxAcceleration) && size(a.TimeGap) &&
		(!a.hasGoal() || zeroed(&a.Goal) == 0 && size(a.GoalRadius)) &&
		(a.seeks() && size(a.PreferredSpeed) || !a.seeks() && zeroed(&a.PreferredVelocity) == 0 && size(a.GoalDistance))
}

func zeroed(v *mgl32.Vec3) float32 { return float32(v[0]*0) + float32(v[1]*0) + float32(v[2]*0) }

func size(x float32) bool { return x >= 0 && x <= math.MaxFloat32 }

// check reports what makes a row an error, and not merely invalid.
func (a *Agent) check() error {
	if a.Flags&^knownFlags != 0 {
		return fault.Argument("flags is %#x; the known flags are %#x", uint32(a.Flags), uint32(knownFlags))
	}
	if a.reserved != 0 {
		return fault.Argument("reserved is %d; it must be zero", a.reserved)
	}
	return nil
}

// Check says why a step would refuse the row or mark it MotionInvalid, and is nil for a good one.
func (a *Agent) Check() error {
	return cmp.Or(a.check(), a.checkNumbers())
}

func (a *Agent) checkNumbers() (err error) {
	switch {
	case !(a.Radius > 0 && size(a.Radius)):
		return fault.Argument("radius is %g; it must be finite and above zero", a.Radius)
	case !fault.Finite(a.Priority):
		return fault.Argument("priority is %g; it must be finite", a.Priority)
	case a.seeks():
		err = fault.CheckSize("preferred_speed", a.PreferredSpeed)
	default:
		err = cmp.Or(fault.CheckVector("preferred_velocity", a.PreferredVelocity), fault.CheckSize("goal_distance", a.GoalDistance))
	}
	if a.hasGoal() {
		err = cmp.Or(err, fault.CheckVector("goal", a.Goal), fault.CheckSize("goal_radius", a.GoalRadius))
	}
	return cmp.Or(fault.CheckVector("position", a.Position), fault.CheckVector("velocity", a.Velocity), err, fault.CheckSize("height", a.Height),
		fault.CheckSize("max_speed", a.MaxSpeed), fault.CheckSize("max_acceleration", a.MaxAcceleration), fault.CheckSize("time_gap", a.TimeGap))
}

// MotionFlags is a set of the Motion... constants.
type MotionFlags uint32

const (
	// MotionBlocked is set within 3 s of being unable to go on, until the agent moves.
	MotionBlocked MotionFlags = 1 << iota
	// MotionInvalid marks an invalid row. Its velocity is zero, and the rest go on without it.
	MotionInvalid
	// MotionSettled is for an agent that has a Goal: it is at the end of the way to this
	// step's goal, or as near as the others there allow.
	MotionSettled
	// MotionNoPath is for an agent that navigates: the nearest place that it can reach is over 1 m + Radius +
	// GoalRadius from its goal. It still goes there.
	MotionNoPath
	// MotionOnLink is set while it crosses a link: in a straight line, at its speed along that line.
	MotionOnLink
)

// Motion is what a step chose for one agent, in the layout of seeway_motion.
type Motion struct {
	ID       uint64
	Velocity mgl32.Vec3 // Unless the agent is driven or navigates, the upward part is that of PreferredVelocity, or 0 if it seeks.
	Position mgl32.Vec3 // The agent's position + Velocity * dt.
	Flags    MotionFlags
	Samples  uint32 // The velocities that were scored for it.
}
