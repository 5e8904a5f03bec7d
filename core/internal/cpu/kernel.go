package cpu

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/internal/vector"
)

// kernels is one instruction set's arithmetic.
type kernels struct {
	rayKernels
	lineKernels
	windowKernels
}

type rayKernels struct {
	normalize     func(*rays)
	transformRays func(*space, *rays, *packet)
	hitBoxes      func(*bvh.Node, *rays, *packet) uint32
	// The second widens the triangles by the packet's slack.
	hitTriangles, hitWidened func(leaf *bvh.Leaf, r *rays, p *packet, lane int) uint32

	transformBeam   func(*beam, *space, *hull)
	hitBeam         func(*bvh.Node, *beam) mask
	sweepNodes      func(*sweep, []bvh.Node)
	cullNodes       func(s *raster, nodes []bvh.Node, from, count int)
	rasterizeLeaves func(*raster, []bvh.Leaf)

	spreadRays   func(spread *plan.Spread, at *[2]row, r *rays)
	streamNodes  func(s *stream, nodes []bvh.Node, count int)
	streamLeaves func(*stream, []bvh.Leaf)

	// For rays that each start at a point of their own, and are stopped by widened triangles.
	transformSegments func(*space, *rays, *packet)
	streamApart       func(s *stream, nodes []bvh.Node, count int)
	streamWidened     func(*stream, []bvh.Leaf)
}

var kernelsByPath = vector.Kernels[kernels]{vector.Scalar: {
	rayKernels{
		normalizeScalar, transformRaysScalar, hitBoxesScalar, hitTrianglesScalar, hitWidenedScalar,
		transformBeamScalar, hitBeamScalar, sweepNodesScalar, cullNodesScalar, rasterizeLeavesScalar, spreadRaysScalar, streamNodesScalar, streamLeavesScalar,
		transformSegmentsScalar, streamApartScalar, streamWidenedScalar,
	},
	lineKernels{
		cullLinesScalar, projectLinesScalar, boundLinesScalar, clipLinesScalar, shadeLinesScalar, resolveLinesScalar, addOpacityScalar,
		fadeLinesScalar, lightLinesScalar, sumLinesScalar, rankLinesScalar, rescoreLinesScalar,
	},
	windowKernels{boundShadowsScalar, cutShadowsScalar, openBandsScalar},
}}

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
		d := r.direction.At(lane)
		square := float32(d[0]*d[0]) + float32(d[1]*d[1]) + float32(d[2]*d[2])
		r.direction.Set(lane, d.Mul(1/float32(math.Sqrt(float64(square)))))
	}
}

// transform serves rasters and beams too, which must round as the rays do.
func transform(m *mgl32.Mat3, v [3]float32) (to [3]float32) {
	for axis := range 3 {
		to[axis] = float32(m[axis]*v[0]) + float32(m[3+axis]*v[1]) + float32(m[6+axis]*v[2])
	}
	return to
}

// transformRaysScalar carries rays into a space.
func transformRaysScalar(s *space, r *rays, p *packet) { s.carry(r, p, false) }

// transformSegmentsScalar gives each ray a slack of its own, which is that of slackAt times the space's.
func transformSegmentsScalar(s *space, r *rays, p *packet) { s.carry(r, p, true) }

func (s *space) carry(r *rays, p *packet, apart bool) {
	p.axisParallel = 0
	for lane := range lanes {
		slack := s.slack
		if from := r.offset.At(lane); apart {
			offset := vecOf(&from).plus(vecOf(&s.shift)).largest()
			slack = rounded(vecOf(&slack), float32((max(vecOf(&from).largest(), s.size)+(offset+offset))*plan.Rounding)).array()
		}
		origin, direction := transform(&s.inverse, s.shift.Add(r.offset.At(lane))), transform(&s.inverse, r.direction.At(lane))
		for axis, d := range direction {
			if abs(d) < tinyDirection {
				d = tinyDirection
				p.axisParallel |= 1 << lane
			}
			p.origins[0][axis][lane], p.origins[1][axis][lane], p.inverse[axis][lane] = origin[axis]+slack[axis], origin[axis]-slack[axis], 1/d
		}

		permutation := [3]uint32{0, 1, 2}
		switch x, y, z := abs(direction[0]), abs(direction[1]), abs(direction[2]); {
		case x > y && x > z:
			permutation = [3]uint32{1, 2, 0}
		case y > z:
			permutation = [3]uint32{2, 0, 1}
		}
		for i, axis := range permutation {
			p.axes[i][lane] = axis * rowBytes
			p.permutedOrigin[i][lane] = origin[axis]
		}
		along := p.inverse[permutation[2]][lane]
		p.shear.Set(lane, [3]float32{direction[permutation[0]] * along, direction[permutation[1]] * along, along})
		for i := range p.slack {
			p.slack[i][lane] = slack[permutation[i]] + float32(abs(p.shear[i][lane])*slack[permutation[2]])
		}
	}
}

// hitBoxesScalar tests every ray against a node's boxes. It returns a mask in each byte, one for each box.
func hitBoxesScalar(node *bvh.Node, r *rays, p *packet) (hits uint32) {
	for lane := range lanes {
		if r.far[lane] < r.near[lane]/exitSlack/exitSlack {
			continue // It would hit nothing.
		}
		for i := range bvh.Width {
			enter, leave := intersectBox(node, i, r, p, lane)
			p.entry[i][lane] = enter
			if enter <= leave*exitSlack {
				hits |= 1 << (i*lanes + lane)
			}
		}
	}
	return hits
}

// intersectBox returns where a ray enters and leaves one of a node's boxes, within its range.
func intersectBox(node *bvh.Node, i int, r *rays, p *packet, lane int) (enter, leave float32) {
	enter, leave = r.near[lane], r.far[lane]
	for axis := range 3 {
		inverse := p.inverse[axis][lane]
		first := math.Float32bits(inverse) >> 31
		enter = max(enter, (node.Planes[first][axis][i]-p.origins[first][axis][lane])*inverse)
		leave = min(leave, (node.Planes[1-first][axis][i]-p.origins[1-first][axis][lane])*inverse)
	}
	return enter, leave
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

// A corner may be off by this share of its distance from the ray's origin, besides the packet's slack.
const cornerSlack = 2 * plan.Rounding

// hitWidenedScalar is hitTrianglesScalar, but a ray also hits what it passes within the slack of.
func hitWidenedScalar(leaf *bvh.Leaf, r *rays, p *packet, lane int) (hits uint32) {
	for i := range bvh.Width {
		x, y, z := shearTriangle(leaf, i, p, lane)
		around := true
		var size, slack [2]float32
		for axis, at := range [2]*[3]float32{&x, &y} {
			low, high := min(at[0], at[1], at[2]), max(at[0], at[1], at[2])
			size[axis] = high - low
			slack[axis] = float32((abs(float32(p.shear[axis][lane]*z[0]))+size[axis])*cornerSlack) + p.slack[axis][lane]
			around = around && low-slack[axis] <= 0 && high+slack[axis] >= 0
		}
		u, v, w := edgeAreas(&x, &y)
		tolerance := float32(slack[0]*size[1]) + float32(slack[1]*size[0])
		if covers := min(u, v, w)+tolerance >= 0 || max(u, v, w) <= tolerance; !covers || !around {
			continue
		}
		// Beside a triangle that is seen nearly edge-on, its plane is far from it. NaN stays NaN.
		depth := (float32(u*z[0]) + float32(v*z[1]) + float32(w*z[2])) / (u + v + w)
		if t := min(max(depth, min(z[0], z[1], z[2])), max(z[0], z[1], z[2])) * p.shear[2][lane]; t >= r.near[lane] && t <= r.far[lane] {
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
		z[c] = leaf[c][kz][triangle] - p.permutedOrigin[2][lane]
		x[c] = leaf[c][kx][triangle] - p.permutedOrigin[0][lane] - float32(p.shear[0][lane]*z[c])
		y[c] = leaf[c][ky][triangle] - p.permutedOrigin[1][lane] - float32(p.shear[1][lane]*z[c])
	}
	return x, y, z
}

// edgeAreas returns the area that the ray makes with the edge across from each corner.
func edgeAreas(x, y *[3]float32) (u, v, w float32) {
	return float32(x[1]*y[2]) - float32(y[1]*x[2]), float32(x[2]*y[0]) - float32(y[2]*x[0]), float32(x[0]*y[1]) - float32(y[0]*x[1])
}
