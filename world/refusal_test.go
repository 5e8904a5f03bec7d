package world

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
	"seeway/core"
	"seeway/core/awareness"
)

var nan = float32(math.NaN())

func (g *game) expectRefusal(e entry, source Source, subject uint64, field string) {
	g.Helper()
	if e.Kind != EventRefused || e.Source != source || e.Subject != subject || !strings.Contains(e.Reason, field) {
		g.Errorf("%v should refuse the %s of %d/%d", e, field, source, subject)
	}
}

func TestABadEyeIsNamedOnceWhileTheOthersGoOn(t *testing.T) {
	for field, spoil := range map[string]func(*Eye){
		"position":        func(e *Eye) { e.Position[1] = nan },
		"forward":         func(e *Eye) { e.Forward = mgl32.Vec3{} },
		"fov_x":           func(e *Eye) { e.Width, e.FovX = 64, 4 },
		"rays_per_target": func(e *Eye) { e.RaysPerTarget = core.MaxRaysPerTarget + 1 },
		"flags":           func(e *Eye) { e.Flags = 64 },
		"update_interval": func(e *Eye) { e.UpdateInterval = -1 },
		"min_visibility":  func(e *Eye) { e.MinVisibility = 50 },
		"lose_delay":      func(e *Eye) { e.LoseDelay = nan },
	} {
		g := newGame(t, guards(2, func(*Eye) {})...)
		g.put(playerID, inView)
		g.run(64)
		g.take()
		for range 2 {
			good := g.frame.Eyes[1]
			spoil(&g.frame.Eyes[1])
			g.run(10)
			g.expectRefusal(g.expect("refused lost forgotten")[0], SourceEye, 2, field)
			if seen := g.state().Seen; len(seen) != 1 || seen[0].Observer != 1 {
				t.Errorf("with a bad %s, these are seen: %+v", field, seen)
			}
			g.frame.Eyes[1] = good
			g.run(64)
			g.expect("seen glimpsed noticed")
		}
	}
}

func TestBadSmokeLightsAndStimuliAreNamedByRowAndTheRestCount(t *testing.T) {
	g := newGame(t, guard())
	g.put(playerID, inView)
	g.frame.Darkness = 1
	g.frame.Lights = []core.Light{{Intensity: 0.5}, {Intensity: 1, Kind: core.LightSun}}
	g.frame.Smoke = []core.Smoke{{Radius: nan}, {Center: behind, Radius: 1, Density: 1}}
	g.frame.Stimuli = []awareness.Stimulus{{Observer: guardID, Body: 8, Level: 0.3}, {Observer: guardID, Body: 9, Level: nan}}
	g.run(4)
	log := g.expect("refused glimpsed refused refused seen")
	g.expectRefusal(log[0], SourceStimulus, 1, "level")
	g.expectRefusal(log[2], SourceSmoke, 0, "radius")
	g.expectRefusal(log[3], SourceLight, 1, "direction")
	if light := g.state().Seen[0].Light; !near(float64(light), 0.5, 0.01) {
		t.Errorf("the light is %g", light)
	}
}

func TestABatchPastALimitIsNamedOnceAndItsEyesSeeNothing(t *testing.T) {
	g := noticing(t)
	g.frame.Eyes = guards(65, func(e *Eye) { e.Width, e.Height = core.MaxGridSide, core.MaxGridSide })
	g.run(10)
	g.expectRefusal(g.expect("refused lost")[0], SourceWorld, 0, "the limit is")
	g.frame.Eyes = guards(65, func(*Eye) {})
	g.run(2)
	if seen := len(g.state().Seen); seen != 65 {
		t.Errorf("%d see again", seen)
	}
}

func TestAWorldWaitsForATicketWhileTheGameHoldsThemAll(t *testing.T) {
	g := newGame(t, guard())
	g.put(playerID, inView)
	var last *core.Ticket
	for range core.MaxTickets {
		last = must(g.scene.Submit(core.Batch{}))
	}
	g.run(3)
	g.expect("")
	g.check(last.Cancel())
	g.run(2)
	g.expect("seen")
}

func TestAClosedWorldGivesItsTicketsBack(t *testing.T) {
	g := noticing(t)
	g.check(g.Ask(Query{}))
	g.run(1)
	g.Close()
	if err := g.Look(g.frame); !errors.Is(err, core.ErrHandle) {
		t.Errorf("a look gives %v", err)
	}
	for range core.MaxTickets {
		must(g.scene.Submit(core.Batch{}))
	}
}

func TestABadCallChangesNothing(t *testing.T) {
	g := noticing(t)
	before, moved := string(g.Save(nil)), []Eye{{ID: 2, Forward: inView}}
	for field, err := range map[string]error{
		"frame.dt":            g.Look(Frame{Dt: -1, Eyes: moved}),
		"frame.darkness":      g.Look(Frame{Darkness: 1.5, Eyes: moved}),
		"eyes in the world":   g.Look(Frame{Eyes: guards(core.MaxObservers, func(e *Eye) { e.ID++ })}),
		"options.latency":     g.Configure(Options{Latency: MaxLatency + 1}),
		"options.crowd_rate":  g.Configure(Options{CrowdRate: nan}),
		"options.crowd has":   g.Configure(Options{Crowd: must(avoid.NewCrowd(avoid.Options{UnitsPerMeter: 100}))}),
		"saved.flags":         g.Load(Saved{Bytes: []byte(before), Flags: 2}),
		"options.notice_time": g.ConfigureAwareness(awareness.Options{NoticeTime: -1}),
		"step.dt":             g.Step(nan, nil, nil),
		"places[1].radius":    g.Ask(Query{Places: []core.Place{{}, {Radius: -1}}}),
	} {
		if err == nil || !strings.Contains(err.Error(), field) {
			t.Errorf("for %s, the error is %v", field, err)
		}
	}
	if g.expect(""); string(g.Save(nil)) != before {
		t.Error("the world has changed")
	}
}
