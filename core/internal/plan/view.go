package plan

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/scene"
)

// The ranges of a view that sets none. A surface through the eye itself is not in front of it.
const (
	Nearest  = 1e-30
	Farthest = 1e30
)

// View is an observer, laid out as in light.wgsl. It is a pixel grid, or else focused.
type View struct {
	Position mgl32.Vec3
	MinRange float32
	Forward  mgl32.Vec3 // One unit long.
	MaxRange float32
	// For a grid, Right and Up are half a pixel long on the image plane one unit ahead.
	// For a focused view they are one unit long.
	Right  mgl32.Vec3
	Width  uint32
	Up     mgl32.Vec3
	Height uint32

	Body, TargetLayers, IgnoredLayers uint64

	Rays  uint32 // For each target; 0 is a grid.
	Flags uint32
	// The cosine and sine of half of a focused view's angle across, and then upward.
	HalfFov mgl32.Vec4

	SolidAngle float32 // Of a focused view, in steradians.
	Name       uint32  // Mostly the same from batch to batch, and apart from the others'.

	ClearLayers uint64 // It sees through what is on any of these.
}

// A view's flags.
const (
	Explained = 1 << iota // Its samples are kept.
	Adaptive              // It is focused, and sees bodies by their stand-ins where those will do.
)

// Focused tells a focused view from a grid.
func (v *View) Focused() bool { return v.Rays != 0 }

// Steps returns how many times Right and Up the ray through the centre of a grid's pixel leans from
// Forward. Row 0 is the top.
func (v *View) Steps(column, row uint32) (across, upward float32) {
	return float32(int32(2*column + 1 - v.Width)), float32(int32(v.Height - 2*row - 1))
}

// Along returns one coordinate of that ray, which is not of unit length. Apart, both are inlined.
func (v *View) Along(axis int, across, upward float32) float32 {
	return v.Forward[axis] + across*v.Right[axis] + upward*v.Up[axis]
}

// Holds reports whether a unit vector is within a focused view's angles.
func (v *View) Holds(direction mgl32.Vec3) bool {
	ahead, aside, above := direction.Dot(v.Forward), mgl32.Abs(direction.Dot(v.Right)), mgl32.Abs(direction.Dot(v.Up))
	return (aside*v.HalfFov[0] <= ahead*v.HalfFov[1] || v.HalfFov[0] == -1) && (above <= v.HalfFov[3] || v.HalfFov[3] == 1)
}

// reports tells whether an instance counts as part of its body for this view, or a place counts.
func (v *View) reports(body, layers uint64) bool {
	return layers&^v.IgnoredLayers != 0 && layers&v.TargetLayers != 0 && (body == 0 || body != v.Body)
}

// solidAngleOf returns that of some of a grid's pixels.
func (v *View) solidAngleOf(r Rect) float64 {
	halfWidth, halfHeight := scene.Widen(v.Right).Len(), scene.Widen(v.Up).Len()
	fromMiddle := func(column, row uint32) float64 {
		x, y := (2*float64(column)-float64(v.Width))*halfWidth, (2*float64(row)-float64(v.Height))*halfHeight
		return math.Atan(x * y / math.Sqrt(1+x*x+y*y))
	}
	return fromMiddle(r.Right, r.Bottom) - fromMiddle(r.Left, r.Bottom) - fromMiddle(r.Right, r.Top) + fromMiddle(r.Left, r.Top)
}

// coarsen makes the view take about a share of the samples, and returns false if it has no fewer to take.
func (v *View) coarsen(share float64) bool {
	fewer := func(count uint32, share float64) uint32 { return max(uint32(float64(count)*share), 1) }
	before := *v
	if v.Focused() {
		v.Rays = fewer(v.Rays, share)
	} else {
		v.Width, v.Height = fewer(v.Width, math.Sqrt(share)), fewer(v.Height, math.Sqrt(share))
		v.Right = v.Right.Mul(float32(before.Width) / float32(v.Width))
		v.Up = v.Up.Mul(float32(before.Height) / float32(v.Height))
	}
	return *v != before
}
