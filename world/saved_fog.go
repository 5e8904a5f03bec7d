package world

// Each saved fog is a savedFog, and then a byte for each of its points that says how far it is explored.

import (
	"cmp"
	"encoding/binary"
	"slices"

	"seeway/core"
	"seeway/internal/fault"
	"seeway/internal/saved"
)

type savedFog struct {
	ID   uint64
	Grid grid
}

// appendFogs takes those that are unclaimed too, as far as there is room.
func (d *drawing) appendFogs(bytes []byte) []byte {
	count, points := 0, 0
	for _, unclaimed := range []bool{false, true} {
		for _, f := range d.fogs {
			if f.unclaimed != unclaimed || count == core.MaxMaps || points+len(f.cells) > core.MaxMapPoints {
				continue
			}
			bytes, count, points = slices.Grow(saved.Append(bytes, savedFog{f.ID, gridOf(&f.Map)}), len(f.cells)), count+1, points+len(f.cells)
			for _, cell := range f.cells {
				bytes = append(bytes, cell.Explored)
			}
		}
	}
	return bytes
}

// readFogs returns them unclaimed, by rising new id.
func readFogs(bytes []byte, fogID renaming) (fogs []*fog, err error) {
	for count, points := 0, 0; len(bytes) > 0; count++ {
		var head savedFog
		size, err := binary.Decode(bytes, binary.LittleEndian, &head)
		g := &head.Grid
		m := core.Map{Origin: g.Origin, ColumnStep: g.ColumnStep, RowStep: g.RowStep, Columns: g.Columns, Rows: g.Rows}
		if points += m.Points(); err != nil || m.Check() != nil || m.Points() > len(bytes)-size || count == core.MaxMaps || points > core.MaxMapPoints {
			return nil, format.Damaged("its fog number %d is cut short or out of range", count)
		}
		if id, keep := fogID(head.ID); keep {
			f := &fog{Fog: Fog{Map: m, ID: id}, cells: make([]FogCell, m.Points()), unclaimed: true}
			for i, explored := range bytes[size:][:m.Points()] {
				f.cells[i].Explored = explored
			}
			fogs = append(fogs, f)
		}
		bytes = bytes[size+m.Points():]
	}
	slices.SortFunc(fogs, func(a, b *fog) int { return cmp.Compare(a.ID, b.ID) })
	for i := 1; i < len(fogs); i++ {
		if fogs[i].ID == fogs[i-1].ID {
			return nil, fault.Argument("with the new ids, two fogs have the id %d; each needs its own", fogs[i].ID)
		}
	}
	return fogs, nil
}

// takeFogs gives the world's own fogs what was explored of some that were loaded, and nothing else.
func (w *World) takeFogs(loaded []*fog) {
	d := &w.drawing
	d.cancel()
	d.forgetQuestions(false)
	own := d.fogs
	d.fogs = loaded
	for _, f := range own {
		if !f.unclaimed {
			w.setFog(f.Fog)
		}
	}
}
