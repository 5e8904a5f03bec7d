package awareness

// The saved format; docs/awareness.md has its table. The line of observers is not part of it.

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/internal/fault"
	"seeway/internal/saved"
)

var format = saved.Format{Name: "awareness", Magic: "SWAW", Version: 2}

// The sizes of the parts, in bytes.
const (
	headSize  = 9*4 + 4 + 8 + 4
	visitSize = 8 + 8
)

// By version. The first lacks a memory's hold and its last two steps.
var recordSizes = [...]int{1: 2*8 + 5*8 + 6*4 + 3, 2: 2*8 + 5*8 + 6*4 + 3 + 7*4}

// numbers lists the options in their saved order.
func (o *Options) numbers() [9]*float32 {
	return [...]*float32{
		&o.NoticeTime, &o.ForgetTime, &o.GraceTime, &o.GlimpseLevel, &o.MinVisibleFraction,
		&o.NearDistance, &o.DarkRate, &o.EdgeRate, &o.UnitsPerMeter,
	}
}

// Save returns the options, the time and the memories. It writes over buffer, which may be nil.
// Every later release loads them.
func (a *Awareness) Save(buffer []byte) []byte {
	w := writer(format.Begin(slices.Grow(buffer[:0], saved.Overhead+headSize+visitSize*len(a.visits)+recordSizes[format.Version]*len(a.records))))
	for _, number := range a.options.numbers() {
		w.float32s(*number)
	}
	w = binary.LittleEndian.AppendUint32(w, uint32(a.options.Axes))
	w.float64s(a.time)
	w = binary.LittleEndian.AppendUint32(w, uint32(len(a.visits)))
	for _, v := range a.visits {
		w = binary.LittleEndian.AppendUint64(w, v.observer)
		w.float64s(v.time)
	}
	for i := range a.records {
		r := &a.records[i]
		w = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(w, r.observer), r.body)
		w.float64s(r.time, r.level, r.rate, r.owed, r.unseen)
		w.float32s(r.position[:]...)
		w.float32s(r.velocity[:]...)
		w = append(w, r.state, uint8(r.track), 0)
		if r.inSight {
			w[len(w)-1] = 1
		}
		w.float32s(r.hold)
		w.float32s(r.steps[0][:]...)
		w.float32s(r.steps[1][:]...)
	}
	return saved.Seal(w)
}

// Load replaces the options, the time and the memories with saved ones, which must have
// the same axes and units.
func (a *Awareness) Load(bytes []byte) error {
	body, version, err := format.Open(bytes)
	if err != nil {
		return err
	}
	if len(body) < headSize {
		return format.Damaged("its body has only %d bytes", len(body))
	}
	from := reader(body)
	options, now, err := from.head()
	if err != nil {
		return err
	}
	if options.Axes != a.options.Axes || options.UnitsPerMeter != a.options.UnitsPerMeter {
		return fault.Argument("the saved awareness has axes %d and %g units per meter, and this one has axes %d and %g",
			options.Axes, options.UnitsPerMeter, a.options.Axes, a.options.UnitsPerMeter)
	}
	visits, err := from.visits(a.draft.visits, now)
	if err != nil {
		return err
	}
	recordSize := recordSizes[version]
	count := len(from) / recordSize
	if count > MaxMemories || len(from)%recordSize != 0 {
		return format.Damaged("its last %d bytes are not a whole number of memories, up to %d", len(from), MaxMemories)
	}
	if err := a.makeRoom(count); err != nil {
		return err
	}
	records := slices.Grow(a.draft.records[:0], count)[:count]
	for i := range records {
		if !from.record(&records[i], now, version) || i > 0 && records[i-1].compare(records[i].pair) >= 0 {
			return format.Damaged("memory %d is out of range or out of order", i)
		}
	}
	a.options, a.time, a.records, a.draft.records = options, now, records, a.records
	a.visits, a.draft.visits = visits, a.visits
	a.publishUrgent()
	return nil
}

type writer []byte

func (w *writer) float32s(numbers ...float32) {
	for _, x := range numbers {
		*w = binary.LittleEndian.AppendUint32(*w, math.Float32bits(x))
	}
}

func (w *writer) float64s(numbers ...float64) {
	for _, x := range numbers {
		*w = binary.LittleEndian.AppendUint64(*w, math.Float64bits(x))
	}
}

// reader takes from bytes whose length has been checked.
type reader []byte

func (r *reader) take(size int) (bytes []byte) {
	bytes, *r = (*r)[:size], (*r)[size:]
	return bytes
}

func (r *reader) uint32() uint32   { return binary.LittleEndian.Uint32(r.take(4)) }
func (r *reader) uint64() uint64   { return binary.LittleEndian.Uint64(r.take(8)) }
func (r *reader) float32() float32 { return math.Float32frombits(r.uint32()) }
func (r *reader) float64() float64 { return math.Float64frombits(r.uint64()) }
func (r *reader) vec3() mgl32.Vec3 { return mgl32.Vec3{r.float32(), r.float32(), r.float32()} }

func (r *reader) head() (options Options, now float64, err error) {
	for _, number := range options.numbers() {
		*number = r.float32()
	}
	options.Axes, now = core.Axes(r.uint32()), r.float64()
	if options.check() != nil || options != options.withDefaults() || !within(now, farFuture) {
		return options, now, format.Damaged("its options or its time are out of range")
	}
	return options, now, nil
}

func (r *reader) visits(room []visit, now float64) ([]visit, error) {
	count := int(r.uint32())
	if count > min(MaxMemories, len(*r)/visitSize) {
		return nil, format.Damaged("it has no room for %d served observers", count)
	}
	visits := slices.Grow(room[:0], count)[:count]
	for i := range visits {
		if visits[i] = (visit{r.uint64(), r.float64()}); !within(visits[i].time, now) || i > 0 && visits[i-1].observer >= visits[i].observer {
			return nil, format.Damaged("served observer %d is out of range or out of order", i)
		}
	}
	return visits, nil
}

// farFuture is more than any time or rate that updates can give, and still safe to add and multiply.
const farFuture = 1e100

func within(x, limit float64) bool { return x >= 0 && x <= limit }

// record reports whether what it read is in range.
func (r *reader) record(to *record, now float64, version uint32) bool {
	*to = record{
		pair: pair{r.uint64(), r.uint64()},
		time: r.float64(), level: r.float64(), rate: r.float64(), owed: r.float64(), unseen: r.float64(),
		motion: motion{position: r.vec3(), velocity: r.vec3()},
	}
	small := r.take(3)
	to.state, to.track, to.inSight = small[0], track(small[1]), small[2] == 1
	if version == 1 {
		to.hold, to.steps = finite(now-to.time+HoldTime), [2]mgl32.Vec3{to.velocity, to.velocity}
	} else {
		to.hold, to.steps = r.float32(), [2]mgl32.Vec3{r.vec3(), r.vec3()}
	}
	return within(float64(to.hold), math.MaxFloat32) && fault.Finite(to.steps[0][:]...) && fault.Finite(to.steps[1][:]...) &&
		within(to.time, now) && within(to.level, 1) && within(to.rate, farFuture) && within(to.unseen, farFuture) &&
		within(math.Abs(to.owed), farFuture) && fault.Finite(to.position[:]...) && fault.Finite(to.velocity[:]...) &&
		State(to.state) < StateForgotten && to.track <= steppedTwice && small[2] <= 1
}
