package core_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

// eachHeading turns a whole scene, and moves it up to 20 km from the origin.
func eachHeading(try func(place mgl32.Mat4, at func(x, y, z float32) vec)) {
	for seed := range seeds(24, 240) {
		d := newDice(seed)
		place := mgl32.Translate3D(d.within([...]float32{0, 30, 20_000}[seed%3]).Elem()).Mul4(mgl32.HomogRotate3DY(float32(seed/3) * 0.7))
		try(place, func(x, y, z float32) vec { return place.Mul4x1(mgl32.Vec4{x, y, z, 1}).Vec3() })
	}
}

func eyesOfEveryKind(position, forward vec) []core.Observer {
	o := core.Observer{Position: position, Forward: forward}
	return append(eyes(o), core.Observer{ID: 2, Position: position, Forward: forward, Width: 129, Height: 129})
}

func TestAnEyeOrALampOnAWallSeesOutAndNotThroughIt(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		wall, person := w.mesh(block(vec{-9, -1, 0}, vec{9, 9, 0.3})), w.person()
		eachHeading(func(place mgl32.Mat4, at func(x, y, z float32) vec) {
			w.set(core.Instance{Mesh: wall, Transform: affine(place)})
			for _, z := range []float32{-5, 5} {
				w.set(core.Instance{ID: 1, Body: 1, Mesh: person, Transform: moved(at(2, 0, z).Elem())})
				want, lamp := max(-z, 0)/5, []core.Light{{Position: at(1, 2, 0), Intensity: 1}}
				onWall := w.ask(core.Batch{Observers: eyesOfEveryKind(at(1, 2, 0), at(2, 1, z).Sub(at(1, 2, 0)))}).Sightings
				beside := w.ask(core.Batch{Observers: eyesOfEveryKind(at(2, 1, 2*z), at(2, 1, z).Sub(at(2, 1, 2*z))), Lights: lamp}).Sightings
				if len(onWall) != 2+int(want) || len(beside) != 3 {
					t.Fatalf("at %v: got %+v and %+v", at(2, 0, z), onWall, beside)
				}
				for i, s := range append(onWall, beside...) {
					if got := [2]float32{s.VisibleFraction, s.Light}[min(i/len(onWall), 1)]; !near(got, want, 1e-3) {
						t.Fatalf("at %v, sighting %d: got %+v, want %v", at(2, 0, z), i, s, want)
					}
				}
			}
		})
	})
}

func TestNeitherSightNorLightPassesTheJointOfTwoWalls(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		wall, person := w.mesh(block(vec{0, -1, 0}, vec{4, 9, 0.2})), w.person()
		eachHeading(func(place mgl32.Mat4, at func(x, y, z float32) vec) {
			w.set(core.Instance{Mesh: wall, Transform: affine(place)}, core.Instance{ID: 2, Mesh: wall, Transform: affine(place.Mul4(mgl32.Translate3D(-4, 0, 0)))},
				core.Instance{ID: 1, Body: 1, Mesh: person, Transform: moved(at(0, 0, 3).Elem())})
			for _, z := range []float32{-3, 0} { // In line with the joint, and on it.
				observers := append(eyesOfEveryKind(at(0, 1, z), at(0, 1, 3).Sub(at(0, 1, z))), eyesOfEveryKind(at(0, 1, 6), at(0, 1, 3).Sub(at(0, 1, 6)))...)
				sightings := w.ask(core.Batch{Observers: observers, Lights: []core.Light{{Position: at(0, 1, z), Intensity: 1}}}).Sightings
				for i, s := range sightings {
					if len(sightings) != 5 || s.Light != 0 || (s.VisibleSamples > 0) != (i >= 2) {
						t.Fatalf("from %v: got %+v", at(0, 1, z), sightings)
					}
				}
			}
		})
	})
}

func TestAPointKeepsClearOfAPostInFrontOfItsBody(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		const distance, halfPost = 8, 0.05
		w.set(core.Instance{ID: 1, Mesh: w.mesh(block(vec{-halfPost, -1, -0.5}, vec{halfPost, 3, -0.49}))})
		person, observers := w.person(), eyesOfEveryKind(vec{0, 1, -distance}, vec{0, 0, 1})
		observers[0].RaysPerTarget, observers[2].FovX, observers[2].FovY = 128, 0.5, 0.5
		for x := float32(-0.25); x < 0.25; x += 0.02 {
			w.set(core.Instance{ID: 2, Body: 1, Mesh: person, Transform: moved(x, 0, 0)})
			sightings := w.look(observers...)
			for _, s := range sightings {
				across := float64(s.Point[0] * distance / (s.Point[2] + distance))
				fromCover, fromOutline := math.Abs(across)-halfPost*distance/(distance-0.5), 0.3-math.Abs(across-float64(x))
				if len(sightings) != 3 || min(fromCover, fromOutline) < 0.04 {
					t.Errorf("at %v, eye %d aims at %v", x, s.Observer, s.Point)
				}
			}
		}
	})
}

func TestAFarBrightLampLeavesANearDimOneItsDigits(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.set(core.Instance{ID: 1, Body: 1, Mesh: w.person(), Transform: moved(0, -1, -5)}, core.Instance{ID: 2, Mesh: w.mesh(block(vec{-9, -9, -9}, vec{9, 9, -8}))})
		lights := []core.Light{
			{Position: vec{0, 3, -3}, Intensity: 0.01},
			{Position: vec{900, 0, 0}, Intensity: 1e12, Range: 10}, // Out of range.
			{Position: vec{0, 0, -900}, Intensity: 1e6},            // Behind the wall.
		}
		results := w.ask(core.Batch{Observers: eyesOfEveryKind(vec{}, vec{0, 0, -1}), Lights: lights, Places: []core.Place{{Position: vec{2, -1, -4}}}})
		for _, s := range results.Sightings {
			w.about("the light on a body", s.Light, 0.01, 1e-5)
		}
		w.about("the light on a place", results.Exposures[0].Light, 0.01, 1e-5)
	})
}
