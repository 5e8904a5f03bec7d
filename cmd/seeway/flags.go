package main

import (
	"fmt"
	"math"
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
	Backend string `enum:"auto,gpu,cpu" default:"auto" help:"What answers sight: auto takes a hardware GPU or else the CPU; gpu takes software adapters too; cpu touches no driver."`
}

// The flags below take the next word even where it starts with a minus, which kong would not.

// point is a flag of the form X,Y,Z.
type point mgl32.Vec3

// Decode also takes the spaces and brackets with which engines print a vector.
func (p *point) Decode(ctx *kong.DecodeContext) error {
	word := nextWord(ctx)
	parts := strings.Split(strings.Trim(word, "()[] "), ",")
	if len(parts) != len(p) {
		return fmt.Errorf("%q must be three numbers in one word, such as -1.5,0,12", word)
	}
	for i, part := range parts {
		x, err := strconv.ParseFloat(strings.TrimSpace(part), 32)
		if err != nil || !(math.Abs(x) <= core.MaxCoordinate) {
			return fmt.Errorf("%q must be a number from -%[2]g to %[2]g", part, core.MaxCoordinate)
		}
		p[i] = float32(x)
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
