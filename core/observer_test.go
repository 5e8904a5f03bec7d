package core_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

func TestALowWallHidesTheLowerHalf(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		w.set(core.Instance{ID: 1, Mesh: w.mesh(door(10)), Body: 7}, core.Instance{ID: 2, Mesh: w.mesh(lowWall())})
		eye := ahead
		eye.ID = 3
		sightings := w.collect(w.submit(core.Batch{Observers: []core.Observer{eye}, AmbientLight: 0.25}))
		expect(t, sightings, count{7, 400, 800})

		s := sightings[0]
		if s.Observer != 3 || s.VisibleFraction != 0.5 || s.ViewFraction != 400.0/128/128 || s.Light != 0.25 {
			t.Errorf("got %+v", s)
		}
		const pixel = 10.0 / 64
		if middle := (vec{0, 10 * pixel, -10}); s.Point.Sub(middle).Len() > pixel || !near(s.Point[2], -10, 1e-4) || !near(s.Distance, s.Point.Len(), 1e-4) {
			t.Errorf("the point is %v at %v; the middle of what shows is %v", s.Point, s.Distance, middle)
		}
	})
}

func TestCrouchingBehindALowWallHidesTheTarget(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		w.set(core.Instance{ID: 1, Mesh: w.mesh(panel(-10, -20, 10, -1, 10)), Body: 7}, core.Instance{ID: 2, Mesh: w.mesh(lowWall())})
		sightings := w.collect(w.submit(core.Batch{Observers: []core.Observer{ahead}, AmbientLight: 1}))
		if want := (core.Sighting{Body: 7, SilhouetteSamples: 380}); len(sightings) != 1 || sightings[0] != want {
			t.Fatalf("got %+v", sightings)
		}
	})
}

func TestThePointAvoidsAPillarInFrontOfTheMiddle(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		w.set(core.Instance{ID: 1, Mesh: w.mesh(door(64)), Body: 7})
		for _, halfWidth := range []float32{2, 6, 9} {
			w.set(core.Instance{ID: 2, Mesh: w.mesh(panel(-halfWidth, -50, halfWidth, 50, 5))})
			p := w.look(ahead)[0].Point
			if x := mgl32.Abs(p[0]); x < halfWidth || x > 10 || mgl32.Abs(p[1]) > 20 || !near(p[2], -64, 1e-3) {
				t.Errorf("behind a pillar of ±%v the point is %v", halfWidth, p)
			}
		}
	})
}

func TestOnlyWhatFallsInTheImageCounts(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.set(
			core.Instance{ID: 1, Body: 1, Mesh: w.mesh(panel(60, 0, 80, 10, 10))},
			core.Instance{ID: 2, Body: 2, Mesh: w.mesh(panel(65, 20, 80, 30, 10))},
			core.Instance{ID: 3, Body: 3, Mesh: w.mesh(door(-10))},
			core.Instance{ID: 4, Body: 4, Mesh: w.mesh(panel(0.6, 0.6, 1.4, 1.4, 10))}, // Between samples.
		)
		w.expect(ahead, count{1, 40, 40})
	})
}

func TestTheGridAndTheAnglesAreSeparateOnEachAxis(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.set(core.Instance{Body: 1, Mesh: w.mesh(panel(-16, -8, 16, 8, 3))})
		eye := core.Observer{Forward: vec{0, 0, -1e-30}, FovX: 2 * float32(math.Atan(0.5)), Width: 40, Height: 16}
		w.expect(eye, count{1, 20 * 2, 20 * 2})
		eye.Up = vec{5, 0, 3} // Rolled onto its side.
		w.expect(eye, count{1, 10 * 4, 10 * 4})
		w.expect(core.Observer{Forward: ahead.Forward, Width: 1, Height: 1}, count{1, 1, 1})
	})
}

func TestLookingStraightUpOrDownWorks(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		square := w.mesh(panel(-10, -10, 10, 10, 5))
		w.set(
			core.Instance{ID: 1, Body: 1, Mesh: square, Transform: affine(mgl32.HomogRotate3DX(math.Pi / 2))},
			core.Instance{ID: 2, Body: 2, Mesh: square, Transform: affine(mgl32.HomogRotate3DX(-math.Pi / 2))})
		w.expect(core.Observer{Forward: vec{0, 1, 0}}, count{1, 400, 400})
		w.expect(core.Observer{Forward: vec{0, -1, 0}, Up: vec{0, 3, 0}}, count{2, 400, 400})
	})
}

func TestSightingsComeByObserverAndThenByRisingBody(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		w.set(
			core.Instance{ID: 1, Body: math.MaxUint64, Mesh: w.mesh(door(5))},
			core.Instance{ID: 2, Body: 1 << 32, Mesh: w.mesh(panel(0, 0, 20, 10, 6))},
			core.Instance{ID: 3, Body: 5, Mesh: w.mesh(panel(30, 0, 40, 10, 7))})
		first, second := ahead, ahead
		first.ID, second.ID = 9, 2
		sightings := w.look(first, core.Observer{Forward: vec{0, 0, 1}}, second)
		each := []count{{5, 100, 100}, {1 << 32, 100, 200}, {math.MaxUint64, 800, 800}}
		expect(t, sightings, append(each, each...)...)
		if sightings[2].Observer != 9 || sightings[3].Observer != 2 {
			t.Fatalf("got %+v", sightings)
		}
	})
}

func TestAnObserversOwnBodyIsNotThere(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		head, err := w.NewCapsule(0.3, 1.8)
		must(w.t, err)
		w.set(core.Instance{ID: 1, Body: 1, Mesh: head, Transform: moved(0, -1.6, 0)}, core.Instance{ID: 2, Body: 2, Mesh: w.mesh(door(5))})
		w.expect(ahead, count{1, 128 * 128, 128 * 128}, count{2, 0, 800})
		guard := ahead
		guard.Body = 1
		w.expect(guard, count{2, 800, 800})
	})
}

func TestLayersChooseWhatIsReportedAndWhatBlocks(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		const flesh, shield, glass = 1, 2, 1 << 40
		w.set(
			core.Instance{ID: 1, Body: 1, Mesh: w.mesh(door(10))},
			core.Instance{ID: 2, Body: 1, Layers: shield, Mesh: w.mesh(panel(0, 0, 20, 20, 9))},
			core.Instance{ID: 3, Layers: shield | glass, Mesh: w.mesh(lowWall())})
		eye := func(targets, ignored uint64) core.Observer {
			return core.Observer{Forward: ahead.Forward, TargetLayers: targets, IgnoredLayers: ignored}
		}
		w.expect(eye(0, 0), count{1, 600, 1000})
		w.expect(eye(flesh, 0), count{1, 200, 800})
		w.expect(eye(shield, 0), count{1, 400, 400})
		w.expect(eye(flesh, glass), count{1, 200, 800})
		w.expect(eye(0, shield), count{1, 400, 800})
		w.expect(eye(0, shield|glass), count{1, 800, 800})
		w.expect(eye(glass, 0))
	})
}

func TestRangesAreMeasuredAlongTheRay(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(panel(-64, -64, 64, 64, 64))})
		inside := uint32(0) // The pixels within 70 of the eye.
		for i := range 128 * 128 {
			if (vec{float32(i%128) - 63.5, float32(i/128) - 63.5, 64}).Len() <= 70 {
				inside++
			}
		}
		w.expect(core.Observer{Forward: ahead.Forward, MaxRange: 70}, count{1, inside, inside})
		w.expect(core.Observer{Forward: ahead.Forward, MaxRange: 63})
		w.set(core.Instance{ID: 2, Mesh: w.mesh(lowWall())})
		w.expect(core.Observer{Forward: ahead.Forward, MinRange: 70, MaxRange: math.MaxFloat32}, count{1, 128*128 - inside, 128*128 - inside})
	})
}

func TestATieIsVisible(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		tilt := affine(mgl32.HomogRotate3DY(0.3))
		w.set(core.Instance{ID: 1, Body: 1, Mesh: w.mesh(door(10)), Transform: tilt})
		all := w.look(ahead)[0].SilhouetteSamples
		w.set(core.Instance{ID: 2, Mesh: w.mesh(panel(-30, -35, 33, 30, 10)), Transform: tilt})
		w.expect(ahead, count{1, all, all})
		w.set(core.Instance{ID: 2, Mesh: w.mesh(panel(-30, -35, 33, 30, 9.9997)), Transform: tilt})
		w.expect(ahead, count{1, 0, all})
	})
}

func TestAllAxesAndUnitsSeeTheSameCapsule(t *testing.T) {
	// Each maps right, up and back to the host's axes.
	systems := map[core.Axes]mgl32.Mat3{
		core.YUpRightHanded: mgl32.Ident3(),
		core.YUpLeftHanded:  {1, 0, 0, 0, 1, 0, 0, 0, -1},
		core.ZUpRightHanded: {1, 0, 0, 0, 0, 1, 0, -1, 0},
		core.ZUpLeftHanded:  {0, 1, 0, 0, 0, 1, -1, 0, 0},
	}
	eachBackend(t, func(t *testing.T, backend core.Backend) {
		for axes, system := range systems {
			for _, unit := range []float32{1e-6, 0.001, 1, 100, 1e6} {
				w := newWorld(t, core.Options{Backend: backend, Axes: axes, UnitsPerMeter: unit})
				toHost := system.Mul(unit)
				capsule, err := w.NewCapsule(0.3*unit, 1.8*unit)
				must(t, err)
				w.set(
					core.Instance{ID: 1, Body: 1, Mesh: capsule, Transform: moved(toHost.Mul3x1(vec{0, -0.9, -50}).Elem())},
					core.Instance{ID: 2, Mesh: w.mesh(lowWall()), Transform: affine(toHost.Mat4())})
				// The view is 1 x 2 at the capsule, which would not fit if it lay on its side.
				s := w.look(core.Observer{Forward: toHost.Mul3x1(ahead.Forward), FovX: 0.02, FovY: 0.04, Width: 256, Height: 512})[0]
				const area = 0.6*1.2 + math.Pi*0.3*0.3
				if !near(s.VisibleFraction, 0.5, 0.001) || !near(s.ViewFraction, area/2/2, 0.0025) || !near(s.Distance/unit, 49.7, 0.01) {
					t.Errorf("axes %d, unit %v: %+v", axes, unit, s)
				}
				w.Close()
			}
		}
	})
}
