package avoid_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
)

func TestASeekerWalksStraightAndStopsAtItsGoalsRadiusAtAnyRateAndInAnyAxes(t *testing.T) {
	for _, c := range []struct {
		axes             avoid.Axes
		meter, dt, reach float32
	}{{avoid.YUpRightHanded, 1, 0.05, 0}, {avoid.YUpLeftHanded, 1, 0.2, 2}, {avoid.ZUpLeftHanded, 100, 1, 0}, {avoid.ZUpRightHanded, 3, 0.05, 1}} {
		crowd, err := avoid.NewCrowd(avoid.Options{Axes: c.axes, UnitsPerMeter: c.meter})
		if err != nil {
			t.Fatal(err)
		}
		// The goal is 10 m away along the ground, and far above it.
		way, rise := mgl32.Vec3{0.6, 0, -0.8}, mgl32.Vec3{0, 30, 0}
		if c.axes >= avoid.ZUpRightHanded {
			way, rise = mgl32.Vec3{0.6, -0.8, 0}, mgl32.Vec3{0, 0, 30}
		}
		unread := float32(math.NaN())
		agents, motions := []avoid.Agent{{
			Flags: avoid.AgentSeeks, Goal: way.Mul(10).Add(rise).Mul(c.meter), GoalRadius: c.reach * c.meter,
			PreferredVelocity: mgl32.Vec3{unread, unread, unread}, GoalDistance: -1, Radius: 0.3 * c.meter, MaxSpeed: 2 * c.meter,
		}}, make([]avoid.Motion, 1)
		var along, fastest float32
		for range int(10 / c.dt) {
			if err := crowd.Step(c.dt, agents, motions); err != nil {
				t.Fatal(err)
			}
			agents[0].Position, agents[0].Velocity = motions[0].Position, motions[0].Velocity
			at := agents[0].Position.Mul(1 / c.meter)
			along, fastest = at.Dot(way), max(fastest, motions[0].Velocity.Len()/c.meter)
			if !(at.Sub(way.Mul(along)).Len() < 0.01 && along < 10.01-max(c.reach-0.15, 0)) {
				t.Fatalf("%+v: it is at %v", c, at)
			}
		}
		if along < 9.95-c.reach || fastest < 1.99 || fastest > 2.01 {
			t.Errorf("%+v: it went %g m, at up to %g m/s", c, along, fastest)
		}
	}
}

func TestCheckNamesExactlyTheRowsThatAStepMarksInvalid(t *testing.T) {
	crowd, err := avoid.NewCrowd(avoid.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var a avoid.Agent
	numbers := []*float32{
		&a.Position[0], &a.Velocity[1], &a.PreferredVelocity[2], &a.Goal[1],
		&a.Radius, &a.Height, &a.MaxSpeed, &a.MaxAcceleration, &a.GoalDistance, &a.GoalRadius, &a.Priority, &a.PreferredSpeed, &a.TimeGap,
	}
	for _, flags := range []avoid.AgentFlags{0, avoid.AgentHasGoal, avoid.AgentSeeks} {
		for _, number := range numbers {
			for _, value := range []float64{0, -1, math.MaxFloat32, math.Inf(1), math.NaN()} {
				a = avoid.Agent{Flags: flags, Radius: 0.3, MaxSpeed: 1, Goal: mgl32.Vec3{-math.MaxFloat32, 0, 0}}
				*number = float32(value)
				motions := make([]avoid.Motion, 1)
				if err := crowd.Step(0.05, []avoid.Agent{a}, motions); err != nil {
					t.Fatal(err)
				}
				if m := motions[0]; (a.Check() != nil) != (m.Flags&avoid.MotionInvalid != 0) || math.IsNaN(float64(m.Velocity.Len())) {
					t.Errorf("%+v gives %v and %+v", a, a.Check(), m)
				}
			}
		}
	}
}

func TestAGroupWhoseGoalIsRoundACornerSettlesAndSaysSoUntilTheGoalMoves(t *testing.T) {
	for _, side := range []float32{1, -1} {
		g, goal := newGame(t), mgl32.Vec3{-1.5, 1.5 * side}
		g.setWalls(wall(1, -30, 0, 0, 0))
		rank(7, 7, func(x, y float64) {
			g.agents = append(g.agents, person(uint64(len(g.agents)), float32(0.9*x-10), side*float32(0.9*y-6)))
		})
		follow := func() {
			for i := range g.agents {
				a, next, beyond := &g.agents[i], goal, float32(0)
				if corner := (mgl32.Vec3{0.45, 0.1 * side}); a.Position.Y()*side < 0 {
					next, beyond = corner, length(goal.Sub(corner))
					if a.Position.X() < 0 {
						next[1] = -0.45 * side
					}
				}
				way := next.Sub(a.Position)
				a.Flags, a.Goal, a.GoalDistance = avoid.AgentHasGoal, goal, length(way)+beyond
				a.PreferredVelocity = way.Mul(min(1.5, 2*a.GoalDistance) / max(length(way), 1e-6))
			}
		}
		follow()
		g.play(60, follow, g.keepApart)
		for _, m := range g.motions {
			if m.Flags != avoid.MotionSettled || length(m.Velocity) > 0.1 || length(m.Position) > 6 {
				t.Errorf("one ends with %+v", m)
			}
		}
		goal = mgl32.Vec3{-1.5, 40 * side}
		follow()
		g.play(1, follow)
		for _, m := range g.motions {
			if m.Flags&avoid.MotionSettled != 0 {
				t.Errorf("far from its new goal, one has %+v", m)
			}
		}
	}
}

func TestAttackersComeToRestRoundABodyThatStandsOnTheirGoal(t *testing.T) {
	for _, c := range []struct{ radius, speed, reach float32 }{{1, 1.5, 0}, {0.6, 4, 0}, {1.5, 6, 0}, {1, 3, 4}} {
		g := newGame(t, driven(99, c.radius, mgl32.Vec3{}, mgl32.Vec3{}))
		rank(3, 3, func(x, y float64) {
			a := person(uint64(len(g.agents)), float32(0.9*x-9), float32(0.9*y))
			a.Flags, a.MaxSpeed, a.GoalRadius = avoid.AgentSeeks, c.speed, c.reach
			g.agents = append(g.agents, a)
		})
		g.play(30, g.keepApart)
		inReach := 0
		for _, m := range g.motions[1:] {
			if distance := length(m.Position); distance < max(c.radius, c.reach)+0.6 && distance > c.reach-1.5 {
				inReach++
			}
			if m.Flags != avoid.MotionSettled || length(m.Velocity) > 0.05 {
				t.Errorf("%+v: one ends with %+v", c, m)
			}
		}
		if inReach < 6 {
			t.Errorf("%+v: %d of 9 are in reach", c, inReach)
		}
	}
}

func TestASeekerWalksAtItsPreferredSpeed(t *testing.T) {
	g := newGame(t, person(1, 0, 0))
	g.agents[0].Flags, g.agents[0].Goal, g.agents[0].PreferredSpeed = avoid.AgentSeeks, mgl32.Vec3{50}, 0.7
	if g.play(2); mgl32.Abs(g.fastest()-0.7) > 1e-4 || g.motions[0].Flags != 0 {
		t.Errorf("its motion is %+v", g.motions[0])
	}
}
