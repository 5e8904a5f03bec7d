package model

// Sight has a mask, which is all or nothing and repeats, and one transparency for each instance.
// This file builds glTF's alpha from those.

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// In a blended texture, alpha below the first counts as none, and from the second on as full.
	clearAlpha, solidAlpha = 1.0 / 16, 15.0 / 16
	// With fewer than this share of its other texels between those, it is a cut-out with soft edges.
	softEdgeShare = 1.0 / 3
)

// run is a stretch of a model's triangles, with the positions that they use.
type run struct {
	material                   *material
	firstPosition, endPosition int
	firstIndex, endIndex       int
	uvs                        []mgl32.Vec2
}

// divide gives the model its parts: one or two for each material, except that each piece of plain
// glass is a part of its own, since an instance dims sight only once.
func (d *document) divide(b *builder) (*Model, error) {
	if len(b.runs) == 1 && b.runs[0].material == nil {
		return b.allOpaque(), nil
	}
	var groups []Part
	var materials []*material
	shared := map[*material]int{}
	for _, r := range b.runs {
		i, known := shared[r.material]
		if !known {
			i, groups, materials = len(groups), append(groups, Part{}), append(materials, r.material)
			if m := r.material; m == nil || m.texture != nil || m.plainOpacity() == 1 {
				shared[m] = i
			}
		}
		g := &groups[i]
		for _, index := range b.Indices[r.firstIndex:r.endIndex] {
			g.Indices = append(g.Indices, index-uint32(r.firstPosition)+uint32(len(g.Positions)))
		}
		g.Positions, g.UVs = append(g.Positions, b.Positions[r.firstPosition:r.endPosition]...), append(g.UVs, r.uvs...)
	}
	for i, m := range materials {
		switch {
		case m == nil:
			b.addPart(groups[i], 1)
		case m.texture == nil:
			b.addPart(groups[i], m.plainOpacity())
		default:
			if err := d.addMasked(b, groups[i], m); err != nil {
				return nil, fmt.Errorf("%s: %w, so %w", m.place, err, ErrMaterial)
			}
		}
	}
	return &b.Model, nil
}

func (b *builder) addPart(part Part, opacity float64) {
	if part.Transparency = float32(1 - opacity); part.Transparency < 1 {
		b.Parts = append(b.Parts, part)
	}
}

// plainOpacity is that of a material with no texture.
func (m *material) plainOpacity() float64 {
	switch {
	case m.blended:
		return m.factor * m.opacity
	case m.factor >= m.cutoff:
		return m.opacity
	}
	return 0
}

// layer is the texels whose alpha is at least from and under to.
type layer struct{ from, to, opacity float64 }

func (m *material) layers() []layer {
	if !m.blended {
		return []layer{{m.cutoff / max(m.factor, math.SmallestNonzeroFloat32), 2, m.opacity}}
	}
	var soft, solid, sum float64
	for _, texel := range m.texture.alpha.Pix {
		if alpha := float64(texel) / 255; alpha >= solidAlpha {
			solid++
		} else if alpha >= clearAlpha {
			soft, sum = soft+1, sum+alpha
		}
	}
	if soft <= softEdgeShare*(soft+solid) {
		return []layer{{0.5, 2, m.plainOpacity()}}
	}
	return []layer{{solidAlpha, 2, m.plainOpacity()}, {clearAlpha, solidAlpha, m.plainOpacity() * sum / soft}}
}

func (d *document) addMasked(b *builder, part Part, m *material) error {
	alpha := m.texture.alpha
	across := newAxis(part.UVs, 0, alpha.Rect.Dx(), m.texture.wraps[0])
	down := newAxis(part.UVs, 1, alpha.Rect.Dy(), m.texture.wraps[1])
	for i, uv := range part.UVs {
		part.UVs[i] = mgl32.Vec2{across.coordinate(uv[0]), down.coordinate(uv[1])}
	}
	for _, l := range m.layers() {
		if err := d.spendTexels(across.count, down.count); err != nil {
			return err
		}
		var shown [256]uint8
		for texel := range shown {
			if a := float64(texel) / 255; a >= l.from && a < l.to {
				shown[texel] = 255
			}
		}
		part.MaskWidth, part.Mask = int(across.count), make([]uint8, int(across.count*down.count))
		var some uint8
		for i := range part.Mask {
			part.Mask[i] = shown[alpha.Pix[down.texel(i/part.MaskWidth)*alpha.Stride+across.texel(i%part.MaskWidth)]]
			some |= part.Mask[i]
		}
		if some != 0 {
			b.addPart(part, l.opacity)
		}
	}
	return nil
}

// axis is a side of a mask that gives a wrap mode by repeating: the image, the image and its mirror,
// or the image with its edges drawn out as far as the coordinates reach.
type axis struct {
	size, wrap   int     // Of the image.
	first, count float64 // The texels that the mask covers.
}

func newAxis(uvs []mgl32.Vec2, index, size, wrap int) axis {
	a := axis{size: size, wrap: wrap, count: float64(size)}
	switch wrap {
	case wrapMirror:
		a.count *= 2
	case wrapClamp:
		low, high := math.Inf(1), math.Inf(-1)
		for _, uv := range uvs {
			low, high = min(low, float64(uv[index])), max(high, float64(uv[index]))
		}
		// A texel to spare on each side keeps rounding from wrapping around.
		a.first = math.Floor(min(low, 0)*a.count) - 1
		a.count = math.Ceil(max(high, 1)*a.count) + 1 - a.first
	}
	return a
}

func (a axis) coordinate(u float32) float32 {
	return float32((float64(u)*float64(a.size) - a.first) / a.count)
}

// texel gives the image's texel for one of the mask.
func (a axis) texel(i int) int {
	if a.wrap == wrapMirror {
		return min(i, 2*a.size-1-i)
	}
	return min(max(i+int(a.first), 0), a.size-1)
}
