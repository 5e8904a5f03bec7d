package avoid_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
)

func TestAWrongCallNamesItsCauseAndChangesNothing(t *testing.T) {
	nan := float32(math.NaN())
	step := func(dt float32, agents ...avoid.Agent) func(*game) error {
		return func(g *game) error { return g.crowd.Step(dt, agents, g.motions) }
	}
	walls := func(bad avoid.Wall) func(*game) error {
		return func(g *game) error { return g.crowd.SetWalls([]avoid.Wall{wall(1, 0, -9, 0, 9), bad}) }
	}
	for _, c := range []struct {
		call func(*game) error
		kind error
		text string
	}{
		{step(-1), avoid.ErrArgument, "dt is -1"},
		{step(nan), avoid.ErrArgument, "dt is NaN"},
		{step(1, person(5, 0, 0), person(5, 1, 1)), avoid.ErrArgument, "agents[1].id is 5, as is agents[0].id"},
		{step(1, avoid.Agent{}, avoid.Agent{ID: 1, Flags: 34}), avoid.ErrArgument, "agents[1].flags is 0x22"},
		{step(1, flows(3)...), avoid.ErrCapacity, "motions.capacity is 2"},
		{step(1, make([]avoid.Agent, avoid.MaxAgents+1)...), avoid.ErrLimit, "agents.count"},
		{walls(wall(2, nan, 0, 0, 0)), avoid.ErrArgument, "walls[1].from"},
		{walls(wall(2, 0, 0, 0, nan)), avoid.ErrArgument, "walls[1].to"},
		{walls(avoid.Wall{Height: -1}), avoid.ErrArgument, "walls[1].height is -1"},
		{walls(avoid.Wall{Flags: 8}), avoid.ErrArgument, "walls[1].flags is 0x8"},
		{func(g *game) error { return g.crowd.SetWalls(make([]avoid.Wall, avoid.MaxWalls+1)) }, avoid.ErrLimit, "walls.count"},
	} {
		g, undisturbed := meeting(t), meeting(t)
		g.play(1.5)
		undisturbed.play(1.5)
		if err := c.call(g); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.text) {
			t.Errorf("the error is %v, want %v with %q", err, c.kind, c.text)
		}
		if !slices.Equal(g.motions, undisturbed.motions) {
			t.Errorf("%s: the motions were written to", c.text)
		}
		g.play(1)
		undisturbed.play(1)
		if !slices.Equal(g.motions, undisturbed.motions) {
			t.Errorf("%s: the crowd was changed", c.text)
		}
	}
}

func TestWrongOptionsAreRefused(t *testing.T) {
	for field, options := range map[string]avoid.Options{
		"sampler": {Sampler: 2}, "threads": {Threads: -1}, "axes": {Axes: 4}, "units_per_meter": {UnitsPerMeter: -1},
	} {
		if _, err := avoid.NewCrowd(options); !errors.Is(err, avoid.ErrArgument) || !strings.Contains(err.Error(), field) {
			t.Errorf("for a wrong %s, the error is %v", field, err)
		}
	}
}

func TestRowsHaveTheSizesOfTheCStructs(t *testing.T) {
	got := []uintptr{unsafe.Sizeof(avoid.Wall{}), unsafe.Sizeof(avoid.Agent{}), unsafe.Sizeof(avoid.Motion{})}
	if want := []uintptr{64, 120, 40}; !slices.Equal(got, want) {
		t.Errorf("the sizes are %v, want %v", got, want)
	}
}

func TestAPauseKeepsEverything(t *testing.T) {
	g, unpaused := meeting(t), meeting(t)
	g.play(1.5)
	before := slices.Clone(g.motions)
	g.dt = 0
	g.step()
	for i, m := range g.motions {
		if m.Position != before[i].Position || m.Velocity != before[i].Velocity || m.Samples != 0 {
			t.Errorf("a pause turned %+v into %+v", before[i], m)
		}
	}
	g.dt = unpaused.dt
	g.play(1.5)
	unpaused.play(3)
	if !slices.Equal(g.motions, unpaused.motions) {
		t.Error("a pause changed what followed")
	}
}

// closestApproach is the least distance between two agents that move steadily for dt.
func closestApproach(offset, velocity mgl32.Vec3, dt float32) float32 {
	when := mgl32.Clamp(-offset.Dot(velocity)/max(velocity.Dot(velocity), 1e-20), 0, dt)
	return length(offset.Add(velocity.Mul(when)))
}

func TestMixedAgentsNeverMeetWithinAStepOfAnyLength(t *testing.T) {
	for _, dt := range []float32{0.01, 0.2, 2} {
		random, g := rand.New(rand.NewPCG(2, 2)), newGame(t, person(1000, 0, 0))
		g.dt, g.agents[0].Radius, g.goals[0] = dt, 3, mgl32.Vec3{20}
		for i := range 225 {
			a := person(uint64(i), float32(i/15-7), float32(i%15-7))
			if length(a.Position) > 3.5 {
				a.Radius, a.MaxSpeed, a.Priority = 0.05+0.4*random.Float32(), 0.5+8*random.Float32(), float32(random.IntN(3))
				g.goals[len(g.agents)], g.agents = a.Position.Mul(-1), append(g.agents, a)
			}
		}
		for range 150 {
			before := slices.Clone(g.agents)
			g.step()
			for i, a := range before {
				if speed := length(g.agents[i].Velocity); speed > 1.00001*a.MaxSpeed {
					t.Fatalf("at dt %g, one with max_speed %g moves at %g", dt, a.MaxSpeed, speed)
				}
				for j, b := range before[:i] {
					apart := closestApproach(a.Position.Sub(b.Position), g.agents[i].Velocity.Sub(g.agents[j].Velocity), dt)
					if apart < 0.95*(a.Radius+b.Radius) {
						t.Fatalf("at dt %g, agents of radius %g and %g come within %g", dt, a.Radius, b.Radius, apart)
					}
				}
			}
		}
	}
}

// frames map east, north and up to the host's coordinates.
var frames = map[avoid.Axes]mgl32.Mat3{
	avoid.YUpRightHanded: {1, 0, 0, 0, 0, -1, 0, 1, 0},
	avoid.YUpLeftHanded:  {1, 0, 0, 0, 0, 1, 0, 1, 0},
	avoid.ZUpRightHanded: {1, 0, 0, 0, 1, 0, 0, 0, 1},
	avoid.ZUpLeftHanded:  {1, 0, 0, 0, -1, 0, 0, 0, 1},
}

func TestEveryAxesUnitAndPlaceGivesTheSameWalk(t *testing.T) {
	start := []avoid.Agent{walker(1, -3, 0, 1.5, 0), walker(2, 3, 0, -1.5, 0), walker(3, 0, 5, 0, 1.5)}
	barrier := wall(1, -9, 7, 9, 7)
	want := newGame(t, start...)
	want.setWalls(barrier)
	want.play(4)

	for axes, frame := range frames {
		for _, unit := range []float32{0.001, 1, 39.37, 100} {
			toHost, origin := frame.Mul(unit), mgl32.Vec3{5000, -3000, 100}
			place := func(p mgl32.Vec3) mgl32.Vec3 { return toHost.Mul3x1(p.Add(origin)) }
			g := newGame(t, start...)
			var err error
			if g.crowd, err = avoid.NewCrowd(avoid.Options{Axes: axes, UnitsPerMeter: unit}); err != nil {
				t.Fatal(err)
			}
			g.setWalls(avoid.Wall{From: place(barrier.From), To: place(barrier.To), Height: unit})
			for i := range g.agents {
				a := &g.agents[i]
				a.Position, a.PreferredVelocity = place(a.Position), toHost.Mul3x1(a.PreferredVelocity)
				a.Radius, a.Height, a.MaxSpeed = a.Radius*unit, a.Height*unit, a.MaxSpeed*unit
			}
			g.play(4)
			for i, a := range g.agents {
				if off := a.Position.Sub(place(want.agents[i].Position)).Len() / unit; off > 0.1 {
					t.Errorf("in axes %d with %g units to the metre, agent %d ends %g m off", axes, unit, a.ID, off)
				}
			}
		}
	}
}

// These would take minutes if the work grew with the square of the count.
func TestDegenerateCrowdsGiveSoundVelocities(t *testing.T) {
	for name, spoil := range map[string]func(row int, a *avoid.Agent){
		"on one point":        func(_ int, a *avoid.Agent) { a.Position = mgl32.Vec3{} },
		"within a millimetre": func(_ int, a *avoid.Agent) { a.Position = a.Position.Mul(1e-6) },
		"on one line":         func(row int, a *avoid.Agent) { a.Position = mgl32.Vec3{0, float32(row)} },
		"one above another":   func(row int, a *avoid.Agent) { a.Position = mgl32.Vec3{0, 0, 2 * float32(row)} },
		"with a giant": func(row int, a *avoid.Agent) {
			if row == 0 {
				a.Radius = 1000
			}
		},
		"with one far away": func(row int, a *avoid.Agent) {
			if row == 0 {
				a.Position[0] = 1e9
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, flows(30_000)...)
			g.setWalls(wall(1, -5000, -4000, 5000, 4000))
			for row := range g.agents {
				spoil(row, &g.agents[row])
			}
			g.play(0.1)
			if speed := g.fastest(); !(speed > 0.1 && speed < 1.5001) {
				t.Errorf("the fastest moves at %g", speed)
			}
		})
	}
}

func TestExtremeNumbersGiveFiniteVelocitiesWithinMaxSpeed(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	sizes := []float32{0, 1e-44, 1e-30, 1e-12, 1e-5, 0.3, 0.3, 1, 1, 2, 1e5, 1e12, 1e30, math.MaxFloat32}
	size := func() float32 { return sizes[random.IntN(len(sizes))] }
	signed := func() float32 { return size() * float32(2*random.IntN(2)-1) }
	vector := func() mgl32.Vec3 { return mgl32.Vec3{signed(), signed()} }
	for range 3000 {
		g := newGameWith(t, avoid.Options{UnitsPerMeter: []float32{1e-6, 1, 1, 1e6}[random.IntN(4)]})
		for id := range uint64(12) {
			g.agents = append(g.agents, avoid.Agent{
				ID: id, Position: vector(), Velocity: vector(), PreferredVelocity: vector(),
				Radius: size(), MaxSpeed: size(), MaxAcceleration: size(), GoalDistance: size(), Priority: signed(),
			})
			g.setWalls(avoid.Wall{ID: id % 3, From: vector(), To: vector(), Flags: avoid.WallFlags(id % 4), Velocity: vector()})
		}
		g.dt = max(size(), 1e-44)
		before := slices.Clone(g.agents)
		g.step()
		for i, m := range g.motions {
			if speed := length(m.Velocity); !(speed/1.0001 <= before[i].MaxSpeed) {
				t.Fatalf("at dt %g, %+v got %+v", g.dt, before[i], m)
			}
		}
	}
}

func TestAWarmStepAllocatesNothing(t *testing.T) {
	for _, threads := range []int{1, 0} {
		g := newGameWith(t, avoid.Options{Threads: threads}, flows(600)...)
		g.dt = 0.2
		g.setWalls(wall(1, 18, -99, 18, 99), wall(2, -99, 18, 99, 18))
		g.step()
		// The crowd packs into the corner, and its rows move.
		allocations := testing.AllocsPerRun(1, func() { g.play(10, func() { slices.Reverse(g.agents) }) })
		if allocations != 0 {
			t.Errorf("on %d threads, a warm run allocated %g times", threads, allocations)
		}
	}
}

func TestAnAgentTakesUnderAKibibyte(t *testing.T) {
	const count = 20_000
	g := newGame(t, flows(count)...)
	g.motions = make([]avoid.Motion, count)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	g.play(0.1, func() { slices.Reverse(g.agents) })
	runtime.ReadMemStats(&after)
	if each := (after.TotalAlloc - before.TotalAlloc) / count; each >= 1024 {
		t.Errorf("each takes %d bytes", each)
	}
}
