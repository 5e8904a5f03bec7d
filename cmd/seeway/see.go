package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/internal/axes"
	"seeway/tools/model"
	"seeway/tools/picture"
)

const (
	defaultFov        = 90
	defaultResolution = 128
	adaptiveRays      = 128

	// Samples across the target.
	ampleSamples = 16 // The resolution rises until there are this many.
	leastSamples = 4  // With fewer, the fractions mean little.

	targetColor picture.Color = 0xffffff
)

type seeCommand struct {
	Eye    point  `required:"" placeholder:"X,Y,Z" help:"Where the eye is."`
	Target point  `required:"" placeholder:"X,Y,Z" help:"The point that the target stands on: an upright capsule, or --model."`
	JSON   bool   `help:"Print {\"sightings\": [...]}."`
	PNG    string `placeholder:"FILE" help:"Draw the eye's view, with the visible and hidden parts of the target."`

	LookAt     *point `group:"View" placeholder:"X,Y,Z" help:"The centre of the view (default: the target's middle)."`
	Fov        size   `group:"View" placeholder:"DEGREES" help:"The whole angle of the square view, under 180 (default: 90, or less for a very far target)."`
	Resolution *int   `group:"View" xor:"sampling" placeholder:"PIXELS" help:"Samples along a side of the view, up to 4096 (default: 128, or more for a far target)."`
	Rays       *int   `group:"View" xor:"sampling" placeholder:"N" help:"Focus about this many samples on the target, in place of a pixel grid."`
	Adaptive   bool   `group:"View" help:"Look as the engines' eyes do by default: focused, with 128 rays unless --rays says otherwise, and adaptive."`
	MaxRange   size   `group:"View" placeholder:"LENGTH" help:"How far the eye sees (default: no limit)."`

	Model     string `group:"Model" placeholder:"FILE" help:"The target, in metres with y up."`
	Animation string `group:"Model" placeholder:"NAME" help:"Pose it by one of its animations: the name, its start, or the number from 0."`
	Time      amount `group:"Model" placeholder:"SECONDS" help:"The time in that animation (default: 0)."`
	Yaw       number `group:"Model" placeholder:"DEGREES" help:"Turn it to its left."`
	Scale     size   `group:"Model" placeholder:"FACTOR" help:"Scale it, such as by 0.01 for a model in centimetres."`
	sceneFlags
}

// Validate is called by kong, before any file is read.
func (c *seeCommand) Validate() error {
	if c.Adaptive && c.Rays == nil {
		c.Rays = new(adaptiveRays)
	}
	switch {
	case c.Adaptive && c.Resolution != nil:
		return errors.New("--adaptive is for a focused eye, which has no --resolution")
	case c.Fov >= 180:
		return fmt.Errorf("--fov is %g; it must be under 180 degrees", c.Fov)
	case c.Resolution != nil && (*c.Resolution < 1 || *c.Resolution > core.MaxGridSide):
		return fmt.Errorf("--resolution is %d; it must be from 1 to %d", *c.Resolution, core.MaxGridSide)
	case c.Model == "" && (c.Animation != "" || c.Yaw != 0 || c.Scale != 0):
		return errors.New("--animation, --yaw and --scale need --model")
	case c.Animation == "" && c.Time != 0:
		return errors.New("--time needs --animation")
	case c.Model != "" && (c.TargetHeight != 0 || c.TargetRadius != 0):
		return errors.New("--target-height and --target-radius are the capsule's; size a model with --scale")
	case c.Rays != nil:
		return cmp.Or(checkRays(*c.Rays), c.check())
	}
	return c.check()
}

// target is what the eye looks for.
type target struct {
	solids []picture.Solid
	middle mgl32.Vec3
	radius float32 // Half its width, roughly.
	about  string  // Of a model, for the report.
}

func (c *seeCommand) target() (*target, error) {
	system, feet := systems[c.Axes], mgl32.Vec3(c.Target)
	if c.Model == "" {
		f := c.capsule(feet)
		return &target{solids: []picture.Solid{f.solid(system, targetColor)}, middle: feet.Add(axes.Up(system).Mul(f.height / 2)), radius: f.radius}, nil
	}
	m, err := c.load(c.Model, model.Options{Animation: c.Animation, Time: float64(c.Time)})
	if err != nil {
		return nil, err
	}
	if len(m.Parts) == 0 {
		return nil, fmt.Errorf("%s: its materials make all of it invisible; --opaque shows it", c.Model)
	}
	t := &target{solids: solidsOf(c.stand(m, feet, float32(cmp.Or(c.Scale, 1)), float32(c.Yaw)), targetColor)}
	low, high := model.Bounds(partsOf(t.solids))
	// Limbs are thin, so a model gets the samples of a capsule that is much slimmer than its bounds.
	const slimness = 16
	t.middle, t.radius = low.Add(high).Mul(0.5), high.Sub(low).Len()/slimness
	t.about = fmt.Sprintf("%s, %d triangles, %.3g high", c.Model, m.Triangles, high.Sub(low)[axes.UpAxis(system)])
	if c.Animation != "" {
		t.about += fmt.Sprintf(", at %g s of the %.3g s of %q", c.Time, m.Duration, m.Animation)
	}
	return t, nil
}

// eye also returns the number of samples that fall across the target. A fixed grid would miss a
// far target between two pixels, and report an open view as seeing nothing.
func (c *seeCommand) eye(target *target) (eye picture.Eye, samples float64, err error) {
	system := systems[c.Axes]
	eye = picture.Eye{
		Position: mgl32.Vec3(c.Eye), Up: axes.Up(system), Axes: system, MaxRange: float32(c.MaxRange),
		Fov: mgl32.DegToRad(float32(cmp.Or(c.Fov, defaultFov))), Resolution: defaultResolution,
	}
	toMiddle := target.middle.Sub(eye.Position)
	if eye.Forward = toMiddle; c.LookAt != nil {
		eye.Forward = mgl32.Vec3(*c.LookAt).Sub(eye.Position)
	}
	if eye.Forward.Len() == 0 {
		return eye, 0, errors.New("the eye is at the point that it looks at; move --eye, or give --look-at another point")
	}
	const parallel = 1e-5
	if eye.Forward.Normalize().Cross(eye.Up).Len() < parallel {
		// Straight down is drawn as a map would be, with x to the right.
		side, sign := axes.Ground(system)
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
	if err := cmp.Or(c.checkOutput(c.PNG), checkNotInput("--png", c.PNG, c.Model)); err != nil {
		return err
	}
	target, err := c.target()
	if err != nil {
		return err
	}
	eye, samples, err := c.eye(target)
	if err != nil {
		return err
	}
	var bar progress
	defer bar.clear()
	world, err := c.open(&bar)
	if err != nil {
		return err
	}
	defer world.Close()
	if err := c.addTarget(world, target); err != nil {
		return err
	}
	looking := observer(eye)
	if c.Rays != nil {
		looking.RaysPerTarget, looking.Explained, looking.Adaptive = uint32(*c.Rays), c.PNG != "", c.Adaptive
	}
	results, _, err := look(world.Context, c.batch(looking))
	if err != nil {
		return err
	}
	if c.PNG != "" {
		bar.show("drawing", 0.7)
		view := picture.View{Eye: eye, Target: target.solids, Scenery: world.solids(), Focused: c.Rays != nil, Samples: results.Samples}
		for _, s := range results.Sightings {
			view.Sighting = s
		}
		if err := savePNG(c.PNG, view.Draw()); err != nil {
			return err
		}
	}
	bar.clear()
	c.printNotes()
	if samples < leastSamples && c.Rays == nil {
		fmt.Fprintf(os.Stderr, "seeway: note: the target is %.2g samples wide, and may be missed; raise --resolution or lower --fov\n", samples)
	}
	if c.JSON {
		return printSightings(results.Sightings)
	}
	return c.report(world, target, eye, results)
}

func (c *seeCommand) addTarget(world *scene, target *target) error {
	if c.Model != "" {
		return world.add(c.Model, partsOf(target.solids), targetBody)
	}
	instance, err := c.capsule(mgl32.Vec3(c.Target)).instance(world.Context, targetBody)
	if err != nil {
		return fmt.Errorf("the target's %w", err)
	}
	instance.ID = 0 // The scene's own start from 1.
	return world.SetInstances([]core.Instance{instance})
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

func (c *seeCommand) report(world *scene, target *target, eye picture.Eye, results core.Results) error {
	var t table
	if len(results.Sightings) == 0 && c.Adaptive {
		t.line("visible\t0%%: the target is hidden, out of view or out of range")
	} else if len(results.Sightings) == 0 {
		t.line("visible\t0%%: no sample falls on the target, which is out of view, out of range or too small")
	}
	for _, s := range results.Sightings {
		const rounding = 0.01
		dimmed := ""
		if counted := float32(s.VisibleSamples) / float32(s.SilhouetteSamples); s.VisibleFraction < counted-rounding && world.hasGlass() {
			dimmed = ", dimmed by glass"
		}
		t.line("visible\t%s: %d of the target's %d samples%s", picture.Percent(s.VisibleFraction), s.VisibleSamples, s.SilhouetteSamples, dimmed)
		if s.VisibleSamples > 0 {
			t.line("fills\t%.3g%% of the view", 100*s.ViewFraction)
			t.line("point\t%.3f,%.3f,%.3f at a distance of %.3f", s.Point[0], s.Point[1], s.Point[2], s.Distance)
		}
		if s.VisibleSamples > 0 && c.lit() {
			t.line("light\t%.3g on the visible part", s.Light)
		}
	}
	if c.Rays != nil {
		t.line("view\t%.3g degrees, focused%s", mgl32.RadToDeg(eye.Fov), map[bool]string{true: " and adaptive"}[c.Adaptive])
	} else {
		t.line("view\t%.3g degrees, %d x %[2]d samples", mgl32.RadToDeg(eye.Fov), eye.Resolution)
	}
	if target.about != "" {
		t.line("model\t%s", target.about)
	}
	t.line("level\t%s, %d triangles", c.Level, world.triangles)
	t.line("backend\t%v", results.Backend)
	if c.PNG != "" {
		t.line("picture\t%s", c.PNG)
	}
	return t.print()
}
