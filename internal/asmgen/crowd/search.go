package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"seeway/internal/asmgen/lanes"
)

func (k kernels) reached() {
	k.begin("reached", "func(s, node *struct{}) uint32")
	s, node := lanes.Pointer("s", "Search"), lanes.Pointer("node", "Node").At
	const boxBytes, maxOffset = 16, 8

	zero, position := k.Load(k.Float(0)), k.loadVec(vecs(s, "Position"))
	worst := k.And(s.Field("Keys").Offset((neighbors-1)*rowBytes), k.Int(^tagMask))
	reach := k.Add(worst, s.Field("Radius"))
	squared := k.Select(k.Less(zero, worst), k.Mul(reach, reach), zero)

	boxes := build.GP32()
	build.XORL(boxes, boxes)
	for b := fanout - 1; b >= 0; b-- {
		below := k.sub(k.splatVec(node.Offset(b*boxBytes)), position)
		above := k.sub(position, k.splatVec(node.Offset(b*boxBytes+maxOffset)))
		outside := vec{k.Max(k.Max(below.x, above.x), zero), k.Max(k.Max(below.y, above.y), zero)}
		build.NEGL(k.Bits(k.Less(k.dot(outside, outside), squared))) // Sets the carry if any lane is within.
		build.ADCL(boxes, boxes)
	}
	build.Store(boxes, build.ReturnIndex(0))
	k.Return()
}

func (k kernels) scan() {
	k.begin("scan", "func(s, leaf *struct{}, firstTag int32)")
	s, disc := lanes.Pointer("s", "Search"), lanes.Pointer("leaf", "Disc")
	firstTag, err := build.Param("firstTag").Resolve()
	if err != nil {
		panic(err)
	}

	// All gaps come before any insertion, so that their long chains of operations overlap.
	offered := build.AllocLocal(laneCount * rowBytes)
	tag := k.Splat(firstTag.Addr)
	for d := range laneCount {
		k.Store(offered.Offset(d*rowBytes), k.key(s, disc, tag))
		tag = k.AddInt(tag, k.Int(1))
		disc.Next()
	}

	var held [neighbors]lanes.Value
	row := func(rank int) operand.Mem { return s.Field("Keys").Offset(rank * rowBytes) }
	for rank := range held {
		held[rank] = k.Load(row(rank))
	}
	for d := range laneCount {
		key := k.Load(offered.Offset(d * rowBytes))
		for rank := range neighbors - 1 {
			held[rank], key = k.MinInt(held[rank], key), k.MaxInt(held[rank], key)
		}
		held[neighbors-1] = k.MinInt(held[neighbors-1], key)
	}
	for rank := range held {
		k.Store(row(rank), held[rank])
	}
	k.Return()
}

// key returns a disc's key for each lane, or the largest key where the lane cannot meet it.
func (k kernels) key(s, disc lanes.Struct, tag lanes.Value) lanes.Value {
	splat := func(name string) lanes.Value { return k.Splat(disc.Field(name)) }

	offset := k.sub(vec{splat("X"), splat("Y")}, vecs(s, "Position"))
	gap := k.Max(k.Sub(k.length(offset), k.Add(splat("Radius"), s.Field("Radius"))), k.Float(0))
	behind := k.Less(k.dot(offset, vecs(s, "Heading")), k.Float(0))
	gap = k.Select(behind, k.Mul(gap, k.Splat(s.Field("Behind"))), gap)

	seen := k.Or(k.And(splat("LowLayers"), s.Field("LowSeen")), k.And(splat("HighLayers"), s.Field("HighSeen")))
	unseen := k.Either(k.EqualInt(seen, k.Int(0)), k.EqualInt(tag, k.LaneNumbers()))
	level := k.Both(k.Less(splat("Bottom"), s.Field("Top")), k.Less(s.Field("Bottom"), splat("Top")))
	return k.Select(k.Unless(level, unseen), k.Or(k.And(gap, k.Int(^tagMask)), tag), k.Int(1<<31-1))
}
