package picture

import (
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// HeatMap is a share for each cell of a level's floors, seen from above. Its points are in cells,
// with x to the right and y down.
type HeatMap struct {
	Title     string
	Floors    []Floor // From the lowest.
	Light     bool    // The shares are of light, and not of what guards see.
	Cells     image.Point
	Spacing   float64 // The side of a cell, in the level's unit.
	AxisNames [2]string
	Origin    [2]float64 // The level's coordinates of the top left corner,
	Signs     [2]float64 // and whether they rise or fall to the right and downward.
}

// Floor is cells of which none lies above another.
type Floor struct {
	Name    string
	Cells   []Cell
	Cramped []image.Point // Where there is ground, and no room to stand.
	Guards  []Post
}

// Cell is a share from 0 to 1 at a place.
type Cell struct {
	image.Point
	Share float32
}

// Post is where a guard stands.
type Post struct {
	Name         string
	At           mgl64.Vec2
	Heading, Fov float64 // In radians, from x toward y. A whole turn has no heading.
}

// The layout of a heat map, in pixels.
const (
	mapsWidth, mapsHeight = 1500, 1100 // The most that the maps take together.
	leastPageWidth        = 860
	mapTitle, mapFoot     = 40, 26
	mapsTop               = 96
	largestCell           = 24
)

const (
	cover   Color = 0x9dbbe8
	cramped Color = 0x454d5c
)

var (
	seenRamp  = []Color{0xfdeeb5, 0xf9b84e, 0xee7420, 0xb92f1c}
	lightRamp = []Color{0x2b2f6b, 0x7d6c9c, 0xe0ac6a, 0xfff3b0}
)

func (m *HeatMap) color(share float32) Color {
	ramp := seenRamp
	if m.Light {
		ramp = lightRamp
	} else if share == 0 {
		return cover
	}
	at := float64(min(share, 1)) * float64(len(ramp)-1)
	low := min(int(at), len(ramp)-2)
	return ramp[low].mix(ramp[low+1], at-float64(low))
}

// layout takes the number of columns that makes the cells largest.
func (m *HeatMap) layout() (columns int, cell float64) {
	const leastCell = 0.5 // Many floors make the page longer instead.
	for n := 1; n <= len(m.Floors); n++ {
		rows := (len(m.Floors) + n - 1) / n
		width := float64(mapsWidth/n-pageMargin) / float64(m.Cells.X)
		height := max(float64(mapsHeight/rows-mapTitle-mapFoot)/float64(m.Cells.Y), leastCell)
		if fit := min(width, height, largestCell); fit >= cell {
			columns, cell = n, fit
		}
	}
	if cell >= 2 {
		cell = math.Floor(cell)
	}
	return columns, cell
}

// Draw shows each floor in a map of its own, with those below it faint.
func (m *HeatMap) Draw() image.Image {
	const leastMapWidth = 230 // For its name.
	columns, cell := m.layout()
	size := image.Pt(int(math.Ceil(cell*float64(m.Cells.X))), int(math.Ceil(cell*float64(m.Cells.Y))))
	step := image.Pt(max(size.X, leastMapWidth)+pageMargin, size.Y+mapTitle+mapFoot)
	title := style{26, true}
	width := max(columns*step.X+pageMargin, leastPageWidth, title.width(m.Title)+2*pageMargin)
	c := newCanvas(width, mapsTop+(len(m.Floors)+columns-1)/columns*step.Y+pageMargin/2, paper)
	c.brush(ink).write(pageMargin, 44, title, m.Title)
	m.drawLegend(c, 80)

	below := newCanvas(size.X, size.Y, paper.mix(ink, 0.04))
	for i, floor := range m.Floors {
		own := newCanvas(size.X, size.Y, paper)
		own.place(below.RGBA, 0, 0)
		for _, at := range floor.Cramped {
			own.fillCell(at, cell, cramped)
		}
		for _, at := range floor.Cells {
			own.fillCell(at.Point, cell, m.color(at.Share))
			below.fillCell(at.Point, cell, paper.mix(ink, 0.12))
		}
		left, top := pageMargin+i%columns*step.X, mapsTop+i/columns*step.Y+mapTitle
		c.place(own.RGBA, left, top)
		c.brush(ink).write(left, top-9, style{18, true}, floor.Name)
		c.brush(faint).write(left, top+size.Y+18, style{size: 14}, m.extent())
		for _, guard := range floor.Guards {
			guard.draw(c, mgl64.Vec2{float64(left), float64(top)}.Add(guard.At.Mul(cell)))
		}
	}
	return c.RGBA
}

func (m *HeatMap) extent() string {
	side := func(i, cells int, arrow string) string {
		return fmt.Sprintf("%s %s %.5g to %.5g", arrow, m.AxisNames[i], m.Origin[i], m.Origin[i]+m.Signs[i]*m.Spacing*float64(cells))
	}
	return side(0, m.Cells.X, "→") + "    " + side(1, m.Cells.Y, "↓")
}

func (m *HeatMap) drawLegend(c canvas, baseline int) {
	const rampWidth, rampHeight = 170, 14
	small, x := style{size: 16}, pageMargin
	low, high := "dark", "light of 1"
	if !m.Light {
		x, low, high = c.key(x, baseline, small, cover, "unseen"), "a sliver", "all of the person"
	}
	x = c.brush(ink).write(x, baseline, small, low) + 8
	for i := range rampWidth * rampHeight {
		c.brush(m.color(float32(i%rampWidth+1)/rampWidth))(x+i%rampWidth, baseline-i/rampWidth, 1)
	}
	x = c.brush(ink).write(x+rampWidth+8, baseline, small, high) + 24
	x = c.key(x, baseline, small, cramped, "no room to stand")
	c.key(x, baseline, small, paper.mix(ink, 0.12), "a lower floor")
}

func (c canvas) fillCell(at image.Point, cell float64, color Color) {
	for y := int(float64(at.Y) * cell); y < int(math.Ceil(float64(at.Y+1)*cell)); y++ {
		for x := int(float64(at.X) * cell); x < int(math.Ceil(float64(at.X+1)*cell)); x++ {
			c.SetRGBA(x, y, color.rgba())
		}
	}
}

func (p *Post) draw(c canvas, at mgl64.Vec2) {
	const radius, armLength = 9, 30
	if p.Fov < 2*math.Pi {
		for _, angle := range []float64{p.Heading - p.Fov/2, p.Heading + p.Fov/2} {
			end := at.Add(mgl64.Vec2{math.Cos(angle), math.Sin(angle)}.Mul(armLength))
			c.brush(paper).stroke(c.Rect, at, end, 2)
			c.brush(ink).stroke(c.Rect, at, end, 1)
		}
	}
	c.brush(paper).stroke(c.Rect, at, at, radius+1.5)
	c.brush(ink).stroke(c.Rect, at, at, radius)
	name := style{13, true}
	c.brush(paper).write(int(at[0]+0.5)-name.width(p.Name)/2, int(at[1])+5, name, p.Name)
}
