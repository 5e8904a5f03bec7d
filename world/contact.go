package world

// Seen and lost. They follow sight at once, where awareness takes time to rise and fall.

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
)

// A sampled fraction wavers by less than this, so a body at MinVisibility is not seen and lost by turns.
const samplingMargin = 0.05

// contact is a body that an eye has in view, or has not yet lost.
type contact struct {
	core.Sighting            // Of the eye's last turn. If that had none, it has only the ids.
	LastCenter    mgl32.Vec3 // When it last showed.
	MissedAt      float64    // When it stopped showing.
	Shows, Seen   bool
}

// see merges the sightings of a turn, by rising body, into the eye's contacts.
func (w *World) see(e *eye, sightings []core.Sighting, now float64) {
	old, merged := e.contacts, w.sight.contacts[:0]
	for len(old)+len(sightings) > 0 {
		var c contact
		if len(sightings) == 0 || len(old) > 0 && old[0].Body <= sightings[0].Body {
			c, old = old[0], old[1:]
			c.Sighting = core.Sighting{Observer: e.ID, Body: c.Body}
			if len(sightings) > 0 && sightings[0].Body == c.Body {
				c.Sighting, sightings = sightings[0], sightings[1:]
			}
		} else {
			c.Sighting, sightings = sightings[0], sightings[1:]
		}
		if w.judge(&c, cmp.Or(e.MinVisibility, defaultVisibility), now); c.matters() {
			merged = append(merged, c)
		}
	}
	e.contacts, w.sight.contacts = append(e.contacts[:0], merged...), merged
}

func (c *contact) matters() bool { return c.Seen || c.SilhouetteSamples > 0 }

func (w *World) judge(c *contact, least float32, now float64) {
	if c.Seen {
		least -= min(least/2, samplingMargin)
	}
	shows := c.VisibleFraction > 0 && c.VisibleFraction >= least
	if c.Shows && !shows {
		c.MissedAt = now
	}
	if c.Shows = shows; shows {
		c.LastCenter = c.Center
		w.setSeen(c, true)
	}
}

func (w *World) setSeen(c *contact, seen bool) {
	if c.Seen == seen {
		return
	}
	kind := EventLost
	if c.Seen = seen; seen {
		kind = EventSeen
	}
	w.events.add(Event{Kind: kind, Source: SourceEye, Subject: c.Observer, Body: c.Body, Position: c.LastCenter, Amount: c.VisibleFraction})
}

// loseOverdue loses the bodies that have not shown for the eye's delay.
func (w *World) loseOverdue(e *eye, now float64) {
	for i := range e.contacts {
		if c := &e.contacts[i]; !c.Shows && now-c.MissedAt >= float64(e.LoseDelay) {
			w.setSeen(c, false)
		}
	}
}

// drop loses the bodies that match with no delay, and keeps nothing of their sightings.
func (w *World) drop(e *eye, matches func(body uint64) bool) {
	e.contacts = slices.DeleteFunc(e.contacts, func(c contact) bool {
		if !matches(c.Body) {
			return false
		}
		c.VisibleFraction = 0
		w.setSeen(&c, false)
		return true
	})
	e.samples = slices.DeleteFunc(e.samples, func(s core.Sample) bool { return matches(s.Body) })
}
