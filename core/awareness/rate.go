package awareness

// How fast a level rises: by the strength of a sighting, times alertness over NoticeTime. The strength is
// how wide the visible part looks beside a near person, less for a sliver, darkness and the edge of the view.

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core"
	"seeway/internal/axes"
)

const (
	// personArea is the outline of the default capsule, in square metres.
	personArea = 1
	// What shows of a body with a larger outline counts as a share of this many square metres, so that a giant
	// behind a door is no sliver.
	largeArea = 5
	// From this share up, a shape is plain to make out. Less counts for less.
	plainShare = 0.25
	// A weaker sighting is not seen, so that darkness and distance end sight and do not only slow it.
	leastStrength = 0.01
	// Up and forward count as parallel where the sine of their angle is under this.
	parallel = 1e-6
)

// impression is what a sighting does to a memory.
type impression struct {
	pair
	rate, strength float64
	center         mgl32.Vec3
	share          float32
	placed         bool // A depth pair's sighting does not say where the body is.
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

	meters := math.Abs(float64(s.Distance)) / float64(o.UnitsPerMeter)
	near := float64(o.NearDistance) / float64(o.UnitsPerMeter)
	size := cmp.Or(float64(s.Size), float64(s.ViewFraction)*e.solidAngle)
	known := size > 0
	if !known { // It is taken for a person.
		size = float64(seen.share) * personArea / math.Pow(cmp.Or(meters, near), 2)
	}
	seen.share = float32(min(max(float64(seen.share), size*meters*meters/largeArea), 1))

	light, outward := min(float64(s.Light), 1), 0.0
	switch {
	case !seen.placed:
		light = cmp.Or(light, 1)
	case known:
		// The center of someone at the observer's feet is out of view, and what shows of him is not.
		if outward = e.outward(seen.center, wholeSize(s, size)); s.Point != (mgl32.Vec3{}) {
			outward = min(outward, e.outward(s.Point, size))
		}
	default:
		outward = e.outward(seen.center, 0)
	}
	seen.strength = min(near*math.Sqrt(size/personArea)*min(float64(seen.share)/plainShare, 1)*
		mix(float64(o.DarkRate), 1, light)*mix(1, float64(o.EdgeRate), outward*outward), 1)
	seen.rate = e.alertness / float64(o.NoticeTime) * seen.strength
	return seen
}

// wholeSize is the solid angle that a body would fill with nothing in the way, if so much of it shows.
func wholeSize(s *core.Sighting, size float64) float64 {
	// Glass makes the fraction the smaller share, and a heavy head the count of samples.
	share := min(float64(s.VisibleFraction), 1)
	if s.VisibleSamples > 0 && s.SilhouetteSamples > 0 {
		share = min(share, float64(s.VisibleSamples)/float64(s.SilhouetteSamples))
	}
	return size / share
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
