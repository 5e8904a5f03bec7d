// Package awareness turns sightings into what observers make of them, and says whose turn it is
// when a batch has too few rays for everyone.
//
// For each observer and body, a level from 0 to 1 rises while the body is seen and falls when it is
// not. Update reports the moments that a game acts on: glimpsed, noticed, lost and forgotten.
// docs/awareness.md has the model. A call that fails changes nothing.
package awareness

import (
	"cmp"
	"slices"

	"seeway/core"
	"seeway/internal/axes"
	"seeway/internal/fault"
	"seeway/internal/memory"
)

// MaxMemories bounds the memories of one awareness, and the stimuli of one update.
const MaxMemories = 1 << 22

// The kinds of error, for errors.Is.
var (
	ErrArgument = fault.ErrArgument
	ErrCapacity = fault.ErrCapacity
	ErrLimit    = fault.ErrLimit
	ErrFormat   = fault.ErrFormat
)

// Options tune an awareness. The zero value of each field is its default. Times are in seconds.
type Options struct {
	NoticeTime         float32 // From 0 to 1 at the fastest, as for a whole person who is near, in light of 1 and straight ahead; 0 is 0.5.
	ForgetTime         float32 // From 1 to 0, once the grace is over; 0 is 10.
	GraceTime          float32 // How long a body may be out of sight before it is lost; 0 is 0.5.
	GlimpseLevel       float32 // Below 1; 0 is 0.25.
	MinVisibleFraction float32 // Less is not seen, but half of it keeps a glimpsed or noticed body in sight; 0 is 0.05.
	NearDistance       float32 // What looks smaller than a person at this distance is noticed more slowly; 0 is 5 m.
	DarkRate           float32 // The share of the rise that is left in no light at all, up to 1; 0 is 0.1.
	EdgeRate           float32 // The same at the edge of the view; 0 is 0.3.

	Axes          core.Axes
	UnitsPerMeter float32 // 0 is 1.
}

func (o Options) withDefaults() Options {
	meter := cmp.Or(o.UnitsPerMeter, 1)
	return Options{
		NoticeTime: cmp.Or(o.NoticeTime, 0.5), ForgetTime: cmp.Or(o.ForgetTime, 10), GraceTime: cmp.Or(o.GraceTime, 0.5),
		GlimpseLevel: cmp.Or(o.GlimpseLevel, 0.25), MinVisibleFraction: cmp.Or(o.MinVisibleFraction, 0.05),
		NearDistance: cmp.Or(o.NearDistance, 5*meter), DarkRate: cmp.Or(o.DarkRate, 0.1), EdgeRate: cmp.Or(o.EdgeRate, 0.3),
		Axes: o.Axes, UnitsPerMeter: meter,
	}
}

func (o *Options) check() error {
	if !(o.GlimpseLevel >= 0 && o.GlimpseLevel < 1) {
		return fault.Argument("options.glimpse_level is %g; it must be below 1 and not negative", o.GlimpseLevel)
	}
	return cmp.Or(
		fault.CheckSize("options.notice_time", o.NoticeTime), fault.CheckSize("options.forget_time", o.ForgetTime),
		fault.CheckSize("options.grace_time", o.GraceTime), fault.CheckSize("options.near_distance", o.NearDistance),
		fault.CheckShare("options.min_visible_fraction", o.MinVisibleFraction),
		fault.CheckShare("options.dark_rate", o.DarkRate), fault.CheckShare("options.edge_rate", o.EdgeRate),
		axes.Check(o.Axes, o.UnitsPerMeter))
}

// Awareness holds what each observer knows of each body. It serves one call at a time, except that
// a context may call Serve at any moment.
type Awareness struct {
	options Options // With the defaults filled in.
	time    float64
	records []record // By rising observer and then body.
	visits  []visit  // By rising observer.

	draft draft
	line  line
	share memory.Share
	room  memory.Room
}

// New returns an awareness in which nobody knows of anybody.
func New(options Options) (*Awareness, error) {
	a := &Awareness{}
	if err := a.Configure(options); err != nil {
		return nil, err
	}
	return a, nil
}

// Configure replaces the options, and keeps the memories.
func (a *Awareness) Configure(options Options) error {
	if err := options.check(); err != nil {
		return err
	}
	a.options = options.withDefaults()
	a.publishUrgent()
	return nil
}

// Time is the sum of every update's Dt so far.
func (a *Awareness) Time() float64 { return a.time }

// AppendMemories appends every memory, by rising observer and then body.
func (a *Awareness) AppendMemories(memories []Memory) []Memory {
	memories = slices.Grow(memories, len(a.records))
	for i := range a.records {
		memories = append(memories, a.records[i].memory())
	}
	return memories
}

// AppendMemoriesOf appends one observer's memories, by rising body.
func (a *Awareness) AppendMemoriesOf(memories []Memory, observer uint64) []Memory {
	i, _ := slices.BinarySearchFunc(a.records, pair{observer: observer}, func(r record, p pair) int { return r.compare(p) })
	for ; i < len(a.records) && a.records[i].observer == observer; i++ {
		memories = append(memories, a.records[i].memory())
	}
	return memories
}
