package main

// The kernels with a line in each lane.

import (
	"log"
	"math"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"seeway/tools/asmgen/lanes"
)

// The constants of packages standin and cpu that shape the code.
const (
	maxGroups          = 32
	columnBytes        = (maxGroups + 1) * vectorBytes
	groupBytes         = 9 * vectorBytes // A standin.Lines: its start, its end and its area.
	lineBits           = 32
	middleBit          = 16
	leastTransmittance = 1.0 / 1024
	coverWeight        = 4
)

// lines is a cpu.lines, and one of its groups.
type lines struct {
	machine
	lanes.Struct
	group reg.GPVirtual // In bytes.
}

func (m machine) beginLines(name, parameters string, results ...string) lines {
	build.TEXT(name+m.Suffix(), attr.NOSPLIT, "func(l *byte"+parameters+")"+strings.Join(results, ""))
	return lines{m, lanes.Pointer("l", "lines"), build.GP64()}
}

// column is the group's part of a column, or of one of an array of them.
func (l lines) column(field string, i int) operand.Mem {
	return l.Field(field).Offset(i*columnBytes).Idx(l.group, 1)
}

func (l lines) projection(field string) operand.Mem {
	return l.Inner("projection", "projection").Field(field)
}

// eachGroup emits a loop over the groups, of which there is at least one.
func (l lines) eachGroup(body func()) {
	count := build.GP64()
	build.MOVQ(l.Field("groups"), count)
	build.XORQ(l.group, l.group)
	lanes.Repeat("group", count, func() {
		body()
		build.ADDQ(operand.U8(vectorBytes), l.group)
	})
}

// splatRegister puts a 32-bit register into every lane.
func splatRegister(from reg.Register) lanes.Value {
	low, all := build.XMM(), build.YMM()
	build.VMOVD(from, low)
	build.VPBROADCASTD(low, all)
	return all
}

func parameter(name string) operand.Mem {
	resolved, err := build.Param(name).Resolve()
	if err != nil {
		log.Fatal(err)
	}
	return resolved.Addr
}

// laneNumbers is 0 to 7, which is how all eight lanes are packed.
func laneNumbers() lanes.Value { return newPacker(operand.U32(0xff)).order }

func (m machine) cullLines() {
	l := m.beginLines("cullLines", ", groups []byte, first int, weight float32")
	group, first, keepAll := slice("groups"), build.GP32(), build.GP32()
	build.IMUL3Q(operand.U8(4), l.Field("count"), l.group)
	build.MOVL(integer("first").(reg.GPVirtual).As32(), first)
	build.MOVBLZX(l.Field("keepAll"), keepAll)
	index, weight := m.AddInt(splatRegister(first), laneNumbers()), m.Splat(parameter("weight"))
	center, toSource := m.splatVec(l.projection("center")), m.splatVec(l.projection("toSource"))
	source := each(func(axis int) lanes.Value { return m.Add(center[axis], toSource[axis]) })
	lanes.Repeat("group", length("groups"), func() {
		start := each(func(axis int) lanes.Value { return m.Load(rowsAt(group)[axis]) })
		end := each(func(axis int) lanes.Value { return m.Load(rowsAt(group.Offset(3 * vectorBytes))[axis]) })
		way := each(func(axis int) lanes.Value {
			return m.MulAdd(m.Add(start[axis], end[axis]), m.Float(-0.5), source[axis])
		})
		facing := m.dotVec(way, rowsAt(group.Offset(6*vectorBytes)))
		kept := m.Bits(m.Less(m.Float(0), facing))
		build.ORL(keepAll, kept)
		p := newPacker(kept)
		for axis := range 3 {
			p.store(l.column("start", axis), start[axis])
			p.store(l.column("back", axis), end[axis])
		}
		p.store(l.column("size", 0), facing)
		p.store(l.column("index", 0), index)
		m.Store(l.column("weight", 0), weight)
		build.LEAQ(operand.Mem{Base: l.group, Index: p.count, Scale: 4}, l.group)
		m.Store(index, m.AddInt(index, m.Int(raysInPacket)))
		advance(group, groupBytes)
	})
	build.SHRQ(operand.U8(2), l.group)
	build.MOVQ(l.group, l.Field("count"))
	m.Return()
}

// along returns a vector's parts along the projection's axes.
func (l lines) along(v vec) vec {
	return each(func(axis int) lanes.Value { return l.dotWith(l.projection("axes").Offset(12*axis), v) })
}

func (m machine) projectLines() {
	l := m.beginLines("projectLines", "")
	build.IMUL3Q(operand.U8(4), l.Field("count"), l.group)
	for axis := range 3 {
		for _, field := range []string{"start", "back"} {
			m.Store(l.column(field, axis), m.Splat(l.column(field, axis).Offset(-4)))
		}
	}
	for _, field := range []string{"size", "weight", "index"} {
		m.Store(l.column(field, 0), m.Int(0))
	}
	center, perspective := m.splatVec(l.projection("center")), m.Splat(l.projection("perspective"))
	l.eachGroup(func() {
		var ends [2]vec
		for i, field := range []string{"start", "back"} {
			along := l.along(each(func(axis int) lanes.Value { return m.Sub(l.column(field, axis), center[axis]) }))
			scale := m.Div(m.Float(1), m.MulAdd(along[2], perspective, m.Float(1)))
			ends[i] = each(func(axis int) lanes.Value { return m.Mul(along[axis], scale) })
		}
		for axis := range 3 {
			back := m.Mul(m.Sub(ends[0][axis], ends[1][axis]), m.Float(1.0/lineBits))
			m.Store(l.column("start", axis), m.MulAdd(back, m.Float(0.5), ends[0][axis]))
			m.Store(l.column("back", axis), back)
		}
	})
	m.Return()
}

// ahead is where a group's lines are along an axis after some steps.
func (l lines) ahead(axis int, steps float32) lanes.Value {
	return l.Sub(l.column("start", axis), l.Mul(l.column("back", axis), l.Float(steps)))
}

// foldEach returns the lanes of each of eight vectors folded by an operation, in the vectors' order.
func (m machine) foldEach(v [8]lanes.Value, operation func(a, b lanes.Value) lanes.Value) lanes.Value {
	fold := func(low, high func(...operand.Op), a, b lanes.Value) lanes.Value {
		x, y := a.(reg.VecVirtual), b.(reg.VecVirtual)
		return operation(binary(low)(x, y), binary(high)(x, y))
	}
	var halves [2]lanes.Value
	for i := range halves {
		four := v[4*i:]
		halves[i] = fold(build.VUNPCKLPD, build.VUNPCKHPD,
			fold(build.VUNPCKLPS, build.VUNPCKHPS, four[0], four[1]), fold(build.VUNPCKLPS, build.VUNPCKHPS, four[2], four[3]))
	}
	lower, upper := build.YMM(), build.YMM()
	build.VPERM2F128(operand.U8(0x20), halves[1], halves[0], lower)
	build.VPERM2F128(operand.U8(0x31), halves[1], halves[0], upper)
	return operation(lower, upper)
}

func (m machine) negated(v lanes.Value) lanes.Value { return m.Xor(v, m.Int(math.MinInt32)) }

func (m machine) boundLines() {
	l := m.beginLines("boundLines", "")
	end := build.GP64()
	build.IMUL3Q(operand.U8(4), l.Field("count"), end)
	whole, allOpen := m.Load(m.Float(math.MaxFloat32)), m.Splat(l.Field("allOpen"))
	l.eachGroup(func() {
		var sides [8]lanes.Value
		for axis := range 3 {
			start, end := l.column("start", axis), l.ahead(axis, lineBits)
			sides[axis], sides[4+axis] = m.Min(end, start), m.negated(m.Max(end, start))
		}
		sides[3], sides[7] = sides[2], sides[6]
		box := m.foldEach(sides, m.Min)
		m.Store(l.column("boxes", 0), box)
		m.Store(whole, m.Min(whole, box))
		m.Store(l.column("open", 0), allOpen)
	})
	m.Store(l.Field("open").Idx(end, 1), m.Int(0))
	m.Store(l.Field("whole"), whole)

	// Those of eight groups at a time become rows.
	boxes, row := l.Cursor(), l.Cursor()
	count := build.GP64()
	build.MOVQ(l.Field("groups"), count)
	build.Label("rows")
	for side := range 2 {
		columns := m.Columns(func(lane int) operand.Mem { return boxes.Field("boxes").Offset(lane*vectorBytes + side*rowBytes) })
		for axis, v := range columns[:3] {
			if side == 1 {
				v = m.negated(v)
			}
			m.Store(row.Field("sides").Offset(4*maxGroups*(4*(1-side)+axis)), v)
		}
	}
	advance(boxes.At, raysInPacket*vectorBytes)
	advance(row.At, vectorBytes)
	build.SUBQ(operand.U8(raysInPacket), count)
	build.JG(operand.LabelRef("rows"))
	m.Return()
}

// below is the scalar function of that name. A conversion that overflows shifts every bit out.
func (m machine) below(value, back lanes.Value) lanes.Value {
	beyond, turned := build.YMM(), build.YMM()
	build.VPSLLVD(toInt(m.Max(m.Div(value, back), m.Float(0))), m.Load(m.Int(-1)), beyond)
	build.VPSRAD(operand.U8(31), back, turned)
	return m.Xor(beyond, turned)
}

// close keeps some of the group's bits. If none are left, it clears a bit of alive, which it takes as a mask.
func (l lines) close(kept lanes.Value, alive, bit reg.GPVirtual) {
	open, dead := l.And(kept, l.column("open", 0)), build.GP32()
	l.Store(l.column("open", 0), open)
	build.MOVL(alive, dead)
	build.XORL(bit, dead)
	build.VPTEST(open, open)
	build.CMOVLEQ(dead, alive)
}

func (m machine) clipLines() {
	l := m.beginLines("clipLines", ", v *byte")
	v, alive, bit := lanes.Pointer("v", "viewLimits"), build.GP32(), build.GP32()
	number := func(field string, i int) lanes.Value { return m.Splat(v.Field(field).Offset(4 * i)) }
	margin := func(at vec) lanes.Value {
		along := func(axis string) lanes.Value {
			return m.Add(m.Add(m.Mul(number(axis, 0), at[0]), m.Mul(number(axis, 1), at[1])), number(axis, 2))
		}
		flat := vec{at[0], at[1], m.Splat(l.projection("distance"))}
		length := m.Sqrt(m.dotVec(flat, flat))
		across := m.Add(m.Sub(m.Mul(along("ahead"), number("halfFov", 1)), m.Mul(m.abs(along("aside")), number("halfFov", 0))), number("slackAcross", 0))
		upward := m.Add(m.Sub(m.Mul(length, number("halfFov", 3)), m.abs(along("above"))), number("slackUpward", 0))
		outward := m.Sub(m.Mul(m.Sub(m.Float(1), m.Mul(at[2], m.Splat(l.projection("perspective")))), number("maxRange", 0)), length)
		return m.Min(m.Min(across, upward), outward)
	}
	build.MOVL(l.Field("alive"), alive)
	build.MOVL(operand.U32(1), bit)
	l.eachGroup(func() {
		first := margin(each(func(axis int) lanes.Value { return m.Load(l.column("start", axis)) }))
		last := margin(each(func(axis int) lanes.Value { return l.ahead(axis, lineBits) }))
		l.close(m.Xor(m.below(first, m.Mul(m.Sub(first, last), m.Float(1.0/lineBits))), m.Int(-1)), alive, bit)
		build.ADDL(bit, bit)
	})
	build.MOVL(alive, l.Field("alive"))
	m.Return()
}

// countBits adds neighbouring fields of twice the width at each step.
func (m machine) countBits(v lanes.Value) lanes.Value {
	v = m.SubInt(v, m.And(m.ShiftRight(v, 1), m.Int(0x55555555)))
	v = m.AddInt(m.And(v, m.Int(0x33333333)), m.And(m.ShiftRight(v, 2), m.Int(0x33333333)))
	v = m.And(m.AddInt(v, m.ShiftRight(v, 4)), m.Int(0x0f0f0f0f))
	v = m.AddInt(v, m.ShiftRight(v, 8))
	count := build.YMM()
	build.VCVTDQ2PS(m.And(m.AddInt(v, m.ShiftRight(v, 16)), m.Int(0x3f)), count)
	return count
}

func (m machine) resolveLines() {
	l := m.beginLines("resolveLines", "")
	zero, one := m.Load(m.Float(0)), m.Load(m.Float(1))
	l.eachGroup(func() {
		middle := each(func(axis int) lanes.Value { return l.ahead(axis, middleBit+1) })
		m.storeVec(each(func(axis int) lanes.Value { return l.column("middle", axis) }), middle)
		flat := vec{middle[0], middle[1], m.Splat(l.projection("distance"))}
		nearness := m.Div(m.Sub(one, m.Mul(middle[2], m.Splat(l.projection("perspective")))), m.Sqrt(m.dotVec(flat, flat)))
		m.Store(l.column("size", 0), m.Mul(m.Mul(nearness, l.column("size", 0)), m.Mul(nearness, nearness)))
		m.Store(l.column("shown", 0), m.Mul(m.countBits(m.Load(l.column("open", 0))), m.Float(1.0/lineBits)))
		for _, field := range []string{"opacity", "covered", "light"} {
			m.Store(l.column(field, 0), zero)
		}
		m.Store(l.column("transmittance", 0), one)
	})
	m.Return()
}

// clear is what an opacity leaves.
func (l lines) clear(field string) lanes.Value {
	return l.Sub(l.Float(1), l.Min(l.column(field, 0), l.Float(1)))
}

// wayToLines runs from a position to the middle of each of a group's lines.
func (m machine) wayToLines(group operand.Mem, position vec) vec {
	return each(func(axis int) lanes.Value {
		return m.Sub(m.Mul(m.Add(rowsAt(group)[axis], rowsAt(group.Offset(3 * vectorBytes))[axis]), m.Float(0.5)), position[axis])
	})
}

func (m machine) lightLines() {
	l := m.beginLines("lightLines", ", groups []byte, lamp, light *byte")
	group, lamp, light := slice("groups"), lanes.Pointer("lamp", "lamp"), lanes.Pointer("light", "").At.Idx(l.group, 1)
	position := m.splatVec(lamp.Field("position"))
	l.eachGroup(func() {
		way := m.wayToLines(group, position)
		distance := m.Sqrt(m.dotVec(way, way))
		dark := m.Either(m.EqualInt(l.column("open", 0), m.Int(0)), m.Less(m.dotWith(lamp.Field("direction"), way), m.Mul(distance, m.Splat(lamp.Field("cone")))))
		unshadowed := m.Mul(m.Max(m.Sub(m.Float(1), m.Mul(distance, m.Splat(lamp.Field("fade")))), m.Float(0)), m.Splat(lamp.Field("intensity")))
		m.Store(light, m.Add(m.Select(dark, m.Float(0), m.Mul(m.Mul(unshadowed, l.column("transmittance", 0)), l.clear("opacity"))), light))
		advance(group, groupBytes)
	})
	m.Return()
}

// sumEach emits a loop that adds up some terms of each group, into totals.
func (l lines) sumEach(count int, terms func(add func(sum int, term lanes.Value))) {
	sums := make([]lanes.Value, count)
	for i := range sums {
		sums[i] = l.Load(l.Float(0))
	}
	l.eachGroup(func() { terms(func(sum int, term lanes.Value) { l.Store(sums[sum], l.Add(sums[sum], term)) }) })
	for first := 0; first < count; first += raysInPacket {
		var eight [raysInPacket]lanes.Value
		for i := range eight {
			eight[i] = sums[min(first+i, count-1)]
		}
		l.Store(l.Field("totals").Offset(4*first), l.foldEach(eight, l.Add))
	}
	l.Return()
}

func (m machine) sumLines() {
	const whole, seen, passed, light, size, facing, visible, shows, x, y, sums = 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
	l := m.beginLines("sumLines", "")
	count := func(v lanes.Value) lanes.Value { return m.Keep(m.Less(m.Float(0), v), m.Float(1)) }
	l.sumEach(sums, func(add func(int, lanes.Value)) {
		own, shown := m.Mul(l.clear("covered"), l.column("size", 0)), m.Mul(l.clear("opacity"), l.column("shown", 0))
		weighted, mass := m.Mul(own, l.column("weight", 0)), m.Mul(own, shown)
		add(facing, count(own))
		add(visible, count(mass))
		add(whole, weighted)
		weighted = m.Mul(weighted, shown)
		add(seen, weighted)
		add(passed, m.Mul(weighted, l.column("transmittance", 0)))
		add(light, m.Mul(weighted, l.column("light", 0)))
		add(size, m.Mul(mass, l.column("transmittance", 0)))
		add(shows, mass)
		add(x, m.Mul(mass, l.column("middle", 0)))
		add(y, m.Mul(mass, l.column("middle", 1)))
		m.Store(l.column("size", 0), mass)
		m.Store(l.column("shown", 0), shown)
		m.Store(l.column("score", 0), m.Mul(m.Mul(m.Mul(m.Mul(shown, shown), shown), m.Add(l.column("transmittance", 0), m.Float(leastTransmittance))), mass))
	})
}

func (m machine) remoteness(x, y lanes.Value, from vec) lanes.Value {
	x, y = m.Sub(x, from[0]), m.Sub(y, from[1])
	return m.Mul(m.MulAdd(y, y, m.Mul(x, x)), from[2])
}

// The rows of the best lines.
const bestScore, bestLine, bestX, bestY = 0, 1, 2, 3

func (m machine) rankLines() {
	l := m.beginLines("rankLines", ", near *byte", "uint32")
	near, group := l.splatVec(lanes.Pointer("near", "spot").Field("x")), m.Load(m.Float(0))
	best := [...]lanes.Value{m.Load(m.Float(0)), m.Load(m.Float(0)), m.Load(m.Float(0)), m.Load(m.Float(0))}
	covered := m.Load(m.Float(0))
	l.eachGroup(func() {
		x, y := m.Load(l.column("middle", 0)), m.Load(l.column("middle", 1))
		remoteness := m.remoteness(x, y, near)
		m.Store(covered, m.Max(m.Keep(m.Less(m.Max(remoteness, l.column("shown", 0)), m.Float(1)), l.column("weight", 0)), covered))
		score := m.Div(l.column("score", 0), m.Add(remoteness, m.Float(1)))
		better := m.Less(best[bestScore], score)
		for i, own := range [...]lanes.Value{bestScore: score, bestLine: group, bestX: x, bestY: y} {
			m.Store(best[i], m.Select(better, own, best[i]))
		}
		m.Store(group, m.Add(group, m.Float(1)))
	})
	for i, row := range best {
		m.Store(rowOf(l.Struct, "best", i), row)
	}
	build.Store(m.Bits(m.Less(m.Float(0), covered)), build.ReturnIndex(0))
	m.Return()
}

// rescoreLines takes one line at a time, where the others take a group.
func (m machine) rescoreLines() {
	l := m.beginLines("rescoreLines", ", within *byte")
	best := vec{m.Load(rowOf(l.Struct, "best", bestX)), m.Load(rowOf(l.Struct, "best", bestY)), m.Splat(lanes.Pointer("within", "spot").Field("sharpness"))}
	body, cover, count := m.Load(m.Float(0)), m.Load(m.Float(0)), build.GP64()
	build.MOVQ(l.Field("count"), count)
	build.XORQ(l.group, l.group)
	lanes.Repeat("line", count, func() {
		nearness := m.Max(m.Sub(m.Float(1), m.remoteness(m.Splat(l.column("middle", 0)), m.Splat(l.column("middle", 1)), best)), m.Float(0))
		nearness = m.Mul(nearness, nearness)
		hidden := m.Min(m.Mul(m.Sub(m.Float(1), m.Splat(l.column("shown", 0))), m.Float(coverWeight)), m.Float(1))
		m.Store(body, m.Add(body, m.Mul(nearness, m.Splat(l.column("size", 0)))))
		m.Store(cover, m.Add(cover, m.Mul(nearness, hidden)))
		build.ADDQ(operand.U8(4), l.group)
	})
	score := rowOf(l.Struct, "best", bestScore)
	m.Store(score, m.Mul(m.Div(body, m.Add(m.Mul(cover, m.Float(coverWeight)), m.Float(1))), score))
	m.Return()
}
