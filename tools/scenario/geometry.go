package scenario

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// segment is a wall, or the path of an agent over one step.
type segment Wall

// length is several times as fast as Vec2.Len, whose guard against overflow metres do not need.
func length(v mgl64.Vec2) float64 { return math.Sqrt(v.Dot(v)) }

func cross(a, b mgl64.Vec2) float64 { return a[0]*b[1] - a[1]*b[0] }

func (s segment) distanceToPoint(p mgl64.Vec2) float64 {
	along := s.To.Sub(s.From)
	var t float64
	if squared := along.Dot(along); squared > 0 {
		t = mgl64.Clamp(p.Sub(s.From).Dot(along)/squared, 0, 1)
	}
	return length(s.From.Add(along.Mul(t)).Sub(p))
}

func (s segment) straddles(line segment) bool {
	along := line.To.Sub(line.From)
	return cross(along, s.From.Sub(line.From))*cross(along, s.To.Sub(line.From)) < 0
}

func (s segment) distance(other segment) float64 {
	if s.straddles(other) && other.straddles(s) {
		return 0
	}
	return min(other.distanceToPoint(s.From), other.distanceToPoint(s.To),
		s.distanceToPoint(other.From), s.distanceToPoint(other.To))
}

// mayComeWithin is a cheap test of bounding boxes, false only where the distance exceeds reach.
func (s segment) mayComeWithin(reach float64, other segment) bool {
	for axis := range 2 {
		a, b, c, d := s.From[axis], s.To[axis], other.From[axis]-reach, other.To[axis]-reach
		if a < c && a < d && b < c && b < d {
			return false
		}
		if c, d = c+2*reach, d+2*reach; a > c && a > d && b > c && b > d {
			return false
		}
	}
	return true
}

// closestApproach is the least distance between two points that cover their paths in the same time.
func closestApproach(a, b segment) float64 {
	return segment{a.From.Sub(b.From), a.To.Sub(b.To)}.distanceToPoint(mgl64.Vec2{})
}
