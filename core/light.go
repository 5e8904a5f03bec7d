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

// Fade is how a point or a spot fades with the distance d, where x is d / Range.
type Fade uint32

// The fades.
const (
	FadeLinear Fade = iota // 1 - x
	FadePower              // (1 - x^4)^2 / d^Decay, with d in metres, and at most 100.
	FadeScaled             // min(5 - 5x, 1) / (1 + 25x^2)
)

// Light is blocked or dimmed by what blocks or dims sight, except that a body does not shadow
// itself. The angle of a surface does not matter.
type Light struct {
	Kind      LightKind
	Position  mgl32.Vec3
	Direction mgl32.Vec3 // The way that the light of a spot or a sun travels.
	Intensity float32
	Range     float32 // A point or a spot fades to nothing at this distance; 0 is endless.
	Angle     float32 // A spot's whole cone, in radians.
	Body      uint64  // It shines through this body, such as its own housing.

	Fade  Fade
	Decay float32 // For FadePower.
	// These two soften a spot's edge, which is hard where both are 0. r goes from 0 on its axis to 1 at its edge, by the cosine.
	Softness   float32 // It gives 1 - r^(1 / Softness).
	InnerAngle float32 // A whole cone of full light. Outside it, light falls as (1 - r)^2.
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
	_, err := l.planned(1)
	return err
}

func (s *Smoke) planned() (plan.Smoke, error) {
	return plan.Smoke{Center: s.Center, Radius: s.Radius, Density: min(s.Density, densestSmoke)},
		cmp.Or(checkBounds("center", s.Center[:]...), checkAmount("radius", s.Radius), fault.CheckSize("density", s.Density))
}

func (l *Light) planned(unitsPerMeter float32) (plan.Light, error) {
	to := plan.Light{Position: l.Position, Range: cmp.Or(l.Range, plan.Farthest), Cone: plan.EveryWay, Body: l.Body, Intensity: l.Intensity}
	switch {
	case l.Kind > LightSun:
		return to, fault.Argument("kind is %d; the known values are 0 to %d", l.Kind, LightSun)
	case l.Fade > FadeScaled:
		return to, fault.Argument("fade is %d; the known values are 0 to %d", l.Fade, FadeScaled)
	case !fault.Finite(l.Decay):
		return to, notFinite("decay", l.Decay)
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
	to.Falloff = l.falloff(to.Cone, unitsPerMeter)
	return to, cmp.Or(
		checkBounds("position", l.Position[:]...), checkAmount("intensity", l.Intensity),
		fault.CheckSize("range", l.Range), fault.CheckSize("angle", l.Angle),
		fault.CheckSize("softness", l.Softness), fault.CheckSize("inner_angle", l.InnerAngle))
}

// falloff is zero for a light that needs none.
func (l *Light) falloff(cone, unitsPerMeter float32) plan.Falloff {
	const sheer = 1e9 // A slope or a power that makes an edge hard.
	soft := cone != plan.EveryWay && cone < 1 && (l.Softness > 0 || l.InnerAngle > 0)
	if l.Kind == LightSun || l.Fade == FadeLinear && !soft {
		return plan.Falloff{}
	}
	f := plan.Falloff{Slope: 1, Bias: 1, RimPower: 1, RimSlope: 1}
	switch l.Fade {
	case FadePower:
		f.Slope, f.Window, f.Bias, f.Scale, f.Power = sheer, 1, 0, 1/unitsPerMeter, -max(-sheer, min(l.Decay, sheer))/2
	case FadeScaled:
		f.Slope, f.Scale, f.Power = 5, min(5/cmp.Or(l.Range, plan.Farthest), sheer), -1
	case FadeLinear:
	}
	if soft {
		f.Rim, f.RimPower, f.RimSlope = 1/(1-cone), min(1/mgl32.Abs(l.Softness), sheer), sheer
	}
	if inner := float32(math.Cos(min(float64(l.InnerAngle)/2, math.Pi))); soft && l.InnerAngle > 0 && inner > cone {
		f.RimSlope = (1 - cone) / (inner - cone)
	}
	return f
}
