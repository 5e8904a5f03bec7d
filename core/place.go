package core

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/plan"
	"seeway/internal/axes"
)

// Place is an imagined person: an upright capsule. Each observer looks at it as at a body, but it
// hides and shadows nothing.
type Place struct {
	ID       uint64     // Copied to its exposure, and to its sightings as their body.
	Body     uint64     // The real body that would stand here. It neither hides nor shadows the place, nor sees it.
	Layers   uint64     // A bit set; 0 is bit 0.
	Position mgl32.Vec3 // At the feet.
	Radius   float32    // 0 is 0.3 m.
	Height   float32    // 0 is 1.8 m.
	Light    float32    // As an instance's.
}

// Exposure is what a person at one place is exposed to.
type Exposure struct {
	Place           uint64
	Observer        uint64  // The first of those that see the most of it; 0 if none sees any.
	Observers       uint32  // How many see some of it.
	VisibleFraction float32 // What that observer sees.
	Light           float32 // The mean light on the whole capsule, seen or not.
}

// A person's size, in metres.
const personRadius, personHeight = 0.3, 1.8

// CheckPlace says why a batch would refuse a place, and is nil for a good one.
func (c *Context) CheckPlace(p *Place) error {
	_, err := c.plannedPlace(p)
	return err
}

func (c *Context) plannedPlace(p *Place) (plan.Place, error) {
	radius, height := cmp.Or(p.Radius, personRadius*c.options.UnitsPerMeter), cmp.Or(p.Height, personHeight*c.options.UnitsPerMeter)
	return plan.Place{Feet: p.Position, Radius: radius, Up: axes.Up(c.options.Axes), Height: height, Body: p.Body, Layers: cmp.Or(p.Layers, 1), Light: p.Light},
		cmp.Or(checkBounds("position", p.Position[:]...), checkCapsule(radius, height), checkAmount("light", p.Light))
}
