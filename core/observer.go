package core

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
	"seeway/internal/axes"
	"seeway/internal/fault"
)

// Observer is an eye. It is a pinhole camera with one sample through the centre of each pixel,
// which can miss what is smaller than a pixel; or, with RaysPerTarget, it is focused: it aims its
// samples at each target, and counts what is outside its angles or its range as hidden.
type Observer struct {
	ID            uint64 // Copied to its sightings, and its name to an awareness.
	Body          uint64 // Neither blocks this eye nor is reported to it.
	TargetLayers  uint64 // Instances on any of these are reported, and the rest only block; 0 is all.
	IgnoredLayers uint64 // Instances whose layers are all among these neither block nor are reported.

	Position mgl32.Vec3
	Forward  mgl32.Vec3 // Of any length but zero.
	Up       mgl32.Vec3 // Zeros are the world's up. It is made perpendicular to Forward.

	FovX, FovY    float32 // Whole angles in radians, for a grid under half a turn; 0 is a quarter turn.
	MinRange      float32 // Surfaces nearer than this, along the ray, are not there.
	MaxRange      float32 // Nor those farther than this; 0 is no limit.
	Width, Height uint32  // In pixels; 0 is 128.
	RaysPerTarget uint32  // About this many samples fall on each target; 0 is a pixel grid.

	Explained bool // Its samples are kept in Results.Samples.
	// Adaptive makes a focused eye trade a little accuracy for a lot of speed. It takes only as many
	// samples as a body needs, up to about RaysPerTarget, and has no sighting of one that is fully hidden.
	Adaptive  bool
	Alertness float32 // Multiplies how fast its awareness rises; 0 is 1.

	SeeThroughLayers uint64 // Instances on any of these hide nothing from it, though they may be reported.
}

const (
	defaultSide = 128
	// A narrower view has the same rays in float32, and this keeps its arithmetic finite.
	narrowestFov = 1e-12
	// Up and forward count as parallel where the sine of their angle is under this.
	parallel = 1e-6
)

// Check says why a batch would refuse the observer, and is nil for a good one.
func (o *Observer) Check() error {
	switch {
	case !inBounds(o.Position[:]):
		return outOfBounds("position", o.Position[:]...)
	case !fault.Finite(o.Forward[:]...):
		return notFinite("forward", o.Forward[:]...)
	case !fault.Finite(o.Up[:]...):
		return notFinite("up", o.Up[:]...)
	case o.Forward == mgl32.Vec3{}:
		return fault.Argument("forward is zero; it must say which way the eye looks")
	}
	return cmp.Or(
		o.checkFov("fov_x", o.FovX), o.checkFov("fov_y", o.FovY),
		fault.CheckSize("min_range", o.MinRange), fault.CheckSize("max_range", o.MaxRange), fault.CheckSize("alertness", o.Alertness),
		fault.CheckCount("width", int(o.Width), MaxGridSide), fault.CheckCount("height", int(o.Height), MaxGridSide),
		fault.CheckCount("rays_per_target", int(o.RaysPerTarget), MaxRaysPerTarget))
}

func (o *Observer) checkFov(what string, fov float32) error {
	if err := fault.CheckSize(what, fov); err != nil || fov < math.Pi || o.RaysPerTarget != 0 {
		return err
	}
	return fault.Argument("%s is %.3g radians (%.0f degrees); a pixel grid needs less than 180 degrees, so set rays_per_target",
		what, fov, mgl32.RadToDeg(fov))
}

func (o *Observer) view(system Axes) plan.View {
	forward := scene.Widen(o.Forward).Normalize()
	right := across(forward, scene.Widen(o.Up), scene.Widen(axes.Up(system)), mgl64.Vec3{1, 0, 0})
	up := right.Cross(forward)
	if axes.LeftHanded(system) {
		right = right.Mul(-1)
	}
	v := plan.View{
		Position: o.Position,
		Forward:  scene.Narrow(forward),
		MinRange: max(o.MinRange, plan.Nearest),
		MaxRange: min(cmp.Or(o.MaxRange, plan.Farthest), plan.Farthest),
		Rays:     o.RaysPerTarget,
		Name:     uint32(o.ID^o.ID>>32)*31 + uint32(o.Body),

		Body: o.Body, TargetLayers: cmp.Or(o.TargetLayers, math.MaxUint64), IgnoredLayers: o.IgnoredLayers, ClearLayers: o.SeeThroughLayers,
	}
	if o.Explained {
		v.Flags |= plan.Explained
	}
	if o.Adaptive && v.Focused() {
		v.Flags |= plan.Adaptive
	}
	if halfX, halfY := halfAngle(o.FovX), halfAngle(o.FovY); v.Focused() {
		sinX, cosX := math.Sincos(min(halfX, math.Pi))
		sinY, cosY := math.Sincos(min(halfY, math.Pi/2))
		v.HalfFov = mgl32.Vec4{float32(cosX), float32(sinX), float32(cosY), float32(sinY)}
		v.SolidAngle = float32(4 * min(halfX, math.Pi) * sinY)
	} else {
		v.Width, v.Height = cmp.Or(o.Width, defaultSide), cmp.Or(o.Height, defaultSide)
		right, up = right.Mul(math.Tan(halfX)/float64(v.Width)), up.Mul(math.Tan(halfY)/float64(v.Height))
	}
	v.Right, v.Up = scene.Narrow(right), scene.Narrow(up)
	return v
}

// across returns the unit vector across forward and the first up that is not parallel to it.
func across(forward mgl64.Vec3, ups ...mgl64.Vec3) (right mgl64.Vec3) {
	for _, up := range ups {
		if right = forward.Cross(up); right.Len() > parallel*up.Len() {
			break
		}
	}
	return right.Normalize()
}

func halfAngle(fov float32) float64 { return max(cmp.Or(float64(fov), math.Pi/2), narrowestFov) / 2 }
