package picture

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/internal/axes"
	"seeway/internal/shape"
	"seeway/tools/model"
	"seeway/tools/testlevels"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestDrawnSamplesAgreeWithTheCounts(t *testing.T) {
	for name, size := range map[string]float32{"dungeon.obj": 1, "undulating.obj": 1, "zdm2.glb": 1, "tree/scene.gltf": 100} {
		level := must(model.Options{}.Load(testlevels.Path(t, name)))
		points := must(model.Load(testlevels.Path(t, name))).Positions
		if name == "tree/scene.gltf" { // A wood, some of whose trees are mirrored.
			for i := range 9 {
				turn := mgl32.Rotate3DY(float32(i)).Mul3(mgl32.Diag3(mgl32.Vec3{float32(1 - i%2*2), 1, 1}))
				for p := range level.Parts {
					place := mgl32.Mat3x4FromCols(turn.Col(0), turn.Col(1), turn.Col(2), mgl32.Vec3{float32(i%3 - 1), 0, float32(i/3 - 1)}.Mul(20*size))
					level.Parts[p].Copies = append(level.Parts[p].Copies, place)
				}
			}
		}
		sight := must(core.NewContext(core.Options{Backend: core.BackendCPU}))
		defer sight.Close()
		var solids []Solid
		var scenery []core.Instance
		for _, p := range level.Parts {
			mesh := must(sight.NewMesh(core.MeshSource{Positions: p.Positions, Indices: p.Indices, UVs: p.UVs, Mask: p.Mask, MaskWidth: p.MaskWidth}))
			solids = append(solids, Solid{Part: p})
			for _, place := range p.Places() {
				scenery = append(scenery, core.Instance{ID: uint64(2 + len(scenery)), Mesh: mesh, Transform: place})
			}
		}
		random, partlyHidden := rand.New(rand.NewPCG(1, 2)), 0
		for round := range 30 {
			feet := points[random.IntN(len(points))]
			v := View{Scenery: solids, Target: make([]Solid, 1)}
			capsule := &v.Target[0]
			capsule.Positions, capsule.Indices = shape.Capsule(0.3*size, 1.8*size, core.YUpRightHanded)
			for i := range capsule.Positions {
				capsule.Positions[i] = capsule.Positions[i].Add(feet)
			}
			offset := mgl32.Vec3{10*random.Float32() - 5, 3 * random.Float32(), 10*random.Float32() - 5}.Mul(size)
			v.Eye = Eye{Position: feet.Add(offset), Forward: offset.Mul(-1), Up: mgl32.Vec3{0, 1, 0}, Fov: 1, Resolution: 200,
				MaxRange: float32(round%2) * offset.Len()}

			target := must(sight.NewMesh(core.MeshSource{Positions: capsule.Positions, Indices: capsule.Indices}))
			if err := sight.SetInstances(append(scenery, core.Instance{ID: 1, Body: 1, Mesh: target})); err != nil {
				t.Fatal(err)
			}
			ticket := must(sight.Submit(core.Batch{Observers: []core.Observer{{Position: v.Eye.Position, Forward: v.Eye.Forward,
				FovX: 1, FovY: 1, Width: 200, Height: 200, MaxRange: v.Eye.MaxRange}}}))
			if err := ticket.Wait(t.Context()); err != nil {
				t.Fatal(err)
			}
			counted := append(must(ticket.Poll()).Sightings, core.Sighting{})[0]

			drawn := map[sample]int{}
			for _, kind := range v.samples(leastCloseUp).grid {
				drawn[kind]++
			}
			for kind, want := range map[sample]int{
				visibleSample: int(counted.VisibleSamples), hiddenSample: int(counted.SilhouetteSamples - counted.VisibleSamples),
			} {
				if max(drawn[kind]-want, want-drawn[kind]) > 2 {
					t.Errorf("%s, %+v: drew %v, and counted %+v", name, v.Eye, drawn, counted)
				}
			}
			if drawn[visibleSample] > 0 && drawn[hiddenSample] > 0 {
				partlyHidden++
			}
		}
		if partlyHidden < 5 {
			t.Errorf("%s: only %d targets were partly hidden", name, partlyHidden)
		}
	}
}

func TestAViewIsNotMirroredInAnyAxes(t *testing.T) {
	// Each system's own forward and right.
	for system, sides := range map[core.Axes][2]mgl32.Vec3{
		core.YUpRightHanded: {{0, 0, -1}, {1, 0, 0}}, core.YUpLeftHanded: {{0, 0, 1}, {1, 0, 0}},
		core.ZUpRightHanded: {{0, 1, 0}, {1, 0, 0}}, core.ZUpLeftHanded: {{1, 0, 0}, {0, 1, 0}},
	} {
		c := Eye{Forward: sides[0], Up: axes.Up(system), Fov: mgl32.DegToRad(90), Resolution: 100, Axes: system}.camera()
		p := c.project(c.local(widen(sides[0].Mul(2).Add(sides[1]).Add(axes.Up(system)))))
		if !p.ApproxEqualThreshold([2]float64{75, 25}, 1e-5) {
			t.Errorf("in axes %d, a point up and to the right is drawn at %v", system, p)
		}
	}
}

func TestOnlyNothingAndAllAreRoundPercents(t *testing.T) {
	for part, want := range map[int]string{0: "0%", 1: "<1%", 426: "43%", 999: ">99%", 1000: "100%"} {
		if got := Percent(float32(part) / 1000); got != want {
			t.Errorf("%d of 1000 is %s, want %s", part, got, want)
		}
	}
}
