package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"seeway/tools/asmgen/lanes"
)

func (k kernels) meet() {
	b := k.beginBatch("meet", ", leaves []struct{})")
	discs := build.Load(build.Param("leaves").Base(), build.GP64())
	k.locate(b)
	k.eachPart(b, func(b batch) {
		for _, set := range []string{"Present", "Special", "Oncoming"} {
			k.Store(b.company.Field(set), k.Int(0))
		}
		k.Store(b.company.Field("Unlisted"), k.Mul(k.And(b.keys(neighbors-1), k.Int(^tagMask)), k.Div(k.Float(1), k.tuning(b, "Behind"))))

		rank, bit := b.Cursor(), k.Load(k.Int(1)) // It moves on by a row, through the arrays that have one for each rank.
		k.eachRank(b, func(n lanes.Struct) {
			row := b.from(rank.At)
			k.meetOne(b, n, k.LessInt(row.keys(0), b.own.Field("Range")), bit, k.columns("Disc", discs, row.spare(0)))
			k.Store(bit, k.AddInt(bit, bit))
			build.ADDQ(operand.U8(rowBytes), rank.At.Base)
		})
	})
	k.Return()
}

// locate counts the ranks and finds their indices, so that the discs of all are on their way at once.
func (k kernels) locate(b batch) {
	count := build.GP64()
	build.XORQ(count, count)
	neighbor := b.company.Inner("Neighbors", "Neighbor").Cursor()
	for rank := range neighbors {
		present := build.GP32()
		build.XORL(present, present)
		for _, part := range k.parts(b) {
			build.ORL(k.Bits(k.LessInt(part.keys(rank), part.own.Field("Range"))), present)
		}
		build.JZ(operand.LabelRef("counted"))
		for lane, part := range k.parts(b) {
			key := k.Load(part.keys(rank))
			first := k.Gather(b.Field("FirstOfLeaf"), k.ShiftRight(k.And(key, k.Int(tagMask)), leafBits))
			index := k.AddInt(first, k.And(key, k.Int(leafSize-1)))
			k.Store(neighbor.Field("Index").Offset(4*lane), index)
			k.Store(part.spare(rank), k.ShiftLeft(index, 3)) // In eighths of a disc, since an address scales by up to 8.
		}
		neighbor.Next()
		build.INCQ(count)
	}
	build.Label("counted")
	build.MOVQ(count, b.Field("RankCount"))
}

// columns returns a reader of four words, from a field on, of each lane's disc or wall. places holds
// their indices times 8.
func (k kernels) columns(of string, all reg.Register, places operand.Mem) func(field string) [4]lanes.Value {
	return func(field string) [4]lanes.Value {
		return k.Columns(func(lane int) operand.Mem {
			place := build.GP64()
			build.MOVL(places.Offset(4*lane), place.As32())
			return lanes.Struct{Type: of, At: operand.Mem{Base: all, Index: place, Scale: discBytes / 8}}.Field(field)
		})
	}
}

func (k kernels) meetOne(b batch, n lanes.Struct, present lanes.Mask, bit lanes.Value, columns func(string) [4]lanes.Value) {
	own, include := b.own, func(set string, m lanes.Mask) {
		k.Store(b.company.Field(set), k.Or(k.Keep(m, bit), b.company.Field(set)))
	}
	motion := columns("Position")
	offset := k.sub(vec{motion[0], motion[1]}, vecs(own, "Position"))
	distance := k.Max(k.length(offset), k.Float(tiny))
	k.storeVec(vecs(n, "Offset"), offset)
	k.storeVec(vecs(n, "Toward"), k.scale(offset, k.Div(k.Float(1), distance)))
	k.storeVec(vecs(n, "Velocity"), vec{motion[2], motion[3]})
	k.Store(n.Field("Distance"), distance)
	drifting := k.scale(k.sub(vec{motion[2], motion[3]}, vecs(own, "Velocity")), b.errands.Field("PerTopSpeed"))
	drift, ahead := k.dot(drifting, drifting), k.dot(vecs(n, "Toward"), vecs(own, "Heading"))

	course := columns("LowLayers")
	heading := vec{course[2], course[3]}
	turning := k.sub(heading, vecs(own, "Heading"))
	k.Store(n.Field("Weight"), k.Min(k.Mul(k.Add(k.dot(turning, turning), drift), k.tuning(b, "PerFlowSpread")), k.Float(1)))
	include("Oncoming", k.LessIn(present, k.tuning(b, "Oncoming"), k.Min(ahead, k.Sub(k.Float(0), k.dot(heading, vecs(own, "Heading"))))))

	kind := columns("Radius")
	radius, rank, lowSeen, highSeen := kind[0], kind[1], kind[2], kind[3]
	radii := k.Add(radius, own.Field("Radius"))
	k.Store(n.Field("Radii"), radii)
	k.Store(n.Field("Mirror"), k.Float(1))
	k.Store(n.Field("Ceiling"), k.Keep(present, k.Float(noCeiling)))

	unseen := k.Both(k.Disjoint(lowSeen, own.Field("LowLayers")), k.Disjoint(highSeen, own.Field("HighLayers")))
	crushed := k.Less(k.Add(k.Sub(distance, radii), k.Mul(radii, k.tuning(b, "Crushed"))), k.Float(0))
	include("Present", present)
	include("Special", k.Unless(present, k.Unless(k.Equal(rank, own.Field("Rank")), k.Either(unseen, crushed))))
}
