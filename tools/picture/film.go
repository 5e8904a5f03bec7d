package picture

import (
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"seeway/tools/scenario"
)

const (
	filmSize      = 600 // The longer side of the ground, in pixels.
	filmHeader    = 40
	leastFilmSide = 300
	maxFrames     = 400
	maxMarks      = 8_000_000 // Large crowds get fewer frames.
	trailFrames   = 12

	// In hundredths of a second. Browsers slow down a GIF that asks for much less than the least.
	leastDelay, mostDelay, lastDelay = 4, 20, 150
)

// A walker's colour tells the direction of its goal. Each colour has shades that fade into the paper.
var filmColors = []Color{visible, 0xd94a5a, 0x9257c9, 0x5a5fd6, hidden, 0x1aa3b8, 0x2fa36b, 0xb5a516, 0xa3aab5, ink}

const (
	directions = 8
	idleColor  = 8
	inkColor   = 9
	shades     = 8
)

type mark struct {
	x, y  float32
	agent int32
}

type still struct {
	seconds  float64
	underWay int
	marks    []mark // By rising agent.
}

// Film records a scenario as it is played, and draws it from above.
type Film struct {
	scenario *scenario.Scenario
	stills   []still
	last     still
	steps    int
	stride   int // Steps from one still to the next.
}

// NewFilm returns a film with nothing recorded.
func NewFilm(s *scenario.Scenario) *Film { return &Film{scenario: s, stride: 1} }

// Record suits scenario.Options.OnStep. The length of a run is not known ahead, so a full film
// drops every second frame and goes on at half the rate.
func (f *Film) Record(seconds float64, crowd []scenario.State) {
	f.last = still{seconds: seconds, marks: f.last.marks[:0]}
	for _, state := range crowd {
		f.last.marks = append(f.last.marks, mark{float32(state.Position[0]), float32(state.Position[1]), int32(state.Index)})
		if state.UnderWay {
			f.last.underWay++
		}
	}
	if f.steps%f.stride == 0 {
		f.stills = append(f.stills, still{seconds, f.last.underWay, slices.Clone(f.last.marks)})
	}
	f.steps++
	if len(f.stills) >= min(maxFrames, maxMarks/len(f.scenario.Agents)) {
		for i := 0; i < len(f.stills); i += 2 {
			f.stills[i/2] = f.stills[i]
		}
		f.stills = f.stills[:(len(f.stills)+1)/2]
		f.stride *= 2
	}
}

// ground maps the plane into a frame.
type ground struct {
	center mgl64.Vec2
	scale  float64
	area   image.Rectangle
}

func (g *ground) at(p mgl64.Vec2) mgl64.Vec2 {
	p = p.Sub(g.center).Mul(g.scale)
	return mgl64.Vec2{float64(g.area.Dx())/2 + p[0], filmHeader + float64(g.area.Dy())/2 - p[1]}
}

func (m mark) position() mgl64.Vec2 { return mgl64.Vec2{float64(m.x), float64(m.y)} }

// frame fits all that the agents do and aim for. Walls may run out of the picture.
func (f *Film) frame(stills []still) ground {
	low, high := f.scenario.Agents[0].Position, f.scenario.Agents[0].Position
	include := func(p mgl64.Vec2, radius float64) {
		for axis := range p {
			low[axis], high[axis] = min(low[axis], p[axis]-3*radius), max(high[axis], p[axis]+3*radius)
		}
	}
	for _, s := range stills {
		for _, m := range s.marks {
			include(m.position(), f.scenario.Agents[m.agent].Radius)
		}
	}
	for _, agent := range f.scenario.Agents {
		for _, waypoint := range agent.Waypoints {
			include(waypoint, agent.Radius)
		}
	}
	size := high.Sub(low)
	scale := filmSize / max(size[0], size[1])
	height := max(int(size[1]*scale), leastFilmSide)
	return ground{low.Add(high).Mul(0.5), scale, image.Rect(0, filmHeader, filmSize, filmHeader+height)}
}

// GIF draws what was recorded, which must be at least the start. It reports the share that is done as it goes.
func (f *Film) GIF(onProgress func(share float64)) *gif.GIF {
	stills := f.stills
	if stills[len(stills)-1].seconds != f.last.seconds {
		stills = append(slices.Clone(stills), f.last)
	}
	var palette color.Palette
	for _, c := range filmColors {
		for shade := range shades {
			palette = append(palette, paper.mix(c, float64(shade)/(shades-1)).rgba())
		}
	}
	g := f.frame(stills)
	backdrop := image.NewPaletted(image.Rect(0, 0, g.area.Max.X, g.area.Max.Y), palette)
	f.drawBackdrop(backdrop, &g)

	animation := &gif.GIF{Config: image.Config{ColorModel: palette, Width: g.area.Max.X, Height: g.area.Max.Y}}
	for i := range stills {
		frame := *backdrop
		frame.Pix = slices.Clone(backdrop.Pix)
		f.drawCrowd(&frame, &g, stills[max(i-trailFrames, 0):i+1])
		delay := lastDelay
		if i+1 < len(stills) {
			delay = min(max(int(math.Round(100*(stills[i+1].seconds-stills[i].seconds))), leastDelay), mostDelay)
		}
		animation.Image, animation.Delay = append(animation.Image, &frame), append(animation.Delay, delay)
		onProgress(float64(i+1) / float64(len(stills)))
	}
	return animation
}

// filmBrush paints one colour, up to a strength. A palette cannot blend two, so the stronger stays.
func filmBrush(frame *image.Paletted, color int, strength float64) brush {
	return func(x, y int, coverage float64) {
		if shade := uint8(coverage*strength*(shades-1) + 0.5); shade > 0 && shade >= frame.ColorIndexAt(x, y)%shades {
			frame.SetColorIndex(x, y, uint8(color*shades)+shade)
		}
	}
}

func (f *Film) colorOf(index int32) int {
	agent := &f.scenario.Agents[index]
	if len(agent.Waypoints) == 0 {
		return idleColor
	}
	way := agent.Waypoints[len(agent.Waypoints)-1].Sub(agent.Position)
	return (int(math.Round(math.Atan2(way[1], way[0])/(2*math.Pi)*directions)) + directions) % directions
}

func (f *Film) drawBackdrop(frame *image.Paletted, g *ground) {
	for i, agent := range f.scenario.Agents {
		if n := len(agent.Waypoints); n > 0 {
			goal := g.at(agent.Waypoints[n-1])
			filmBrush(frame, f.colorOf(int32(i)), 0.45).stroke(g.area, goal, goal, max(0.25*agent.Radius*g.scale, 1))
		}
	}
	for _, wall := range f.scenario.Walls {
		filmBrush(frame, inkColor, 1).stroke(g.area, g.at(wall.From), g.at(wall.To), mgl64.Clamp(0.15*g.scale, 0.4, 1.5))
	}
	filmBrush(frame, inkColor, 1).write(14, 27, style{18, true}, fmt.Sprintf("%.24s", f.scenario.Name))
}

// drawCrowd draws the last of the stills, with trails through those before it.
func (f *Film) drawCrowd(frame *image.Paletted, g *ground, stills []still) {
	now := stills[len(stills)-1]
	for _, m := range now.marks {
		color, center := f.colorOf(m.agent), g.at(m.position())
		radius := max(f.scenario.Agents[m.agent].Radius*g.scale, 0.8)
		filmBrush(frame, color, 1).stroke(g.area, center, center, radius)
		// A trail behind a mere dot would only blur the crowd.
		for i := len(stills) - 2; i >= 0 && radius > 2; i-- {
			// Agents leave and none join, so every earlier still has this one.
			at, _ := slices.BinarySearchFunc(stills[i].marks, m.agent, func(m mark, agent int32) int { return int(m.agent - agent) })
			earlier := g.at(stills[i].marks[at].position())
			fading := 1 - float64(len(stills)-2-i)/trailFrames
			filmBrush(frame, color, 0.1+0.35*fading).stroke(g.area, center, earlier, max(0.2*radius, 0.7))
			center = earlier
		}
	}
	clock, small := fmt.Sprintf("%.1f s", now.seconds), style{size: 16}
	count := fmt.Sprint(now.underWay, " under way")
	filmBrush(frame, inkColor, 0.8).write(filmSize-14-small.width(clock), 27, small, clock)
	filmBrush(frame, inkColor, 0.8).write(filmSize-100-small.width(count), 27, small, count)
}
