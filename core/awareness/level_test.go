package awareness

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

func TestEachFactorScalesTheRise(t *testing.T) {
	turned := func(across, above float64) mgl32.Vec3 {
		a, b := across*math.Pi/180, above*math.Pi/180
		return mgl32.Vec3{float32(math.Sin(a) * math.Cos(b)), float32(math.Sin(b)), float32(-math.Cos(a) * math.Cos(b))}.Mul(5)
	}
	speck := func(center mgl32.Vec3) func(*core.Observer, *core.Sighting) {
		return func(_ *core.Observer, s *core.Sighting) { s.Center, s.Size = center, 0 }
	}
	type change = func(*core.Observer, *core.Sighting)
	for name, c := range map[string]struct {
		change change
		factor float64
	}{
		"the plain case":         {func(*core.Observer, *core.Sighting) {}, 1},
		"a third, near":          {func(_ *core.Observer, s *core.Sighting) { *s = person(ahead(2), 0.36) }, 1},
		"a sliver":               {func(_ *core.Observer, s *core.Sighting) { *s = person(ahead(5), 0.09) }, 0.3 * 0.09 / 0.25},
		"a far tank":             {func(_ *core.Observer, s *core.Sighting) { *s = person(ahead(100), 1); s.Size *= 16 }, 0.2},
		"a giant through a door": {func(_ *core.Observer, s *core.Sighting) { s.VisibleFraction, s.Size = 0.01, 2*s.Size }, 1},
		"darkness, very near":    {func(_ *core.Observer, s *core.Sighting) { *s = person(ahead(1), 1); s.Light = 0 }, 0.5},
		"darkness, far":          {func(_ *core.Observer, s *core.Sighting) { *s = person(ahead(51), 1); s.Light = 0 }, 0},
		"too far":                {func(_ *core.Observer, s *core.Sighting) { *s = person(ahead(501), 1) }, 0},
		"a third shows":          {func(_ *core.Observer, s *core.Sighting) { *s = person(ahead(10), 0.36) }, 0.3},
		"four times near":        {func(_ *core.Observer, s *core.Sighting) { *s = person(ahead(20), 1) }, 0.25},
		"a cat":                  {func(_ *core.Observer, s *core.Sighting) { *s = person(ahead(10), 1); s.Size *= 0.09 }, 0.5 * 0.3},
		"a cat up close":         {func(_ *core.Observer, s *core.Sighting) { *s = person(ahead(1), 1); s.Size *= 0.08 }, 1},
		"a giant":                {func(_ *core.Observer, s *core.Sighting) { s.Size *= 9 }, 1},
		"darkness":               {func(_ *core.Observer, s *core.Sighting) { s.Light = 0 }, 0.1},
		"half light":             {func(_ *core.Observer, s *core.Sighting) { s.Light = 0.5 }, 0.55},
		"glare":                  {func(_ *core.Observer, s *core.Sighting) { s.Light = 40 }, 1},
		"the side edge":          {speck(turned(-45, 0)), 0.3},
		"half way up":            {speck(turned(0, 22.5)), 1 - 0.7/4},
		"past the edge":          {speck(turned(120, 0)), 0.3},
		"alert":                  {func(o *core.Observer, _ *core.Sighting) { o.Alertness = 2.5 }, 2.5},
		"a flat view":            {func(o *core.Observer, s *core.Sighting) { o.FovY = math.Pi / 9; speck(turned(0, 10))(o, s) }, 0.3},
		"a rolled view":          {func(o *core.Observer, s *core.Sighting) { o.FovY, o.Up[0] = math.Pi/9, 1; speck(turned(10, 0))(o, s) }, 0.3},
		"all round":              {func(o *core.Observer, s *core.Sighting) { o.FovX = 7; speck(turned(90, 0))(o, s) }, 1 - 0.7/4},
		"a depth pair":           {func(_ *core.Observer, s *core.Sighting) { *s = depthPair(0.125, 0.01) }, 0.5},
		"a far depth pair":       {func(_ *core.Observer, s *core.Sighting) { *s = depthPair(1, 1.0/(50*50)/4) }, 0.1},
		"a heavy head": {func(_ *core.Observer, s *core.Sighting) {
			*s = person(ahead(10), 0.1)
			s.VisibleSamples, s.SilhouetteSamples, s.VisibleFraction = 10, 100, 0.4
		}, 0.5 * math.Sqrt(0.1)},
	} {
		eye, seen, w := guard, person(ahead(5), 1), newWatch(Options{})
		c.change(&eye, &seen)
		w.do(Update{Dt: 0.01, Served: []core.Observer{eye}, Sightings: []core.Sighting{seen}})
		if got := float64(w.memory().Level) / (0.01 / 0.5); !(math.Abs(got-c.factor) < 1e-4) {
			t.Errorf("%s: the factor is %g, want %g", name, got, c.factor)
		}
	}
}

func depthPair(share, viewFraction float32) core.Sighting {
	return core.Sighting{Observer: guard.ID, Body: player, VisibleFraction: share, ViewFraction: viewFraction}
}

func TestUnitsAndAxesChangeNothing(t *testing.T) {
	meters, unreal := newWatch(Options{}), newWatch(Options{Axes: core.ZUpLeftHanded, UnitsPerMeter: 100})
	eye, seen := guard, person(mgl32.Vec3{2, 3, -12}, 0.6)
	eye.FovY, seen.Size = 0.8, seen.Size/5
	meters.do(Update{Dt: 1, Served: []core.Observer{eye}, Sightings: []core.Sighting{seen}})
	eye.Forward, seen.Center, seen.Distance = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{1200, 200, 300}, 100*seen.Distance
	unreal.do(Update{Dt: 1, Served: []core.Observer{eye}, Sightings: []core.Sighting{seen}})
	unreal.want(t, "", float64(meters.memory().Level))
}

func TestOneLongUpdateGivesTheEventsOfManyShortOnes(t *testing.T) {
	for _, steps := range []int{1, 7, 1000} {
		w := newWatch(Options{})
		pass := func(seconds float32, sightings ...core.Sighting) {
			for range steps {
				w.serve(seconds/float32(steps), sightings...)
			}
		}
		pass(0.1, person(ahead(4), 1))
		w.want(t, "", 0.2)
		pass(1e30, person(ahead(4), 1))
		w.want(t, "glimpsed noticed", 1)
		pass(0.49)
		w.want(t, "glimpsed noticed", 1)
		pass(4.01)
		w.want(t, "glimpsed noticed lost", 0.6)
		pass(math.MaxFloat32)
		w.want(t, "glimpsed noticed lost forgotten", 0)
		for i, level := range []float32{0.25, 1, 1, 0} {
			if w.events[i].Level != level || len(w.records) != 0 {
				t.Errorf("in %d steps: %+v, with %d memories left", steps, w.events, len(w.records))
			}
		}
	}
}

// A walk gives the distance and the share that shows, some seconds after it comes into view.
type walk func(since float64) (distance, share float64)

// noticed is when the event comes, with a service in one of so many frames, and an update in one of so many.
func (walk walk) noticed(service, update, phase int) float64 {
	w := newWatch(Options{})
	for i := -60 + phase; ; i += update {
		u := Update{Dt: float32(update) * frame}
		if (i+60-phase)%service == 0 {
			u.Served = []core.Observer{guard}
			if distance, share := walk(float64(i) * frame); i >= 0 {
				u.Sightings = []core.Sighting{person(ahead(float32(distance)), float32(share))}
			}
		}
		if w.do(u); w.memory().State == StateNoticed {
			return float64(i) * frame
		}
	}
}

// spread is the most by which 5 Hz differs from 60, at any phase.
func (walk walk) spread(update int) (most float64) {
	for phase := range 12 {
		most = max(most, math.Abs(walk.noticed(12, update, phase)-walk.noticed(1, 1, 0)))
	}
	return most
}

func TestTheTimeToNoticeIsTheSameAt5HzAndAt60(t *testing.T) {
	walks := map[string]walk{
		"near":         func(float64) (float64, float64) { return 3, 1 },
		"far":          func(float64) (float64, float64) { return 41, 0.7 },
		"closing in":   func(since float64) (float64, float64) { return 30 - 4*since, 1 },
		"emerging":     func(since float64) (float64, float64) { return 8, min(since, 1) },
		"walking away": func(since float64) (float64, float64) { return 10 + 1.5*since, 1 },
		"running away": func(since float64) (float64, float64) { return 10 + 5*since, 1 },
	}
	if got := walks["far"].noticed(1, 1, 0); math.Abs(got-0.5*41/5/math.Sqrt(0.7)) > frame {
		t.Errorf("at 60 Hz it takes %g s", got)
	}
	for name, walk := range walks {
		for _, update := range []int{1, 12} {
			if spread := walk.spread(update); spread > 0.2+1e-9 {
				t.Errorf("%s, with an update in %d frames: 5 Hz differs from 60 by %.3f s", name, update, spread)
			}
		}
	}
}

func TestALevelNeverJumpsOrFallsWhileTheBodyIsSeen(t *testing.T) {
	w, random := newWatch(Options{NoticeTime: 30}), rand.New(rand.NewPCG(5, 5))
	for i := range 600 {
		before := w.memory().Level
		if i%12 == 0 {
			w.serve(frame, person(ahead(4), 0.1+0.9*random.Float32()))
		} else {
			w.do(Update{Dt: frame})
		}
		if rise := w.memory().Level - before; rise < 0 || rise > 2.001*frame/30 {
			t.Fatalf("in frame %d it rises by %g", i, rise)
		}
	}
	if w.do(Update{Dt: 2 * keptVisit}); len(w.visits) != 0 {
		t.Errorf("it still keeps %v", w.visits)
	}
}

func TestNotCheckedIsNotTheSameAsNotSeen(t *testing.T) {
	w := newWatch(Options{})
	w.serve(0.2, person(ahead(4), 1))
	other := guard
	other.ID++
	w.do(Update{Dt: 1.9, Served: []core.Observer{other}, Sightings: []core.Sighting{person(ahead(9), 0)}})
	w.want(t, "glimpsed noticed", 1)
	if m := w.memory(); !m.InSight || m.Position != ahead(4) || math.Abs(m.Time-0.2) > 1e-6 {
		t.Errorf("got %+v", m)
	}
}

func TestEventsDoNotFlickerAtAThreshold(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, share := range map[string]func(i int) float32{
		"at the least share": func(int) float32 { return 0.04 + 0.02*random.Float32() },
		"swaying about it":   func(i int) float32 { return 0.05 + 0.02*float32(math.Sin(float64(i)/10)) },
		"behind a fence":     func(i int) float32 { return float32(i / 2 % 2) },
		"seen now and then":  func(i int) float32 { return 0.1 * float32(i%3/2) },
	} {
		w := newWatch(Options{})
		for i := range 1000 {
			w.serve(0.2, person(ahead(4), share(i)))
		}
		if w.story() != "glimpsed noticed" {
			t.Errorf("%s: %s", name, w.story())
		}
	}
	w := newWatch(Options{})
	w.serve(0.126, person(ahead(4), 1))
	for range 100 {
		w.sense(-0.01, ahead(4))
		w.serve(0.005, person(ahead(4), 1))
	}
	w.want(t, "glimpsed", 0.252)
}

func TestASliverOfScalpDoesNotGiveThePlayerAway(t *testing.T) {
	w := newWatch(Options{})
	w.serve(3600, person(ahead(2), 0.04))
	w.want(t, "", 0)
	w.serve(0.5, person(ahead(2), 0.06))
	w.want(t, "", 2.5*math.Sqrt(0.06)*0.06/0.25)
}

func TestNobodyIsTrackedThroughAWall(t *testing.T) {
	for _, frames := range []int{1, 12} {
		w, velocity := newWatch(Options{}), mgl32.Vec3{1.5, 0, 0.5}
		at := func(i int) mgl32.Vec3 { return mgl32.Vec3{-1, 0, -4}.Add(velocity.Mul(float32(i) * frame)) }
		for i := 0; i <= 60; i += frames {
			w.serve(float32(frames)*frame, person(at(i), 1))
		}
		last := w.memory()
		if last.Position != at(60) || last.Velocity.Sub(velocity).Len() > 1e-3 || last.Time != w.Time() {
			t.Errorf("in sight: %+v", last)
		}
		for i := range 120 {
			w.serve(frame, person(at(-i), 0.01*float32(i%2)))
			if m := w.memory(); m.Position != last.Position || m.Velocity != last.Velocity || m.Time != last.Time || m.InSight {
				t.Fatalf("out of sight: %+v", m)
			}
		}
		// The way that it took meanwhile is unknown, so it has no velocity when it shows again.
		w.serve(0, person(ahead(30), 1))
		if m := w.memory(); m.Position != ahead(30) || m.Velocity != (mgl32.Vec3{}) {
			t.Errorf("seen again: %+v", m)
		}
		w.want(t, "glimpsed noticed lost glimpsed", 0.85)
	}
}

func TestAStimulusAlarmsOrCalms(t *testing.T) {
	w, door := newWatch(Options{}), mgl32.Vec3{5, 0, 5}
	w.sense(-1, door)
	w.sense(0, door)
	if len(w.records) != 0 {
		t.Errorf("got %+v", w.memory())
	}
	w.sense(0.6, door)
	w.want(t, "glimpsed", 0.6)
	w.serve(1.5)
	w.sense(-0.1, ahead(1))
	w.want(t, "glimpsed lost", 0.4)
	if m := w.memory(); m.Position != door || m.Time != 0 || m.InSight {
		t.Errorf("got %+v", m)
	}
	w.serve(0, person(ahead(4), 1))
	w.sense(5, door)
	w.want(t, "glimpsed lost glimpsed noticed", 1)
	if m := w.memory(); m.Position != ahead(4) {
		t.Errorf("what it sees must win: %+v", m)
	}
	w.sense(-1, door)
	w.want(t, "glimpsed lost glimpsed noticed forgotten", 0)
}

func TestWhatWasNeverGlimpsedFadesWithoutAnEvent(t *testing.T) {
	w := newWatch(Options{})
	w.serve(0.1, person(ahead(4), 1))
	w.serve(1.5)
	w.want(t, "", 0.1)
	if w.serve(1.01); len(w.records) != 0 || len(w.events) != 0 {
		t.Errorf("got %+v and %q", w.memory(), w.story())
	}
}

func TestARowOfFootstepsIsNoticedAndLostOnce(t *testing.T) {
	for _, gap := range []int{10, 40, 80} {
		w := newWatch(Options{})
		for range 8 {
			w.sense(0.3, ahead(-6))
			for range gap {
				w.serve(frame)
			}
			if err := w.Load(w.Save(nil)); err != nil {
				t.Fatal(err)
			}
		}
		w.serve(1.5)
		w.want(t, "glimpsed noticed lost", 1-(float64(gap)*frame+1.5-0.5)/10)
	}
}

func TestAVelocityIsSteadyInASwayAndQuickInATurn(t *testing.T) {
	w, at := newWatch(Options{}), ahead(8)
	run := func(frames int, speed float32, most float32) {
		for i := range frames {
			at[0] += speed * frame
			phase := 9 * w.Time()
			w.serve(frame, person(at.Add(mgl32.Vec3{0.05 * float32(math.Sin(phase)), 0.035 * float32(math.Sin(2*phase)), 0}), 1))
			if off := w.memory().Velocity.Sub(mgl32.Vec3{speed, 0, 0}).Len(); i >= frames/2 && off > most {
				t.Fatalf("at %v m/s it is %v m/s off in frame %d", speed, off, i)
			}
		}
	}
	run(120, 4, 0.25)
	run(40, -4, 1)
}

func TestWhatWasSeenHoldsOnlyForAWhileOnceTheObserverIsNotServed(t *testing.T) {
	for _, steps := range []int{1, 300} {
		w := newWatch(Options{})
		w.serve(0, person(ahead(50), 1))
		for range steps {
			w.do(Update{Dt: 3.5 / float32(steps)})
		}
		// It rises for 2 s, stays for the grace, and falls for 1 s.
		if w.want(t, "glimpsed lost", 0.3); w.memory().InSight {
			t.Errorf("got %+v", w.memory())
		}
	}
}

func TestAnObserverThatIsServedSeldomLosesNobodyBetweenItsTurns(t *testing.T) {
	w := newWatch(Options{})
	for i := range 3600 {
		switch {
		case i == 0:
			w.serve(frame)
		case i%480 == 0:
			w.serve(frame, person(ahead(4), 1))
		default:
			w.do(Update{Dt: frame})
		}
	}
	w.want(t, "glimpsed noticed", 1)
}

func TestATeleportIsNoPartOfAVelocity(t *testing.T) {
	velocity := mgl32.Vec3{3, 0, -1}
	for _, dt := range []float32{frame, 0.2} {
		for _, jump := range []mgl32.Vec3{{0.5, 0, 0}, {-7, 2, 0}, {20, 0, -20}} {
			for before := 1; before < 6; before++ {
				for after := max(1, 4-before); after < 5; after++ {
					w := newWatch(Options{})
					for i := range before + after {
						at := ahead(10).Add(velocity.Mul(float32(i) * dt))
						if i >= before {
							at = at.Add(jump)
						}
						w.serve(dt, person(at, 1))
						must(0, w.Load(w.Save(nil)))
					}
					if got := w.memory().Velocity; got.Sub(velocity).Len() > 0.01 {
						t.Errorf("after %d and %d sightings %g s apart, a jump of %v gives %v", before, after, dt, jump, got)
					}
				}
			}
		}
	}
}
