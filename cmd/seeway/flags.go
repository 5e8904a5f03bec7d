package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/go-gl/mathgl/mgl32"

	"seeway/avoid"
	"seeway/core"
)

var (
	backends = map[string]core.Backend{"auto": core.BackendAuto, "gpu": core.BackendGPU, "cpu": core.BackendCPU}
	samplers = map[string]avoid.Sampler{"adaptive": avoid.SamplerAdaptive, "grid": avoid.SamplerGrid}
	systems  = map[string]core.Axes{
		"y-up-right-handed": core.YUpRightHanded, "y-up-left-handed": core.YUpLeftHanded,
		"z-up-right-handed": core.ZUpRightHanded, "z-up-left-handed": core.ZUpLeftHanded,
	}
)

type backendFlag struct {
	Backend string `enum:"auto,gpu,cpu" default:"auto" help:"What answers sight: auto takes the CPU, and a hardware GPU where that pays; gpu takes software adapters too; cpu touches no driver."`
}

// The flags below take the next word even where it starts with a minus, which kong would not.

// point is a flag of the form X,Y,Z.
type point mgl32.Vec3

// Decode implements kong.MapperValue.
func (p *point) Decode(ctx *kong.DecodeContext) (err error) {
	*(*mgl32.Vec3)(p), _, err = parsePoint(nextWord(ctx), "")
	return err
}

// parsePoint also takes the spaces and brackets with which engines print a vector. Where a fourth
// number has a name, it may follow; it is above zero, or zero where it is left out.
func parsePoint(word, fourthName string) (p mgl32.Vec3, fourth float32, err error) {
	parts := strings.Split(word, ",")
	switch {
	case len(parts) == 3, len(parts) == 4 && fourthName != "":
	case fourthName != "":
		return p, 0, fmt.Errorf("%q must be three numbers in one word, and if you like a %s, such as -1.5,0,12,2", word, fourthName)
	default:
		return p, 0, fmt.Errorf("%q must be three numbers in one word, such as -1.5,0,12", word)
	}
	var numbers mgl32.Vec4
	for i, part := range parts {
		if numbers[i], err = parseNumber(strings.Trim(part, "()[] \t"), -core.MaxCoordinate); err != nil {
			return p, 0, err
		}
	}
	if len(parts) == 4 && numbers[3] <= 0 {
		return p, 0, fmt.Errorf("the %s in %q must be above 0", fourthName, word)
	}
	return numbers.Vec3(), numbers[3], nil
}

func parseNumber(word string, least float64) (float32, error) {
	x, err := strconv.ParseFloat(word, 32)
	if err != nil || !(x >= least && x <= core.MaxCoordinate) {
		return 0, fmt.Errorf("%q must be a number from %g to %g", word, least, core.MaxCoordinate)
	}
	return float32(x), nil
}

// lamp is a flag of the form X,Y,Z[,RANGE].
type lamp struct {
	position mgl32.Vec3
	reach    float32
}

// Decode implements kong.MapperValue.
func (l *lamp) Decode(ctx *kong.DecodeContext) (err error) {
	l.position, l.reach, err = parsePoint(nextWord(ctx), "range")
	return err
}

// prop is a flag of the form FILE@X,Y,Z[,SCALE].
type prop struct {
	path  string
	feet  mgl32.Vec3
	scale float32
}

// Decode implements kong.MapperValue.
func (p *prop) Decode(ctx *kong.DecodeContext) (err error) {
	word := nextWord(ctx)
	at := strings.LastIndex(word, "@")
	if at < 1 {
		return fmt.Errorf("%q must be a file and the point that it stands on, such as tree.glb@4,0,-2", word)
	}
	p.feet, p.scale, err = parsePoint(word[at+1:], "scale")
	p.path, p.scale = word[:at], cmp.Or(p.scale, 1)
	return err
}

// guard is a flag of the form X,Y,Z[@X,Y,Z].
type guard struct {
	eye    mgl32.Vec3
	lookAt *mgl32.Vec3
}

// Decode implements kong.MapperValue.
func (g *guard) Decode(ctx *kong.DecodeContext) (err error) {
	word := nextWord(ctx)
	eye, lookAt, looks := strings.Cut(word, "@")
	if g.eye, _, err = parsePoint(eye, ""); err != nil || !looks {
		return err
	}
	g.lookAt = new(mgl32.Vec3)
	if *g.lookAt, _, err = parsePoint(lookAt, ""); err == nil && *g.lookAt == g.eye {
		return fmt.Errorf("in %q the eye is at the point that it looks at", word)
	}
	return err
}

// amount is a flag that is not negative.
type amount float32

// Decode implements kong.MapperValue.
func (a *amount) Decode(ctx *kong.DecodeContext) (err error) {
	*(*float32)(a), err = parseNumber(nextWord(ctx), 0)
	return err
}

// number is a flag of either sign.
type number float32

// Decode implements kong.MapperValue.
func (n *number) Decode(ctx *kong.DecodeContext) (err error) {
	*(*float32)(n), err = parseNumber(nextWord(ctx), -core.MaxCoordinate)
	return err
}

func checkRays(rays int) error {
	if rays < 1 || rays > core.MaxRaysPerTarget {
		return fmt.Errorf("--rays is %d; it must be from 1 to %d", rays, core.MaxRaysPerTarget)
	}
	return nil
}

// size is a flag above zero. It stays zero where it is not given.
type size float32

// Decode implements kong.MapperValue.
func (s *size) Decode(ctx *kong.DecodeContext) error {
	word := nextWord(ctx)
	x, err := strconv.ParseFloat(word, 32)
	if err != nil || !(x > 0 && x <= core.MaxCoordinate) {
		return fmt.Errorf("%q must be a number above 0 and at most %g", word, core.MaxCoordinate)
	}
	*s = size(x)
	return nil
}

func nextWord(ctx *kong.DecodeContext) string {
	if token := ctx.Scan.Pop(); !token.IsEOL() {
		return token.String()
	}
	return ""
}
