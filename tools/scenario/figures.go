package scenario

import (
	"cmp"
	"math"
	"slices"
	"time"
)

const (
	stillSpeed   = 0.1 // A settling crowd is at rest below this.
	headingSpeed = 0.2 // A slower agent keeps its last heading.
)

// Figures measure one run. Walking time is summed over agents, each until it arrives or the run ends.
type Figures struct {
	Arrived      bool    `json:"arrived"`      // All arrived within the time limit.
	Time         float64 `json:"time"`         // Walking time over that of the same routes alone at full speed.
	Overlap      float64 `json:"overlap"`      // The deepest at any moment, between steps too, over the summed radii.
	Wall         float64 `json:"wall"`         // The deepest entry into a wall, over the radius.
	Acceleration float64 `json:"acceleration"` // All changes of velocity over walking time, in m/s².
	Reversals    float64 `json:"reversals"`    // Turns of over 90 degrees, over walking time.
	TooFast      int     `json:"too_fast"`     // Agent-steps more than 0.1% over max_speed.
	TooSharp     int     `json:"too_sharp"`    // Agent-steps more than 1% over max_acceleration, braking aside.
	Samples      float64 `json:"samples"`      // The mean over agent-steps.
	Steps        int     `json:"steps"`
	Seconds      float64 `json:"seconds"` // How long the run lasted for the agents.

	AgentSteps int           `json:"-"`
	StepTime   time.Duration `json:"-"` // The wall-clock time of all calls of Crowd.Step.
}

// judge sums the figures as a run goes, in float64 and with none of the code that it judges.
type judge struct {
	dt      float64
	walls   []Wall
	figures Figures
	byX     []*State

	unhinderedSeconds, walkingSeconds, stillSeconds float64
}

// seconds is rounded to a nanosecond, so that 136 steps of 0.05 print as 6.8.
func (j *judge) seconds() float64 { return math.Round(float64(j.figures.Steps)*j.dt*1e9) / 1e9 }

// measure looks at the step that the agents are about to take.
func (j *judge) measure(states []State) {
	f := &j.figures
	f.Steps++
	f.AgentSteps += len(states)
	f.Overlap = max(f.Overlap, j.worstOverlap(states))
	j.stillSeconds += j.dt
	for i := range states {
		s := &states[i]
		speed, path := length(s.next), s.path(j.dt)
		for _, wall := range j.walls {
			if path.mayComeWithin(s.Radius, segment(wall)) {
				f.Wall = max(f.Wall, 1-path.distance(segment(wall))/s.Radius)
			}
		}
		f.Acceleration += length(s.next.Sub(s.Velocity))
		if speed > 1.001*s.MaxSpeed {
			f.TooFast++
		}
		if j.tooSharp(s) {
			f.TooSharp++
		}
		if speed > headingSpeed {
			if s.next.Dot(s.heading) < 0 {
				f.Reversals++
			}
			s.heading = s.next
		}
		if speed > stillSpeed {
			j.stillSeconds = 0
		}
		if s.UnderWay {
			j.walkingSeconds += j.dt
		}
	}
}

// worstOverlap sweeps along x, so that only agents in one strip are compared.
func (j *judge) worstOverlap(states []State) float64 {
	var reach, worst float64
	j.byX = j.byX[:0]
	for i := range states {
		j.byX = append(j.byX, &states[i])
		reach = max(reach, 2*(states[i].Radius+length(states[i].next)*j.dt))
	}
	slices.SortFunc(j.byX, func(a, b *State) int { return cmp.Compare(a.Position[0], b.Position[0]) })
	for i, a := range j.byX {
		for _, b := range j.byX[i+1:] {
			if b.Position[0]-a.Position[0] >= reach {
				break
			}
			if math.Abs(b.Position[1]-a.Position[1]) < reach {
				worst = max(worst, 1-closestApproach(a.path(j.dt), b.path(j.dt))/(a.Radius+b.Radius))
			}
		}
	}
	return worst
}

// tooSharp excuses braking: a change that gains no more speed than the limit allows, near a contact.
func (j *judge) tooSharp(s *State) bool {
	allowed := 1.01 * s.MaxAcceleration * j.dt
	if length(s.next.Sub(s.Velocity)) <= allowed {
		return false
	}
	return length(s.next) > length(s.Velocity)+allowed || !j.nearContact(s)
}

// nearContact reports whether the agent could touch something within two steps at full speed.
func (j *judge) nearContact(s *State) bool {
	reach := s.Radius + 2*j.dt*s.MaxSpeed
	return slices.ContainsFunc(j.byX, func(other *State) bool {
		return other != s && length(other.Position.Sub(s.Position)) < reach+other.Radius+2*j.dt*other.MaxSpeed
	}) || slices.ContainsFunc(j.walls, func(wall Wall) bool {
		return segment(wall).distanceToPoint(s.Position) < reach
	})
}

func (j *judge) finish(arrived bool) Figures {
	// Where nobody walks there is nothing to divide by, and the figure is 0.
	per := func(sum, total float64) float64 {
		if total == 0 {
			return 0
		}
		return sum / total
	}
	f := j.figures
	f.Arrived, f.Seconds = arrived, j.seconds()
	f.Time = per(j.walkingSeconds, j.unhinderedSeconds)
	f.Acceleration = per(f.Acceleration, j.walkingSeconds)
	f.Reversals = per(f.Reversals, j.walkingSeconds)
	f.Samples = per(f.Samples, float64(f.AgentSteps))
	return f
}
