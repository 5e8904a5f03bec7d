// Package gpu answers a plan with WGSL.
package gpu

import (
	"context"
	"slices"
	"sync"

	"github.com/cogentcore/webgpu/wgpu"

	"seeway/core/internal/plan"
	"seeway/internal/device"
	"seeway/wgsl"
)

// MaxFlights is the number of batches that one backend can have on the GPU at once.
const MaxFlights = 4

// The most workgroups in one submit. WebGPU allows 65,535, and a driver resets a GPU that
// spends about two seconds on one.
const maxGroups = 32768

// kernels is the compiled shaders, which every backend shares.
type kernels struct {
	device                   *device.Device
	plainTrace, trace, count *wgpu.ComputePipeline
}

var compile = sync.OnceValues(func() (*kernels, error) {
	d, err := device.Open()
	if err != nil {
		return nil, err
	}
	k := &kernels{device: d}
	err = device.Do(func() (err error) {
		if k.plainTrace, err = d.Pipeline(wgsl.Trace(true)); err != nil {
			return err
		}
		if k.trace, err = d.Pipeline(wgsl.Trace(false)); err != nil {
			return err
		}
		k.count, err = d.Pipeline(wgsl.Count())
		return err
	})
	if err != nil {
		return nil, err
	}
	return k, k.rehearse()
})

// Backend holds one scene's buffers. One goroutine uses it.
type Backend struct {
	*kernels
	pool                           pool
	job, runs, tallies             buffer
	views, patches                 buffer
	spreads, places, smoke, lights buffer
	pairs, depths                  buffer
	staging                        [MaxFlights]buffer // A ring.
	nextStaging                    int
}

// New returns a backend, or says why the GPU cannot be used. The first call starts the device.
func New() (*Backend, error) {
	k, err := compile()
	if err == nil {
		err = device.Lost()
	}
	if err != nil {
		return nil, err
	}
	return k.newBackend(), nil
}

func (k *kernels) newBackend() *Backend {
	b := &Backend{kernels: k, pool: newPool()}
	for _, buffer := range b.buffers() {
		buffer.usage = storage
	}
	b.job.usage = wgpu.BufferUsageUniform | wgpu.BufferUsageCopyDst
	for i := range b.staging {
		b.staging[i].usage = wgpu.BufferUsageMapRead | wgpu.BufferUsageCopyDst
	}
	return b
}

func (b *Backend) buffers() []*buffer {
	all := []*buffer{&b.job, &b.runs, &b.tallies, &b.views, &b.patches, &b.spreads, &b.places, &b.smoke, &b.lights, &b.pairs, &b.depths}
	for i := range b.staging {
		all = append(all, &b.staging[i])
	}
	return all
}

// Close frees the buffers. Every flight must have landed.
func (b *Backend) Close() {
	_ = device.Do(func() error { // A lost device keeps its buffers, since no call to it is safe.
		for _, buffer := range b.buffers() {
			buffer.release()
		}
		b.pool.release()
		b.device.Poll(false, nil) // wgpu frees them in a poll.
		return nil
	})
}

// Flight is a batch on the GPU.
type Flight struct {
	// Landed is closed once the tallies are back. It stays open if the device is lost.
	Landed  chan struct{}
	Tallies []plan.Tally
}

// Start submits a plan, and waits for the GPU only if it is very long. Fewer than MaxFlights may be in the air.
// After an error, the CPU has to answer this plan; later ones may be tried again.
func (b *Backend) Start(ctx context.Context, p *plan.Plan) (*Flight, error) {
	f := &Flight{make(chan struct{}), make([]plan.Tally, len(p.Patches)+len(p.DepthPairs))}
	hasPixels := func(pair plan.DepthPair) bool { return len(pair.Target) > 0 }
	traced := func(patch plan.Patch) bool { return !p.Explains(&patch) }
	if !slices.ContainsFunc(p.Patches, traced) && !slices.ContainsFunc(p.DepthPairs, hasPixels) {
		close(f.Landed)
		return f, device.Lost()
	}
	return f, b.submit(ctx, p, f)
}
