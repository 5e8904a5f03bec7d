package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
)

// walker is what the last step had and gave for an agent.
type walker struct {
	ID       uint64
	Position mgl32.Vec3 // Before the step.
	Velocity mgl32.Vec3
	Flags    avoid.MotionFlags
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
