package avoid

import (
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

// flat returns a vector's part on the ground, with each coordinate at most limit.
func (g *ground) flat(v *mgl32.Vec3, limit float32) plane.Vec {
	return plane.Vec{
		X: plane.Clamp(float32(v[0]*g.scale), -limit, limit),
		Y: plane.Clamp(float32(v[g.across]*g.scaleY), -limit, limit),
	}
}

// raise returns the host's coordinates for a part on the ground and an upward one.
func (g *ground) raise(flat plane.Vec, up float32) (x, y, z float32) {
	x, across := float32(flat.X*g.backX)+0, float32(flat.Y*g.backY)+0 // Adding 0 turns -0 into 0.
	if g.up == 1 {
		return x, up, across
	}
	return x, across, up
}

// length returns a length, speed or acceleration of the host's, and at most limit.
func (g *ground) length(x, limit float32) float32 { return plane.Min(float32(x*g.scale), limit) }

// span returns the heights from bottom to height above top, or all of them for a height of 0.
func span(bottom, top, height float32) steer.Span {
	if height == 0 {
		return steer.Span{Bottom: float32(math.Inf(-1)), Top: float32(math.Inf(1))}
	}
	return steer.Span{Bottom: bottom, Top: top + height}
}

// layers returns a set of layers, in which 0 stands for bit 0.
func layers(set uint64) uint64 { return max(set, 1) }
