// Package world runs a game's frame over the packages core, awareness and avoid.
//
// It owns whose turn it is to look, the open batches, who is seen and lost, awareness, hearing,
// cones, fog, queries and the crowd's rate, so that every engine follows the same rules. The game sets the scene in the
// context, calls Look and Step in each frame, and acts on the Events.
//
// A row with a bad value does not fail its call. It is left out and named in one EventRefused, and
// the other rows go on. A call that fails changes nothing. include/seeway.h describes each field at
// more length.
package world

import (
	"cmp"

	"seeway/avoid"
	"seeway/core"
	"seeway/core/awareness"
	"seeway/internal/fault"
)

// The limits of one world.
const (
	MaxQueries  = 1 << 16       // That are open.
	MaxCones    = core.MaxCones // In one frame.
	MaxNoises   = 1 << 12       // In one frame.
	MaxHearings = 1 << 18       // The pairs of a noise and an ear in its range that wait.
	MaxLatency  = 1 << 10
	MaxEvents   = 1 << 18 // That nobody has taken when the next look or step begins.
)

// Options set up a world. The zero value of each field is its default.
type Options struct {
	// Latency is for replays and lockstep: each batch is answered exactly this many looks after it
	// began, and Look waits if it must. 0 never waits.
	Latency   uint32
	Crowd     *avoid.Crowd // The crowd that it steps, with the same axes and unit; nil is one of its own, with no walls.
	CrowdRate float32      // Steps in a second, rounded to whole frames and at least 1; 0 steps in every frame.
}

// World is a context's eyes and agents from frame to frame. It serves one call at a time.
type World struct {
	context  *core.Context
	options  Options // With the crowd filled in.
	ownCrowd *avoid.Crowd
	closed   bool
	looks    uint64 // How many there have been.

	eyes      roster
	awareness *awareness.Awareness
	sight     sight
	hearing   hearing
	drawing   drawing
	queries   queries
	steering  steering
	events    queue
	ledger    ledger
}

// New returns a world with no eyes, which looks at a context's scene.
func New(context *core.Context, options Options) (*World, error) {
	host := context.Options()
	crowd, err := avoid.NewCrowd(avoid.Options{Threads: host.Threads, Axes: host.Axes, UnitsPerMeter: host.UnitsPerMeter})
	if err != nil {
		return nil, err
	}
	w := &World{context: context, ledger: ledger{Share: context.Account().NewShare()}, ownCrowd: crowd, eyes: roster{byID: map[uint64]*eye{}}}
	w.sight.departed, w.queries.byID, w.drawing.cones = map[uint64]bool{}, map[uint64]*query{}, map[uint64]*cone{}
	if w.awareness, err = w.newAwareness(); err != nil {
		return nil, err
	}
	if err := w.Configure(options); err != nil {
		return nil, err
	}
	crowd.ChargeTo(context.Account())
	return w, nil
}

func (w *World) newAwareness() (*awareness.Awareness, error) {
	minds, err := awareness.New(w.inHostUnits(awareness.Options{}))
	if err == nil {
		minds.ChargeTo(w.context.Account())
	}
	return minds, err
}

func (w *World) inHostUnits(options awareness.Options) awareness.Options {
	host := w.context.Options()
	options.Axes, options.UnitsPerMeter = host.Axes, host.UnitsPerMeter
	return options
}

// Configure replaces the options.
func (w *World) Configure(options Options) error {
	err := cmp.Or(fault.CheckCount("options.latency", int(options.Latency), MaxLatency), fault.CheckSize("options.crowd_rate", options.CrowdRate))
	if err != nil {
		return err
	}
	options.Crowd = cmp.Or(options.Crowd, w.ownCrowd)
	if own, its := w.context.Options(), options.Crowd.Options(); own.Axes != its.Axes || own.UnitsPerMeter != its.UnitsPerMeter {
		return fault.Argument("options.crowd has axes %d and %g units per meter; it needs the world's, which are %d and %g",
			its.Axes, its.UnitsPerMeter, own.Axes, own.UnitsPerMeter)
	}
	w.options = options
	return nil
}

// ConfigureAwareness replaces the options of the eyes' awareness, and keeps what they know. The axes
// and the unit are always the context's.
func (w *World) ConfigureAwareness(options awareness.Options) error {
	return w.awareness.Configure(w.inHostUnits(options))
}

// Close ends the open batches and queries. No look can follow.
func (w *World) Close() {
	w.closed = true
	w.sight.batch.cancel()
	w.hearing.cancel()
	w.drawing.cancel()
	for id := range w.queries.byID {
		w.EndQuery(id)
	}
	w.ownCrowd.Release()
	w.awareness.Release()
	w.ledger.Release()
}
