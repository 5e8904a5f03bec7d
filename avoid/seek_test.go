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
			if !(at.Sub(way.Mul(along)).Len() < 0.01 && along < 10.01-c.reach) {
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
		&a.Radius, &a.Height, &a.MaxSpeed, &a.MaxAcceleration, &a.GoalDistance, &a.GoalRadius, &a.Priority,
	}
	for _, flags := range []avoid.AgentFlags{0, avoid.AgentSeeks} {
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
