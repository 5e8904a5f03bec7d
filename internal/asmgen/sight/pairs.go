package main

// What the kernels of a sketch need beyond package lanes: a vector that holds the same row of two
// nodes or leaves, whole numbers, and lists.

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"seeway/internal/asmgen/lanes"
)

// pair is two nodes or leaves.
type pair struct {
	at   [2]operand.Mem
	used reg.GPVirtual // A bit for each lane. The last of an odd number stands twice, and counts once.
}

// eachPair emits a loop over count references, of which there is at least one, to things of a size.
func eachPair(refs operand.Mem, count, things reg.Register, size int, body func(pair)) {
	const indexBits = 1<<31 - 1
	cursor := build.GP64()
	build.LEAQ(refs, cursor)
	build.Label("pair")
	p, half := pair{used: build.GP32()}, build.GP32()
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

func (p pair) row(number int) lanes.Value {
	v := build.YMM()
	build.VBROADCASTF128(p.at[0].Offset(number*rowBytes), v)
	build.VINSERTF128(operand.U8(1), p.at[1].Offset(number*rowBytes), v, v)
	return v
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
	words, stored operand.Mem
	length        reg.GPVirtual
}

func openList(s lanes.Struct, words, length string) list {
	l := list{s.Field(words), s.Field(length), build.GP64()}
	build.MOVQ(l.stored, l.length)
	return l
}

// add appends the lanes of v that have a bit in which, and returns how many. It writes a whole vector.
func (l list) add(v lanes.Value, which operand.Op) reg.GPVirtual {
	table, count, packed := build.GP64(), build.GP64(), build.YMM()
	build.LEAQ(operand.NewDataAddr(operand.Symbol{Name: "·packings"}, 0), table)
	build.MOVL(which, count.As32())
	build.VPMOVZXBD(operand.Mem{Base: table, Index: count, Scale: raysInPacket}, packed)
	build.VPERMD(v, packed, packed)
	build.VMOVUPS(packed, l.words.Idx(l.length, 4))
	build.POPCNTQ(count, count)
	build.ADDQ(count, l.length)
	return count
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
