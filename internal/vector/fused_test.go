package vector

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestMulAddRoundsOnce(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	// With few bits, products fall on ties, which a far smaller term must break.
	number := func(exponent int) float32 {
		bits := []int{13, 13, 24}[dice.IntN(3)]
		return float32(math.Ldexp(float64(dice.IntN(2<<bits)-1<<bits), exponent-bits))
	}
	exact := func(x float32) *big.Float { return big.NewFloat(float64(x)).SetPrec(1000) }
	roundedTwice := 0
	for range 100_000 {
		size := []int{0, 0, 60, -65}[dice.IntN(4)] // The last gives denormal results.
		a, b, c := number(size), number(size), number(2*size-dice.IntN(90))
		sum := exact(a)
		want, _ := sum.Add(sum.Mul(sum, exact(b)), exact(c)).Float32()
		if got := MulAdd(a, b, c); got != want {
			t.Fatalf("%x * %x + %x is %x, want %x", a, b, c, got, want)
		}
		if float32(math.FMA(float64(a), float64(b), float64(c))) != want {
			roundedTwice++
		}
	}
	if roundedTwice < 100 {
		t.Fatalf("only %d cases tell one rounding from two", roundedTwice)
	}
}
