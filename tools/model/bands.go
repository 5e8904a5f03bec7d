package model

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
)

const (
	plainBands, texturedBands = 32, 8   // Steps of vertex alpha. With a texture, each costs masks.
	ampleCuts                 = 100_000 // The steps widen until they make no more cuts than this, or than there are triangles.
)

// band is triangles whose vertex alpha counts as the same.
type band struct {
	*sheet
	alpha float64
}

// borders lists, in rising order, the vertex alphas at which a new band starts.
func (s *sheet) borders() (borders []float32) {
	m, count := s.material, plainBands
	if m.textured() {
		count = texturedBands
	} else if m.mode == gltf.AlphaMask {
		return []float32{float32(m.cutoff / max(m.alpha.factor, 1e-9))}
	}
	var rise float64
	for t := range slices.Chunk(s.indices, 3) {
		a, b, c := s.paints[t[0]].alpha, s.paints[t[1]].alpha, s.paints[t[2]].alpha
		rise += float64(max(a, b, c) - min(a, b, c))
	}
	for count > 1 && rise*float64(count) > float64(max(ampleCuts, len(s.indices)/3)) {
		count /= 2
	}
	for i := 1; i < count; i++ {
		borders = append(borders, float32(i)/float32(count))
	}
	return borders
}

// bands cuts the triangles along the lines on which vertex alpha passes a border.
func (s *sheet) bands() []band {
	first := s.paints[0].alpha
	if !slices.ContainsFunc(s.paints, func(p paint) bool { return p.alpha != first }) {
		return []band{{s, float64(first)}}
	}
	borders := s.borders()
	groups := make([][]uint32, len(borders)+1)
	cuts := map[cut]uint32{}
	for rest := range slices.Chunk(s.indices, 3) {
		for i := 0; len(rest) >= 3; i++ {
			below := rest
			if rest = nil; i < len(borders) {
				below, rest = s.split(below, borders[i], cuts)
			}
			for j := 2; j < len(below); j++ {
				groups[i] = append(groups[i], below[0], below[j-1], below[j])
			}
		}
	}
	var bands []band
	for _, indices := range groups {
		if alpha, found := s.meanAlpha(indices); found {
			bands = append(bands, band{s.subset(indices), alpha})
		}
	}
	return bands
}

// cut is where a border crosses an edge. Both of the edge's triangles use the same vertex for it.
type cut struct {
	low, high uint32
	border    float32
}

// split cuts a convex outline into what is below a border, and the rest.
func (s *sheet) split(outline []uint32, border float32, cuts map[cut]uint32) (below, rest []uint32) {
	isBelow := func(vertex uint32) bool { return s.paints[vertex].alpha < border }
	if !slices.ContainsFunc(outline, isBelow) {
		return nil, outline
	}
	for i, a := range outline {
		b := outline[(i+1)%len(outline)]
		c := cut{a, b, border}
		if isBelow(a) {
			below = append(below, a)
		} else {
			rest, c = append(rest, a), cut{b, a, border}
		}
		if isBelow(a) == isBelow(b) {
			continue
		}
		if s.paints[c.high].alpha == border {
			below = append(below, c.high)
			continue
		}
		if _, known := cuts[c]; !known {
			from, to := s.paints[c.low], s.paints[c.high]
			t := (border - from.alpha) / (to.alpha - from.alpha)
			cuts[c] = uint32(len(s.positions))
			s.positions = append(s.positions, s.positions[c.low].Mul(1-t).Add(s.positions[c.high].Mul(t)))
			s.paints = append(s.paints, paint{from.uv.Mul(1 - t).Add(to.uv.Mul(t)), border, from.object})
		}
		below, rest = append(below, cuts[c]), append(rest, cuts[c])
	}
	return below, rest
}

// meanAlpha is weighted by area, and is not found where there is none.
func (s *sheet) meanAlpha(indices []uint32) (alpha float64, found bool) {
	var sum, area float64
	for t := range slices.Chunk(indices, 3) {
		own := s.areaVector(t).Len()
		area += own
		for _, vertex := range t {
			sum += own * float64(s.paints[vertex].alpha)
		}
	}
	// Rounding to the vertices' precision keeps an alpha that is right on a cutoff from falling under it.
	return float64(mgl32.Clamp(float32(sum/area/3), 0, 1)), area > 0
}
