package model

import (
	"image"
	"math"

	"github.com/qmuntal/gltf"
)

const (
	// In a blended texture, alpha below the first counts as none, and from the second on as full.
	clearAlpha, solidAlpha = 1.0 / 16, 15.0 / 16
	// With fewer than this share of its other texels between those, it is a cut-out with soft edges.
	softEdgeShare = 1.0 / 3

	shades     = 8        // The steps of opacity from clear to solid. Each that is used costs a mask.
	rareShare  = 1.0 / 50 // A shade in between that has fewer of the texels joins the next.
	negligible = 1.0 / 50 // A layer this near to clear or to solid counts as that.
	alphaSteps = 16       // With a texture, vertex alpha is rounded to these, so that meshes share masks.
)

// layer is the texels that stop the same share of sight.
type layer struct {
	mask    []uint8 // Nil if it is everywhere.
	opacity float64
}

// maskKey is all that a band's layers depend on.
type maskKey struct {
	material     *material
	alpha        float64 // Of the vertices.
	across, down axis
}

func (b band) maskKey() maskKey {
	m := b.material
	if !m.textured() {
		return maskKey{material: m, alpha: b.alpha}
	}
	return maskKey{m, math.Round(b.alpha*alphaSteps) / alphaSteps,
		newAxis(b.paints, 0, m.size().X, m.mapping.wraps[0]), newAxis(b.paints, 1, m.size().Y, m.mapping.wraps[1])}
}

func (k *maskKey) layers(budget *texelBudget) (layers []layer, err error) {
	if !k.material.textured() {
		return []layer{{opacity: k.material.opacity(k.alpha, 1, 1)}}, nil
	}
	size := k.material.size()
	if err := budget.spend(float64(size.X), float64(size.Y)); err != nil {
		return nil, err
	}
	texels, tallies := k.shade(size)
	joined := tallies.joinRare()
	for shade, tally := range tallies {
		if tally.count == 0 || tally.sum/tally.count < negligible {
			continue
		}
		l := layer{opacity: tally.sum / tally.count}
		if l.opacity > 1-negligible {
			l.opacity = 1
		}
		if err := budget.spend(k.across.count, k.down.count); err != nil {
			return nil, err
		}
		width := int(k.across.count)
		l.mask = make([]uint8, width*int(k.down.count))
		for y := range int(k.down.count) {
			from, to := texels[k.down.texel(y)*size.X:], l.mask[y*width:][:width]
			for x := range to {
				if joined[from[k.across.texel(x)]] == shade {
					to[x] = math.MaxUint8
				}
			}
		}
		layers = append(layers, l)
	}
	return layers, nil
}

// shadeTallies has, for each shade, how many texels it has and the sum of their opacities.
type shadeTallies [shades + 1]struct{ count, sum float64 }

// shade gives each texel's shade.
func (k *maskKey) shade(size image.Point) (texels []uint8, tallies shadeTallies) {
	m := k.material
	cutOut := m.mode == gltf.AlphaBlend && m.alpha.texture != nil && isCutOut(m.alpha.texture)
	texels = make([]uint8, 0, size.X*size.Y)
	for y := range size.Y {
		for x := range size.X {
			alpha := m.alpha.texel(x, y, size)
			if cutOut {
				alpha = math.Round(alpha)
			}
			opacity := m.opacity(alpha*k.alpha, m.transmission.texel(x, y, size), m.metal.texel(x, y, size))
			shade := uint8(opacity*shades + 0.5)
			texels = append(texels, shade)
			tallies[shade].count++
			tallies[shade].sum += opacity
		}
	}
	return texels, tallies
}

func isCutOut(alpha *image.Alpha) bool {
	var soft, solid float64
	for _, texel := range alpha.Pix {
		if alpha := float64(texel) / math.MaxUint8; alpha >= solidAlpha {
			solid++
		} else if alpha >= clearAlpha {
			soft++
		}
	}
	return soft <= softEdgeShare*(soft+solid)
}

// joinRare returns the shade that each has become. Clear and solid stay apart, since holes and bars matter however few.
func (t *shadeTallies) joinRare() (joined [shades + 1]int) {
	var all float64
	for _, tally := range t {
		all += tally.count
	}
	for shade := range joined {
		joined[shade] = shade
	}
	for shade := 1; shade < shades-1; shade++ {
		if t[shade].count >= rareShare*all {
			continue
		}
		t[shade+1].count += t[shade].count
		t[shade+1].sum += t[shade].sum
		t[shade].count = 0
		for i, to := range joined {
			if to == shade {
				joined[i]++
			}
		}
	}
	return joined
}

// axis is a side of a mask that gives a wrap mode by repeating: the image, the image and its mirror,
// or the image with its edges drawn out as far as the coordinates reach.
type axis struct {
	size         int // Of the image.
	wrap         gltf.WrappingMode
	first, count float64 // The texels that the mask covers.
}

func newAxis(paints []paint, index, size int, wrap gltf.WrappingMode) axis {
	a := axis{size: size, wrap: wrap, count: float64(size)}
	switch wrap {
	case gltf.WrapMirroredRepeat:
		a.count *= 2
	case gltf.WrapClampToEdge:
		low, high := math.Inf(1), math.Inf(-1)
		for _, p := range paints {
			low, high = min(low, float64(p.uv[index])), max(high, float64(p.uv[index]))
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
	if a.wrap == gltf.WrapMirroredRepeat {
		return min(i, 2*a.size-1-i)
	}
	return min(max(i+int(a.first), 0), a.size-1)
}
