package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/internal/axes"
	"seeway/tools/model"
	"seeway/tools/picture"
)

const (
	personHeight = 1.8 // In metres.
	personRadius = 0.3

	levelColor  picture.Color = 0xe6e1d6
	propColor   picture.Color = 0xc9b79c
	maskedColor picture.Color = 0xb2d0a0
)

// sceneFlags are those that see and exposure share.
type sceneFlags struct {
	Level string `arg:"" help:"An OBJ, glTF or GLB file."`
	backendFlag

	Prop          []prop `group:"Scene" sep:"none" placeholder:"FILE@X,Y,Z[,SCALE]" help:"Add a model, in metres with y up, to the scenery. It may be given again."`
	Opaque        bool   `group:"Scene" help:"Read no materials: glass and leaves block like walls."`
	TargetHeight  size   `group:"Scene" placeholder:"LENGTH" help:"The capsule's height (default: 1.8 m)."`
	TargetRadius  size   `group:"Scene" placeholder:"LENGTH" help:"The capsule's radius (default: 0.3 m, or half its height if that is less)."`
	Axes          string `group:"Scene" enum:"y-up-right-handed,y-up-left-handed,z-up-right-handed,z-up-left-handed" default:"y-up-right-handed" help:"The level's axes: y-up-right-handed, y-up-left-handed, z-up-right-handed or z-up-left-handed."`
	UnitsPerMeter size   `group:"Scene" default:"1" help:"The level's unit: 100 for centimetres. Points and lengths are in that unit."`

	Light        []lamp `group:"Light" sep:"none" placeholder:"X,Y,Z[,RANGE]" help:"A point light of intensity 1, which fades to nothing at its range. It may be given again."`
	Sun          *point `group:"Light" placeholder:"X,Y,Z" help:"The way that a sun of intensity 1 shines."`
	AmbientLight amount `group:"Light" placeholder:"LIGHT" help:"The light that is everywhere (default: 0)."`

	notes []string
}

func (s *sceneFlags) check() error {
	switch capsule := s.capsule(mgl32.Vec3{}); {
	case capsule.height < 2*capsule.radius:
		return fmt.Errorf("--target-radius is %g; it must be at most half the height of %g", capsule.radius, capsule.height)
	case s.Sun != nil && *s.Sun == point{}:
		return errors.New("--sun is zero; it must say which way the light travels, such as 0,-1,0")
	case len(s.Light) >= core.MaxLights:
		return fmt.Errorf("--light is given %d times; the limit is %d", len(s.Light), core.MaxLights-1)
	}
	return nil
}

func (s *sceneFlags) capsule(feet mgl32.Vec3) figure {
	height := cmp.Or(s.TargetHeight, personHeight*s.UnitsPerMeter)
	radius := cmp.Or(s.TargetRadius, min(personRadius*s.UnitsPerMeter, height/2))
	return figure{feet, float32(radius), float32(height)}
}

func (s *sceneFlags) lit() bool { return len(s.Light) > 0 || s.Sun != nil || s.AmbientLight > 0 }

// batch has the lights.
func (s *sceneFlags) batch(observers ...core.Observer) core.Batch {
	batch := core.Batch{Observers: observers, AmbientLight: float32(s.AmbientLight)}
	for _, l := range s.Light {
		batch.Lights = append(batch.Lights, core.Light{Position: l.position, Range: l.reach, Intensity: 1})
	}
	if s.Sun != nil {
		batch.Lights = append(batch.Lights, core.Light{Kind: core.LightSun, Direction: mgl32.Vec3(*s.Sun), Intensity: 1})
	}
	return batch
}

// checkOutput refuses a picture that would replace one of the models.
func (s *sceneFlags) checkOutput(png string) error {
	err := checkNotInput("--png", png, s.Level)
	for _, p := range s.Prop {
		err = cmp.Or(err, checkNotInput("--png", png, p.path))
	}
	return err
}

func (s *sceneFlags) load(path string, options model.Options) (*model.Model, error) {
	options.Opaque = s.Opaque
	m, err := options.Load(path)
	if errors.Is(err, model.ErrMaterial) {
		err = fmt.Errorf("%w; --opaque does without it", err)
	}
	if err != nil {
		return nil, err
	}
	s.notes = append(s.notes, m.Notes...)
	return m, nil
}

// printNotes waits for the result, so that an error stays one line, and the progress bar is gone.
func (s *sceneFlags) printNotes() {
	for _, note := range s.notes {
		fmt.Fprintln(os.Stderr, "seeway: note:", note)
	}
}

// stand copies a model that is in metres with y up into the level, turned to the left by yaw.
func (s *sceneFlags) stand(m *model.Model, feet mgl32.Vec3, scale, yaw float32) []model.Part {
	system := systems[s.Axes]
	side, sign := axes.Ground(system)
	sin, cos := math.Sincos(float64(mgl32.DegToRad(yaw)))
	direction := func(p mgl32.Vec3) (to mgl32.Vec3) {
		to[0], to[side] = float32(cos)*p[0]+float32(sin)*p[2], sign*(float32(sin)*p[0]-float32(cos)*p[2])
		to[axes.UpAxis(system)] = p[1]
		return to.Mul(scale * float32(s.UnitsPerMeter))
	}
	parts := slices.Clone(m.Parts)
	for i := range parts {
		part := &parts[i]
		if part.Copies == nil {
			part.Positions = slices.Clone(part.Positions)
			for j, p := range part.Positions {
				part.Positions[j] = feet.Add(direction(p))
			}
		}
		part.Copies = slices.Clone(part.Copies)
		for j, c := range part.Copies {
			part.Copies[j] = mgl32.Mat3x4FromCols(direction(c.Col(0)), direction(c.Col(1)), direction(c.Col(2)), feet.Add(direction(c.Col(3))))
		}
	}
	return parts
}

// scene is a context with the level and the props in it.
type scene struct {
	*core.Context
	level, props []model.Part
	triangles    int // Of the level.
	instances    uint64
}

// open reads the level and the props. The caller closes the scene.
func (s *sceneFlags) open(bar *progress) (*scene, error) {
	bar.show("reading the level", 0)
	level, err := s.load(s.Level, model.Options{})
	if err != nil {
		return nil, err
	}
	bar.show("building the scene", 0.3)
	sight, err := core.NewContext(core.Options{Backend: backends[s.Backend], Axes: systems[s.Axes], UnitsPerMeter: float32(s.UnitsPerMeter), Threads: runtime.NumCPU()})
	if err != nil {
		return nil, inFlagWords(err)
	}
	opened := &scene{Context: sight, level: level.Parts, triangles: level.Triangles}
	if err = opened.add(s.Level, level.Parts, 0); err == nil {
		err = s.addProps(opened)
	}
	if err != nil {
		sight.Close()
		return nil, err
	}
	return opened, nil
}

func (s *sceneFlags) addProps(to *scene) (err error) {
	loaded := map[string]*model.Model{}
	for _, p := range s.Prop {
		if loaded[p.path] == nil {
			if loaded[p.path], err = s.load(p.path, model.Options{}); err != nil {
				return err
			}
		}
		parts := s.stand(loaded[p.path], p.feet, p.scale, 0)
		if err := to.add(p.path, parts, 0); err != nil {
			return err
		}
		to.props = append(to.props, parts...)
	}
	return nil
}

// add puts parts into the scene, as a body or as scenery. An error starts with their name.
func (s *scene) add(name string, parts []model.Part, body uint64) error {
	var instances []core.Instance
	for _, p := range parts {
		mesh, err := s.NewMesh(core.MeshSource{Positions: p.Positions, Indices: p.Indices, UVs: p.UVs, Mask: p.Mask, MaskWidth: p.MaskWidth})
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		for _, place := range p.Places() {
			s.instances++
			instances = append(instances, core.Instance{ID: s.instances, Mesh: mesh, Body: body, Transform: place, Transparency: p.Transparency})
		}
	}
	if err := s.SetInstances(instances); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (s *scene) hasGlass() bool {
	return slices.ContainsFunc(slices.Concat(s.level, s.props), func(p model.Part) bool { return p.Transparency > 0 })
}

func (s *scene) solids() []picture.Solid {
	return append(solidsOf(s.level, levelColor), solidsOf(s.props, propColor)...)
}

func solidsOf(parts []model.Part, color picture.Color) []picture.Solid {
	solids := make([]picture.Solid, len(parts))
	for i, part := range parts {
		if solids[i] = (picture.Solid{Part: part, Color: color}); part.Mask != nil {
			solids[i].Color = maskedColor
		}
	}
	return solids
}
