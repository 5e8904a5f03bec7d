package model

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

type flatPoint = mgl64.Vec2

// checkCover sets an outline in a random plane, winding and start. Signed areas always sum to the
// outline's, so the triangles cover it exactly if their plain areas do too.
func checkCover(t *testing.T, random *rand.Rand, points []flatPoint) {
	t.Helper()
	start := random.IntN(len(points))
	points = slices.Concat(points[start:], points[:start])
	if random.IntN(2) == 0 {
		slices.Reverse(points)
	}
	// Small whole numbers keep the corners exact in float32.
	var u, v mgl32.Vec3
	for u.Cross(v).Len() == 0 {
		for i := range u {
			u[i], v[i] = float32(random.IntN(5)-2), float32(random.IntN(5)-2)
		}
	}
	var positions []mgl32.Vec3
	var face []uint32
	var want, got float64
	area := func(a, b, c flatPoint) float64 { return mgl64.Mat2FromCols(b.Sub(a), c.Sub(a)).Det() / 2 }
	for i, p := range points {
		positions = append(positions, u.Mul(float32(p[0])).Add(v.Mul(float32(p[1]))).Add(mgl32.Vec3{5000, 0, -70}))
		face = append(face, uint32(i))
		want += area(flatPoint{}, p, points[(i+1)%len(points)])
	}
	indices := triangulate(nil, positions, face)
	for c := range slices.Chunk(indices, 3) {
		got += math.Abs(area(points[c[0]], points[c[1]], points[c[2]]))
	}
	if len(indices) != 3*(len(points)-2) || got != math.Abs(want) {
		t.Fatalf("%d triangles cover %g of the area %g of %v", len(indices)/3, got, want, points)
	}
}

func TestStarsAreCoveredExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		points := make([]flatPoint, 4+random.IntN(40))
		for i := range points {
			y, x := math.Sincos(2 * math.Pi * float64(i) / float64(len(points)))
			radius := 50 + 400*random.Float64()
			points[i] = flatPoint{math.Round(radius * x), math.Round(radius * y)}
		}
		checkCover(t, random, points)
	}
}

// maze grows an outline cell by cell. Where it meets itself it leaves a slit, so it has the
// keyholes, corners in a line and touching corners that exporters write.
func maze(random *rand.Rand, cells int) []flatPoint {
	points := []flatPoint{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	taken := map[flatPoint]bool{{0.5, 0.5}: true}
	for len(taken) < cells {
		i := random.IntN(len(points))
		a, b := points[i], points[(i+1)%len(points)]
		out := flatPoint{b[1] - a[1], a[0] - b[0]}
		if center := a.Add(b).Add(out).Mul(0.5); !taken[center] {
			taken[center] = true
			points = slices.Insert(points, i+1, a.Add(out), b.Add(out))
		}
	}
	return points
}

func TestOutlinesThatTouchThemselvesAreCoveredExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for round := range 4000 {
		points := maze(random, 2+random.IntN(60))
		for i := len(points) - 1; i > 0; i-- {
			inLine := points[i].Mul(2) == points[i-1].Add(points[(i+1)%len(points)])
			if round%2 == 0 && inLine && random.IntN(2) == 0 {
				points = slices.Delete(points, i, i+1)
			} else if random.IntN(20) == 0 {
				points = slices.Insert(points, i, points[i])
			}
		}
		checkCover(t, random, points)
	}
}

func TestAWallKeepsItsWindowsOpen(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 500 {
		checkCover(t, random, []flatPoint{{0, 0}, {1, 1}, {1, 3}, {3, 3}, {5, 2}, {5, 3}, {8, 3}, {8, 1}, {5, 1}, {5, 2},
			{3, 3}, {3, 1}, {1, 1}, {0, 0}, {9, 0}, {9, 4}, {0, 4}})
	}
}

func TestTheLargestCombIsCoveredExactly(t *testing.T) {
	points := []flatPoint{{maxCorners, -1}, {-1, -1}}
	for i := range maxCorners - 2 {
		points = append(points, flatPoint{float64(i), float64(i % 2 * 100)})
	}
	checkCover(t, rand.New(rand.NewPCG(4, 4)), points)
}
