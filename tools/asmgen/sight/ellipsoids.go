package main

// addOpacity first has an ellipsoid in each lane, and then for each that may hide some lines a line.

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"seeway/tools/asmgen/lanes"
)

const (
	fade            = 0.4
	ellipsoidsBytes = 12 * vectorBytes // A standin.Ellipsoids: three axes and a middle.
)

func (m machine) addOpacity() {
	l := m.beginLines("addOpacity", ", d *byte, groups []byte, opacity *byte")
	d, group, opacity := lanes.Pointer("d", "ellipsoidCaster"), slice("groups"), lanes.Pointer("opacity", "").At.Idx(l.group, 1)
	lanes.Repeat("ellipsoids", length("groups"), func() {
		left := l.outlines(d, group)
		build.Label("ellipsoid")
		lane := build.GP64()
		build.TZCNTL(left, lane.As32())
		spilled := func(first int) vec {
			return each(func(i int) lanes.Value { return m.Splat(rowOf(d, "spilled", first+i).Idx(lane, 4)) })
		}
		shape, center, skipFirst, skipEnd := spilled(0), spilled(3), m.Splat(d.Field("skipFirst")), m.Splat(d.Field("skipEnd"))
		l.eachGroup(func() {
			x, y, index := m.Sub(l.column("middle", 0), center[0]), m.Sub(l.column("middle", 1), center[1]), m.Load(l.column("index", 0))
			u, v := m.Mul(shape[0], x), m.Add(m.Mul(shape[1], x), m.Mul(shape[2], y))
			share := m.Min(m.Max(m.Mul(m.Sub(m.Float(1+fade), m.Add(m.Mul(u, u), m.Mul(v, v))), m.Float(0.5/fade)), m.Float(0)), m.Float(1))
			hides := m.Unless(m.Less(center[2], l.column("middle", 2)), m.Unless(m.LessInt(index, skipEnd), m.LessInt(index, skipFirst)))
			m.Store(opacity, m.Add(m.Keep(hides, share), opacity))
		})
		dropLowest(left)
		build.JNZ(operand.LabelRef("ellipsoid"))
		build.Label("next")
		advance(group, ellipsoidsBytes)
	})
	m.Return()
}

// outlines spills those of a group, and returns the bits of the ones that matter. With none, it goes to the label next.
func (l lines) outlines(d lanes.Struct, group operand.Mem) reg.GPVirtual {
	shift := l.splatVec(d.Field("shift"))
	at := l.along(each(func(axis int) lanes.Value { return l.Add(shift[axis], rowsAt(group.Offset(9 * vectorBytes))[axis]) }))
	part := func(axis int) vec {
		return each(func(i int) lanes.Value {
			return l.dotWith(l.projection("axes").Offset(12*axis), rowsAt(group.Offset(3*i*vectorBytes)))
		})
	}
	x, y := part(0), part(1)
	xx, xy, yy := l.dotVec(x, x), l.dotVec(x, y), l.dotVec(y, y)
	w := l.Add(l.Mul(at[2], l.Splat(l.projection("perspective"))), l.Float(1))
	side := func(side, axis int) lanes.Value {
		return l.Mul(w, l.Splat(l.Field("whole").Offset(side*rowBytes+4*axis)))
	}
	matters := l.Both(l.Less(l.Splat(d.Field("leastW")), w), l.Less(l.Add(side(1, 2), at[2]), l.Float(0)))
	for axis, square := range []lanes.Value{xx, yy} {
		gap := l.Max(l.Max(l.Sub(side(0, axis), at[axis]), l.Add(side(1, axis), at[axis])), l.Float(0))
		matters = l.LessIn(matters, l.Mul(gap, gap), l.Mul(square, l.Float(1+fade)))
	}
	bits := l.Bits(matters)
	build.TESTL(bits, bits)
	build.JZ(operand.LabelRef("next"))

	slope := l.Div(xy, xx)
	rest := l.Sub(yy, l.Mul(slope, xy))
	c := l.Div(l.Float(1), l.Sqrt(rest))
	for i, number := range (vec{l.Div(l.Float(1), l.Sqrt(xx)), l.negated(l.Mul(slope, c)), c}) {
		l.Store(rowOf(d, "spilled", i), l.Mul(number, w))
		l.Store(rowOf(d, "spilled", 3+i), l.Div(at[i], w))
	}
	bits = common(bits, l.Bits(l.Less(l.Mul(yy, l.Float(1e-6)), rest)), true)
	build.JZ(operand.LabelRef("next"))
	return bits
}
