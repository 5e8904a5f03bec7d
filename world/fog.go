package world

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"seeway/core"
	"seeway/internal/fault"
)

// Fog is a map that a world keeps up to date, with what has ever been seen of it. Every eye that is neither
// closed nor paused reveals it, whoever's turn it is.
type Fog struct {
	core.Map
	ID             uint64  // The caller's own.
	UpdateInterval float32 // Seconds between its updates; 0 is 0.1.
}

// FogCell is a point of a fog, in the layout of seeway_fog_cell.
type FogCell struct {
	Seen     uint8 // From 0, hidden, to 255, in plain view.
	Explored uint8 // The most that Seen has been.
}

const defaultFogInterval = 0.1

type fog struct {
	Fog
	cells []FogCell
	slip  mgl64.Vec2 // How far the cells' contents lie from their points, in columns and rows, after the fog has moved.
	began float64    // When its last update did.

	drawn, asked bool
	unclaimed    bool // It was loaded, and has not been set since.
}

func (d *drawing) findFog(id uint64) (index int, found bool) {
	return slices.BinarySearchFunc(d.fogs, id, func(f *fog, id uint64) int { return cmp.Compare(f.ID, id) })
}

// SetFog adds a fog, or changes the one with its id. What was explored stays where it was in the world.
func (w *World) SetFog(from Fog) error {
	d := &w.drawing
	at, found := d.findFog(from.ID)
	count, points := 1, from.Points()
	for _, other := range d.fogs {
		if other.ID != from.ID && !other.unclaimed {
			count, points = count+1, points+other.Points()
		}
	}
	err := cmp.Or(from.Check(), fault.CheckSize("update_interval", from.UpdateInterval),
		fault.CheckCount("columns x rows, with those of the other fogs,", points, core.MaxMapPoints))
	if err != nil {
		return fault.Within("fog", err)
	}
	if err := fault.CheckCount("with this, the count of fogs", count, core.MaxMaps); err != nil {
		return err
	}
	if !found || !d.fogs[at].isLike(&from) {
		if err := w.context.Account().Check("the fog", pointKept*(from.Points()+2*len(from.Heights))); err != nil {
			return err
		}
	}
	w.setFog(from)
	return nil
}

// isLike reports whether a change needs no new memory.
func (f *fog) isLike(other *Fog) bool {
	return gridOf(&f.Map) == gridOf(&other.Map) && slices.Equal(f.Heights, other.Heights)
}

func (w *World) setFog(from Fog) {
	d := &w.drawing
	at, found := d.findFog(from.ID)
	if !found {
		d.fogs = slices.Insert(d.fogs, at, &fog{})
	}
	f := d.fogs[at]
	if moved := gridOf(&f.Map) != gridOf(&from.Map); moved || f.unclaimed || !found {
		f.cells, f.slip = carryOver(f.cells, w.moveOf(gridOf(&f.Map), gridOf(&from.Map)), f.slip)
		f.drawn = false
		w.events.add(Event{Kind: EventRedrawn, Source: SourceFog, Subject: from.ID})
	}
	if slices.Equal(f.Heights, from.Heights) {
		from.Heights, f.drawn = f.Heights, f.drawn && f.Layers == from.Layers
	} else {
		from.Heights, f.drawn = slices.Clone(from.Heights), false
	}
	f.Fog, f.unclaimed = from, false
	w.note()
}

// ReadFog returns a cell for each point of a fog, row by row. They are valid until the world's next call.
func (w *World) ReadFog(id uint64) ([]FogCell, error) {
	at, found := w.drawing.findFog(id)
	if !found || w.drawing.fogs[at].unclaimed {
		return nil, fault.Argument("id is %d, and no fog has it", id)
	}
	return w.drawing.fogs[at].cells, nil
}

// RemoveFogs removes fogs with what was explored, and skips ids that it does not know.
func (w *World) RemoveFogs(ids []uint64) {
	d := &w.drawing
	for _, id := range ids {
		if at, found := d.findFog(id); found {
			d.fogs[at].asked = false
			d.fogs = slices.Delete(d.fogs, at, at+1)
		}
	}
	w.note()
}

// askForFogs adds those that are due to a batch.
func (w *World) askForFogs(to []core.Map, now, soon float64) []core.Map {
	d := &w.drawing
	for _, f := range d.fogs {
		if f.unclaimed || f.drawn && soon < f.began+float64(cmp.Or(f.UpdateInterval, defaultFogInterval)) {
			continue
		}
		f.asked, f.drawn, f.began = true, true, now
		to, d.askedFogs = append(to, f.Map), append(d.askedFogs, askedFog{f, gridOf(&f.Map)})
	}
	return to
}

// redrawFog takes what is seen of each point that was asked about, or nil if that is nothing. The fog may have moved since.
func (w *World) redrawFog(f askedFog, seen []uint8) {
	if seen != nil {
		seen, _ = carryOver(seen[:f.grid.points()], w.moveOf(f.grid, gridOf(&f.Map)), mgl64.Vec2{})
	}
	var changes uint8
	for i := range f.cells {
		cell, now := &f.cells[i], uint8(0)
		if seen != nil {
			now = seen[i]
		}
		changes |= cell.Seen ^ now
		cell.Seen, cell.Explored = now, max(cell.Explored, now)
	}
	if changes != 0 {
		w.events.add(Event{Kind: EventRedrawn, Source: SourceFog, Subject: f.ID})
	}
}
