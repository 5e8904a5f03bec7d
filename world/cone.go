package world

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/internal/fault"
)

// Cone asks for the area of a level plane that an eye sees, in the layout of seeway_cone.
type Cone struct {
	ID     uint64  // The caller's own.
	Eye    uint64  // The cone is empty while there is no such eye, or it is closed.
	Height float32 // Of the plane above the ground, which is the nearest scenery straight below the eye.
	Depth  float32 // How far below the eye the ground is taken to be where there is none within range.
	Range  float32 // It goes no farther than this, or than the eye sees; 0 is the eye's MaxRange, or 30 m without one.
	_      uint32
}

const defaultConeRange = 30 // Metres.

type cone struct {
	Cone
	corners []mgl32.Vec3
	began   float64 // When its last drawing did.
	look    uint64  // The last one whose frame had it.

	drawn, asked, refused bool
}

// ReadCone returns the corners of a cone's triangles as it was last drawn, or none for an id that it does not know.
// They never change.
func (w *World) ReadCone(id uint64) []mgl32.Vec3 {
	if c := w.drawing.cones[id]; c != nil {
		return c.corners
	}
	return nil
}

func (c *Cone) check() error {
	if !fault.Finite(c.Height, c.Depth) || max(mgl32.Abs(c.Height), mgl32.Abs(c.Depth)) > core.MaxCoordinate {
		return fault.Argument("height is %g and depth %g; each must be finite, and within ±%g", c.Height, c.Depth, core.MaxCoordinate)
	}
	return fault.CheckSize("range", c.Range)
}

func isBlind(e *eye) bool { return e == nil || e.refused || e.Flags&EyeClosed != 0 }

// setCones keeps those of a frame, and empties each whose eye cannot see.
func (w *World) setCones(rows []Cone) {
	d := &w.drawing
	d.shown = d.shown[:0]
	for i := range rows {
		c := d.cones[rows[i].ID]
		if c == nil {
			c = &cone{}
			d.cones[rows[i].ID] = c
		}
		if c.look == w.looks {
			continue // The first row with an id counts.
		}
		good := w.events.accepts(rows[i].check(), &c.refused, SourceCone, rows[i].ID)
		c.drawn = c.drawn && c.Cone == rows[i]
		c.Cone, c.look, d.shown = rows[i], w.looks, append(d.shown, c)
		if !good || isBlind(w.eyes.byID[c.Eye]) {
			c.drawn, c.asked = false, false
			w.redrawCone(c, nil)
		}
	}
	if len(d.cones) > len(d.shown) {
		for id, c := range d.cones {
			if c.look != w.looks {
				c.asked = false
				delete(d.cones, id)
			}
		}
	}
}

func (w *World) redrawCone(c *cone, corners []mgl32.Vec3) {
	if !slices.Equal(c.corners, corners) {
		c.corners = corners
		w.events.add(Event{Kind: EventRedrawn, Source: SourceCone, Subject: c.ID})
	}
}

// askForCones adds those that are due to a batch. A cone is drawn as often as its eye looks.
func (w *World) askForCones(to []core.Cone, now, soon float64) []core.Cone {
	d := &w.drawing
	for _, c := range d.shown {
		e := w.eyes.byID[c.Eye]
		if c.refused || isBlind(e) || c.drawn && (!e.looks() || soon < c.began+float64(e.UpdateInterval)) {
			continue
		}
		o := e.observer()
		o.MaxRange = min(cmp.Or(c.Range, o.MaxRange, defaultConeRange*w.context.Options().UnitsPerMeter), cmp.Or(o.MaxRange, core.MaxCoordinate), core.MaxCoordinate)
		to = append(to, core.Cone{Observer: o, Height: c.Height, Depth: c.Depth, MinVisibility: cmp.Or(e.MinVisibility, defaultVisibility)})
		c.asked, c.drawn, c.began, d.askedCones = true, true, now, append(d.askedCones, c)
	}
	return to
}
