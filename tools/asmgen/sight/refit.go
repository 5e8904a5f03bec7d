package main

// The kernels of package bvh, with a position or a box's corner in each vector.

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"seeway/tools/asmgen/lanes"
)

const wideBoxBytes = 2 * rowBytes

// storeRows writes the x, the y and the z of four vectors as three rows.
func storeRows(to operand.Mem, v [4]reg.VecVirtual) {
	unpackLow, unpackHigh := binary(build.VUNPCKLPS), binary(build.VUNPCKHPS)
	xy01, xy23 := unpackLow(v[0], v[1]), unpackLow(v[2], v[3])
	build.VMOVUPS(binary(build.VUNPCKLPD)(xy01, xy23), to)
	build.VMOVUPS(binary(build.VUNPCKHPD)(xy01, xy23), to.Offset(rowBytes))
	build.VMOVUPS(binary(build.VUNPCKLPD)(unpackHigh(v[0], v[1]), unpackHigh(v[2], v[3])), to.Offset(2*rowBytes))
}

func reduce(by func(a, b reg.VecVirtual) reg.VecVirtual, v [4]reg.VecVirtual) reg.VecVirtual {
	return by(by(v[0], v[1]), by(v[2], v[3]))
}

// triple returns the address of one of an array's rows of three words, whose number is stored at index.
func triple(array, index operand.Mem) operand.Mem {
	i := build.GP64()
	build.MOVL(index, i.As32())
	build.LEAQ(operand.Mem{Base: i, Index: i, Scale: 2}, i)
	return array.Idx(i, 4)
}

func gatherLeaves() {
	build.TEXT("gatherLeavesVector", attr.NOSPLIT, "func(leaves, boxes, items, indices, positions []byte)")
	leaf, box, items, indices, positions := slice("leaves"), slice("boxes"), slice("items"), slice("indices"), slice("positions")
	lanes.Repeat("leaf", length("leaves"), func() {
		var triangles [4]operand.Mem
		for lane := range triangles {
			triangles[lane] = triple(indices, items.Offset(4*lane))
		}
		var low, high reg.VecVirtual
		for c := range 3 {
			var corners [4]reg.VecVirtual
			for lane, triangle := range triangles {
				corners[lane] = load(triple(positions, triangle.Offset(4*c)))
			}
			storeRows(leaf.Offset(3*c*rowBytes), corners)
			if least, most := reduce(minimum, corners), reduce(maximum, corners); c == 0 {
				low, high = least, most
			} else {
				low, high = minimum(low, least), maximum(high, most)
			}
		}
		build.VMOVUPS(low, box)
		build.VMOVUPS(high, box.Offset(rowBytes))
		advance(leaf, leafRows*rowBytes)
		advance(box, wideBoxBytes)
		advance(items, rowBytes)
	})
	build.RET()
}

func fitNodes() {
	build.TEXT("fitNodesVector", attr.NOSPLIT, "func(nodes, hierarchy, boxes []byte, first, end int)")
	count, nodeCount := integer("end"), length("nodes")
	boxes := slice("boxes")
	node, pattern, own := element(slice("nodes"), count, nodeRows*rowBytes), element(slice("hierarchy"), count, nodeRows*rowBytes), element(boxes, count, wideBoxBytes)
	build.SUBQ(integer("first"), count)
	lanes.Repeat("node", count, func() {
		advance(node, -nodeRows*rowBytes)
		advance(pattern, -nodeRows*rowBytes)
		advance(own, -wideBoxBytes)
		children := pattern.Offset(childrenRow * rowBytes)
		var corners [2][4]reg.VecVirtual
		for child := range 4 {
			index, skipped := build.GP64(), build.GP64()
			build.MOVLQSX(children.Offset(4*child), skipped)
			build.MOVL(skipped.As32(), index.As32())
			build.ANDL(operand.U32(indexBits), index.As32())
			build.SARQ(operand.U8(63), skipped)
			build.ANDQ(nodeCount, skipped)
			build.ADDQ(skipped, index)
			box := element(boxes, index, wideBoxBytes)
			corners[0][child], corners[1][child] = load(box), load(box.Offset(rowBytes))
		}
		storeRows(node, corners[0])
		storeRows(node.Offset(3*rowBytes), corners[1])
		build.VMOVUPS(load(children), node.Offset(childrenRow*rowBytes))
		build.VMOVUPS(reduce(minimum, corners[0]), own)
		build.VMOVUPS(reduce(maximum, corners[1]), own.Offset(rowBytes))
	})
	build.RET()
}
