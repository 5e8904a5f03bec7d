package cpu

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// vec is for the arithmetic that is done for each pair. Go keeps a struct in registers, and an array
// such as mgl32.Vec3 in memory, which takes several times as long.
type vec struct{ x, y, z float32 }

func vecOf(v *mgl32.Vec3) vec { return vec{v[0], v[1], v[2]} }

func (a vec) array() mgl32.Vec3   { return mgl32.Vec3{a.x, a.y, a.z} }
func (a vec) put(to *mgl32.Vec3)  { to[0], to[1], to[2] = a.x, a.y, a.z }
func (a vec) plus(b vec) vec      { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) minus(b vec) vec     { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) times(s float32) vec { return vec{a.x * s, a.y * s, a.z * s} }
func (a vec) dot(b vec) float32   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) cross(b vec) vec     { return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }
func (a vec) abs() vec            { return vec{abs(a.x), abs(a.y), abs(a.z)} }
func (a vec) length() float32     { return sqrt(a.dot(a)) }

// largest is the size of the largest part. The bits of floats without their signs rise with their sizes.
func (a vec) largest() float32 {
	const sign = 1 << 31
	return math.Float32frombits(max(math.Float32bits(a.x)&^sign, math.Float32bits(a.y)&^sign, math.Float32bits(a.z)&^sign))
}

// rowOf and columnOf take a matrix apart.
func rowOf(m *mgl32.Mat3, i int) vec    { return vec{m[i], m[3+i], m[6+i]} }
func columnOf(m *mgl32.Mat3, i int) vec { return vec{m[3*i], m[3*i+1], m[3*i+2]} }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
