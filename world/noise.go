package world

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/internal/fault"
)

// Ear is something that hears noises, in the layout of seeway_ear. Only scenery muffles them.
type Ear struct {
	ID            uint64 // The subject of its events.
	Body          uint64 // It does not hear the noises of this body.
	Eye           uint64 // The id of the eye whose awareness it feeds; 0 is none.
	IgnoredLayers uint64 // Instances whose layers are all among these muffle nothing.
	Position      mgl32.Vec3
	Sensitivity   float32 // Multiplies a noise's range; 0 is 1.
}

// Noise is a sound, in the layout of seeway_noise. Its loudness falls evenly from 1 where it is made to 0 at its range.
type Noise struct {
	Source   uint64 // The caller's own: the Body of its events.
	Body     uint64 // An ear's eye takes this body to be at the noise; 0 is none, which feeds no awareness.
	Layers   uint64 // That body's. It feeds only eyes whose TargetLayers have one of them; 0 is all.
	Position mgl32.Vec3
	Range    float32
	Level    float32 // What it adds to awareness at a loudness of 1; 0 is 0.5.
	Muffling float32 // The share of its range that a wall takes, and several walls twice over; 0 is 0.6.
}

const defaultNoiseLevel, defaultMuffling = 0.5, 0.6

func (e *Ear) check() error {
	return cmp.Or(fault.CheckVector("position", e.Position), fault.CheckSize("sensitivity", e.Sensitivity))
}

func (n *Noise) check() error {
	return cmp.Or(fault.CheckVector("position", n.Position), fault.CheckSize("range", n.Range),
		fault.CheckSize("level", n.Level), fault.CheckShare("muffling", n.Muffling))
}

// makeNoises pairs each noise with the ears in its range.
func (w *World) makeNoises(noises []Noise, rows []Ear) {
	if len(noises) == 0 {
		return
	}
	h := &w.hearing
	h.ears.set(rows, &w.events)
	var tooMany error
	for i := 0; i < len(noises) && tooMany == nil; i++ {
		if err := noises[i].check(); err != nil {
			w.events.refuse(SourceNoise, uint64(i), err)
			continue
		}
		before := len(h.waiting)
		h.waiting = h.ears.appendSounds(h.waiting, &noises[i], 0)
		slices.SortFunc(h.waiting[before:], func(a, b sound) int { return cmp.Compare(a.ear.ID, b.ear.ID) })
		if count := len(h.waiting) + len(h.round); count > MaxHearings {
			tooMany = fault.New(fault.ErrLimit, "noises[%d] brings the pairs of a noise and an ear that wait to %d; the limit is %d, so it and the later ones are left out", i, count, MaxHearings)
		} else if tooMany = w.makeRoom("the noises", &w.ledger.sounds, cap(h.waiting)+len(h.round), soundKept); tooMany != nil {
			tooMany = fault.InRow("noises", i, tooMany)
		}
		if tooMany != nil {
			h.waiting = h.waiting[:before]
		}
	}
	w.events.accepts(tooMany, &h.tooMany, SourceWorld, 0)
}
