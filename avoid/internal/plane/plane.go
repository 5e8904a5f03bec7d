// Package plane is geometry on the ground that gives the same bits on every processor.
//
// Go may fuse a product into a following sum unless the product is converted, so every product in
// the crowd packages is written float32(a*b) or goes through this package. Only vector.MulAdd fuses.
package plane

import "math"

// Vec is a point or a velocity. Seen from above, Y lies to the left of X.
type Vec struct{ X, Y float32 }

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y} }

// Sub returns a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y} }

// Scale returns a times s.
func (a Vec) Scale(s float32) Vec { return Vec{float32(a.X * s), float32(a.Y * s)} }

// Dot returns the inner product.
func (a Vec) Dot(b Vec) float32 { return float32(a.X*b.X) + float32(a.Y*b.Y) }

// Cross is above zero when b points to the left of a.
func (a Vec) Cross(b Vec) float32 { return float32(a.X*b.Y) - float32(a.Y*b.X) }

// Right returns a after a quarter turn to the right.
func (a Vec) Right() Vec { return Vec{a.Y, -a.X} }

// Turn returns by.X of a, plus by.Y of a's quarter turn to the left.
func (a Vec) Turn(by Vec) Vec {
	return Vec{float32(a.X*by.X) - float32(a.Y*by.Y), float32(a.Y*by.X) + float32(a.X*by.Y)}
}

// Len returns the length.
func (a Vec) Len() float32 { return Sqrt(a.Dot(a)) }

// Limit returns a, shortened to the given length if it is longer.
func (a Vec) Limit(length float32) Vec {
	if have := a.Len(); have > length {
		return a.Scale(length / have)
	}
	return a
}

// Sqrt is correctly rounded, as the vector instruction is.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Min returns b unless a is less, as the vector instruction does. The builtin differs for zeros and NaN.
func Min(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// Max returns b unless a is greater, as the vector instruction does.
func Max(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// Clamp returns the number in [low, high] that is nearest to x.
func Clamp(x, low, high float32) float32 { return Min(Max(x, low), high) }

// Abs returns x without its sign.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Box is an upright rectangle.
type Box struct{ Min, Max Vec }

// Nowhere is the box that holds nothing, and is infinitely far from every point.
var Nowhere = Box{
	Min: Vec{float32(math.Inf(1)), float32(math.Inf(1))},
	Max: Vec{float32(math.Inf(-1)), float32(math.Inf(-1))},
}

// Around returns the box of a disc.
func Around(center Vec, radius float32) Box {
	return Box{center.Sub(Vec{radius, radius}), center.Add(Vec{radius, radius})}
}

// Union returns the smallest box that holds both.
func (b Box) Union(c Box) Box {
	return Box{
		Vec{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y)},
		Vec{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y)},
	}
}

// Within reports whether any of the box is nearer to the point than reach.
func (b *Box) Within(point Vec, reach float32) bool {
	// The builtin has no branches to mispredict, and the sign of a zero is squared away.
	x := min(point.X-b.Min.X, b.Max.X-point.X, 0)
	y := min(point.Y-b.Min.Y, b.Max.Y-point.Y, 0)
	return float32(x*x)+float32(y*y) < float32(reach*reach)
}

// Span is the heights that something occupies.
type Span struct{ Bottom, Top float32 }

// NoSpan meets nothing.
var NoSpan = Span{float32(math.Inf(1)), float32(math.Inf(-1))}

// Meets reports whether the two share some height.
func (s Span) Meets(t Span) bool { return s.Bottom < t.Top && t.Bottom < s.Top }

// Union returns the smallest span that holds both.
func (s Span) Union(t Span) Span { return Span{Min(s.Bottom, t.Bottom), Max(s.Top, t.Top)} }

// Segment is a line between two points.
type Segment struct{ From, To Vec }
