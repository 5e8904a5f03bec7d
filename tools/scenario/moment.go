package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
)

// Any stands for every agent, or every time, in Explain.
const Any = -1

// Moment is one agent's choice in one step, as each sampler makes it.
type Moment struct {
	Seconds float64
	Index   int             // Of the agent, in Scenario.Agents.
	Agent   avoid.Agent     // As it was passed to that step,
	Crowd   []avoid.Agent   // among these.
	Choices [2]avoid.Choice // By avoid.Sampler.
}

// Explain plays the scenario, and returns the moment of an agent in the step that covers a time.
// Where either is Any, it takes the one in which the agent swerves the most.
func (s *Scenario) Explain(options Options, agent int, seconds float64) (*Moment, error) {
	if agent >= len(s.Agents) {
		return nil, fmt.Errorf("there is no agent %d; those of %s are numbered from 0 to %d", agent, s.Name, len(s.Agents)-1)
	}
	w := &watcher{rate: cmp.Or(options.Rate, defaultRate), leader: options.Sampler, agent: agent, seconds: seconds}
	for sampler := range w.crowds {
		options.Sampler = avoid.Sampler(sampler)
		var err error
		if w.crowds[sampler], err = options.newCrowd(); err != nil {
			return nil, err
		}
	}
	options.Crowd = w
	played := *s
	if seconds != Any {
		played.TimeLimit = min(s.TimeLimit, seconds+1e-6)
	}
	if _, err := played.Play(options); err != nil {
		return nil, err
	}
	if w.found == nil {
		return nil, fmt.Errorf("there is no such step to explain: the agent has left by then, or the run has ended, after %g s", w.now())
	}
	return w.found, nil
}

// watcher gives every step to a crowd of each sampler, and follows one of them. What a crowd
// remembers does not depend on its sampler, so both always face the same choice.
type watcher struct {
	crowds  [2]*avoid.Crowd
	leader  avoid.Sampler
	agent   int
	seconds float64

	rate   float64
	steps  int
	swerve float32 // Of the moment that was found.
	found  *Moment
}

func (w *watcher) now() float64 { return float64(w.steps) / w.rate }

func (w *watcher) SetWalls(walls []avoid.Wall) error {
	return errors.Join(w.crowds[0].SetWalls(walls), w.crowds[1].SetWalls(walls))
}

func (w *watcher) Step(dt float32, agents []avoid.Agent, motions []avoid.Motion) error {
	if err := errors.Join(w.crowds[1-w.leader].Step(dt, agents, motions), w.crowds[w.leader].Step(dt, agents, motions)); err != nil {
		return err
	}
	began := w.now()
	if w.steps++; w.seconds != Any && w.now() < w.seconds+1e-6 {
		return nil
	}
	best := -1
	for row, a := range agents {
		if w.agent != Any && int(a.ID) != w.agent+1 {
			continue
		}
		swerve := mgl32.Abs(a.PreferredVelocity.Cross(motions[row].Velocity).Z()) / (a.MaxSpeed * a.MaxSpeed)
		if motions[row].Samples > 1 {
			swerve++ // Any choice tells more than none.
		}
		if w.found == nil && best < 0 || swerve > w.swerve {
			best, w.swerve = row, swerve
		}
	}
	if best < 0 {
		return nil
	}
	w.found = &Moment{Seconds: began, Index: int(agents[best].ID - 1), Agent: agents[best], Crowd: slices.Clone(agents)}
	for sampler, crowd := range w.crowds {
		var err error
		if w.found.Choices[sampler], err = crowd.Explain(agents[best].ID); err != nil {
			return err
		}
	}
	return nil
}
