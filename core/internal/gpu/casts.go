package gpu

// The rays and the maps of a flight.

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/plan"
)

type window struct {
	plan.Rect
	origin     mgl32.Vec3
	view       uint32
	columnStep mgl32.Vec3
	columns    uint32
	rowStep    mgl32.Vec3
	heights    uint32
	up         mgl32.Vec3
	cells      uint32
	smoke      list
	outcome, _ uint32
}

type hit struct {
	instance, body          [2]uint32
	distance, transmittance float32
	outcome                 uint32 // 0 if the ray was given up.
}

const (
	hitWords, rayBytes   = 7, 48
	hitClear, hitBlocked = 1, 2
)

// castResults is where the results have each part, after the hits.
type castResults struct{ cells, outcomes, end uint32 }

// addCasts makes room in the results too.
func (l *loader) addCasts(mostBytes int) error {
	p := l.plan
	l.casts.answers = l.readWords
	r := &l.cast
	r.cells = l.readWords + hitWords*uint32(len(p.Casts))
	r.outcomes = r.cells
	heights := make([]uint32, len(p.Maps))
	for i := range p.Maps {
		if m := &p.Maps[i]; len(p.Windows) > 0 {
			if r.outcomes += m.Columns * m.Rows; len(m.Heights) > 0 {
				heights[i] = add(l.Flight, m.Heights)[0]
			}
		}
	}
	r.end = r.outcomes + uint32(len(p.Windows))
	l.readWords = r.end

	smoke := func(find func([]uint32) []uint32) list {
		first := len(l.data)
		if len(p.Smoke) > 0 {
			l.data = find(l.data)
		}
		return list{uint32(first), uint32(len(l.data))}
	}
	l.windowRows = append(l.windowRows, window{smoke: smoke(func(found []uint32) []uint32 { return p.SmokeIn(&p.CastBox, found) })})
	l.casts.add(uint32(len(p.Casts)), 1)
	for i, w := range p.Windows {
		m := &p.Maps[w.Map]
		l.windowRows = append(l.windowRows, window{
			Rect: w.Rect, origin: m.Origin, view: w.View, columnStep: m.ColumnStep, columns: m.Columns, rowStep: m.RowStep, heights: heights[w.Map],
			up: m.Up, cells: r.cells + m.First, outcome: r.outcomes + uint32(i),
			smoke: smoke(func(found []uint32) []uint32 { return p.SmokeAround(&p.Views[w.View], found) }),
		})
		const mostSlots = 1 << 31
		if l.casts.add(w.Samples(), 1); l.casts.slots > mostSlots || 4*len(l.data) > mostBytes {
			return errTooLarge
		}
	}
	return nil
}

// fillCasts leaves unfinished what the GPU gave up.
func (f *Flight) fillCasts(a *plan.Answers) {
	a.UnfinishedRays = a.UnfinishedRays[:0]
	whole := func(words [2]uint32) uint64 { return uint64(words[1])<<32 | uint64(words[0]) }
	for i, h := range cast[hit](f.results[f.casts.answers:f.cast.cells]) {
		if h.outcome != hitClear && h.outcome != hitBlocked {
			a.UnfinishedRays, a.Hits[i] = append(a.UnfinishedRays, uint32(i)), plan.Hit{}
		} else {
			a.Hits[i] = plan.Hit{Instance: whole(h.instance), Body: whole(h.body), Distance: h.distance, Transmittance: h.transmittance, Blocked: h.outcome == hitBlocked}
		}
	}
	for i, cell := range f.results[f.cast.cells:f.cast.outcomes] {
		a.Cells[i] = uint8(cell)
	}
	a.UnfinishedWindows = slices.DeleteFunc(plan.Numbers(a.UnfinishedWindows, int(f.cast.end-f.cast.outcomes)), func(i uint32) bool { return f.results[f.cast.outcomes+i] == 0 })
}
