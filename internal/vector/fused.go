//go:build !arm64

package vector

import "math"

// MulAdd returns a*b + c with one rounding, as the vector instruction does.
func MulAdd(a, b, c float32) float32 {
	product, term := float64(float64(a)*float64(b)), float64(c) // Both are exact.
	sum := product + term
	if math.Float64bits(sum)<<36 != 0 {
		return float32(sum)
	}
	// The sum may have been rounded onto a tie between two results. What that lost breaks the tie.
	part := sum - product
	if lost := (product - (sum - part)) + (term - part); lost > 0 || lost < 0 {
		sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return float32(sum)
}
