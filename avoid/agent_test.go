package avoid_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
)

// meeting is two people who swap places 6 m apart.
func meeting(t *testing.T) *game {
	g := newGame(t, person(1, -3, 0), person(2, 3, 0))
	g.goals[0], g.goals[1] = g.agents[1].Position, g.agents[0].Position
	return g
}

// swerves plays a meeting out, and returns how far each strayed from the line.
func (g *game) swerves() (first, second float32) {
	g.play(8, func() {
		first = max(first, mgl32.Abs(g.agents[0].Position.Y()))
		second = max(second, mgl32.Abs(g.agents[1].Position.Y()))
	})
	g.requireArrival()
	return first, second
}

func TestALoneAgentGathersSpeedAtItsLimitAndCostsOneSample(t *testing.T) {
	for _, c := range []struct{ field, limit float32 }{{0, 8}, {2, 2}} {
		g := newGame(t, walker(1, 0, 0, 3, 4))
		g.agents[0].MaxAcceleration = c.field
		for step := float32(1); step <= 20; step++ {
			g.step()
			want := mgl32.Vec3{0.6, 0.8}.Mul(min(step*g.dt*c.limit, 1.5))
			if got := g.motions[0]; length(got.Velocity.Sub(want)) > 1e-5 || got.Samples != 1 || got.Flags != 0 {
				t.Fatalf("step %g at %g m/s² gives %+v, want the velocity %v", step, c.limit, got, want)
			}
		}
	}
}

func TestTheUpwardPartOfThePreferredVelocityIsKept(t *testing.T) {
	g := newGame(t, walker(1, 0, 0, 1, 0))
	g.agents[0].PreferredVelocity[2] = -4
	g.step()
	if m := g.motions[0]; m.Velocity.Z() != -4 || m.Position.Z() != -4*g.dt {
		t.Errorf("the motion is %+v", m)
	}
}

func TestEqualsExactlyHeadOnShareTheAvoidingAndKeepRight(t *testing.T) {
	g := meeting(t)
	g.play(2.1, g.keepApart)
	if a, b := g.agents[0].Position.Y(), g.agents[1].Position.Y(); a > -0.2 || a < -0.5 || mgl32.Abs(a+b) > 0.01 {
		t.Errorf("as they pass, y is %g and %g; want about -0.3 and 0.3", a, b)
	}
}

func TestTheLowerPriorityGivesWay(t *testing.T) {
	g := meeting(t)
	g.agents[0].Priority = 1
	if high, low := g.swerves(); high > 0.1 || low < 0.5 {
		t.Errorf("the higher strays by %g and the lower by %g", high, low)
	}
}

func TestOnlyTheOneWhoSeesTheOtherAvoids(t *testing.T) {
	for _, layer := range []uint64{0, 1 << 3, 1 << 63} {
		g := meeting(t)
		g.agents[0].IgnoredLayers, g.agents[1].Layers = max(layer, 1), layer
		if blind, seeing := g.swerves(); blind != 0 || seeing < 0.55 {
			t.Errorf("on layers %#x, the one who ignores strays by %g and the other by %g", layer, blind, seeing)
		}
	}
}

func TestAnAgentWithOneLayerThatIsNotIgnoredIsAvoided(t *testing.T) {
	g := meeting(t)
	g.agents[0].IgnoredLayers, g.agents[1].Layers = 2, 2|1<<40
	if first, _ := g.swerves(); first < 0.2 {
		t.Errorf("it strays by only %g", first)
	}
}

func TestAgentsAvoidOnlyWhatOverlapsThemInHeight(t *testing.T) {
	for _, c := range []struct {
		floor, height float32
		avoid         bool
	}{{1.7, 1.8, true}, {1.8, 1.8, false}, {-3, 1.8, false}, {-3, 3.5, true}, {30, 0, true}} {
		g := meeting(t)
		g.agents[1].Position[2], g.agents[1].Height = c.floor, c.height
		g.goals[1] = mgl32.Vec3{-3, 0, c.floor}
		if first, second := g.swerves(); (first > 0) != c.avoid || (second > 0) != c.avoid {
			t.Errorf("%+v: they stray by %g and %g", c, first, second)
		}
	}
}

func TestADrivenAgentKeepsItsVelocityAndIsDodged(t *testing.T) {
	for _, speed := range []float32{1, 3, 10} {
		for _, other := range []avoid.Agent{person(2, 0, 0), walker(2, 0, 0, -1, 0)} {
			cart := walker(1, -4*speed, 0, 0, 1)
			cart.Flags, cart.Velocity, cart.MaxSpeed = avoid.AgentDriven, mgl32.Vec3{speed, 0, 0.001}, 0.5
			other.Priority = 9
			g := newGame(t, cart, other)
			g.play(6, g.keepApart)
			if m := g.motions[0]; m.Velocity != cart.Velocity || m.Samples != 0 {
				t.Errorf("the driven agent's motion is %+v", m)
			}
		}
	}
}

func TestAnAgentWithNoSpeedStaysAndIsWalkedAround(t *testing.T) {
	g := meeting(t)
	g.agents[1].Position, g.agents[1].MaxSpeed = mgl32.Vec3{}, 0
	delete(g.goals, 1)
	g.agents[1].PreferredVelocity, g.agents[1].Velocity = mgl32.Vec3{1}, mgl32.Vec3{1}
	g.play(8, g.keepApart)
	g.requireArrival()
	if at := g.agents[1].Position; at != (mgl32.Vec3{}) {
		t.Errorf("it moved to %v", at)
	}
}

func TestAnIdleAgentMakesWayOnlyForItsOwnPriorityOrHigher(t *testing.T) {
	for priority, yields := range map[float32]bool{-1: true, 0: true, 1: false} {
		g := newGame(t, person(1, -3, 0), person(2, 0, 0))
		g.goals[0], g.agents[1].Priority = mgl32.Vec3{3}, priority
		g.play(8, g.keepApart)
		g.requireArrival()
		if moved := length(g.agents[1].Position); yields && moved < 0.2 || !yields && moved != 0 {
			t.Errorf("at priority %g it moved by %g", priority, moved)
		}
		if speed := length(g.agents[1].Velocity); speed != 0 {
			t.Errorf("at priority %g it still moves at %g", priority, speed)
		}
	}
}

func TestIdleAgentsWhoStandCloseStayPut(t *testing.T) {
	g := newGame(t, person(1, 0, 0), person(2, 0.6, 0), person(3, 0, 0.61))
	g.setWalls(wall(1, -0.3, -5, -0.3, 5))
	g.play(1, func() {
		if speed := g.fastest(); speed != 0 {
			t.Fatalf("one moves at %g", speed)
		}
	})
}

func TestAPackedStandingCrowdPartsForAWalker(t *testing.T) {
	for _, dt := range []float32{0.05, 0.2} {
		g := newGame(t, person(1000, -3, 3.6))
		g.dt, g.goals[0] = dt, mgl32.Vec3{8, 3.6}
		g.setWalls(wall(1, -9, -0.5, 20, -0.5), wall(2, -9, 7.8, 20, 7.8))
		for i := range 72 {
			g.agents = append(g.agents, person(uint64(i), float32(i/12)*0.66, float32(i%12)*0.66))
		}
		g.play(25, g.keepApart)
		g.requireArrival()
	}
}

func TestIdleAgentsOnOnePointPartAndComeToRest(t *testing.T) {
	for _, dt := range []float32{1.0 / 60, 0.05, 0.2} {
		for _, count := range []int{2, 9, 100} {
			g := newGame(t)
			g.dt = dt
			for i := range count {
				g.agents = append(g.agents, person(uint64(i), 7, 7))
			}
			g.play(20)
			g.play(2, g.keepApart, func() {
				if speed := g.fastest(); speed > 0.02 {
					t.Fatalf("of %d at dt %g, one still moves at %g", count, dt, speed)
				}
			})
		}
	}
}

func TestALargePilePartsSoonInTheOpenAndInACorner(t *testing.T) {
	for _, c := range []struct {
		count   int
		seconds float32
		walls   []avoid.Wall
	}{{1000, 20, nil}, {200, 30, []avoid.Wall{wall(1, -1, -1, 99, -1), wall(2, -1, -1, -1, 99)}}} {
		for _, dt := range []float32{0.05, 0.2} {
			g := newGame(t)
			g.dt = dt
			g.setWalls(c.walls...)
			for i := range c.count {
				g.agents = append(g.agents, person(uint64(i), 0, 0))
			}
			g.play(c.seconds)
			g.keepApart()
			for _, a := range g.agents {
				if length(a.Position) > 35 || c.walls != nil && min(a.Position.X(), a.Position.Y()) < -0.71 {
					t.Fatalf("of %d at dt %g, one ends at %v", c.count, dt, a.Position)
				}
			}
		}
	}
}

func TestAGroupSettlesAtOneGoalAndLeavesForTheNext(t *testing.T) {
	g := newGame(t)
	for i := range 20 {
		g.agents = append(g.agents, person(uint64(i), float32(i/5), float32(i%5)))
	}
	for _, goal := range []mgl32.Vec3{{10, 0}, {0, 10}} {
		for row := range g.agents {
			g.goals[row] = goal
		}
		g.play(25, g.keepApart)
		for i, a := range g.agents {
			if length(a.Position.Sub(goal)) > 3 || length(a.Velocity) > 0.02 || g.motions[i].Flags != 0 {
				t.Errorf("bound for %v, an agent has the motion %+v", goal, g.motions[i])
			}
		}
	}
}

func TestBlockedIsSetWithinThreeSecondsAndUntilTheAgentMoves(t *testing.T) {
	guard := person(2, 0.7, 0)
	guard.Priority = 1
	plugs := map[string]struct{ set, lift func(*game) }{
		"a wall": {
			func(g *game) { g.setWalls(wall(3, 0.4, -1, 0.4, 1)) },
			func(g *game) { g.crowd.RemoveWalls([]uint64{3}) },
		},
		"a guard": {
			func(g *game) { g.agents = append(g.agents, guard) },
			func(g *game) { g.agents = g.agents[:1] },
		},
	}
	for name, plug := range plugs {
		for _, dt := range []float32{0.05, 0.2} {
			g := newGame(t, walker(1, 0, 0, 1.5, 0))
			g.dt = dt
			g.setWalls(wall(1, -9, 0.4, 9, 0.4), wall(2, -9, -0.4, 9, -0.4))
			plug.set(g)
			expect := func(want avoid.MotionFlags) func() {
				return func() {
					if got := g.motions[0].Flags; got != want {
						t.Fatalf("behind %s at dt %g, the flags are %d, want %d", name, dt, got, want)
					}
				}
			}
			g.play(0.6, expect(0))
			g.play(2.2)
			g.play(10, expect(avoid.MotionBlocked))
			plug.lift(g)
			g.play(0.6)
			g.play(2, expect(0))
		}
	}
}

func TestAnAgentThatIsLeftOutIsForgotten(t *testing.T) {
	g := newGame(t, walker(1, 0, 0, 1.5, 0))
	g.setWalls(wall(1, 0.3, -9, 0.3, 9))
	g.play(3)
	before := g.motions[0].Flags
	if err := g.crowd.Step(g.dt, nil, nil); err != nil {
		t.Fatal(err)
	}
	g.step()
	if after := g.motions[0].Flags; before != avoid.MotionBlocked || after != 0 {
		t.Errorf("its flags are %d before it is left out, and %d after", before, after)
	}
}

func TestMaxSamplesIsKeptAndStillSteers(t *testing.T) {
	for _, sampler := range []avoid.Sampler{avoid.SamplerAdaptive, avoid.SamplerGrid} {
		for _, limit := range []uint32{1, 5, 13, 24} {
			g := newGameWith(t, avoid.Options{Sampler: sampler}, person(1, -3, 0), person(2, 3, 0))
			g.goals = meeting(t).goals
			g.agents[0].MaxSamples, g.agents[1].MaxSamples = limit, limit
			var most uint32
			g.play(12, g.keepApart, func() { most = max(most, g.motions[0].Samples) })
			g.requireArrival()
			if most != limit {
				t.Errorf("sampler %d with max_samples %d scored up to %d", sampler, limit, most)
			}
		}
	}
}

func TestAnInvalidRowIsFlaggedAndTheRestGoOnWithoutIt(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	alone := meeting(t)
	alone.play(3)
	for name, spoil := range map[string]func(*avoid.Agent){
		"position":           func(a *avoid.Agent) { a.Position[2] = nan },
		"velocity":           func(a *avoid.Agent) { a.Velocity[0] = -inf },
		"preferred_velocity": func(a *avoid.Agent) { a.PreferredVelocity[1] = inf },
		"radius":             func(a *avoid.Agent) { a.Radius = 0 },
		"height":             func(a *avoid.Agent) { a.Height = -1 },
		"max_speed":          func(a *avoid.Agent) { a.MaxSpeed = -1 },
		"max_acceleration":   func(a *avoid.Agent) { a.MaxAcceleration = -1 },
		"goal_distance":      func(a *avoid.Agent) { a.GoalDistance = -1 },
		"priority":           func(a *avoid.Agent) { a.Priority = nan },
	} {
		g, bad := meeting(t), walker(3, 0, 0, 1, 0)
		spoil(&bad)
		g.agents = append(g.agents, bad)
		g.play(3, func() { g.agents[2] = bad })
		if m := g.motions[2]; m.ID != 3 || m.Flags != avoid.MotionInvalid || m.Velocity != (mgl32.Vec3{}) {
			t.Errorf("with a bad %s, the motion is %+v", name, m)
		}
		if g.motions[0] != alone.motions[0] || g.motions[1] != alone.motions[1] {
			t.Errorf("a row with a bad %s changed the others", name)
		}
	}
}

func TestAnAgentThatOnlyTheGamesPhysicsHoldsIsBlocked(t *testing.T) {
	for _, dt := range []float32{0.05, 0.2} {
		g := newGame(t, walker(1, 0, 0, 1.5, 0))
		g.dt = dt
		held := g.agents[0]
		g.play(2.9, func() { g.agents[0] = held })
		if g.motions[0].Flags != avoid.MotionBlocked {
			t.Errorf("held at dt %g, its flags are %d", dt, g.motions[0].Flags)
		}
		if g.play(0.6); g.motions[0].Flags != 0 {
			t.Errorf("let go at dt %g, its flags are %d", dt, g.motions[0].Flags)
		}
	}
}
