package avoid_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/tools/scenario"
)

// blocks is two blocks in exact ranks, each bound for its mirror image beyond the place where they meet.
type blocks struct {
	columns, rows           int
	spacing, speed, degrees float64
	walled                  bool
	mostTime                float64 // As scenario.Figures.Time.
}

func (c blocks) scenario() *scenario.Scenario {
	s := &scenario.Scenario{OnArrival: scenario.Leave, TimeLimit: 300}
	halfWidth, front := float64(c.rows)*c.spacing/2, 5.0
	if c.degrees != 180 {
		front += halfWidth
	}
	for _, degrees := range []float64{0, c.degrees} {
		turn := mgl64.Rotate2D(mgl64.DegToRad(degrees)).Mul2x1
		rank(c.columns, c.rows, func(x, y float64) {
			x, y = front+c.spacing*(x+float64(c.columns-1)/2), c.spacing*y
			s.Agents = append(s.Agents, scenario.Agent{
				Position: turn(at(-x, y)), Waypoints: []mgl64.Vec2{turn(at(x, y))},
				Radius: 0.3, ArrivalRadius: 0.3, MaxSpeed: c.speed, MaxAcceleration: 5 * c.speed,
			})
		})
	}
	if c.walled {
		s.Walls = []scenario.Wall{{From: at(-99, halfWidth), To: at(99, halfWidth)}, {From: at(-99, -halfWidth), To: at(99, -halfWidth)}}
	}
	return s
}

func passAt5Hz(t *testing.T, cases map[string]blocks) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			f, err := c.scenario().Play(scenario.Options{Rate: 5, Threads: 1})
			if err != nil || !f.Arrived || f.Time > c.mostTime || f.Overlap > 0.05 || f.Wall > 0.01 || f.TooFast+f.TooSharp > 0 {
				t.Errorf("want a time of at most %g: %+v, %v", c.mostTime, f, err)
			}
			t.Logf("time %.2f, all there after %.0f s", f.Time, f.Seconds)
		})
	}
}

func TestFlowsPassInLongSteps(t *testing.T) {
	passAt5Hz(t, map[string]blocks{
		"head-on":       {32, 20, 1.5, 2, 180, false, 2.1},
		"running":       {30, 20, 1.5, 4, 180, false, 2.6},
		"close ranks":   {24, 20, 1.2, 1.5, 180, false, 2.5},
		"between walls": {30, 14, 1.5, 2, 180, true, 2.3},
	})
}

func TestLargeFlowsPassInLongSteps(t *testing.T) {
	skipUnlessLong(t)
	passAt5Hz(t, map[string]blocks{
		"head-on":       {40, 25, 1.5, 2, 180, false, 2.2},
		"running":       {40, 25, 1.5, 4, 180, false, 2.7},
		"close ranks":   {40, 25, 1, 2, 180, false, 3.1},
		"crossing":      {40, 25, 1, 3, 90, false, 2.6},
		"oblique":       {40, 25, 1.2, 3, 135, false, 2.05},
		"between walls": {40, 25, 1.5, 2, 180, true, 2.7},
	})
}

func TestABlockThatMeetsNobodyMarchesStraightInLongSteps(t *testing.T) {
	g := newGame(t)
	g.dt = 0.2
	rank(10, 10, func(x, y float64) {
		a := walker(uint64(len(g.agents)), float32(1.5*x), float32(1.5*y), 1.5, 0)
		a.MaxAcceleration = 1 // They all lag at first.
		g.agents = append(g.agents, a)
	})
	g.play(10)
	for _, a := range g.agents {
		if length(a.Velocity.Sub(mgl32.Vec3{1.5})) > 0.05 {
			t.Fatalf("agent %d walks at %v", a.ID, a.Velocity)
		}
	}
}
