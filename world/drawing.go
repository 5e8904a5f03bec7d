package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

// drawing is a world's cones and fogs. They share one batch, which is open beside that of the eyes.
type drawing struct {
	batch
	refused bool

	cones map[uint64]*cone
	shown []*cone // In the order of the last frame.
	fogs  []*fog  // By rising id.

	// Those of the open batch. One that has left since is no longer marked as asked.
	askedCones []*cone
	askedFogs  []askedFog

	room core.Batch
}

type askedFog struct {
	*fog
	grid grid // As it then was.
}

// draw takes in the open batch if it is done, and starts one if none is open and something is due.
func (w *World) draw(frame *Frame, now float64) {
	d := &w.drawing
	if w.setCones(frame.Cones); d.isOpen() && !w.collectDrawings() {
		return
	}
	soon := now + float64(frame.Dt)/2
	d.room.Cones, d.room.Maps, d.room.Observers = w.askForCones(d.room.Cones[:0], now, soon), w.askForFogs(d.room.Maps[:0], now, soon), d.room.Observers[:0]
	if len(d.room.Cones)+len(d.room.Maps) == 0 {
		return
	}
	for _, e := range w.eyes.sorted() {
		if len(d.room.Maps) > 0 && e.looks() {
			// Only its view matters, so it counts as little as it can toward a batch's limits.
			o := e.observer()
			o.RaysPerTarget, o.Width, o.Height = min(o.RaysPerTarget, 1), 1, 1
			d.room.Observers = append(d.room.Observers, o)
		}
	}
	rows := w.newBatch(frame, d.room.Observers)
	rows.Lights, rows.Cones, rows.Maps, rows.MapsOnly = nil, d.room.Cones, d.room.Maps, true
	if w.start(&d.batch, rows); !d.isOpen() {
		d.forgetQuestions(false)
	}
	clear(d.room.Maps)
}

// collectDrawings reports whether the batch has ended. One that is refused shows nothing.
func (w *World) collectDrawings() bool {
	d := &w.drawing
	results, done, err := w.poll(&d.batch)
	if !done {
		return false
	}
	if !w.events.accepts(err, &d.refused, SourceWorld, 0) {
		results.Cones = make([][]mgl32.Vec3, len(d.askedCones))
	}
	for i, c := range d.askedCones {
		if c.asked {
			w.redrawCone(c, results.Cones[i])
		}
	}
	cells := results.Cells
	for _, f := range d.askedFogs {
		if f.asked {
			w.redrawFog(f, cells)
		}
		if err == nil {
			cells = cells[f.grid.points():]
		}
	}
	results.Recycle()
	d.forgetQuestions(true)
	return true
}

// forgetQuestions leaves what was not answered due at once.
func (d *drawing) forgetQuestions(answered bool) {
	for _, c := range d.askedCones {
		c.asked, c.drawn = false, c.drawn && answered
	}
	for _, f := range d.askedFogs {
		f.asked, f.drawn = false, f.drawn && answered
	}
	clear(d.askedCones)
	clear(d.askedFogs)
	d.askedCones, d.askedFogs = d.askedCones[:0], d.askedFogs[:0]
}
