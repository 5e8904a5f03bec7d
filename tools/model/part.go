package model

import "github.com/go-gl/mathgl/mgl32"

// Part is what one mesh and its instances take. Its slices may be those of other parts.
type Part struct {
	Positions    []mgl32.Vec3
	Indices      []uint32     // Three to a triangle.
	UVs          []mgl32.Vec2 // They repeat.
	Mask         []uint8      // Row by row; 0 is a hole and 255 is not.
	MaskWidth    int
	Transparency float32
	Copies       []mgl32.Mat3x4 // A transform for each instance. With none, it stands once, as it is.
}

var asItIs = []mgl32.Mat3x4{{1, 0, 0, 0, 1, 0, 0, 0, 1}}

// Places gives the transform of each instance, of which there is at least one.
func (p *Part) Places() []mgl32.Mat3x4 {
	if len(p.Copies) == 0 {
		return asItIs
	}
	return p.Copies
}

// Placed is where a transform puts a point.
func Placed(place mgl32.Mat3x4, p mgl32.Vec3) mgl32.Vec3 { return place.Mul4x1(p.Vec4(1)) }

// Winding is the order of a triangle's corners that keeps its front under a transform, which may mirror.
func Winding(place mgl32.Mat3x4) [3]int {
	if mgl32.Mat3(place[:9]).Det() < 0 {
		return [3]int{0, 2, 1}
	}
	return [3]int{0, 1, 2}
}

// Box gives the corners of the box around a part's triangles, before any transform.
func (p *Part) Box() (corners [8]mgl32.Vec3) {
	var ends [2]mgl32.Vec3
	for i, index := range p.Indices {
		if i == 0 {
			ends[0], ends[1] = p.Positions[index], p.Positions[index]
		}
		for axis, x := range p.Positions[index] {
			ends[0][axis], ends[1][axis] = min(ends[0][axis], x), max(ends[1][axis], x)
		}
	}
	for i := range corners {
		corners[i] = mgl32.Vec3{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}
	}
	return corners
}

// Bounds is the box around the boxes of all the instances of some parts. It is zero if there are none.
func Bounds(parts []Part) (low, high mgl32.Vec3) {
	for i := range parts {
		box := parts[i].Box()
		if i == 0 {
			low = Placed(parts[0].Places()[0], box[0])
			high = low
		}
		for _, place := range parts[i].Places() {
			for _, corner := range box {
				for axis, x := range Placed(place, corner) {
					low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
				}
			}
		}
	}
	return low, high
}
