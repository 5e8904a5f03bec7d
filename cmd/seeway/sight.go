package main

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/internal/clock"
	"seeway/internal/shape"
	"seeway/tools/model"
	"seeway/tools/picture"
)

// targetBody is the body that see and demo look for.
const targetBody = 1

// inFlagWords names the flag where core names the field of its options.
func inFlagWords(err error) error {
	return errors.New(strings.NewReplacer("options.backend", "--backend", "options.units_per_meter", "--units-per-meter").Replace(err.Error()))
}

// figure is a capsule that stands on a point.
type figure struct {
	feet           mgl32.Vec3
	radius, height float32
}

// instance places the figure as a body, which is its ID too.
func (f figure) instance(sight *core.Context, body uint64) (core.Instance, error) {
	mesh, err := sight.NewCapsule(f.radius, f.height)
	transform := mgl32.Mat3x4FromCols(mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}, f.feet)
	return core.Instance{ID: body, Mesh: mesh, Body: body, Transform: transform}, err
}

// solid has the same triangles as the instance.
func (f figure) solid(axes core.Axes, color picture.Color) picture.Solid {
	positions, indices := shape.Capsule(f.radius, f.height, axes)
	for i := range positions {
		positions[i] = positions[i].Add(f.feet)
	}
	return picture.Solid{Part: model.Part{Positions: positions, Indices: indices}, Color: color, Smooth: true}
}

func partsOf(solids []picture.Solid) []model.Part {
	parts := make([]model.Part, len(solids))
	for i := range solids {
		parts[i] = solids[i].Part
	}
	return parts
}

// observer has the same rays as the eye that pictures are drawn through.
func observer(eye picture.Eye) core.Observer {
	return core.Observer{
		Position: eye.Position, Forward: eye.Forward, Up: eye.Up, FovX: eye.Fov, FovY: eye.Fov,
		MaxRange: eye.MaxRange, Width: uint32(eye.Resolution), Height: uint32(eye.Resolution),
	}
}

// look answers one batch, and times it from submit to results.
func look(sight *core.Context, batch core.Batch) (core.Results, time.Duration, error) {
	began := clock.Now()
	ticket, err := sight.Submit(batch)
	if err == nil {
		err = ticket.Wait(context.Background())
	}
	if err != nil {
		return core.Results{}, 0, err
	}
	results, err := ticket.Poll()
	return results, clock.Since(began), err
}
