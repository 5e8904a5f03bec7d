package world

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/core/awareness"
)

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance }

func TestWithNothingSetAGuardSeesNoticesLosesAndForgetsInTheManualsTimes(t *testing.T) {
	for _, backend := range []core.Backend{core.BackendCPU, core.BackendGPU} {
		g := newGameIn(t, core.Options{Backend: backend}, guard())
		g.put(playerID, inView)
		g.run(64)
		if s := g.state(); s.Backend != backend || len(s.Seen) != 1 || s.Seen[0].Light != 1 || s.Seen[0].VisibleFraction != 1 || s.Time != 1 {
			t.Fatalf("on the %v, the state is %+v", backend, s)
		}
		g.put(playerID, behind)
		g.run(11 * 64)
		log := g.expect("seen glimpsed noticed lost escaped forgotten")
		for i, seconds := range []float64{0, 0.125, 0.5, 1, 1.5, 11.5} {
			e := log[i]
			if !near(float64(e.frame)*tick, seconds, 3*tick) || e.Subject != guardID || e.Body != playerID || e.Position.Sub(mgl32.Vec3{0, 0.9, -5}).Len() > 0.01 {
				t.Errorf("on the %v, %v at %v should come after %g s", backend, e, e.Position, seconds)
			}
		}
	}
}

func TestAnEyeIsAdaptiveUnlessItIsExactOrAGrid(t *testing.T) {
	g := newGame(t, guards(3, func(*Eye) {})...)
	g.frame.Eyes[1].Flags, g.frame.Eyes[2].Width = EyeExact, 64
	g.put(playerID, inView)
	g.pane(0)
	g.run(2)
	// Only an adaptive eye has no sighting of a hidden body.
	if s := g.state().Sightings; len(s) != 2 || s[0].Observer != 2 || s[1].Observer != 3 {
		t.Errorf("the sightings are %+v", s)
	}
}

func TestDarknessTakesFromTheAmbientLightAndLampsAddToIt(t *testing.T) {
	g := newGame(t, guard())
	g.put(playerID, inView)
	g.frame.Darkness, g.frame.Lights = 0.75, []core.Light{{Intensity: 0.5}}
	g.run(2)
	if light := g.state().Seen[0].Light; !near(float64(light), 0.75, 0.01) {
		t.Errorf("the light is %g", light)
	}
}

func TestABodyAtTheThresholdIsNotSeenAndLostByTurns(t *testing.T) {
	for _, c := range []struct {
		least                         float32
		tooLittle, enough, kept, gone float32
	}{{0.5, 0.48, 0.52, 0.46, 0.44}, {0, 0.045, 0.055, 0.03, 0.02}} {
		g := newGame(t, guard())
		g.frame.Eyes[0].MinVisibility, g.frame.Dt = c.least, 0
		g.put(playerID, inView)
		for i, share := range []float32{c.tooLittle, c.enough, c.kept, c.enough, c.gone, c.kept} {
			g.pane(share)
			g.run(3)
			g.expect([]string{"", "seen", "", "", "lost", ""}[i])
		}
	}
}

func TestTheDelayBeforeALossCountsFromTheFirstMiss(t *testing.T) {
	for _, interval := range []float32{0, 0.25} {
		g := noticing(t)
		g.frame.Eyes[0].UpdateInterval, g.frame.Eyes[0].LoseDelay = interval, 0.375
		g.put(playerID, behind)
		for len(g.state().Sightings) > 0 {
			g.run(1)
		}
		missed := g.frames
		if seen := g.state().Seen; len(seen) != 1 || seen[0].Body != playerID || seen[0].VisibleFraction != 0 {
			t.Errorf("within the delay it sees %+v", seen)
		}
		g.run(28)
		if lost := g.expect("lost")[0]; lost.frame-missed != 24 {
			t.Errorf("with an interval of %g, it is lost %d frames after the miss", interval, lost.frame-missed)
		}
	}
}

func TestAGapShorterThanTheDelayLosesNobody(t *testing.T) {
	g := noticing(t)
	g.frame.Eyes[0].LoseDelay = 0.25
	for range 5 {
		g.put(playerID, behind)
		g.run(12)
		g.put(playerID, inView)
		g.run(2)
	}
	g.expect("")
}

// turnsOf runs frames, and counts those in which each eye is served, which it can tell by a light that keeps changing.
func (g *game) turnsOf(frames int) (byEye map[uint64]int, byFrame []int) {
	byEye = map[uint64]int{}
	for range frames {
		before := 1 - g.frame.Darkness
		g.frame.Darkness -= 1.0 / 16
		g.run(1)
		served := 0
		for _, s := range g.state().Sightings {
			if near(float64(s.Light), float64(before), 0.01) {
				byEye[s.Observer]++
				served++
			}
		}
		byFrame = append(byFrame, served)
	}
	return byEye, byFrame
}

func TestEyesThatStartTogetherKeepTheirIntervalAndTakeTheirTurnsApart(t *testing.T) {
	g := newGame(t, guards(64, func(e *Eye) { e.UpdateInterval, e.ID = 0.25, e.ID<<32 })...)
	g.put(playerID, inView)
	g.turnsOf(20)
	byEye, byFrame := g.turnsOf(160)
	for _, eye := range g.frame.Eyes {
		if byEye[eye.ID] != 10 {
			t.Errorf("eye %#x has %d turns in ten intervals", eye.ID, byEye[eye.ID])
		}
	}
	if most := slices.Max(byFrame); most > 8 {
		t.Errorf("one frame serves %d eyes, where an even share is 4", most)
	}
}

func TestUnderABudgetEveryEyeGetsItsTurn(t *testing.T) {
	g := newGame(t, guards(20, func(e *Eye) { e.Flags = EyeExact })...)
	g.put(playerID, inView)
	g.run(2)
	g.frame.MaxRays = uint32(g.state().Rays) / 4
	g.turnsOf(2)
	byEye, byFrame := g.turnsOf(40)
	if len(byEye) != 20 || slices.Max(byFrame) != 5 || g.state().Rays > uint64(g.frame.MaxRays) {
		t.Errorf("the eyes have %v turns, and the frames %v", byEye, byFrame)
	}
}

func TestAClosedEyeLosesAndAPausedOneHolds(t *testing.T) {
	g := noticing(t)
	g.frame.Eyes[0].Flags = EyePaused
	g.run(1)
	g.put(playerID, behind)
	g.run(64)
	g.expect("")
	g.put(playerID, inView)
	g.frame.Eyes[0].Flags = EyeClosed
	g.run(64)
	g.expect("lost escaped")
	g.frame.Eyes[0].Flags = 0
	g.run(64)
	g.expect("seen glimpsed noticed")
}

func TestAnEyeNeedsARowOnlyWhenItChanges(t *testing.T) {
	g := noticing(t)
	g.frame.Eyes = nil
	g.put(playerID, behind)
	g.run(2)
	g.expect("lost")
}

func TestNewOptionsOfAwarenessKeepWhatEyesKnow(t *testing.T) {
	g := noticing(t)
	g.check(g.ConfigureAwareness(awareness.Options{ForgetTime: 1}))
	g.put(playerID, behind)
	g.run(100)
	if last := g.expect("lost escaped forgotten")[2]; !near(float64(last.frame-64)*tick, 1.5, 3*tick) {
		t.Errorf("%v should come 1.5 s after frame 64", last)
	}
}

func TestAStimulusAlertsAnEyeInItsFirstFrame(t *testing.T) {
	g := newGame(t, guard())
	g.frame.Stimuli = []awareness.Stimulus{{Observer: 404, Body: playerID, Level: 1}, {Observer: guardID, Body: playerID, Position: behind, Level: 1}}
	g.run(1)
	if e := g.expect("glimpsed noticed")[1]; e.Position != behind || e.Amount != 1 || len(g.state().Memories) != 1 {
		t.Errorf("the event is %+v", e.Event)
	}
}

func TestReadGivesChosenEyesInOrderWithTheSamplesOfExplainedOnes(t *testing.T) {
	g := newGame(t, guards(4, func(e *Eye) { e.Flags = EyeExact })...)
	g.frame.Eyes[2].Flags |= EyeExplained
	g.put(playerID, inView)
	g.run(3)
	s := g.state(3, 404, 1, 3)
	if len(s.Seen) != 2 || s.Seen[0].Observer != 1 || s.Seen[1].Observer != 3 || len(s.Memories) != 2 || s.Batches != 2 ||
		len(s.Samples) != int(s.Seen[1].SilhouetteSamples) || s.Samples[0].Observer != 3 {
		t.Errorf("it reads %+v, %+v and %d samples", s.Seen, s.Memories, len(s.Samples))
	}
}

func TestEventsThatDoNotFitWaitAndThoseNeverTakenAreBounded(t *testing.T) {
	var w World
	for i := range MaxEvents + 10 {
		w.events.add(Event{Kind: EventSeen, Subject: uint64(i)})
	}
	if first := w.Events(3); len(first) != 3 || first[2].Subject != 2 {
		t.Fatalf("the first are %v", first)
	}
	w.events.trim()
	if rest := w.Events(math.MaxInt); len(rest) != MaxEvents || rest[0].Kind != EventRefused || rest[1].Subject != 11 || rest[MaxEvents-1].Subject != MaxEvents+9 {
		t.Errorf("%d are left, from %v", len(rest), rest[:2])
	}
}

func TestEyesThatWaitForTheirTurnAllocateNothing(t *testing.T) {
	g := newGame(t, guards(50, func(e *Eye) { e.UpdateInterval = 1e6 })...)
	g.run(3)
	if allocations := testing.AllocsPerRun(10, func() { g.check(g.Look(g.frame)) }); allocations != 0 {
		t.Errorf("a look makes %g allocations", allocations)
	}
}
