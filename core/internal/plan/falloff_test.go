package plan

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestPowerAgreesWithTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100_000 {
		x, exponent := float32(math.Exp2(40*random.Float64()-20)), 8*random.Float32()-4
		if got, want := power(x, exponent), math.Pow(float64(x), float64(exponent)); math.Abs(float64(got)/want-1) > 2e-5 {
			t.Fatalf("%v^%v is %v, want %v", x, exponent, got, want)
		}
	}
	if power(0, 0) != 1 || power(1, 1e9) != 1 || power(0.999, 1e9) > 1e-30 || power(0, -1e9) < 1e30 {
		t.Errorf("at the ends it gives %v, %v, %v and %v", power(0, 0), power(1, 1e9), power(0.999, 1e9), power(0, -1e9))
	}
}
