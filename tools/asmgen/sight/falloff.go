package main

// The kernel that fades a light as plan.Falloff does.

import (
	"math"

	"seeway/tools/asmgen/lanes"
)

// The constants of package plan.
const (
	mostGain                  = 100
	nearestNumber, mostNumber = 1e-30, 1e30
)

func (m machine) fadeLines() {
	l := m.beginLines("fadeLines", ", groups []byte, lamp *byte")
	group, lamp := slice("groups"), lanes.Pointer("lamp", "lamp")
	own := func(field string) lanes.Value { return m.Splat(lamp.Field(field)) }
	f := func(i int) lanes.Value { return m.Splat(lamp.Field("falloff").Offset(4 * i)) }
	const slope, window, bias, scale, power, rim, rimPower, rimSlope = 0, 1, 2, 3, 4, 5, 6, 7
	clamp := func(x lanes.Value) lanes.Value { return m.Min(m.Max(x, m.Float(0)), m.Float(1)) }
	squared := func(x lanes.Value) lanes.Value { return m.Mul(x, x) }
	rest := func(x lanes.Value) lanes.Value { return m.Sub(m.Float(1), x) }
	position := m.splatVec(lamp.Field("position"))
	l.eachGroup(func() {
		way := m.wayToLines(group, position)
		distance := m.Max(m.Sqrt(m.dotVec(way, way)), m.Float(nearestNumber))
		cosine := m.Div(m.dotWith(lamp.Field("direction"), way), distance)
		x := m.Min(m.Mul(distance, own("fade")), m.Float(1))
		gain := m.Min(m.power(m.Add(squared(m.Mul(f(scale), distance)), f(bias)), f(power)), m.Float(mostGain))
		share := m.Mul(m.Mul(clamp(m.Mul(rest(x), f(slope))), squared(rest(m.Mul(squared(squared(x)), f(window))))), gain)
		r := clamp(m.Mul(rest(cosine), f(rim)))
		share = m.Mul(share, m.Mul(clamp(rest(m.power(r, f(rimPower)))), squared(clamp(m.Mul(rest(r), f(rimSlope))))))
		m.Store(l.column("transmittance", 0), m.Mul(share, l.column("transmittance", 0)))
		advance(group, groupBytes)
	})
	m.Return()
}

func (m machine) power(x, exponent lanes.Value) lanes.Value {
	const mantissaBits, rootOfHalf, one, whole = 23, 0x3f3504f3, 0x3f800000, 3 << 22
	bits := m.AddInt(m.Min(m.Max(x, m.Float(nearestNumber)), m.Float(mostNumber)), m.Int(one-rootOfHalf))
	octave := m.Sub(m.AddInt(m.ShiftRight(bits, mantissaBits), m.Float(whole)), m.Float(whole+127))
	mantissa := m.AddInt(m.And(bits, m.Int(1<<mantissaBits-1)), m.Int(rootOfHalf))
	s := m.Div(m.Sub(mantissa, m.Float(1)), m.Add(mantissa, m.Float(1)))
	logarithm := m.Add(m.Mul(s, m.series(m.Mul(s, s), 2/math.Ln2, 2/math.Ln2/3, 2/math.Ln2/5, 2/math.Ln2/7)), octave)

	y := m.Min(m.Max(m.Mul(logarithm, exponent), m.Float(-100)), m.Float(100))
	rounded := m.Add(y, m.Float(whole))
	rest := m.Mul(m.Sub(y, m.Sub(rounded, m.Float(whole))), m.Float(math.Ln2))
	return m.AddInt(m.series(rest, 1, 1, 1.0/2, 1.0/6, 1.0/24, 1.0/120), m.ShiftLeft(rounded, mantissaBits))
}

func (m machine) series(x lanes.Value, terms ...float32) lanes.Value {
	sum := m.Float(terms[len(terms)-1])
	for i := len(terms) - 2; i >= 0; i-- {
		sum = m.Add(m.Mul(x, sum), m.Float(terms[i]))
	}
	return sum
}
