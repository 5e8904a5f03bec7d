package picture

import (
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/avoid"
	"seeway/tools/scenario"
)

const (
	choicePanel  = 400 // The side of each of the three, in pixels.
	choiceMargin = 20
	choiceTop    = 84

	blank       Color = 0xffffff
	faded       Color = 0xa3aab5
	costliest   Color = 0xdde3ec
	winnerColor Color = 0xd0263c
	intentColor Color = 0x178a52
)

// plate is a square panel that shows a plane, with y upward.
type plate struct {
	canvas
	area   image.Rectangle
	center mgl64.Vec2
	scale  float64
}

func (p plate) at(point mgl64.Vec2) mgl64.Vec2 {
	point = point.Sub(p.center).Mul(p.scale)
	return mgl64.Vec2{float64(p.area.Min.X) + choicePanel/2 + point[0], float64(p.area.Min.Y) + choicePanel/2 - point[1]}
}

func onPlane(v mgl32.Vec3) mgl64.Vec2 { return mgl64.Vec2{float64(v[0]), float64(v[1])} }

// Sizes and widths are in pixels.
func (p plate) dot(color Color, point mgl64.Vec2, size float64) { p.line(color, point, point, 2*size) }

func (p plate) line(color Color, from, to mgl64.Vec2, width float64) {
	p.brush(color).stroke(p.area, p.at(from), p.at(to), width/2)
}

func (p plate) ring(color Color, center mgl64.Vec2, size, width float64) {
	const sides = 72
	corner := func(i int) mgl64.Vec2 {
		return center.Add(mgl64.Rotate2D(2 * math.Pi * float64(i) / sides).Mul2x1(mgl64.Vec2{size / p.scale, 0}))
	}
	for i := range sides {
		p.line(color, corner(i), corner(i+1), width)
	}
}

func (p plate) arrow(color Color, from, along mgl64.Vec2, width float64) {
	tip := from.Add(along)
	p.line(color, from, tip, width)
	if length := along.Len(); length*p.scale > 6 {
		for _, angle := range []float64{2.7, -2.7} {
			p.line(color, tip, tip.Add(mgl64.Rotate2D(angle).Mul2x1(along.Mul(4.5*width/(length*p.scale)))), width)
		}
	}
}

// Choice draws an agent among its neighbours, and the velocities that the grid and the rings scored for it.
func Choice(s *scenario.Scenario, m *scenario.Moment) *image.RGBA {
	c := newCanvas(3*choicePanel+4*choiceMargin, choiceTop+choicePanel+50, paper)
	c.brush(ink).write(choiceMargin, 36, style{22, true}, fmt.Sprintf("%.40s: how agent %d chose its velocity at %.2f s", s.Name, m.Index, m.Seconds))
	panel := func(column int, title string, center mgl64.Vec2, reach float64) plate {
		x := choiceMargin + column*(choicePanel+choiceMargin)
		c.brush(ink).write(x, choiceTop-10, style{size: 16}, title)
		c.place(newCanvas(choicePanel, choicePanel, blank).RGBA, x, choiceTop)
		return plate{c, image.Rect(x, choiceTop, x+choicePanel, choiceTop+choicePanel), center, choicePanel / (2 * reach)}
	}
	a := &m.Agent
	reach := float64(a.Radius + max(2.2, 1.5*a.MaxSpeed))
	drawSurroundings(panel(0, fmt.Sprintf("From above, %.1f m across; arrows reach 0.5 s", 2*reach), onPlane(a.Position), reach), s, m)

	least, most := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	for _, choice := range m.Choices {
		for _, candidate := range choice.Candidates {
			least, most = min(least, candidate.Cost), max(most, candidate.Cost)
		}
	}
	tint := func(cost float32) Color { return costColor(float64((cost - least) / max(most-least, 1e-6))) }
	for column, sampler := range []avoid.Sampler{avoid.SamplerGrid, avoid.SamplerAdaptive} {
		choice := &m.Choices[sampler]
		best := most
		for _, candidate := range choice.Candidates {
			best = min(best, candidate.Cost)
		}
		title := fmt.Sprintf("%s: %d scored, the best costs %.2f", []string{"The grid", "Adaptive rings"}[column], len(choice.Candidates), best)
		drawCandidates(panel(1+column, title, mgl64.Vec2{}, 1.1*float64(a.MaxSpeed)), a, choice, tint)
	}

	x, y, small := choiceMargin, choiceTop+choicePanel+31, style{size: 15}
	for _, key := range []struct {
		color Color
		text  string
	}{
		{costColor(0), "low cost"}, {costColor(0.4), "middling"}, {costColor(1), "high cost"},
		{intentColor, "intent"}, {winnerColor, "winner"}, {ink, "velocity after acceleration and contacts"},
		{faded, fmt.Sprintf("the circle is max_speed, %g m/s", a.MaxSpeed)},
	} {
		x = c.key(x, y, small, key.color, key.text)
	}
	return c.RGBA
}

// costColor takes a share from 0, the cheapest, to 1.
func costColor(share float64) Color {
	if share < 0.4 {
		return Color(0xffb01f).mix(hidden, share/0.4)
	}
	return hidden.mix(costliest, (share-0.4)/0.6)
}

func drawSurroundings(p plate, s *scenario.Scenario, m *scenario.Moment) {
	for _, wall := range s.Walls {
		p.line(ink, wall.From, wall.To, 3)
	}
	for _, other := range m.Crowd {
		color := costliest
		if other.ID == m.Agent.ID {
			color = costColor(0)
		}
		p.dot(color, onPlane(other.Position), float64(other.Radius)*p.scale)
	}
	for _, other := range m.Crowd {
		p.arrow(faint, onPlane(other.Position), onPlane(other.Velocity).Mul(0.5), 1.5)
	}
	p.arrow(intentColor, p.center, onPlane(m.Choices[avoid.SamplerAdaptive].Intent).Mul(0.5), 2)
}

func drawCandidates(p plate, a *avoid.Agent, choice *avoid.Choice, tint func(cost float32) Color) {
	p.ring(faded, mgl64.Vec2{}, float64(a.MaxSpeed)*p.scale, 1)
	for _, candidate := range choice.Candidates {
		// Each ring is finer than the one before, and so are its dots.
		p.dot(tint(candidate.Cost), onPlane(candidate.Velocity), 5.2-0.6*float64(candidate.Round))
	}
	p.arrow(intentColor, mgl64.Vec2{}, onPlane(choice.Intent), 2)
	p.arrow(ink, mgl64.Vec2{}, onPlane(choice.Velocity), 2)
	p.ring(winnerColor, onPlane(choice.Winner), 6, 2)
}
