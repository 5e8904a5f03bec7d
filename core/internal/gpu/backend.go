// Package gpu answers a plan with WGSL.
package gpu

import (
	"context"
	"errors"
	"sync"

	"github.com/cogentcore/webgpu/wgpu"

	"seeway/core/internal/plan"
	"seeway/internal/clock"
	"seeway/internal/device"
	"seeway/internal/fault"
	"seeway/wgsl"
)

// MaxFlights is the number of batches that one backend can have on the GPU at once.
const MaxFlights = 4

// errTooLarge leaves one batch to the CPU, and the device as it is.
var errTooLarge = errors.New("too large for the adapter")

// kernels is the compiled shaders, which every backend shares.
type kernels struct {
	device    *device.Device
	pipelines [wgsl.Kernels]*wgpu.ComputePipeline
}

var compile = sync.OnceValues(func() (*kernels, error) {
	d, err := device.Open()
	k := &kernels{device: d}
	for kernel := wgsl.Kernel(0); kernel < wgsl.Kernels && err == nil; kernel++ {
		err = device.Do(func() (err error) {
			k.pipelines[kernel], err = d.Pipeline(kernel.String(), kernel.Source())
			return err
		})
	}
	return k, err
})

// Backend holds one scene's buffers. One goroutine uses it, and only Close waits for the driver.
type Backend struct {
	submitter *submitter
	mirror    mirror
	loader    loader
	spare     *Flight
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
	return &Backend{submitter: newSubmitter(k), loader: loader{lightLists: map[*uint32]list{}}}, nil
}

// Close frees the buffers, once every flight has landed.
func (b *Backend) Close() { b.submitter.close() }

// Start sends a plan on its way. Fewer than MaxFlights may be in the air. The end of ctx cuts the flight short.
// After an error, the CPU has to answer this plan; later ones may be tried again.
func (b *Backend) Start(ctx context.Context, p *plan.Plan) (*Flight, error) {
	if err := device.Lost(); err != nil {
		return nil, err
	}
	f := b.spare
	if b.spare = nil; f == nil {
		f = &Flight{}
	}
	f.Landed, f.ctx, f.answered, f.started = make(chan struct{}), ctx, false, clock.Now()
	f.reset()
	if err := b.load(p, f); err != nil {
		b.mirror = mirror{}
		return nil, err
	}
	if f.Took, f.Spent = 0, clock.Since(f.started); f.unfinished() == nil {
		f.results, f.answered = append(f.results[:0], make([]uint32, f.readWords)...), true
		close(f.Landed)
		return f, nil
	}
	select {
	case b.submitter.flights <- f:
	case <-device.WhenLost():
		return nil, device.Lost()
	}
	go func() { _ = device.Do(b.submitter.submitPending) }() // An error loses the device, which the caller watches.
	return f, nil
}

func (b *Backend) load(p *plan.Plan, f *Flight) (err error) {
	defer fault.Recover(&err)
	l, d := &b.loader, b.submitter.device
	l.Flight, l.plan, l.mirror = f, p, &b.mirror
	defer func() {
		l.Flight, l.plan = nil, nil
		clear(l.lightLists)
	}()
	if l.listWork(); len(f.sampled)+len(f.looked)+len(p.Casts)+len(p.Windows) > 0 {
		if err := b.mirror.sync(p, f, mostLinesOf(d)*rowsPerLine); err != nil {
			return err
		}
	}
	return l.load(mostBytesOf(d))
}

// Recycle takes back a flight that has landed and has been read.
func (b *Backend) Recycle(f *Flight) {
	const mostKeptBytes = 16 << 20 // A game loads a level only now and then.
	if f.ctx, f.depths = nil, nil; cap(f.bytes)+4*cap(f.results)+rowBytes*(cap(f.pool.rows)+cap(f.rigs.rows)) <= mostKeptBytes {
		b.spare = f
	}
}
