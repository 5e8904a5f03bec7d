package cpu

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/internal/vector"
)

func TestEveryPathGivesTheBitsOfTheScalarKernels(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	// Small whole numbers make rays run along edges, faces and planes.
	number := func() float32 {
		if random.IntN(2) == 0 {
			return float32(random.IntN(5) - 2)
		}
		return 4*random.Float32() - 2
	}
	point := func() mgl32.Vec3 { return mgl32.Vec3{number(), number(), number()} }

	for _, path := range vector.Available() {
		k, hits := kernelsByPath[path], 0
		same := func(what string, got, want uint32, gotRay, wantRay *ray) {
			for lane := range bvh.Width {
				if got != want || (want>>lane&1 != 0 && gotRay.distance[lane] != wantRay.distance[lane]) {
					t.Fatalf("%s, %s: got %04b at %v, want %04b at %v", path, what, got, gotRay.distance, want, wantRay.distance)
				}
				hits += int(want >> lane & 1)
			}
		}
		for range 50_000 {
			surface := bvh.NewSurface([]mgl32.Vec3{point(), point(), point(), point(), point()}, []uint32{0, 1, 2, 1, 2, 3, 2, 3, 4, 3, 4, 0, 4, 0, 1})
			r, origin, direction := ray{near: 1e-30, far: 3}, point(), point()
			r.aim(&origin, &direction)
			r.turn(&direction)
			want := r
			same("boxes", k.hitBoxes(&surface.Nodes[0], &r), hitBoxesScalar(&surface.Nodes[0], &want), &r, &want)
			same("triangles", k.hitTriangles(&surface.Leaves[0], &r), hitTrianglesScalar(&surface.Leaves[0], &want), &r, &want)
		}
		if hits < 20_000 {
			t.Fatalf("%s: only %d hits", path, hits)
		}
	}
}
