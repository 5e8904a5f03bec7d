package world

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"seeway/core"
	"seeway/internal/fault"
)

// EyeFlags is a set of the Eye... constants.
type EyeFlags uint32

// The flags of an eye.
const (
	EyeExplained EyeFlags = 1 << iota // Its samples are kept for Read.
	EyeExact                          // It is not adaptive.
	EyeClosed                         // It sees nothing, and what it knows fades as usual.
	EyePaused                         // It takes no turn, and what it last saw holds for 2 s.

	knownFlags = EyeExplained | EyeExact | EyeClosed | EyePaused
)

// Eye is an observer that stays in a world until it is removed, in the layout of seeway_eye. Fields
// without a comment are as in core.Observer.
type Eye struct {
	ID                          uint64 // Setting an ID again changes that eye.
	Body                        uint64
	TargetLayers, IgnoredLayers uint64

	Position, Forward, Up mgl32.Vec3
	FovX, FovY            float32
	MinRange, MaxRange    float32
	Width, Height         uint32 // With either, and no RaysPerTarget, it is a pixel grid.
	RaysPerTarget         uint32 // 0 is 128.
	Flags                 EyeFlags
	Alertness             float32

	UpdateInterval float32 // Seconds between its turns; 0 is every batch.
	MinVisibility  float32 // The share of a body that must show for it to be seen; 0 is 0.05.
	LoseDelay      float32 // How long a body stays seen after the first batch that misses it.
	_              uint32

	SeeThroughLayers uint64
}

const (
	defaultRays       = 128
	defaultVisibility = 0.05
)

func (e *Eye) observer() core.Observer {
	rays := e.RaysPerTarget
	if rays == 0 && e.Width == 0 && e.Height == 0 {
		rays = defaultRays
	}
	return core.Observer{
		ID: e.ID, Body: e.Body, TargetLayers: e.TargetLayers, IgnoredLayers: e.IgnoredLayers, SeeThroughLayers: e.SeeThroughLayers,
		Position: e.Position, Forward: e.Forward, Up: e.Up, FovX: e.FovX, FovY: e.FovY,
		MinRange: e.MinRange, MaxRange: e.MaxRange, Width: e.Width, Height: e.Height, RaysPerTarget: rays,
		Explained: e.Flags&EyeExplained != 0, Adaptive: e.Flags&EyeExact == 0, Alertness: e.Alertness,
	}
}

func (e *Eye) check() error {
	if e.Flags&^knownFlags != 0 {
		return fault.Argument("flags is %#x; the known flags are %#x", uint32(e.Flags), uint32(knownFlags))
	}
	observer := e.observer()
	return cmp.Or(observer.Check(), fault.CheckSize("update_interval", e.UpdateInterval),
		fault.CheckShare("min_visibility", e.MinVisibility), fault.CheckSize("lose_delay", e.LoseDelay))
}

// eye is an Eye with its turns and what it sees.
type eye struct {
	Eye
	turns

	contacts []contact // By rising body.
	samples  []core.Sample

	refused bool // Its row is bad, so it sees and knows nothing.
	asked   bool // The open batch is to answer it.
	shut    bool // It is closed or has long been paused, and has lost sight of everything.
}

// turns says when an eye is due, as so many intervals after a time.
type turns struct {
	Last      float64 // When the batch that last served it began.
	Intervals float32 // 0 until its first turn.
	Phase     float32 // What Intervals is after that, so that eyes which start together take their turns apart.
}

// phaseOf spreads any run of numbers evenly between 0 and 1, by the golden ratio.
func phaseOf(number uint64) float32 {
	return max(float32((number*0x9e3779b97f4a7c15)>>40)/(1<<24), math.SmallestNonzeroFloat32)
}

func (e *eye) looks() bool { return !e.refused && e.Flags&(EyeClosed|EyePaused) == 0 }

func (e *eye) isDue(now float64) bool {
	return now >= e.Last+float64(float64(e.Intervals)*float64(e.UpdateInterval))
}

func (t *turns) take(began float64) {
	t.Last = began
	if t.Intervals == 0 {
		t.Intervals = t.Phase
	} else {
		t.Intervals = 1
	}
}
