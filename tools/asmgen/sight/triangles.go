package main

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"seeway/tools/asmgen/lanes"
)

const cornerSlack = 2 * rounding

type three = [3]reg.VecVirtual

func least(v three) reg.VecVirtual { return minimum(minimum(v[0], v[1]), v[2]) }
func most(v three) reg.VecVirtual  { return maximum(maximum(v[0], v[1]), v[2]) }

// sheared is the triangles of a leaf, or of two, in the space where each leaf's ray is the z axis.
type sheared struct {
	x, y, z three
	// ofRay reads a number of the ray, by its struct ("rays" or "packet"), its field and its row there.
	ofRay func(owner, field string, row int) reg.VecVirtual
}

// shear takes a reader of a corner's row along one of the permuted axes.
func shear(ofRay func(owner, field string, row int) reg.VecVirtual, row func(corner, axis int) reg.VecVirtual) sheared {
	s := sheared{ofRay: ofRay}
	for _, axis := range []int{2, 0, 1} {
		origin, to := ofRay("packet", "permutedOrigin", axis), []*three{&s.x, &s.y, &s.z}[axis]
		for c := range 3 {
			to[c] = sub(row(c, axis), origin)
		}
		if axis < 2 {
			by := ofRay("packet", "shear", axis)
			for c := range 3 {
				to[c] = sub(to[c], mul(by, s.z[c]))
			}
		}
	}
	return s
}

func (s *sheared) areas() three {
	edge := func(a, b int) reg.VecVirtual { return sub(mul(s.x[a], s.y[b]), mul(s.y[a], s.x[b])) }
	return three{edge(1, 2), edge(2, 0), edge(0, 1)}
}

func (s *sheared) depth(areas three) reg.VecVirtual {
	return div(add(add(mul(areas[0], s.z[0]), mul(areas[1], s.z[1])), mul(areas[2], s.z[2])), add(add(areas[0], areas[1]), areas[2]))
}

// inRange returns the distance at a depth, and the mask of those among covers that are within the ray's range.
func (s *sheared) inRange(depth, covers reg.VecVirtual) (t, hits reg.VecVirtual) {
	t = mul(depth, s.ofRay("packet", "shear", 2))
	return t, both(covers, both(atMost(s.ofRay("rays", "near", 0), t), atMost(t, s.ofRay("rays", "far", 0))))
}

// hit returns the distances, and the mask of the hits. A NaN among the areas may pass for covering,
// but it makes the distance a NaN too.
func (s *sheared) hit() (t, hits reg.VecVirtual) {
	zero := zeroLike(s.x[0])
	around := both(atMost(maximum(least(s.x), least(s.y)), zero), atMost(zero, minimum(most(s.x), most(s.y))))
	areas := s.areas()
	return s.inRange(s.depth(areas), both(either(atMost(zero, least(areas)), atMost(most(areas), zero)), around))
}

// oneLeaf emits a kernel with one of a leaf's four triangles in each lane. It needs no VZEROUPPER,
// since its registers have no upper halves.
func oneLeaf(name string, test func(*sheared) (t, hits reg.VecVirtual)) {
	build.TEXT(name, attr.NOSPLIT, "func(leaf, r, p *byte, lane int) uint32")
	leaf, lane := lanes.Pointer("leaf", "").At, integer("lane")
	owners := map[string]lanes.Struct{"rays": lanes.Pointer("r", "rays"), "packet": lanes.Pointer("p", "packet")}
	var rows [3]operand.Mem
	for axis := range 3 {
		offset := build.GP64()
		build.MOVL(rowOf(owners["packet"], "axes", axis).Idx(lane, 4), offset.As32())
		rows[axis] = leaf.Idx(offset, 1)
	}
	s := shear(
		func(owner, field string, row int) reg.VecVirtual {
			return splat(rowOf(owners[owner], field, row).Idx(lane, 4))
		},
		func(corner, axis int) reg.VecVirtual { return load(rows[axis].Offset(corner * 3 * rowBytes)) })
	t, hits := test(&s)
	build.VMOVUPS(t, owners["packet"].Field("distance"))
	build.Store(bitsOf(hits), build.ReturnIndex(0))
	build.RET()
}

func hitTriangles() { oneLeaf("hitTrianglesVector", (*sheared).hit) }

func (m machine) hitWidened() { oneLeaf("hitWidenedVector", m.widened) }

// widened is hit for triangles that are widened by their ray's slack.
func (m machine) widened(s *sheared) (t, hits reg.VecVirtual) {
	var size, slack, within [2]reg.VecVirtual
	areas := s.areas()
	for axis, at := range []three{s.x, s.y} {
		low, high := least(at), most(at)
		size[axis] = sub(high, low)
		reach := both(mul(s.ofRay("packet", "shear", axis), s.z[0]), like(low, m.Int(math.MaxInt32)))
		slack[axis] = add(mul(add(reach, size[axis]), like(low, m.Float(cornerSlack))), s.ofRay("packet", "slack", axis))
		within[axis] = minimum(sub(slack[axis], low), add(high, slack[axis]))
		if axis > 0 {
			within[0] = minimum(within[0], within[1])
		}
	}
	tolerance := add(mul(slack[0], size[1]), mul(slack[1], size[0]))
	zero := zeroLike(tolerance)
	covers := both(either(atMost(zero, add(least(areas), tolerance)), atMost(most(areas), tolerance)), atMost(zero, within[0]))
	// Where either operand is NaN, these give their second.
	return s.inRange(minimum(most(s.z), maximum(least(s.z), s.depth(areas))), covers)
}
