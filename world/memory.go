package world

// What a world takes of memory, besides its batches, its awareness and its crowd. The figures are bytes, a little above
// what was measured.

import "seeway/internal/memory"

const (
	eyeKept      = 1200
	sightingKept = 450 // With its contact and its events.
	sampleKept   = 150
	soundKept    = 500
	walkerKept   = 300 // With a copy of its row.
	pointKept    = 2   // Of a fog. Its height takes twice as much.
	placeKept    = 100 // Of a query.
	rayKept      = 80
)

// ledger is what a world has room for.
type ledger struct {
	memory.Share
	eyes, sightings, samples, sounds, walkers memory.Room
}

// makeRoom asks for a count of rows of a size, which are about to be taken.
func (w *World) makeRoom(what string, room *memory.Room, count, bytes int) error {
	err := w.context.Account().Check(what, room.Lacks(count)*bytes)
	if err == nil && count > int(*room) {
		room.Fit(count)
		w.note()
	}
	return err
}

// note follows each change.
func (w *World) note() {
	l := &w.ledger
	bytes := int(l.eyes)*eyeKept + int(l.sightings)*sightingKept + int(l.samples)*sampleKept + int(l.sounds)*soundKept + int(l.walkers)*walkerKept +
		w.queries.places*placeKept + w.queries.rays*rayKept
	for _, f := range w.drawing.fogs {
		bytes += pointKept * (len(f.cells) + 2*len(f.Heights))
	}
	l.Set(bytes)
}

// Bytes is about how much memory the world keeps, with its awareness and its crowd. Saving it takes no more.
func (w *World) Bytes() int { return w.ledger.Bytes() + w.awareness.Bytes() + w.options.Crowd.Bytes() }
