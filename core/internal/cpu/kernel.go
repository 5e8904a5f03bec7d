package cpu

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/internal/vector"
)

// kernels is one instruction set's arithmetic on rays.
type kernels struct {
	normalize    func(*rays)
	aim          func(*space, *rays, *packet)
	hitBoxes     func(*bvh.Node, *rays, *packet) uint32
	hitTriangles func(leaf *bvh.Leaf, r *rays, p *packet, lane int) uint32
	hitBeam      func(*bvh.Node, *beam) mask
	siftNodes    func(s *sketch, nodes []bvh.Node, from, count int)
	markLeaves   func(*sketch, []bvh.Leaf)
}

var kernelsByPath = map[vector.Path]kernels{
	vector.Scalar: {normalizeScalar, aimScalar, hitBoxesScalar, hitTrianglesScalar, hitBeamScalar, siftNodesScalar, markLeavesScalar},
}

// The scalar kernels are the specification of the vector ones, which give the same bits.
// The conversions to float32 keep the compiler from fusing a multiplication with an addition.

const (
	// The shortest that a part of a direction counts as in box tests, so that its inverse is finite.
	tinyDirection = 1e-25
	// A ray leaves a box this much later than computed, so that rounding never loses a hit inside it
	// (Ize, "Robust BVH Ray Traversal", 2013).
	exitSlack = 1 + 2e-6
)

func normalizeScalar(r *rays) {
	for lane := range lanes {
		d := r.direction.at(lane)
		square := float32(d[0]*d[0]) + float32(d[1]*d[1]) + float32(d[2]*d[2])
		r.direction.set(lane, d.Mul(1/float32(math.Sqrt(float64(square)))))
	}
}

// transform serves sketches and beams too, which must round as the rays do.
func transform(m *mgl32.Mat3, v [3]float32) (to [3]float32) {
	for axis := range 3 {
		to[axis] = float32(m[axis]*v[0]) + float32(m[3+axis]*v[1]) + float32(m[6+axis]*v[2])
	}
	return to
}

// aimScalar carries rays into a space.
func aimScalar(s *space, r *rays, p *packet) {
	p.level = 0
	for lane := range lanes {
		origin, direction := transform(&s.inverse, s.shift.Add(r.offset.at(lane))), transform(&s.inverse, r.direction.at(lane))
		for axis, d := range direction {
			if abs(d) < tinyDirection {
				d, p.level = tinyDirection, p.level|1<<lane
			}
			p.origin[axis][lane], p.inverse[axis][lane] = origin[axis], 1/d
		}

		turn := [3]uint32{0, 1, 2}
		switch x, y, z := abs(direction[0]), abs(direction[1]), abs(direction[2]); {
		case x > y && x > z:
			turn = [3]uint32{1, 2, 0}
		case y > z:
			turn = [3]uint32{2, 0, 1}
		}
		for i, axis := range turn {
			p.axes[i][lane], p.turnedOrigin[i][lane] = axis*rowBytes, origin[axis]
		}
		along := p.inverse[turn[2]][lane]
		p.shear.set(lane, [3]float32{direction[turn[0]] * along, direction[turn[1]] * along, along})
	}
}

// hitBoxesScalar tests every ray against a node's boxes. It returns a mask in each byte, one for each box.
func hitBoxesScalar(node *bvh.Node, r *rays, p *packet) (hits uint32) {
	for lane := range lanes {
		if r.far[lane] < r.near[lane]/exitSlack/exitSlack {
			continue // It would hit nothing.
		}
		o, inverse := p.origin.at(lane), p.inverse.at(lane)
		planes := func(axis int) (first, last *[bvh.Width]float32) {
			side := math.Float32bits(inverse[axis]) >> 31
			return &node.Planes[side][axis], &node.Planes[1-side][axis]
		}
		x0, x1 := planes(0)
		y0, y1 := planes(1)
		z0, z1 := planes(2)
		for i := range bvh.Width {
			enter := max((x0[i]-o[0])*inverse[0], (y0[i]-o[1])*inverse[1], (z0[i]-o[2])*inverse[2], r.near[lane])
			leave := min((x1[i]-o[0])*inverse[0], (y1[i]-o[1])*inverse[1], (z1[i]-o[2])*inverse[2], r.far[lane])
			p.entry[i][lane] = enter
			if enter <= leave*exitSlack {
				hits |= 1 << (i*lanes + lane)
			}
		}
	}
	return hits
}

// hitBeamScalar returns a bit for each of a node's boxes that a beam touches.
func hitBeamScalar(node *bvh.Node, b *beam) (hits mask) {
	for i := range bvh.Width {
		enter, leave := float32(0), float32(1)
		for side := range 2 {
			for axis := range 3 {
				if t := (node.Planes[side][axis][i] - b.origin[axis]) * b.inverse[side][axis]; b.limit[side][axis] > 0 {
					enter = max(enter, t)
				} else {
					leave = min(leave, t)
				}
			}
		}
		if enter <= leave {
			hits |= 1 << i
		}
	}
	return hits
}

// hitTrianglesScalar tests one ray against a leaf, and returns a bit for each triangle that it hits.
//
// It shears space so that the ray is the z axis, and asks whether each triangle covers the origin of
// the plane (Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013). Triangles that
// share an edge compute the same two products for it, so no ray slips between.
func hitTrianglesScalar(leaf *bvh.Leaf, r *rays, p *packet, lane int) (hits uint32) {
	for i := range bvh.Width {
		x, y, z := shearTriangle(leaf, i, p, lane)
		u, v, w := edgeAreas(&x, &y)
		if covers := (u >= 0 && v >= 0 && w >= 0) || (u <= 0 && v <= 0 && w <= 0); !covers {
			continue
		}
		// A ray that passes by in the triangle's own plane has areas that are all rounding, and may agree in sign.
		if max(min(x[0], x[1], x[2]), min(y[0], y[1], y[2])) > 0 || min(max(x[0], x[1], x[2]), max(y[0], y[1], y[2])) < 0 {
			continue
		}
		// A triangle that is seen edge-on gives 0 / 0, which is in no range.
		t := (float32(u*z[0]) + float32(v*z[1]) + float32(w*z[2])) / (u + v + w) * p.shear[2][lane]
		if t >= r.near[lane] && t <= r.far[lane] {
			p.distance[i] = t
			hits |= 1 << i
		}
	}
	return hits
}

// shearTriangle returns its corners in the space where a ray is the z axis.
func shearTriangle(leaf *bvh.Leaf, triangle int, p *packet, lane int) (x, y, z [3]float32) {
	kx, ky, kz := p.axes[0][lane]/rowBytes, p.axes[1][lane]/rowBytes, p.axes[2][lane]/rowBytes
	for c := range 3 {
		z[c] = leaf[c][kz][triangle] - p.turnedOrigin[2][lane]
		x[c] = leaf[c][kx][triangle] - p.turnedOrigin[0][lane] - float32(p.shear[0][lane]*z[c])
		y[c] = leaf[c][ky][triangle] - p.turnedOrigin[1][lane] - float32(p.shear[1][lane]*z[c])
	}
	return x, y, z
}

// edgeAreas returns the area that the ray makes with the edge across from each corner.
func edgeAreas(x, y *[3]float32) (u, v, w float32) {
	return float32(x[1]*y[2]) - float32(y[1]*x[2]), float32(x[2]*y[0]) - float32(y[2]*x[0]), float32(x[0]*y[1]) - float32(y[0]*x[1])
}
