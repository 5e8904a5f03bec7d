// Package scenario lays out crowds on a plane, plays them with package avoid, and measures how
// well they walk. Lengths are in metres and times in seconds; seen from above, y is left of x.
package scenario

import "github.com/go-gl/mathgl/mgl64"

// An agent's defaults: a person at a brisk walk.
const (
	defaultRadius          = 0.3
	defaultMaxSpeed        = 1.5
	defaultMaxAcceleration = 8
)

// Arrival is what agents do once they reach their goals.
type Arrival string

// The kinds of arrival, as scenario files spell them.
const (
	Leave  Arrival = "leave"  // It is taken out of the crowd.
	Stand  Arrival = "stand"  // It stays, idle.
	Settle Arrival = "settle" // It keeps heading for the goal, and the crowd must come to rest.
)

// Scenario is a crowd at its start.
type Scenario struct {
	Name      string
	OnArrival Arrival
	TimeLimit float64
	Walls     []Wall
	Agents    []Agent
}

// Wall is a segment that stops agents from both sides.
type Wall struct{ From, To mgl64.Vec2 }

// Agent is one walker, or an idle agent if it has no waypoints.
type Agent struct {
	Position        mgl64.Vec2
	Waypoints       []mgl64.Vec2 // The last is the goal.
	Radius          float64
	MaxSpeed        float64
	MaxAcceleration float64
	Priority        float64
	ArrivalRadius   float64 // It has arrived when this much of its route is left.
}

func newAgent() Agent {
	return Agent{Radius: defaultRadius, MaxSpeed: defaultMaxSpeed, MaxAcceleration: defaultMaxAcceleration}
}

// ampleTime is 30 s plus three times the longest unhindered walk.
func (s *Scenario) ampleTime() float64 {
	var longest float64
	for _, agent := range s.Agents {
		var seconds float64
		from := agent.Position
		for _, to := range agent.Waypoints {
			seconds += length(to.Sub(from)) / agent.MaxSpeed
			from = to
		}
		longest = max(longest, seconds)
	}
	return 30 + 3*longest
}
