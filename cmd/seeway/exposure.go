package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/tools/picture"
)

const (
	maxGuards       = 256
	defaultGuardFov = 120 // In degrees.
)

type exposureCommand struct {
	Guard    []guard `sep:"none" placeholder:"X,Y,Z[@X,Y,Z]" help:"A guard's eye, and a point that it looks at; without one it sees all round. It may be given again."`
	PNG      string  `xor:"png" placeholder:"FILE" help:"Where to draw the heat map (default: exposure.png)."`
	NoPNG    bool    `xor:"png" help:"Draw nothing."`
	JSON     bool    `help:"Print {\"exposures\": [...]}, with a row for each place."`
	Show     string  `enum:"sight,light" default:"sight" help:"What the map shows: sight or light."`
	Spacing  size    `placeholder:"LENGTH" help:"From one place to the next (default: 0.5 m, or more in a large level)."`
	Above    *number `placeholder:"HEIGHT" help:"Leave out floors below this height."`
	Below    *number `placeholder:"HEIGHT" help:"Leave out floors above this height, such as roofs."`
	Fov      size    `group:"View" placeholder:"DEGREES" help:"The whole angle that a guard sees, across and upward, up to 360 (default: 120)."`
	MaxRange size    `group:"View" placeholder:"LENGTH" help:"How far a guard sees. The map ends there too (default: no limit)."`
	Rays     int     `group:"View" default:"128" placeholder:"N" help:"About this many samples fall on each place, for each guard (default: 128)."`
	sceneFlags
}

// Validate is called by kong, before any file is read.
func (c *exposureCommand) Validate() error {
	switch {
	case c.Show == "sight" && len(c.Guard) == 0:
		return errors.New("give at least one --guard, or --show light")
	case c.Show == "light" && !c.lit():
		return errors.New("--show light needs --light, --sun or --ambient-light")
	case len(c.Guard) > maxGuards:
		return fmt.Errorf("--guard is given %d times; the limit is %d", len(c.Guard), maxGuards)
	case c.Fov > 360:
		return fmt.Errorf("--fov is %g; it must be at most 360 degrees", c.Fov)
	}
	return cmp.Or(checkRays(c.Rays), c.check())
}

// observers have the ids from 1, so that an exposure's 0 is nobody.
func (c *exposureCommand) observers() []core.Observer {
	observers := make([]core.Observer, len(c.Guard))
	for i, g := range c.Guard {
		forward, fov := mgl32.Vec3{1, 0, 0}, float32(2*math.Pi)
		if g.lookAt != nil {
			forward, fov = g.lookAt.Sub(g.eye), mgl32.DegToRad(float32(cmp.Or(c.Fov, defaultGuardFov)))
		}
		observers[i] = core.Observer{
			ID: uint64(i + 1), Position: g.eye, Forward: forward, FovX: fov, FovY: fov,
			MaxRange: float32(c.MaxRange), RaysPerTarget: uint32(c.Rays),
		}
	}
	return observers
}

// Run implements the command.
func (c *exposureCommand) Run() error {
	if !c.NoPNG {
		c.PNG = cmp.Or(c.PNG, "exposure.png")
	}
	if err := c.checkOutput(c.PNG); err != nil {
		return err
	}
	var bar progress
	defer bar.clear()
	world, err := c.open(&bar)
	if err != nil {
		return err
	}
	defer world.Close()
	bar.show("finding the floors", 0)
	s, err := c.findFloors(world)
	if err != nil {
		return err
	}
	if err := c.expose(world, s, &bar); err != nil {
		return err
	}
	if c.PNG != "" {
		bar.show("drawing", 0.5)
		if err := savePNG(c.PNG, c.heatMap(s).Draw()); err != nil {
			return err
		}
	}
	bar.clear()
	if c.printNotes(); c.JSON {
		return s.printJSON()
	}
	return c.report(s)
}

func (s *survey) printJSON() error {
	type row struct {
		Position        mgl32.Vec3 `json:"position"`
		Floor           int        `json:"floor"`
		Observer        uint64     `json:"observer"`
		Observers       uint32     `json:"observers"`
		VisibleFraction float32    `json:"visible_fraction"`
		Light           float32    `json:"light"`
	}
	rows := make([]row, len(s.exposures))
	for i, e := range s.exposures {
		spot := s.spots[e.Place]
		rows[i] = row{s.grid.Position(spot), s.storey(spot.Height), e.Observer, e.Observers, e.VisibleFraction, e.Light}
	}
	return printJSON(map[string][]row{"exposures": rows})
}

func (c *exposureCommand) report(s *survey) error {
	var t table
	for i, summary := range s.summaries() {
		t.line("floor %d\t%s: %s of %d places are seen", i, summary.heights(), picture.Percent(float32(summary.seen)/float32(summary.places)), summary.places)
	}
	t.line("places\t%d, at a spacing of %g", len(s.exposures), float32(s.grid.Spacing))
	t.line("backend\t%v", s.backend)
	if c.PNG != "" {
		t.line("picture\t%s", c.PNG)
	}
	return t.print()
}
