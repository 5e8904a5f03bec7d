// Package classic is the method that Seeway's rays replace. For each observer and target it renders
// the environment and the target into two depth images, and the counting kernel compares them.
package classic

import (
	"errors"
	"math"
	"time"

	"github.com/cogentcore/webgpu/wgpu"
	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/internal/device"
	"seeway/tools/scenes"
	"seeway/wgsl"
)

const (
	pixels      = scenes.Side * scenes.Side
	imageBytes  = 4 * pixels
	groupPixels = 1024 // What a workgroup of the counting kernel takes.
	tallyWords  = 20
	nearPlane   = 0.001

	jobEndRun, jobWords = 3, 12 // As in job.wgsl.
)

// Counter holds a scene on the GPU. It counts one observer's pairs in each submit.
type Counter struct {
	*renderer
	scene                                        *scenes.Scene
	count                                        *wgpu.ComputePipeline
	job, starts, tallies, pairs, depths, staging *wgpu.Buffer
}

// New uploads a scene as it stands in batch 0.
func New(scene *scenes.Scene) (*Counter, error) {
	d, err := device.Open()
	if err != nil {
		return nil, err
	}
	c := &Counter{renderer: &renderer{Device: d}, scene: scene}
	return c, device.Do(func() error {
		c.prepare(scene)
		c.count = keep[*wgpu.ComputePipeline](c.renderer)(d.Pipeline(wgsl.Count.String(), wgsl.Count.Source()))

		targets := uint32(len(scene.Homes))
		var starts, pairs []uint32
		for i := range targets {
			pairs, starts = append(pairs, 2*i*pixels, (2*i+1)*pixels, pixels), append(starts, i*pixels/groupPixels)
		}
		c.job = c.buffer(wgpu.BufferUsageUniform, wgpu.ToBytes([]uint32{jobEndRun: targets, jobWords - 1: 0}))
		c.starts = c.buffer(wgpu.BufferUsageStorage, wgpu.ToBytes(starts))
		c.pairs = c.buffer(wgpu.BufferUsageStorage, wgpu.ToBytes(pairs))
		c.depths = c.buffer(wgpu.BufferUsageStorage, make([]byte, 2*targets*imageBytes))
		c.tallies = c.buffer(wgpu.BufferUsageStorage|wgpu.BufferUsageCopySrc, make([]byte, c.tallyBytes()))
		c.staging = keep[*wgpu.Buffer](c.renderer)(d.CreateBuffer(&wgpu.BufferDescriptor{
			Usage: wgpu.BufferUsageMapRead | wgpu.BufferUsageCopyDst, Size: c.tallyBytes(),
		}))
		return c.err
	})
}

func (c *Counter) tallyBytes() uint64 { return uint64(4 * tallyWords * len(c.scene.Homes)) }

// Look returns the counts of each target that has a pixel in an observer's view.
func (c *Counter) Look() (sightings []core.Sighting, err error) {
	for _, observer := range c.scene.Observers {
		read := make(chan struct{})
		err := device.Do(func() error {
			if err := errors.Join(c.aim(observer), c.Submit(c.record)); err != nil {
				return err
			}
			c.Read(device.Reading{Buffer: c.staging, Size: int(c.tallyBytes()), Done: func(bytes []byte, _ time.Duration) error {
				for i, tally := range wgpu.FromBytes[[tallyWords]uint32](bytes) {
					if tally[0] > 0 {
						sightings = append(sightings, core.Sighting{
							Observer: observer.ID, Body: uint64(i + 1), SilhouetteSamples: tally[0], VisibleSamples: tally[1],
						})
					}
				}
				close(read)
				return nil
			}})
			return nil
		})
		if err != nil {
			return nil, err
		}
		select {
		case <-read:
		case <-device.WhenLost():
			return nil, device.Lost()
		}
	}
	return sightings, nil
}

// aim uploads the matrices of the targets, and then the level's.
func (c *Counter) aim(o core.Observer) error {
	// A quarter turn, with depth falling from 1 at the near plane to 0 far away.
	projection := mgl32.Mat4{0: 1, 5: 1, 11: -1, 14: nearPlane}
	camera := projection.Mul4(mgl32.LookAtV(mgl32.Vec3{}, o.Forward, mgl32.Vec3{0, 1, 0}))
	var matrices []mgl32.Mat4
	for i := range c.scene.Homes {
		x, y, z, origin := c.scene.Transform(i, 0).Cols()
		matrices = append(matrices, camera.Mul4(mgl32.Mat4FromCols(x.Vec4(0), y.Vec4(0), z.Vec4(0), origin.Sub(o.Position).Vec4(1))))
	}
	matrices = append(matrices, camera.Mul4(mgl32.Translate3D(o.Position.Mul(-1).Elem())))
	return c.Queue.WriteBuffer(c.matrices, 0, wgpu.ToBytes(matrices))
}

func (c *Counter) record(e *wgpu.CommandEncoder) error {
	targets := uint32(len(c.scene.Homes))
	var errs []error
	for i := range targets {
		errs = append(errs,
			c.render(e, c.depths, 2*i, draw{c.level, targets, 1}, draw{c.target, 0, i}, draw{c.target, i + 1, targets - i - 1}),
			c.render(e, c.depths, 2*i+1, draw{c.target, i, 1}))
	}
	return errors.Join(append(errs,
		e.ClearBuffer(c.tallies, 0, c.tallyBytes()),
		c.Dispatch(e, c.count, targets*pixels/groupPixels, device.Whole(c.job, c.starts, c.tallies, c.pairs, c.depths)),
		e.CopyBufferToBuffer(c.tallies, 0, c.staging, 0, c.tallyBytes()))...)
}

// Agreement compares two methods' sightings.
type Agreement struct {
	Pairs, Close int     // Close pairs have both counts within 2 pixels or 1%.
	SumError     float64 // The larger relative difference of the summed counts.
}

// Compare tells how well the rays' sightings agree with the rendered ones.
func Compare(rays, rendered []core.Sighting) (a Agreement) {
	pairs := map[[2]uint64][2][2]float64{}
	var sums [2][2]float64
	for method, sightings := range [][]core.Sighting{rays, rendered} {
		for _, s := range sightings {
			counts := pairs[[2]uint64{s.Observer, s.Body}]
			for kind, count := range []uint32{s.VisibleSamples, s.SilhouetteSamples} {
				counts[kind][method] = float64(count)
				sums[kind][method] += float64(count)
			}
			pairs[[2]uint64{s.Observer, s.Body}] = counts
		}
	}
	near := func(c [2]float64) bool { return math.Abs(c[0]-c[1]) <= max(2, c[1]/100) }
	for _, counts := range pairs {
		if a.Pairs++; near(counts[0]) && near(counts[1]) {
			a.Close++
		}
	}
	a.SumError = max(math.Abs(sums[0][0]/sums[0][1]-1), math.Abs(sums[1][0]/sums[1][1]-1))
	return a
}
