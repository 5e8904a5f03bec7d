package avoid_test

// Each trial is played by people, and by units of other sizes and speeds, in both mirror images.

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"seeway/tools/scenario"
)

// kind stretches a scenario's lengths and speeds, and its accelerations to match.
type kind struct{ size, speed float64 }

var kinds = []kind{{1, 1}, {0.25, 0.4}, {5, 1.5}, {2, 5}}

// trial is a played scenario, in the units that it had before it was stretched.
type trial struct {
	scenario.Figures
	kind
	swerve float64 // The farthest that anyone got from its line along x.
	walked float64 // By all together.
}

func (k kind) play(t *testing.T, name string, mirror float64, rate float64) (result trial) {
	t.Helper()
	s, err := scenario.Builtin(name, 1, 0)
	if err != nil {
		t.Fatal(err)
	}
	stretch := func(p *mgl64.Vec2) { *p = mgl64.Vec2{p[0], mirror * p[1]}.Mul(k.size) }
	for i := range s.Walls {
		stretch(&s.Walls[i].From)
		stretch(&s.Walls[i].To)
	}
	for i := range s.Agents {
		a := &s.Agents[i]
		stretch(&a.Position)
		for w := range a.Waypoints {
			stretch(&a.Waypoints[w])
		}
		a.Radius, a.ArrivalRadius = a.Radius*k.size, a.ArrivalRadius*k.size
		a.MaxSpeed, a.MaxAcceleration = a.MaxSpeed*k.speed, a.MaxAcceleration*k.speed*k.speed/k.size
	}
	s.TimeLimit = 150 * max(k.size/k.speed, 1)
	result.Figures, err = s.Play(scenario.Options{Rate: rate, Threads: 1, OnStep: func(_ float64, crowd []scenario.State) {
		for _, a := range crowd {
			result.swerve = max(result.swerve, math.Abs(a.Position[1]-a.Agent.Position[1])/k.size)
			result.walked += a.Velocity.Len() / rate / k.size
		}
	}})
	if f := result.Figures; err != nil || !f.Arrived || f.Overlap > 0.05 || f.Wall > 0.01 || f.TooFast > 0 {
		t.Errorf("%+v, %v", f, err)
	}
	result.kind, result.Seconds = k, result.Seconds*k.speed/k.size
	return result
}

func forEveryKind(t *testing.T, name string, check func(t *testing.T, plain, mirrored trial)) {
	rates := []float64{20}
	if isLong() {
		rates = append(rates, 60, 10)
	}
	for _, k := range kinds {
		for _, rate := range rates {
			t.Run(fmt.Sprintf("%s %+v at %g Hz", name, k, rate), func(t *testing.T) {
				check(t, k.play(t, name, 1, rate), k.play(t, name, -1, rate))
			})
		}
	}
}

func bothWithin(t *testing.T, what string, a, b, most float64) {
	t.Helper()
	if t.Logf("%s: %.2f and %.2f", what, a, b); !(max(a, b) <= most) {
		t.Errorf("%s: %.2f and %.2f, want at most %g", what, a, b, most)
	}
}

func TestAMarchingBlockKeepsItsShape(t *testing.T) {
	forEveryKind(t, "march", func(t *testing.T, a, b trial) { bothWithin(t, "the swerve", a.swerve, b.swerve, 0.3) })
}

func TestACrowdTurnsAsFastToTheLeftAsToTheRight(t *testing.T) {
	forEveryKind(t, "turn", func(t *testing.T, a, b trial) {
		bothWithin(t, "the seconds", a.Seconds, b.Seconds, min(45, 1.3*min(a.Seconds, b.Seconds)))
	})
}

func TestAQueueDoesNotChurn(t *testing.T) {
	const straight = 48 * (4.9 + 7) // From their mean start to the gate, and on to where they leave.
	forEveryKind(t, "queue", func(t *testing.T, a, b trial) {
		bothWithin(t, "the way over the straight one", a.walked/straight, b.walked/straight, 1.5)
	})
}

func TestThoseWhoMeetInAPassageTakeTurns(t *testing.T) {
	for name, most := range map[string]float64{"duel": 45, "passage": 100} {
		forEveryKind(t, name, func(t *testing.T, a, b trial) { bothWithin(t, "the seconds", a.Seconds, b.Seconds, most) })
	}
}

func TestInfantryMakesWayForATank(t *testing.T) {
	forEveryKind(t, "tank", func(t *testing.T, a, b trial) {
		most := 1.85
		if a.size < 1 { // How early a body is noticed goes by its width in metres.
			most = 2.8
		}
		bothWithin(t, "the time over that alone", a.Time, b.Time, most)
	})
}

// These arrive only by coming to rest near their goals.
func TestAColumnGathersRoundItsGoalAndABlockTurnsAbout(t *testing.T) {
	for _, name := range []string{"column", "about-face"} {
		forEveryKind(t, name, func(t *testing.T, a, b trial) { bothWithin(t, "the seconds", a.Seconds, b.Seconds, 120) })
	}
}

// The speeds are those of people in experiments at Jülich, with 1, 2 and 3 to the square metre.
func TestWithATimeGapADenseCrowdSlowsAsPeopleDo(t *testing.T) {
	for i, want := range []float64{1.20, 0.64, 0.30} {
		if got, err := scenario.SpeedInRing(float64(i+1), 0.4); err != nil || math.Abs(got-want) > 0.2 {
			t.Errorf("at a density of %d they walk at %.2f m/s, want %.2f (%v)", i+1, got, want, err)
		}
	}
}
