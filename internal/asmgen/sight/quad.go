package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const lessOrEqual = 2 // VCMPPS's predicate, which is false for NaN.

// Arithmetic on four lanes. Package lanes fills the widest register, which a leaf does not.
var (
	add     = binary(build.VADDPS)
	sub     = binary(build.VSUBPS)
	mul     = binary(build.VMULPS)
	div     = binary(build.VDIVPS)
	minimum = binary(build.VMINPS)
	maximum = binary(build.VMAXPS)
	both    = binary(build.VANDPS)
	either  = binary(build.VORPS)
	atMost  = binary(func(operands ...operand.Op) {
		build.VCMPPS(append([]operand.Op{operand.U8(lessOrEqual)}, operands...)...)
	})
)

func binary(instruction func(...operand.Op)) func(a, b reg.VecVirtual) reg.VecVirtual {
	return func(a, b reg.VecVirtual) reg.VecVirtual {
		result := build.XMM()
		instruction(b, a, result)
		return result
	}
}

func load(from operand.Mem) reg.VecVirtual {
	v := build.XMM()
	build.VMOVUPS(from, v)
	return v
}

func splat(from operand.Mem) reg.VecVirtual {
	v := build.XMM()
	build.VBROADCASTSS(from, v)
	return v
}
