package picture

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core/awareness"
)

// Sneak is a player's way past a guard, and what the guard made of it.
type Sneak struct {
	Overview Eye
	Center   mgl32.Vec3 // Shadows fall within Radius of it.
	Radius   float32
	Solids   []Solid // The scenery and the guard.
	Guard    mgl32.Vec3
	Moments  []Moment
	Figure   func(*Moment, Color) Solid // The player.
}

// Moment is one frame of a sneak.
type Moment struct {
	Time         float64
	Feet         mgl32.Vec3
	Height       float32
	Share, Light float32 // Of the player, as the guard sees it.
	Memory       awareness.Memory
	Events       []awareness.Memory
}

var stateColors = map[awareness.State]Color{
	awareness.StateUnaware: 0x35b08a, awareness.StateGlimpsed: 0xf2b430, awareness.StateNoticed: 0xd63e2a,
	awareness.StateLost: hidden, awareness.StateForgotten: 0x35b08a,
}

// The layout of a sneak, in pixels.
const (
	sneakWidth, sneakHeight = 1200, 440
	sneakTop                = 76
	chartHeight, chartLeft  = 210, 76
)

// Draw shows the way from above, with the player at each event, and below that the level over time.
func (s *Sneak) Draw() image.Image {
	chartTop := sneakTop + sneakHeight + 92
	c := newCanvas(sneakWidth+2*pageMargin, chartTop+chartHeight+54, paper)
	c.brush(ink).write(pageMargin, 52, style{30, true}, "A guard notices by degrees")
	x := c.Rect.Dx() - 480
	for state := range awareness.StateForgotten {
		x = c.key(x, 50, style{size: 19}, stateColors[state], state.String())
	}
	c.place(s.overview().RGBA, pageMargin, sneakTop)
	s.drawChart(c, image.Rect(chartLeft, chartTop, pageMargin+sneakWidth, chartTop+chartHeight))
	return c.RGBA
}

// eachEvent numbers the events from 1.
func (s *Sneak) eachEvent(visit func(number string, m *Moment, state awareness.State)) {
	count := 0
	for i := range s.Moments {
		for _, event := range s.Moments[i].Events {
			count++
			visit(fmt.Sprint(count), &s.Moments[i], event.State)
		}
	}
}

func (s *Sneak) overview() canvas {
	eye, solids := s.Overview, s.Solids[:len(s.Solids):len(s.Solids)]
	s.eachEvent(func(_ string, m *Moment, state awareness.State) {
		solids = append(solids, s.Figure(m, stateColors[state]))
	})
	eye.Resolution = sneakWidth
	above := eye.camera().crop(image.Rect(0, (sneakWidth-sneakHeight)/2, sneakWidth, (sneakWidth+sneakHeight)/2))
	scene := newStage(eye.Axes, solids...)
	scene.castShadows(s.Center, s.Radius)
	c, hits := canvas{scene.render(above)}, above.rasterise(solids...)
	for i := 1; i < len(s.Moments); i++ {
		from, to := above.local(widen(s.Moments[i-1].Feet)), above.local(widen(s.Moments[i].Feet))
		line := c.brush(stateColors[s.Moments[i].Memory.State])
		brush(func(x, y int, coverage float64) {
			if float64(hits[y*above.width+x].depth) > 0.99*to.Z() {
				line(x, y, coverage)
			}
		}).stroke(c.Rect, above.project(from), above.project(to), 3)
	}
	over := func(at mgl32.Vec3) mgl64.Vec2 { return above.project(above.local(widen(at))).Sub(mgl64.Vec2{0, 26}) }
	s.eachEvent(func(number string, m *Moment, _ awareness.State) {
		c.badge(over(m.Feet.Add(eye.Up.Mul(m.Height))), number)
	})
	c.badge(over(s.Guard), "guard")
	return c
}

// badge writes a short text in a dark pill.
func (c canvas) badge(at mgl64.Vec2, text string) {
	label := style{16, true}
	half := mgl64.Vec2{max(float64(label.width(text))/2-4, 0)}
	c.brush(ink).stroke(c.Rect, at.Sub(half), at.Add(half), 12)
	c.brush(paper).write(int(at[0]+0.5)-label.width(text)/2, int(at[1])+6, label, text)
}

func (s *Sneak) drawChart(c canvas, area image.Rectangle) {
	end, small := s.Moments[len(s.Moments)-1].Time, style{size: 16}
	at := func(time float64, level float32) mgl64.Vec2 {
		return mgl64.Vec2{float64(area.Min.X) + time/end*float64(area.Dx()), float64(area.Max.Y) - float64(level)*float64(area.Dy())}
	}
	shareColor, lightColor := paper.mix(ink, 0.13), Color(0xf8e7ae)
	for i := 1; i < len(s.Moments); i++ {
		m := &s.Moments[i]
		from, to := at(s.Moments[i-1].Time, m.Share), at(m.Time, m.Share*min(m.Light, 1))
		for x := int(from[0]); x < int(to[0]); x++ {
			for y := int(from[1]); y < area.Max.Y; y++ {
				if c.SetRGBA(x, y, shareColor.rgba()); y >= int(to[1]) {
					c.SetRGBA(x, y, lightColor.rgba())
				}
			}
		}
	}
	for _, level := range []float32{0, 0.25, 1} {
		c.brush(paper.mix(ink, 0.35)).stroke(c.Rect, at(0, level), at(end, level), 0.3)
		text := fmt.Sprint(level)
		c.brush(faint).write(area.Min.X-10-small.width(text), int(at(0, level)[1])+5, small, text)
	}
	for second := 0.0; second <= end; second += 5 {
		c.brush(faint).write(int(at(second, 0)[0])-8, area.Max.Y+24, small, fmt.Sprint(second, " s"))
	}
	for i := 1; i < len(s.Moments); i++ {
		a, b := &s.Moments[i-1], &s.Moments[i]
		c.brush(stateColors[b.Memory.State]).stroke(c.Rect, at(a.Time, a.Memory.Level), at(b.Time, b.Memory.Level), 2)
	}
	s.eachEvent(func(number string, m *Moment, _ awareness.State) {
		c.badge(at(m.Time, m.Memory.Level).Sub(mgl64.Vec2{0, 22}), number)
	})
	baseline := area.Min.Y - 52
	x := c.brush(ink).write(pageMargin, baseline, style{20, true}, "The guard's level of awareness") + 36
	x = c.key(x, baseline, small, shareColor, "the share of the player that shows")
	c.key(x, baseline, small, lightColor, "that share times the light on it")
}
