package world

// Hearing, cones, fog and rays together, in the hands of a demanding game.

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/internal/axes"
	"seeway/internal/fault"
)

// A game may keep a fog round its camera, and so move it in every frame by any share of a cell.
func TestAFogThatKeepsMovingIsUpdatedAndDragsNothingAlong(t *testing.T) {
	for _, step := range []float32{0.125, -0.375, 0.625, 1} {
		scout := Eye{ID: guardID, Forward: inView, FovX: 2 * math.Pi, FovY: math.Pi, MaxRange: 5}
		g, fog := newGame(t, scout), Fog{ID: fogID, Map: core.Map{Origin: mgl32.Vec3{-60, 0, -60}, ColumnStep: mgl32.Vec3{1, 0, 0}, RowStep: mgl32.Vec3{0, 0, 1}, Columns: 120, Rows: 120}}
		g.check(g.Configure(Options{Latency: 2}))
		for frame := range 50 {
			if fog.Origin = fog.Origin.Add(mgl32.Vec3{step, 0, -step}); frame == 10 {
				g.frame.Eyes[0].Flags = EyeClosed
			}
			g.check(g.SetFog(fog))
			g.run(1)
		}
		for i, cell := range must(g.ReadFog(fogID)) {
			point := fog.Origin.Add(mgl32.Vec3{float32(i % 120), 0, float32(i / 120)})
			if out := point.Len() - scout.MaxRange; mgl32.Abs(out) > 1.5 && (cell.Explored == 255) != (out < 0) || cell.Seen != 0 {
				t.Fatalf("with steps of %g, the point %v has %+v", step, point, cell)
			}
		}
	}
}

func TestAFogOfOneRowOrColumnKeepsWhatWasExploredThoughItsOtherStepIsZero(t *testing.T) {
	for _, line := range []core.Map{{ColumnStep: mgl32.Vec3{0, 0, 4}, Columns: 5, Rows: 1}, {RowStep: mgl32.Vec3{0, 0, 4}, Columns: 1, Rows: 5}} {
		g, fog := newGame(t, guard()), Fog{ID: fogID, Map: line}
		fog.Origin = strip().Origin
		g.check(g.SetFog(fog))
		g.run(2)
		g.expectFog(fogID, "VVV--")
		fog.Origin[2] -= 4
		g.check(g.SetFog(fog))
		g.expectFog(fogID, "-VVV-")
	}
}

func TestAFogThatIsChangedDoesNotWaitForItsInterval(t *testing.T) {
	g, fog := newGame(t, guard()), strip()
	g.frame.Eyes[0].TargetLayers, fog.UpdateInterval = 1, 99
	for _, c := range []struct {
		layers  uint64
		heights []float32
		want    string
	}{{1, nil, "VVV--"}, {2, nil, "EEE--"}, {1, nil, "VVV--"}, {1, []float32{0, 50, 0, 0, 0}, "VEV--"}} {
		fog.Layers, fog.Heights = c.layers, c.heights
		g.check(g.SetFog(fog))
		g.run(2)
		g.expectFog(fogID, c.want)
	}
}

func TestABadEarIsNamedOnceWhateverItsRow(t *testing.T) {
	g, good, bad, worse := newGame(t), Ear{ID: 1}, Ear{ID: 2, Sensitivity: -1}, Ear{ID: 3, Sensitivity: -2}
	for _, c := range []struct {
		ears  []Ear
		named []uint64
	}{{[]Ear{good, bad}, []uint64{2}}, {[]Ear{bad, good}, nil}, {[]Ear{worse, good}, []uint64{3}}, {[]Ear{good, bad}, []uint64{2}}} {
		g.frame.Ears, g.frame.Noises = c.ears, []Noise{{}}
		g.run(1)
		if log := g.take(); !slices.EqualFunc(log, c.named, func(e entry, id uint64) bool { return e.Source == SourceEar && e.Subject == id }) {
			t.Errorf("for %v: got %v", c.ears, log)
		}
	}
}

// Most of the ears are in a line or on one point, and a few are keen.
func TestManyNoisesFindTheirEarsHoweverThoseAreSpread(t *testing.T) {
	g, dice, want := newGame(t), rand.New(rand.NewPCG(5, 0)), [][2]uint64{}
	for id := range uint64(900) {
		at := []mgl32.Vec3{{}, {0, 0, float32(id) / 9}, {float32(math.Exp2(float64(id) / 30)), 1, 2}, {50 * dice.Float32(), 0, 50 * dice.Float32()}}[id%4]
		g.frame.Ears = append(g.frame.Ears, Ear{ID: id, Position: at, Sensitivity: float32(1 + 20*(dice.IntN(50)/49))})
	}
	for source := range uint64(200) {
		noise := Noise{Source: source, Position: mgl32.Vec3{30*dice.Float32() - 5, 1, 60*dice.Float32() - 5}, Range: 8 * dice.Float32()}
		g.frame.Noises = append(g.frame.Noises, noise)
		for _, ear := range g.frame.Ears {
			if ear.Position.Sub(noise.Position).Len() < noise.Range*ear.Sensitivity {
				want = append(want, [2]uint64{ear.ID, source})
			}
		}
	}
	g.run(2)
	if log := g.take(); len(want) < 2000 || !slices.EqualFunc(log, want, func(e entry, pair [2]uint64) bool { return pair == [2]uint64{e.Subject, e.Body} }) {
		t.Errorf("%d are heard, want %d", len(log), len(want))
	}
}

func TestALoadDropsWhatWasAboutToBeHeardOrExplored(t *testing.T) {
	for _, looks := range []int{1, 2, 3} {
		g := listening(t)
		g.check(g.Configure(Options{Latency: 3}))
		g.check(g.SetFog(strip()))
		g.frame.Eyes[0].Forward = behind
		g.run(4)
		saved := Saved{Bytes: g.Save(nil)}
		g.frame.Eyes[0].Forward, g.frame.Noises = inView, []Noise{{Range: 9}}
		g.check(g.Load(saved))
		g.check(g.Ask(Query{ID: 1, Rays: []core.Ray{{To: inView}}}))
		g.take()
		g.run(looks)
		g.check(g.Load(saved))
		g.frame.Eyes = nil
		g.run(9)
		g.expect("redrawn answered redrawn")
		g.expectFog(fogID, "---VV")
	}
}

// setting is how a game lays out its world.
type setting struct {
	core.Options
	spot mgl32.Vec3 // In metres, with y up.
}

func (s setting) way(x, y, z float32) mgl32.Vec3 {
	if axes.UpAxis(s.Axes) == 2 {
		y, z = z, y
	}
	return mgl32.Vec3{x, y, z}.Mul(s.UnitsPerMeter)
}

func (s setting) at(x, y, z float32) mgl32.Vec3 { return s.way(x, y, z).Add(s.way(s.spot.Elem())) }

// The guard stands 4 m before a wall, on a floor.
func TestTheSensesAreTheSameInAnyAxesAndUnitsAndFarFromTheOrigin(t *testing.T) {
	for i := range 12 {
		s := setting{core.Options{Backend: core.BackendCPU, Axes: core.Axes(i % 4), UnitsPerMeter: []float32{0.01, 1, 100}[i%3]}, mgl32.Vec3{5000, 300, -8000}.Mul(float32(i / 6))}
		t.Run(fmt.Sprint(s.Axes, s.UnitsPerMeter, s.spot.X()), func(t *testing.T) {
			meter := s.UnitsPerMeter
			g := newGameIn(t, s.Options, Eye{ID: guardID, Position: s.at(0, 1.5, 0), Forward: s.way(0, 0, -1), FovY: math.Pi})
			wall := must(g.scene.NewOutlines([]mgl32.Vec2{{-9 * meter, -4 * meter}, {9 * meter, -4 * meter}}, []core.Outline{{PointCount: 2}}))
			floor, middle := must(g.scene.NewMesh(core.MeshSource{Positions: []mgl32.Vec3{s.at(-40, 0, 20), s.at(40, 0, 20), s.at(0, 0, -40)}})), s.at(0, 0.9, 0)
			g.check(g.scene.SetInstances([]core.Instance{{ID: 1, Mesh: floor}, {ID: wallID, Mesh: wall, Transform: mgl32.Mat3x4{0: 1, 4: 1, 8: 1, 9: middle[0], middle[1], middle[2]}}}))

			g.frame.Ears, g.frame.Cones = []Ear{{ID: earID, Position: s.at(0, 1.5, 0)}}, []Cone{{ID: coneID, Eye: guardID, Height: 0.1 * meter}}
			g.check(g.SetFog(Fog{ID: fogID, Map: core.Map{Origin: s.at(0, 0, -7), ColumnStep: s.way(0, 0, 2), RowStep: s.way(2, 0, 0), Columns: 5, Rows: 1}}))
			g.check(g.Ask(Query{ID: 1, Rays: []core.Ray{{From: s.at(0, 0, 0), To: s.at(0, 1.5, -8)}}}))
			g.expectLoudness("a step before the wall", Noise{Position: s.at(0, 0, -2), Range: 10 * meter}, 0.75)
			g.expectLoudness("a step behind it", Noise{Position: s.at(0, 0, -6), Range: 40 * meter}, 1-math.Hypot(6, 1.5)/16)
			g.expectFog(fogID, "--VV-")
			if area := g.coneArea() / float64(meter*meter); math.Abs(area-16) > 0.4 || mgl32.Abs(g.ReadCone(coneID)[0].Sub(s.at(0, 0.1, 0)).Dot(s.way(0, 1, 0))) > 0.01*meter*meter {
				t.Errorf("the cone has %g square metres, and starts at %v", area, g.ReadCone(coneID)[0])
			}
			if hit := must(g.Hits(1))[0]; hit.Instance != wallID || math.Abs(float64(hit.Distance/meter)-math.Hypot(4, 0.75)) > 0.01 {
				t.Errorf("got %+v", hit)
			}
		})
	}
}

// bustle plays a game whose numbers come from a function, and returns all that it is told.
func bustle(g *game, dice *rand.Rand, frames int, number func() float32, between func()) (told []string) {
	size := func() float32 { return mgl32.Abs(number()) }
	spot := func() mgl32.Vec3 { return mgl32.Vec3{number(), number() / 8, number()} }
	allow := func(err error) {
		if told = append(told, fmt.Sprint(err)); err != nil && !errors.Is(err, core.ErrLimit) {
			g.Fatal(err)
		}
	}
	saved := Saved{Bytes: g.Save(nil)}
	for range frames {
		id := dice.Uint64N(4)
		g.frame.Eyes = nil
		switch dice.IntN(8) {
		case 0:
			mesh, err := g.scene.NewOutlines([]mgl32.Vec2{spot().Vec2(), {number(), number()}, {number(), number()}}, []core.Outline{{PointCount: 1 + dice.Uint32N(3), Radius: size() / 8}})
			if allow(err); err == nil {
				allow(g.scene.SetInstances([]core.Instance{{ID: id, Mesh: mesh, Transparency: float32(dice.IntN(2)) / 2}}))
			}
		case 1:
			e := Eye{ID: id, Position: spot(), Forward: spot().Add(mgl32.Vec3{1e-30, 0, 0}), FovX: min(size(), 3), FovY: min(size(), 3), MinRange: size() / 8, MaxRange: 2 * size()}
			e.Width, e.Height = uint32(id%2), uint32(id%2)
			g.frame.Eyes = []Eye{e}
		case 2:
			g.frame.Cones = append(g.frame.Cones[len(g.frame.Cones)/3:], Cone{ID: id, Eye: dice.Uint64N(4), Height: number() / 8, Depth: number() / 8, Range: 2 * size()})
		case 3:
			fog := Fog{ID: id, Map: core.Map{Origin: spot(), ColumnStep: spot().Mul(1.0 / 32), RowStep: spot().Mul(1.0 / 32), Columns: dice.Uint32N(30), Rows: dice.Uint32N(30)}}
			for range fog.Points() * dice.IntN(2) {
				fog.Heights = append(fog.Heights, number()/8)
			}
			allow(g.SetFog(fog))
		case 4:
			g.EndQuery(id)
			allow(g.Ask(Query{ID: id, Rays: []core.Ray{{From: spot(), To: spot()}}}))
		case 5:
			g.frame.Ears = []Ear{{ID: 1, Eye: id, Position: spot(), Sensitivity: size()}, {ID: 2, Position: spot()}}
			g.frame.Smoke = []core.Smoke{{Center: spot(), Radius: size(), Density: size() / 8}}
		case 6:
			g.frame.Noises = []Noise{{Body: 1 + id, Position: spot(), Range: 3 * size(), Level: size(), Muffling: min(size(), 1)}}
		case 7:
			if id == 0 {
				saved.Bytes = g.Save(nil)
			} else if dice.IntN(8) == 0 {
				g.check(g.Load(saved))
			}
		}
		between()
		g.run(1)
		for _, e := range g.take() {
			told = append(told, fmt.Sprint(e, e.Amount, e.Position, g.details(e)))
		}
	}
	return told
}

// details reads what an event speaks of, which must be in range.
func (g *game) details(e entry) (details any) {
	good := fault.Finite(e.Amount) && fault.Finite(e.Position[:]...) && e.Source != SourceWorld
	switch e.Source {
	case SourceEar:
		good = good && e.Amount > 0 && e.Amount <= 1
	case SourceCone:
		corners := g.ReadCone(e.Subject)
		details, good = corners, good && !slices.ContainsFunc(corners, func(v mgl32.Vec3) bool { return !fault.Finite(v[:]...) })
	case SourceFog:
		details = must(g.ReadFog(e.Subject))
	case SourceQuery:
		hit := must(g.Hits(e.Subject))[0]
		details, good = hit, good && hit.Distance >= 0 && fault.Finite(hit.Distance) && hit.Transmittance >= 0 && hit.Transmittance <= 1
	}
	if !good {
		g.Fatalf("%v at %g: %.200s", e, e.Amount, fmt.Sprint(details))
	}
	return details
}

func TestWithALatencyTheSensesTellTheSameHoweverTheThreadsAreTimed(t *testing.T) {
	var first []string
	for run, threads := range []int{1, 2, 5} {
		g, dice := newGameIn(t, core.Options{Backend: core.BackendCPU, Threads: threads}), rand.New(rand.NewPCG(3, 0))
		g.check(g.Configure(Options{Latency: 2}))
		told := bustle(g, dice, 300, func() float32 { return 20*dice.Float32() - 10 }, func() {
			if g.frames%3 < run {
				g.check(g.Waiter()(t.Context()))
			}
		})
		if run == 0 {
			first = told
		} else if !slices.Equal(told, first) || len(told) < 200 {
			t.Errorf("on %d threads it is told %d things, which differ from the %d on one", threads, len(told), len(first))
		}
	}
}

func TestHugeAndTinyNumbersGiveAnswersInRangeAndRefuseNoBatch(t *testing.T) {
	numbers := []float32{0, 0, 1e-44, 1e-30, 1e-19, 1e-6, 1, 1, 3, 3, 10, 10, 1e6, 4e11, 1e12}
	seeds := uint64(3)
	if os.Getenv("SEEWAY_LONG") == "1" {
		seeds = 24
	}
	for seed := range seeds {
		for _, backend := range []core.Backend{core.BackendCPU, core.BackendGPU} {
			g, dice := newGameIn(t, core.Options{Backend: backend, UnitsPerMeter: []float32{1, 1e-6, 1e6}[seed%3]}), rand.New(rand.NewPCG(4, seed))
			bustle(g, dice, 250, func() float32 { return numbers[dice.IntN(len(numbers))] * float32(1-2*dice.IntN(2)) }, func() {})
			if info := g.scene.Info(); info.Backend != backend {
				t.Fatalf("seed %d: %s", seed, info.Adapter)
			}
		}
	}
}
