package scenario

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func moving(position, velocity, next mgl64.Vec2) State {
	agent := newAgent()
	return State{Agent: &agent, Position: position, Velocity: velocity, next: next, heading: velocity, UnderWay: true}
}

func judged(dt float64, walls []Wall, states ...State) Figures {
	j := judge{dt: dt, walls: walls}
	j.measure(states)
	return j.finish(false)
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestOverlapBetweenStepsIsFound(t *testing.T) {
	// They are 2 m apart before and after, and pass 0.3 m from each other half-way.
	f := judged(2, nil, moving(at(-1, 0), at(1, 0), at(1, 0)), moving(at(1, 0.3), at(-1, 0), at(-1, 0)))
	if !near(f.Overlap, 0.5) {
		t.Errorf("overlap is %g, want 0.5", f.Overlap)
	}
}

func TestWallDepthIsAShareOfTheRadius(t *testing.T) {
	walls := []Wall{{at(0, -1), at(0, 1)}}
	for _, c := range []struct{ speed, want float64 }{{0.6, 0}, {0.85, 0.5}, {1.5, 1}} {
		if f := judged(1, walls, moving(at(-1, 0), at(c.speed, 0), at(c.speed, 0))); !near(f.Wall, c.want) {
			t.Errorf("at %g m/s, wall is %g, want %g", c.speed, f.Wall, c.want)
		}
	}
}

func TestATurnAboutIsASharpReversal(t *testing.T) {
	f := judged(0.05, nil, moving(at(0, 0), at(1, 0), at(-2, 0)))
	if !near(f.Reversals, 20) || !near(f.Acceleration, 60) || f.TooFast != 1 || f.TooSharp != 1 {
		t.Errorf("got %+v", f)
	}
}

func TestHardBrakingIsExcusedOnlyNearAContact(t *testing.T) {
	braking := moving(at(0, 0), at(1.5, 0), at(0, 0))
	for distance, want := range map[float64]int{0.7: 0, 5: 1} {
		if f := judged(0.05, nil, braking, moving(at(distance, 0), at(0, 0), at(0, 0))); f.TooSharp != want {
			t.Errorf("%g m from another, too_sharp is %d, want %d", distance, f.TooSharp, want)
		}
	}
}
