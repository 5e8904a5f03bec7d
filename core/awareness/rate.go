package awareness

// How fast a level rises: the product of a factor from 0 to 1 for each of share, reach, light and
// angle, times alertness over NoticeTime.

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core"
	"seeway/internal/axes"
)

const (
	// personArea is the outline of a slim adult, in square metres. A smaller body is noticed later.
	personArea = 0.5
	// Up and forward count as parallel where the sine of their angle is under this.
	parallel = 1e-6
)

// impression is what a sighting does to a memory.
type impression struct {
	pair
	rate   float64
	center mgl32.Vec3
	share  float32
	placed bool // A depth pair's sighting does not say where the body is.
}

// eye is a served observer, ready to judge its sightings.
type eye struct {
	position, forward, right, up mgl64.Vec3
	halfX, halfY                 float64 // Angles.
	solidAngle                   float64 // That a view fraction of 1 stands for.
	alertness                    float64
}

func newEye(o *core.Observer, system core.Axes) eye {
	e := eye{
		position: widen(o.Position), forward: widen(o.Forward).Normalize(),
		halfX:     min(cmp.Or(float64(o.FovX), math.Pi/2)/2, math.Pi),
		halfY:     min(cmp.Or(float64(o.FovY), math.Pi/2)/2, math.Pi/2),
		alertness: float64(cmp.Or(o.Alertness, 1)),
	}
	for _, up := range [...]mgl64.Vec3{widen(o.Up), widen(axes.Up(system)), {1, 0, 0}} {
		if e.right = e.forward.Cross(up); e.right.Len() > parallel*up.Len() {
			break
		}
	}
	e.right = e.right.Normalize()
	e.up = e.right.Cross(e.forward)
	if o.RaysPerTarget == 0 && e.halfX < math.Pi/2 && e.halfY < math.Pi/2 {
		e.solidAngle = 4 * math.Tan(e.halfX) * math.Tan(e.halfY) // By the pixel in the middle.
	} else {
		e.solidAngle = 4 * e.halfX * math.Sin(e.halfY)
	}
	return e
}

func (e *eye) judge(s *core.Sighting, o *Options) impression {
	seen := impression{pair: pair{s.Observer, s.Body}, share: min(s.VisibleFraction, 1), center: s.Center}
	if s.Size == 0 && s.Center == (mgl32.Vec3{}) {
		seen.center = s.Point
	}
	seen.placed = s.Distance > 0 || seen.center != mgl32.Vec3{}

	size := e.wholeSize(s)
	near := float64(o.NearDistance)
	reach := min(1, near/math.Abs(float64(s.Distance)))
	if size > 0 {
		reach = min(reach, near/float64(o.UnitsPerMeter)*math.Sqrt(size/personArea))
	}
	light, outward := min(float64(s.Light), 1), 0.0
	if seen.placed {
		outward = e.outward(seen.center, size)
	} else {
		light = cmp.Or(light, 1)
	}
	seen.rate = e.alertness / float64(o.NoticeTime) * float64(seen.share) * reach *
		mix(float64(o.DarkRate), 1, light) * mix(1, float64(o.EdgeRate), outward*outward)
	return seen
}

// wholeSize is the solid angle that the body would fill with nothing in the way, or 0 if unknown.
func (e *eye) wholeSize(s *core.Sighting) float64 {
	// Glass makes the fraction the smaller share, and a heavy head the count of samples.
	share := min(float64(s.VisibleFraction), 1)
	if s.VisibleSamples > 0 && s.SilhouetteSamples > 0 {
		share = min(share, float64(s.VisibleSamples)/float64(s.SilhouetteSamples))
	}
	return cmp.Or(float64(s.Size), float64(s.ViewFraction)*e.solidAngle) / share
}

// outward is 0 in the middle of the view and 1 at its edge. It takes the body for a disc, and goes by
// its inner rim, since the center of someone at arm's length lies far below the line of sight.
func (e *eye) outward(center mgl32.Vec3, size float64) float64 {
	to := widen(center).Sub(e.position)
	x, y, z := math.Abs(to.Dot(e.right)), math.Abs(to.Dot(e.up)), to.Dot(e.forward)
	if x == 0 && y == 0 && z >= 0 {
		return 0
	}
	radius := math.Sqrt(size / math.Pi)
	across, above := math.Atan2(x, z)-radius, math.Atan2(y, math.Sqrt(x*x+z*z))-radius
	return min(max(across/e.halfX, above/e.halfY, 0), 1)
}

func mix(from, to, share float64) float64 { return from + (to-from)*share }

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
