package avoid_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
)

// game moves a crowd as a host would, in metres with Z up.
type game struct {
	testing.TB
	crowd   *avoid.Crowd
	dt      float32
	agents  []avoid.Agent
	motions []avoid.Motion
	goals   map[int]mgl32.Vec3 // By row. The other agents keep their preferred velocities.
}

func person(id uint64, x, y float32) avoid.Agent {
	return avoid.Agent{ID: id, Position: mgl32.Vec3{x, y}, Radius: 0.3, Height: 1.8, MaxSpeed: 1.5}
}

func walker(id uint64, x, y, vx, vy float32) avoid.Agent {
	a := person(id, x, y)
	a.PreferredVelocity = mgl32.Vec3{vx, vy}
	return a
}

func wall(id uint64, x0, y0, x1, y1 float32) avoid.Wall {
	return avoid.Wall{ID: id, From: mgl32.Vec3{x0, y0}, To: mgl32.Vec3{x1, y1}}
}

func newGame(t testing.TB, agents ...avoid.Agent) *game {
	return newGameWith(t, avoid.Options{}, agents...)
}

func newGameWith(t testing.TB, options avoid.Options, agents ...avoid.Agent) *game {
	t.Helper()
	options.Axes = avoid.ZUpRightHanded
	crowd, err := avoid.NewCrowd(options)
	if err != nil {
		t.Fatal(err)
	}
	return &game{TB: t, crowd: crowd, dt: 0.05, agents: slices.Clone(agents), goals: map[int]mgl32.Vec3{}}
}

func (g *game) setWalls(walls ...avoid.Wall) {
	g.Helper()
	if err := g.crowd.SetWalls(walls); err != nil {
		g.Fatal(err)
	}
}

func (g *game) step() {
	for row, goal := range g.goals {
		a := &g.agents[row]
		ahead := goal.Sub(a.Position)
		a.GoalDistance = length(ahead)
		a.PreferredVelocity = ahead.Mul(min(a.MaxSpeed, 2*a.GoalDistance) / max(a.GoalDistance, 1e-9))
	}
	g.motions = slices.Grow(g.motions[:0], len(g.agents))[:len(g.agents)]
	if err := g.crowd.Step(g.dt, g.agents, g.motions); err != nil {
		g.Fatal(err)
	}
	for i := range g.motions {
		g.agents[i].Position, g.agents[i].Velocity = g.motions[i].Position, g.motions[i].Velocity
	}
}

// play steps for some seconds, and calls each watcher after every step.
func (g *game) play(seconds float32, watchers ...func()) {
	for range int(math.Round(float64(seconds / g.dt))) {
		g.step()
		for _, watch := range watchers {
			watch()
		}
	}
}

// overlap returns the deepest overlap of any two agents, over their summed radii.
func (g *game) overlap() (worst float32) {
	for i, a := range g.agents {
		for _, b := range g.agents[:i] {
			worst = max(worst, 1-length(a.Position.Sub(b.Position))/(a.Radius+b.Radius))
		}
	}
	return worst
}

// keepApart is a watcher.
func (g *game) keepApart() {
	g.Helper()
	if overlap := g.overlap(); overlap > 0.05 {
		g.Fatalf("two agents overlap by %.0f%%", 100*overlap)
	}
}

func (g *game) fastest() (speed float32) {
	for _, a := range g.agents {
		speed = max(speed, length(a.Velocity))
	}
	return speed
}

func (g *game) requireArrival() {
	g.Helper()
	for row, goal := range g.goals {
		if a := g.agents[row]; length(goal.Sub(a.Position)) > a.Radius {
			g.Errorf("agent %d is at %v, and its goal is %v", a.ID, a.Position, goal)
		}
	}
}

// length is along the ground. Its products are exact, so fusing them changes no bit.
func length(v mgl32.Vec3) float32 {
	x, y := float64(v[0]), float64(v[1])
	return float32(math.Sqrt(x*x + y*y))
}
