package model

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/jpeg" // The formats of glTF's images.
	_ "image/png"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
	_ "golang.org/x/image/bmp"  // An OBJ's textures may be these too.
	_ "golang.org/x/image/tiff" // The same.
	_ "golang.org/x/image/webp" // That of EXT_texture_webp.
)

// ErrMaterial marks an error that Options.Opaque would avoid.
var ErrMaterial = errors.New("its alpha cannot be read")

// material is one that sight may pass, in glTF's terms, which also hold those of OBJ.
type material struct {
	place   string
	mode    gltf.AlphaMode
	cutoff  float64
	mapping mapping // Of all its textures.

	alpha, transmission, metal channel
}

// channel is a share from 0 to 1: a factor, times a texture if there is one.
type channel struct {
	factor  float64
	texture *image.Alpha
}

// mapping is how a texture lies on a surface.
type mapping struct {
	set           int // Of coordinates.
	wraps         [2]gltf.WrappingMode
	offset, scale [2]float64
	rotation      float64
}

func (m *mapping) place(u, v float64) mgl32.Vec2 {
	sin, cos := math.Sincos(m.rotation)
	u, v = u*m.scale[0], v*m.scale[1]
	return mgl32.Vec2{float32(m.offset[0] + cos*u + sin*v), float32(m.offset[1] - sin*u + cos*v)}
}

func share(x float64) float64 { return min(max(x, 0), 1) }

// size is that of its largest textures, and zero if it has none.
func (m *material) size() (size image.Point) {
	if m == nil {
		return size
	}
	for _, c := range []channel{m.alpha, m.transmission, m.metal} {
		if c.texture != nil {
			size = image.Pt(max(size.X, c.texture.Rect.Dx()), max(size.Y, c.texture.Rect.Dy()))
		}
	}
	return size
}

func (m *material) textured() bool { return m.size().X > 0 }

// opacity is the share of sight that a point stops, given what the textures and the vertices hold there.
func (m *material) opacity(alpha, transmission, metal float64) float64 {
	switch alpha *= m.alpha.factor; {
	case m.mode == gltf.AlphaMask && alpha < m.cutoff:
		return 0
	case m.mode != gltf.AlphaBlend:
		alpha = 1
	}
	return alpha * (1 - m.transmission.factor*transmission*(1-m.metal.factor*metal))
}

// texel reads the texture as if it were stretched to a size.
func (c *channel) texel(x, y int, size image.Point) float64 {
	if c.texture == nil {
		return 1
	}
	if own := c.texture.Rect.Max; own != size {
		x, y = x*own.X/size.X, y*own.Y/size.Y
	}
	return float64(c.texture.Pix[y*c.texture.Stride+x]) / math.MaxUint8
}

func (c channel) times(factor float64) channel { return channel{c.factor * share(factor), c.texture} }

// component is what is taken from an image's colours.
type component int

const (
	red component = iota
	green
	blue
	brightness
	coverage // Its alpha.
)

// texelBudget is how many more texels a file's images and masks may have.
type texelBudget int

func (b *texelBudget) spend(width, height float64) error {
	if !(width*height <= maxMask) {
		return fmt.Errorf("it needs %.0f x %.0f texels, and the limit is %d", width, height, maxMask)
	}
	if *b -= texelBudget(width * height); *b < 0 {
		return fmt.Errorf("the file's masks pass the limit of %d texels", maxTexels)
	}
	return nil
}

// decode gives a channel with no texture for an image that is the same everywhere.
func (b *texelBudget) decode(content []byte, wanted component) (channel, error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(content))
	if errors.Is(err, image.ErrFormat) {
		return channel{}, errors.New("it is not a PNG, JPEG or WebP image, nor a BMP or TIFF")
	}
	if err != nil || format == "jpeg" && wanted == coverage {
		return channel{factor: 1}, err
	}
	if err := b.spend(float64(size.Width), float64(size.Height)); err != nil {
		return channel{}, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(content))
	if err != nil {
		return channel{}, err
	}
	if decoded.Bounds().Empty() {
		return channel{}, errors.New("the image is empty")
	}
	texture := extract(decoded, wanted)
	if low := slices.Min(texture.Pix); low == slices.Max(texture.Pix) {
		return channel{factor: float64(low) / math.MaxUint8}, nil
	}
	return channel{1, texture}, nil
}

func extract(from image.Image, wanted component) *image.Alpha {
	corner := from.Bounds().Min
	to := image.NewAlpha(image.Rectangle{Max: from.Bounds().Size()})
	if wanted == coverage {
		draw.Draw(to, to.Rect, from, corner, draw.Src)
		return to
	}
	for i := range to.Pix {
		c := color.NRGBAModel.Convert(from.At(corner.X+i%to.Stride, corner.Y+i/to.Stride)).(color.NRGBA)
		grey, _, _ := color.RGBToYCbCr(c.R, c.G, c.B)
		to.Pix[i] = [...]uint8{red: c.R, green: c.G, blue: c.B, brightness: grey}[wanted]
	}
	return to
}
