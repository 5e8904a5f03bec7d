package lanes

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx512 has 32 registers of 16 lanes, and registers for masks. It needs the sets F and DQ.
type avx512 struct {
	constants map[int32]operand.Mem
}

// AVX512 returns the machine for one output file.
func AVX512() Machine { return &avx512{constants: map[int32]operand.Mem{}} }

func (*avx512) Suffix() string { return "AVX512" }
func (*avx512) Width() int     { return 16 }

func (m *avx512) Load(from Value) Value {
	to := build.ZMM()
	m.Store(to, from)
	return to
}

func (m *avx512) Hold(from Value) Value { return m.Load(from) }

func (m *avx512) Store(to, v Value) {
	if operand.IsMem(to) {
		v = m.inRegister(v)
	}
	build.VMOVUPS(v, to)
}

func (*avx512) Splat(from operand.Mem) Value {
	to := build.ZMM()
	build.VBROADCASTSS(from, to)
	return to
}

func (m *avx512) Float(x float32) Value { return m.Int(int32(math.Float32bits(x))) }

// Int reads one word, since Go aligns no data to a whole vector.
func (m *avx512) Int(x int32) Value {
	data, ok := m.constants[x]
	if !ok {
		data = build.GLOBL(fmt.Sprintf("word%d", len(m.constants)), attr.RODATA|attr.NOPTR)
		build.DATA(0, operand.U32(x))
		m.constants[x] = data
	}
	return m.Splat(data)
}

func (m *avx512) Add(a, b Value) Value    { return m.binary(build.VADDPS, a, b) }
func (m *avx512) Sub(a, b Value) Value    { return m.binary(build.VSUBPS, a, b) }
func (m *avx512) Mul(a, b Value) Value    { return m.binary(build.VMULPS, a, b) }
func (m *avx512) Div(a, b Value) Value    { return m.binary(build.VDIVPS, a, b) }
func (m *avx512) Min(a, b Value) Value    { return m.binary(build.VMINPS, a, b) }
func (m *avx512) Max(a, b Value) Value    { return m.binary(build.VMAXPS, a, b) }
func (m *avx512) AddInt(a, b Value) Value { return m.binary(build.VPADDD, a, b) }
func (m *avx512) SubInt(a, b Value) Value { return m.binary(build.VPSUBD, a, b) }
func (m *avx512) MinInt(a, b Value) Value { return m.binary(build.VPMINSD, a, b) }
func (m *avx512) MaxInt(a, b Value) Value { return m.binary(build.VPMAXSD, a, b) }
func (m *avx512) And(a, b Value) Value    { return m.binary(build.VANDPS, a, b) }
func (m *avx512) Or(a, b Value) Value     { return m.binary(build.VORPS, a, b) }
func (m *avx512) Xor(a, b Value) Value    { return m.binary(build.VXORPS, a, b) }

// Truth tables, in which the operands a, b and c are these.
const truthA, truthB, truthC = 0xf0, 0xcc, 0xaa

func (m *avx512) logic(table operand.U8, a, b, c Value) Value {
	to := m.Load(a)
	build.VPTERNLOGD(table, c, m.inRegister(b), to)
	return to
}

func (m *avx512) AndOr(a, b, c Value) Value { return m.logic(truthA&truthB|truthC, a, b, c) }

// OrderInts takes no maximum, since Intel has one port for that and the minimum.
func (m *avx512) OrderInts(a, b Value) (least, most Value) {
	least = m.MinInt(a, b)
	return least, m.logic(truthA^truthB^truthC, a, b, least)
}

func (m *avx512) MulAdd(a, b, c Value) Value {
	to := m.Load(c)
	build.VFMADD231PS(b, m.inRegister(a), to)
	return to
}

func (m *avx512) ShiftLeft(a Value, bits uint8) Value {
	return m.binary(build.VPSLLD, a, operand.U8(bits))
}

func (m *avx512) ShiftRight(a Value, bits uint8) Value {
	return m.binary(build.VPSRLD, a, operand.U8(bits))
}

func (*avx512) Sqrt(a Value) Value {
	to := build.ZMM()
	build.VSQRTPS(a, to)
	return to
}

func (m *avx512) Less(a, b Value) Mask  { return m.compare(less, a, b) }
func (m *avx512) Equal(a, b Value) Mask { return m.compare(equal, a, b) }

func (m *avx512) compare(predicate operand.U8, a, b Value) Mask {
	return m.test(func(operands ...operand.Op) { build.VCMPPS(append([]operand.Op{predicate}, operands...)...) }, a, b)
}

func (m *avx512) LessInt(a, b Value) Mask  { return m.test(build.VPCMPGTD, b, a) }
func (m *avx512) EqualInt(a, b Value) Mask { return m.test(build.VPCMPEQD, a, b) }
func (m *avx512) Disjoint(a, b Value) Mask { return m.test(build.VPTESTNMD, a, b) }

func (m *avx512) LessIn(mask Mask, a, b Value) Mask {
	return m.test(func(o ...operand.Op) { build.VCMPPS(operand.U8(less), o[0], o[1], mask.op, o[2]) }, a, b)
}

func (m *avx512) DifferIn(mask Mask, a, b Value) Mask {
	const unequal = 4
	return m.test(func(o ...operand.Op) { build.VPCMPD(operand.U8(unequal), o[0], o[1], mask.op, o[2]) }, a, b)
}

func (m *avx512) test(instruction func(...operand.Op), a, b Value) Mask {
	to := build.K()
	instruction(b, m.inRegister(a), to)
	return Mask{to}
}

func (*avx512) Both(a, b Mask) Mask   { return combine(build.KANDW, a, b) }
func (*avx512) Either(a, b Mask) Mask { return combine(build.KORW, a, b) }
func (*avx512) Unless(a, b Mask) Mask { return combine(build.KANDNW, a, b) }

func combine(instruction func(a, b, to operand.Op), a, b Mask) Mask {
	to := build.K()
	instruction(a.op, b.op, to)
	return Mask{to}
}

func (*avx512) Keep(mask Mask, v Value) Value {
	to := build.ZMM()
	build.VMOVUPS_Z(v, mask.op, to)
	return to
}

// Select is no blend, since avo takes a blend's result for an input too and never frees its register.
func (m *avx512) Select(mask Mask, yes, no Value) Value {
	to := m.Load(no)
	build.VMOVUPS(yes, mask.op, to)
	return to
}

func (*avx512) Bits(mask Mask) reg.GPVirtual {
	to := build.GP32()
	build.KMOVW(mask.op, to)
	return to
}

func (*avx512) FromBits(bits reg.GPVirtual) Mask {
	to := build.K()
	build.KMOVW(bits, to)
	return Mask{to}
}

func (*avx512) Return() { returnToGo() }

func (m *avx512) Gather(array operand.Mem, indices Value) Value {
	base, to := build.GP64(), m.Int(0)
	wanted := m.EqualInt(to, to).op
	indices = m.inRegister(indices)
	build.LEAQ(array, base)
	build.VPGATHERDD(operand.Mem{Base: base, Index: indices.(reg.Register), Scale: 4}, wanted, to)
	return to
}

func (m *avx512) Columns(row func(lane int) operand.Mem) [4]Value {
	var rows [4]Value // Each has the rows of every fourth lane.
	for lane := range rows {
		quad := build.ZMM()
		build.VBROADCASTF32X4(row(lane), quad)
		for quarter := 1; quarter < 4; quarter++ {
			build.VINSERTF32X4(operand.U8(quarter), row(lane+4*quarter), quad, quad)
		}
		rows[lane] = quad
	}
	return transpose(m.binary, rows)
}

func (m *avx512) binary(instruction func(...operand.Op), a, b Value) Value {
	to := build.ZMM()
	instruction(b, m.inRegister(a), to)
	return to
}

func (m *avx512) inRegister(v Value) Value {
	if operand.IsMem(v) {
		return m.Load(v)
	}
	return v
}
