// Package core answers what characters see: the share of each body that shows, counted in pixels.
//
// A Context holds a scene of meshes and instances. Submit starts a batch of observers on the scene
// as it is at that moment, and the Ticket yields their sightings later, so the caller never waits.
// Any goroutine may call any method. No slice is kept or read after a call returns, and a call that
// fails changes nothing. include/seeway.h describes each field at more length.
package core

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"seeway/core/internal/cpu"
	"seeway/core/internal/gpu"
	"seeway/core/internal/scene"
	"seeway/internal/axes"
	"seeway/internal/fault"
	"seeway/internal/memory"
	"seeway/internal/vector"
	"seeway/internal/workers"
)

// The kinds of error, for errors.Is. An error's own text names the field and the row.
var (
	ErrArgument = fault.ErrArgument
	ErrHandle   = fault.ErrHandle // A context, mesh or ticket has ended, or belongs to another context.
	ErrLimit    = fault.ErrLimit
	ErrNoGPU    = fault.ErrNoGPU
	ErrInternal = fault.ErrInternal

	// These two mean "ask again later".
	ErrPending = errors.New("the batch has not finished")
	ErrBusy    = fmt.Errorf("the context has %d tickets open: collect or cancel one", MaxTickets)
)

// Backend is what counts the samples.
type Backend uint32

// The backends.
const (
	BackendAuto Backend = iota // The CPU, and a hardware GPU for the batches on which that is measured to pay.
	BackendGPU                 // WGSL on any adapter, software ones too.
	BackendCPU                 // Never touches a graphics driver.
)

// String returns "auto", "gpu" or "cpu".
func (b Backend) String() string {
	if b > BackendCPU {
		return fmt.Sprintf("backend %d", uint32(b))
	}
	return [...]string{"auto", "gpu", "cpu"}[b]
}

// Axes says which way is up, and whether the host's system is right- or left-handed.
type Axes = axes.Axes

// The systems of axes.
const (
	YUpRightHanded = axes.YUpRightHanded // Godot, glTF
	YUpLeftHanded  = axes.YUpLeftHanded  // Unity
	ZUpRightHanded = axes.ZUpRightHanded // Blender
	ZUpLeftHanded  = axes.ZUpLeftHanded  // Unreal
)

// Options sets up a context. The zero value of each field is its default.
type Options struct {
	Backend       Backend
	Threads       int // The most threads that compute a batch; 0 is all cores but two, and at least 1.
	Axes          Axes
	UnitsPerMeter float32 // 0 is 1.
}

// Context holds one scene, and the batches that look at it.
type Context struct {
	options Options // With the unit filled in.
	path    vector.Path
	account *Account

	mutex      sync.Mutex
	closed     bool
	adapter    adapter
	scene      scene.Scene
	sceneShare memory.Share
	tickets    map[*Ticket]struct{} // Those that are open.
	queue      []*job               // Those that have not been started, oldest first.

	spares spares

	wake    chan struct{}
	stopped chan struct{}
}

// NewContext returns a context with an empty scene. The first in a process to ask for BackendGPU takes a
// moment to start it.
func NewContext(options Options) (*Context, error) {
	if options.Backend > BackendCPU {
		return nil, fault.Argument("options.backend is %d; the known values are 0 to %d", options.Backend, BackendCPU)
	}
	threads, err := workers.BackgroundThreads(options.Threads)
	if err != nil {
		return nil, err
	}
	if err := axes.Check(options.Axes, options.UnitsPerMeter); err != nil {
		return nil, err
	}
	path, err := vector.Choose()
	if err != nil {
		return nil, err
	}

	options.UnitsPerMeter = cmp.Or(options.UnitsPerMeter, 1)
	c := &Context{
		options: options,
		path:    path,
		account: new(Account),
		tickets: map[*Ticket]struct{}{},
		wake:    make(chan struct{}, 1),
		stopped: make(chan struct{}),
	}
	c.sceneShare = c.account.NewShare()
	r := &runner{context: c, path: path, stage: scene.NewStage(path), cpu: cpu.New(threads, path)}
	switch options.Backend {
	case BackendAuto:
		r.auto = newAuto()
		c.adapter = r.auto.adapter()
	case BackendGPU:
		if c.adapter = openGPU(BackendGPU); c.adapter.err == nil {
			r.gpu, c.adapter.err = gpu.New()
		}
		if c.adapter.err != nil {
			return nil, fault.New(ErrNoGPU, "options.backend asks for a GPU, but %v", c.adapter.err)
		}
	default:
		c.adapter.err = errors.New("the CPU backend was asked for")
	}
	go r.run()
	return c, nil
}

// Options returns what the context was made with. Its UnitsPerMeter is never 0.
func (c *Context) Options() Options { return c.options }

// Close ends the context with its meshes and tickets. It returns when nothing of it is at work.
func (c *Context) Close() {
	c.mutex.Lock()
	for t := range c.tickets {
		t.end()
	}
	c.closed, c.scene, c.queue = true, scene.Scene{}, nil
	c.mutex.Unlock()
	c.wakeRunner()
	<-c.stopped
	memory.Tidy()
}

// locked runs change while no other call can, unless the context is closed.
func (c *Context) locked(change func() error) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.closed {
		return fault.New(ErrHandle, "the context has ended")
	}
	return change()
}

func (c *Context) wakeRunner() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}
