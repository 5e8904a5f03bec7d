package plan

// How engines fade their lights, as one formula. Products are converted, so that none is fused and the
// vector kernel gives the same bits.

import "math"

// Falloff is laid out as in light.wgsl. The zero Falloff stands for a linear fade with a hard cone. Else, at a
// distance d that is x of the range, and r = Rim * (1 - cosine), a light is multiplied by each of these:
//
//	clamp(Slope * (1 - x))   (1 - Window * x^4)^2   (Bias + (Scale * d)^2)^Power
//	1 - r^RimPower           clamp(RimSlope * (1 - r))^2
type Falloff struct {
	Slope, Window           float32
	Bias, Scale, Power      float32
	Rim, RimPower, RimSlope float32
}

// MostGain bounds the power of the distance, which has no bound of its own at the lamp.
const MostGain = 100

// IsShaped is false for the zero Falloff.
func (f *Falloff) IsShaped() bool { return f.Slope != 0 }

// Most bounds the share.
func (f *Falloff) Most() float32 {
	if f.Bias == 0 && f.Power != 0 {
		return MostGain
	}
	return 1
}

// Share is what a shaped light's intensity is multiplied by.
func (f *Falloff) Share(distance, ofRange, cosine float32) float32 {
	clamp := func(x float32) float32 { return min(max(x, 0), 1) }
	x := min(ofRange, 1)
	square, scaled := float32(x*x), float32(f.Scale*distance)
	window := 1 - float32(float32(square*square)*f.Window)
	gain := min(power(float32(scaled*scaled)+f.Bias, f.Power), MostGain)
	share := float32(float32(clamp(float32((1-x)*f.Slope))*float32(window*window)) * gain)
	rim := clamp(float32((1 - cosine) * f.Rim))
	edge := clamp(float32((1 - rim) * f.RimSlope))
	return float32(share * float32(clamp(1-power(rim, f.RimPower))*float32(edge*edge)))
}

// power is x^exponent to about 1 in 100,000, and within 2^-100 and 2^100.
func power(x, exponent float32) float32 {
	const (
		mantissaBits = 23
		rootOfHalf   = 0x3f3504f3
		whole        = 3 << (mantissaBits - 1) // Adding it leaves a number's nearest integer in the low bits.
	)
	// x is 2^octave * m, with m within a factor of the root of 2 from 1. Its logarithm is a series in (m - 1) / (m + 1).
	bits := math.Float32bits(min(max(x, Nearest), Farthest)) + (math.Float32bits(1) - rootOfHalf)
	octave := math.Float32frombits(math.Float32bits(whole)+bits>>mantissaBits) - (whole + 127)
	m := math.Float32frombits(bits&(1<<mantissaBits-1) + rootOfHalf)
	s := (m - 1) / (m + 1)
	logarithm := float32(s*series(float32(s*s), 2/math.Ln2, 2/math.Ln2/3, 2/math.Ln2/5, 2/math.Ln2/7)) + octave

	y := min(max(float32(logarithm*exponent), -100), 100)
	rounded := float32(y + whole)
	rest := float32((y - (rounded - whole)) * math.Ln2)
	return math.Float32frombits(math.Float32bits(series(rest, 1, 1, 1.0/2, 1.0/6, 1.0/24, 1.0/120)) + math.Float32bits(rounded)<<mantissaBits)
}

func series(x float32, terms ...float32) (sum float32) {
	sum = terms[len(terms)-1]
	for i := len(terms) - 2; i >= 0; i-- {
		sum = float32(sum*x) + terms[i]
	}
	return sum
}
