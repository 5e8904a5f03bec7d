package avoid

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid/internal/steer"
)

// wallSet holds the walls as the host gave them. The solver learns of changes only at the next step,
// so that it can still explain the last one.
type wallSet struct {
	byID    map[uint64]Wall
	changed []uint64 // Ids, which may repeat.
	renewed bool     // So many have changed that the solver starts afresh.
}

func (s *wallSet) set(w Wall) {
	// Adding 0 turns -0 into 0, so that walls that are equal have equal bytes.
	w.Layers, w.From, w.To, w.Height = layers(w.Layers), w.From.Add(mgl32.Vec3{}), w.To.Add(mgl32.Vec3{}), w.Height+0
	w.Velocity = w.Velocity.Add(mgl32.Vec3{})
	if s.byID[w.ID] != w {
		s.byID[w.ID] = w
		s.note(w.ID)
	}
}

func (s *wallSet) remove(id uint64) {
	if _, has := s.byID[id]; has {
		delete(s.byID, id)
		s.note(id)
	}
}

func (s *wallSet) note(id uint64) {
	if s.renewed = s.renewed || len(s.changed) > len(s.byID); !s.renewed {
		s.changed = append(s.changed, id)
	}
}

// replace makes walls, which are by rising id, the whole set.
func (s *wallSet) replace(walls []Wall) {
	for _, wall := range walls {
		s.set(wall)
	}
	for id := range s.byID {
		if len(s.byID) == len(walls) {
			return
		}
		if _, kept := slices.BinarySearchFunc(walls, id, func(w Wall, id uint64) int { return cmp.Compare(w.ID, id) }); !kept {
			s.remove(id)
		}
	}
}

// unflushed returns how many walls the next flush adds at most, and how many more pieces than walls it may take for them.
func (s *wallSet) unflushed(g *ground) (walls, pieces int) {
	add := func(wall Wall) { walls, pieces = walls+1, pieces+g.wall(&wall).Pieces()-1 }
	if s.renewed {
		for _, wall := range s.byID {
			add(wall)
		}
		return walls, pieces
	}
	for _, id := range s.changed {
		if wall, has := s.byID[id]; has {
			add(wall)
		}
	}
	return walls, pieces
}

// flush tells the solver of the changes.
func (s *wallSet) flush(g *ground, to *steer.Walls) {
	if s.renewed {
		to.Clear()
		for _, wall := range s.byID {
			to.Set(g.wall(&wall))
		}
		s.changed, s.renewed = s.changed[:0], false
	}
	for _, id := range s.changed {
		if wall, has := s.byID[id]; has {
			to.Set(g.wall(&wall))
		} else {
			to.Remove(id)
		}
	}
	s.changed = s.changed[:0]
}

func (g *ground) wall(w *Wall) steer.Wall {
	from, to := w.From[g.up], w.To[g.up]
	return steer.Wall{
		ID:          w.ID,
		Layers:      w.Layers,
		From:        clamp(g.flat(&w.From), farthest),
		To:          clamp(g.flat(&w.To), farthest),
		Span:        span(min(from, to), max(from, to), w.Height),
		StopsCenter: w.Flags&WallStopsCenter != 0,
		OneWay:      w.Flags&WallOneWay != 0,
		Spares:      w.Flags&WallSparesNavigators != 0,
		Velocity:    clamp(g.flat(&w.Velocity), fastest),
	}
}
