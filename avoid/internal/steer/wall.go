package steer

// The exact geometry of one wall and one agent.

import (
	"seeway/avoid/internal/kernel"
	"seeway/avoid/internal/plane"
)

func stopsCenter(w *kernel.Wall) bool { return w.Clearance < 1 }

// gapTo returns false for a wall that lets the body through, since it is on the right of a one-way one.
func gapTo(w *kernel.Wall, b *Body) (gap float32, stops bool) {
	offset := offsetTo(w, b.Position)
	along := w.To.Sub(w.From)
	return offset.Len() - clearanceOf(w, b), w.OneWay == 0 || along.Cross(offset) <= float32(along.Len()*thicknessOf(w, b))
}

// parts reports whether the wall lies between a point and another at an offset from it.
func parts(w *kernel.Wall, point, offset plane.Vec) bool {
	from, to := w.From.Sub(point), w.To.Sub(point)
	along := to.Sub(from)
	return (offset.Cross(from) > 0) != (offset.Cross(to) > 0) && (along.Cross(from) > 0) != (along.Cross(from.Sub(offset)) > 0)
}

// offsetTo leads from a point to the nearest point of the wall. It is worked out in float64, since
// the ends may be kilometres away.
func offsetTo(w *kernel.Wall, point plane.Vec) plane.Vec {
	x, y := float64(w.From.X)-float64(point.X), float64(w.From.Y)-float64(point.Y)
	alongX, alongY := float64(w.To.X)-float64(w.From.X), float64(w.To.Y)-float64(w.From.Y)
	ahead, squared := -(float64(x*alongX) + float64(y*alongY)), float64(alongX*alongX)+float64(alongY*alongY)
	switch {
	case ahead <= 0:
		return w.From.Sub(point)
	case ahead >= squared:
		return w.To.Sub(point)
	}
	across := (float64(x*alongY) - float64(y*alongX)) / squared
	return plane.Vec{X: float32(across * alongY), Y: float32(-across * alongX)}
}

// clearanceOf is how far the wall keeps the body's centre.
func clearanceOf(w *kernel.Wall, b *Body) float32 {
	if stopsCenter(w) {
		return float32(centerClearance*b.Radius) + rounding(b.Position)
	}
	return plane.Max(b.Radius, rounding(b.Position))
}

// rounding is more than a position can move by when the host rounds it to float32.
func rounding(position plane.Vec) float32 {
	return float32(max(plane.Abs(position.X), plane.Abs(position.Y)) * 0x1p-22)
}

// thicknessOf is how near a centre must be to count as on the wall. Engines snap positions to the
// border of a navmesh, and rounding leaves them on either side of it.
func thicknessOf(w *kernel.Wall, b *Body) float32 {
	if stopsCenter(w) {
		return float32(onBorder*b.Radius) + float32(0.5*rounding(b.Position))
	}
	return leastLength
}

// behind chooses a side for a body whose centre is on the wall: the left of a navmesh's border, and
// else the one that it is heading for. It returns the direction from that side to the wall.
func behind(w *kernel.Wall, b *Body) plane.Vec {
	across := w.To.Sub(w.From).Right()
	if length := across.Len(); length > leastLength {
		across = across.Scale(1 / length)
	} else {
		across = parting(b.ID, ^w.ID)
	}
	if !stopsCenter(w) && w.OneWay == 0 && across.Dot(b.heading) > 0 {
		return across.Scale(-1)
	}
	return across
}
