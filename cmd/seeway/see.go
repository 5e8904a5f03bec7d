package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/internal/tools/model"
	"seeway/internal/tools/picture"
)

const (
	personHeight = 1.8 // In metres.
	personRadius = 0.3

	defaultFov        = 90
	defaultResolution = 128

	// Samples across the target.
	ampleSamples = 16 // The resolution rises until there are this many.
	leastSamples = 4  // With fewer, the fractions mean little.

	levelColor picture.Color = 0xe6e1d6
)

type seeCommand struct {
	Level  string `arg:"" help:"An OBJ, glTF or GLB file."`
	Eye    point  `required:"" placeholder:"X,Y,Z" help:"Where the eye is."`
	Target point  `required:"" placeholder:"X,Y,Z" help:"The point that the target, an upright capsule, stands on."`
	JSON   bool   `help:"Print {\"sightings\": [...]}."`
	PNG    string `placeholder:"FILE" help:"Draw the eye's view, with the visible and hidden parts of the target."`
	backendFlag

	LookAt       *point `group:"View" placeholder:"X,Y,Z" help:"The centre of the view (default: the target's middle)."`
	Fov          size   `group:"View" placeholder:"DEGREES" help:"The whole angle of the square view, under 180 (default: 90, or less for a very far target)."`
	Resolution   *int   `group:"View" placeholder:"PIXELS" help:"Samples along a side of the view, up to 4096 (default: 128, or more for a far target)."`
	MaxRange     size   `group:"View" placeholder:"LENGTH" help:"How far the eye sees (default: no limit)."`
	TargetHeight size   `group:"Scene" placeholder:"LENGTH" help:"The target's height (default: 1.8 m)."`
	TargetRadius size   `group:"Scene" placeholder:"LENGTH" help:"The target's radius (default: 0.3 m, or half its height if that is less)."`

	Axes          string `group:"Scene" enum:"y-up-right-handed,y-up-left-handed,z-up-right-handed,z-up-left-handed" default:"y-up-right-handed" help:"The level's axes: y-up-right-handed, y-up-left-handed, z-up-right-handed or z-up-left-handed."`
	UnitsPerMeter size   `group:"Scene" default:"1" help:"The level's unit: 100 for centimetres. Points and lengths are in that unit."`
}

// Validate is called by kong, before any file is read.
func (c *seeCommand) Validate() error {
	switch target := c.target(); {
	case c.Fov >= 180:
		return fmt.Errorf("--fov is %g; it must be under 180 degrees", c.Fov)
	case c.Resolution != nil && (*c.Resolution < 1 || *c.Resolution > core.MaxGridSide):
		return fmt.Errorf("--resolution is %d; it must be from 1 to %d", *c.Resolution, core.MaxGridSide)
	case target.height < 2*target.radius:
		return fmt.Errorf("--target-radius is %g; it must be at most half the height of %g", target.radius, target.height)
	}
	return nil
}

func (c *seeCommand) target() figure {
	height := cmp.Or(c.TargetHeight, personHeight*c.UnitsPerMeter)
	radius := cmp.Or(c.TargetRadius, min(personRadius*c.UnitsPerMeter, height/2))
	return figure{mgl32.Vec3(c.Target), float32(radius), float32(height)}
}

// eye also returns the number of samples that fall across the target. A fixed grid would miss a
// far target between two pixels, and report an open view as seeing nothing.
func (c *seeCommand) eye() (eye picture.Eye, samples float64, err error) {
	axes, target := systems[c.Axes], c.target()
	eye = picture.Eye{
		Position: mgl32.Vec3(c.Eye), Up: axes.Up(), Axes: axes, MaxRange: float32(c.MaxRange),
		Fov: mgl32.DegToRad(float32(cmp.Or(c.Fov, defaultFov))), Resolution: defaultResolution,
	}
	toMiddle := target.feet.Add(axes.Up().Mul(target.height / 2)).Sub(eye.Position)
	if eye.Forward = toMiddle; c.LookAt != nil {
		eye.Forward = mgl32.Vec3(*c.LookAt).Sub(eye.Position)
	}
	if eye.Forward.Len() == 0 {
		return eye, 0, errors.New("the eye is at the point that it looks at; move --eye, or give --look-at another point")
	}
	const parallel = 1e-5
	if eye.Forward.Normalize().Cross(eye.Up).Len() < parallel {
		// Straight down is drawn as a map would be, with x to the right.
		side, sign := axes.Ground()
		eye.Up = mgl32.Vec3{}
		eye.Up[side] = sign
	}

	across := func() float64 {
		return float64(target.radius/toMiddle.Len()) * float64(eye.Resolution) / math.Tan(float64(eye.Fov)/2)
	}
	if c.Resolution != nil {
		eye.Resolution = *c.Resolution
		return eye, across(), nil
	}
	for across() < ampleSamples && eye.Resolution < core.MaxGridSide {
		eye.Resolution *= 2
	}
	const narrowest = 1e-4 // Below this, float32 cannot tell the rays of a full grid apart.
	for c.Fov == 0 && c.LookAt == nil && across() < ampleSamples/2 && eye.Fov > narrowest {
		eye.Fov /= 2
	}
	return eye, across(), nil
}

// Run implements the command.
func (c *seeCommand) Run() error {
	eye, samples, err := c.eye()
	if err = cmp.Or(err, checkNotInput("--png", c.PNG, c.Level)); err != nil {
		return err
	}
	var bar progress
	defer bar.clear()
	bar.show("reading the level", 0)
	level, err := model.Load(c.Level)
	if err != nil {
		return err
	}
	bar.show("building the scene", 0.3)
	sight, err := core.NewContext(core.Options{Backend: backends[c.Backend], Axes: eye.Axes, UnitsPerMeter: float32(c.UnitsPerMeter)})
	if err != nil {
		return inFlagWords(err)
	}
	defer sight.Close()
	if err := c.build(sight, level); err != nil {
		return err
	}
	results, _, err := look(sight, observer(eye))
	if err != nil {
		return err
	}
	if c.PNG != "" {
		bar.show("drawing", 0.7)
		view := picture.View{
			Eye: eye, Target: c.target().solid(eye.Axes, 0),
			Scenery: []picture.Solid{{Positions: level.Positions, Indices: level.Indices, Color: levelColor}},
		}
		for _, s := range results.Sightings {
			view.VisibleSamples, view.SilhouetteSamples = int(s.VisibleSamples), int(s.SilhouetteSamples)
		}
		if err := savePNG(c.PNG, view.Draw()); err != nil {
			return err
		}
	}
	bar.clear()
	if samples < leastSamples {
		fmt.Fprintf(os.Stderr, "seeway: note: the target is %.2g samples wide, and may be missed; raise --resolution or lower --fov\n", samples)
	}
	if c.JSON {
		return printSightings(results.Sightings)
	}
	return c.report(level, eye, results)
}

func (c *seeCommand) build(sight *core.Context, level *model.Model) error {
	mesh, err := sight.NewMesh(core.MeshSource{Positions: level.Positions, Indices: level.Indices})
	if err != nil {
		return fmt.Errorf("%s: %w", c.Level, err)
	}
	target, err := c.target().instance(sight, targetBody)
	if err != nil {
		return fmt.Errorf("the target's %w", err)
	}
	return sight.SetInstances([]core.Instance{{Mesh: mesh}, target})
}

func printSightings(sightings []core.Sighting) error {
	type row struct {
		Observer          uint64     `json:"observer"`
		Body              uint64     `json:"body"`
		VisibleSamples    uint32     `json:"visible_samples"`
		SilhouetteSamples uint32     `json:"silhouette_samples"`
		ViewFraction      float32    `json:"view_fraction"`
		VisibleFraction   float32    `json:"visible_fraction"`
		Point             mgl32.Vec3 `json:"point"`
		Distance          float32    `json:"distance"`
		Light             float32    `json:"light"`
		Center            mgl32.Vec3 `json:"center"`
		Size              float32    `json:"size"`
	}
	rows := make([]row, len(sightings))
	for i, s := range sightings {
		rows[i] = row(s)
	}
	return printJSON(map[string][]row{"sightings": rows})
}

func (c *seeCommand) report(level *model.Model, eye picture.Eye, results core.Results) error {
	var t table
	if len(results.Sightings) == 0 {
		t.line("visible\t0%%: no sample falls on the target, which is out of view, out of range or too small")
	}
	for _, s := range results.Sightings {
		t.line("visible\t%s: %d of the target's %d samples",
			picture.Percent(int(s.VisibleSamples), int(s.SilhouetteSamples)), s.VisibleSamples, s.SilhouetteSamples)
		if s.VisibleSamples > 0 {
			t.line("fills\t%.3g%% of the view", 100*s.ViewFraction)
			t.line("point\t%.3f,%.3f,%.3f at a distance of %.3f", s.Point[0], s.Point[1], s.Point[2], s.Distance)
		}
	}
	t.line("view\t%.3g degrees, %d x %[2]d samples", mgl32.RadToDeg(eye.Fov), eye.Resolution)
	t.line("level\t%s, %d triangles", c.Level, len(level.Indices)/3)
	t.line("backend\t%v", results.Backend)
	if c.PNG != "" {
		t.line("picture\t%s", c.PNG)
	}
	return t.print()
}
