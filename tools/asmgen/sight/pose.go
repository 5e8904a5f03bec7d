package main

// The kernels of package standin, with a line or an ellipsoid in each lane.

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"seeway/tools/asmgen/lanes"
)

func (m machine) pose() {
	build.TEXT("poseVector", attr.NOSPLIT, "func(p *byte, to, from, pose []byte)")
	p, pose, joints := lanes.Pointer("p", "Poser"), slice("pose"), length("pose")
	to, rest := lanes.Struct{Type: "Lines", At: slice("to")}, lanes.Struct{Type: "RestLines", At: slice("from")}
	from := rest.Inner("Lines", "Lines")
	column := func(matrix, i int) vec { return rowsAt(p.Field("matrices").Offset((12*matrix + 3*i) * vectorBytes)) }
	for i := range 4 { // It stays so at rest.
		m.storeVec(column(1, i), m.splatVec(p.Field("Transform").Offset(12*i)))
	}
	x, y, z, origin := column(1, 0), column(1, 1), column(1, 2), column(1, 3)
	combine := func(x, y, z, by vec, axis int) lanes.Value { return m.dotVec(vec{x[axis], y[axis], z[axis]}, by) }

	lanes.Repeat("group", length("to"), func() {
		build.TESTQ(joints, joints)
		build.JZ(operand.LabelRef("blended"))
		m.blendJoints(p.Field("matrices"), rest, pose)
		for i := range 4 {
			blend := each(func(axis int) lanes.Value { return m.Load(column(0, i)[axis]) })
			for axis := range 3 {
				number := func(k int) lanes.Value { return m.Splat(p.Field("Transform").Offset(4 * (3*k + axis))) }
				moved := m.dotVec(each(number), blend)
				if i == 3 {
					moved = m.Add(moved, number(3))
				}
				m.Store(column(1, i)[axis], moved)
			}
		}
		build.Label("blended")
		low, high := rowsAt(p.Field("low")), rowsAt(p.Field("high"))
		for axis := range 3 {
			start := m.Add(combine(x, y, z, rowsAt(from.Field("Start")), axis), origin[axis])
			end := m.Add(combine(x, y, z, rowsAt(from.Field("End")), axis), origin[axis])
			m.Store(rowOf(to, "Start", axis), start)
			m.Store(rowOf(to, "End", axis), end)
			m.Store(low[axis], m.Min(m.Min(start, end), low[axis]))
			m.Store(high[axis], m.Max(m.Max(start, end), high[axis]))
		}
		yz, zx, xy := m.cross(y, z), m.cross(z, x), m.cross(x, y)
		mirrored := m.sign(m.dotVec(yz, x))
		for axis := range 3 {
			m.Store(rowOf(to, "Area", axis), m.Xor(combine(yz, zx, xy, rowsAt(from.Field("Area")), axis), mirrored))
		}
		to.Next()
		rest.Next()
	})
	m.Return()
}

// blendJoints writes twelve rows, four at a time.
func (m machine) blendJoints(to operand.Mem, rest lanes.Struct, pose operand.Mem) {
	for first := 0; first < 12; first += 4 {
		var sums [4]lanes.Value
		for k := range 4 {
			columns := m.Columns(func(lane int) operand.Mem {
				joint := build.GP64()
				build.IMUL3L(operand.U32(transformBytes), rowOf(rest, "joints", k).Offset(4*lane), joint.As32())
				return pose.Idx(joint, 1).Offset(4 * first)
			})
			for i, number := range columns {
				if k == 0 {
					sums[i] = m.Mul(number, rowOf(rest, "weights", k))
				} else {
					sums[i] = m.MulAdd(number, rowOf(rest, "weights", k), sums[i])
				}
			}
		}
		sums[0] = m.Add(sums[0], rest.Field("loose"))
		for i, sum := range sums {
			m.Store(to.Offset((first+i)*vectorBytes), sum)
		}
	}
}

func (m machine) poseBlocker() {
	const groups = 3
	build.TEXT("poseBlockerVector", attr.NOSPLIT, "func(p, to, from *byte)")
	p, to, from := lanes.Pointer("p", "blockerPose"), lanes.Pointer("to", "Ellipsoids"), lanes.Pointer("from", "Ellipsoids")
	joints, count := p.Cursor(), build.GP64()
	build.MOVQ(operand.U32(groups), count)
	lanes.Repeat("group", count, func() {
		for first := 0; first < 12; first += 4 {
			for i, v := range m.Columns(func(lane int) operand.Mem { return joints.Field("joints").Offset(lane*transformBytes + 4*first) }) {
				m.Store(rowOf(p, "matrix", first+i), v)
			}
		}
		for k := range 4 { // Three axes, and the middle.
			apply := func(v vec, number func(i int) lanes.Value) vec {
				return each(func(axis int) lanes.Value {
					moved := m.dotVec(v, each(func(i int) lanes.Value { return number(3*i + axis) }))
					if k == 3 {
						return m.Add(moved, number(9+axis))
					}
					return moved
				})
			}
			v := each(func(axis int) lanes.Value { return m.Load(rowOf(from, "Axes", 3*k+axis)) })
			v = apply(v, func(i int) lanes.Value { return rowOf(p, "matrix", i) })
			m.storeVec(rowsAt(rowOf(to, "Axes", 3*k)), apply(v, func(i int) lanes.Value { return m.Splat(p.Field("transform").Offset(4 * i)) }))
		}
		advance(joints.At, raysInPacket*transformBytes)
		to.Next()
		from.Next()
	})
	m.Return()
}
