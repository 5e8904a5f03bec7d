package plan

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// vec is for the arithmetic that is done for each box. Go keeps a struct in registers, and an array in memory.
type vec struct{ x, y, z float64 }

func vecOf(v *mgl32.Vec3) vec { return vec{float64(v[0]), float64(v[1]), float64(v[2])} }

func column(m *mgl64.Mat3, i int) vec { return vec{m[3*i], m[3*i+1], m[3*i+2]} }

func (a vec) narrow() mgl32.Vec3 { return mgl32.Vec3{float32(a.x), float32(a.y), float32(a.z)} }

func (a vec) plus(b vec, times float64) vec {
	return vec{a.x + b.x*times, a.y + b.y*times, a.z + b.z*times}
}

func (a vec) dot(b vec) float64 { return a.x*b.x + a.y*b.y + a.z*b.z }

func (a vec) cross(b vec) vec { return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }

func (a vec) abs() vec { return vec{math.Abs(a.x), math.Abs(a.y), math.Abs(a.z)} }

func (a vec) length() float64 { return math.Sqrt(a.dot(a)) }

func (a vec) unitOr(otherwise vec) vec {
	if length := a.length(); length != 0 {
		return vec{}.plus(a, 1/length)
	}
	return otherwise
}
