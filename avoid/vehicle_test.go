package avoid_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
)

func driven(id uint64, radius float32, position, velocity mgl32.Vec3) avoid.Agent {
	return avoid.Agent{ID: id, Flags: avoid.AgentDriven, Radius: radius, Position: position, Velocity: velocity}
}

func TestAWalkerWhoSeesACarComingIsNotRunOver(t *testing.T) {
	for _, car := range []struct{ radius, speed float32 }{{1.2, 5}, {2, 10}, {1, 25}, {3, 3}} {
		for _, side := range []float32{1, -1} {
			for _, walk := range [][2]mgl32.Vec3{{{}, {60, 0}}, {{0, -7 * side}, {0, 10 * side}}} {
				g := newGame(t, person(1, walk[0].X(), walk[0].Y()), driven(2, car.radius, mgl32.Vec3{5 * car.speed, 0.05 * side}, mgl32.Vec3{-car.speed}))
				g.goals[0] = walk[1]
				g.play(10, g.keepApart)
			}
		}
	}
}

func TestAWalkerIsNotCarriedAlongASlowWagon(t *testing.T) {
	for _, wagon := range []struct{ radius, speed float32 }{{3, 1.2}, {2, -0.6}, {4, -1.5}, {1.5, 1}} {
		for phase := float32(-1.2); phase <= 1.2; phase += 0.2 {
			g := newGame(t, person(1, -10, 0), driven(2, wagon.radius, mgl32.Vec3{0, phase*wagon.radius - wagon.speed*10/1.5}, mgl32.Vec3{0, wagon.speed}))
			g.goals[0] = mgl32.Vec3{10}
			// That is the time of waiting until it has passed, with a margin.
			g.play(20/1.5+2*(wagon.radius+0.3)/mgl32.Abs(wagon.speed)+3, g.keepApart, func() {
				if aside := mgl32.Abs(g.agents[0].Position.Y()); aside > 2.5*wagon.radius {
					t.Fatalf("%+v at phase %g takes it %g m aside", wagon, phase, aside)
				}
			})
			g.requireArrival()
		}
	}
}

func TestCompanionsInANarrowPassageWalkOutAheadOfThePlayer(t *testing.T) {
	for _, c := range []struct {
		count        int
		width, speed float32
	}{{2, 1.2, 1.5}, {1, 1, 5}, {6, 1.15, 1.2}} {
		g := newGame(t, driven(99, 0.3, mgl32.Vec3{-14}, mgl32.Vec3{c.speed}))
		g.setWalls(wall(1, -8, c.width/2, 8, c.width/2), wall(2, -8, -c.width/2, 8, -c.width/2))
		for i := range c.count {
			g.agents = append(g.agents, person(uint64(i), float32(i), 0.01))
			g.agents[i+1].MaxSpeed = 1.5 * c.speed
		}
		g.play(34/c.speed, g.keepApart)
	}
}

func lorry(id uint64, x, y, radius, speed, acceleration float32) avoid.Agent {
	return avoid.Agent{ID: id, Position: mgl32.Vec3{x, y}, Radius: radius, MaxSpeed: speed, MaxAcceleration: acceleration}
}

var lorries = []struct{ radius, speed, acceleration float32 }{{2, 10, 2}, {3, 15, 3}, {1.5, 20, 5}, {4, 8, 0.7}}

func TestLorriesThatMeetSwerveInTimeWithinWhatTheyCanDo(t *testing.T) {
	for _, c := range lorries {
		g := newGame(t, lorry(1, -100, 0.05, c.radius, c.speed, c.acceleration), lorry(2, 100, -0.05, c.radius, c.speed, c.acceleration))
		g.goals[0], g.goals[1] = mgl32.Vec3{900}, mgl32.Vec3{-900}
		var before mgl32.Vec3
		g.play(30, g.keepApart, func() {
			if change := length(g.agents[0].Velocity.Sub(before)) / g.dt; change > 1.01*c.acceleration {
				t.Fatalf("%+v brakes at %g m/s²", c, change)
			}
			before = g.agents[0].Velocity
		})
		if x := g.agents[0].Position.X(); x < 50 {
			t.Errorf("%+v got only to x = %g", c, x)
		}
	}
}

func TestALorryAtSpeedDoesNotCircleAGoalBesideIt(t *testing.T) {
	for _, c := range lorries {
		for _, aside := range []float32{10, -4, 30} {
			g := newGame(t, lorry(1, 0, 0, 1, c.speed, c.acceleration))
			g.agents[0].Velocity, g.goals[0] = mgl32.Vec3{c.speed}, mgl32.Vec3{0, aside}
			// It has half as long again as it takes to brake to a halt, and then to drive straight there.
			back := math.Hypot(float64(c.speed*c.speed/(2*c.acceleration)), float64(aside))
			g.play(1.5 * (c.speed/c.acceleration + 2*float32(math.Sqrt(back/float64(c.acceleration)))))
			if g.requireArrival(); g.fastest() > 0.2 {
				t.Errorf("%+v still drives at %g m/s", c, g.fastest())
			}
		}
	}
}
