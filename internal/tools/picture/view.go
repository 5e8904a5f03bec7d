package picture

import (
	"fmt"
	"image"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"
)

// tie is how much farther than the scenery a target may be and still show, as in seeway_sighting.
const tie = 1e-5

// leastCloseUp is the side, in samples, that leaves some scenery around the smallest target.
const leastCloseUp = 12

// View is one eye's look at one target, with the counts that Seeway gave for it.
type View struct {
	Eye                               Eye
	Scenery                           []Solid
	Target                            Solid
	VisibleSamples, SilhouetteSamples int
}

type sample uint8

const (
	offTarget sample = iota
	visibleSample
	hiddenSample
)

// samples is a square of an eye's own grid around the target, at the resolution that was counted.
type samples struct {
	camera camera
	window image.Rectangle // In the eye's grid.
	grid   []sample
}

// samples takes a square of at least the given side.
func (v *View) samples(leastSide int) samples {
	const margin = 1.25
	eye := v.Eye.camera()
	var extent image.Rectangle
	for t := range len(v.Target.Indices) / 3 {
		extent = extent.Union(eye.extent(eye.triangle(&v.Target, t)))
	}
	if extent.Empty() {
		extent = eye.bounds()
	}
	side := min(max(int(margin*float64(max(extent.Dx(), extent.Dy()))), leastSide), eye.width)
	start := func(low, high int) int { return min(max((low+high-side)/2, 0), eye.width-side) }
	window := image.Rect(0, 0, side, side).Add(image.Pt(start(extent.Min.X, extent.Max.X), start(extent.Min.Y, extent.Max.Y)))

	s := samples{camera: eye.crop(window), window: window, grid: make([]sample, side*side)}
	scenery := s.camera.rasterise(v.Scenery...)
	for i, target := range s.camera.rasterise(v.Target) {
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
	colors := map[sample]brush{visibleSample: c.brush(visible), hiddenSample: c.brush(hidden)}
	strengths := map[sample]float64{visibleSample: 1, hiddenSample: 0.6}
	for y := range c.Rect.Dy() {
		for x := range c.Rect.Dx() {
			column, inX := math.Modf((float64(x) + 0.5) / cell)
			row, inY := math.Modf((float64(y) + 0.5) / cell)
			p := shown.Min.Add(image.Pt(int(column), int(row)))
			if !p.In(s.window) {
				continue
			}
			p = p.Sub(s.window.Min)
			if kind := s.grid[p.Y*s.window.Dx()+p.X]; kind != offTarget {
				strength := strengths[kind]
				if cell >= leastSpacedCell && min(inX, inY)*cell < 1 {
					strength *= 0.6
				}
				colors[kind](x, y, strength)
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
func Percent(part, whole int) string {
	percent := 0
	if part > 0 {
		percent = int(math.Round(100 * float64(part) / float64(whole)))
	}
	switch {
	case percent == 0 && part > 0:
		return "<1%"
	case percent == 100 && part < whole:
		return ">99%"
	}
	return strconv.Itoa(percent) + "%"
}

// Draw shows the whole view, and beside it the target's samples up close.
func (v *View) Draw() image.Image {
	const panel, margin, top, foot = 560, 20, 64, 48
	c := newCanvas(2*panel+3*margin, top+panel+foot, paper)
	samples, scenery, eye := v.samples(leastCloseUp), newStage(v.Eye.Axes, v.Scenery...), v.Eye.camera()

	whole := canvas{scenery.render(eye.resized(panel))}
	samples.paint(whole, eye.bounds())
	corner := func(i int) mgl64.Vec2 {
		xs, ys := [2]int{samples.window.Min.X, samples.window.Max.X}, [2]int{samples.window.Min.Y, samples.window.Max.Y}
		return mgl64.Vec2{float64(xs[(i+1)/2%2]), float64(ys[i/2%2])}.Mul(panel / float64(eye.width))
	}
	for i := range 4 {
		whole.brush(ink).stroke(whole.Rect, corner(i), corner(i+1), 0.6)
	}
	c.place(whole.RGBA, margin, top)
	c.place(samples.closeUp(scenery, panel).RGBA, panel+2*margin, top)

	title := "The target is not in view"
	if v.SilhouetteSamples > 0 {
		title = Percent(v.VisibleSamples, v.SilhouetteSamples) + " of the target is visible"
	}
	c.brush(ink).write(margin, 42, style{26, true}, title)
	small, baseline := style{size: 17}, top+panel+30
	c.brush(faint).write(margin, baseline, small,
		fmt.Sprintf("The eye's view: %.3g°, %d × %[2]d samples", mgl64.RadToDeg(float64(v.Eye.Fov)), v.Eye.Resolution))
	x := c.key(panel+2*margin, baseline, small, visible, fmt.Sprint(v.VisibleSamples, " samples visible"))
	c.key(x, baseline, small, hidden, fmt.Sprint(v.SilhouetteSamples-v.VisibleSamples, " hidden"))
	return c.RGBA
}
