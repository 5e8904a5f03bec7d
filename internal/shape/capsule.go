// Package shape makes the triangles of the library's built-in meshes.
package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/axes"
)

// The fineness of a capsule. Its outline lies within 0.5% of the radius from the true one.
const (
	sectors   = 32 // Around the axis.
	capStacks = 8  // From a pole to the cylinder.
)

// Capsule returns a closed, upright capsule that stands on the origin. height includes both caps.
func Capsule(radius, height float32, a axes.Axes) (positions []mgl32.Vec3, indices []uint32) {
	up := axes.UpAxis(a)
	across, sign := axes.Ground(a)
	r := float64(radius)

	const rings = 2 * capStacks
	for ring := range rings {
		center, latitude := r, ring+1-capStacks
		if ring >= capStacks {
			center, latitude = float64(height)-r, ring-capStacks
		}
		rise, spread := math.Sincos(math.Pi / 2 * float64(latitude) / capStacks)
		for slice := range sectors {
			sin, cos := math.Sincos(2 * math.Pi * float64(slice) / sectors)
			var p mgl32.Vec3
			p[0], p[across], p[up] = float32(r*spread*cos), sign*float32(r*spread*sin), float32(center+r*rise)
			positions = append(positions, p)
		}
	}
	const bottom, top = rings * sectors, rings*sectors + 1
	positions = append(positions, mgl32.Vec3{}, axes.Up(a).Mul(height))

	for this := range uint32(sectors) {
		next := (this + 1) % sectors
		indices = append(indices, bottom, next, this, top, bottom-sectors+this, bottom-sectors+next)
		for low := uint32(0); low < bottom-sectors; low += sectors {
			high := low + sectors
			indices = append(indices, low+this, low+next, high+next, low+this, high+next, high+this)
		}
	}
	return positions, indices
}
