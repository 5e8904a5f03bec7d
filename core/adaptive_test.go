package core_test

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

const target = 1

// eyes returns an adaptive eye, whose id is 1, and an exact one that is the truth about it.
func eyes(o core.Observer) []core.Observer {
	exact := o
	o.ID, o.Adaptive, o.RaysPerTarget, exact.RaysPerTarget = 1, true, 128, 2000
	return []core.Observer{exact, o}
}

// bothSee returns the target's sightings by those two eyes.
func (w *world) bothSee(o core.Observer, batch core.Batch) (exact, adaptive core.Sighting) {
	w.t.Helper()
	batch.Observers = eyes(o)
	for _, s := range w.ask(batch).Sightings {
		if s.Body == target && s.Observer == 1 {
			adaptive = s
		} else if s.Body == target {
			exact = s
		}
	}
	return exact, adaptive
}

// A trial is an eye and its surroundings, which are 5 to 8 from a target at the origin unless it says otherwise.
type trial func(w *world, d dice, o *core.Observer, b *core.Batch)

func (w *world) cover(d dice, source core.MeshSource, transparency float32) {
	at := mgl32.Translate3D(d.between(-0.3, 0.3), d.between(-0.5, 0.5)+0.9, 2).Mul4(mgl32.HomogRotate3DZ(d.between(0, 7)))
	w.set(core.Instance{ID: 1, Mesh: w.mesh(source), Transform: affine(at), Transparency: transparency})
}

func halfWall() core.MeshSource { return block(vec{0, -3, 0}, vec{3, 3, 0.1}) }

var trials = map[string]trial{
	"behind a wall": func(w *world, d dice, _ *core.Observer, _ *core.Batch) { w.cover(d, halfWall(), 0) },
	"behind a railing": func(w *world, d dice, _ *core.Observer, _ *core.Batch) {
		var bars []core.MeshSource
		for x := float32(-2); x < 2; x += 0.11 {
			bars = append(bars, block(vec{x, -2, 0}, vec{x + 0.04, 2, 0.02}))
		}
		w.cover(d, joined(bars...), 0)
	},
	"behind a mask": func(w *world, d dice, _ *core.Observer, _ *core.Batch) {
		fence := masked(sprite(), func(u, v float64) bool { return math.Hypot(u-0.5, v-0.5) > 0.12 })
		for i, p := range fence.Positions {
			fence.Positions[i] = vec{5 * p[0], 2.2 * (p[1] - 0.9), 0}
		}
		w.cover(d, fence, 0)
	},
	"behind glass and smoke": func(w *world, d dice, _ *core.Observer, b *core.Batch) {
		w.cover(d, halfWall(), 0.4)
		b.Smoke = []core.Smoke{{Center: d.within(0.5).Add(vec{0, 1, 1}), Radius: 0.8, Density: 0.7}}
	},
	"behind a runner": func(w *world, d dice, _ *core.Observer, _ *core.Batch) {
		w.put(2, bodies["a runner"](w), mgl32.Translate3D(d.between(-0.3, 0.3), 0, 1.5).Mul4(mgl32.HomogRotate3DY(d.between(0, 7))), 1)
	},
	"behind the corner of a bus": func(w *world, d dice, _ *core.Observer, _ *core.Batch) {
		w.put(2, []part{w.part(skinnedTo(0, block(vec{0, 0, 0}, vec{10, 3, 2})))}, mgl32.Translate3D(d.between(-0.3, 0.3), -0.1, 1.5), 0)
	},
	"in the shadow of a wall": func(w *world, d dice, o *core.Observer, b *core.Batch) {
		w.cover(d, halfWall(), 0)
		o.Position, o.Forward = vec{-o.Position[2], 1.6, -2}, vec{1, 0, 0}
		b.Lights = []core.Light{{Position: vec{0, 1, 4}, Intensity: 0.6, Range: 10}, {Kind: core.LightSun, Direction: vec{0.1, 0, -1}, Intensity: 0.3}}
	},
	"holding a lamp": func(_ *world, _ dice, _ *core.Observer, b *core.Batch) {
		b.Lights = []core.Light{{Position: vec{0.1, 1, 0.1}, Intensity: 1, Range: 2}}
	},
	"at touching range": func(_ *world, d dice, o *core.Observer, _ *core.Batch) { o.Position[2] = d.between(0.3, 1.2) },
	"partly out of view": func(_ *world, d dice, o *core.Observer, _ *core.Batch) {
		o.Forward = mgl32.Rotate3DY(o.FovX/2 + d.between(-0.04, 0.04)).Mul3x1(o.Forward)
	},
	"partly out of range": func(_ *world, _ dice, o *core.Observer, _ *core.Batch) {
		o.Position[1], o.Forward = 9, vec{0, -1, -0.5}
		o.MaxRange = o.Position.Sub(vec{0, 1, 0}).Len()
	},
}

// misses sums how far adaptive sightings are from the truth.
type misses struct{ fraction, worst, light, size, count, large float64 }

func (m *misses) add(t *testing.T, what string, exact, adaptive core.Sighting) {
	t.Helper()
	miss := math.Abs(float64(adaptive.VisibleFraction - exact.VisibleFraction))
	m.fraction, m.worst, m.count = m.fraction+miss, max(m.worst, miss), m.count+1
	if exact.VisibleFraction > 0.25 {
		m.light, m.size, m.large = m.light+math.Abs(float64(adaptive.Light-exact.Light)), m.size+math.Abs(float64(adaptive.Size/exact.Size-1)), m.large+1
	}
	if exact.VisibleFraction > 0.08 && adaptive.VisibleFraction == 0 || adaptive != (core.Sighting{}) && adaptive.VisibleSamples == 0 {
		t.Errorf("%s: got %+v, want about %+v", what, adaptive, exact)
	}
}

func TestAdaptiveEyesAgreeWithExactOnesOnEveryKindOfBodyAndCover(t *testing.T) {
	for name, body := range bodies {
		t.Run(name, func(t *testing.T) {
			cpu, gpu := newWorld(t, core.Options{Backend: core.BackendCPU}), newWorld(t, core.Options{Backend: core.BackendGPU})
			parts := [2][]part{body(cpu), body(gpu)}
			var m misses
			for n, what := range slices.Sorted(maps.Keys(trials)) {
				for seed := range seeds(2, 10) {
					exact, adaptive := cpu.try(parts[0], trials[what], newDice(100*seed+uint64(n)))
					m.add(t, what, exact, adaptive)
					_, other := gpu.try(parts[1], trials[what], newDice(100*seed+uint64(n)))
					if !near(other.VisibleFraction, adaptive.VisibleFraction, 0.005) || !near(other.Light, adaptive.Light, 0.005) || !near(other.Size, adaptive.Size, 0.01*adaptive.Size) {
						t.Errorf("%s: the GPU gives %+v, and the CPU %+v", what, other, adaptive)
					}
				}
			}
			if m.fraction/m.count > 0.03 || m.worst > 0.12 || m.light/m.large > 0.03 || m.size/m.large > 0.15 || m.large < m.count/2 {
				t.Errorf("the sums of the errors are %+v", m)
			}
		})
	}
}

func (w *world) try(parts []part, surround trial, d dice) (exact, adaptive core.Sighting) {
	w.t.Helper()
	must(w.t, w.RemoveInstances([]uint64{1, 200}))
	w.put(target, parts, mgl32.HomogRotate3DY(d.between(-1.2, 1.2)+math.Pi*float32(d.IntN(2))), float64(d.between(0, 7)))
	o, batch := core.Observer{Position: vec{0, 1.6, d.between(5, 8)}, Forward: vec{0, 0, -1}, FovX: 2, FovY: 1.7}, core.Batch{}
	surround(w, d, &o, &batch)
	return w.bothSee(o, batch)
}

func TestAnAdaptiveEyeHasNoSightingOfWhatIsHidden(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		// A sheet so near that hands would reach through it, if the lines were not on the body.
		wall := w.mesh(core.MeshSource{Positions: []vec{{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}}})
		for name, body := range bodies {
			w.put(target, body(w), mgl32.Ident4(), 1)
			for shift := range 3 { // It moves.
				w.set(core.Instance{ID: 1, Mesh: wall, Transform: moved(float32(shift)/10, 0, 1.11)})
				if exact, adaptive := w.bothSee(core.Observer{Position: vec{1, 1.6, 6}, Forward: vec{0, 0, -1}}, core.Batch{}); exact.VisibleSamples != 0 || exact.SilhouetteSamples == 0 || adaptive != (core.Sighting{}) {
					t.Errorf("%s: got %+v and %+v", name, exact, adaptive)
				}
			}
			for id := range uint64(32) {
				must(t, w.RemoveInstances([]uint64{100*target + id}))
			}
		}
	})
}

func TestAnAdaptiveEyeTakesTheTrianglesWhereLinesWouldBeTooCoarse(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		cube := w.mesh(block(vec{-0.5, -0.5, -0.5}, vec{0.5, 0.5, 0.5}))
		w.set(core.Instance{ID: 1, Mesh: w.mesh(halfWall()), Transform: moved(0.1, 0, 1)})
		for _, c := range []struct {
			rays   uint32
			depth  float32
			traced bool
		}{{8, 1, false}, {128, 1, false}, {1024, 1, true}, {128, 0.01, true}} {
			w.set(core.Instance{ID: 2, Body: target, Mesh: cube, Transform: affine(mgl32.Scale3D(1, 1, c.depth))})
			both := eyes(core.Observer{Position: vec{0, 0, 6}, Forward: vec{0, 0, -1}})
			both[0].RaysPerTarget, both[1].RaysPerTarget = c.rays, c.rays
			s := w.ask(core.Batch{Observers: both}).Sightings
			if s[1].Observer = 0; (s[0] == s[1]) != c.traced || !c.traced && s[1].SilhouetteSamples > c.rays {
				t.Errorf("%+v: got %+v", c, s)
			}
		}
	})
}

// The true share of a runner moves by about 0.03 in a centimetre, so there the reading may move by that much more.
func TestAnAdaptiveReadingIsSteady(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		w.set(core.Instance{ID: 1, Mesh: w.mesh(halfWall()), Transform: moved(0, 0, 1)})
		o := core.Observer{Position: vec{0, 1.6, 8}, Forward: vec{0, 0, -1}}
		for name, truthCounts := range map[string]float32{"a capsule": 0, "a box": 0, "a sprite": 0, "a runner": 1} {
			parts, last, lastTrue := bodies[name](w), float32(1), float32(1)
			for x := float32(-0.8); x < 0.8; x += 0.01 {
				w.put(target, parts, mgl32.Translate3D(x, 0, 0).Mul4(mgl32.HomogRotate3DY(0.4)), 1)
				exact, s := w.bothSee(o, core.Batch{})
				if _, again := w.bothSee(o, core.Batch{}); again != s {
					t.Fatalf("%s at %v is seen as %+v, and then as %+v", name, x, s, again)
				}
				if !near(s.VisibleFraction, last, 0.03+truthCounts*mgl32.Abs(exact.VisibleFraction-lastTrue)) {
					t.Errorf("%s goes from %v to %v at %v, and in truth from %v to %v", name, last, s.VisibleFraction, x, lastTrue, exact.VisibleFraction)
				}
				last, lastTrue = s.VisibleFraction, exact.VisibleFraction
			}
			if last != 0 {
				t.Errorf("%s ends at %v", name, last)
			}
		}
	})
}
