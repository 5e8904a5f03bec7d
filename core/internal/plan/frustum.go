package plan

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
)

const (
	pixelSlack = 1.0 / 64 // A rectangle grows by this, in pixels, for the rounding of directions.
	// A box that reaches behind the eye is cut off this far in front of it, as a share of its depth.
	clipDepth = 1e-9
)

// frustum is the space that a pixel grid sees.
type frustum struct {
	eye
	// toImage takes an offset from the eye to (x, y, depth). The image is where x and y are within
	// ±depth, and y runs down.
	toImage mgl64.Mat3
	sides   [4]mgl64.Vec3 // Normals that point inward.
}

func newFrustum(v *View) frustum {
	right, up, forward := scene.Widen(v.Right), scene.Widen(v.Up), scene.Widen(v.Forward)
	x := right.Mul(1 / (right.LenSqr() * float64(v.Width)))
	y := up.Mul(-1 / (up.LenSqr() * float64(v.Height)))
	return frustum{
		eye: newEye(v), toImage: mgl64.Mat3FromRows(x, y, forward),
		sides: [4]mgl64.Vec3{forward.Add(x), forward.Sub(x), forward.Add(y), forward.Sub(y)},
	}
}

// touches is false only for boxes that are out of view.
func (f *frustum) touches(box bvh.Box) bool {
	low, high := f.offsets(&box)
	for i := range f.sides {
		if !reaches(&f.sides[i], &low, &high) {
			return false
		}
	}
	return f.inRange(&box)
}

// project returns the pixels whose centres can be within bounds.
func (f *frustum) project(bounds *scene.Bounds) Rect {
	corners := bounds.Corners(f.position, &f.toImage)
	deepest := 0.0
	for i := range corners {
		deepest = max(deepest, corners[i][2])
	}
	if deepest == 0 {
		return Rect{}
	}

	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	cover := func(x, y, depth float64) {
		x, y = x/depth, y/depth
		left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
	}
	clip := clipDepth * deepest
	for i := range corners {
		a := &corners[i]
		if a[2] >= clip {
			cover(a[0], a[1], a[2])
			continue
		}
		for edge := 1; edge < 8; edge *= 2 {
			if b := corners[i^edge]; b[2] >= clip {
				cut := a.Add(b.Sub(*a).Mul((clip - a[2]) / (b[2] - a[2])))
				cover(cut[0], cut[1], clip)
			}
		}
	}

	var r Rect
	r.Left, r.Right = pixelsBetween(left, right, f.Width)
	r.Top, r.Bottom = pixelsBetween(top, bottom, f.Height)
	return r
}

// pixelsBetween returns the pixels whose centres lie from low to high, where the image spans ±1.
func pixelsBetween(low, high float64, pixels uint32) (first, end uint32) {
	n := float64(pixels)
	clamp := func(x float64) uint32 { return uint32(min(max(x, 0), n)) }
	return clamp(math.Ceil((low+1)*n/2 - 0.5 - pixelSlack)), clamp(math.Floor((high+1)*n/2 + 0.5 + pixelSlack))
}
