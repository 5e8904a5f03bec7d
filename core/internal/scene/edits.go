package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Edits is the difference between two states of a scene. It holds only the last word on each
// slot and mesh, so it does not grow however long the host goes without a batch.
type Edits struct {
	rows     []edit
	deformed map[*Mesh][]mgl32.Vec3
}

type edit struct {
	Instance // Its Mesh is nil if it is gone.
	slot     int32
	change   poseChange
	pose     []mgl32.Mat3x4 // With toPose, and else only memory to use again.
}

type poseChange uint8

const (
	samePose poseChange = iota
	toRest
	toPose
)

func (e *Edits) add(slot int32) *edit {
	e.rows = slices.Grow(e.rows, 1)[:len(e.rows)+1]
	row := &e.rows[len(e.rows)-1]
	row.slot, row.change = slot, samePose
	return row
}

func (e *Edits) deform(mesh *Mesh, positions []mgl32.Vec3) {
	if e.deformed == nil {
		e.deformed = map[*Mesh][]mgl32.Vec3{}
	}
	e.deformed[mesh] = positions
}

// Then returns the effect of these edits followed by later ones. It uses up both.
func (e Edits) Then(later Edits) Edits {
	if len(e.rows)+len(e.deformed) == 0 {
		return later
	}
	if len(later.rows) > 0 {
		rowOf := make(map[int32]int, len(e.rows))
		for i := range e.rows {
			rowOf[e.rows[i].slot] = i
		}
		for _, row := range later.rows {
			i, edited := rowOf[row.slot]
			switch {
			case !edited:
				e.rows = append(e.rows, row)
			case row.change == samePose:
				e.rows[i].Instance = row.Instance
			default:
				e.rows[i] = row
			}
		}
	}
	for mesh, positions := range later.deformed {
		e.deform(mesh, positions)
	}
	return e
}
