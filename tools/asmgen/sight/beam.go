package main

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"seeway/tools/asmgen/lanes"
)

const beamSlack, leastBeam = 1e-5, 1e-20

// transformBeam has x, y and z in three of four lanes.
func (m machine) transformBeam() {
	build.TEXT("transformBeamVector", attr.NOSPLIT, "func(b, s, h *byte)")
	b, s, h := lanes.Pointer("b", "beam"), lanes.Pointer("s", "space"), lanes.Pointer("h", "hull")
	sizeBits := m.four(m.Int(math.MaxInt32))
	size := func(v reg.VecVirtual) reg.VecVirtual { return both(v, sizeBits) }
	carry := func(v reg.VecVirtual, column func(reg.VecVirtual) reg.VecVirtual) reg.VecVirtual {
		term := func(i int) reg.VecVirtual {
			part := build.XMM()
			build.VPERMILPS(operand.U8(0x55*i), v, part)
			return mul(column(load(s.Field("inverse").Offset(12*i))), part)
		}
		return add(add(term(0), term(1)), term(2))
	}
	asItIs := func(v reg.VecVirtual) reg.VecVirtual { return v }
	widened := func(reach, middle string) reg.VecVirtual {
		return carry(add(load(h.Field(reach)), mul(add(size(load(h.Field(middle))), load(h.Field(reach))), m.four(m.Float(beamSlack)))), size)
	}
	slack := load(s.Field("slack"))
	start, spread := carry(add(load(h.Field("from")), load(s.Field("shift"))), asItIs), add(widened("spread", "from"), add(slack, slack))
	way, growth := carry(load(h.Field("way")), asItIs), widened("growth", "way")
	for i, v := range []reg.VecVirtual{start, spread, way, growth} {
		build.VMOVUPS(v, b.Field("start").Offset(i*rowBytes))
	}
	build.VMOVSS(splat(h.Field("end")), b.Field("end"))
	for side, outward := range []func(a, b reg.VecVirtual) reg.VecVirtual{add, sub} {
		sign := float32(1 - 2*side)
		speed := outward(way, growth)
		build.VBLENDVPS(atMost(size(speed), m.four(m.Float(leastBeam))), m.four(m.Float(leastBeam*sign)), speed, speed)
		build.VMOVUPS(outward(start, spread), b.Field("origin").Offset(side*rowBytes))
		build.VMOVUPS(div(m.four(m.Float(1)), speed), b.Field("inverse").Offset(side*rowBytes))
		build.VMOVUPS(mul(speed, m.four(m.Float(sign*float32(math.Inf(1))))), b.Field("limit").Offset(side*rowBytes))
	}
	build.RET()
}

// beamTest returns the bits of the boxes that a beam touches. A plane's limit takes it out of one of
// the two bounds, with no branch. row reads a row of the boxes, and number one of the beam's.
func beamTest(b lanes.Struct, row func(int) reg.VecVirtual, number func(operand.Mem) reg.VecVirtual) reg.GPVirtual {
	leave := number(b.Field("end"))
	enter := zeroLike(leave)
	for plane := range 6 {
		own := func(field string) reg.VecVirtual { return number(b.Field(field).Offset(plane/3*rowBytes + plane%3*4)) }
		t, limit := mul(sub(row(plane), own("origin")), own("inverse")), own("limit")
		enter, leave = maximum(enter, minimum(t, limit)), minimum(leave, maximum(t, limit))
	}
	return bitsOf(atMost(enter, leave))
}

// hitBeam has one of a node's four boxes in each lane.
func hitBeam() {
	build.TEXT("hitBeamVector", attr.NOSPLIT, "func(node, b *byte) uint32")
	node := lanes.Pointer("node", "").At
	hits := beamTest(lanes.Pointer("b", "beam"), func(i int) reg.VecVirtual { return load(node.Offset(i * rowBytes)) }, splat)
	build.Store(hits, build.ReturnIndex(0))
	build.RET()
}

const sweepNodes, sweepLeaves, sweepRounds = 16, 12, 256

// sweepNodes has those of two nodes.
func (m machine) sweepNodes() {
	build.TEXT("sweepNodesVector", attr.NOSPLIT, "func(s *byte, nodes []byte)")
	s, tree, rounds := lanes.Pointer("s", "sweep"), slice("nodes").Base, build.GP64()
	nodes, leaves := openList(s, "nodes", "nodeCount"), openList(s, "leaves", "leafCount")
	build.MOVQ(operand.U32(sweepRounds), rounds)
	lanes.Repeat("round", rounds, func() {
		count := build.GP64()
		build.MOVQ(operand.U32(sweepNodes), count)
		build.CMPQ(nodes.length, count)
		build.CMOVQLT(nodes.length, count)
		build.SUBQ(count, nodes.length)
		for offset := 0; offset < 4*sweepNodes; offset += vectorBytes {
			m.Store(s.Field("opened").Offset(offset), nodes.words.Offset(offset).Idx(nodes.length, 4))
		}
		eachPair(s.Field("opened"), count, tree, nodeRows*rowBytes, func(p pair) {
			hits := beamTest(s.Inner("beam", "beam"), p.row, func(at operand.Mem) reg.VecVirtual { return m.Splat(at).(reg.VecVirtual) })
			children := p.row(childrenRow)
			toLeaves, toNodes := m.sortChildren(children, common(hits, p.used, true))
			nodes.add(toNodes, children)
			leaves.add(toLeaves, children)
		})
		build.TESTQ(nodes.length, nodes.length)
		build.JZ(operand.LabelRef("round_done"))
		build.CMPQ(leaves.length, operand.U8(sweepLeaves))
		build.JGE(operand.LabelRef("round_done"))
	})
	nodes.close()
	leaves.close()
	m.Return()
}
