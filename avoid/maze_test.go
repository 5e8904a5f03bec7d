package avoid_test

// Searches are held to brute force, on random mazes that are cut up in every awkward way.

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/avoid"
)

const mazeSide, mazeCell = 14, 2.5

// maze is a square of cells, turned and moved away from the origin. A cell of no cost is a wall.
type maze struct {
	costs   [mazeSide][mazeSide]float64
	turn    mgl64.Mat2
	origin  mgl64.Vec2
	regions []avoid.Region
	random  *rand.Rand
}

func newMaze(seed uint64, costs ...float64) *maze {
	m := &maze{random: rand.New(rand.NewPCG(seed, 18))}
	m.turn, m.origin = mgl64.Rotate2D(float64(seed%4)*m.random.Float64()), at(300*float64(seed%3), -100)
	regions := map[[3]float64]int{}
	for i := range mazeSide * mazeSide {
		x, y := i%mazeSide, i/mazeSide
		if m.random.IntN(100) < 10+int(seed%4)*7 {
			continue
		}
		m.costs[x][y] = costs[rand.New(rand.NewPCG(seed, uint64(x/2*100+y/3))).IntN(len(costs))]
		key := [3]float64{float64(x / 5), float64(y / 5), m.costs[x][y]}
		if _, has := regions[key]; !has {
			regions[key], m.regions = len(m.regions), append(m.regions, avoid.Region{ID: uint64(len(m.regions)), Cost: float32(m.costs[x][y])})
		}
		m.pave(&m.regions[regions[key]], at(float64(x), float64(y)))
	}
	return m
}

// pave cuts a cell into 1, 4 or 9 squares, so that its sides have T-junctions, and now and then repeats a triangle or adds one of no area.
func (m *maze) pave(r *avoid.Region, cell mgl64.Vec2) {
	cuts := []int{1, 1, 1, 2, 3}[m.random.IntN(5)]
	for i := range cuts * cuts {
		var corners []mgl32.Vec3
		for _, c := range [...][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
			corners = append(corners, m.place(cell.Add(at(float64(i%cuts+c[0])/float64(cuts), float64(i/cuts+c[1])/float64(cuts)))))
		}
		if m.random.IntN(2) == 0 {
			slices.Reverse(corners)
		}
		r.Positions = append(r.Positions, corners[0], corners[1], corners[2], corners[0], corners[2], corners[3])
		if extra := m.random.IntN(20); extra < 3 {
			r.Positions = append(r.Positions, corners[2], corners[1], corners[extra])
		}
	}
}

func (m *maze) place(p mgl64.Vec2) mgl32.Vec3 {
	q := m.turn.Mul2x1(p.Mul(mazeCell)).Add(m.origin)
	return mgl32.Vec3{float32(q[0]), float32(q[1]), float32(0.2 * p[0])}
}

func (m *maze) local(p mgl32.Vec3) mgl64.Vec2 {
	return m.turn.Transpose().Mul2x1(at(float64(p[0]), float64(p[1])).Sub(m.origin)).Mul(1 / mazeCell)
}

func (m *maze) cost(p mgl64.Vec2) float64 {
	if min(p[0], p[1]) < 0 || max(p[0], p[1]) >= mazeSide {
		return 0
	}
	return m.costs[int(p[0])][int(p[1])]
}

// costNear is the least cost within a hair of a point, or 0 inside a wall.
func (m *maze) costNear(p mgl64.Vec2, hair float64) (least float64) {
	for _, d := range [...]mgl64.Vec2{{hair, hair}, {hair, -hair}, {-hair, hair}, {-hair, -hair}} {
		if cost := m.cost(p.Add(d)); cost > 0 && (least == 0 || cost < least) {
			least = cost
		}
	}
	return least
}

func (m *maze) anywhere() mgl64.Vec2 {
	for {
		if p := at(m.random.Float64(), m.random.Float64()).Mul(mazeSide); m.cost(p) > 0 {
			return p
		}
	}
}

func (m *maze) game(t *testing.T, agents ...avoid.Agent) *game {
	g := newGame(t, agents...)
	g.setRegions(m.regions...)
	return g
}

// isClear takes the walls to be a hair larger, so that nothing slips between two that touch.
func (m *maze) isClear(a, b mgl64.Vec2) bool {
	for i := range mazeSide * mazeSide {
		cell, enter, leave := [2]int{i % mazeSide, i / mazeSide}, 0.0, 1.0
		if m.costs[cell[0]][cell[1]] > 0 {
			continue
		}
		for axis, low := range cell {
			s, e := (float64(low)-1e-6-a[axis])/(b[axis]-a[axis]), (float64(low)+1+1e-6-a[axis])/(b[axis]-a[axis])
			enter, leave = max(enter, min(s, e)), min(leave, max(s, e))
		}
		if enter < leave {
			return false
		}
	}
	return true
}

// cheapest is Dijkstra's search from the first point to the second, over them all.
func cheapest(points []mgl64.Vec2, cost func(a, b mgl64.Vec2) float64) float64 {
	best, done := slices.Repeat([]float64{math.Inf(1)}, len(points)), make([]bool, len(points))
	best[0] = 0
	for next := 0; next != 1 && !math.IsInf(best[next], 1); {
		from := next
		done[from], next = true, 1
		for i := range points {
			if !done[i] {
				if best[i] = min(best[i], best[from]+cost(points[from], points[i])); best[i] < best[next] {
					next = i
				}
			}
		}
	}
	return mazeCell * best[1]
}

// shortest goes by the walls' corners.
func (m *maze) shortest(from, to mgl64.Vec2) float64 {
	points := []mgl64.Vec2{from, to}
	for i := range 4 * mazeSide * mazeSide {
		middle, out := at(float64(i/4%mazeSide)+0.5, float64(i/4/mazeSide)+0.5), at(float64(i%2)-0.5, float64(i%4/2)-0.5).Mul(1.0001)
		if m.cost(middle) == 0 && m.cost(middle.Add(out)) > 0 && m.cost(middle.Add(at(out[0], 0))) > 0 && m.cost(middle.Add(at(0, out[1]))) > 0 {
			points = append(points, middle.Add(out))
		}
	}
	return cheapest(points, func(a, b mgl64.Vec2) float64 {
		if !m.isClear(a, b) {
			return math.Inf(1)
		}
		return b.Sub(a).Len()
	})
}

// cheapestByPosts goes by posts along each cell's sides, so it is a little above the truth.
func (m *maze) cheapestByPosts(from, to mgl64.Vec2) float64 {
	points := []mgl64.Vec2{from, to}
	for i := range mazeSide * mazeSide {
		for _, share := range []float64{0.01, 0.25, 0.5, 0.75, 0.99} {
			points = append(points, at(float64(i%mazeSide)+share, float64(i/mazeSide)), at(float64(i%mazeSide), float64(i/mazeSide)+share))
		}
	}
	return cheapest(points, func(a, b mgl64.Vec2) float64 {
		middle := a.Add(b).Mul(0.5)
		if math.Ceil(max(a[0], b[0]))-math.Floor(min(a[0], b[0])) > 1 || math.Ceil(max(a[1], b[1]))-math.Floor(min(a[1], b[1])) > 1 || m.costNear(middle, 1e-9) == 0 {
			return math.Inf(1)
		}
		return m.costNear(middle, 1e-9) * b.Sub(a).Len()
	})
}

// costOf fails a path that goes through a wall.
func (m *maze) costOf(t *testing.T, path avoid.Path) (sum float64) {
	const samples = 400
	for i, c := range path.Corners[1:] {
		a, b := m.local(path.Corners[i].Position), m.local(c.Position)
		for k := range samples {
			cost := m.costNear(a.Add(b.Sub(a).Mul((float64(k)+0.5)/samples)), 1e-3)
			if sum += cost * mazeCell * b.Sub(a).Len() / samples; cost == 0 {
				t.Fatalf("from %v to %v it goes through a wall", a, b)
			}
		}
	}
	return sum
}

func mazeCount(usual uint64) uint64 {
	if isLong() {
		return 8 * usual
	}
	return usual
}

// ratios are of what was found to what brute force finds.
type ratios []float64

func (r ratios) require(t *testing.T, least, mostMean, most float64) {
	t.Helper()
	var mean float64
	for _, ratio := range r {
		mean += ratio / float64(len(r))
	}
	if t.Logf("of %d: mean %.4f, from %.4f to %.4f", len(r), mean, slices.Min(r), slices.Max(r)); slices.Min(r) < least || mean > mostMean || slices.Max(r) > most {
		t.Errorf("want a mean of at most %g, from %g to %g", mostMean, least, most)
	}
}

func TestPathsAreAsShortAsBruteForceFinds(t *testing.T) {
	var all ratios
	for seed := range mazeCount(12) {
		m := newMaze(seed, 1)
		g := m.game(t)
		for range 8 {
			from, to := m.anywhere(), m.anywhere()
			path, right := g.findPath(m.place(from), m.place(to)), m.shortest(from, to)
			length, there := m.costOf(t, path), m.local(path.Corners[len(path.Corners)-1].Position).Sub(to).Len() < 1e-3
			if there == math.IsInf(right, 1) || there && path.Partial || math.Abs(length-float64(path.Length)) > 0.01 {
				t.Fatalf("in maze %d, the way from %v to %v is %.2f long, and it found %+v", seed, from, to, right, path)
			}
			if there {
				all = append(all, length/right)
			}
		}
	}
	all.require(t, 0.999, 1.001, 1.03)
}

func TestPathsOverRoadsAndSwampsAreAboutAsCheapAsBruteForceFinds(t *testing.T) {
	var all ratios
	for seed := range mazeCount(6) {
		m := newMaze(seed, 1, 1, 0.4, 1.5, 4)
		g := m.game(t)
		for range 5 {
			from, to := m.anywhere(), m.anywhere()
			if right := m.cheapestByPosts(from, to); !math.IsInf(right, 1) {
				all = append(all, m.costOf(t, g.findPath(m.place(from), m.place(to)))/right)
			}
		}
	}
	all.require(t, 0.75, 1.005, 1.1) // On a short trip, the posts are coarse.
}

func (m *maze) army(count int, goal func() mgl64.Vec2) (agents []avoid.Agent) {
	for len(agents) < count {
		a := traveller(uint64(len(agents)), m.place(m.anywhere()), m.place(goal()))
		if !slices.ContainsFunc(agents, func(b avoid.Agent) bool { return length(a.Position.Sub(b.Position)) < 0.7 }) {
			agents = append(agents, a)
		}
	}
	return agents
}

func TestManyWithOneGoalShareASearchAndStillTakeShortWays(t *testing.T) {
	var all ratios
	for seed := range mazeCount(4) {
		m := newMaze(seed, 1)
		goal := m.anywhere()
		g := m.game(t, m.army(24, func() mgl64.Vec2 { return goal })...)
		g.dt = 1e-4
		g.step()
		for _, a := range g.agents {
			if right := m.shortest(m.local(a.Position), goal); !math.IsInf(right, 1) {
				all = append(all, m.costOf(t, g.pathOf(a.ID))/right)
			}
		}
	}
	all.require(t, 0.999, 1.005, 1.1)
}

func TestACrowdInAMazeArrivesAndKeepsToTheGround(t *testing.T) {
	for seed := range mazeCount(6) {
		m := newMaze(seed, []float64{1, 1, 0.5, 3}[:1+seed%2*3]...)
		g := m.game(t, m.army(40, m.anywhere)...)
		g.dt = []float32{0.05, 0.2, 1.0 / 60}[seed%3]
		g.play(70, g.keepApart, func() {
			for _, a := range g.agents {
				if p := m.local(a.Position); m.costNear(p, 0.01/mazeCell) == 0 || math.Abs(float64(a.Position[2])-0.2*p[0]) > 0.01 {
					t.Fatalf("in maze %d, agent %d is at %v and %g m up", seed, a.ID, p, a.Position[2])
				}
			}
		})
		for i, a := range g.agents {
			reachable := !g.findPath(a.Position, a.Goal).Partial
			if reachable && (g.motions[i].Flags != avoid.MotionSettled || a.Goal.Sub(a.Position).Len() > 1.5) {
				t.Errorf("in maze %d, agent %d ends %.1f m from its goal with %+v", seed, a.ID, a.Goal.Sub(a.Position).Len(), g.motions[i])
			}
		}
	}
}

func TestNavigationGoesOnAlikeHoweverTheCrowdCameToBe(t *testing.T) {
	m := newMaze(5, 1, 1, 2)
	meeting := m.anywhere()
	start := m.army(300, func() mgl64.Vec2 { return []mgl64.Vec2{meeting, m.anywhere()}[m.random.IntN(2)] })
	links := []avoid.Link{{ID: 3, From: m.place(m.anywhere()), To: m.place(meeting), Cost: 0.3, Flags: avoid.LinkOneWay}, {ID: 1, From: start[0].Position, To: start[1].Goal}}
	first := m.game(t, start...)
	first.setLinks(links...)
	first.play(2)
	first.crowd.RemoveRegions([]uint64{4}) // Searches will be waiting, and this change too.
	first.step()
	first.setRegions(m.regions[4])
	whole, agentsOnly, from := first.crowd.Save(nil), first.crowd.SaveAgents(nil), slices.Clone(first.agents)
	play := func(g *game, asks bool) (all []avoid.Motion) {
		for step := range 60 {
			if step == 20 {
				g.crowd.RemoveRegions([]uint64{7})
			}
			if asks {
				g.findPath(m.place(m.anywhere()), m.place(meeting))
			}
			g.step()
			all = append(all, slices.SortedFunc(slices.Values(g.motions), func(a, b avoid.Motion) int { return int(a.ID) - int(b.ID) })...)
		}
		return all
	}
	want := play(first, false)

	loaded, rebuilt := newGameWith(t, avoid.Options{Threads: 1}, from...), newGame(t, from...)
	loaded.load(whole)
	slices.Reverse(loaded.agents)
	rebuilt.setRegions(newMaze(6, 1).regions[:3]...)
	rebuilt.setLinks(links[1], links[0])
	for _, region := range slices.Backward(m.regions) {
		rebuilt.setRegions(region)
		rebuilt.step()
	}
	rebuilt.load(agentsOnly)
	first.load(agentsOnly)
	first.setRegions(m.regions[7])
	first.agents, rebuilt.agents = slices.Clone(from), slices.Clone(from)
	for name, g := range map[string]*game{"a new crowd": loaded, "one with another history": rebuilt, "one that is rolled back": first} {
		if !bytes.Equal(g.crowd.Save(nil), whole) || !slices.Equal(play(g, g == rebuilt), want) {
			t.Errorf("%s saves or plays differently", name)
		}
	}
}
