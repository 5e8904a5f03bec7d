package core_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

// eachEye runs a test with a grid and with a focused eye, on both backends.
func eachEye(t *testing.T, test func(w *world, eye core.Observer)) {
	eachWorld(t, func(_ *testing.T, w *world) { test(w, ahead) })
	eachWorld(t, func(_ *testing.T, w *world) { test(w, gaze) })
}

func TestGlassDimsOnceForEachInstanceAndNeverItsOwnBody(t *testing.T) {
	eachEye(t, func(w *world, eye core.Observer) {
		w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(panel(-4, -4, 4, 4, 20)), Transparency: 0.1})
		whole := w.see(eye)
		w.about("a clear body", whole.VisibleFraction, 1, 0)

		w.set(core.Instance{ID: 2, Mesh: w.person(), Transform: standing(vec{0, 0, -2}, 0), Transparency: 0.5})
		w.about("through both walls of one instance", w.see(eye).VisibleFraction, 0.5, 1e-5)
		w.set(core.Instance{ID: 3, Mesh: w.mesh(lowWall()), Transparency: 0.2}, core.Instance{ID: 4, Mesh: w.mesh(door(30)), Transparency: 0.2})
		s := w.see(eye)
		w.about("half of it through a second", s.VisibleFraction, 0.5*0.6, 0.002)
		w.about("its share of the view", s.ViewFraction, 0.3*float64(whole.ViewFraction), 1e-4)
		w.about("its size", s.Size, 0.3*4*math.Asin(1.0/257), 1e-4)
		if s.VisibleSamples != s.SilhouetteSamples {
			w.t.Errorf("glass hides samples: %+v", s)
		}
		w.set(core.Instance{ID: 5, Mesh: w.mesh(cover(0, 10))})
		w.about("and half of it behind a wall beyond the glass", w.see(eye).VisibleFraction, 0.15, 0.004)
	})
}

// stencil lays a mask over a panel, repeated so many times, with its first texel at the top left.
func stencil(source core.MeshSource, repeats float32, width int, mask ...uint8) core.MeshSource {
	source.UVs = []mgl32.Vec2{{-repeats, repeats}, {0, repeats}, {0, 0}, {-repeats, 0}}
	source.Mask, source.MaskWidth = mask, width
	return source
}

func TestSightPassesWhereTheNearestTexelIsClear(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		for quarter, corner := range []vec{{-16, 0}, {0, 0}, {-16, -16}, {0, -16}} {
			w.set(core.Instance{ID: uint64(1 + quarter), Body: uint64(1 + quarter), Mesh: w.mesh(panel(corner[0], corner[1], corner[0]+16, corner[1]+16, 10))})
		}
		leaves := func(repeats float32, width int, mask ...uint8) {
			w.set(core.Instance{ID: 9, Mesh: w.mesh(stencil(panel(-16, -16, 16, 16, 5), repeats, width, mask...))})
		}
		leaves(1, 2, 255, 127, 128, 200)
		w.expect(ahead, count{1, 0, 256}, count{2, 256, 256}, count{3, 0, 256}, count{4, 0, 256})
		leaves(4, 4, 0, 255, 255, 255, 255, 255, 255, 255)
		w.expect(ahead, count{1, 32, 256}, count{2, 32, 256}, count{3, 32, 256}, count{4, 32, 256})
		eye := gaze
		eye.RaysPerTarget = 4096
		for _, s := range w.look(eye) {
			w.about("focused", s.VisibleFraction, 0.125, 0.01)
		}
	})
}

func TestALargeMaskIsReadTexelByTexelOnATargetThatMoves(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		d, mask, solid := newDice(1), make([]uint8, 50*30), uint32(0)
		for i := range mask {
			mask[i] = uint8(d.IntN(256))
			solid += uint32(mask[i] / 128)
		}
		source := stencil(panel(-25, -15, 25, 15, 5), 1, 50, mask...)
		fence := w.mesh(source)
		w.set(core.Instance{ID: 1, Body: 1, Mesh: fence}, core.Instance{ID: 2, Body: 2, Mesh: w.mesh(panel(-25, -15, 25, 15, 50))})
		for distance := float32(5); distance < 9; distance++ {
			must(w.t, fence.Deform(panel(-25, -15, 25, 15, distance).Positions))
			w.expect(ahead, count{1, solid, solid}, count{2, 1500 - solid, 1500})
		}
	})
}

func TestSmokeDimsByItsLengthAlongTheRay(t *testing.T) {
	eachEye(t, func(w *world, eye core.Observer) {
		eye.FovX, eye.FovY = 0.002, 0.002
		w.set(core.Instance{Body: 1, Mesh: w.mesh(panel(-0.03, -0.03, 0.03, 0.03, 20))})
		ball := func(x, z, radius, density float32) core.Smoke {
			return core.Smoke{Center: vec{x, 0, z}, Radius: radius, Density: density}
		}
		for _, c := range []struct {
			what      string
			thickness float64
			smoke     []core.Smoke
		}{
			{"through the middle", 1.2, []core.Smoke{ball(0, -10, 2, 0.3)}},
			{"off the middle", 0.8, []core.Smoke{ball(3, -10, 5, 0.1)}},
			{"beside", 0, []core.Smoke{ball(3, -10, 2, 9)}},
			{"around the eye", 0.9, []core.Smoke{ball(0, -1, 2, 0.3)}},
			{"around the target", 0.3, []core.Smoke{ball(0, -21, 2, 0.3)}},
			{"behind both", 0, []core.Smoke{ball(0, -30, 2, 9), ball(0, 3, 2, 9)}},
			{"fog", 1, []core.Smoke{ball(0, 0, 1000, 0.05)}},
			{"two that overlap", 1.6, []core.Smoke{ball(0, -10, 2, 0.3), ball(0, -11, 2, 0.1)}},
			{"the densest", 1000, []core.Smoke{ball(0, -10, 2, math.MaxFloat32)}},
		} {
			s := w.only(core.Batch{Observers: []core.Observer{eye}, Smoke: c.smoke})
			w.about(c.what, s.VisibleFraction, math.Exp(-c.thickness), 1e-3)
		}
	})
}

func TestAHeadCountsForMoreThanAFoot(t *testing.T) {
	eachEye(t, func(w *world, eye core.Observer) {
		w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(panel(-4, 0, 4, 4, 10)), Weight: 6, Light: 1},
			core.Instance{ID: 2, Body: 1, Mesh: w.mesh(panel(-4, -8, 4, 0, 10))})
		whole := w.see(eye)
		w.about("the whole", whole.VisibleFraction, 1, 0)
		w.about("the light, which only the head has", whole.Light, 0.75, 0.01)
		w.set(core.Instance{ID: 3, Mesh: w.mesh(lowWall())})
		head := w.see(eye)
		w.about("the head", head.VisibleFraction, 0.75, 0.01)
		w.about("its share of the view, which has no weights", head.ViewFraction/whole.ViewFraction, 1.0/3, 0.01)
	})
}

func TestSumsOfMillionsOfSamplesDoNotOverflow(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(panel(-99, -99, 99, 99, 10)), Light: 3}, core.Instance{ID: 2, Mesh: w.mesh(lowWall()), Transparency: 0.5})
		eye := ahead
		eye.Width, eye.Height = 1500, 1500 // More than one dispatch.
		s := w.see(eye)
		w.about("the share", s.VisibleFraction, 0.75, 1e-5)
		w.about("the light", s.Light, 3, 1e-5)
		w.about("the size", s.Size, 0.75*4*math.Pi/6, 1e-4)
	})
}
