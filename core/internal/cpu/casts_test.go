package cpu

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/bvh"
	"seeway/core/internal/plan"
	"seeway/internal/vector"
)

type dice struct{ *rand.Rand }

// number is often small and whole, so that things line up.
func (d dice) number(size float32) float32 {
	if d.IntN(3) == 0 {
		return float32(d.IntN(5) - 2)
	}
	return size * (2*d.Float32() - 1)
}

func (d dice) point(size float32) mgl32.Vec3 {
	return mgl32.Vec3{d.number(size), d.number(size), d.number(size)}
}

func (d dice) heap(triangles int, size float32) *bvh.Surface {
	var positions []mgl32.Vec3
	for range 3 * triangles {
		positions = append(positions, d.point(size))
	}
	return bvh.NewSurface(positions, plan.Numbers(nil, len(positions)), nil)
}

func TestSegmentsGiveTheScalarBitsOnEveryPath(t *testing.T) {
	d, hits := dice{rand.New(rand.NewPCG(2, 2))}, 0
	for range 60 {
		surface, own := d.heap(500, 3), space{inverse: mgl32.Mat3FromCols(d.point(2), d.point(2), d.point(2)), shift: d.point(2), slack: mgl32.Vec3{1, 30, 900}, size: 2}
		var given [5]rays
		for i := range 5 * lanes {
			r, lane := &given[i/lanes], i%lanes
			r.offset.Set(lane, d.point(3))
			r.direction.Set(lane, d.point(1))
			r.near[lane], r.far[lane] = 1e-30, d.number(2)+2
		}
		var want [5]streamPacket
		for _, path := range append([]vector.Path{vector.Scalar}, vector.Available()...) {
			k, s := kernelsByPath.For(path), new(stream)
			for i := range given {
				s.packets[i].rays, s.packets[i].hitAt = given[i], infinities
				k.transformSegments(&own, &s.packets[i].rays, &s.packets[i].packet)
			}
			(&sampler{tracer: tracer{kernels: k}, segmentCaster: segmentCaster{inner: s}}).traverse(surface, 5*lanes-1, 9)
			for i := range want {
				if s.packets[i].distance = [bvh.Width]float32{}; path == vector.Scalar {
					want[i], hits = s.packets[i], hits+finite(&s.packets[i].hitAt).count()
				} else if s.packets[i] != want[i] {
					t.Fatalf("%s: got %v, want %v", path, s.packets[i], want[i])
				}
			}
		}
	}
	if hits < 1000 {
		t.Errorf("only %d hits", hits)
	}
}

func TestShadowsGiveTheScalarBitsOnEveryPath(t *testing.T) {
	d, boxes, cuts := dice{rand.New(rand.NewPCG(3, 3))}, 0, 0
	full := everyPoint
	for round := range 2000 {
		surface, f := d.heap(9, 20), gridFrame{linear: mgl32.Ident3(), shift: d.point(20), slack: 1e-4}
		if round%2 == 0 {
			f.linear = mgl32.Mat3FromCols(d.point(2), d.point(2), d.point(2))
		}
		h := &shadows{eye: [2]float32{60 + d.number(80), 60 + d.number(80)}, size: [2]float32{128, 100}, depth: abs(d.number(9)), reach: 50 + d.number(40)}
		for _, path := range vector.Available() {
			k := kernelsByPath.For(path)
			var got, want shadowBounds
			gotBoxes, wantBoxes := k.boundShadows(h, &f, &surface.Nodes[0], &got), boundShadowsScalar(h, &f, &surface.Nodes[0], &want)
			for rest := wantBoxes | gotBoxes; rest != 0; rest, boxes = rest.rest(), boxes+1 {
				of := func(b *shadowBounds, i int) [5]any {
					return [5]any{b.first[0][i], b.first[1][i], b.end[0][i], b.end[1][i], b.gap[i]}
				}
				if i := rest.first(); gotBoxes != wantBoxes || of(&got, i) != of(&want, i) {
					t.Fatalf("%s: got %b in %v, want %b in %v", path, gotBoxes, got, wantBoxes, want)
				}
			}
			h.open, h.sure = full, full
			k.cutShadows(h, &f, &surface.Leaves[0], &h.open, 0x7bfc, round%2, 4-round%3)
			if cutShadowsScalar(h, &f, &surface.Leaves[0], &h.sure, 0x7bfc, round%2, 4-round%3); h.open != h.sure {
				t.Fatalf("%s: got %x, want %x", path, h.open, h.sure)
			}
			if h.open != full {
				cuts++
			}
			for word := range full {
				for row := range full[word] {
					h.open[word][row] = ^h.sure[word][row]
				}
			}
			for rest := wantBoxes; rest != 0; rest = rest.rest() {
				if got, want := k.openBands(h, &want, rest.first()), openBandsScalar(h, &want, rest.first()); got != want {
					t.Fatalf("%s: got the bands %b, want %b", path, got, want)
				}
			}
		}
	}
	if boxes < 1000 || cuts < 500 {
		t.Errorf("only %d boxes and %d leaves cast shadows", boxes, cuts)
	}
}
