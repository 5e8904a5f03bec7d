package main

// The kernels with a ray in each lane.

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"seeway/internal/asmgen/lanes"
)

const (
	tinyDirection = 1e-25
	exitSlack     = 1 + 2e-6

	raysInPacket = 8
	rowBytes     = 4 * 4 // Of a node or a leaf.
)

type machine struct{ lanes.Machine }

// rowOf is one axis of a field that has a vector for each ray.
func rowOf(s lanes.Struct, field string, axis int) operand.Mem {
	return s.Field(field).Offset(4 * raysInPacket * axis)
}

func (m machine) abs(v lanes.Value) lanes.Value { return m.And(v, m.Int(math.MaxInt32)) }

func (m machine) normalize() {
	build.TEXT("normalize"+m.Suffix(), attr.NOSPLIT, "func(r *byte)")
	r := lanes.Pointer("r", "rays")
	x, y, z := m.Load(rowOf(r, "direction", 0)), m.Load(rowOf(r, "direction", 1)), m.Load(rowOf(r, "direction", 2))
	scale := m.Div(m.Float(1), m.Sqrt(m.Add(m.Add(m.Mul(x, x), m.Mul(y, y)), m.Mul(z, z))))
	for axis, part := range []lanes.Value{x, y, z} {
		m.Store(rowOf(r, "direction", axis), m.Mul(part, scale))
	}
	m.Return()
}

func (m machine) aim() {
	build.TEXT("aim"+m.Suffix(), attr.NOSPLIT, "func(s, r, p *byte)")
	s, r, p := lanes.Pointer("s", "space"), lanes.Pointer("r", "rays"), lanes.Pointer("p", "packet")
	apply := func(v [3]lanes.Value) (to [3]lanes.Value) {
		for axis := range 3 {
			term := func(i int) lanes.Value { return m.Mul(m.Splat(s.Field("inverse").Offset(4*(3*i+axis))), v[i]) }
			to[axis] = m.Add(m.Add(term(0), term(1)), term(2))
		}
		return to
	}
	var origin, direction, inverse [3]lanes.Value
	for axis := range 3 {
		origin[axis] = m.Add(m.Splat(s.Field("shift").Offset(4*axis)), rowOf(r, "offset", axis))
		direction[axis] = rowOf(r, "direction", axis)
	}
	origin, direction = apply(origin), apply(direction)
	level := build.GP32()
	build.XORL(level, level)
	for axis, d := range direction {
		tiny := m.Less(m.abs(d), m.Float(tinyDirection))
		build.ORL(m.Bits(tiny), level)
		inverse[axis] = m.Div(m.Float(1), m.Select(tiny, m.Float(tinyDirection), d))
		m.Store(rowOf(p, "origin", axis), origin[axis])
		m.Store(rowOf(p, "inverse", axis), inverse[axis])
	}
	build.MOVL(level, p.Field("level"))

	x, y, z := m.abs(direction[0]), m.abs(direction[1]), m.abs(direction[2])
	alongX, alongY := m.Both(m.Less(y, x), m.Less(z, x)), m.Less(z, y)
	turned := func(v [3]lanes.Value, i int) lanes.Value {
		return m.Select(alongX, v[(i+1)%3], m.Select(alongY, v[(i+2)%3], v[i]))
	}
	along := turned(inverse, 2)
	for i := range 3 {
		m.Store(rowOf(p, "axes", i), turned([3]lanes.Value{m.Int(0), m.Int(rowBytes), m.Int(2 * rowBytes)}, i))
		m.Store(rowOf(p, "turnedOrigin", i), turned(origin, i))
	}
	m.Store(rowOf(p, "shear", 0), m.Mul(turned(direction, 0), along))
	m.Store(rowOf(p, "shear", 1), m.Mul(turned(direction, 1), along))
	m.Store(rowOf(p, "shear", 2), along)
	m.Return()
}

func (m machine) hitBoxes() {
	build.TEXT("hitBoxes"+m.Suffix(), attr.NOSPLIT, "func(node, r, p *byte) uint32")
	node, r, p := lanes.Pointer("node", "").At, lanes.Pointer("r", "rays"), lanes.Pointer("p", "packet")
	var origin, inverse [3]lanes.Value
	var backward [3]lanes.Mask
	for axis := range 3 {
		origin[axis], inverse[axis] = m.Load(rowOf(p, "origin", axis)), m.Load(rowOf(p, "inverse", axis))
		backward[axis] = m.LessInt(inverse[axis], m.Int(0))
	}
	misses := build.GP32()
	build.XORL(misses, misses)
	for child := range 4 {
		enter, leave := lanes.Value(r.Field("near")), lanes.Value(r.Field("far"))
		for axis := range 3 {
			distance := func(side int) lanes.Value {
				return m.Mul(m.Sub(m.Splat(node.Offset((3*side+axis)*rowBytes+4*child)), origin[axis]), inverse[axis])
			}
			low, high := distance(0), distance(1)
			enter, leave = m.Max(m.Select(backward[axis], high, low), enter), m.Min(m.Select(backward[axis], low, high), leave)
		}
		m.Store(rowOf(p, "entry", child), enter)
		missed := m.Bits(m.Less(m.Mul(leave, m.Float(exitSlack)), enter))
		build.SHLL(operand.U8(raysInPacket*child), missed)
		build.ORL(missed, misses)
	}
	build.NOTL(misses)
	build.Store(misses, build.ReturnIndex(0))
	m.Return()
}
