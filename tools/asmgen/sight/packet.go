package main

// The kernels with a ray in each lane.

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"seeway/tools/asmgen/lanes"
)

const (
	tinyDirection = 1e-25
	exitSlack     = 1 + 2e-6
	rounding      = 1.0 / (1 << 23)

	raysInPacket = 8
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
	m.storeUnit(r, each(func(axis int) lanes.Value { return m.Load(rowOf(r, "direction", axis)) }))
	m.Return()
}

func (m machine) storeUnit(r lanes.Struct, direction vec) {
	scale := m.Div(m.Float(1), m.Sqrt(m.roundedDot(direction, direction)))
	for axis, part := range direction {
		m.Store(rowOf(r, "direction", axis), m.Mul(part, scale))
	}
}

// The words of a plan.Spread.
const spreadToward, firstTurn, spreadAcross, turns, spreadAlong, firstRise, rises = 0, 3, 4, 7, 8, 11, 12

func (m machine) spreadRays() {
	build.TEXT("spreadRays"+m.Suffix(), attr.NOSPLIT, "func(spread, at, r *byte)")
	spread, at := lanes.Pointer("spread", "").At, lanes.Pointer("at", "").At
	number := func(word int) lanes.Value { return m.Splat(spread.Offset(4 * word)) }
	x := m.Mul(m.Add(number(firstTurn), m.Mul(number(turns), at)), m.Float(0.25))
	xx := m.Mul(x, x)
	series := func(terms ...float32) lanes.Value {
		sum := m.Float(terms[len(terms)-1])
		for i := len(terms) - 2; i >= 0; i-- {
			sum = m.Add(m.Mul(xx, sum), m.Float(terms[i]))
		}
		return sum
	}
	sin, cos := m.Mul(x, series(1, -1.0/6, 1.0/120, -1.0/5040)), series(1, -1.0/2, 1.0/24, -1.0/720, 1.0/40320)
	for range 2 {
		twice := m.Add(sin, sin)
		cos, sin = m.Sub(m.Float(1), m.Mul(twice, sin)), m.Mul(twice, cos)
	}
	rise := m.Add(number(firstRise), m.Mul(number(rises), at.Offset(vectorBytes)))
	level := m.Sqrt(m.Max(m.Sub(m.Float(1), m.Mul(rise, rise)), m.Float(0)))
	parts := vec{m.Mul(cos, level), m.Mul(sin, level), rise}
	m.storeUnit(lanes.Pointer("r", "rays"), each(func(axis int) lanes.Value {
		return m.roundedDot(parts, vec{number(spreadToward + axis), number(spreadAcross + axis), number(spreadAlong + axis)})
	}))
	m.Return()
}

func (m machine) transformRays()     { m.carry("transformRays", false) }
func (m machine) transformSegments() { m.carry("transformSegments", true) }

func (m machine) largest(v vec) lanes.Value {
	return m.Max(m.Max(m.abs(v[0]), m.abs(v[1])), m.abs(v[2]))
}

func (m machine) carry(name string, apart bool) {
	build.TEXT(name+m.Suffix(), attr.NOSPLIT, "func(s, r, p *byte)")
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
	slackAlong := func(axis int) lanes.Value { return m.Splat(s.Field("slack").Offset(4 * axis)) }
	if shared := slackAlong; apart {
		offset := m.largest(origin)
		own := m.Mul(m.Add(m.Max(m.largest(rowsAt(r.Field("offset"))), m.Splat(s.Field("size"))), m.Add(offset, offset)), m.Float(rounding))
		slackAlong = func(axis int) lanes.Value { return m.Mul(shared(axis), own) }
	}
	origin, direction = apply(origin), apply(direction)
	axisParallel := build.GP32()
	build.XORL(axisParallel, axisParallel)
	for axis, d := range direction {
		tiny := m.Less(m.abs(d), m.Float(tinyDirection))
		build.ORL(m.Bits(tiny), axisParallel)
		inverse[axis] = m.Div(m.Float(1), m.Select(tiny, m.Float(tinyDirection), d))
		slack := slackAlong(axis)
		m.Store(rowOf(p, "origins", axis), m.Add(origin[axis], slack))
		m.Store(rowOf(p, "origins", 3+axis), m.Sub(origin[axis], slack))
		m.Store(rowOf(p, "inverse", axis), inverse[axis])
	}
	build.MOVL(axisParallel, p.Field("axisParallel"))

	x, y, z := m.abs(direction[0]), m.abs(direction[1]), m.abs(direction[2])
	alongX, alongY := m.Both(m.Less(y, x), m.Less(z, x)), m.Less(z, y)
	permuted := func(v [3]lanes.Value, i int) lanes.Value {
		return m.Select(alongX, v[(i+1)%3], m.Select(alongY, v[(i+2)%3], v[i]))
	}
	along := permuted(inverse, 2)
	for i := range 3 {
		m.Store(rowOf(p, "axes", i), permuted([3]lanes.Value{m.Int(0), m.Int(rowBytes), m.Int(2 * rowBytes)}, i))
		m.Store(rowOf(p, "permutedOrigin", i), permuted(origin, i))
	}
	m.Store(rowOf(p, "shear", 2), along)
	for i := range 2 {
		m.Store(rowOf(p, "shear", i), m.Mul(permuted(direction, i), along))
	}
	slack := each(slackAlong)
	for i := range 2 {
		m.Store(rowOf(p, "slack", i), m.Add(permuted(slack, i), m.Mul(m.abs(rowOf(p, "shear", i)), permuted(slack, 2))))
	}
	m.Return()
}

func (m machine) hitBoxes() {
	build.TEXT("hitBoxes"+m.Suffix(), attr.NOSPLIT, "func(node, r, p *byte) uint32")
	node, r, p := lanes.Pointer("node", "").At, lanes.Pointer("r", "rays"), lanes.Pointer("p", "packet")
	var inverse [3]lanes.Value
	var backward [3]lanes.Mask
	for axis := range 3 {
		inverse[axis] = m.Load(rowOf(p, "inverse", axis))
		backward[axis] = m.LessInt(inverse[axis], m.Int(0))
	}
	misses := build.GP32()
	build.XORL(misses, misses)
	for child := range 4 {
		enter, leave := lanes.Value(r.Field("near")), lanes.Value(r.Field("far"))
		for axis := range 3 {
			distance := func(side int) lanes.Value {
				return m.Mul(m.Sub(m.Splat(node.Offset((3*side+axis)*rowBytes+4*child)), rowOf(p, "origins", 3*side+axis)), inverse[axis])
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
