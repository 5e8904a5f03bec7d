package core_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

func TestEachPlaceReadsLikeARealCapsulePutThere(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		d, post := newDice(4), w.person()
		for i := range uint64(60) {
			at := d.within(6)
			w.set(core.Instance{ID: 1 + i, Mesh: post, Transform: affine(mgl32.Translate3D(at[0], at[1]/4, at[2]).Mul4(d.distortion())), Transparency: float32(i%3/2) / 2})
		}
		batch := core.Batch{
			AmbientLight: 0.1, Smoke: []core.Smoke{{Radius: 3, Density: 0.1}},
			Lights: []core.Light{{Position: vec{0, 5, 0}, Intensity: 0.6, Range: 14}, {Kind: core.LightSun, Direction: vec{1, -1, 0}, Intensity: 0.3}},
		}
		for i := range 5 {
			at := vec{d.between(-9, 9), 1.6, d.between(-9, 9)}
			batch.Observers = append(batch.Observers, core.Observer{ID: uint64(1 + i), Position: at, Forward: at.Mul(-1), FovX: 2.5, MaxRange: 15, RaysPerTarget: 2048})
		}
		batch.Observers[4].RaysPerTarget, batch.Observers[4].FovX, batch.Observers[4].Width, batch.Observers[4].Height = 0, 0, 700, 700
		embodied := batch
		for i := range 24 {
			batch.Places = append(batch.Places, core.Place{ID: uint64(100 - i), Position: vec{d.between(-5, 5), 0, d.between(-5, 5)}, Height: float32(i % 2)})
		}
		batch.Places[1].Position = batch.Places[0].Position // They do not hide each other.
		results, partly := w.ask(batch), 0
		w.expect(batch.Observers[0]) // Nor do they enter the scene.

		crouched, err := w.NewCapsule(0.3, 1)
		must(t, err)
		for i, place := range batch.Places {
			w.set(core.Instance{Body: place.ID, Mesh: []*core.Mesh{post, crouched}[i%2], Transform: moved(place.Position.Elem())})
			most, sure, maybe := float32(0), uint32(0), uint32(0)
			for _, want := range w.ask(embodied).Sightings {
				var got core.Sighting
				if k := slices.IndexFunc(results.PlaceSightings, func(s core.Sighting) bool { return s.Observer == want.Observer && s.Body == place.ID }); k >= 0 {
					got, maybe = results.PlaceSightings[k], maybe+1
				}
				w.about("the share", got.VisibleFraction, float64(want.VisibleFraction), 0.03)
				if most = max(most, want.VisibleFraction); want.VisibleFraction > 0.1 {
					w.about("the light", got.Light, float64(want.Light), 0.03)
					partly, sure = partly+1-int(want.VisibleFraction+0.1), sure+1
				}
			}
			e := results.Exposures[i]
			w.about("the most that is seen", e.VisibleFraction, float64(most), 0.03)
			if e.Place != place.ID || e.Observers < sure || e.Observers > maybe+1 || (e.Observer == 0) != (e.Observers == 0) {
				t.Errorf("got %+v, where %d see it well", e, sure)
			}
		}
		if partly < 30 {
			t.Fatalf("only %d views were partly hidden", partly)
		}
	})
}

func TestALightGemNeedsNoObserver(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend core.Backend) {
		// In centimetres with z up. A wall of 1 m shades the lower part from a level sun.
		w := newWorld(t, core.Options{Backend: backend, Axes: core.ZUpLeftHanded, UnitsPerMeter: 100})
		wall := core.MeshSource{Positions: []vec{{200, -500, 100}, {200, 500, 100}, {200, 0, -900}}}
		w.set(core.Instance{Body: 7, Mesh: w.mesh(wall)})
		batch := core.Batch{AmbientLight: 0.1, Places: []core.Place{
			{}, {Height: 90}, {Position: vec{0, 0, 300}}, {Position: vec{300, 0, 0}, Light: 2}, {Body: 7},
		}}
		for i, want := range []float64{0.1, 0.1, 0.1, 2.1, 0.1} {
			w.about("without lights", w.ask(batch).Exposures[i].Light, want, 1e-6)
		}
		batch.Lights = []core.Light{{Kind: core.LightSun, Direction: vec{-1, 0, 0}, Intensity: 1}}
		for i, want := range []float64{0.1 + 0.8/1.8, 0.1, 1.1, 3.1, 1.1} {
			w.about("in the sun", w.ask(batch).Exposures[i].Light, want, 0.01)
		}
	})
}

func TestAPlaceHeedsLayersAndItsOwnBody(t *testing.T) {
	eachEye(t, func(w *world, eye core.Observer) {
		w.set(core.Instance{Body: 7, Mesh: w.mesh(door(5))})
		feet := vec{0, -0.9, -10}
		own, other := eye, eye
		eye.ID, own.Body, other.TargetLayers = 1, 7, 4
		results := w.ask(core.Batch{Observers: []core.Observer{own, other, eye}, Places: []core.Place{{ID: 1, Position: feet, Body: 7}, {ID: 2, Position: feet}}})
		want := []core.Exposure{{Place: 1, Observer: 1, Observers: 1, VisibleFraction: 1}, {Place: 2, Observers: 1, VisibleFraction: 1}}
		if !slices.Equal(results.Exposures, want) {
			w.t.Errorf("got %+v, want %+v", results.Exposures, want)
		}
	})
}

func TestAPlaceIsSeenFromInsideFromAboveAndFromAfar(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		eye := gaze
		eye.FovX, eye.FovY = 7, 7
		for feet, size := range map[vec]float64{{0, -1.6, 0}: 4 * math.Pi, {0, -101.5, 0}: math.Pi * 0.09e-4, {0, -0.9, 2000}: 1.003 / 4e6} {
			s := w.ask(core.Batch{Observers: []core.Observer{eye}, Places: []core.Place{{Position: feet}}}).PlaceSightings[0]
			w.about("the size", s.Size, size, size/30)
		}
	})
}
