package cpu

// The rays from an eye or a lamp to a target all lie in a narrow shaft: the hull of their source and the
// target's box (Haines and Wallace, "Shaft Culling for Efficient Ray-Cast Radiosity", 1991).

import (
	"math"

	"seeway/core/internal/bvh"
)

// A beam's end grows by this share of its numbers, which covers the rounding of a ray, and by enough
// that their inverses are finite.
const beamSlack, leastBeam = 1e-5, 1e-20

// hull is a shaft in the world, measured from the tracer's eye: a box that starts at from ± spread, and
// gains way ± growth as t goes from 0 to end.
type hull struct {
	from, spread, way, growth vec
	end                       float32
}

// hullToPoint is from a point to a box, which is given by its middle and half its diagonal.
func hullToPoint(middle, half, point vec) hull {
	return hull{from: point, way: middle.minus(point), growth: half, end: 1}
}

func hullToSun(middle, half, toSun vec) hull {
	return hull{from: middle, spread: half, way: toSun, end: math.MaxFloat32}
}

// beam is a hull in the space of one tree. Each plane of another box bounds the t at which the two overlap.
type beam struct {
	// These go by the other box's least and most planes, which meet the beam's most and least.
	origin  [2]vec4
	inverse [2]vec4 // Of how fast the beam's plane moves.
	limit   [2]vec4 // Infinity where the plane bounds t from below, and else its negative.

	start, spread vec4 // The box at 0: its middle, and half its diagonal.
	way, growth   vec4 // What those gain as t gains 1.
	end           float32
}

// vec4 is a vector of three, in a kernel's vector of four.
type vec4 [4]float32

// transformBeamScalar carries a hull into a space.
func transformBeamScalar(b *beam, s *space, h *hull) {
	from, spread, growth := h.from.plus(vecOf(&s.shift)), h.spread, h.growth
	spread, growth = spread.plus(rounded(h.from.abs().plus(spread), beamSlack)), growth.plus(rounded(h.way.abs().plus(growth), beamSlack))
	b.end = h.end
	for axis := range 3 {
		row := rowOf(&s.inverse, axis)
		b.start[axis], b.spread[axis] = roundedDot(row, from), roundedDot(row.abs(), spread)+(s.slack[axis]+s.slack[axis])
		b.way[axis], b.growth[axis] = roundedDot(row, h.way), roundedDot(row.abs(), growth)
		for side, outward := range [2]float32{1, -1} {
			speed := b.way[axis] + float32(outward*b.growth[axis])
			if abs(speed) <= leastBeam {
				speed = leastBeam * outward
			}
			b.origin[side][axis], b.inverse[side][axis] = b.start[axis]+float32(outward*b.spread[axis]), 1/speed
			b.limit[side][axis] = float32(math.Copysign(math.Inf(1), float64(speed*outward)))
		}
	}
}

// rounded keeps the compiler from fusing a product with the sum that follows it.
func rounded(v vec, times float32) vec {
	return vec{float32(v.x * times), float32(v.y * times), float32(v.z * times)}
}

func roundedDot(a, b vec) float32 { return float32(a.x*b.x) + float32(a.y*b.y) + float32(a.z*b.z) }

// hitBeamScalar returns a bit for each of a node's boxes that a beam touches.
func hitBeamScalar(node *bvh.Node, b *beam) (hits mask) {
	for i := range bvh.Width {
		enter, leave := float32(0), b.end
		for side := range 2 {
			for axis := range 3 {
				if t := (node.Planes[side][axis][i] - b.origin[side][axis]) * b.inverse[side][axis]; b.limit[side][axis] > 0 {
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

// mayHit is false if the whole beam is well to one side of the plane of each of a leaf's triangles.
// That drops most of the slopes and slanted walls whose boxes it touches.
func (b *beam) mayHit(leaf *bvh.Leaf) bool {
	if b.end != 1 {
		return true
	}
	for i := range bvh.Width {
		var corner, u, v [3]float32
		var sizeU, sizeV, distance float32
		for axis := range 3 {
			first := leaf[0][axis][i]
			corner[axis], u[axis], v[axis] = first-b.start[axis], leaf[1][axis][i]-first, leaf[2][axis][i]-first
			sizeU, sizeV, distance = sizeU+abs(u[axis]), sizeV+abs(v[axis]), distance+abs(corner[axis])+abs(b.way[axis])+b.growth[axis]
		}
		normal := [3]float32{u[1]*v[2] - u[2]*v[1], u[2]*v[0] - u[0]*v[2], u[0]*v[1] - u[1]*v[0]}
		sizes := [3]float32{abs(normal[0]), abs(normal[1]), abs(normal[2])}
		// How far the plane is along its normal from the start, and from the middle of the end.
		fromStart := dot(&normal, corner[0], corner[1], corner[2])
		fromEnd := fromStart - dot(&normal, b.way[0], b.way[1], b.way[2])
		slack := beamSlack*sizeU*sizeV*(distance+sizeU+sizeV) + 4*dot(&sizes, b.spread[0], b.spread[1], b.spread[2]) + leastBeam
		reach := dot(&sizes, b.growth[0], b.growth[1], b.growth[2])
		if apart := abs(fromStart) > slack && abs(fromEnd) > reach+slack && (fromStart < 0) == (fromEnd < 0); !apart {
			return true
		}
	}
	return false
}
