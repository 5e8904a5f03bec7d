package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"seeway/internal/asmgen/lanes"
)

// hitBeam has one of a node's four boxes in each lane. A plane's limit takes it out of one of the
// two bounds, with no branch.
func (m machine) hitBeam() {
	build.TEXT("hitBeamAVX2", attr.NOSPLIT, "func(node, b *byte) uint32")
	node, b := lanes.Pointer("node", "").At, lanes.Pointer("b", "beam")
	enter, leave := load(m.Float(0).(operand.Mem)), load(m.Float(1).(operand.Mem))
	for axis := range 3 {
		origin := splat(b.Field("origin").Offset(4 * axis))
		for side := range 2 {
			plane := 3*side + axis
			t := mul(sub(load(node.Offset(plane*rowBytes)), origin), splat(b.Field("inverse").Offset(4*plane)))
			limit := splat(b.Field("limit").Offset(4 * plane))
			enter, leave = maximum(enter, minimum(t, limit)), minimum(leave, maximum(t, limit))
		}
	}
	hits := build.GP32()
	build.VMOVMSKPS(atMost(enter, leave), hits)
	build.Store(hits, build.ReturnIndex(0))
	build.RET()
}
