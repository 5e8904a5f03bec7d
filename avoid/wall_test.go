package avoid_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
)

// farthest plays a game, and returns the largest x that the first agent reached.
func (g *game) farthest(seconds float32) float32 {
	x := g.agents[0].Position.X()
	g.play(seconds, func() { x = max(x, g.agents[0].Position.X()) })
	return x
}

func TestAWallStopsAnySpeedAtAnyRateInBothWindings(t *testing.T) {
	for _, end := range []float32{-5000, 5000} {
		for _, speed := range []float32{1.5, 60} {
			for _, dt := range []float32{0.02, 0.2, 2} {
				g := newGame(t, walker(1, -4, 0, speed, 0))
				g.dt, g.agents[0].MaxSpeed, g.agents[0].Velocity = dt, speed, mgl32.Vec3{speed}
				g.setWalls(wall(1, 0, -end, 0, end))
				if x := g.farthest(10); x > -0.297 || x < -0.5 {
					t.Errorf("at %g m/s and dt %g it came to x = %g, want -0.3", speed, dt, x)
				}
			}
		}
	}
}

func TestAWallThatStopsTheCenterLetsTheDiscOverhang(t *testing.T) {
	g := newGame(t, walker(1, -2, 0, 1.5, 0))
	border := wall(1, 0, -50, 0, 50)
	border.Flags = avoid.WallStopsCenter
	g.setWalls(border)
	if x := g.farthest(6); x >= 0 || x < -0.05 {
		t.Errorf("it came to x = %g, want just under 0", x)
	}
}

func TestANavmeshDoorNarrowerThanTheAgentIsPassable(t *testing.T) {
	g := newGame(t, person(1, -2, 0.3))
	g.goals[0] = mgl32.Vec3{2, -0.3}
	left, right := wall(1, 0, 0.05, 0, 9), wall(2, 0, -0.05, 0, -9)
	left.Flags, right.Flags = avoid.WallStopsCenter, avoid.WallStopsCenter
	g.setWalls(left, right)
	g.play(6)
	g.requireArrival()
}

func TestRoundingFarFromTheOriginCarriesNobodyThroughAWall(t *testing.T) {
	const far = 20_000
	for flags, least := range map[avoid.WallFlags]float64{0: 0.29, avoid.WallStopsCenter: 0} {
		g := newGame(t, walker(1, far, far+1, 1.3, -0.1))
		g.dt = 1.0 / 120
		slope := wall(1, far-400, far-300, far+400, far+300)
		slope.Flags = flags
		g.setWalls(slope)
		g.play(60, func() {
			at := g.agents[0].Position
			if side := 0.8*float64(at.Y()-far) - 0.6*float64(at.X()-far); side <= least {
				t.Fatalf("with flags %d its centre is %g from the wall", flags, side)
			}
		})
		if moved := g.agents[0].Position.X() - far; moved < 30 {
			t.Errorf("with flags %d it slid only %g along the wall", flags, moved)
		}
	}
}

func TestAWallBlocksOnlyItsFloorsAndLayers(t *testing.T) {
	for name, c := range map[string]struct {
		from, to, height float32
		layers           uint64
		blocks           bool
	}{
		"above":                 {3, 3, 2, 0, false},
		"below":                 {-3, -3, 2, 0, false},
		"on every floor":        {30, 30, 0, 0, true},
		"sloping down to it":    {6, 1, 1, 0, true},
		"rising to it":          {-6, -0.5, 1, 0, true},
		"on an ignored layer":   {0, 0, 2, 4, false},
		"on a second layer too": {0, 0, 2, 4 | 1<<50, true},
	} {
		g := newGame(t, walker(1, -1, 0, 1.5, 0))
		g.agents[0].IgnoredLayers = 4
		g.setWalls(avoid.Wall{From: mgl32.Vec3{0, -9, c.from}, To: mgl32.Vec3{0, 9, c.to}, Height: c.height, Layers: c.layers})
		if x := g.farthest(3); (x < 0) != c.blocks {
			t.Errorf("with a wall %s, it came to x = %g", name, x)
		}
	}
}

func TestWallsAreReplacedAndRemovedByID(t *testing.T) {
	g := newGame(t, walker(1, 0, 0, 1.5, 0))
	expect := func(wallAt float32) {
		t.Helper()
		if x := g.farthest(5); mgl32.Abs(wallAt-0.3-x) > 0.05 {
			t.Errorf("it came to x = %g, and the first wall is at %g", x, wallAt)
		}
	}
	g.setWalls(wall(7, 1, -9, 1, 9), wall(8, 4, -9, 4, 9), wall(9, 3, -9, 3, 9))
	expect(1)
	g.setWalls(wall(7, 2, -9, 2, 9))
	expect(2)
	g.crowd.RemoveWalls([]uint64{7, 7, 1234})
	expect(3)
	g.crowd.RemoveWalls([]uint64{9})
	expect(4)
}

func TestAnAgentSpawnedInAWallComesOut(t *testing.T) {
	for _, inside := range []avoid.Wall{wall(1, 0.1, -5, 0.1, 5), wall(1, 0, -5, 0, 5), wall(1, 0, 0, 0, 0)} {
		g := newGame(t, person(1, 0, 0))
		g.setWalls(inside)
		g.play(3)
		off := g.agents[0].Position.Sub(mgl32.Vec3{inside.From.X()})
		if length(off) < 0.297 || length(off) > 0.4 || g.fastest() != 0 {
			t.Errorf("from %+v its motion is %+v", inside, g.motions[0])
		}
	}
}

func TestACrowdStaysInsideARoomOfManyShortWalls(t *testing.T) {
	const pieces, radius = 600, 3
	for _, dt := range []float32{0.05, 0.2} {
		g := newGame(t)
		g.dt = dt
		corner := func(i int) (x, y float32) {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / pieces)
			return float32(radius * cos), float32(radius * sin)
		}
		for i := range pieces {
			x0, y0 := corner(i)
			x1, y1 := corner(i + 1)
			g.setWalls(wall(uint64(i), x0, y0, x1, y1))
		}
		for i := range 25 {
			g.agents = append(g.agents, walker(uint64(i), float32(i/5-2)*0.7, float32(i%5-2)*0.7, 1.5, 0))
		}
		var outermost float32
		g.play(10, g.keepApart, func() {
			for _, a := range g.agents {
				outermost = max(outermost, length(a.Position))
			}
		})
		if outermost > radius-0.297 || outermost < radius-0.35 {
			t.Errorf("at dt %g the outermost centre was %g from the middle", dt, outermost)
		}
	}
}

func TestAnAgentSqueezesBetweenAWallAndAnother(t *testing.T) {
	post := person(2, 0, 0.95)
	post.MaxSpeed = 0
	g := newGame(t, person(1, -3, 0.5), post)
	g.goals[0] = mgl32.Vec3{3, 0.5}
	g.setWalls(wall(1, -9, 0, 9, 0), wall(2, -9, 1.3, 9, 1.3))
	g.play(10, g.keepApart)
	g.requireArrival()
}

// The walls lie on a lattice, so that many are equally near, and more are in reach than are kept.
func TestAStepDoesNotDependOnTheHistoryOfTheWalls(t *testing.T) {
	random, g := rand.New(rand.NewPCG(7, 7)), newGame(t)
	place := func() float32 { return float32(random.IntN(25)-12) / 4 }
	post := func() avoid.Wall {
		x, y := place(), place()
		return avoid.Wall{ID: random.Uint64N(900), From: mgl32.Vec3{x, y}, To: mgl32.Vec3{x + 0.25, y}, Flags: avoid.WallStopsCenter}
	}
	for range 900 {
		g.setWalls(post())
	}
	for range 150 {
		g.agents = g.agents[:0]
		for id := range uint64(12) {
			g.agents = append(g.agents, walker(id, place()+0.125, place()+0.125, place(), place()))
		}
		for range []int{0, 1, 1, 3, 40}[random.IntN(5)] {
			g.setWalls(post(), post())
			g.crowd.RemoveWalls([]uint64{random.Uint64N(900)})
		}
		fresh := newGame(t, g.agents...)
		fresh.load(g.crowd.Save(nil))
		g.step()
		if fresh.step(); !slices.Equal(g.motions, fresh.motions) {
			t.Fatal("a crowd that got the same walls at once moves differently")
		}
	}
}
