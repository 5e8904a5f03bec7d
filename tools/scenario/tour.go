package scenario

// A tour is a crowd that finds its own way over a navmesh.

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/avoid"
	"seeway/avoid/navmesh"
)

const (
	tourSpeed    = 3   // m/s: a jog.
	tourSpacing  = 0.7 // m between the places where agents start.
	triesForEach = 200 // To find an agent room, and a goal that it can reach.
)

// TourSource is what a tour is made from, in metres with Y up, as in a glTF file.
type TourSource struct {
	Name      string
	Positions []mgl32.Vec3
	Indices   []uint32
	Agents    int
	Goal      *mgl32.Vec3 // For all. Without it each has its own, and leaves there.
	Seed      uint64
}

// Tour has its Scenario only for drawing: the navmesh's border, and each agent's start and goal, seen from above.
type Tour struct {
	Scenario
	crowd   *avoid.Crowd
	rows    []avoid.Agent
	lengths []float64 // Of each agent's path.
}

func fromAbove(p mgl32.Vec3) mgl64.Vec2 { return at(float64(p[0]), -float64(p[2])) }

// NewTour spreads the agents evenly over the ground from which their goals can be reached.
func NewTour(source TourSource, options Options) (*Tour, error) {
	crowd, err := avoid.NewCrowd(avoid.Options{Sampler: options.Sampler, Threads: options.Threads})
	if err != nil {
		return nil, err
	}
	if err := crowd.SetRegion(avoid.Region{Positions: source.Positions, Indices: source.Indices}); err != nil {
		return nil, err
	}
	border, err := navmesh.Walls(navmesh.Mesh{Positions: source.Positions, Indices: source.Indices})
	if err != nil {
		return nil, err
	}
	if len(border) == 0 {
		return nil, errors.New("it has no ground: seen from above, along y, no triangle has an area")
	}
	t := &Tour{Scenario: Scenario{Name: source.Name, OnArrival: Leave}, crowd: crowd}
	if source.Goal != nil {
		t.OnArrival = Settle
	}
	for _, wall := range border {
		t.Walls = append(t.Walls, Wall{fromAbove(wall.From), fromAbove(wall.To)})
	}
	if err := t.populate(&source); err != nil {
		return nil, err
	}
	t.TimeLimit = 60 + 3*slices.Max(t.lengths)/tourSpeed
	return t, nil
}

// sampler returns a function that draws points of the triangles, evenly by their areas from above.
func (s *TourSource) sampler() func() mgl32.Vec3 {
	random, sums, sum := rand.New(rand.NewPCG(s.Seed, 1)), make([]float64, len(s.Indices)/3), 0.0
	corners := func(t int) (a, u, v mgl32.Vec3) {
		a = s.Positions[s.Indices[3*t]]
		return a, s.Positions[s.Indices[3*t+1]].Sub(a), s.Positions[s.Indices[3*t+2]].Sub(a)
	}
	for t := range sums {
		_, u, v := corners(t)
		sum += float64(mgl32.Abs(u.Cross(v)[1]))
		sums[t] = sum
	}
	return func() mgl32.Vec3 {
		t, _ := slices.BinarySearch(sums, random.Float64()*sum)
		a, u, v := corners(t)
		x, y := random.Float32(), random.Float32()
		if x+y > 1 {
			x, y = 1-x, 1-y
		}
		return a.Add(u.Mul(x)).Add(v.Mul(y))
	}
}

// neighbourhood finds the agents near a point.
type neighbourhood map[[2]int][]mgl32.Vec3

func cellOf(p mgl32.Vec3) [2]int { return [2]int{int(p[0] / tourSpacing), int(p[2] / tourSpacing)} }

// join adds an agent unless another on its floor is nearer than least. It returns the distance to the nearest, up to tourSpacing.
func (n neighbourhood) join(p mgl32.Vec3, least float64) float64 {
	cell, nearest := cellOf(p), tourSpacing
	for i := range 9 {
		for _, other := range n[[2]int{cell[0] + i%3 - 1, cell[1] + i/3 - 1}] {
			if mgl32.Abs(other[1]-p[1]) < agentHeight {
				nearest = min(nearest, length(fromAbove(other.Sub(p))))
			}
		}
	}
	if nearest >= least {
		n[cell] = append(n[cell], p)
	}
	return nearest
}

func (t *Tour) populate(source *TourSource) error {
	draw, taken := source.sampler(), neighbourhood{}
	for failures := 0; len(t.rows) < source.Agents; failures++ {
		if failures > triesForEach {
			return fmt.Errorf("there is room for only %d of %d agents who can reach their goals; the navmesh must be in metres, with y up", len(t.rows), source.Agents)
		}
		start, goal := draw(), draw()
		if source.Goal != nil {
			goal = *source.Goal
		}
		path, err := t.crowd.FindPath(avoid.Trip{From: start, To: goal})
		if err != nil {
			return err
		}
		if path.Partial || taken.join(start, tourSpacing) < tourSpacing {
			continue
		}
		agent := newAgent()
		agent.Position, agent.Waypoints, failures = fromAbove(start), []mgl64.Vec2{fromAbove(goal)}, 0
		t.Agents, t.lengths = append(t.Agents, agent), append(t.lengths, float64(path.Length))
		t.rows = append(t.rows, avoid.Agent{
			ID: uint64(len(t.rows)), Position: start, Goal: goal, Radius: defaultRadius, Height: agentHeight, MaxSpeed: tourSpeed, Flags: avoid.AgentNavigates,
		})
	}
	return nil
}

// Play runs the tour until all have settled or its time is up. Of the figures it fills Arrived, Time, Overlap
// at the ends of the steps, Samples and the counts.
func (t *Tour) Play(options Options) (f Figures, err error) {
	if err := options.complete(); err != nil {
		return f, err
	}
	rows, motions, dt := slices.Clone(t.rows), make([]avoid.Motion, len(t.rows)), 1/options.Rate
	var states []State
	var walking, alone float64
	for _, length := range t.lengths {
		alone += length / tourSpeed
	}
	for {
		underWay, near := 0, neighbourhood{}
		states = states[:0]
		for i, row := range rows {
			states = append(states, State{Agent: &t.Agents[row.ID], Index: int(row.ID), Position: fromAbove(row.Position), UnderWay: motions[i].Flags&avoid.MotionSettled == 0})
			if f.Overlap = max(f.Overlap, 1-near.join(row.Position, 0)/(2*defaultRadius)); states[i].UnderWay {
				underWay++
			}
		}
		if options.OnStep(f.Seconds, states); underWay == 0 || f.Seconds >= t.TimeLimit {
			f.Arrived, f.Time, f.Samples = underWay == 0, walking/max(alone, dt), f.Samples/float64(max(f.AgentSteps, 1))
			return f, nil
		}
		if t.OnArrival == Leave {
			rows = slices.DeleteFunc(rows, func(row avoid.Agent) bool { return row.Position.Sub(row.Goal).Len() < defaultRadius })
		}
		began := time.Now()
		if err := t.crowd.Step(float32(dt), rows, motions); err != nil {
			return f, err
		}
		f.StepTime, f.Steps, f.AgentSteps, walking = f.StepTime+time.Since(began), f.Steps+1, f.AgentSteps+len(rows), walking+dt*float64(underWay)
		for i := range rows {
			rows[i].Position, rows[i].Velocity, f.Samples = motions[i].Position, motions[i].Velocity, f.Samples+float64(motions[i].Samples)
		}
		f.Seconds = float64(f.Steps) * dt
	}
}
