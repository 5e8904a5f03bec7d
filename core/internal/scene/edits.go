package scene

import "github.com/go-gl/mathgl/mgl32"

// Edits is the difference between two states of a scene. It holds only the last word on each
// instance and mesh, so it does not grow however long the host goes without a batch.
type Edits struct {
	instances map[uint64]change
	deformed  map[*Mesh][]mgl32.Vec3
}

type change struct {
	existed bool      // In the earlier state.
	now     *Instance // Nil if it is gone.
}

func (e *Edits) note(id uint64, c change) {
	if e.instances == nil {
		e.instances = map[uint64]change{}
	}
	if earlier, ok := e.instances[id]; ok {
		c.existed = earlier.existed
	}
	if c.existed || c.now != nil {
		e.instances[id] = c
	} else {
		delete(e.instances, id)
	}
}

func (e *Edits) deform(mesh *Mesh, positions []mgl32.Vec3) {
	if e.deformed == nil {
		e.deformed = map[*Mesh][]mgl32.Vec3{}
	}
	e.deformed[mesh] = positions
}

// Then returns the effect of these edits followed by later ones. It uses up both.
func (e Edits) Then(later Edits) Edits {
	for id, c := range later.instances {
		e.note(id, c)
	}
	for mesh, positions := range later.deformed {
		e.deform(mesh, positions)
	}
	return e
}
