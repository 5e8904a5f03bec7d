package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const lessOrEqual = 2 // VCMPPS's predicate, which is false for NaN.

// Arithmetic on four lanes, since package lanes fills the widest register and a leaf does not; or on two
// such rows, if its operands hold two.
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
		result := sized(a)
		instruction(b, a, result)
		return result
	}
}

// sized returns a register of an operand's width.
func sized(v reg.VecVirtual) reg.VecVirtual {
	if narrow := build.XMM(); v.Size() <= narrow.Size() {
		return narrow
	}
	return build.YMM()
}

// zeroLike returns zeros of an operand's width.
func zeroLike(v reg.VecVirtual) reg.VecVirtual {
	zero := sized(v)
	build.VXORPS(zero, zero, zero)
	return zero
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

func bitsOf(mask reg.VecVirtual) reg.GPVirtual {
	bits := build.GP32()
	build.VMOVMSKPS(mask, bits)
	return bits
}

// like loads a constant in an operand's width.
func like(v reg.VecVirtual, constant operand.Op) reg.VecVirtual {
	loaded := sized(v)
	build.VMOVUPS(constant, loaded)
	return loaded
}

// four loads four lanes of a constant.
func (machine) four(constant operand.Op) reg.VecVirtual { return load(constant.(operand.Mem)) }
