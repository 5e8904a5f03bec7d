package model

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // The formats of glTF's images.
	_ "image/png"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
	_ "golang.org/x/image/webp" // That of EXT_texture_webp.
)

// ErrMaterial marks an error that Options.Opaque would avoid.
var ErrMaterial = errors.New("its alpha cannot be read")

// material is one that sight may pass.
type material struct {
	place   string
	factor  float64 // Of alpha.
	cutoff  float64 // 0 if it is blended, or shows whatever its alpha.
	opacity float64 // What transmission leaves.
	blended bool
	texture *texture
}

// texture is the alpha of an image, and how it lies on a surface.
type texture struct {
	alpha *image.Alpha
	wraps [2]int
	textureTransform
}

// The values of a sampler's wrapS and wrapT.
const (
	wrapRepeat = 10497
	wrapClamp  = 33071
	wrapMirror = 33648
)

type textureTransform struct {
	Offset   [2]float64 `json:"offset"`
	Rotation float64    `json:"rotation"`
	Scale    [2]float64 `json:"scale"`
	TexCoord int        `json:"texCoord"`
}

func (t *textureTransform) place(u, v float64) mgl32.Vec2 {
	sin, cos := math.Sincos(t.Rotation)
	u, v = u*t.Scale[0], v*t.Scale[1]
	return mgl32.Vec2{float32(t.Offset[0] + cos*u + sin*v), float32(t.Offset[1] - sin*u + cos*v)}
}

type textureInfo struct {
	Index      int            `json:"index"`
	TexCoord   int            `json:"texCoord"`
	Extensions map[string]any `json:"extensions"`
}

type materialSource struct {
	AlphaMode   string  `json:"alphaMode"`
	AlphaCutoff float64 `json:"alphaCutoff"`
	Base        struct {
		Factor  *[4]float64  `json:"baseColorFactor"`
		Texture *textureInfo `json:"baseColorTexture"`
	} `json:"pbrMetallicRoughness"`
	Extensions struct {
		Diffuse struct {
			Factor  *[4]float64  `json:"diffuseFactor"`
			Texture *textureInfo `json:"diffuseTexture"`
		} `json:"KHR_materials_pbrSpecularGlossiness"`
		Transmission struct {
			Factor float64 `json:"transmissionFactor"`
		} `json:"KHR_materials_transmission"`
	} `json:"extensions"`
}

func (d *document) openMaterial(s *surface, p *primitive) (err error) {
	if p.Material == nil || d.opaque {
		return nil
	}
	m, known := d.materials[*p.Material]
	if !known {
		if m, err = d.material(*p.Material, s.place+".material"); err != nil {
			return fmt.Errorf("%w, so %w", err, ErrMaterial)
		}
		d.materials[*p.Material] = m
	}
	if s.material = m; m == nil || m.texture == nil {
		return nil
	}
	name := fmt.Sprint("TEXCOORD_", m.texture.TexCoord)
	index, found := p.Attributes[name]
	if !found {
		return fmt.Errorf("%s.attributes has no %s for the texture of %s, so %w", s.place, name, m.place, ErrMaterial)
	}
	s.uvs, err = d.open(index, s.place+".attributes."+name, gltf.AccessorVec2, s.positions.count)
	return err
}

// material returns nil for one that is opaque.
func (d *document) material(index int, place string) (*material, error) {
	from := materialSource{AlphaMode: "OPAQUE", AlphaCutoff: 0.5}
	if err := d.item("materials", index, place, &from); err != nil {
		return nil, err
	}
	share := func(x float64) float64 { return min(max(x, 0), 1) }
	m := &material{place: fmt.Sprintf("materials[%d]", index), factor: 1, opacity: 1 - share(from.Extensions.Transmission.Factor)}
	switch from.AlphaMode {
	case "OPAQUE":
		if m.opacity == 1 {
			return nil, nil
		}
		return m, nil
	case "MASK":
		m.cutoff = from.AlphaCutoff
	case "BLEND":
		m.blended = true
	default:
		return nil, fmt.Errorf("%s.alphaMode is %.40q; glTF has OPAQUE, MASK and BLEND", m.place, from.AlphaMode)
	}
	if color := cmp.Or(from.Extensions.Diffuse.Factor, from.Base.Factor); color != nil {
		m.factor = share(color[3])
	}
	var err error
	if info := cmp.Or(from.Extensions.Diffuse.Texture, from.Base.Texture); info != nil {
		m.texture, err = d.texture(info, m.place)
	}
	return m, err
}

// texture returns nil for one whose alpha is 1 everywhere.
func (d *document) texture(info *textureInfo, place string) (*texture, error) {
	t := &texture{textureTransform: textureTransform{Scale: [2]float64{1, 1}, TexCoord: info.TexCoord}}
	var from struct {
		Source     *int `json:"source"`
		Sampler    *int `json:"sampler"`
		Extensions struct {
			WebP struct {
				Source *int `json:"source"`
			} `json:"EXT_texture_webp"`
		} `json:"extensions"`
	}
	err := cmp.Or(
		convert(place+"'s KHR_texture_transform", info.Extensions["KHR_texture_transform"], &t.textureTransform),
		d.item("textures", info.Index, place+"'s texture", &from))
	if err != nil {
		return nil, err
	}
	place = fmt.Sprintf("textures[%d]", info.Index)
	sampler := struct {
		S int `json:"wrapS"`
		T int `json:"wrapT"`
	}{wrapRepeat, wrapRepeat}
	if from.Sampler != nil {
		if err := d.item("samplers", *from.Sampler, place+".sampler", &sampler); err != nil {
			return nil, err
		}
	}
	t.wraps = [2]int{sampler.S, sampler.T}
	for _, wrap := range t.wraps {
		if wrap != wrapRepeat && wrap != wrapClamp && wrap != wrapMirror {
			return nil, fmt.Errorf("samplers[%d] has the wrap mode %d, which glTF does not have", *from.Sampler, wrap)
		}
	}
	source := cmp.Or(from.Source, from.Extensions.WebP.Source)
	if source == nil {
		return nil, fmt.Errorf("%s has no PNG, JPEG or WebP image", place)
	}
	if t.alpha, err = d.alpha(*source, place+".source"); t.alpha == nil {
		return nil, err
	}
	return t, nil
}

// alpha returns nil for an image that is opaque.
func (d *document) alpha(index int, place string) (*image.Alpha, error) {
	if alpha, known := d.images[index]; known {
		return alpha, nil
	}
	var from struct {
		URI        string `json:"uri"`
		BufferView *int   `json:"bufferView"`
	}
	err := d.item("images", index, place, &from)
	if err != nil {
		return nil, err
	}
	place = fmt.Sprintf("images[%d]", index)
	var content []byte
	if from.BufferView != nil {
		content, _, err = d.view(*from.BufferView, "its bufferView")
	} else {
		content, err = d.fetch(from.URI)
	}
	if err == nil {
		d.images[index], err = d.decodeAlpha(content)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", place, err)
	}
	return d.images[index], nil
}

func (d *document) decodeAlpha(content []byte) (*image.Alpha, error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(content))
	if errors.Is(err, image.ErrFormat) {
		return nil, errors.New("it is not a PNG, JPEG or WebP image")
	}
	if err != nil || format == "jpeg" {
		return nil, err
	}
	if err := d.spendTexels(float64(size.Width), float64(size.Height)); err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	alpha := image.NewAlpha(image.Rectangle{Max: decoded.Bounds().Size()})
	if draw.Draw(alpha, alpha.Rect, decoded, decoded.Bounds().Min, draw.Src); alpha.Opaque() {
		return nil, nil
	}
	return alpha, nil
}

func (d *document) spendTexels(width, height float64) error {
	if !(width*height <= maxMask) {
		return fmt.Errorf("it needs %.0f x %.0f texels, and the limit is %d", width, height, maxMask)
	}
	if d.texelsLeft -= int(width * height); d.texelsLeft < 0 {
		return fmt.Errorf("the file's masks pass the limit of %d texels", maxTexels)
	}
	return nil
}
