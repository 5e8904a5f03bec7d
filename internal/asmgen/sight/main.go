// Command sight writes the vector kernels of core/internal/cpu. Each follows the scalar function of
// the same name there, operation for operation, with one of four boxes or triangles in each lane.
package main

//go:generate go run .

import (
	"log"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"seeway/internal/asmgen/lanes"
)

const (
	exitSlack   = 1 + 2e-6
	cornerBytes = 3 * 16
	lessOrEqual = 2 // VCMPPS's predicate, which is false for NaN.
)

func main() {
	hitBoxes()
	hitTriangles()
	if err := lanes.WriteFile("../../../core/internal/cpu/kernel_amd64.s"); err != nil {
		log.Fatal(err)
	}
}

func hitBoxes() {
	k := begin("hitBoxes")
	enter, leave := k.splat("near", 0), k.splat("far", 0)
	for axis := range 3 {
		origin, inverse := k.splat("origin", axis), k.splat("inverse", axis)
		enter = maximum(enter, mul(sub(load(k.row("entry", axis)), origin), inverse))
		leave = minimum(leave, mul(sub(load(k.row("exit", axis)), origin), inverse))
	}
	slack := build.XMM()
	build.VBROADCASTSS(build.ConstData("exitSlackBits", operand.F32(exitSlack)), slack)
	k.end(atMost(enter, mul(leave, slack)), enter)
}

func hitTriangles() {
	k := begin("hitTriangles")
	rows := [3]operand.Mem{k.row("row", 0), k.row("row", 1), k.row("row", 2)}
	var x, y, z [3]reg.VecVirtual
	for c := range 3 {
		offset := func(axis int) reg.VecVirtual {
			return sub(load(rows[axis].Offset(c*cornerBytes)), k.splat("turnedOrigin", axis))
		}
		z[c] = offset(2)
		x[c] = sub(offset(0), mul(k.splat("shear", 0), z[c]))
		y[c] = sub(offset(1), mul(k.splat("shear", 1), z[c]))
	}
	edge := func(a, b int) reg.VecVirtual { return sub(mul(x[a], y[b]), mul(y[a], x[b])) }
	u, v, w := edge(1, 2), edge(2, 0), edge(0, 1)
	t := mul(div(add(add(mul(u, z[0]), mul(v, z[1])), mul(w, z[2])), add(add(u, v), w)), k.splat("shear", 2))

	// A NaN among u, v and w may get through here, but it makes t a NaN too.
	zero := build.XMM()
	build.VXORPS(zero, zero, zero)
	covers := either(atMost(zero, minimum(minimum(u, v), w)), atMost(maximum(maximum(u, v), w), zero))
	k.end(both(covers, both(atMost(k.splat("near", 0), t), atMost(t, k.splat("far", 0)))), t)
}

// kernel is the arguments of a function: the rows of a node or a leaf, and a ray.
type kernel struct {
	rows reg.Register
	ray  lanes.Struct
}

func begin(name string) kernel {
	build.TEXT(name+"AVX2", attr.NOSPLIT, "func(rows, r *byte) uint32")
	return kernel{build.Load(build.Param("rows"), build.GP64()), lanes.Pointer("r", "ray")}
}

// splat puts an element of one of the ray's fields in every lane.
func (k kernel) splat(field string, element int) reg.VecVirtual {
	v := build.XMM()
	build.VBROADCASTSS(k.ray.Field(field).Offset(4*element), v)
	return v
}

// row is the row whose byte offset is an element of one of the ray's fields.
func (k kernel) row(field string, element int) operand.Mem {
	offset := build.GP64()
	build.MOVL(k.ray.Field(field).Offset(4*element), offset.As32())
	return operand.Mem{Base: k.rows, Index: offset, Scale: 1}
}

// end needs no VZEROUPPER, since these registers have no upper halves.
func (k kernel) end(hits, distances reg.VecVirtual) {
	build.VMOVUPS(distances, k.ray.Field("distance"))
	bits := build.GP32()
	build.VMOVMSKPS(hits, bits)
	build.Store(bits, build.ReturnIndex(0))
	build.RET()
}
