package picture

import (
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Curve is a cost against a size. Each point is a size and its cost, both above zero.
type Curve struct {
	Name   string
	Points []mgl64.Vec2
}

// Costs plots up to three curves on logarithmic axes.
func Costs(title, sizes string, curves ...Curve) *image.RGBA {
	c, area, small := newCanvas(720, 420, paper), image.Rect(64, 84, 680, 360), style{size: 14}
	low, high := mgl64.Vec2{math.Inf(1), math.Inf(1)}, mgl64.Vec2{math.Inf(-1), math.Inf(-1)}
	for _, curve := range curves {
		for _, p := range curve.Points {
			for axis := range p {
				decade := math.Log10(p[axis])
				low[axis], high[axis] = min(low[axis], math.Floor(decade)), max(high[axis], math.Ceil(decade-1e-9), math.Floor(decade-1e-9)+1)
			}
		}
	}
	at := func(x, y float64) mgl64.Vec2 {
		return mgl64.Vec2{
			float64(area.Min.X) + float64(area.Dx())*(x-low[0])/(high[0]-low[0]),
			float64(area.Max.Y) - float64(area.Dy())*(y-low[1])/(high[1]-low[1]),
		}
	}
	label := func(decade float64) string { return fmt.Sprintf("%.*f", int(max(-decade, 0)), math.Pow(10, decade)) }
	for x := low[0]; x <= high[0]; x++ {
		c.brush(costliest).stroke(c.Rect, at(x, low[1]), at(x, high[1]), 0.5)
		c.brush(faint).write(int(at(x, 0)[0])-small.width(label(x))/2, area.Max.Y+20, small, label(x))
	}
	for y := low[1]; y <= high[1]; y++ {
		c.brush(costliest).stroke(c.Rect, at(low[0], y), at(high[0], y), 0.5)
		c.brush(faint).write(area.Min.X-8-small.width(label(y)), int(at(0, y)[1])+5, small, label(y))
	}
	c.brush(ink).write(20, 34, style{18, true}, title)
	c.brush(ink).write((area.Min.X+area.Max.X-small.width(sizes))/2, area.Max.Y+44, small, sizes)

	x := 20
	for i, curve := range curves {
		color := []Color{visible, hidden, faint}[i]
		x = c.key(x, 62, small, color, curve.Name)
		var last mgl64.Vec2
		for n, p := range curve.Points {
			point := at(math.Log10(p[0]), math.Log10(p[1]))
			if n > 0 {
				c.brush(color).stroke(c.Rect, last, point, 1.2)
			}
			c.brush(color).stroke(c.Rect, point, point, 4)
			last = point
		}
	}
	return c.RGBA
}
