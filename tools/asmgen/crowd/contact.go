package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"seeway/tools/asmgen/lanes"
)

const contactBytes = 24

func (k kernels) broken() {
	k.begin("broken", "func(block *struct{}, velocities [][2]float32, share float32) uint32")
	block, velocities := lanes.Pointer("block", "Contact").At, build.Load(build.Param("velocities").Base(), build.GP64())
	share, all := k.splatParameter("share"), build.GP32()
	build.XORL(all, all)
	for first := laneCount - k.Width(); first >= 0; first -= k.Width() {
		field := func(lane int, name string) operand.Mem {
			return lanes.Struct{Type: "Contact", At: block.Offset((first + lane) * contactBytes)}.Field(name)
		}
		words := k.Columns(func(lane int) operand.Mem { return field(lane, "Toward") })
		toward, limit, slack := vec{words[0], words[1]}, words[2], words[3]
		approach := func(side string) lanes.Value {
			velocity := k.Columns(func(lane int) operand.Mem {
				disc := build.GP64()
				build.MOVL(field(lane, side), disc.As32())
				return operand.Mem{Base: velocities, Index: disc, Scale: 8}
			})
			return k.dot(vec{velocity[0], velocity[1]}, toward)
		}
		bound := k.Add(k.Mul(limit, k.Sub(k.Float(1), share)), k.Mul(slack, share))
		closing := k.Sub(approach("A"), approach("B"))
		build.SHLL(operand.U8(k.Width()), all)
		build.ORL(k.Bits(k.Less(bound, closing)), all)
	}
	build.Store(all, build.ReturnIndex(0))
	k.Return()
}

func (k kernels) limits(b batch, gap, radii, travel, perStep lanes.Value) (limit, slack lanes.Value) {
	tolerated := k.Max(k.Add(gap, k.Mul(radii, k.tuning(b, "Overlap"))), k.Mul(travel, k.tuning(b, "Grazing")))
	return k.Mul(k.Max(gap, k.Float(0)), perStep), k.Mul(tolerated, perStep)
}
