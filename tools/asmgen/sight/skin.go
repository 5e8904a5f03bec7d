package main

// The kernels of package scene, with a position or a column of a joint's transform in each vector.

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"seeway/tools/asmgen/lanes"
)

const transformBytes, boxSlack = 12 * 4, 1e-6

func skin() {
	build.TEXT("skinVector", attr.NOSPLIT, "func(to, from, joints, weights, pose []byte)")
	to, from, joints, weights, pose := slice("to"), slice("from"), slice("joints"), slice("weights"), slice("pose")
	zero := zeroLike(build.XMM())
	lanes.Repeat("position", length("to"), func() {
		var columns [4]reg.VecVirtual
		for k := range 4 {
			joint, weight := build.GP64(), splat(weights.Offset(4*k))
			build.MOVWQZX(joints.Offset(2*k), joint)
			transform := element(pose, joint, transformBytes)
			// The last column is read a word early, so as not to pass the end of the pose.
			for c, offset := range []int{0, 12, 24, 32} {
				if k == 0 {
					columns[c] = mul(load(transform.Offset(offset)), weight)
				} else {
					build.VFMADD231PS(transform.Offset(offset), weight, columns[c])
				}
			}
		}
		build.VPSRLDQ(operand.U8(4), columns[3], columns[3])
		posed := columns[3]
		for axis := range 3 {
			build.VFMADD231PS(columns[axis], splat(from.Offset(4*axis)), posed)
		}
		build.VBLENDVPS(atMost(splat(weights), zero), from, posed, posed)
		build.VMOVUPS(posed, to)
		advance(to, 12)
		advance(from, 12)
		advance(joints, 8)
		advance(weights, 16)
	})
	build.RET()
}

func (m machine) boundPose() {
	build.TEXT("boundPoseVector", attr.NOSPLIT, "func(box *byte, joints, pose []byte)")
	box, own, pose := lanes.Pointer("box", "").At, lanes.Struct{Type: "jointBox", At: slice("joints")}, slice("pose")
	low, high := load(box), load(box.Offset(rowBytes))
	size, slack := m.four(m.Int(math.MaxInt32)), m.four(m.Float(boxSlack))
	lanes.Repeat("joint", length("joints"), func() {
		joint := build.GP64()
		build.MOVQ(own.Field("joint"), joint)
		transform := element(pose, joint, transformBytes)
		var at, reach reg.VecVirtual
		for axis := range 3 {
			column := load(transform.Offset(12 * axis))
			along, wide := mul(column, splat(own.Field("center").Offset(4*axis))), mul(both(column, size), splat(own.Field("half").Offset(4*axis)))
			if axis > 0 {
				along, wide = add(at, along), add(reach, wide)
			}
			at, reach = along, wide
		}
		origin := load(transform.Offset(32))
		build.VPSRLDQ(operand.U8(4), origin, origin)
		at, reach = add(at, origin), add(reach, mul(both(origin, size), slack))
		build.VMINPS(sub(at, reach), low, low)
		build.VMAXPS(add(at, reach), high, high)
		own.Next()
	})
	build.VMOVUPS(low, box)
	build.VMOVUPS(high, box.Offset(rowBytes))
	build.RET()
}
