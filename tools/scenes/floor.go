package scenes

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// floors draws points evenly from the triangles that slope under 45 degrees.
type floors struct {
	level     Mesh
	triangles []int
	areaUpTo  []float32
}

func (m Mesh) triangle(i int) (corner, side1, side2 mgl32.Vec3) {
	corner = m.Positions[m.Indices[3*i]]
	return corner, m.Positions[m.Indices[3*i+1]].Sub(corner), m.Positions[m.Indices[3*i+2]].Sub(corner)
}

func newFloors(level Mesh) *floors {
	f := &floors{level: level}
	area := float32(0)
	for i := range len(level.Indices) / 3 {
		_, side1, side2 := level.triangle(i)
		if normal := side1.Cross(side2); normal[1] > normal.Len()*math.Sqrt2/2 {
			area += normal.Len()
			f.triangles, f.areaUpTo = append(f.triangles, i), append(f.areaUpTo, area)
		}
	}
	return f
}

func (f *floors) point(random *rand.Rand) mgl32.Vec3 {
	i, _ := slices.BinarySearch(f.areaUpTo, random.Float32()*f.areaUpTo[len(f.areaUpTo)-1])
	corner, side1, side2 := f.level.triangle(f.triangles[i])
	u, v := random.Float32(), random.Float32()
	if u+v > 1 {
		u, v = 1-u, 1-v
	}
	return corner.Add(side1.Mul(u)).Add(side2.Mul(v))
}

// roomy asks for 2 of headroom, and 0.4 free around the waist.
func (f *floors) roomy(feet mgl32.Vec3) bool {
	if f.blocked(feet.Add(mgl32.Vec3{0, 0.01, 0}), mgl32.Vec3{0, 2, 0}) {
		return false
	}
	for eighth := range 8 {
		if f.blocked(feet.Add(mgl32.Vec3{0, 1, 0}), heading(float64(eighth)*math.Pi/4).Mul(0.4)) {
			return false
		}
	}
	return true
}

func (f *floors) blocked(from, along mgl32.Vec3) bool {
	for i := range len(f.level.Indices) / 3 {
		corner, side1, side2 := f.level.triangle(i)
		normal, offset := side1.Cross(side2), corner.Sub(from)
		scale, across := 1/normal.Dot(along), offset.Cross(along)
		t, u, v := normal.Dot(offset)*scale, -across.Dot(side2)*scale, across.Dot(side1)*scale
		if t >= 0 && t <= 1 && u >= 0 && v >= 0 && u+v <= 1 {
			return true
		}
	}
	return false
}
