package floors

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/internal/axes"
	"seeway/tools/model"
)

// slab spans x and z from 0 to 4 with y up, and rises along x. It faces up.
func slab(height, slope float32) model.Part {
	return model.Part{
		Positions: []mgl32.Vec3{{0, height, 0}, {0, height, 4}, {4, height + 4*slope, 4}, {4, height + 4*slope, 0}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	}
}

func flipped(p model.Part) model.Part {
	p.Indices = []uint32{0, 2, 1, 0, 3, 2}
	return p
}

// fence stands across x.
// copied mirrors every second copy in z.
func copied(p model.Part, origins ...mgl32.Vec3) model.Part {
	for i, origin := range origins {
		p.Copies = append(p.Copies, mgl32.Mat3x4FromCols(mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, float32(1 - i%2*2)}, origin))
	}
	return p
}

func fence(x, top float32) model.Part {
	return model.Part{Positions: []mgl32.Vec3{{x, 0, -9}, {x, 0, 9}, {x, top, 9}, {x, top, -9}}, Indices: []uint32{0, 1, 2, 0, 2, 3}}
}

func TestAPersonStandsOnGentleFloorsWithRoom(t *testing.T) {
	g := Grid{Spacing: 1, Cells: image.Pt(4, 4)}
	for name, c := range map[string]struct {
		parts         []model.Part
		free, cramped int
	}{
		"a floor, whose diagonal runs through spots": {[]model.Part{slab(0, 0)}, 16, 0},
		"copies, one mirrored and one far off":       {[]model.Part{copied(slab(0, 0), mgl32.Vec3{}, mgl32.Vec3{0, 3, 4}, mgl32.Vec3{500, 6, 0})}, 32, 0},
		"a floor and a rug":                          {[]model.Part{slab(0, 0), slab(0.01, 0)}, 16, 0},
		"a ramp of 45 degrees":                       {[]model.Part{slab(0, 1)}, 16, 0},
		"a steeper one":                              {[]model.Part{slab(0, 1.2)}, 0, 0},
		"a high ceiling":                             {[]model.Part{slab(0, 0), flipped(slab(1.9, 0))}, 16, 0},
		"a low ceiling":                              {[]model.Part{slab(0, 0), flipped(slab(1.7, 0))}, 0, 16},
		"a sloping ceiling":                          {[]model.Part{slab(0, 0), flipped(slab(0.9, 0.5))}, 8, 8},
		"two storeys":                                {[]model.Part{slab(3, 0), slab(0, 0)}, 32, 0},
		"a fence within reach":                       {[]model.Part{slab(0, 0), fence(1.75, 1)}, 12, 4},
		"a fence out of reach":                       {[]model.Part{slab(0, 0), fence(1.85, 1)}, 16, 0},
		"a kerb":                                     {[]model.Part{slab(0, 0), fence(1.5, 0.2)}, 16, 0},
	} {
		spots, err := g.Spots(&Search{Ground: c.parts, Radius: 0.3, Height: 1.8})
		counts := map[bool]int{}
		for _, spot := range spots {
			counts[spot.Cramped]++
		}
		if err != nil || counts[false] != c.free || counts[true] != c.cramped {
			t.Errorf("%s: %d are free and %d cramped (%v)", name, counts[false], counts[true], err)
		}
	}
}

func TestSpotsLieOnTheFloorInAnyAxes(t *testing.T) {
	for a := range axes.ZUpLeftHanded + 1 {
		// The cross product of its edges points up, and it rises by half of x.
		side, _ := axes.Ground(a)
		var corners [3]mgl32.Vec3
		corners[1][0], corners[1][axes.UpAxis(a)], corners[2][side] = 8, 4, 8
		if corners[1].Cross(corners[2]).Dot(axes.Up(a)) < 0 {
			corners[1], corners[2] = corners[2], corners[1]
		}
		ground := []model.Part{{Positions: corners[:], Indices: []uint32{0, 1, 2}}}
		g := Grid{Axes: a, Origin: mgl64.Vec2{-10, -10}, Spacing: 2, Cells: image.Pt(10, 10)}
		spots, err := g.Spots(&Search{Ground: ground, Radius: 0.3, Height: 1.8})
		if err != nil || len(spots) != 10 || g.FacesDownBelow(ground, mgl32.Vec3{2, 2, 2}) {
			t.Fatalf("axes %d: got %v, %v", a, spots, err)
		}
		for _, spot := range spots {
			if p := g.Position(spot); p[axes.UpAxis(a)] != p[0]/2 || p[side] < 0 || p[0]+p[side] > 8 {
				t.Errorf("axes %d: a spot lies at %v", a, p)
			}
		}
	}
}

func TestNoSpotLiesAboveAnotherOfItsStorey(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 1))
		var spots []Spot
		for x := range 1 + random.IntN(30) {
			for height := 9 * random.Float64(); height < 20; height += 1.8 + 9*random.Float64() {
				spots = append(spots, Spot{Cell: image.Pt(x, 0), Height: math.Round(height*10) / 10})
			}
		}
		cuts, taken, used := Storeys(spots, 1.8), map[image.Point]bool{}, map[int]bool{}
		for _, spot := range spots {
			at := spot.Cell
			for at.Y < len(cuts) && spot.Height > cuts[at.Y] {
				at.Y++
			}
			if taken[at] {
				t.Fatalf("seed %d: two spots share %v", seed, at)
			}
			taken[at], used[at.Y] = true, true
		}
		if len(used) != len(cuts)+1 {
			t.Fatalf("seed %d: a storey is empty", seed)
		}
	}
}
