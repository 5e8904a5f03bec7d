package avoid

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/steer"
	"seeway/internal/axes"
)

// What steering takes the largest and smallest inputs to be, in about metres and seconds, so that
// no product of a few of them overflows.
const (
	farthest    = 1e18
	largest     = 1e9
	fastest     = 1e6
	leastRadius = 1e-6
)

// ground maps the host's space onto the plane that agents steer in. It scales by the power of two
// that comes nearest to metres, so that no position is rounded.
type ground struct {
	up, across   int     // The host's coordinates that point up, and along the plane's Y.
	scale        float32 // From the host's lengths to the plane's.
	scaleY       float32 // The same, with the sign of the plane's Y.
	backX, backY float32 // The inverses of those.
	meter        float32 // In the plane's lengths.
}

func newGround(a Axes, unitsPerMeter float32) ground {
	_, exponent := math.Frexp(float64(unitsPerMeter) / math.Sqrt2)
	scale := float32(math.Ldexp(1, -exponent))
	across, sign := axes.Ground(a)
	return ground{
		up: axes.UpAxis(a), across: across, meter: unitsPerMeter * scale,
		scale: scale, scaleY: scale * sign, backX: 1 / scale, backY: sign / scale,
	}
}

// flat returns a vector's part on the ground.
func (g *ground) flat(v *mgl32.Vec3) plane.Vec {
	return plane.Vec{X: float32(v[0] * g.scale), Y: float32(v[g.across] * g.scaleY)}
}

// clamp returns a vector with each coordinate at most limit.
func clamp(v plane.Vec, limit float32) plane.Vec {
	return plane.Vec{X: plane.Clamp(v.X, -limit, limit), Y: plane.Clamp(v.Y, -limit, limit)}
}

// describe fills a body from a valid row.
func (g *ground) describe(b *steer.Body, a *Agent) {
	scale, height := g.scale, a.Position[g.up]
	b.ID, b.MaxSamples = a.ID, a.MaxSamples
	b.Layers, b.Seen = layers(a.Layers), ^a.IgnoredLayers
	b.Position, b.Velocity, b.Preferred = g.flat(&a.Position), g.flat(&a.Velocity), g.flat(&a.PreferredVelocity)
	b.Span = span(height, height, a.Height)
	b.Radius = plane.Max(float32(a.Radius*scale), leastRadius)
	b.MaxSpeed, b.GoalDistance, b.MaxAcceleration = float32(a.MaxSpeed*scale), float32(a.GoalDistance*scale), float32(a.MaxAcceleration*scale)
	if a.MaxAcceleration == 0 {
		b.MaxAcceleration = defaultAcceleration * g.meter
	}
	b.Priority, b.Driven = a.Priority, a.Flags&AgentDriven != 0
	b.TimeGap, b.HasGoal, b.GoalRadius, b.Navigates = a.TimeGap, a.hasGoal(), 0, false
}

// An agent that seeks its goal aims to cover what is left in this many seconds. Less makes it stop more abruptly.
const arrivalTime = 0.5

// describeGoal goes on from describe, for an agent that has one.
func (g *ground) describeGoal(b *steer.Body, a *Agent) {
	b.ToGoal, b.GoalRadius = clamp(g.flat(&a.Goal), farthest).Sub(clamp(b.Position, farthest)), float32(a.GoalRadius*g.scale)
	distance := b.ToGoal.Len()
	if !a.seeks() {
		b.GoalDistance = plane.Max(b.GoalDistance, distance)
		return
	}
	speed := plane.Min(float32(cmp.Or(a.PreferredSpeed, a.MaxSpeed)*g.scale), distance/arrivalTime)
	b.Preferred, b.GoalDistance = b.ToGoal.Scale(speed/plane.Max(distance, leastRadius)), distance
}

// ordinarySquare is that of a host's length which is below every limit of tame.
func (g *ground) ordinarySquare() float32 {
	length := fastest / 2 / g.scale
	return length * length
}

// tame cuts a body's numbers to what steering takes.
func tame(b *steer.Body) {
	b.Position, b.Velocity, b.Preferred = clamp(b.Position, farthest), clamp(b.Velocity, fastest), clamp(b.Preferred, fastest)
	b.Radius, b.MaxSpeed = plane.Min(b.Radius, largest), plane.Min(b.MaxSpeed, fastest)
	b.GoalDistance, b.MaxAcceleration = plane.Min(b.GoalDistance, farthest), plane.Min(b.MaxAcceleration, farthest)
	b.GoalRadius, b.TimeGap = plane.Min(b.GoalRadius, farthest), plane.Min(b.TimeGap, largest)
}

// raise returns the host's coordinates for a part on the ground and an upward one.
func (g *ground) raise(flat plane.Vec, up float32) (x, y, z float32) {
	x, across := float32(flat.X*g.backX)+0, float32(flat.Y*g.backY)+0 // Adding 0 turns -0 into 0.
	if g.up == 1 {
		return x, up, across
	}
	return x, across, up
}

// span returns the heights from bottom to height above top, or all of them for a height of 0.
func span(bottom, top, height float32) plane.Span {
	if height == 0 {
		return plane.Span{Bottom: float32(math.Inf(-1)), Top: float32(math.Inf(1))}
	}
	return plane.Span{Bottom: bottom, Top: top + height}
}

// layers returns a set of layers, in which 0 stands for bit 0.
func layers(set uint64) uint64 { return max(set, 1) }
