package cpu

import (
	"seeway/core/internal/bvh"
	"seeway/internal/vector"
)

// kernels is one instruction set's box and triangle tests.
type kernels struct {
	hitBoxes     func(*bvh.Node, *ray) uint32
	hitTriangles func(*bvh.Leaf, *ray) uint32
}

var kernelsByPath = map[vector.Path]kernels{vector.Scalar: {hitBoxesScalar, hitTrianglesScalar}}

// The scalar kernels are the specification of the vector ones, which give the same bits. Each tests one
// ray against four things, returns a bit for each that it hits, and leaves the distances in the ray.
// The conversions to float32 keep the compiler from fusing a multiplication with an addition.

// A ray leaves a box this much later than computed, so that rounding never loses a hit inside it
// (Ize, "Robust BVH Ray Traversal", 2013).
const exitSlack = 1 + 2e-6

func hitBoxesScalar(node *bvh.Node, r *ray) (hits uint32) {
	plane := func(offset uint32) *[bvh.Width]float32 { return &node.Planes[offset/rowBytes/3][offset/rowBytes%3] }
	x0, y0, z0 := plane(r.entry[0]), plane(r.entry[1]), plane(r.entry[2])
	x1, y1, z1 := plane(r.exit[0]), plane(r.exit[1]), plane(r.exit[2])
	o, inverse := &r.origin, &r.inverse
	for i := range bvh.Width {
		enter := max((x0[i]-o[0])*inverse[0], (y0[i]-o[1])*inverse[1], (z0[i]-o[2])*inverse[2], r.near)
		leave := min((x1[i]-o[0])*inverse[0], (y1[i]-o[1])*inverse[1], (z1[i]-o[2])*inverse[2], r.far)
		r.distance[i] = enter
		if enter <= leave*exitSlack {
			hits |= 1 << i
		}
	}
	return hits
}

// hitTrianglesScalar shears space so that the ray is the z axis, and asks whether each triangle
// covers the origin of the plane (Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection",
// 2013). Triangles that share an edge compute the same two products for it, so none slips between.
func hitTrianglesScalar(leaf *bvh.Leaf, r *ray) (hits uint32) {
	kx, ky, kz := r.row[0]/rowBytes, r.row[1]/rowBytes, r.row[2]/rowBytes
	for i := range bvh.Width {
		var x, y, z [3]float32
		for c := range 3 {
			z[c] = leaf[c][kz][i] - r.turnedOrigin[2]
			x[c] = leaf[c][kx][i] - r.turnedOrigin[0] - float32(r.shear[0]*z[c])
			y[c] = leaf[c][ky][i] - r.turnedOrigin[1] - float32(r.shear[1]*z[c])
		}
		u := float32(x[1]*y[2]) - float32(y[1]*x[2])
		v := float32(x[2]*y[0]) - float32(y[2]*x[0])
		w := float32(x[0]*y[1]) - float32(y[0]*x[1])
		if covers := (u >= 0 && v >= 0 && w >= 0) || (u <= 0 && v <= 0 && w <= 0); !covers {
			continue
		}
		// A triangle that is seen edge-on gives 0 / 0, which is in no range.
		t := (float32(u*z[0]) + float32(v*z[1]) + float32(w*z[2])) / (u + v + w) * r.shear[2]
		if t >= r.near && t <= r.far {
			r.distance[i] = t
			hits |= 1 << i
		}
	}
	return hits
}
