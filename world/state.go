package world

import (
	"slices"

	"seeway/core"
	"seeway/core/awareness"
)

// State is what eyes see and know. Each list is by rising eye and then body.
type State struct {
	Backend core.Backend // What answered the eyes' last batch; BackendAuto before the first.
	Time    float64      // The sum of every look's Dt.
	Batches uint64       // How many of the eyes' batches have been answered.
	Rays    uint64       // Those of the last one.

	Sightings []core.Sighting // Those of each eye's last turn.
	Seen      []core.Sighting // The bodies between EventSeen and EventLost. Within LoseDelay, nothing of one may show.
	Memories  []awareness.Memory
	Samples   []core.Sample // Those of each explained eye's last turn.

	Without Lists // The caller's: those that Read is to leave empty, to save their time.
}

// Lists names some of a State's lists.
type Lists struct{ Sightings, Seen, Memories, Samples bool }

// Read fills a state, and uses its lists again. With no ids it reads every eye. It skips ids that it does not know.
func (w *World) Read(to *State, ids ...uint64) {
	s := &w.sight
	*to = State{s.backend, w.awareness.Time(), s.batches, s.rays, to.Sightings[:0], to.Seen[:0], to.Memories[:0], to.Samples[:0], to.Without}
	if len(ids) == 0 {
		for _, e := range w.eyes.sorted() {
			w.readEye(to, e)
		}
	}
	if !slices.IsSorted(ids) {
		ids = slices.Sorted(slices.Values(ids))
	}
	for i, id := range ids {
		if e := w.eyes.byID[id]; e != nil && (i == 0 || id != ids[i-1]) {
			w.readEye(to, e)
		}
	}
}

func (w *World) readEye(to *State, e *eye) {
	for i := range e.contacts {
		c := &e.contacts[i]
		if c.SilhouetteSamples > 0 && !to.Without.Sightings {
			to.Sightings = append(to.Sightings, c.Sighting)
		}
		if c.Seen && !to.Without.Seen {
			to.Seen = append(to.Seen, c.Sighting)
		}
	}
	if !to.Without.Memories {
		to.Memories = w.awareness.AppendMemoriesOf(to.Memories, e.ID)
	}
	if !to.Without.Samples {
		to.Samples = append(to.Samples, e.samples...)
	}
}
