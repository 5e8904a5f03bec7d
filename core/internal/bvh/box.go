package bvh

import "github.com/go-gl/mathgl/mgl32"

// Box is an axis-aligned box.
type Box struct{ Min, Max mgl32.Vec3 }

// huge stands in for infinity, which WGSL does not promise to keep.
const huge = 3e38

// NoBox holds nothing, and no ray hits it.
func NoBox() Box { return Box{mgl32.Vec3{huge, huge, huge}, mgl32.Vec3{-huge, -huge, -huge}} }

// Around returns the box around a ball.
func Around(center mgl32.Vec3, radius float32) Box {
	return Box{
		mgl32.Vec3{center[0] - radius, center[1] - radius, center[2] - radius},
		mgl32.Vec3{center[0] + radius, center[1] + radius, center[2] + radius},
	}
}

// Add grows the box to hold another.
func (b *Box) Add(other *Box) { b.grow(&other.Min, &other.Max) }

// AddPoint grows the box to hold a point.
func (b *Box) AddPoint(p *mgl32.Vec3) { b.grow(p, p) }

func (b *Box) grow(low, high *mgl32.Vec3) {
	b.Min[0], b.Min[1], b.Min[2] = min(b.Min[0], low[0]), min(b.Min[1], low[1]), min(b.Min[2], low[2])
	b.Max[0], b.Max[1], b.Max[2] = max(b.Max[0], high[0]), max(b.Max[1], high[1]), max(b.Max[2], high[2])
}

// Touches reports whether two boxes share a point.
func (b *Box) Touches(other *Box) bool {
	return b.Min[0] <= other.Max[0] && b.Max[0] >= other.Min[0] && b.Min[2] <= other.Max[2] && b.Max[2] >= other.Min[2] &&
		b.Min[1] <= other.Max[1] && b.Max[1] >= other.Min[1]
}

// SquaredGap is the square of the distance from a point to the box.
func (b *Box) SquaredGap(p *mgl32.Vec3) (square float32) {
	for axis, at := range p {
		gap := min(at-b.Min[axis], b.Max[axis]-at, 0)
		square += gap * gap
	}
	return square
}

// Center is the middle of the box.
func (b *Box) Center() mgl32.Vec3 {
	return mgl32.Vec3{(b.Min[0] + b.Max[0]) / 2, (b.Min[1] + b.Max[1]) / 2, (b.Min[2] + b.Max[2]) / 2}
}

// Half is the way from the middle of the box to its highest corner.
func (b *Box) Half() mgl32.Vec3 {
	return mgl32.Vec3{(b.Max[0] - b.Min[0]) / 2, (b.Max[1] - b.Min[1]) / 2, (b.Max[2] - b.Min[2]) / 2}
}

// area is half the surface, in proportion to the chance that a ray hits the box.
func (b *Box) area() float64 {
	return halfSurface(b.Max[0]-b.Min[0], b.Max[1]-b.Min[1], b.Max[2]-b.Min[2])
}

func halfSurface(x, y, z float32) float64 { return float64(x)*float64(y+z) + float64(y)*float64(z) }
