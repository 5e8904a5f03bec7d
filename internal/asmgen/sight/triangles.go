package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"seeway/internal/asmgen/lanes"
)

// hitTriangles has one of a leaf's four triangles in each lane. It needs no VZEROUPPER, since its
// registers have no upper halves.
func hitTriangles() {
	build.TEXT("hitTrianglesAVX2", attr.NOSPLIT, "func(leaf, r, p *byte, lane int) uint32")
	leaf, r, p := lanes.Pointer("leaf", "").At, lanes.Pointer("r", "rays"), lanes.Pointer("p", "packet")
	lane := build.Load(build.Param("lane"), build.GP64())
	ofRay := func(s lanes.Struct, field string, axis int) reg.VecVirtual {
		return splat(rowOf(s, field, axis).Idx(lane, 4))
	}

	var rows [3]operand.Mem
	var origin, x, y, z [3]reg.VecVirtual
	for axis := range 3 {
		offset := build.GP64()
		build.MOVL(rowOf(p, "axes", axis).Idx(lane, 4), offset.As32())
		rows[axis], origin[axis] = leaf.Idx(offset, 1), ofRay(p, "turnedOrigin", axis)
	}
	shearX, shearY := ofRay(p, "shear", 0), ofRay(p, "shear", 1)
	for c := range 3 {
		offset := func(axis int) reg.VecVirtual { return sub(load(rows[axis].Offset(c*3*rowBytes)), origin[axis]) }
		z[c] = offset(2)
		x[c] = sub(offset(0), mul(shearX, z[c]))
		y[c] = sub(offset(1), mul(shearY, z[c]))
	}
	least := func(v [3]reg.VecVirtual) reg.VecVirtual { return minimum(minimum(v[0], v[1]), v[2]) }
	most := func(v [3]reg.VecVirtual) reg.VecVirtual { return maximum(maximum(v[0], v[1]), v[2]) }
	low, high := maximum(least(x), least(y)), minimum(most(x), most(y))
	edge := func(a, b int) reg.VecVirtual { return sub(mul(x[a], y[b]), mul(y[a], x[b])) }
	u, v, w := edge(1, 2), edge(2, 0), edge(0, 1)
	t := mul(div(add(add(mul(u, z[0]), mul(v, z[1])), mul(w, z[2])), add(add(u, v), w)), ofRay(p, "shear", 2))

	// A NaN among u, v and w may get through here, but it makes t a NaN too.
	zero := build.XMM()
	build.VXORPS(zero, zero, zero)
	areas := [3]reg.VecVirtual{u, v, w}
	covers := both(either(atMost(zero, least(areas)), atMost(most(areas), zero)), both(atMost(low, zero), atMost(zero, high)))
	build.VMOVUPS(t, p.Field("distance"))
	hits := build.GP32()
	build.VMOVMSKPS(both(covers, both(atMost(ofRay(r, "near", 0), t), atMost(t, ofRay(r, "far", 0)))), hits)
	build.Store(hits, build.ReturnIndex(0))
	build.RET()
}
