package lanes

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx2 has 16 registers of 8 lanes. A mask is a vector whose true lanes are all ones.
type avx2 struct {
	constants map[[8]uint32]operand.Mem
}

// AVX2 returns the machine for one output file. Its functions are translated to NEON too, so their names say neither.
func AVX2() Machine { return &avx2{constants: map[[8]uint32]operand.Mem{}} }

func (*avx2) Suffix() string { return "Vector" }
func (*avx2) Width() int     { return 8 }

func (m *avx2) Load(from Value) Value {
	to := build.YMM()
	m.Store(to, from)
	return to
}

func (*avx2) Hold(from Value) Value { return from }

func (m *avx2) Store(to, v Value) {
	if operand.IsMem(to) {
		v = m.inRegister(v)
	}
	build.VMOVUPS(v, to)
}

func (*avx2) Splat(from operand.Mem) Value {
	to := build.YMM()
	build.VBROADCASTSS(from, to)
	return to
}

func (m *avx2) Float(x float32) Value { return m.Int(int32(math.Float32bits(x))) }

func (m *avx2) Int(x int32) Value {
	bits := uint32(x)
	return m.constant([8]uint32{bits, bits, bits, bits, bits, bits, bits, bits})
}

func (m *avx2) Add(a, b Value) Value    { return m.binary(build.VADDPS, a, b) }
func (m *avx2) Sub(a, b Value) Value    { return m.binary(build.VSUBPS, a, b) }
func (m *avx2) Mul(a, b Value) Value    { return m.binary(build.VMULPS, a, b) }
func (m *avx2) Div(a, b Value) Value    { return m.binary(build.VDIVPS, a, b) }
func (m *avx2) Min(a, b Value) Value    { return m.binary(build.VMINPS, a, b) }
func (m *avx2) Max(a, b Value) Value    { return m.binary(build.VMAXPS, a, b) }
func (m *avx2) AddInt(a, b Value) Value { return m.binary(build.VPADDD, a, b) }
func (m *avx2) SubInt(a, b Value) Value { return m.binary(build.VPSUBD, a, b) }
func (m *avx2) MinInt(a, b Value) Value { return m.binary(build.VPMINSD, a, b) }
func (m *avx2) MaxInt(a, b Value) Value { return m.binary(build.VPMAXSD, a, b) }
func (m *avx2) And(a, b Value) Value    { return m.binary(build.VANDPS, a, b) }
func (m *avx2) Or(a, b Value) Value     { return m.binary(build.VORPS, a, b) }

func (m *avx2) Xor(a, b Value) Value { return m.binary(build.VXORPS, a, b) }

func (m *avx2) AndOr(a, b, c Value) Value { return m.Or(m.And(a, b), c) }

func (m *avx2) OrderInts(a, b Value) (least, most Value) { return m.MinInt(a, b), m.MaxInt(a, b) }

func (m *avx2) MulAdd(a, b, c Value) Value {
	to := m.Load(c)
	build.VFMADD231PS(b, m.inRegister(a), to)
	return to
}

func (m *avx2) ShiftLeft(a Value, bits uint8) Value {
	return m.binary(build.VPSLLD, a, operand.U8(bits))
}
func (m *avx2) ShiftRight(a Value, bits uint8) Value {
	return m.binary(build.VPSRLD, a, operand.U8(bits))
}

func (*avx2) Sqrt(a Value) Value {
	to := build.YMM()
	build.VSQRTPS(a, to)
	return to
}

// The predicates of a comparison that is false for NaN.
const equal, less = 0x00, 0x11

func (m *avx2) Less(a, b Value) Mask  { return m.compare(less, a, b) }
func (m *avx2) Equal(a, b Value) Mask { return m.compare(equal, a, b) }

func (m *avx2) compare(predicate operand.U8, a, b Value) Mask {
	to := build.YMM()
	build.VCMPPS(predicate, b, m.inRegister(a), to)
	return Mask{to}
}

func (m *avx2) LessInt(a, b Value) Mask  { return Mask{m.binary(build.VPCMPGTD, b, a)} }
func (m *avx2) EqualInt(a, b Value) Mask { return Mask{m.binary(build.VPCMPEQD, a, b)} }
func (m *avx2) Disjoint(a, b Value) Mask { return m.EqualInt(m.And(a, b), m.Int(0)) }
func (m *avx2) Both(a, b Mask) Mask      { return Mask{m.And(a.op, b.op)} }
func (m *avx2) Either(a, b Mask) Mask    { return Mask{m.Or(a.op, b.op)} }
func (m *avx2) Unless(a, b Mask) Mask    { return Mask{m.binary(build.VANDNPS, b.op, a.op)} }

func (m *avx2) LessIn(mask Mask, a, b Value) Mask   { return m.Both(mask, m.Less(a, b)) }
func (m *avx2) DifferIn(mask Mask, a, b Value) Mask { return m.Unless(mask, m.EqualInt(a, b)) }

func (m *avx2) Keep(mask Mask, v Value) Value { return m.And(mask.op, v) }

func (m *avx2) Select(mask Mask, yes, no Value) Value {
	to := build.YMM()
	build.VBLENDVPS(mask.op, yes, m.inRegister(no), to)
	return to
}

func (*avx2) Bits(mask Mask) reg.GPVirtual {
	to := build.GP32()
	build.VMOVMSKPS(mask.op, to)
	return to
}

func (m *avx2) FromBits(bits reg.GPVirtual) Mask {
	low, all, own := build.XMM(), build.YMM(), m.constant([8]uint32{1, 2, 4, 8, 16, 32, 64, 128})
	build.VMOVD(bits, low)
	build.VPBROADCASTD(low, all)
	return m.EqualInt(m.And(all, own), own)
}

func (*avx2) Return() { returnToGo() }

func returnToGo() {
	build.VZEROUPPER() // Go's own SSE code would otherwise wait on the upper halves.
	build.RET()
}

func (m *avx2) binary(instruction func(...operand.Op), a, b Value) Value {
	to := build.YMM()
	instruction(b, m.inRegister(a), to)
	return to
}

func (m *avx2) inRegister(v Value) Value {
	if operand.IsMem(v) {
		return m.Load(v)
	}
	return v
}

func (m *avx2) constant(values [8]uint32) Value {
	data, ok := m.constants[values]
	if !ok {
		data = build.GLOBL(fmt.Sprintf("constant%d", len(m.constants)), attr.RODATA|attr.NOPTR)
		for lane, value := range values {
			build.DATA(4*lane, operand.U32(value))
		}
		m.constants[values] = data
	}
	return data
}
