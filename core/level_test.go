package core_test

import (
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/internal/shape"
	levelfile "seeway/tools/model"
	"seeway/tools/testlevels"
)

// seeds is how many seeds a property test tries.
func seeds(quick, long uint64) uint64 {
	if os.Getenv("SEEWAY_LONG") == "1" {
		return long
	}
	return quick
}

func TestCountsInRealLevelsMatchATraceOfTheWholeFrame(t *testing.T) {
	placements := map[string]mgl32.Mat4{
		"as saved":               mgl32.Ident4(),
		"mirrored and stretched": mgl32.HomogRotate3DY(0.7).Mul4(mgl32.Scale3D(-1.25, 0.8, 1.1)),
	}
	for _, name := range []string{"dungeon.obj", "undulating.obj", "zdm2.glb"} {
		for how, placement := range placements {
			t.Run(name+" "+how, func(t *testing.T) {
				level, err := levelfile.Load(testlevels.Path(t, name))
				must(t, err)
				eachWorld(t, func(t *testing.T, w *world) {
					source := core.MeshSource{Positions: level.Positions, Indices: level.Indices}
					scenery := model{core.Instance{Mesh: w.mesh(source), Transform: affine(placement)}, source}
					var sum totals
					for seed := range seeds(6, 60) {
						gatherInLevel(t, w, scenery, newDice(seed), &sum)
					}
					if sum.pairs < 60 || sum.partlyHidden < 20 {
						t.Fatalf("too little was in view: %+v", sum)
					}
				})
			})
		}
	}
}

// gatherInLevel puts distorted capsules and eyes around a corner of the level, and compares.
func gatherInLevel(t *testing.T, w *world, level model, d dice, sum *totals) {
	t.Helper()
	var capsule core.MeshSource
	capsule.Positions, capsule.Indices = shape.Capsule(0.3, 1.8, core.YUpRightHanded)
	mesh := w.mesh(capsule)
	spot := level.Transform.Mul4x1(level.source.Positions[d.IntN(len(level.source.Positions))].Vec4(1))

	models := []model{level}
	for body := uint64(1); body <= 6; body++ {
		place := mgl32.Translate3D(spot.Add(d.within(2)).Elem()).Mul4(d.distortion())
		models = append(models, model{core.Instance{ID: body, Body: body, Mesh: mesh, Transform: affine(place)}, capsule})
	}
	for _, m := range models {
		w.set(m.Instance)
	}
	var observers []core.Observer
	for id := range uint64(4) {
		from := d.within(6)
		observers = append(observers, core.Observer{ID: id, Position: spot.Add(from), Forward: d.within(1).Sub(from)})
	}
	sightings := w.look(observers...)
	for _, o := range observers {
		sum.compare(t, o, models, sightings)
	}
}
