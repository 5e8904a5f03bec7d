package avoid_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
)

// ring is a closed polygon round a centre, with its inside on the left.
func ring(sides int, radius float32, center mgl32.Vec3) (walls []avoid.Wall) {
	corner := func(i int) mgl32.Vec3 {
		return center.Add(mgl32.Rotate3DZ(2 * math.Pi * float32(i%sides) / float32(sides)).Mul3x1(mgl32.Vec3{radius}))
	}
	for i := range sides {
		walls = append(walls, avoid.Wall{ID: uint64(i), From: corner(i), To: corner(i + 1)})
	}
	return walls
}

func TestARoundObstacleThatThePathDoesNotKnowOfIsWalkedRound(t *testing.T) {
	for _, c := range []struct {
		sides  int
		radius float32
	}{{32, 2}, {12, 1}, {48, 3}, {17, 2.5}, {7, 0.5}} {
		for _, aside := range []float32{-0.3, 0, 0.1} {
			g := newGame(t, person(1, -8, aside))
			g.goals[0] = mgl32.Vec3{8, aside}
			g.setWalls(ring(c.sides, c.radius, mgl32.Vec3{})...)
			g.play(15)
			g.requireArrival()
		}
	}
}

func TestAMovingPenTakesItsAnimalsAlong(t *testing.T) {
	for _, velocity := range []mgl32.Vec3{{1}, {0, -0.4}, {-0.8, 0.9}} {
		g := newGame(t)
		rank(4, 4, func(x, y float64) {
			g.agents = append(g.agents, lorry(uint64(len(g.agents)), float32(x), float32(y), 0.3, 3, 0))
		})
		var center mgl32.Vec3
		g.play(20, g.keepApart, func() {
			center = center.Add(velocity.Mul(g.dt))
			pen := ring(4, 4.5, center)
			for i := range pen {
				pen[i].Velocity = velocity
			}
			g.setWalls(pen...)
		})
		for _, a := range g.agents {
			if off := a.Position.Sub(center); mgl32.Abs(off.X())+mgl32.Abs(off.Y()) > 4.5 {
				t.Errorf("at %v, one is left %v from the middle", velocity, off)
			}
		}
	}
}

func TestAOneWayWallLetsAnAgentInAndNotOut(t *testing.T) {
	for _, flags := range []avoid.WallFlags{avoid.WallOneWay, avoid.WallOneWay | avoid.WallStopsCenter} {
		for _, dt := range []float32{0.02, 0.2} {
			g, fold := newGame(t, walker(1, -6, 0.3, 1.5, 0)), ring(4, 3, mgl32.Vec3{})
			for i := range fold {
				fold[i].Flags = flags
			}
			g.dt = dt
			g.setWalls(fold...)
			if g.play(20); g.agents[0].Position.X() < 2 || g.agents[0].Position.X() > 3 {
				t.Errorf("with flags %d at dt %g, it ends at %v", flags, dt, g.agents[0].Position)
			}
		}
	}
}

func TestSomeoneBehindAWallTakesNoNoticeOfARunnerInTheNextRoom(t *testing.T) {
	g := newGame(t, person(1, 0, -0.35), lorry(2, 0, 6, 0.3, 4, 0))
	g.setWalls(wall(1, -20, 0, 20, 0))
	g.goals[1] = mgl32.Vec3{0.1, -8}
	if g.play(5); g.agents[0].Position != (mgl32.Vec3{0, -0.35}) {
		t.Errorf("it moved to %v", g.agents[0].Position)
	}
}

func TestALongDiagonalWallStopsAnAgentAllAlongIt(t *testing.T) {
	g := newGame(t)
	g.setWalls(wall(1, -700, -700, 700, 700))
	for i := range 300 {
		at := float32(i)*4.6 - 690
		g.agents = append(g.agents, walker(uint64(i), at+1, at-1, -1, 1))
	}
	g.play(4)
	for _, a := range g.agents {
		if gap := (a.Position.X() - a.Position.Y()) / math.Sqrt2; gap < 0.295 || gap > 0.5 {
			t.Fatalf("one is %g from the wall, at %v", gap, a.Position)
		}
	}
}

func TestCrowdsOnTheFloorsOfATowerKeepApartAsOnOneFloor(t *testing.T) {
	const floors, each = 80, 60
	g := newGame(t)
	for i := range floors * each {
		side, spot := float32(i%2*2-1), i%each/2
		a := walker(uint64(i), side*(1+0.7*float32(spot%5)), 0.7*float32(spot/5)+0.01*float32(i%7), -1.5*side, 0)
		a.Position[2] = 3 * float32(i/each)
		g.agents = append(g.agents, a)
	}
	g.play(3, func() {
		for floor := range floors {
			(&game{TB: t, agents: g.agents[floor*each:][:each]}).keepApart()
		}
	})
}
