package picture

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Stance is a player in one pose, and the guards who look for it.
type Stance struct {
	Name   string  // Such as "standing".
	Solids []Solid // All that is there, the player too.
	Chest  mgl32.Vec3
	Guards []Guard
}

// Guard is what Seeway says that a guard sees, and what one ray to the chest says.
type Guard struct {
	Name      string
	View      View
	SeesChest bool
}

// Percent is Seeway's answer in words.
func (g *Guard) Percent() string { return Percent(g.View.Sighting.VisibleFraction) }

// RayAnswer is the ray's answer in words.
func (g *Guard) RayAnswer() string {
	if g.SeesChest {
		return "seen"
	}
	return "hidden"
}

// The layout of a comparison, in pixels.
const (
	stanceWidth    = 760
	overviewHeight = 470
	pageMargin     = 28
	cardGap        = 12
	stanceTop      = 128
	cardText       = 86
)

// Comparison draws stances side by side: each from above, and below that through each guard's eye.
// Shadows fall within the given radius of the chest.
func Comparison(overview Eye, radius float32, stances []Stance) image.Image {
	cardWidth := (stanceWidth+cardGap)/len(stances[0].Guards) - cardGap
	cardTop := stanceTop + overviewHeight + cardGap
	c := newCanvas(len(stances)*(stanceWidth+pageMargin)+pageMargin, cardTop+cardWidth+cardText+pageMargin, paper)
	c.brush(ink).write(pageMargin, 56, style{34, true}, "How much of the player does each guard see?")
	legend := style{size: 19}
	x := c.key(c.Rect.Dx()-pageMargin-410, 54, legend, visible, "visible")
	x = c.key(x, 54, legend, hidden, "hidden")
	c.brush(ink).stroke(c.Rect, mgl64.Vec2{float64(x), 47}, mgl64.Vec2{float64(x + 26), 47}, 1)
	c.brush(ink).write(x+36, 54, legend, "one ray to the chest")

	// A guard's close-ups keep their scale, so that a lower stance looks lower.
	sides := make([]int, len(stances[0].Guards))
	for i, stance := range stances {
		left := pageMargin + i*(stanceWidth+pageMargin)
		c.brush(ink).write(left, stanceTop-14, style{25, true}, "The player is "+stance.Name)
		c.place(stance.overview(overview, radius).RGBA, left, stanceTop)
		for j, guard := range stance.Guards {
			samples := guard.View.samples(max(sides[j], leastCloseUp))
			sides[j] = samples.window.Dx()
			c.place(guard.card(&samples, cardWidth).RGBA, left+j*(cardWidth+cardGap), cardTop)
		}
	}
	return c.RGBA
}

func (s *Stance) overview(eye Eye, radius float32) canvas {
	eye.Resolution = stanceWidth
	above := eye.camera().crop(image.Rect(0, (stanceWidth-overviewHeight)/2, stanceWidth, (stanceWidth+overviewHeight)/2))
	scene := newStage(eye.Axes, s.Solids...)
	scene.castShadows(s.Chest, radius)
	c := canvas{scene.render(above)}
	hits := above.rasterise(s.Solids...)
	for _, guard := range s.Guards {
		guard.drawRay(c, &above, hits, s.Chest)
	}
	for _, guard := range s.Guards {
		label := style{19, true}
		text := guard.Name + "  " + guard.Percent()
		at := above.project(above.local(widen(guard.View.Eye.Position))).Sub(mgl64.Vec2{0, 32})
		half := mgl64.Vec2{float64(label.width(text)) / 2}
		c.brush(ink).stroke(c.Rect, at.Sub(half).Add(mgl64.Vec2{4}), at.Add(half).Sub(mgl64.Vec2{4}), 15)
		c.brush(paper).write(int(at[0]-half[0]), int(at[1])+7, label, text)
	}
	return c
}

// drawRay draws the ray from the eye toward the chest, as far as it gets and where the camera can see it.
func (g *Guard) drawRay(c canvas, above *camera, hits []hit, chest mgl32.Vec3) {
	ray := g.View.Eye
	ray.Forward, ray.Resolution = chest.Sub(ray.Position), 1
	along := ray.camera()
	length := min(along.rasterise(g.View.Scenery...)[0].depth, along.rasterise(g.View.Target...)[0].depth, ray.Forward.Len())
	from, to := above.local(along.position), above.local(widen(ray.Position.Add(ray.Forward.Normalize().Mul(length))))
	start, end := above.project(from), above.project(to)
	line := c.brush(ink)
	brush(func(x, y int, coverage float64) {
		// On the screen it is the reciprocal of depth that runs evenly.
		share := mgl64.Vec2{float64(x), float64(y)}.Sub(start).Len() / end.Sub(start).Len()
		if float64(hits[y*above.width+x].depth)*((1-share)/from.Z()+share/to.Z()) < 0.997 {
			coverage *= 0.2
		}
		line(x, y, coverage)
	}).stroke(c.Rect, start, end, 0.9)
	if !g.SeesChest {
		for _, arm := range []mgl64.Vec2{{5, 5}, {5, -5}} {
			line.stroke(c.Rect, end.Sub(arm), end.Add(arm), 1.5)
		}
	}
}

func (g *Guard) card(samples *samples, width int) canvas {
	const inset = 12
	c := newCanvas(width, width+cardText, paper.mix(ink, 0.06))
	c.place(samples.closeUp(newStage(g.View.Eye.Axes, g.View.Scenery...), width).RGBA, 0, 0)
	badge, name := mgl64.Vec2{22, 22}, style{19, true}
	c.brush(ink).stroke(c.Rect, badge, badge, 15)
	c.brush(paper).write(22-name.width(g.Name)/2, 29, name, g.Name)

	row := func(baseline int, label string, s style, value string) {
		c.brush(faint).write(inset, baseline, style{size: 18}, label)
		c.brush(ink).write(width-inset-s.width(value), baseline, s, value)
	}
	row(width+38, "Seeway", style{30, true}, g.Percent())
	row(width+69, "One ray", style{size: 21}, g.RayAnswer())
	return c
}
