// Package lanes lets a kernel be written once, as arithmetic on vectors of 32-bit lanes, and turns
// it into Go assembly for an instruction set.
//
// Every operation rounds as the same operation in Go does, and none is approximate, so a
// kernel that keeps its scalar twin's order of operations gives the same bits.
package lanes

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Value is a vector in a register or in memory. Nothing is spilled, so a kernel reads from memory
// what it cannot keep in the registers.
type Value = operand.Op

// Mask holds a truth value for each lane. Only comparisons make one.
type Mask struct{ op operand.Op }

// Machine is an instruction set. Each call emits instructions into the function being built.
type Machine interface {
	// Suffix ends the names of this machine's functions, as in "AVX512".
	Suffix() string
	// Width is the number of lanes.
	Width() int

	Load(from Value) Value // A copy in a register of its own.
	Hold(from Value) Value // The same where registers are plenty, and else from itself.
	Store(to, v Value)     // To memory, or to a register that a loop carries.
	Splat(from operand.Mem) Value
	Float(x float32) Value
	Int(x int32) Value
	// Gather reads each lane's element of an array of 32-bit words.
	Gather(array operand.Mem, indices Value) Value
	// Columns reads four words in a row for each lane, from the address that row gives for it.
	Columns(row func(lane int) operand.Mem) [4]Value

	Add(a, b Value) Value
	Sub(a, b Value) Value
	Mul(a, b Value) Value
	MulAdd(a, b, c Value) Value // a*b + c, rounded once.
	Div(a, b Value) Value
	Sqrt(a Value) Value
	Min(a, b Value) Value // b, unless a < b.
	Max(a, b Value) Value // b, unless a > b.

	AddInt(a, b Value) Value
	SubInt(a, b Value) Value
	MinInt(a, b Value) Value
	MaxInt(a, b Value) Value
	OrderInts(a, b Value) (least, most Value)
	And(a, b Value) Value
	AndOr(a, b, c Value) Value // a&b | c.
	Or(a, b Value) Value
	Xor(a, b Value) Value
	ShiftLeft(a Value, bits uint8) Value
	ShiftRight(a Value, bits uint8) Value // It brings in zeros.

	Less(a, b Value) Mask  // False for NaN.
	Equal(a, b Value) Mask // False for NaN.
	LessInt(a, b Value) Mask
	EqualInt(a, b Value) Mask
	LessIn(m Mask, a, b Value) Mask   // Both of m and Less.
	DifferIn(m Mask, a, b Value) Mask // m, unless EqualInt.
	Disjoint(a, b Value) Mask         // They have no bit in common.
	Both(a, b Mask) Mask
	Either(a, b Mask) Mask
	Unless(a, b Mask) Mask // a and not b.
	Select(m Mask, yes, no Value) Value
	Keep(m Mask, v Value) Value // v, or else 0.
	// Bits returns a 32-bit general register with one bit for each lane.
	Bits(m Mask) reg.GPVirtual
	// FromBits is the inverse, and ignores the higher bits.
	FromBits(bits reg.GPVirtual) Mask

	// Return leaves the function.
	Return()
}
