package core

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
	"seeway/internal/fault"
)

// Smoke is a ball of smoke or fog: exp(-Density * length inside) of sight and of light passes.
type Smoke struct {
	Center          mgl32.Vec3
	Radius, Density float32
}

// LightKind is the shape of a light.
type LightKind uint32

// The kinds of light.
const (
	LightPoint LightKind = iota
	LightSpot
	LightSun
)

// Light is blocked or dimmed by what blocks or dims sight, except that a body does not shadow
// itself. The angle of a surface does not matter, and a cone's edge is hard.
type Light struct {
	Kind      LightKind
	Position  mgl32.Vec3
	Direction mgl32.Vec3 // The way that the light of a spot or a sun travels.
	Intensity float32
	Range     float32 // A point or a spot fades linearly to nothing at this distance; 0 never fades.
	Angle     float32 // A spot's whole cone, in radians.
	Body      uint64  // It shines through this body, such as its own housing.
}

// Nothing passes denser smoke either, and this keeps its arithmetic finite.
const densestSmoke = 1e18

// Check says why a batch would refuse the smoke, and is nil for good smoke.
func (s *Smoke) Check() error {
	_, err := s.planned()
	return err
}

// Check says why a batch would refuse the light, and is nil for a good one.
func (l *Light) Check() error {
	_, err := l.planned()
	return err
}

func (s *Smoke) planned() (plan.Smoke, error) {
	return plan.Smoke{Center: s.Center, Radius: s.Radius, Density: min(s.Density, densestSmoke)},
		cmp.Or(checkBounds("center", s.Center[:]...), checkAmount("radius", s.Radius), fault.CheckSize("density", s.Density))
}

func (l *Light) planned() (plan.Light, error) {
	to := plan.Light{Position: l.Position, Range: cmp.Or(l.Range, plan.Farthest), Cone: plan.EveryWay, Body: l.Body, Intensity: l.Intensity}
	switch {
	case l.Kind > LightSun:
		return to, fault.Argument("kind is %d; the known values are 0 to %d", l.Kind, LightSun)
	case !fault.Finite(l.Direction[:]...):
		return to, notFinite("direction", l.Direction[:]...)
	case l.Kind == LightPoint:
	case l.Direction == mgl32.Vec3{}:
		return to, fault.Argument("direction is zero; it must say which way the light of a spot or a sun travels")
	default:
		to.Direction = scene.Narrow(scene.Widen(l.Direction).Normalize())
	}
	if l.Kind == LightSun {
		to.Sun = 1
	} else if l.Kind == LightSpot && l.Angle < 2*math.Pi {
		to.Cone = float32(math.Cos(float64(l.Angle) / 2))
	}
	return to, cmp.Or(
		checkBounds("position", l.Position[:]...), checkAmount("intensity", l.Intensity),
		fault.CheckSize("range", l.Range), fault.CheckSize("angle", l.Angle))
}
