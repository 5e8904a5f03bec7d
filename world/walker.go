package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
)

// walker is what the last step had and gave for an agent.
type walker struct {
	ID       uint64
	Position mgl32.Vec3 // Before the step.
	Velocity mgl32.Vec3
	Flags    avoid.MotionFlags
	Arrival  arrival
	Climb    climb
}

// arrival is an agent's goal, and how far it was from that, when the game was told that it had settled.
type arrival struct {
	Told     bool
	Goal     mgl32.Vec3
	Distance float32
}

// An agent that has gone so many of its radii farther from its goal has to arrive anew. Less is only being jostled.
const jostledRadii = 25

const goalFlags = avoid.AgentHasGoal | avoid.AgentNavigates | avoid.AgentSeeks

// holds reports whether the agent is still on that visit to that goal.
func (v *arrival) holds(a *avoid.Agent) bool {
	return v.Told && a.Flags&goalFlags != 0 && distance(a.Goal, v.Goal) <= a.Radius && distance(a.Position, a.Goal) <= v.Distance+float32(jostledRadii*a.Radius)
}

func distance(a, b mgl32.Vec3) float32 {
	d := a.Sub(b)
	return float32(math.Sqrt(float64(float32(d[0]*d[0]) + float32(d[1]*d[1]) + float32(d[2]*d[2]))))
}

// walkers are in the rows of the last step. In most frames of most games, every agent is in the row
// that it had, so they are indexed only when one is not.
type walkers struct {
	rows    []walker
	rowOf   map[uint64]int32
	indexed bool
}

// find returns nil for an agent that the last step did not have.
func (w *walkers) find(row int, id uint64) *walker {
	if row < len(w.rows) && w.rows[row].ID == id {
		return &w.rows[row]
	}
	if !w.indexed {
		if clear(w.rowOf); w.rowOf == nil {
			w.rowOf = map[uint64]int32{}
		}
		for i := range w.rows {
			w.rowOf[w.rows[i].ID] = int32(i)
		}
		w.indexed = true
	}
	if row, found := w.rowOf[id]; found {
		return &w.rows[row]
	}
	return nil
}

// replace returns the old rows, for their room.
func (w *walkers) replace(rows []walker) (old []walker) {
	old, w.rows, w.indexed = w.rows, rows, false
	return old
}
