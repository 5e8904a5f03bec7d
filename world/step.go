package world

// A frame of the crowd. Agents are stepped in some frames, and keep their velocities in the others.

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
	"seeway/internal/axes"
	"seeway/internal/fault"
)

const (
	longestStep   = 1  // Seconds. However low the rate, no velocity is held for longer.
	teleportSpeed = 60 // Metres a second. A driven agent that seems to be faster has been put somewhere else.
)

// steering is what is kept from one step to the next.
type steering struct {
	planned, elapsed float32 // The seconds that the last step was for, and those since.
	walkers          walkers

	// Room that each step uses again.
	next     []walker
	measured []avoid.Agent
}

// StepIsDue reports whether a Step of this dt would step the agents.
func (w *World) StepIsDue(dt float32) bool {
	s := &w.steering
	// Velocities are safe only for the time that they were planned for, so a long frame brings the step forward.
	return dt > 0 && (len(s.walkers.rows) == 0 || min(s.planned, w.stepLength(dt))-s.elapsed < dt/2)
}

func (w *World) stepLength(dt float32) float32 {
	if w.options.CrowdRate == 0 {
		return dt
	}
	period := min(1/float64(w.options.CrowdRate), longestStep)
	return float32(max(math.Round(period/float64(dt)), 1) * float64(dt))
}

// Step runs a frame of the crowd, of dt seconds, and fills motions[:len(agents)]. It steps the agents
// if that is due, and else gives each the velocity of the last step; such a call needs no agents. A
// motion's position is for the end of this frame.
//
// A driven agent's velocity is measured from its positions. Its own counts only in its first step,
// and after a teleport.
func (w *World) Step(dt float32, agents []avoid.Agent, motions []avoid.Motion) error {
	if err := cmp.Or(fault.CheckSize("step.dt", dt), fault.CheckCount("agents.count", len(agents), avoid.MaxAgents)); err != nil {
		return err
	}
	if len(motions) < len(agents) {
		return fault.New(fault.ErrCapacity, "motions.capacity is %d; the step has %d agents", len(motions), len(agents))
	}
	if err := w.makeRoom("the step", &w.ledger.walkers, len(agents), walkerKept); err != nil {
		return err
	}
	w.events.trim()
	if !w.StepIsDue(dt) {
		w.hold(dt, agents, motions)
	} else if err := w.stepAgents(dt, agents, motions); err != nil {
		return err
	}
	w.steering.elapsed = min(w.steering.elapsed+dt, math.MaxFloat32)
	return nil
}

func (w *World) hold(dt float32, agents []avoid.Agent, motions []avoid.Motion) {
	up := axes.UpAxis(w.context.Options().Axes)
	for i := range agents {
		a, m := &agents[i], &motions[i]
		*m = avoid.Motion{ID: a.ID, Velocity: a.Velocity}
		var withheld float32
		if last := w.steering.walkers.find(i, a.ID); last != nil {
			m.Velocity, m.Flags, withheld = last.Velocity, last.Flags, last.Climb.Withheld
		}
		if a.Flags&steeredFlags == 0 {
			m.Velocity[up] = a.PreferredVelocity[up] - withheld // A jump cannot wait for the next step.
		}
		if m.Flags&avoid.MotionInvalid != 0 || !fault.Finite(m.Velocity[:]...) {
			m.Velocity = mgl32.Vec3{}
		}
		advance(m, a, dt)
	}
}

// advance rounds each product, so that every processor gives the same bits.
func advance(m *avoid.Motion, a *avoid.Agent, dt float32) {
	for k := range m.Position {
		m.Position[k] = a.Position[k] + float32(m.Velocity[k]*dt)
	}
}

func (w *World) stepAgents(dt float32, agents []avoid.Agent, motions []avoid.Motion) error {
	s, length := &w.steering, w.stepLength(dt)
	agents = w.measureDriven(agents)
	var wrong map[int]error
	err := w.options.Crowd.Step(length, agents, motions)
	if errors.Is(err, fault.ErrArgument) {
		wrong, err = w.stepTheRest(length, agents, motions)
	}
	if err != nil {
		return err
	}
	s.next = slices.Grow(s.next[:0], len(agents))[:len(agents)]
	up, meter := axes.UpAxis(w.context.Options().Axes), w.context.Options().UnitsPerMeter
	for i := range agents {
		a, m := &agents[i], &motions[i]
		var rising climb
		if a.Flags&steeredFlags == 0 && m.Velocity[up] != 0 {
			if last := s.walkers.find(i, a.ID); last != nil {
				rising = last.Climb
			}
			rising = rising.next(a, m, up, s.elapsed, meter)
			m.Velocity[up] -= rising.Withheld
		}
		s.next[i] = walker{ID: a.ID, Position: a.Position, Velocity: m.Velocity, Flags: m.Flags, Climb: rising}
		if m.Flags != 0 || a.Flags&goalFlags != 0 {
			s.next[i].Arrival = w.announce(i, a, m.Flags, wrong)
		}
		if length != dt || rising.Withheld != 0 {
			advance(m, a, dt)
		}
	}
	s.next = s.walkers.replace(s.next)
	s.planned, s.elapsed = length, 0
	return nil
}

// measureDriven returns the agents with the velocities that the driven ones really had.
func (w *World) measureDriven(agents []avoid.Agent) []avoid.Agent {
	s, copied := &w.steering, false
	fastest := teleportSpeed * float64(w.context.Options().UnitsPerMeter)
	for i := range agents {
		if agents[i].Flags&avoid.AgentDriven == 0 {
			continue
		}
		last := s.walkers.find(i, agents[i].ID)
		if last == nil {
			continue
		}
		var velocity mgl32.Vec3
		var squared float64
		for k := range velocity {
			velocity[k] = (agents[i].Position[k] - last.Position[k]) / s.elapsed
			squared += float64(float64(velocity[k]) * float64(velocity[k]))
		}
		if !(squared <= fastest*fastest) {
			continue
		}
		if !copied {
			s.measured = append(s.measured[:0], agents...)
			agents, copied = s.measured, true
		}
		agents[i].Velocity = velocity
	}
	return agents
}

// stepTheRest steps a crowd without the rows that would fail the whole step, and returns why each is left out.
func (w *World) stepTheRest(length float32, agents []avoid.Agent, motions []avoid.Motion) (wrong map[int]error, err error) {
	wrong = map[int]error{}
	rowOf, rest := make(map[uint64]int, len(agents)), make([]avoid.Agent, 0, len(agents))
	for i := range agents {
		a := &agents[i]
		if first, taken := rowOf[a.ID]; taken {
			wrong[i] = fault.Argument("id is %d in rows %d and %d; each agent needs its own", a.ID, first, i)
		} else if err := a.Check(); err != nil {
			wrong[i] = err
		} else {
			rowOf[a.ID], rest = i, append(rest, *a)
		}
	}
	stepped := make([]avoid.Motion, len(rest))
	if err := w.options.Crowd.Step(length, rest, stepped); err != nil {
		return nil, err
	}
	for i := range wrong {
		motions[i] = avoid.Motion{ID: agents[i].ID, Position: agents[i].Position, Flags: avoid.MotionInvalid}
	}
	for _, m := range stepped {
		motions[rowOf[m.ID]] = m
	}
	return wrong, nil
}

// announce gives an event for each flag that is news, and returns the arrival that the game now knows of.
func (w *World) announce(row int, a *avoid.Agent, flags avoid.MotionFlags, wrong map[int]error) (known arrival) {
	raised := flags
	if last := w.steering.walkers.find(row, a.ID); last != nil {
		if raised &^= last.Flags; last.Arrival.holds(a) {
			known = last.Arrival
		}
	}
	tell := func(kind EventKind) {
		w.events.add(Event{Kind: kind, Source: SourceAgent, Subject: a.ID, Position: a.Position})
	}
	if raised&avoid.MotionBlocked != 0 {
		tell(EventBlocked)
	}
	if raised&avoid.MotionNoPath != 0 {
		tell(EventNoPath)
	}
	if raised&avoid.MotionInvalid != 0 {
		w.events.refuse(SourceAgent, a.ID, cmp.Or(wrong[row], a.Check()))
	}
	if flags&avoid.MotionSettled != 0 && !known.Told {
		tell(EventSettled)
		known = arrival{true, a.Goal, distance(a.Position, a.Goal)}
	}
	return known
}
