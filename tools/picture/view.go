package picture

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"seeway/core"
)

// tie is how much farther than the scenery a target may be and still show, as in seeway_sighting.
const tie = 1e-5

// hiddenStrength is how much a hidden sample tints the scenery, and how much glass fades a visible one.
const hiddenStrength = 0.6

// leastCloseUp is the side, in samples, that leaves some scenery around the smallest target.
const leastCloseUp = 12

// View is one eye's look at one target, with what Seeway gave for it.
type View struct {
	Eye             Eye
	Scenery, Target []Solid
	Sighting        core.Sighting
	Focused         bool          // The samples are not those of the eye's grid,
	Samples         []core.Sample // but these.
}

type sample uint8

const (
	offTarget sample = iota
	visibleSample
	hiddenSample
)

// samples is a square of an eye's own grid around the target, at the resolution that was counted.
type samples struct {
	camera  camera
	window  image.Rectangle // In the eye's grid.
	grid    []sample
	dimming []float32
}

// samples takes a square of at least the given side.
func (v *View) samples(leastSide int) samples {
	const margin = 1.25
	eye := v.Eye.camera()
	var extent image.Rectangle
	for i := range v.Target {
		for instance := range v.Target[i].Places() {
			for t := range len(v.Target[i].Indices) / 3 {
				corners := eye.triangle(&v.Target[i], instance, t)
				extent = extent.Union(eye.extent(corners[:]...))
			}
		}
	}
	if extent.Empty() {
		extent = eye.bounds()
	}
	side := min(max(int(margin*float64(max(extent.Dx(), extent.Dy()))), leastSide), eye.width)
	start := func(low, high int) int { return min(max((low+high-side)/2, 0), eye.width-side) }
	window := image.Rect(0, 0, side, side).Add(image.Pt(start(extent.Min.X, extent.Max.X), start(extent.Min.Y, extent.Max.Y)))

	s := samples{camera: eye.crop(window), window: window, grid: make([]sample, side*side)}
	if v.Focused {
		return s
	}
	scenery, targets := s.camera.rasterise(v.Scenery...), s.camera.nearest(v.Target, true)
	s.dimming = s.camera.dimming(v.Scenery, targets)
	for i, target := range targets {
		switch {
		case !target.found():
		case target.depth*(1-tie) <= scenery[i].depth:
			s.grid[i] = visibleSample
		default:
			s.grid[i] = hiddenSample
		}
	}
	return s
}

// paint tints the pixels of a picture that shows a part of the eye's grid.
func (s *samples) paint(c canvas, shown image.Rectangle) {
	const leastSpacedCell = 5 // Cells of this many pixels are drawn apart, so that they can be counted.
	cell := float64(c.Rect.Dx()) / float64(shown.Dx())
	for y := range c.Rect.Dy() {
		for x := range c.Rect.Dx() {
			column, inX := math.Modf((float64(x) + 0.5) / cell)
			row, inY := math.Modf((float64(y) + 0.5) / cell)
			p := shown.Min.Add(image.Pt(int(column), int(row)))
			if !p.In(s.window) {
				continue
			}
			p = p.Sub(s.window.Min)
			if i := p.Y*s.window.Dx() + p.X; s.grid[i] != offTarget {
				color, strength := hidden, hiddenStrength
				if s.grid[i] == visibleSample {
					color, strength = visible, 1-hiddenStrength*float64(s.dimming[i])
				}
				if cell >= leastSpacedCell && min(inX, inY)*cell < 1 {
					strength *= 0.6
				}
				c.brush(color)(x, y, strength)
			}
		}
	}
}

// closeUp shows the target's samples over the scenery.
func (s *samples) closeUp(scenery *stage, size int) canvas {
	c := canvas{scenery.render(s.camera.resized(size))}
	s.paint(c, s.window)
	return c
}

// Percent writes a share so that only nothing is 0% and only all is 100%.
func Percent(share float32) string {
	percent := int(math.Round(100 * float64(share)))
	switch {
	case percent == 0 && share > 0:
		return "<1%"
	case percent == 100 && share < 1:
		return ">99%"
	}
	return strconv.Itoa(percent) + "%"
}

// dots draws a focused eye's samples on a picture through a camera. Those out of its view are left out.
func (v *View) dots(c canvas, through camera) {
	const leastRadius, mostRadius = 0.5, 4
	spacing := math.Sqrt(float64(v.drawnArea(through)) / float64(max(len(v.Samples), 1)))
	for _, s := range v.Samples {
		if local := through.local(widen(s.Point)); local.Z() > 0 && s.Outcome != core.SampleOutOfView {
			at := through.project(local)
			c.brush(colorOf(&s)).stroke(c.Rect, at, at, mgl64.Clamp(0.36*spacing, leastRadius, mostRadius))
		}
	}
}

// colorOf is the paler, the more glass a visible sample has in front of it.
func colorOf(s *core.Sample) Color {
	if s.Outcome == core.SampleHidden {
		return hidden
	}
	return visible.mix(paper, hiddenStrength*float64(1-s.Transmittance))
}

// drawnArea is the pixels that the target covers.
func (v *View) drawnArea(through camera) (pixels int) {
	for _, h := range through.nearest(v.Target, true) {
		if h.found() {
			pixels++
		}
	}
	return pixels
}

// Draw shows the whole view, and beside it the target's samples up close.
func (v *View) Draw() image.Image {
	const panel, margin, top, foot = 560, 20, 64, 48
	c := newCanvas(2*panel+3*margin, top+panel+foot, paper)
	solids := v.Scenery
	if v.Focused {
		solids = slices.Concat(solids, v.Target)
	}
	samples, scenery, eye := v.samples(leastCloseUp), newStage(v.Eye.Axes, solids...), v.Eye.camera()

	whole := canvas{scenery.render(eye.resized(panel))}
	samples.paint(whole, eye.bounds())
	corner := func(i int) mgl64.Vec2 {
		xs, ys := [2]int{samples.window.Min.X, samples.window.Max.X}, [2]int{samples.window.Min.Y, samples.window.Max.Y}
		return mgl64.Vec2{float64(xs[(i+1)/2%2]), float64(ys[i/2%2])}.Mul(panel / float64(eye.width))
	}
	for i := range 4 {
		whole.brush(ink).stroke(whole.Rect, corner(i), corner(i+1), 0.6)
	}
	closeUp := samples.closeUp(scenery, panel)
	method := fmt.Sprintf("%d × %[1]d samples", v.Eye.Resolution)
	if v.Focused {
		v.dots(whole, eye.resized(panel))
		v.dots(closeUp, samples.camera.resized(panel))
		method = "focused"
	}
	c.place(whole.RGBA, margin, top)
	c.place(closeUp.RGBA, panel+2*margin, top)

	title := "The target is not in view"
	seen := &v.Sighting
	if seen.SilhouetteSamples > 0 {
		title = Percent(seen.VisibleFraction) + " of the target is visible"
	}
	c.brush(ink).write(margin, 42, style{26, true}, title)
	small, baseline := style{size: 17}, top+panel+30
	c.brush(faint).write(margin, baseline, small,
		fmt.Sprintf("The eye's view: %.3g°, %s", mgl64.RadToDeg(float64(v.Eye.Fov)), method))
	x := c.key(panel+2*margin, baseline, small, visible, fmt.Sprint(seen.VisibleSamples, " samples visible"))
	c.key(x, baseline, small, hidden, fmt.Sprint(seen.SilhouetteSamples-seen.VisibleSamples, " hidden"))
	return c.RGBA
}
