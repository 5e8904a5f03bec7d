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

// View is an observer's pixel grid, laid out as in trace.wgsl.
type View struct {
	Position mgl32.Vec3
	MinRange float32
	Forward  mgl32.Vec3 // One unit long.
	MaxRange float32
	Right    mgl32.Vec3 // Half a pixel long, on the image plane one unit ahead. So is Up.
	Width    uint32
	Up       mgl32.Vec3
	Height   uint32

	Body, TargetLayers, IgnoredLayers uint64
	_                                 uint64
}

// Direction is the unit vector through the centre of a pixel. Row 0 is the top.
func (v *View) Direction(column, row uint32) mgl32.Vec3 {
	across, upward := float32(int32(2*column+1-v.Width)), float32(int32(v.Height-2*row-1))
	x := v.Forward[0] + across*v.Right[0] + upward*v.Up[0]
	y := v.Forward[1] + across*v.Right[1] + upward*v.Up[1]
	z := v.Forward[2] + across*v.Right[2] + upward*v.Up[2]
	scale := 1 / float32(math.Sqrt(float64(x*x+y*y+z*z)))
	return mgl32.Vec3{x * scale, y * scale, z * scale}
}

// Heeds reports whether an instance is there at all for this view.
func (v *View) Heeds(p *scene.Placed) bool {
	return p.Layers&^v.IgnoredLayers != 0 && (p.Body == 0 || p.Body != v.Body)
}

// Reports tells whether an instance that is heeded counts as part of its body, or only blocks.
func (v *View) Reports(p *scene.Placed) bool { return p.Layers&v.TargetLayers != 0 }
