package audit

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core/internal/cpu"
	"seeway/core/internal/gpu"
	"seeway/core/internal/plan"
	"seeway/core/internal/scene"
	"seeway/internal/device"
	"seeway/internal/fault"
	"seeway/internal/vector"
)

// Nothing in the self-test's scene lies along a ray, so its answers are held this closely.
const selfTestTolerance = 0.02

// Rehearse starts the GPU, the first time, and runs every kernel on a small scene with every feature.
// A driver that disagrees with the CPU is not used. It also gets drivers to finish compiling, which they
// put off until a shader first runs.
var Rehearse = sync.OnceValue(func() (err error) {
	defer fault.Recover(&err)
	b, err := gpu.New()
	if err != nil {
		return err
	}
	defer b.Close()
	var world scene.Scene
	stage := scene.NewStage(vector.Scalar)
	for _, furnish := range []func(*scene.Scene) plan.Batch{plainScene, fullScene} {
		if err := selfTest(b, stage, furnish(&world), world.Take()); err != nil {
			device.Lose(err)
			return device.Lost()
		}
	}
	return nil
})

func selfTest(b *gpu.Backend, stage *scene.Stage, batch plan.Batch, edits scene.Edits) error {
	ctx := context.Background()
	var p plan.Plan
	var reach plan.Reach
	reach.Set(&batch)
	stage.Apply(edits)
	snapshot, err := stage.Snapshot(ctx, &reach)
	if err := errors.Join(err, p.Make(ctx, snapshot, batch)); err != nil {
		return err
	}
	f, err := b.Start(ctx, &p)
	if err != nil {
		return err
	}
	select {
	case <-f.Landed:
	case <-device.WhenLost():
		return device.Lost()
	}
	var ours, theirs plan.Answers
	ours.Reset(&p)
	theirs.Reset(&p)
	f.Fill(&theirs)
	for i := range theirs.Tallies {
		if theirs.Tallies[i].Unfinished != 0 || i == 0 && !Possible(&p, &theirs) {
			return errors.New("it gave no usable answer in a test scene")
		}
	}
	if len(theirs.UnfinishedRays)+len(theirs.UnfinishedWindows) > 0 {
		return errors.New("it gave up rays in a test scene")
	}
	backend := cpu.New(1, vector.Scalar)
	_, ourErr := backend.Finish(ctx, &p, &ours, nil)
	if _, err := backend.Finish(ctx, &p, &theirs, f.Distances); err != nil || ourErr != nil {
		return errors.Join(err, ourErr)
	}
	compared, differing := differences(&ours, &theirs, selfTestTolerance)
	for i, point := range ours.Points {
		// Of two points about as safe, either may win, but both are on a body that is small from where it is seen.
		if other := theirs.Points[i].Distance; other != 0 && point.Distance != 0 && mgl32.Abs(other-point.Distance) > 0.25*point.Distance {
			differing++
		}
	}
	if differing > 0 {
		return fmt.Errorf("it disagrees with the CPU on %d of %d answers in a test scene", differing, compared)
	}
	return nil
}
