package picture

import (
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Color is 0xRRGGBB.
type Color uint32

// The colours of all pictures. Orange and blue stay apart for the colour-blind.
const (
	paper   Color = 0xfbfaf7
	ink     Color = 0x1f2733
	faint   Color = 0x667080
	sky     Color = 0xe4edf5
	shade   Color = 0x1a2238
	visible Color = 0xf5841f
	hidden  Color = 0x3d7be0
	glass   Color = 0xa9d3cf
)

func (c Color) rgba() color.RGBA {
	return color.RGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 0xff}
}

func fromRGBA(c color.RGBA) Color { return Color(c.R)<<16 | Color(c.G)<<8 | Color(c.B) }

// mix moves a share of the way to another colour.
func (c Color) mix(other Color, share float64) (mixed Color) {
	for shift := 0; shift < 24; shift += 8 {
		from, to := float64(c>>shift&0xff), float64(other>>shift&0xff)
		mixed |= Color(from+(to-from)*share+0.5) << shift
	}
	return mixed
}

// A brush covers a share of one pixel.
type brush func(x, y int, coverage float64)

// stroke covers, within bounds, all that is within a radius of a segment: a line with round ends, or a disc.
func (b brush) stroke(bounds image.Rectangle, from, to mgl64.Vec2, radius float64) {
	along := to.Sub(from)
	squared := max(along.Dot(along), 1e-12)
	limit := func(x float64, low, high int) int { return int(mgl64.Clamp(x, float64(low), float64(high))) }
	top, bottom := min(from[1], to[1])-radius-1, max(from[1], to[1])+radius+2
	left, right := min(from[0], to[0])-radius-1, max(from[0], to[0])+radius+2
	for y := limit(top, bounds.Min.Y, bounds.Max.Y); y < limit(bottom, bounds.Min.Y, bounds.Max.Y); y++ {
		for x := limit(left, bounds.Min.X, bounds.Max.X); x < limit(right, bounds.Min.X, bounds.Max.X); x++ {
			offset := mgl64.Vec2{float64(x) + 0.5, float64(y) + 0.5}.Sub(from)
			offset = offset.Sub(along.Mul(mgl64.Clamp(offset.Dot(along)/squared, 0, 1)))
			if coverage := radius + 0.5 - math.Sqrt(offset.Dot(offset)); coverage > 0 {
				b(x, y, min(coverage, 1))
			}
		}
	}
}

// style is a size of type in pixels, and its weight.
type style struct {
	size float64
	bold bool
}

var fonts = sync.OnceValue(func() map[bool]*opentype.Font {
	// Parsing cannot fail, since the fonts are compiled in.
	regular, _ := opentype.Parse(goregular.TTF)
	bold, _ := opentype.Parse(gobold.TTF)
	return map[bool]*opentype.Font{false: regular, true: bold}
})

func (s style) face() font.Face {
	face, _ := opentype.NewFace(fonts()[s.bold], &opentype.FaceOptions{Size: s.size, DPI: 72})
	return face
}

func (s style) width(text string) int { return font.MeasureString(s.face(), text).Ceil() }

// write sets text on the baseline y, and returns the x at which it ends.
func (b brush) write(x, y int, s style, text string) int {
	width, size := s.width(text), int(s.size)
	mask := image.NewAlpha(image.Rect(x-1, y-size-1, x+width+1, y+size/2))
	drawer := font.Drawer{Dst: mask, Src: image.Opaque, Face: s.face(), Dot: fixed.P(x, y)}
	drawer.DrawString(text)
	for i, alpha := range mask.Pix {
		if alpha > 0 {
			b(mask.Rect.Min.X+i%mask.Stride, mask.Rect.Min.Y+i/mask.Stride, float64(alpha)/0xff)
		}
	}
	return x + width
}

type canvas struct{ *image.RGBA }

func newCanvas(width, height int, background Color) canvas {
	c := canvas{image.NewRGBA(image.Rect(0, 0, width, height))}
	draw.Draw(c.RGBA, c.Rect, image.NewUniform(background.rgba()), image.Point{}, draw.Src)
	return c
}

func (c canvas) brush(color Color) brush {
	return func(x, y int, coverage float64) {
		c.SetRGBA(x, y, fromRGBA(c.RGBAAt(x, y)).mix(color, coverage).rgba())
	}
}

func (c canvas) place(picture *image.RGBA, x, y int) {
	draw.Draw(c.RGBA, picture.Rect.Add(image.Pt(x, y)), picture, image.Point{}, draw.Src)
}

// key writes a dot of a colour and what it means, and returns the x at which the next may start.
func (c canvas) key(x, y int, s style, color Color, text string) int {
	dot := mgl64.Vec2{float64(x) + 0.4*s.size, float64(y) - 0.35*s.size}
	c.brush(color).stroke(c.Rect, dot, dot, 0.4*s.size)
	return c.brush(ink).write(x+int(1.2*s.size), y, s, text) + int(1.3*s.size)
}
