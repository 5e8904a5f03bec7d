package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"seeway/tools/asmgen/lanes"
)

func (b batch) keys(rank int) operand.Mem { return b.search.Field("Keys").Offset(rank * rowBytes) }

func (b batch) spare(row int) operand.Mem { return b.search.Field("spare").Offset(row * rowBytes) }

func (k kernels) open() {
	b := k.beginBatch("open", ", leaves *struct{})")
	discs := lanes.Pointer("leaves", "Disc").At
	k.eachPart(b, func(b batch) {
		for word := 0; word < discBytes/4; word += 4 {
			for i, column := range k.Columns(func(lane int) operand.Mem { return discs.Offset(lane*discBytes + 4*word) }) {
				k.Store(b.own.At.Offset((word+i)*rowBytes), column)
			}
		}
		none := k.Load(b.own.Field("Range"))
		for rank := range neighbors {
			k.Store(b.keys(rank), none)
		}
		build.ADDQ(operand.U32(k.Width()*discBytes), discs.Base)
	})
	k.Return()
}

func (k kernels) reached() {
	b := k.beginBatch("reached", ", node *struct{}) uint32")
	node := lanes.Pointer("node", "Node").At
	const boxBytes, maxOffset = 16, 8

	zero := k.Load(k.Float(0))
	positions, squared := map[int]vec{}, map[int]lanes.Value{}
	for lane, part := range k.parts(b) {
		worst := k.And(part.keys(neighbors-1), k.Int(^tagMask))
		reach := k.Add(worst, part.own.Field("Radius"))
		positions[lane], squared[lane] = k.loadVec(vecs(part.own, "Position")), k.Keep(k.Less(zero, worst), k.Mul(reach, reach))
	}

	boxes := build.GP32()
	build.XORL(boxes, boxes)
	for box := fanout - 1; box >= 0; box-- {
		low, high, all := k.splatVec(node.Offset(box*boxBytes)), k.splatVec(node.Offset(box*boxBytes+maxOffset)), build.GP32()
		build.XORL(all, all)
		for lane := range k.parts(b) {
			at := positions[lane]
			outside := k.sub(at, vec{k.Min(k.Max(at.x, low.x), high.x), k.Min(k.Max(at.y, low.y), high.y)})
			within := k.Bits(k.Less(k.dot(outside, outside), squared[lane]))
			if lane > 0 {
				build.SHLL(operand.U8(lane), within)
			}
			build.ORL(within, all)
		}
		build.MOVL(all, b.Field("Reaching").Offset(4*box))
		build.NEGL(all) // Sets the carry if any lane is within.
		build.ADCL(boxes, boxes)
	}
	build.Store(boxes, build.ReturnIndex(0))
	k.Return()
}

func (k kernels) scan() {
	b := k.beginBatch("scan", ", leaf *struct{}, firstTag int32, lanes uint32)")
	left := build.GP32()
	build.Load(build.Param("lanes"), left)
	k.eachPart(b, func(b batch) {
		wanted := k.FromBits(left)
		build.SHRL(operand.U8(k.Width()), left)
		k.jumpIfNone(wanted, "next_part")
		k.scanPart(b, wanted)
	})
	k.Return()
}

func (k kernels) scanPart(b batch, wanted lanes.Mask) {
	disc := lanes.Pointer("leaf", "Disc")
	key := k.keyOf(b, wanted)

	// All gaps come before any sorting, so that their long chains of operations overlap.
	tag, one := k.splatParameter("firstTag"), k.Int(1)
	for d := range leafSize {
		k.Store(b.spare(d), key(disc, tag))
		tag = k.AddInt(tag, one)
		disc.Next()
	}

	// The least of each held key and the offered one of the opposite rank are the eight smallest.
	var keys [neighbors]lanes.Value
	for d := range keys {
		keys[d] = k.Load(b.spare(d))
	}
	k.exchange(&keys, sortAny)
	for rank := range keys {
		keys[rank] = k.MinInt(keys[rank], b.keys(neighbors-1-rank))
	}
	k.exchange(&keys, sortBitonic)
	for rank := range keys {
		k.Store(b.keys(rank), keys[rank])
	}
}

// Batcher's networks: one sorts any eight keys, and the other eight that rise and then fall.
var (
	sortAny = [][2]int{
		{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 2}, {1, 3}, {4, 6}, {5, 7}, {1, 2}, {5, 6},
		{0, 4}, {1, 5}, {2, 6}, {3, 7}, {2, 4}, {3, 5}, {1, 2}, {3, 4}, {5, 6},
	}
	sortBitonic = [][2]int{{0, 4}, {1, 5}, {2, 6}, {3, 7}, {0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 1}, {2, 3}, {4, 5}, {6, 7}}
)

func (k kernels) exchange(keys *[neighbors]lanes.Value, network [][2]int) {
	for _, pair := range network {
		keys[pair[0]], keys[pair[1]] = k.OrderInts(keys[pair[0]], keys[pair[1]])
	}
}

// keyOf returns a function that gives a disc's key for each lane, or the largest key where the lane cannot meet it.
func (k kernels) keyOf(b batch, wanted lanes.Mask) func(disc lanes.Struct, tag lanes.Value) lanes.Value {
	own := func(name string) lanes.Value { return k.Hold(b.own.Field(name)) }
	position, heading := k.holdVec(vecs(b.own, "Position")), k.holdVec(vecs(b.own, "Heading"))
	radius, bottom, top, ownTag := own("Radius"), own("Bottom"), own("Top"), k.Hold(b.search.Field("ownTag"))
	extra := k.Sub(b.own.Field("Reach"), radius)
	lowSeen, highSeen := k.Keep(wanted, b.own.Field("LowSeen")), k.Keep(wanted, b.own.Field("HighSeen"))
	zero, gapBits, none, behindFactor := k.Float(0), k.Int(^tagMask), k.Int(math.MaxInt32), k.tuning(b, "Behind")

	return func(disc lanes.Struct, tag lanes.Value) lanes.Value {
		splat := func(name string) lanes.Value { return k.Splat(disc.Field(name)) }
		offset := k.sub(k.splatVec(disc.Field("Position")), position)
		gap := k.Max(k.Sub(k.length(offset), k.Add(k.Max(k.Sub(splat("Reach"), extra), splat("Radius")), radius)), zero)
		gap = k.Select(k.Less(k.dot(offset, heading), zero), k.Mul(gap, behindFactor), gap)

		seen := k.AndOr(splat("LowLayers"), lowSeen, k.And(splat("HighLayers"), highSeen))
		level := k.LessIn(k.Less(splat("Bottom"), top), bottom, splat("Top"))
		return k.Select(k.DifferIn(k.DifferIn(level, seen, zero), tag, ownTag), k.AndOr(gap, gapBits, tag), none)
	}
}
