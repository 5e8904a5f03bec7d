package world

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
	"seeway/core"
)

func person(id uint64, x, speed float32) avoid.Agent {
	return avoid.Agent{ID: id, Position: mgl32.Vec3{x, 0, 0}, PreferredVelocity: mgl32.Vec3{speed, 0, 0}, Radius: 0.3, MaxSpeed: 1.5}
}

// walk runs a frame, and moves the agents that are not driven.
func (g *game) walk(dt float32, agents []avoid.Agent) []avoid.Motion {
	g.Helper()
	g.frames++
	motions := make([]avoid.Motion, len(agents))
	g.check(g.Step(dt, agents, motions))
	for i, m := range motions {
		if agents[i].Flags&avoid.AgentDriven == 0 {
			agents[i].Position, agents[i].Velocity = m.Position, m.Velocity
		}
	}
	g.drain()
	return motions
}

func TestAtARateAgentsMoveAsInABareCrowdWithLongerSteps(t *testing.T) {
	g, bare := newGame(t), must(avoid.NewCrowd(avoid.Options{}))
	g.check(g.Configure(Options{CrowdRate: 15})) // Four frames are the nearest.
	agents := []avoid.Agent{person(1, -4, 1.4), person(2, 4, -1.4)}
	for range 100 {
		want := make([]avoid.Motion, 2)
		g.check(bare.Step(4*tick, agents, want))
		for frame := range 4 {
			if g.StepIsDue(tick) != (frame == 0) {
				t.Fatalf("frame %d of a step is wrongly due, or not", frame)
			}
			slices.Reverse(agents)
			slices.Reverse(want)
			for i, m := range g.walk(tick, agents) {
				if m.ID != want[i].ID || m.Velocity != want[i].Velocity {
					t.Fatalf("in frame %d it is %+v, want %+v", g.frames, m, want[i])
				}
			}
		}
		if off := agents[0].Position.Sub(want[0].Position).Len(); off > 1e-5 {
			t.Fatalf("four frames end %g from the bare step", off)
		}
	}
	if agents[0].Position.X() < 4 {
		t.Errorf("it got to %v", agents[0].Position)
	}
}

func TestWhenAStepIsDue(t *testing.T) {
	for _, c := range []struct {
		name         string
		rate, change float32
		frames       []float32
		want         string
	}{
		{"every frame", 0, 0, []float32{0.02, 0.001, 0.02}, "xxx"},
		{"a rate above the frame's", 500, 500, []float32{0.02, 0.02, 0.02}, "xxx"},
		{"a pause", 25, 25, []float32{0.02, 0, 0, 0.02, 0.02}, "x...x"},
		{"a long frame", 10, 10, []float32{0.02, 0.02, 0.2, 0.02}, "x.xx"},
		{"at least once a second", 0.01, 0.01, []float32{0.5, 0.5, 0.5}, "x.x"},
		{"a rate that goes up", 1, 25, []float32{0.02, 0.02, 0.02, 0.02}, "x.x."},
	} {
		g, agents, got := newGame(t), []avoid.Agent{person(1, 0, 1)}, ""
		g.check(g.Configure(Options{CrowdRate: c.rate}))
		for _, dt := range c.frames {
			got += map[bool]string{true: "x", false: "."}[g.StepIsDue(dt)]
			g.walk(dt, agents)
			g.check(g.Configure(Options{CrowdRate: c.change}))
		}
		if got != c.want {
			t.Errorf("%s: the steps are %q, want %q", c.name, got, c.want)
		}
	}
}

func TestBetweenStepsAJumpIsThisFramesAndNoAgentsAreNeeded(t *testing.T) {
	g, agents := newGame(t), []avoid.Agent{person(1, 0, 1)}
	g.check(g.Configure(Options{CrowdRate: 8}))
	stepped := g.walk(tick, agents)[0].Velocity
	g.walk(tick, nil)
	agents[0].Velocity, agents[0].PreferredVelocity = mgl32.Vec3{}, mgl32.Vec3{-1, 4, 0}
	if got := g.walk(tick, agents)[0].Velocity; got != stepped.Add(mgl32.Vec3{0, 4, 0}) || stepped.X() <= 0 {
		t.Errorf("after %v it is %v", stepped, got)
	}
}

func TestADrivenAgentsVelocityIsWhatItReallyDid(t *testing.T) {
	for _, meter := range []float32{1, 100} {
		g, car := newGameIn(t, core.Options{Backend: core.BackendCPU, UnitsPerMeter: meter}), []avoid.Agent{person(1, 0, -1)}
		g.check(g.Configure(Options{CrowdRate: 16}))
		car[0].Flags = avoid.AgentDriven
		for _, c := range []struct{ speed, want float32 }{{3, 3}, {0, 0}, {59, 59}, {61, 0}, {2, 2}} {
			for range 4 {
				g.walk(tick, car)
				car[0].Position[0] += c.speed * meter * tick
			}
			motions := make([]avoid.Motion, 1)
			loaded := newGameIn(t, g.scene.Options())
			loaded.check(loaded.Load(Saved{Bytes: g.Save(nil)}))
			loaded.check(loaded.Step(tick, car, motions))
			if got := motions[0].Velocity.X() / meter; !near(float64(got), float64(c.want), 1e-3) || car[0].Velocity != (mgl32.Vec3{}) {
				t.Errorf("at %g m/s and %g units to the metre, it counts as %g", c.speed, meter, got)
			}
		}
	}
}

func TestAnAgentAtAWallOfTheGamesCrowdIsBlockedOnce(t *testing.T) {
	g, crowd := newGame(t), must(avoid.NewCrowd(avoid.Options{}))
	corners := []mgl32.Vec3{{-1, 0, -0.4}, {1, 0, -0.4}, {1, 0, 0.4}, {-1, 0, 0.4}}
	for i, from := range corners {
		g.check(crowd.SetWalls([]avoid.Wall{{ID: uint64(i), From: from, To: corners[(i+1)%4]}}))
	}
	g.check(g.Configure(Options{Crowd: crowd, CrowdRate: 20}))
	agents := []avoid.Agent{person(4, 0, 1.4), person(5, 50, 1.4)}
	for range 6 * 64 {
		slices.Reverse(agents)
		g.walk(tick, agents)
	}
	if e := g.expect("blocked")[0]; e.Source != SourceAgent || e.Subject != 4 || !near(float64(e.Position.X()), 0.7, 0.2) {
		t.Errorf("the event is %v, at %v", e, e.Position)
	}
}

func TestABadAgentIsNamedOnceAndStandsWhileTheOthersWalk(t *testing.T) {
	for field, spoil := range map[string]func(*avoid.Agent){
		"radius":             func(a *avoid.Agent) { a.Radius = 0 },
		"preferred_velocity": func(a *avoid.Agent) { a.PreferredVelocity[1] = nan },
		"max_speed":          func(a *avoid.Agent) { a.MaxSpeed = -1 },
		"goal":               func(a *avoid.Agent) { a.Flags, a.Goal[0] = avoid.AgentSeeks, nan },
		"flags":              func(a *avoid.Agent) { a.Flags = 1 << 20 },
		"id":                 func(a *avoid.Agent) { a.ID = 1 },
	} {
		g, agents := newGame(t), []avoid.Agent{person(1, 0, 1), person(2, 10, 1), person(3, 20, 1)}
		g.check(g.Configure(Options{CrowdRate: 16}))
		spoil(&agents[1])
		for range 64 {
			g.walk(tick, agents)
		}
		g.expectRefusal(g.expect("refused")[0], SourceAgent, agents[1].ID, field+" is")
		if agents[0].Position.X() < 0.8 || agents[1].Position.X() != 10 || agents[2].Position.X() < 20.8 {
			t.Errorf("with a bad %s, they are at %+v", field, agents)
		}
	}
}

func TestAWarmStepAllocatesNothing(t *testing.T) {
	g, agents, motions := newGame(t), []avoid.Agent{person(1, 0, 1), person(2, 10, 1)}, make([]avoid.Motion, 2)
	g.check(g.Configure(Options{CrowdRate: 20}))
	agents[1].Flags = avoid.AgentDriven
	frames := func() {
		for range 9 {
			g.check(g.Step(tick, agents, motions))
		}
	}
	if frames(); testing.AllocsPerRun(10, frames) != 0 {
		t.Error("it allocates")
	}
}

func TestEachOfAGroupSettlesOnceForEachArrival(t *testing.T) {
	g, agents := newGame(t), make([]avoid.Agent, 30)
	g.check(g.Configure(Options{CrowdRate: 16}))
	for i := range agents {
		agents[i] = person(uint64(i), float32(i), 0)
		agents[i].Flags = avoid.AgentSeeks
	}
	for _, goal := range []mgl32.Vec3{{-5, 0, 0}, {-5, 0, 12}} {
		for i := range agents {
			agents[i].Goal = goal
		}
		for range 64 * 50 {
			g.walk(tick, agents)
		}
		var told [30]int
		for _, e := range g.take() {
			if e.Kind == EventSettled && e.Position.Sub(goal).Len() < 4 {
				told[e.Subject]++
			}
		}
		if slices.Min(told[:]) != 1 || slices.Max(told[:]) != 1 {
			t.Errorf("at %v they settled %v times", goal, told)
		}
	}
}
