package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/avoid"
)

const (
	defaultRate    = 20
	minRate        = 0.1
	maxRate        = 1000
	agentHeight    = 1.8
	slowingSeconds = 0.5 // Near the goal, the preferred speed is what is left over this.
	settleSeconds  = 2   // How long a settling crowd must be still.
)

// Options say how a scenario is played.
type Options struct {
	Rate    float64 // Steps a second; 0 is 20.
	Sampler avoid.Sampler
	Threads int // 0 is all cores.
	// Crowd, if set, steers in place of a new avoid.Crowd. It is in metres with Z up.
	Crowd Crowd
	// OnStep, if set, sees the crowd at the start and after each step. It must not keep the slice.
	OnStep func(seconds float64, crowd []State)
}

func (o *Options) newCrowd() (*avoid.Crowd, error) {
	return avoid.NewCrowd(avoid.Options{Sampler: o.Sampler, Threads: o.Threads, Axes: avoid.ZUpRightHanded})
}

// Crowd is what steers a scenario. An agent's id is its index plus one.
type Crowd interface {
	SetWalls(walls []avoid.Wall) error
	Step(dt float32, agents []avoid.Agent, motions []avoid.Motion) error
}

// State is an agent in play.
type State struct {
	*Agent
	Index              int // Its place in Scenario.Agents.
	Position, Velocity mgl64.Vec2
	UnderWay           bool // It has a goal that it has not reached yet.

	first        int // The earliest waypoint that it may still head for.
	preferred    mgl64.Vec2
	goalDistance float64
	next         mgl64.Vec2 // The velocity for the coming step.
	heading      mgl64.Vec2
	leaving      bool
}

// complete fills in the defaults.
func (o *Options) complete() error {
	if o.Rate = cmp.Or(o.Rate, defaultRate); !(o.Rate >= minRate && o.Rate <= maxRate) {
		return fmt.Errorf("the rate is %g; it must be from %g to %d steps a second", o.Rate, minRate, maxRate)
	}
	if o.OnStep == nil {
		o.OnStep = func(float64, []State) {}
	}
	return nil
}

// Play runs the scenario until all have arrived or its time is up. Like a game, it moves the agents
// itself by the velocities that it gets.
func (s *Scenario) Play(options Options) (Figures, error) {
	if err := options.complete(); err != nil {
		return Figures{}, err
	}
	r, err := s.start(options)
	if err != nil {
		return Figures{}, err
	}
	for {
		allThere := r.aimAll()
		options.OnStep(r.judge.seconds(), r.states)
		if allThere && (s.OnArrival != Settle || r.judge.stillSeconds >= settleSeconds) {
			return r.judge.finish(true), nil
		}
		if r.judge.seconds() >= s.TimeLimit {
			return r.judge.finish(false), nil
		}
		if err := r.step(); err != nil {
			return Figures{}, err
		}
	}
}

type run struct {
	*Scenario
	crowd   Crowd
	states  []State
	rows    []avoid.Agent
	motions []avoid.Motion
	judge   judge
}

func onGround(v mgl64.Vec2) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1])} }

func (s *Scenario) start(options Options) (*run, error) {
	crowd := options.Crowd
	if crowd == nil {
		var err error
		if crowd, err = options.newCrowd(); err != nil {
			return nil, err
		}
	}
	walls := make([]avoid.Wall, len(s.Walls))
	for i, wall := range s.Walls {
		walls[i] = avoid.Wall{ID: uint64(i + 1), From: onGround(wall.From), To: onGround(wall.To)}
	}
	r := &run{
		Scenario: s, crowd: crowd,
		states:  make([]State, len(s.Agents)),
		motions: make([]avoid.Motion, len(s.Agents)),
		judge:   judge{dt: 1 / options.Rate, walls: s.Walls},
	}
	for i := range s.Agents {
		agent, state := &s.Agents[i], &r.states[i]
		*state = State{Agent: agent, Index: i, Position: agent.Position, UnderWay: len(agent.Waypoints) > 0}
		if state.UnderWay {
			state.aim(s.Walls)
			r.judge.unhinderedSeconds += max(state.goalDistance-agent.ArrivalRadius, 0) / agent.MaxSpeed
		}
	}
	return r, crowd.SetWalls(walls)
}

// aimAll sets the preferred velocities, and reports whether all are at their goals.
func (r *run) aimAll() bool {
	allThere := true
	for i := range r.states {
		s := &r.states[i]
		if !s.UnderWay && (r.OnArrival != Settle || len(s.Waypoints) == 0) {
			continue
		}
		if s.aim(r.Walls); s.goalDistance > s.ArrivalRadius {
			allThere = false
			continue
		}
		s.UnderWay, s.leaving = false, r.OnArrival == Leave
		if r.OnArrival == Stand {
			s.preferred, s.goalDistance = mgl64.Vec2{}, 0
		}
	}
	return allThere
}

// aim points the agent at the last waypoint that it can walk straight to, or else at the first.
func (s *State) aim(walls []Wall) {
	next := len(s.Waypoints) - 1
	var beyond float64
	for ; next > s.first && !s.canWalkTo(s.Waypoints[next], walls); next-- {
		beyond += length(s.Waypoints[next].Sub(s.Waypoints[next-1]))
	}
	ahead := s.Waypoints[next].Sub(s.Position)
	// Standing on a waypoint with no clear way to the next, it goes on and slides along the wall.
	if next < len(s.Waypoints)-1 && length(ahead) < s.Radius {
		s.first = next + 1
	}
	s.goalDistance = length(ahead) + beyond
	s.preferred = ahead.Mul(min(s.MaxSpeed, s.goalDistance/slowingSeconds) / max(length(ahead), 1e-9))
}

func (s *State) canWalkTo(target mgl64.Vec2, walls []Wall) bool {
	way := segment{s.Position, target}
	return !slices.ContainsFunc(walls, func(w Wall) bool {
		wall := segment(w)
		// The slack lets an agent that touches a wall walk along it.
		return way.mayComeWithin(s.Radius, wall) && way.distance(wall) < 0.9*min(s.Radius, wall.distanceToPoint(s.Position))
	})
}

func (r *run) step() error {
	r.states = slices.DeleteFunc(r.states, func(s State) bool { return s.leaving })
	r.rows = r.rows[:0]
	for _, s := range r.states {
		r.rows = append(r.rows, avoid.Agent{
			ID:       uint64(s.Index + 1),
			Position: onGround(s.Position), Velocity: onGround(s.Velocity), PreferredVelocity: onGround(s.preferred),
			Radius: float32(s.Radius), Height: agentHeight,
			MaxSpeed: float32(s.MaxSpeed), MaxAcceleration: float32(s.MaxAcceleration),
			GoalDistance: float32(s.goalDistance), Priority: float32(s.Priority),
		})
	}
	motions := r.motions[:len(r.rows)]
	began := time.Now()
	if err := r.crowd.Step(float32(r.judge.dt), r.rows, motions); err != nil {
		return err
	}
	r.judge.figures.StepTime += time.Since(began)
	for i, motion := range motions {
		r.states[i].next = mgl64.Vec2{float64(motion.Velocity[0]), float64(motion.Velocity[1])}
		r.judge.figures.Samples += float64(motion.Samples)
	}
	r.judge.measure(r.states)
	for i := range r.states {
		s := &r.states[i]
		s.Position, s.Velocity = s.path(r.judge.dt).To, s.next
	}
	return nil
}

func (s *State) path(dt float64) segment {
	return segment{s.Position, s.Position.Add(s.next.Mul(dt))}
}
