package picture

import (
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Curve is a named run of points.
type Curve struct {
	Name   string
	Points []mgl64.Vec2
	Smooth bool // It is a formula's, so its points are not marked.
}

// ruler is an axis, which has a line at each whole number of its measure.
type ruler struct {
	measure func(value float64) float64
	label   func(line float64) string
}

// Costs plots up to three curves on logarithmic axes. Each point is a size and its cost, both above zero.
func Costs(title, sizes string, curves ...Curve) *image.RGBA {
	decades := ruler{math.Log10, func(decade float64) string { return fmt.Sprintf("%.*f", int(max(-decade, 0)), math.Pow(10, decade)) }}
	return plot(title, sizes, [2]ruler{decades, decades}, curves)
}

// Plot plots up to three curves on even axes, whose lines are so far apart.
func Plot(title, across string, spacing mgl64.Vec2, curves ...Curve) *image.RGBA {
	even := func(step float64) ruler {
		return ruler{func(value float64) float64 { return value / step }, func(line float64) string { return fmt.Sprintf("%.3g", line*step) }}
	}
	return plot(title, across, [2]ruler{even(spacing[0]), even(spacing[1])}, curves)
}

func plot(title, across string, rulers [2]ruler, curves []Curve) *image.RGBA {
	c, area, small := newCanvas(720, 420, paper), image.Rect(64, 84, 680, 360), style{size: 14}
	low, high := mgl64.Vec2{math.Inf(1), math.Inf(1)}, mgl64.Vec2{math.Inf(-1), math.Inf(-1)}
	for _, curve := range curves {
		for _, p := range curve.Points {
			for axis := range p {
				line := rulers[axis].measure(p[axis])
				low[axis], high[axis] = min(low[axis], math.Floor(line)), max(high[axis], math.Ceil(line-1e-9), math.Floor(line-1e-9)+1)
			}
		}
	}
	at := func(x, y float64) mgl64.Vec2 {
		return mgl64.Vec2{
			float64(area.Min.X) + float64(area.Dx())*(x-low[0])/(high[0]-low[0]),
			float64(area.Max.Y) - float64(area.Dy())*(y-low[1])/(high[1]-low[1]),
		}
	}
	for x := low[0]; x <= high[0]; x++ {
		label := rulers[0].label(x)
		c.brush(costliest).stroke(c.Rect, at(x, low[1]), at(x, high[1]), 0.5)
		c.brush(faint).write(int(at(x, 0)[0])-small.width(label)/2, area.Max.Y+20, small, label)
	}
	for y := low[1]; y <= high[1]; y++ {
		label := rulers[1].label(y)
		c.brush(costliest).stroke(c.Rect, at(low[0], y), at(high[0], y), 0.5)
		c.brush(faint).write(area.Min.X-8-small.width(label), int(at(0, y)[1])+5, small, label)
	}
	c.brush(ink).write(20, 34, style{18, true}, title)
	c.brush(ink).write((area.Min.X+area.Max.X-small.width(across))/2, area.Max.Y+44, small, across)

	x := 20
	for i, curve := range curves {
		color := []Color{visible, hidden, faint}[i]
		x = c.key(x, 62, small, color, curve.Name)
		var last mgl64.Vec2
		for n, p := range curve.Points {
			point := at(rulers[0].measure(p[0]), rulers[1].measure(p[1]))
			if n > 0 {
				c.brush(color).stroke(c.Rect, last, point, 1.2)
			}
			if last = point; !curve.Smooth {
				c.brush(color).stroke(c.Rect, point, point, 4)
			}
		}
	}
	return c.RGBA
}
