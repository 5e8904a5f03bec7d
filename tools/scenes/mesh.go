package scenes

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
)

// Mesh is triangles, three indices to each.
type Mesh struct {
	Positions []mgl32.Vec3
	Indices   []uint32
}

// sheet adds a grid of quads over the unit square.
func (m *Mesh) sheet(columns, rows int, at func(u, v float32) mgl32.Vec3) {
	first, stride := uint32(len(m.Positions)), uint32(columns+1)
	for row := range rows + 1 {
		for column := range columns + 1 {
			m.Positions = append(m.Positions, at(float32(column)/float32(columns), float32(row)/float32(rows)))
		}
	}
	for row := range uint32(rows) {
		for column := range uint32(columns) {
			a := first + row*stride + column
			m.add(a, a+1, a+stride+1)
			m.add(a, a+stride+1, a+stride)
		}
	}
}

// add drops the triangles that have shrunk to a line, as at a pole.
func (m *Mesh) add(a, b, c uint32) {
	if p := m.Positions; p[a] != p[b] && p[b] != p[c] && p[c] != p[a] {
		m.Indices = append(m.Indices, a, b, c)
	}
}

func (m *Mesh) ellipsoid(center, radii mgl32.Vec3) {
	m.sheet(16, 9, func(u, v float32) mgl32.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * math.Mod(float64(u), 1))
		spread := math.Sin(math.Pi * float64(min(v, 1-v)))
		unit := mgl32.Vec3{float32(spread * cos), float32(math.Cos(math.Pi * float64(v))), float32(spread * sin)}
		return center.Add(mgl32.Diag3(radii).Mul3x1(unit))
	})
}

// person is 1,536 triangles in a box 0.67 wide, 1.8 tall and 0.75 deep. It faces +z.
func person() (m Mesh) {
	m.ellipsoid(mgl32.Vec3{0, 1.67, 0}, mgl32.Vec3{0.11, 0.13, 0.12})
	m.ellipsoid(mgl32.Vec3{0, 1.2, 0}, mgl32.Vec3{0.23, 0.36, 0.15})
	m.ellipsoid(mgl32.Vec3{-0.11, 0.46, 0}, mgl32.Vec3{0.1, 0.46, 0.1})
	m.ellipsoid(mgl32.Vec3{0.11, 0.46, 0}, mgl32.Vec3{0.1, 0.46, 0.1})
	m.ellipsoid(mgl32.Vec3{-0.275, 1.12, 0}, mgl32.Vec3{0.06, 0.35, 0.06})
	m.ellipsoid(mgl32.Vec3{0.275, 1.38, 0.27}, mgl32.Vec3{0.06, 0.06, 0.33})
	return m
}

// house is a box that stands on the ground.
type house struct{ low, size mgl32.Vec3 }

// town is flat ground of 200 x 200, with a house on each lot of 10 x 10 but the middle four:
// 100,232 triangles.
func town(random *rand.Rand) (m Mesh, houses []house) {
	m.sheet(110, 110, func(u, v float32) mgl32.Vec3 { return mgl32.Vec3{200*u - 100, 0, 200*v - 100} })
	for lot := range 400 {
		x, z := float32(lot%20*10-95), float32(lot/20*10-95)
		if x*x == 25 && z*z == 25 {
			continue
		}
		size := mgl32.Vec3{between(random, 4, 7), between(random, 3, 12), between(random, 4, 7)}
		h := house{mgl32.Vec3{x - size[0]/2, 0, z - size[2]/2}, size}
		houses = append(houses, h)
		for face := range 6 {
			m.sheet(4, 4, func(u, v float32) mgl32.Vec3 {
				var unit mgl32.Vec3
				unit[face%3], unit[(face+1)%3], unit[(face+2)%3] = float32(face/3), u, v
				return h.low.Add(mgl32.Diag3(h.size).Mul3x1(unit))
			})
		}
	}
	return m, houses
}

func between(random *rand.Rand, low, high float32) float32 { return low + (high-low)*random.Float32() }
