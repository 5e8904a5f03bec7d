package core_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/internal/shape"
)

// Both backends stop at any hit on a target, and look for a nearer one only if that is hidden.
func TestASheetWithinABodyHidesOnlyWhatIsBehindIt(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		var body core.MeshSource
		for _, part := range []core.MeshSource{door(10), panel(-10, 0, 10, 20, 8), panel(-10, 0, 10, 20, 8)} {
			for _, index := range part.Indices {
				body.Positions = append(body.Positions, part.Positions[index])
			}
		}
		// A sliver draws the door's box toward the eye, so that rays meet it first.
		body.Positions = append(body.Positions, vec{0, 0, -10}, vec{0, 0, -10}, vec{0, 0, -7.9}, vec{}, vec{}, vec{})
		copy(body.Positions[21:], body.Positions[18:21])
		w.set(core.Instance{ID: 2, Mesh: w.mesh(panel(-100, -100, 100, 100, 9))})
		for _, z := range []float32{1, -1} { // A sketch goes by the order of the leaves, which this turns.
			turned := core.MeshSource{Positions: slices.Clone(body.Positions)}
			for i := range turned.Positions {
				turned.Positions[i] = turned.Positions[i].Mul(z)
			}
			w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(turned), Transform: affine(mgl32.Scale3D(z, z, z))})
			w.expect(ahead, count{1, 400, 800})
		}
	})
}

func TestACrowdAmongScatteredCoverMatchesATraceOfTheWholeFrame(t *testing.T) {
	var capsule core.MeshSource
	capsule.Positions, capsule.Indices = shape.Capsule(0.3, 1.8, core.YUpRightHanded)
	ground := core.MeshSource{Positions: []vec{{-2000, 0, -2000}, {2000, 0, -2000}, {0, 0, 2000}}, Indices: []uint32{0, 1, 2}}
	eachWorld(t, func(t *testing.T, w *world) {
		person, floor := w.mesh(capsule), w.mesh(ground)
		var sum totals
		for seed := range seeds(6, 60) {
			d, spot := newDice(seed), vec{5000, 100, -3000}.Mul(float32(seed%2))
			models := []model{{core.Instance{Mesh: floor, Transform: moved(spot.Elem())}, ground}}
			// Most are posts, of which more stand in a line of sight than a pair keeps track of.
			for id := uint64(1); id <= 60; id++ {
				at, size := spot.Add(vec{d.between(-4, 4), 0, d.between(-4, 4)}), mgl32.Scale3D(0.1, 1, 0.1)
				instance := core.Instance{ID: id, Mesh: person, Layers: 1 << d.IntN(3)}
				if id <= 12 {
					instance.Body, size = id, mgl32.HomogRotate3DY(d.between(0, 7))
				}
				instance.Transform = affine(mgl32.Translate3D(at.Elem()).Mul4(size))
				models = append(models, model{instance, capsule})
			}
			for _, m := range models {
				w.set(m.Instance)
			}
			inBox := models[1].Transform.Mul4x1(mgl32.Vec4{0.28, 1, 0.28, 1})
			for _, o := range []core.Observer{
				{Position: spot.Add(vec{0, 1.6, 6}), Forward: vec{0, -0.1, -1}, IgnoredLayers: 2},
				{Position: spot.Add(vec{40, 0.01, 0}), Forward: vec{-1, 0, 0}, FovX: 0.2, FovY: 0.1, TargetLayers: 3}, // Along the ground.
				{Position: inBox, Forward: spot.Sub(inBox)},
				{Position: inBox, Forward: spot.Sub(inBox), Body: 1, MinRange: 1, MaxRange: 4},
			} {
				sum.compare(t, o, models, w.look(o))
			}
		}
		if sum.pairs < 100 || sum.partlyHidden < 60 {
			t.Fatalf("too little was in view: %+v", sum)
		}
	})
}
