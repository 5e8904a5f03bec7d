package main

// The kernels with a box or a triangle in each lane, from two nodes or leaves that each have their own ray.

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"seeway/tools/asmgen/lanes"
)

// pairRays is the rays of a pair.
type pairRays [2]lanes.Struct

// raysOf reads them from the second array of a list, which lies a constant's number of bytes after the first.
func raysOf(s lanes.Struct, p pair, apart string) (rays pairRays, offsets [2]operand.Mem) {
	for i := range rays {
		offsets[i] = p.refs.Offset(4 * i)
		offsets[i].Symbol.Name = "const_" + apart
	}
	var at [2]reg.GPVirtual
	for i := range at {
		at[i] = build.GP64()
		build.MOVL(offsets[i], at[i].As32())
	}
	build.CMPL(p.used, operand.U8(0x0f))
	build.CMOVQEQ(at[0], at[1])
	for i := range at {
		build.ADDQ(s.At.Base, at[i])
		rays[i] = lanes.Struct{Type: "stream", At: operand.Mem{Base: at[i]}}.Inner("packets", "streamPacket")
	}
	return rays, offsets
}

func (s pairRays) at(i int, owner, field string, row int) operand.Mem {
	return rowOf(s[i].Inner(owner, owner), field, row)
}

func (s pairRays) read(owner, field string, row int) reg.VecVirtual {
	return twoNumbers(s.at(0, owner, field, row), s.at(1, owner, field, row))
}

// openPairs opens a list of two arrays.
func openPairs(s lanes.Struct, words, length, apart string) list {
	l := openList(s, words, length)
	l.second = l.words
	l.second.Symbol.Name += "+const_" + apart
	return l
}

// streamNodes relies on all the rays starting at one point, with no slack, and at one distance.
func (m machine) streamNodes() { m.openNodes("streamNodesVector", false) }
func (m machine) streamApart() { m.openNodes("streamApartVector", true) }

func (m machine) openNodes(name string, apart bool) {
	build.TEXT(name, attr.NOSPLIT, "func(s *byte, nodes []byte, count int)")
	s := lanes.Pointer("s", "stream")
	var origin vec
	var near lanes.Value
	if first := s.Inner("packets", "streamPacket"); !apart {
		origin = each(func(axis int) lanes.Value { return m.Splat(rowOf(first.Inner("packet", "packet"), "origins", axis)) })
		near = m.Splat(first.Inner("rays", "rays").Field("near"))
	}
	nodes, leaves := openPairs(s, "nodes", "nodeCount", "nodeListBytes"), openPairs(s, "leaves", "leafCount", "leafListBytes")
	var later list
	if apart {
		later = openPairs(s, "later", "laterCount", "laterListBytes")
	}
	eachPair(s.Field("opened"), integer("count"), slice("nodes").Base, nodeRows*rowBytes, func(p pair) {
		rays, offsets := raysOf(s, p, "openedListBytes")
		distance := func(row int, inverse lanes.Value) lanes.Value {
			if apart {
				return m.Mul(m.Sub(p.row(row), rays.read("packet", "origins", row)), inverse)
			}
			return m.Mul(m.Sub(p.row(row), origin[row%3]), inverse)
		}
		enter, leave := near, lanes.Value(rays.read("rays", "far", 0))
		if apart {
			enter = rays.read("rays", "near", 0)
		}
		for axis := range 3 {
			inverse := rays.read("packet", "inverse", axis)
			low, high := distance(axis, inverse), distance(3+axis, inverse)
			enter, leave = m.Max(m.Min(low, high), enter), m.Min(m.Max(low, high), leave)
		}
		children, whose := p.row(childrenRow), twoNumbers(offsets[0], offsets[1])
		hits := common(p.used, m.Bits(m.Less(m.Mul(leave, m.Float(exitSlack)), enter)), false)
		if apart {
			beyond := m.Bits(m.Unless(m.Less(twoNumbers(rays[0].Field("horizon"), rays[1].Field("horizon")), enter), m.EqualInt(children, m.Int(0))))
			later.add(common(hits, beyond, true), children, whose)
			hits = common(hits, beyond, false)
		}
		toLeaves, toNodes := m.sortChildren(children, hits)
		leaves.add(toLeaves, children, whose)
		nodes.add(toNodes, children, whose)
	})
	nodes.close()
	if leaves.close(); apart {
		later.close()
	}
	m.Return()
}

func (m machine) streamLeaves()  { m.shorten("streamLeavesVector", (*sheared).hit) }
func (m machine) streamWidened() { m.shorten("streamWidenedVector", m.widened) }

func (m machine) shorten(name string, test func(*sheared) (t, hits reg.VecVirtual)) {
	build.TEXT(name, attr.NOSPLIT, "func(s *byte, leaves []byte)")
	s, count := lanes.Pointer("s", "stream"), build.GP64()
	build.MOVQ(s.Field("leafCount"), count)
	eachPair(s.Field("leaves"), count, slice("leaves").Base, leafRows*rowBytes, func(p pair) {
		rays, _ := raysOf(s, p, "leafListBytes")
		var rows [2]operand.Mem
		triangles := shear(rays.read, func(corner, axis int) reg.VecVirtual {
			for i := 0; i < len(rows) && corner == 0; i++ {
				offset := build.GP64()
				build.MOVL(rays.at(i, "packet", "axes", axis), offset.As32())
				rows[i] = p.at[i].Idx(offset, 1)
			}
			return twoRows(rows[0].Offset(corner*3*rowBytes), rows[1].Offset(corner*3*rowBytes))
		})
		t, hits := test(&triangles)
		nearest := build.YMM()
		build.VBLENDVPS(hits, t, m.Load(m.Float(float32(math.Inf(1)))), nearest)
		nearest = minimum(nearest, swapped(nearest, swapNeighbours))
		nearest = minimum(nearest, swapped(nearest, swapPairs))
		for i := range rays {
			one := build.XMM()
			build.VEXTRACTF128(operand.U8(i), nearest, one)
			for _, field := range []operand.Mem{rays.at(i, "rays", "far", 0), rays[i].Field("hitAt")} {
				least := build.XMM()
				build.VMINSS(field, one, least)
				build.VMOVSS(least, field)
			}
		}
	})
	m.Return()
}

// The orders of four lanes.
const swapNeighbours, swapPairs = 0xb1, 0x4e

func swapped(v lanes.Value, order operand.U8) reg.VecVirtual {
	to := build.YMM()
	build.VPERMILPS(order, v, to)
	return to
}
