package gpu

import (
	"context"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
	"seeway/internal/device"
)

// rehearse runs every kernel on one pixel. Drivers finish compiling a shader when it first runs,
// which should not delay a game's first batch; and a driver that gets this wrong is not used.
func (k *kernels) rehearse() error {
	var world scene.Scene
	triangle := scene.NewMesh([]mgl32.Vec3{{-1, -1, 1}, {1, -1, 1}, {0, 1, 1}}, []uint32{0, 1, 2}, scene.Skin{}, nil)
	world.Set(1, scene.Instance{Mesh: triangle, Body: 1, Layers: 1, Transform: mgl32.Mat3x4{0: 1, 4: 1, 8: 1}, Dimming: scene.Opaque, Weight: 1})
	view := plan.View{
		Forward: mgl32.Vec3{0, 0, 1}, Right: mgl32.Vec3{1, 0, 0}, Up: mgl32.Vec3{0, 1, 0},
		MinRange: plan.Nearest, MaxRange: plan.Farthest, Width: 1, Height: 1, TargetLayers: 1,
	}
	pair := plan.DepthPair{Environment: []float32{2}, Target: []float32{1}}
	batch := plan.Batch{Views: []plan.View{view}, DepthPairs: []plan.DepthPair{pair}}
	p, err := plan.New(context.Background(), scene.NewStage().Apply(world.Take()), batch)
	if err != nil {
		return err
	}
	b := k.newBackend()
	defer b.Close()
	if err := b.seeOnePixel(p); err != nil {
		return err
	}
	p.Plain = false
	return b.seeOnePixel(p)
}

func (b *Backend) seeOnePixel(p *plan.Plan) error {
	f, err := b.Start(context.Background(), p)
	if err != nil {
		return err
	}
	select {
	case <-f.Landed:
	case <-device.WhenLost():
		return device.Lost()
	}
	for _, tally := range f.Tallies {
		if tally.Silhouette != 1 || tally.Visible != 1 {
			return fmt.Errorf("the driver sees %d of %d pixels where there is 1 of 1", tally.Visible, tally.Silhouette)
		}
	}
	return nil
}
