package core_test

import (
	"fmt"
	"math"
	"os"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core"
)

// cover hides all of ahead's view on one side of an edge through its middle, turned from the upright.
func cover(slant, distance float32) core.MeshSource {
	source := panel(0, -900, 900, 900, distance)
	for i, p := range source.Positions {
		source.Positions[i] = mgl32.Rotate3DZ(slant).Mul3x1(p)
	}
	return source
}

// standing puts a person's middle at a point, turned about the upright.
func standing(middle vec, turn float32) mgl32.Mat3x4 {
	return affine(mgl32.Translate3D(middle[0], middle[1]-0.9, middle[2]).Mul4(mgl32.HomogRotate3DY(turn)))
}

func TestAHalfHiddenPersonReadsAHalfAtAnyDistanceAndSlant(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		person, edge := w.person(), w.mesh(cover(0, 1))
		for _, distance := range []float32{2, 20, 200} {
			for degrees := float32(0); degrees < 180; degrees += 3 {
				w.set(core.Instance{ID: 1, Body: 1, Mesh: person, Transform: standing(vec{0, 0, -distance}, degrees)},
					core.Instance{ID: 2, Mesh: edge, Transform: affine(mgl32.HomogRotate3DZ(mgl32.DegToRad(degrees)))})
				s := w.see(gaze)
				w.about(fmt.Sprintf("at %v m, behind %v degrees", distance, degrees), s.VisibleFraction, 0.5, 0.03)
				if s.SilhouetteSamples < 450 || s.SilhouetteSamples > 750 {
					t.Errorf("at %v m, turned by %v, %d of 512 rays fall on the person", distance, degrees, s.SilhouetteSamples)
				}
			}
		}
	})
}

// capsuleRays returns the directions from the origin that pass within 0.3 of a person's axis, out of
// a fine grid on the plane one unit ahead, each with its solid angle.
func capsuleRays(middle mgl64.Vec3) (rays []mgl64.Vec4) {
	const columns, rows = 160, 250
	depth := -middle[2]
	for column := range columns {
		for row := range rows {
			// The shear keeps a column from lying along an upright edge.
			x := middle[0] + 0.9*((float64(column)+float64(row*37%rows)/rows)/columns-0.5)
			ray := mgl64.Vec3{x / depth, 2.2 * ((float64(row)+float64(column*37%columns)/columns)/rows - 0.5) / depth, -1}
			d := ray.Normalize()
			nearest := mgl64.Clamp((d[1]*d.Dot(middle)-middle[1])/(1-d[1]*d[1]), -0.6, 0.6)
			if middle.Add(mgl64.Vec3{0, nearest, 0}).Cross(d).Len() <= 0.3 {
				rays = append(rays, ray.Vec4(math.Pow(ray.Len(), -3)))
			}
		}
	}
	return rays
}

func TestTheErrorStaysSmallAndSteadyAsAPersonSlidesIntoCover(t *testing.T) {
	slants := []float64{0, 2, 10, 22.5, 45, 90, 170, 1, 3, 5, 7, 14, 18, 27, 30, 60, 135, 162, 175, 178}
	if os.Getenv("SEEWAY_LONG") != "1" {
		slants = slants[:7]
	}
	for _, distance := range []float64{2, 20, 200} {
		const steps = 81
		place := func(step int) mgl64.Vec3 { return mgl64.Vec3{float64(step-steps/2) / 100, 0, -distance} }
		truth := make([][steps]float64, len(slants))
		for step := range steps {
			rays := capsuleRays(place(step))
			for i, slant := range slants {
				sin, cos := math.Sincos(mgl64.DegToRad(slant))
				var shown, whole float64
				for _, ray := range rays {
					if whole += ray[3]; ray[0]*cos+ray[1]*sin < 0 {
						shown += ray[3]
					}
				}
				truth[i][step] = shown / whole
			}
		}
		eachWorld(t, func(t *testing.T, w *world) {
			// Each cover has a layer, and an observer that ignores the others.
			var observers []core.Observer
			for i, slant := range slants {
				w.set(core.Instance{ID: uint64(2 + i), Layers: 2 << i, Mesh: w.mesh(cover(float32(mgl64.DegToRad(slant)), 1))})
				observers = append(observers, gaze)
				observers[i].IgnoredLayers = ^uint64(1 | 2<<i)
			}
			person, before := w.person(), make([]float64, len(slants))
			for step := range steps {
				w.set(core.Instance{ID: 1, Body: 1, Mesh: person, Transform: standing(vec{float32(place(step)[0]), 0, float32(-distance)}, 0)})
				for i, s := range w.look(observers...) {
					miss := float64(s.VisibleFraction) - truth[i][step]
					if math.Abs(miss) >= 0.03 || (step > 0 && math.Abs(miss-before[i]) >= 0.02) {
						t.Errorf("at %v m, behind %v degrees, step %d: the error is %.4f after %.4f", distance, slants[i], step, miss, before[i])
					}
					before[i] = miss
				}
			}
		})
	}
}

func TestAStillSceneGivesTheSameAnswerEveryTime(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		d, person := newDice(1), w.person()
		for i := range uint64(40) {
			w.set(core.Instance{
				ID: i, Body: i % 8, Mesh: person, Transform: standing(d.within(2).Add(vec{0, 0, -8}), 0),
				Transparency: d.Float32() * float32(min(i%3, 1)), Weight: d.between(0.1, 3), Light: d.Float32(),
			})
		}
		batch := core.Batch{
			Observers: []core.Observer{gaze, ahead}, Smoke: []core.Smoke{{vec{0, 0, -7}, 2, 0.2}},
			Lights: []core.Light{{Position: vec{0, 4, -6}, Intensity: 1, Range: 9}},
		}
		first := w.ask(batch).Sightings
		for range 20 { // Long enough for the instances to come to rest in another tree.
			if again := w.ask(batch).Sightings; len(first) != 14 || !reflect.DeepEqual(first, again) {
				t.Fatalf("got %+v, and then %+v", first, again)
			}
		}
	})
}

func TestAFarTargetDoesNotFlicker(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		person, missed := w.person(), 0
		for step := range 60 {
			w.set(core.Instance{Body: 1, Mesh: person, Transform: standing(vec{float32(step) / 4, 0, -1000}, 0)})
			missed += 1 - len(w.look(ahead))
			s := w.see(gaze)
			w.about("the share", s.VisibleFraction, 1, 0)
			w.about("the size", s.Size, (0.6*1.2+math.Pi*0.09)/1e6, 0.03e-6)
		}
		if missed == 0 {
			t.Fatal("a grid should miss a target this far away")
		}
	})
}

func TestATargetAtTouchingRangeOrAroundTheEyeIsSeen(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		ball, err := w.NewCapsule(0.9, 1.8)
		must(t, err)
		allRound := gaze
		allRound.FovX, allRound.FovY = 7, 7
		for _, distance := range []float64{0, 0.3, 0.85, 0.92, 1, 1.3, 2, 5} {
			w.set(core.Instance{Body: 1, Mesh: ball, Transform: standing(vec{0, 0, float32(-distance)}, 0)})
			share := 1.0
			if distance > 0.9 {
				share = (1 - math.Sqrt(1-0.81/distance/distance)) / 2
			}
			s := w.see(allRound)
			w.about(fmt.Sprint("the share of the view at ", distance), s.ViewFraction, share, 0.06*share)
			w.about("the share of the ball", s.VisibleFraction, 1, 0)
			w.about("the point's distance from the middle", s.Point.Sub(vec{0, 0, float32(-distance)}).Len(), 0.9, 0.01)
			if distance < 1 {
				w.about("the share of a narrow view", w.see(gaze).ViewFraction, 1, 0.1)
				w.about("the share of a grid", w.see(ahead).ViewFraction, 1, 0)
			}
		}
		w.set(core.Instance{Body: 1, Mesh: w.person(), Transform: standing(vec{0, -0.7, -0.35}, 0)})
		if s := w.see(allRound); s.SilhouetteSamples < 256 || s.VisibleFraction != 1 {
			t.Errorf("face to face: %+v", s)
		}
	})
}

func TestWhatIsOutsideAFocusedViewOrItsRangeCountsAsHidden(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		ball, err := w.NewCapsule(0.9, 1.8)
		must(t, err)
		put := func(turn, rise float64) {
			at := mgl64.SphericalToCartesian(30, math.Pi/2-mgl64.DegToRad(rise), mgl64.DegToRad(turn))
			w.set(core.Instance{Body: 1, Mesh: ball, Transform: standing(vec{float32(at[1]), float32(at[2]), float32(-at[0])}, 0)})
		}
		for _, c := range []struct{ fovX, fovY, turn, rise, share float64 }{
			{90, 90, 45, 0, 0.5}, {90, 90, -45, 20, 0.5}, {90, 90, 0, 45, 0.5}, {90, 90, 30, -45, 0.5}, {90, 90, 40, 40, 1},
			{90, 90, 50, 0, -1}, {90, 90, 0, 50, -1}, {90, 90, 180, 0, -1}, {180, 60, 90, 0, 0.5},
			{270, 60, 135, 0, 0.5}, {270, 60, -120, 0, 1}, {270, 60, 170, 0, -1}, {360, 180, 180, 0, 1}, {360, 180, 0, 90, 1}, {999, 999, 180, -90, 1},
		} {
			put(c.turn, c.rise)
			eye := gaze
			eye.FovX, eye.FovY = float32(mgl64.DegToRad(c.fovX)), float32(mgl64.DegToRad(c.fovY))
			if c.share < 0 {
				w.expect(eye)
			} else {
				w.about(fmt.Sprintf("%+v", c), w.see(eye).VisibleFraction, c.share, 0.03)
			}
		}

		// The disc that is within range on a sheet 10 away has a radius of 1.
		w.set(core.Instance{Body: 1, Mesh: w.mesh(panel(-8, -8, 8, 8, 10))})
		eye := gaze
		eye.MaxRange = float32(math.Sqrt(101))
		w.about("within the range", w.see(eye).VisibleFraction, math.Pi/6.25, 0.03)
		eye.MinRange, eye.MaxRange = eye.MaxRange, 0
		w.about("beyond the least range", w.see(eye).VisibleFraction, 1-math.Pi/6.25, 0.03)
		put(0, 0)
		eye.MinRange = 30
		if s := w.see(eye); s.Distance < 30 || s.VisibleFraction < 0.95 {
			t.Errorf("the far side of a ball whose near side is not there: %+v", s)
		}
	})
}

func TestAPartOutOfViewStillBelongsToItsBody(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		person := w.person()
		w.set(core.Instance{ID: 1, Body: 1, Mesh: person, Transform: standing(vec{1, 0, -40}, 0)},
			core.Instance{ID: 2, Body: 1, Mesh: person, Transform: standing(vec{-1, 0, -40}, 0)},
			core.Instance{ID: 3, Body: 1, Mesh: person, Transform: mgl32.Mat3x4{10: 500}}) // Put away, with no size.
		eye := gaze
		eye.Forward = vec{1, 0, -1}
		s := w.see(eye)
		w.about("the share", s.VisibleFraction, 0.5, 0.03)
		w.about("the center", s.Center.Sub(vec{0, 0, -40}).Len(), 0, 1e-3)
	})
}

func TestFocusedSharesAgreeWithAFineGridInRandomScenes(t *testing.T) {
	eachWorld(t, func(t *testing.T, w *world) {
		d, person, partly := newDice(3), w.person(), 0
		for range 12 {
			for i := range uint64(12) {
				at := d.within(3).Add(vec{0, 0, -14})
				w.set(core.Instance{ID: i, Body: 1 + i, Mesh: person, Transform: affine(mgl32.Translate3D(at.Elem()).Mul4(d.distortion()))})
			}
			eye, grid := gaze, ahead
			eye.FovX, eye.FovY, eye.RaysPerTarget, grid.Width, grid.Height, grid.FovX, grid.FovY = 2, 2, 2048, 700, 700, 1.4, 1.4
			want := w.look(grid)
			for i, s := range w.look(eye) {
				w.about("the share", s.VisibleFraction, float64(want[i].VisibleFraction), 0.03)
				w.about("the size", s.Size, float64(want[i].Size), 0.05*float64(want[i].Size)+1e-4)
				if s.VisibleFraction > 0.1 && s.VisibleFraction < 0.9 {
					partly++
				}
			}
		}
		if partly < 20 {
			t.Fatalf("only %d bodies were partly hidden", partly)
		}
	})
}

func TestADoorOfOneFaceBlocksFromBothSides(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		person := w.person()
		w.set(core.Instance{ID: 1, Mesh: w.mesh(door(5))},
			core.Instance{ID: 2, Body: 2, Mesh: person, Transform: standing(vec{0, 0, -10}, 0)},
			core.Instance{ID: 3, Body: 3, Mesh: person, Transform: standing(vec{}, 0)})
		front, back := gaze, gaze
		front.Body, back.Body, back.Position, back.Forward = 3, 2, vec{0, 0, -10}, vec{0, 0, 1}
		w.about("from the front", w.see(front).VisibleFraction, 0, 0)
		w.about("from the back", w.see(back).VisibleFraction, 0, 0)
	})
}

func TestAGuardSeesPastItsOwnBodyAndThroughItsPack(t *testing.T) {
	eachWorld(t, func(_ *testing.T, w *world) {
		const player, pack = 1, 2
		person := w.person()
		var guards []core.Observer
		place := func(transparency float32) {
			for i := range uint64(4) {
				at := vec{0, 0, float32(i)}
				w.set(core.Instance{ID: 2 + i, Body: 2 + i, Layers: pack, Mesh: person, Transform: standing(at, 0), Transparency: transparency})
				guards = append(guards[:i], core.Observer{Body: 2 + i, TargetLayers: player, Position: at, Forward: gaze.Forward, RaysPerTarget: 512})
			}
		}
		expect := func(what string, shares ...float64) {
			for i, s := range w.look(guards...)[:4] {
				w.about(fmt.Sprint(what, i), s.VisibleFraction, shares[i], 0)
			}
		}
		w.set(core.Instance{ID: 1, Body: 1, Layers: player, Mesh: person, Transform: standing(vec{0, 0, -10}, 0)})
		place(0)
		expect("a solid pack ", 1, 0, 0, 0)
		for i := range guards {
			guards[i].IgnoredLayers = pack
		}
		expect("an ignored pack ", 1, 1, 1, 1)
		place(1)
		expect("a clear pack ", 1, 1, 1, 1)
	})
}
