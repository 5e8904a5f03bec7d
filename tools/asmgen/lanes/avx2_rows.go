package lanes

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (m *avx2) Gather(array operand.Mem, indices Value) Value {
	base, to, wanted := build.GP64(), m.Load(m.Int(0)), m.Load(m.Int(-1))
	indices = m.inRegister(indices)
	build.LEAQ(array, base)
	build.VPGATHERDD(wanted, operand.Mem{Base: base, Index: indices.(reg.Register), Scale: 4}, to)
	return to
}

// Columns loads and transposes, which is several times as fast as four gathers.
func (m *avx2) Columns(row func(lane int) operand.Mem) [4]Value {
	var rows [4]Value // Each has one lane's row in its lower half, and that of the fourth after it above.
	for lane := range rows {
		pair := build.YMM()
		build.VBROADCASTF128(row(lane), pair)
		build.VINSERTF128(operand.U8(1), row(lane+4), pair, pair)
		rows[lane] = pair
	}
	return transpose(m.binary, rows)
}

// transpose swaps the rows and the columns of each square of four words.
func transpose(binary func(instruction func(...operand.Op), a, b Value) Value, rows [4]Value) [4]Value {
	low01, high01 := binary(build.VUNPCKLPS, rows[0], rows[1]), binary(build.VUNPCKHPS, rows[0], rows[1])
	low23, high23 := binary(build.VUNPCKLPS, rows[2], rows[3]), binary(build.VUNPCKHPS, rows[2], rows[3])
	return [4]Value{
		binary(build.VUNPCKLPD, low01, low23), binary(build.VUNPCKHPD, low01, low23),
		binary(build.VUNPCKLPD, high01, high23), binary(build.VUNPCKHPD, high01, high23),
	}
}
