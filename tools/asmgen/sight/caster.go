package main

// shadeLines first has a triangle in each lane, from two leaves. For each whose shadow may fall on the
// figure it then has a group in each lane, and for each group that the shadow touches a line.

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"seeway/tools/asmgen/lanes"
)

const edgePlanes, depthPlane, minRangePlane, shadowPlanes = 3, 3, 4, 5

// The rows that a caster spills.
const planeRows, volumeRow, cornerRows, depthRows, shallowRow = 0, 15, 16, 25, 28

type caster struct {
	lines
	c lanes.Struct
}

func (c caster) number(field string, i int) lanes.Value {
	return c.Splat(c.c.Field(field).Offset(4 * i))
}
func (c caster) spilled(row int) operand.Mem { return rowOf(c.c, "spilled", row) }
func (c caster) corner(k int) vec            { return rowsAt(c.spilled(cornerRows + 3*(k%3))) }
func (c caster) plane(k int) vec             { return rowsAt(c.spilled(planeRows + 3*k)) }

func (m machine) shadeLines() {
	l := m.beginLines("shadeLines", ", c *byte, refs, leaves []byte")
	c, alive := caster{l, lanes.Pointer("c", "caster")}, build.GP32()
	build.MOVL(l.Field("alive"), alive)
	eachPair(slice("refs"), length("refs"), slice("leaves").Base, leafRows*rowBytes, func(p pair) {
		left := common(p.used, c.cast(p), true)
		build.JZ(operand.LabelRef("next_pair"))
		build.Label("triangle")
		lane, shallow := build.GP64(), build.GP32()
		build.TZCNTL(left, lane.As32())
		build.MOVL(c.spilled(shallowRow).Idx(lane, 4), shallow)
		build.TESTL(shallow, shallow)
		build.JZ(operand.LabelRef("deep"))
		c.shade(lane, edgePlanes, alive)
		build.JMP(operand.LabelRef("shaded"))
		build.Label("deep")
		build.CMPL(c.c.Field("leastW"), operand.U8(0))
		build.JNZ(operand.LabelRef("with_min_range"))
		c.shade(lane, minRangePlane, alive)
		build.JMP(operand.LabelRef("shaded"))
		build.Label("with_min_range")
		c.shade(lane, shadowPlanes, alive)
		build.Label("shaded")
		build.TESTL(alive, alive)
		build.JZ(operand.LabelRef("done"))
		dropLowest(left)
		build.JNZ(operand.LabelRef("triangle"))
		build.Label("next_pair")
	})
	build.Label("done")
	build.MOVL(alive, l.Field("alive"))
	m.Return()
}

// dropLowest clears a register's lowest bit, and sets the flags.
func dropLowest(bits reg.GPVirtual) {
	less := build.GP32()
	build.MOVL(bits, less)
	build.DECL(less)
	build.ANDL(less, bits)
}

// cast spills the shadows of eight triangles, and returns the bits of those that may fall on the lines.
func (c caster) cast(p pair) reg.GPVirtual {
	size, perspective := c.Float(0), c.Splat(c.projection("perspective"))
	for k := range 3 {
		offset := each(func(axis int) lanes.Value { return c.Sub(p.row(3*k+axis), c.number("origin", axis)) })
		along := each(func(axis int) lanes.Value { return c.dotWith(c.c.Field("rows").Offset(12*axis), offset) })
		c.storeVec(c.corner(k), vec{along[0], along[1], c.MulAdd(along[2], perspective, c.number("firstW", 0))})
		c.Store(c.spilled(depthRows+k), c.Sub(along[2], c.Splat(c.projection("distance"))))
		size = c.Max(c.Max(c.Max(c.abs(along[0]), c.abs(along[1])), c.abs(along[2])), size)
	}
	slack := c.Add(c.Mul(size, c.Float(cornerSlack)), c.number("slack", 0))
	edges := [3]vec{c.cross(c.corner(1), c.corner(2))}
	signed := c.dotVec(edges[0], c.corner(0))
	sign, volume := c.sign(signed), c.abs(signed)
	for k := range edgePlanes {
		if k > 0 {
			edges[k] = c.cross(c.corner(k+1), c.corner(k+2))
		}
		c.storeVec(c.plane(k), each(func(axis int) lanes.Value { return c.Xor(edges[k][axis], sign) }))
	}
	c.Store(c.spilled(volumeRow), volume)
	var normal vec
	for axis := range 3 {
		parts := each(func(k int) lanes.Value { return c.Load(c.plane(k)[axis]) })
		normal[axis] = c.sum(func(k int) lanes.Value { return parts[k] })
		inRange, behind := c.negated(c.Mul(normal[axis], c.number("leastW", 0))), c.negated(c.dotVec(parts, rowsAt(c.spilled(depthRows))))
		if axis == 2 {
			inRange, behind = c.Add(inRange, volume), c.Sub(behind, c.Mul(volume, c.number("tie", 0)))
		}
		c.Store(c.plane(minRangePlane)[axis], inRange)
		c.Store(c.plane(depthPlane)[axis], behind)
	}
	length := c.Add(c.Add(c.abs(normal[0]), c.abs(normal[1])), c.Mul(c.abs(normal[2]), perspective))
	hits := c.Less(c.Mul(length, c.number("touching", 0)), volume)
	for k := range edgePlanes {
		a, b, plane := c.corner(k+1), c.corner(k+2), c.plane(k)
		reach := c.Add(c.Add(c.Add(c.abs(c.Sub(a[0], b[0])), c.abs(c.Sub(a[1], b[1]))), c.abs(plane[0])), c.abs(plane[1]))
		c.Store(plane[2], c.Add(c.Mul(reach, slack), plane[2]))
	}

	low := c.splatVec(c.Field("whole"))
	high := each(func(axis int) lanes.Value { return c.negated(c.Splat(c.Field("whole").Offset(rowBytes + 4*axis))) })
	w, depths := each(func(k int) lanes.Value { return c.Load(c.corner(k)[2]) }), rowsAt(c.spilled(depthRows))
	leastW := c.number("leastW", 0)
	inRange := c.Either(c.Less(leastW, c.Min(c.Min(w[0], w[1]), w[2])), c.Equal(leastW, c.Float(0)))
	inFront := c.Less(c.Max(c.Max(depths[0], depths[1]), depths[2]), c.Mul(c.Sub(low[2], c.number("tie", 0)), c.Max(c.Max(w[0], w[1]), w[2])))
	c.Store(c.spilled(shallowRow), c.Keep(c.Both(inRange, inFront), c.Int(1)))
	return c.Bits(c.Unless(hits, c.misses(minRangePlane, high[2], func(row int) lanes.Value { return c.Load(c.spilled(row)) }, func(_, axis int, slope lanes.Value) lanes.Value {
		side := build.YMM()
		build.VBLENDVPS(slope, low[axis], high[axis], side)
		return side
	})))
}

// misses is true where a box is wholly outside one of the first so many planes, whose numbers it reads by their rows.
// side returns the box's least along an axis where a plane's slope is negative, and else its most.
func (c caster) misses(planes int, deepest lanes.Value, number func(row int) lanes.Value, side func(plane, axis int, slope lanes.Value) lanes.Value) lanes.Mask {
	var least lanes.Value
	for k := range planes {
		most := number(planeRows + 3*k + 2)
		for axis := range 2 {
			slope := number(planeRows + 3*k + axis)
			most = c.MulAdd(slope, side(k, axis, slope), most)
		}
		if k == depthPlane {
			most = c.MulAdd(number(volumeRow), deepest, most)
		}
		if k == 0 {
			least = most
		} else {
			least = c.Min(least, most)
		}
	}
	return c.Less(least, c.Float(0))
}

// shade emits the loops for the triangle in a lane, with the first so many of its planes.
func (c caster) shade(lane reg.GPVirtual, planes int, alive reg.GPVirtual) {
	label := func(name string) string { return fmt.Sprint(name, planes) }
	var held [3 * edgePlanes]lanes.Value
	number := func(row int) lanes.Value {
		if row < len(held) && held[row] != nil {
			return held[row]
		}
		return c.Splat(c.spilled(row).Idx(lane, 4))
	}
	for row := range held {
		held[row] = number(row)
	}

	touched := build.GP32()
	build.MOVL(alive, touched)
	for first := 0; first < maxGroups; first += raysInPacket {
		if first > 0 {
			build.CMPQ(c.Field("groups"), operand.U8(first))
			build.JLE(operand.LabelRef(label("touched")))
		}
		along := func(axis int) operand.Mem { return c.Field("sides").Offset(4 * (maxGroups*axis + first)) }
		missed := c.Bits(c.misses(planes, along(2), number, func(plane, axis int, _ lanes.Value) lanes.Value {
			const sideBytes = 4 * 4 * maxGroups
			side := build.GP64()
			build.MOVL(c.spilled(planeRows+3*plane+axis).Idx(lane, 4), side.As32())
			build.SARL(operand.U8(31), side.As32())
			build.ANDL(operand.U32(sideBytes), side.As32())
			return along(axis).Idx(side, 1)
		}))
		build.SHLL(operand.U8(first), missed)
		build.NOTL(missed)
		build.ANDL(missed, touched)
	}
	build.Label(label("touched"))
	build.TESTL(touched, touched)
	build.JZ(operand.LabelRef("shaded"))

	build.Label(label("group"))
	bit := build.GP32()
	build.TZCNTL(touched, c.group.As32())
	build.SHLQ(operand.U8(5), c.group)
	build.MOVL(touched, bit)
	build.NEGL(bit)
	build.ANDL(touched, bit)
	var outside lanes.Value
	for k := range planes {
		x, y := number(3*k), number(3*k+1)
		value := c.MulAdd(y, c.column("start", 1), c.MulAdd(x, c.column("start", 0), number(3*k+2)))
		back := c.MulAdd(y, c.column("back", 1), c.Mul(x, c.column("back", 0)))
		if k == depthPlane {
			volume := number(volumeRow)
			value, back = c.MulAdd(volume, c.column("start", 2), value), c.MulAdd(volume, c.column("back", 2), back)
		}
		if k == 0 {
			outside = c.below(value, back)
		} else {
			outside = c.Or(outside, c.below(value, back))
		}
	}
	c.close(outside, alive, bit)
	dropLowest(touched)
	build.JNZ(operand.LabelRef(label("group")))
}
