package main

// What the kernels of a raster need beyond package lanes: a vector that holds the same row of two
// nodes or leaves, whole numbers, and lists.

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"seeway/tools/asmgen/lanes"
)

// pair is two nodes or leaves.
type pair struct {
	at   [2]operand.Mem
	refs operand.Mem   // Where their references are.
	used reg.GPVirtual // A bit for each lane. The last of an odd number stands twice, and counts once.
}

// eachPair emits a loop over count references, of which there is at least one, to things of a size.
func eachPair(refs operand.Mem, count, things reg.Register, size int, body func(pair)) {
	cursor := build.GP64()
	build.LEAQ(refs, cursor)
	build.Label("pair")
	p, half := pair{refs: operand.Mem{Base: cursor}, used: build.GP32()}, build.GP32()
	indices := [2]reg.GPVirtual{build.GP64(), build.GP64()}
	build.MOVL(operand.Mem{Base: cursor}, indices[0].As32())
	build.MOVL(operand.Mem{Base: cursor, Disp: 4}, indices[1].As32())
	build.MOVL(operand.U32(0xff), p.used)
	build.MOVL(operand.U32(0x0f), half)
	build.CMPQ(count, operand.U8(1))
	build.CMOVQEQ(indices[0], indices[1])
	build.CMOVLEQ(half, p.used)
	for i, index := range indices {
		build.ANDL(operand.U32(indexBits), index.As32())
		build.IMUL3Q(operand.U32(size), index, index)
		build.ADDQ(things, index)
		p.at[i] = operand.Mem{Base: index}
	}
	body(p)
	build.ADDQ(operand.U8(8), cursor)
	build.SUBQ(operand.U8(2), count)
	build.JG(operand.LabelRef("pair"))
}

func (p pair) row(number int) reg.VecVirtual {
	return twoRows(p.at[0].Offset(number*rowBytes), p.at[1].Offset(number*rowBytes))
}

func twoRows(first, second operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VBROADCASTF128(first, v)
	build.VINSERTF128(operand.U8(1), second, v, v)
	return v
}

// twoNumbers fills each half of a vector with a number.
func twoNumbers(first, second operand.Mem) reg.VecVirtual {
	v, other := build.YMM(), build.YMM()
	build.VBROADCASTSS(first, v)
	build.VBROADCASTSS(second, other)
	build.VBLENDPS(operand.U8(0xf0), other, v, v)
	return v
}

// sortChildren parts the bits of some children that were hit into those of leaves and of nodes.
func (m machine) sortChildren(children reg.VecVirtual, hits reg.GPVirtual) (leaves, nodes reg.GPVirtual) {
	return common(hits, bitsOf(children), true), common(hits, m.Bits(m.LessInt(m.Int(0), children)), true)
}

// VROUNDPS's modes, with its exception masked.
const down, up = 9, 10

func round(mode operand.U8, v lanes.Value) lanes.Value {
	to := build.YMM()
	build.VROUNDPS(mode, v, to)
	return to
}

func toInt(v lanes.Value) lanes.Value {
	to := build.YMM()
	build.VCVTTPS2DQ(v, to)
	return to
}

// list is an array of words in a struct, whose length is held in a register.
type list struct {
	words, second, stored operand.Mem
	length                reg.GPVirtual
}

func openList(s lanes.Struct, words, length string) list {
	l := list{words: s.Field(words), stored: s.Field(length), length: build.GP64()}
	build.MOVQ(l.stored, l.length)
	return l
}

// packer moves the lanes that have a bit to the front of a vector.
type packer struct {
	order reg.VecVirtual
	count reg.GPVirtual
}

func newPacker(which operand.Op) packer {
	table, p := build.GP64(), packer{build.YMM(), build.GP64()}
	build.LEAQ(operand.NewDataAddr(operand.Symbol{Name: "·compressOrders"}, 0), table)
	build.MOVL(which, p.count.As32())
	build.VPMOVZXBD(operand.Mem{Base: table, Index: p.count, Scale: raysInPacket}, p.order)
	build.POPCNTQ(p.count, p.count)
	return p
}

// store writes a whole vector.
func (p packer) store(to operand.Mem, v lanes.Value) {
	packed := build.YMM()
	build.VPERMD(v, p.order, packed)
	build.VMOVUPS(packed, to)
}

// add appends the lanes of v that have a bit in which, and returns how many. A list of two arrays takes a vector for each.
func (l list) add(which operand.Op, v ...lanes.Value) reg.GPVirtual {
	p := newPacker(which)
	if p.store(l.words.Idx(l.length, 4), v[0]); len(v) > 1 {
		p.store(l.second.Idx(l.length, 4), v[1])
	}
	build.ADDQ(p.count, l.length)
	return p.count
}

func (l list) close() { build.MOVQ(l.length, l.stored) }

// common returns the bits that are in a and, as wanted, in b or not.
func common(a, b operand.Op, wanted bool) reg.GPVirtual {
	to := build.GP32()
	if build.MOVL(b, to); !wanted {
		build.NOTL(to)
	}
	build.ANDL(a, to)
	return to
}
