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
		k, hits := kernelsByPath.For(path), 0
		for round := range 10_000 {
			surface := bvh.NewSurface([]mgl32.Vec3{point(), point(), point(), point(), point()}, []uint32{0, 1, 2, 1, 2, 3, 2, 3, 4, 3, 4, 0, 4, 0, 1}, nil)
			var r rays
			for lane := range lanes {
				r.offset.Set(lane, point())
				r.direction.Set(lane, point().Add(mgl32.Vec3{0, 0, 1e-30}))
				r.near[lane], r.far[lane] = 1e-30, number()+2
			}
			s := space{inverse: mgl32.Ident3()}
			if round%2 == 0 {
				s = space{inverse: mgl32.Mat3FromCols(point(), point(), point()), shift: point(), slack: mgl32.Vec3{1e-3, 0, 0.1}}
				r.direction[0] = row{1, 2, 3, 4, 5, 6, 7, 8}
				unit := r
				k.normalize(&r)
				if normalizeScalar(&unit); unit != r {
					t.Fatalf("%s: got %v, want %v", path, r, unit)
				}
			}
			var got, want packet
			k.transformRays(&s, &r, &got)
			if transformRaysScalar(&s, &r, &want); got != want {
				t.Fatalf("%s: got %v, want %v", path, got, want)
			}

			same := func(what string, gotHits, wantHits uint32, bit int, sameDistance bool) {
				if hit := int(wantHits >> bit & 1); gotHits == wantHits && (hit == 0 || sameDistance) {
					hits += hit
					return
				}
				t.Fatalf("%s, %s: got %b in %v, want %b in %v", path, what, gotHits, got, wantHits, want)
			}
			gotBoxes, wantBoxes := k.hitBoxes(&surface.Nodes[0], &r, &got), hitBoxesScalar(&surface.Nodes[0], &r, &want)
			for lane := range lanes {
				hit, hitScalar := k.hitTriangles, hitTrianglesScalar
				if lane%2 == 0 {
					hit, hitScalar = k.hitWidened, hitWidenedScalar
				}
				gotTriangles, wantTriangles := hit(&surface.Leaves[0], &r, &got, lane), hitScalar(&surface.Leaves[0], &r, &want, lane)
				for i := range bvh.Width {
					same("boxes", gotBoxes, wantBoxes, i*lanes+lane, got.entry[i][lane] == want.entry[i][lane])
					same("triangles", gotTriangles, wantTriangles, i, got.distance[i] == want.distance[i])
				}
			}
		}
		if hits < 20_000 {
			t.Fatalf("%s: only %d hits", path, hits)
		}
	}
}
