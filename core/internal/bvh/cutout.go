package bvh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Sight passes where a mask's alpha is below this.
const solidAlpha = 128

// Cutout is an alpha mask laid over triangles.
type Cutout struct {
	Width, Height uint32
	Bits          []uint32     // One for each texel, row by row, set where it is solid. Whole rows of four words.
	UVs           []mgl32.Vec2 // One for each position.
}

// LeafUVs is where the corners of a leaf's triangles lie on a cutout: corner, axis, triangle.
type LeafUVs [3][2][Width]float32

// NewCutout reads a mask of whole rows, and keeps uvs.
func NewCutout(uvs []mgl32.Vec2, alpha []uint8, width int) *Cutout {
	c := &Cutout{uint32(width), uint32(len(alpha) / width), make([]uint32, (len(alpha)+127)/128*4), uvs}
	for texel, a := range alpha {
		if a >= solidAlpha {
			c.Bits[texel/32] |= 1 << (texel % 32)
		}
	}
	return c
}

// SolidAt looks up the nearest texel. The mask repeats.
func (c *Cutout) SolidAt(u, v float32) bool {
	along := func(x float32, texels uint32) uint32 {
		return min(uint32((x-float32(math.Floor(float64(x))))*float32(texels)), texels-1)
	}
	texel := along(v, c.Height)*c.Width + along(u, c.Width)
	return c.Bits[texel/32]>>(texel%32)&1 != 0
}

func (s *Surface) gatherUVs() []LeafUVs {
	leaves := make([]LeafUVs, len(s.Items)/Width)
	for i, triangle := range s.Items {
		for corner, index := range s.Indices[3*triangle:][:3] {
			to := &leaves[i/Width][corner]
			to[0][i%Width], to[1][i%Width] = s.Cutout.UVs[index].Elem()
		}
	}
	return leaves
}

// SolidAt looks up the mask at a point of a triangle, by its shares of the second and the third corner.
func (s *Surface) SolidAt(triangle uint32, second, third float32) bool {
	corners := s.Indices[3*triangle:][:3]
	a, b, c := s.Cutout.UVs[corners[0]], s.Cutout.UVs[corners[1]], s.Cutout.UVs[corners[2]]
	return s.Cutout.SolidAt(a.Add(b.Sub(a).Mul(second)).Add(c.Sub(a).Mul(third)).Elem())
}
