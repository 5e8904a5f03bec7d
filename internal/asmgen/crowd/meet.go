package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"seeway/internal/asmgen/lanes"
)

func (k kernels) meet() {
	b := k.beginBatch("meet", ", leaves []struct{})")
	discs := build.Load(build.Param("leaves").Base(), build.GP64())
	for _, sum := range []lanes.Value{
		b.company.Field("Present"), b.company.Field("Odd"), b.company.Field("PeersAhead"), vecs(b.company, "Push").x, vecs(b.company, "Push").y,
	} {
		k.Store(sum, k.Int(0))
	}

	// The indices come first, so that the discs of all ranks are on their way at once.
	places, neighbor, count := build.AllocLocal(neighbors*rowBytes), b.company.Inner("Neighbors", "Neighbor").Cursor(), build.GP64()
	build.XORQ(count, count)
	for rank := range neighbors {
		key := k.Load(b.keys(rank))
		present := k.Bits(k.LessInt(key, b.own.Field("Range")))
		build.TESTL(present, present)
		build.JZ(operand.LabelRef("counted"))
		first := k.Gather(b.Field("FirstOfLeaf"), k.ShiftRight(k.And(key, k.Int(tagMask)), laneBits))
		index := k.AddInt(first, k.And(key, k.Int(laneCount-1)))
		k.Store(neighbor.Field("Index"), index)
		k.Store(places.Offset(rank*rowBytes), k.ShiftLeft(index, 3)) // In eighths of a disc, since an address scales by up to 8.
		neighbor.Next()
		build.INCQ(count)
	}
	build.Label("counted")
	build.MOVQ(count, b.Field("RankCount"))

	keys, place, bit := build.GP64(), build.GP64(), k.Load(k.Int(1))
	build.LEAQ(b.keys(0), keys)
	build.LEAQ(places, place)
	k.eachRank(b, func(n lanes.Struct) {
		k.meetOne(b, n, k.LessInt(operand.Mem{Base: keys}, b.own.Field("Range")), bit, k.discColumns(discs, place))
		k.Store(bit, k.AddInt(bit, bit))
		build.ADDQ(operand.U8(rowBytes), keys)
		build.ADDQ(operand.U8(rowBytes), place)
	})
	k.Return()
}

// discColumns returns a reader of four words, from a field on, of each lane's disc.
func (k kernels) discColumns(discs, places reg.Register) func(field string) [4]lanes.Value {
	return func(field string) [4]lanes.Value {
		return k.Columns(func(lane int) operand.Mem {
			place := build.GP64()
			build.MOVL(operand.Mem{Base: places, Disp: 4 * lane}, place.As32())
			return lanes.Struct{Type: "Disc", At: operand.Mem{Base: discs, Index: place, Scale: discBytes / 8}}.Field(field)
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
	ahead := k.Less(k.Float(0), k.dot(offset, vecs(own, "Heading")))

	kind := columns("Radius")
	radius, rank, lowSeen, highSeen := kind[0], kind[1], kind[2], kind[3]
	radii := k.Add(radius, own.Field("Radius"))
	gap := k.Sub(distance, radii)
	k.Store(n.Field("Radii"), radii)
	k.Store(n.Field("Mirror"), k.Float(1))
	k.Store(n.Field("Weight"), k.Float(1))
	k.Store(n.Field("Ceiling"), k.Keep(present, k.Float(noCeiling)))

	unseen := k.EqualInt(k.Or(k.And(lowSeen, own.Field("LowLayers")), k.And(highSeen, own.Field("HighLayers"))), k.Int(0))
	merged := k.Less(k.Add(gap, k.Mul(radii, k.tuning(b, "Merged"))), k.Float(0))
	peer := k.Unless(k.Both(present, k.Equal(rank, own.Field("Rank"))), k.Either(unseen, merged))
	include("Present", present)
	include("Odd", k.Unless(present, peer))
	include("PeersAhead", k.Both(peer, ahead))

	speed := k.Keep(peer, k.recoil(b, gap, k.Min(own.Field("Radius"), radius)))
	k.storeVec(vecs(b.company, "Push"), k.sub(vecs(b.company, "Push"), k.scale(vecs(n, "Toward"), speed)))
}

func (k kernels) recoil(b batch, gap, radius lanes.Value) lanes.Value {
	one, space := k.Float(1), k.Mul(radius, k.tuning(b, "Space"))
	depth := k.Sub(one, k.Div(gap, space))
	crush := k.Mul(k.Mul(k.Max(k.Sub(depth, one), k.Float(0)), k.tuning(b, "Space")), k.tuning(b, "Crush"))
	share := k.Add(k.Mul(k.Min(depth, one), k.tuning(b, "Push")), k.Min(crush, k.tuning(b, "MaxCrush")))
	most := k.Mul(k.Sub(space, gap), k.Div(k.tuning(b, "PerStep"), k.Splat(b.Field("Dt"))))
	return k.Keep(k.Less(gap, space), k.Min(k.Mul(share, b.Field("TopSpeed")), most))
}
