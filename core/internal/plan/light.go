package plan

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Smoke is a ball that dims what passes through it, laid out as in light.wgsl.
type Smoke struct {
	Center  mgl32.Vec3
	Radius  float32
	Density float32
	_       [3]float32
}

// ThickestSmoke bounds what one ball adds to an exponent, so that the sum stays finite.
const ThickestSmoke = 100

// Thickness is density times the length inside of a ray from eye + offset, up to far.
func (s *Smoke) Thickness(eye, offset, direction mgl32.Vec3, far float32) float32 {
	center := s.Center.Sub(eye).Sub(offset)
	middle := center.Dot(direction)
	inside := s.Radius*s.Radius - center.Sub(direction.Mul(middle)).LenSqr()
	if inside <= 0 {
		return 0
	}
	half := sqrt(inside)
	return min(max(min(middle+half, far)-max(middle-half, 0), 0)*s.Density, ThickestSmoke)
}

// Light is a sun, or else a spot whose cone may be the whole sphere. It is laid out as in light.wgsl.
type Light struct {
	Position  mgl32.Vec3
	Range     float32    // Farthest if it never fades.
	Direction mgl32.Vec3 // One unit long, or zero for a point light.
	Cone      float32    // The least cosine between Direction and the way to what is lit.
	Body      uint64
	Intensity float32
	Sun       uint32 // Not 0 for a sun.
	Falloff
}

// EveryWay is a cone below every cosine.
const EveryWay = -2

// Reach returns the light on eye + offset if nothing were in the way, and the ray from there to the light.
func (l *Light) Reach(eye *mgl32.Vec3, offset mgl32.Vec3) (light float32, direction mgl32.Vec3, distance float32) {
	if l.Sun != 0 {
		return l.Intensity, l.Direction.Mul(-1), Farthest
	}
	x, y, z := l.Position[0]-eye[0]-offset[0], l.Position[1]-eye[1]-offset[1], l.Position[2]-eye[2]-offset[2]
	distance = max(sqrt(x*x+y*y+z*z), Nearest)
	scale := 1 / distance
	x, y, z = x*scale, y*scale, z*scale
	switch cosine := -(x*l.Direction[0] + y*l.Direction[1] + z*l.Direction[2]); {
	case !(cosine >= l.Cone):
	case l.IsShaped():
		light = l.Intensity * l.Share(distance, distance/l.Range, cosine)
	default:
		light = l.Intensity * max(1-distance/l.Range, 0)
	}
	return light, mgl32.Vec3{x, y, z}, distance
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
