package core_test

import (
	"math"
	"testing"

	"seeway/core"
)

// A sheet of 1.25 x 1.25 stands 10 ahead.
func litSheet() core.MeshSource { return panel(-4, -4, 4, 4, 10) }

func (w *world) lightOn(eye core.Observer, batch core.Batch) float32 {
	w.t.Helper()
	batch.Observers = []core.Observer{eye}
	return w.ask(batch).Sightings[0].Light
}

func TestEachKindOfLightFollowsItsClosedForm(t *testing.T) {
	eachEye(t, func(w *world, eye core.Observer) {
		eye.Width, eye.Height = 512, 512
		w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(litSheet())})
		point := core.Light{Position: vec{0, 0, 20}, Intensity: 2}
		fading := core.Light{Position: vec{0, 0, 20}, Intensity: 2, Range: 40}
		spot := func(direction vec, angle float64) core.Light {
			return core.Light{Kind: core.LightSpot, Direction: direction, Angle: float32(angle), Intensity: 1}
		}
		sun := core.Light{Kind: core.LightSun, Direction: vec{0, -5, 1}, Intensity: 0.5, Range: 1}
		for _, c := range []struct {
			what   string
			want   float64
			lights []core.Light
		}{
			{"none", 0, nil},
			{"a point", 2, []core.Light{point}},
			{"three quarters of the way to its range", 0.5, []core.Light{fading}},
			{"beyond its range", 0, []core.Light{{Intensity: 1, Range: 9}}},
			{"a spot's disc of radius 0.5", math.Pi / 6.25, []core.Light{spot(vec{0, 0, -3}, 2*math.Atan(0.05))}},
			{"a spot's edge", 0.5, []core.Light{spot(vec{1, 0, 0}, math.Pi)}},
			{"a spot that looks away", 0, []core.Light{spot(vec{0, 0, 1}, 5)}},
			{"a spot of a full turn", 1, []core.Light{spot(vec{0, 0, 1}, 7)}},
			{"a sun from behind, which never fades", 0.5, []core.Light{sun}},
			{"all together", 3, []core.Light{point, fading, sun}},
		} {
			w.about(c.what, w.lightOn(eye, core.Batch{AmbientLight: 0.25, Lights: c.lights}), 0.25+c.want, 0.015)
		}
	})
}

func TestWhatBlocksOrDimsSightShadowsLightForEveryObserver(t *testing.T) {
	eachEye(t, func(w *world, eye core.Observer) {
		// The lamp is behind the eye, and so is what stands in its way.
		lamp := core.Batch{Lights: []core.Light{{Position: vec{0, 0, 10}, Intensity: 1}}}
		sun := core.Batch{Lights: []core.Light{{Kind: core.LightSun, Direction: vec{0, 0, -1}, Intensity: 1}}}
		w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(litSheet())})
		screen := core.Instance{ID: 2, Body: 2, Layers: 2, Mesh: w.mesh(lowWall()), Transform: moved(0, 0, 10)}
		w.set(screen)
		w.about("half in shadow", w.lightOn(eye, lamp), 0.5, 0.01)
		w.about("half in the sun's shadow", w.lightOn(eye, sun), 0.5, 0.01)
		blind := eye
		blind.Body, blind.IgnoredLayers = 2, 2
		w.about("for an observer to whom the screen is not there", w.lightOn(blind, lamp), 0.5, 0.01)

		w.set(core.Instance{ID: 3, Mesh: w.mesh(lowWall())})
		w.about("on the visible part alone", w.lightOn(eye, lamp), 1, 0)
		must(w.t, w.RemoveInstances([]uint64{3}))

		screen.Transparency = 0.5
		w.set(screen)
		w.about("through glass", w.lightOn(eye, lamp), 0.75, 0.01)
		screen.Transparency, screen.Mesh = 0, w.mesh(stencil(panel(-64, -64, 64, 64, 5), 1, 2, 0, 255, 255, 255))
		w.set(screen)
		w.about("through leaves", w.lightOn(eye, lamp), 0.25, 0.01)
		screen.Transform = moved(0, 0, 20)
		w.set(screen)
		w.about("with the screen beyond the lamp", w.lightOn(eye, lamp), 1, 0)
		lamp.Smoke = []core.Smoke{{Center: vec{0, 0, 10}, Radius: 2, Density: 0.5}}
		w.about("through smoke", w.lightOn(eye, lamp), math.Exp(-1), 1e-3)
	})
}

func TestNeitherABodyNorALampsHousingShadowsIt(t *testing.T) {
	eachEye(t, func(w *world, eye core.Observer) {
		person := w.person()
		w.set(core.Instance{ID: 1, Body: 1, Mesh: person, Transform: standing(vec{0, 0, -5}, 0)},
			core.Instance{ID: 2, Body: 1, Layers: 2, Mesh: w.mesh(door(8))})
		eye.TargetLayers = 1
		lamp := core.Batch{Lights: []core.Light{{Position: vec{0, 0, -20}, Intensity: 1}}}
		w.about("lit from behind", w.lightOn(eye, lamp), 1, 0)
		w.set(core.Instance{ID: 3, Body: 3, Mesh: person, Transform: standing(vec{0, 0, -20}, 0)})
		w.about("in a housing", w.lightOn(eye, lamp), 0, 0)
		lamp.Lights[0].Body = 3
		w.about("through its housing", w.lightOn(eye, lamp), 1, 0)
	})
}

func TestBakedLightAddsToTheRest(t *testing.T) {
	eachEye(t, func(w *world, eye core.Observer) {
		w.set(core.Instance{Body: 1, Mesh: w.mesh(litSheet()), Light: 0.5})
		w.about("alone", w.lightOn(eye, core.Batch{}), 0.5, 0)
		w.about("with more", w.lightOn(eye, core.Batch{AmbientLight: 1, Lights: []core.Light{{Intensity: 2}}}), 3.5, 1e-5)
	})
}

func TestAPosterIsNotShadowedByItsWallFarFromTheOrigin(t *testing.T) {
	eachEye(t, func(w *world, eye core.Observer) {
		eye.Position = vec{5000, 300, -7000}
		there := moved(eye.Position.Elem())
		w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(litSheet()), Transform: there}, core.Instance{ID: 2, Mesh: w.mesh(door(10)), Transform: there})
		w.about("the light", w.lightOn(eye, core.Batch{Lights: []core.Light{{Position: eye.Position.Add(vec{3, 3, -5}), Intensity: 1}}}), 1, 0)
	})
}
