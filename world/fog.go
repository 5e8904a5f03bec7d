package world

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"seeway/core"
	"seeway/internal/axes"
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

// grid is where a fog's points are, but for their heights.
type grid struct {
	Origin, ColumnStep, RowStep mgl32.Vec3
	Columns, Rows               uint32
}

func gridOf(m *core.Map) grid { return grid{m.Origin, m.ColumnStep, m.RowStep, m.Columns, m.Rows} }

type fog struct {
	Fog
	cells []FogCell
	began float64 // When its last update did.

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
	if !found {
		d.fogs = slices.Insert(d.fogs, at, &fog{})
	}
	f := d.fogs[at]
	if moved := gridOf(&f.Map) != gridOf(&from.Map); moved || f.unclaimed || !found {
		f.cells, f.asked, f.drawn = w.carryOver(f.cells, gridOf(&f.Map), gridOf(&from.Map)), false, false
		w.events.add(Event{Kind: EventRedrawn, Source: SourceFog, Subject: from.ID})
	}
	from.Heights = append(f.Heights[:0:0], from.Heights...)
	f.Fog, f.unclaimed = from, false
	return nil
}

// carryOver gives each point of a grid the cell of the nearest point of another, seen from above.
func (w *World) carryOver(cells []FogCell, from, to grid) []FogCell {
	if from == to {
		return cells
	}
	other, _ := axes.Ground(w.context.Options().Axes)
	flat := func(v mgl32.Vec3) mgl64.Vec2 { return mgl64.Vec2{float64(v[0]), float64(v[other])} }
	moved, across, down := make([]FogCell, int(to.Columns)*int(to.Rows)), flat(from.ColumnStep), flat(from.RowStep)
	area := across[0]*down[1] - across[1]*down[0]
	for i := 0; i < len(moved) && len(cells) > 0 && area != 0; i++ {
		at := flat(to.Origin).Sub(flat(from.Origin)).Add(flat(to.ColumnStep).Mul(float64(i % int(to.Columns)))).Add(flat(to.RowStep).Mul(float64(i / int(to.Columns))))
		column, row := math.Floor((at[0]*down[1]-at[1]*down[0])/area+0.5), math.Floor((across[0]*at[1]-across[1]*at[0])/area+0.5)
		if column >= 0 && column < float64(from.Columns) && row >= 0 && row < float64(from.Rows) {
			moved[i] = cells[int(row)*int(from.Columns)+int(column)]
		}
	}
	return moved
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
}

// askForFogs adds those that are due to a batch.
func (w *World) askForFogs(to []core.Map, now, soon float64) []core.Map {
	d := &w.drawing
	for _, f := range d.fogs {
		if f.unclaimed || f.drawn && soon < f.began+float64(cmp.Or(f.UpdateInterval, defaultFogInterval)) {
			continue
		}
		f.asked, f.drawn, f.began = true, true, now
		to, d.askedFogs = append(to, f.Map), append(d.askedFogs, askedFog{f, f.Points()})
	}
	return to
}

// redrawFog takes what is seen of each point, or nil if that is nothing.
func (w *World) redrawFog(f *fog, seen []uint8) {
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
