package plan

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
)

// The rows of samples on a place's surface that find the light on it.
const surfaceRows = 16

// Place is an imagined capsule, laid out as in spread.wgsl.
type Place struct {
	Feet         mgl32.Vec3
	Radius       float32
	Up           mgl32.Vec3 // One of the world's axes.
	Height       float32
	Body, Layers uint64
	Light        float32
	_            [3]float32
}

func (p *Place) bounds() (b scene.Bounds) {
	r, h := float64(p.Radius), float64(p.Height)
	side, top := (h-2*r)*2*r+math.Pi*r*r, math.Pi*r*r
	level := mgl32.Vec3{1, 1, 1}.Sub(p.Up)
	own := bvh.Box{Min: level.Mul(-p.Radius), Max: level.Mul(p.Radius).Add(p.Up.Mul(p.Height))}
	profile, upright := scene.Widen(level).Mul(side).Add(scene.Widen(p.Up).Mul(top)), mgl64.Ident3()
	b.Place(&own, &profile, &upright, p.Feet)
	return b
}

// Hit returns the distance to the first point of the capsule's surface from near to far.
func (p *Place) Hit(eye, direction mgl32.Vec3, near, far float32) (distance float32, ok bool) {
	// The ray starts from where it is nearest to the middle, so that a far capsule loses no digits.
	from := eye.Sub(p.Feet).Sub(p.Up.Mul(p.Height / 2))
	start := -from.Dot(direction)
	from = from.Add(direction.Mul(start))
	half := p.Height/2 - p.Radius

	// A capsule is convex, so a ray is inside from its first meeting with the balls and the tube to its last.
	enter, leave := float32(Farthest), float32(-Farthest)
	meet := func(from, way mgl32.Vec3, counts func(t float32) bool) {
		a, b := way.LenSqr(), from.Dot(way)
		if square := b*b - a*(from.LenSqr()-p.Radius*p.Radius); square > 0 {
			root := float32(math.Sqrt(float64(square)))
			for _, t := range [2]float32{(-b - root) / a, (-b + root) / a} {
				if counts(t) {
					enter, leave = min(enter, t), max(leave, t)
				}
			}
		}
	}
	always := func(float32) bool { return true }
	meet(from.Sub(p.Up.Mul(half)), direction, always)
	meet(from.Add(p.Up.Mul(half)), direction, always)
	height, climb := from.Dot(p.Up), direction.Dot(p.Up)
	meet(from.Sub(p.Up.Mul(height)), direction.Sub(p.Up.Mul(climb)), func(t float32) bool { return mgl32.Abs(height+t*climb) <= half })

	if distance = start + enter; distance < near {
		distance = start + leave
	}
	return distance, enter <= leave && distance >= near && distance <= far
}

// SurfacePoint is a sample on the capsule, measured from its feet. Equal steps in height hold equal
// areas, on the caps too.
func (p *Place) SurfacePoint(column, row uint32) mgl32.Vec3 {
	across, along := Scatter(column, row, surfaceRows)
	cos, sin := CosSin((2*across - 1) * math.Pi)
	intoCap := max(mgl32.Abs(along-0.5)*p.Height-(p.Height/2-p.Radius), 0)
	radius := float32(math.Sqrt(float64(max(p.Radius*p.Radius-intoCap*intoCap, 0))))
	one, other := mgl32.Vec3{p.Up[1], p.Up[2], p.Up[0]}, mgl32.Vec3{p.Up[2], p.Up[0], p.Up[1]}
	return p.Up.Mul(along * p.Height).Add(one.Mul(cos * radius)).Add(other.Mul(sin * radius))
}
