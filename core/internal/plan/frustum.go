package plan

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"seeway/core/internal/bvh"
	"seeway/core/internal/scene"
)

const (
	pixelSlack = 1.0 / 64 // A rectangle grows by this, in pixels, for the rounding of directions.
	rangeSlack = 1e-4     // And a span of distances by this share.
	// A box that reaches behind the eye is cut off this far in front of it, as a share of its depth.
	clipDepth = 1e-9
)

// frustum is the space that a view sees.
type frustum struct {
	*View
	eye mgl64.Vec3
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
		View: v, eye: scene.Widen(v.Position), toImage: mgl64.Mat3FromRows(x, y, forward),
		sides: [4]mgl64.Vec3{forward.Add(x), forward.Sub(x), forward.Add(y), forward.Sub(y)},
	}
}

// touches is false only for boxes that are out of view.
func (f *frustum) touches(box bvh.Box) bool {
	low, high := scene.Widen(box.Min).Sub(f.eye), scene.Widen(box.Max).Sub(f.eye)
	for i := range f.sides {
		n := &f.sides[i]
		if max(n[0]*low[0], n[0]*high[0])+max(n[1]*low[1], n[1]*high[1])+max(n[2]*low[2], n[2]*high[2]) < 0 {
			return false
		}
	}
	near, far := f.distances(box)
	return near <= far
}

// distances bounds how far from the eye the part of a box that is in range can be.
func (f *frustum) distances(box bvh.Box) (near, far float32) {
	var least, most float64
	for axis := range 3 {
		low, high := float64(box.Min[axis])-f.eye[axis], float64(box.Max[axis])-f.eye[axis]
		gap, reach := max(low, -high, 0), max(-low, high)
		least, most = least+gap*gap, most+reach*reach
	}
	return max(f.MinRange, float32(math.Sqrt(least)*(1-rangeSlack))), min(f.MaxRange, float32(math.Sqrt(most)*(1+rangeSlack)))
}

// project returns the pixels whose centres can be on an instance.
func (f *frustum) project(p *scene.Placed) Rect {
	center := f.toImage.Mul3x1(p.Center.Sub(f.eye))
	span := f.toImage.Mul3(p.Span)
	var corners [8]mgl64.Vec3
	deepest := 0.0
	for i := range corners {
		signs := mgl64.Vec3{float64(i&1*2 - 1), float64(i&2 - 1), float64(i&4/2 - 1)}
		corners[i] = center.Add(span.Mul3x1(signs))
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
	for i, a := range corners {
		if a[2] >= clip {
			cover(a[0], a[1], a[2])
			continue
		}
		for edge := 1; edge < 8; edge *= 2 {
			if b := corners[i^edge]; b[2] >= clip {
				cut := a.Add(b.Sub(a).Mul((clip - a[2]) / (b[2] - a[2])))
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
