package bvh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/vector"
)

// check returns the depth of a surface whose boxes must hold each of its triangles.
func check(t *testing.T, s *Surface, positions []mgl32.Vec3) (depth int) {
	t.Helper()
	seen := map[uint32]bool{}
	var visit func(ref Ref, above []Box)
	visit = func(ref Ref, above []Box) {
		depth = max(depth, len(above))
		if !ref.IsLeaf() {
			for child, below := range s.Nodes[ref].Children {
				if below != Empty {
					visit(below, append(above, s.Nodes[ref].Box(child)))
				}
			}
			return
		}
		for _, triangle := range s.Items[Width*ref.Index():][:Width] {
			seen[triangle] = true
			for _, box := range above {
				for _, p := range positions[3*triangle:][:3] {
					grown := box
					if grown.AddPoint(&p); grown != box {
						t.Fatalf("%v of triangle %d is outside %v", p, triangle, box)
					}
				}
			}
		}
	}
	visit(Root, nil)
	if len(seen) != len(positions)/3 {
		t.Fatalf("the tree has %d of %d triangles", len(seen), len(positions)/3)
	}
	return depth
}

func TestATreeHoldsItsTrianglesAndStaysShallowHoweverTheyLieOrMove(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	layouts := []func(i int) mgl32.Vec3{
		func(int) mgl32.Vec3 { return mgl32.Vec3{} },
		func(i int) mgl32.Vec3 { return mgl32.Vec3{float32(i / 3), random.Float32(), random.Float32()} },
		func(i int) mgl32.Vec3 { return mgl32.Vec3{float32(1e12 * math.Pow(0.9, float64(i))), 1e-40, 0} },
		func(int) mgl32.Vec3 { return mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()} },
	}
	for _, triangles := range []int{0, 1, 4, 5, 17, 3000} {
		positions, indices := NewPositions(3*triangles), make([]uint32, 3*triangles)
		for i := range indices {
			indices[i] = uint32(i)
		}
		s := NewSurface(positions, indices, nil)
		for n, layout := range layouts {
			for i := range positions {
				positions[i] = layout(i)
			}
			want := s.Refitted(vector.Scalar, positions, false)
			for _, path := range vector.Available() {
				if got := s.Refitted(path, positions, false); !slices.Equal(got.Nodes, want.Nodes) || !slices.Equal(got.Leaves, want.Leaves) {
					t.Fatalf("%s refits layout %d of %d triangles in its own way", path, n, triangles)
				}
			}
			s = s.Refitted(vector.Scalar, positions, n%2 == 1)
			fresh := NewSurface(positions, indices, nil)
			if depth := max(check(t, s, positions), check(t, fresh, positions)); depth > MaxDepth {
				t.Errorf("layout %d of %d triangles is %d deep", n, triangles, depth)
			}
			if n == 1 && s.cost() > wornCost*fresh.cost() {
				t.Errorf("%d triangles that spread from a point cost %v, and %v in a new tree", triangles, s.cost(), fresh.cost())
			}
		}
	}
}

// cost is the number of boxes that a random ray through the root can be expected to hit.
func (t *Tree) cost() (sum float64) {
	root := t.Bounds()
	t.Walk(func(box Box) bool { sum += box.area(); return true }, func(int) {})
	return sum / max(root.area(), math.SmallestNonzeroFloat64)
}
